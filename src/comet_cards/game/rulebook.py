"""How to play, in words that match a table's house rules. The terminal and the browser both show this."""

from dataclasses import dataclass
from functools import lru_cache

from comet_cards.game.rules import Rules
from comet_cards.game.text import sentences, t, tn


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    paragraphs: tuple[str, ...]


def how_to_play(rules: Rules) -> tuple[Section, ...]:
    """The rules as this table plays them, with the rulings on points that the published rules leave open."""
    aim = t("Be the first to empty your hand. You then score every card the others still hold.")
    origin = t(
        "Nobody is sure where Comet comes from. It is linked to Comète, a French game of the eighteenth century."
    )
    return (
        Section(t("The aim"), (aim,)),
        _deal(rules),
        _play(rules),
        _comet(),
        *([_two_piles()] if rules.sequences == 2 else []),
        _scoring(rules),
        Section(t("Where it comes from"), (origin,)),
    )


@lru_cache(maxsize=256)
def house_rules(rules: Rules) -> tuple[str, ...]:
    """The length of the match, then each departure from the standard game, as short phrases."""
    departures = {
        t("the Comet counts {points}", points=rules.comet_points): rules.comet_points != Rules().comet_points,
        t("two piles"): rules.sequences == 2,
        t("draw on a pass from a stock of {cards}", cards=rules.stock): rules.stock > 0,
        t("runs go down in one turn"): rules.runs,
        t("a cut for every start"): rules.first_lead == "cut",
        t("no looking through played cards"): not rules.open_stack,
    }
    length = (
        tn("{count:,} round", "{count:,} rounds", rules.rounds)
        if rules.rounds
        else t("first to {target}", target=rules.target)
    )
    return length, *(phrase for phrase, applies in departures.items() if applies)


def _deal(rules: Rules) -> Section:
    dealt = (
        tn(
            "{count} card goes face down as the stock, and the rest are dealt out, so one hand may be a card longer "
            "than another.",
            "{count} cards go face down as the stock, and the rest are dealt out, so one hand may be a card longer "
            "than another.",
            rules.stock,
        )
        if rules.stock
        else t("All are dealt out, so one hand may be a card longer than another.")
    )
    pack = t("Take the 8♦ out of one pack, which leaves 51 cards.")
    start = t("Agree who starts, or cut: the lowest card starts. The player on the starter's right deals.")
    later = (
        t("A new cut picks the starter of every round.")
        if rules.first_lead == "cut"
        else t("Both jobs move left each round.")
    )
    return Section(
        t("The cards"), (sentences(pack, dealt, t("Aces are low. The 9♦ is the Comet.")), sentences(start, later))
    )


def _play(rules: Rules) -> Section:
    following = t(
        "The starter leads any card, and turns go clockwise. The next card is one rank up in the same suit: "
        "the 6♥ follows the 5♥. If you hold it on your turn you must play it, or the Comet."
    )
    if rules.stock:
        passing = t("Anyone else passes and draws the top card of the stock, while it lasts. That ends the turn.")
        block = t(
            "Play is blocked when no hand holds the next card: after a king, after the 7♦, or when that card is gone "
            "or lies in the stock."
        )
    else:
        passing = t("Anyone else passes, and draws nothing.")
        block = t(
            "Play is blocked when no hand holds the next card: after a king, after the 7♦, or when that card is gone."
        )
    turn = (
        t("If you also hold the card after the one you have just played, it is your turn again.")
        if rules.runs
        else t("A turn is one card, even if you also hold the card after it.")
    )
    again = t("Whoever played the last card then leads again at once, and nobody takes a turn in between.")
    played = (
        t("Played cards are gone for the round. Anyone may look through them.")
        if rules.open_stack
        else t("Played cards are gone for the round. Only the latest may be looked at.")
    )
    return Section(t("Playing"), (sentences(following, passing, turn), sentences(block, again), played))


def _comet() -> Section:
    wild = t(
        "The Comet is wild. Play it on any turn of yours: in place of a pass, in place of the next card, or as "
        "a lead. Then lead any card on top of it. As your last card it wins with nothing after it."
    )
    saving = t("You may save it and pass. It is never an ordinary nine, so the 10♦ can only be led.")
    return Section(t("The Comet"), (wild, saving))


def _two_piles() -> Section:
    starting = t(
        "The starter leads on the first pile, and the next player on the second. If nobody can follow the first "
        "lead, that is a block. After that, play the next card of either pile. With both, you choose."
    )
    block = t(
        "Play is blocked only when neither pile can go on. Both are then cleared and started afresh. The Comet "
        "goes on the pile being led, or else on either, and the card after it goes on the same one."
    )
    return Section(t("Two piles"), (starting, block))


def _scoring(rules: Rules) -> Section:
    values = t(
        "The first empty hand ends the round, and only that player scores: the sum of all the other hands. "
        "Ace 1, number cards their number, jack 11, queen 12, king 13, Comet {points}.",
        points=rules.comet_points,
    )
    if rules.rounds:
        ending = tn(
            "The match lasts {count:,} round. The highest total wins, and equal totals share the win.",
            "The match lasts {count:,} rounds. The highest total wins, and equal totals share the win.",
            rules.rounds,
        )
    else:
        ending = tn(
            "The first player to reach {count} point wins the match.",
            "The first player to reach {count} points wins the match.",
            rules.target or 0,
        )
    return Section(t("Scoring"), (sentences(values, t("The stock scores nothing.") if rules.stock else None), ending))
