from comet_cards import Round
from comet_cards.engine.bits import card_of, cards_of


def dealt(tables, table):
    """The round that has just been dealt at a table, read from its row."""
    held, ones, twos, fours, _, upper, lower, _, _, starter = tables.rows[table, :10].tolist()
    hands = [[] for _ in range(tables.rules.players)]
    for card in cards_of(held):
        hands[sum(weight for weight, digit in ((1, ones), (2, twos), (4, fours)) if card in cards_of(digit))] += [card]
    stock = [card_of(1 << ((upper | lower << 60) >> 6 * depth & 63)) for depth in range(tables.rules.stock)]
    round_ = Round.from_hands(tables.rules, hands, starter, stock)
    round_.dealt.check_full(tables.rules)
    return round_
