"""The sentences that say what follows one move. A reason sets one for the better move against one for the worse.

`move` is always a phrase from `after`, and a chance of exactly 0 or 1 means that every playout agreed.
"""

from collections.abc import Sequence

from comet_cards.game import Card, Move, Rules
from comet_cards.game.text import listed, t, tc, tn


def after(move: Move, rules: Rules) -> str:
    """A move as it is named in "After {move}, …"."""
    if move.card is None:
        return tc("After {move}, …", "passing")
    if rules.sequences > 1:
        return tc("After {move}, …", "the {card} on pile {number}", card=move.card.symbol, number=move.pile + 1)
    return tc("After {move}, …", "the {card}", card=move.card.symbol)


def how_often(chance: float) -> str:
    tenths = round(10 * chance)
    if tenths == 10:
        return t("almost every time")
    return tn("about {count} time in 10", "about {count} times in 10", tenths) if tenths else t("only rarely")


def way_out(move: str, leads: Sequence[Card]) -> str:
    cards = [card.symbol for card in leads]
    if not cards:
        return t("After {move}, nobody can stop you from going out.", move=move)
    if len(cards) == 1:
        return t("After {move}, nobody can stop you: lead the {card}, and you are out.", move=move, card=cards[0])
    return t(
        "After {move}, nobody can stop you: lead {cards} in that order, and you are out.",
        move=move,
        cards=listed(cards),
    )


def goes_out(move: str, chance: float) -> str:
    if chance == 1:
        return t("After {move}, you go out.", move=move)
    if chance == 0:
        return t("After {move}, an opponent goes out first.", move=move)
    return t("After {move}, you go out {how_often}.", move=move, how_often=how_often(chance))


def leads_next(move: str, chance: float) -> str:
    if chance == 1:
        return t("After {move}, the next lead is yours.", move=move)
    if chance == 0:
        return t("After {move}, you do not get the next lead.", move=move)
    return t("After {move}, the next lead is yours {how_often}.", move=move, how_often=how_often(chance))


def shut_out(move: str, chance: float) -> str:
    if chance == 1:
        return t("After {move}, an opponent goes out before you lead again.", move=move)
    if chance == 0:
        return t("After {move}, no opponent goes out before you lead again.", move=move)
    return t(
        "After {move}, an opponent goes out before you lead again {how_often}.", move=move, how_often=how_often(chance)
    )


def caught_with(move: str, chance: float, card: Card) -> str:
    if chance == 1:
        return t("After {move}, you are caught with the {card}.", move=move, card=card.symbol)
    if chance == 0:
        return t("After {move}, you are not caught with the {card}.", move=move, card=card.symbol)
    return t(
        "After {move}, you are caught with the {card} {how_often}.",
        move=move,
        card=card.symbol,
        how_often=how_often(chance),
    )


def wins_lead(move: str, chance: float, card: Card) -> str:
    if chance == 1:
        return t("After {move}, your {card} wins you the lead later.", move=move, card=card.symbol)
    return t(
        "After {move}, your {card} wins you the lead later {how_often}.",
        move=move,
        card=card.symbol,
        how_often=how_often(chance),
    )


def sheds(move: str, cards: float) -> str:
    if cards == round(cards):
        return tn(
            "After {move}, you shed {count} card before the next lead.",
            "After {move}, you shed {count} cards before the next lead.",
            round(cards),
            move=move,
        )
    return tn(
        "After {move}, you shed about {count} card before the next lead.",
        "After {move}, you shed about {count} cards before the next lead.",
        round(cards),
        move=move,
    )


def scores(move: str, points: float, *, exact: bool) -> str:
    return t("After {move}, going out scores you {points}.", move=move, points=amount(points, exact=exact))


def caught_holding(move: str, points: float, *, exact: bool) -> str:
    return t("After {move}, you are caught with {points} when you lose.", move=move, points=amount(points, exact=exact))


def amount(points: float, *, exact: bool) -> str:
    if exact:
        return tn("{count} point", "{count} points", round(points))
    return tn("about {count} point", "about {count} points", round(points))
