"""How to play, in words that match a table's house rules. The terminal and the browser both show this."""

from dataclasses import dataclass
from functools import lru_cache

from comet_cards.game.narration import counted
from comet_cards.game.rules import Rules

ORIGIN = "Nobody is sure where Comet comes from. It is linked to Comète, a French game of the eighteenth century."


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    paragraphs: tuple[str, ...]


def how_to_play(rules: Rules) -> tuple[Section, ...]:
    """The rules as this table plays them, with the rulings on points that the published rules leave open."""
    return (
        Section("The aim", ("Be the first to empty your hand. You then score every card the others still hold.",)),
        _deal(rules),
        _play(rules),
        _comet(),
        *([_two_piles()] if rules.sequences == 2 else []),
        _scoring(rules),
        Section("Where it comes from", (ORIGIN,)),
    )


@lru_cache(maxsize=256)
def house_rules(rules: Rules) -> tuple[str, ...]:
    """The length of the match, then each departure from the standard game, as short phrases."""
    phrases = {
        counted(rules.rounds, "round") if rules.rounds else f"first to {rules.target}": True,
        f"the Comet counts {rules.comet_points}": rules.comet_points != Rules().comet_points,
        "two piles": rules.sequences == 2,
        f"draw on a pass from a stock of {rules.stock}": rules.stock > 0,
        "runs go down in one turn": rules.runs,
        "a cut for every start": rules.first_lead == "cut",
        "no looking through played cards": not rules.open_stack,
    }
    return tuple(phrase for phrase, applies in phrases.items() if applies)


def _deal(rules: Rules) -> Section:
    dealt = f"{counted(rules.stock, 'card')} go face down as the stock, and the rest are" if rules.stock else "All are"
    later = (
        "A new cut picks the starter of every round."
        if rules.first_lead == "cut"
        else "Both jobs move left each round."
    )
    return Section(
        "The cards",
        (
            f"Take the 8♦ out of one pack, which leaves 51 cards. {dealt} dealt out, so one hand may be a card "
            "longer than another. Aces are low. The 9♦ is the Comet.",
            f"Agree who starts, or cut: the lowest card starts. The player on the starter's right deals. {later}",
        ),
    )


def _play(rules: Rules) -> Section:
    passing = (
        "Anyone else passes and draws the top card of the stock, while it lasts. That ends the turn."
        if rules.stock
        else "Anyone else passes, and draws nothing."
    )
    turn = (
        "If you also hold the card after the one you have just played, it is your turn again."
        if rules.runs
        else "A turn is one card, even if you also hold the card after it."
    )
    looking = "Anyone may look through them." if rules.open_stack else "Only the latest may be looked at."
    return Section(
        "Playing",
        (
            "The starter leads any card, and turns go clockwise. The next card is one rank up in the same suit: "
            f"the 6♥ follows the 5♥. If you hold it on your turn you must play it, or the Comet. {passing} {turn}",
            "Play is blocked when no hand holds the next card: after a king, after the 7♦, or when that card is "
            f"{'gone or lies in the stock' if rules.stock else 'gone'}. Whoever played the last card then leads "
            "again at once, and nobody takes a turn in between.",
            f"Played cards are gone for the round. {looking}",
        ),
    )


def _comet() -> Section:
    return Section(
        "The Comet",
        (
            "The Comet is wild. Play it on any turn of yours: in place of a pass, in place of the next card, or as "
            "a lead. Then lead any card on top of it. As your last card it wins with nothing after it.",
            "You may save it and pass. It is never an ordinary nine, so the 10♦ can only be led.",
        ),
    )


def _two_piles() -> Section:
    return Section(
        "Two piles",
        (
            "The starter leads on the first pile, and the next player on the second. If nobody can follow the first "
            "lead, that is a block. After that, play the next card of either pile. With both, you choose.",
            "Play is blocked only when neither pile can go on. Both are then cleared and started afresh. The Comet "
            "goes on the pile being led, or else on either, and the card after it goes on the same one.",
        ),
    )


def _scoring(rules: Rules) -> Section:
    ending = (
        f"The match lasts {counted(rules.rounds, 'round')}. The highest total wins, and equal totals share the win."
        if rules.rounds
        else f"The first player to reach {rules.target} points wins the match."
    )
    return Section(
        "Scoring",
        (
            "The first empty hand ends the round, and only that player scores: the sum of all the other hands. "
            f"Ace 1, number cards their number, jack 11, queen 12, king 13, Comet {rules.comet_points}."
            + (" The stock scores nothing." if rules.stock else ""),
            ending,
        ),
    )
