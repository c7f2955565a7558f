"""The sentences that say what follows one move. A reason sets one for the better move against one for the worse.

A claim is flat only if the rules make it certain, or if it is the solver's and says "and best play". However many
playouts agree, they give no more than "almost every time" or "only rarely".
"""

from collections.abc import Sequence
from typing import NamedTuple

from comet_cards.game import Card, Move, Rules
from comet_cards.game.text import listed, sentences, t, tc, tn


class Reason(NamedTuple):
    """Sentences, of which any may be missing: one about the position, one about each move, and a remark."""

    cause: str | None = None
    better: str | None = None
    worse: str | None = None
    remark: str | None = None
    kind: str = ""
    """The finder's name."""

    @property
    def text(self) -> str:
        return sentences(self.cause, self.better, self.worse, self.remark)

    @property
    def opening(self) -> str:
        return self.cause or self.better or self.worse or self.remark or ""

    def retold(self) -> "Reason":
        """The same reason with another opening, for a reader who has just read this one."""
        if self.worse:
            return self._replace(cause=self.worse, worse=None)
        return self._replace(cause=t("It is the same here."), better=self.cause)


class After(NamedTuple):
    """A move as the subject of a claim."""

    name: str
    """As it stands in "After {move}, …"."""
    exact: bool = False
    """Whether the claim is made flat."""


def after(move: Move, rules: Rules) -> str:
    """A move as it is named in "After {move}, …"."""
    if move.card is None:
        return tc("After {move}, …", "passing")
    if rules.sequences > 1:
        return tc("After {move}, …", "the {card} on pile {number}", card=move.card.symbol, number=move.pile + 1)
    return tc("After {move}, …", "the {card}", card=move.card.symbol)


def after_best_play(name: str) -> After:
    return After(tc("After {move}, …", "{move} and best play", move=name), exact=True)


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


def goes_out(move: After, chance: float) -> str:
    if move.exact and chance:
        return t("After {move}, you go out.", move=move.name)
    if move.exact:
        return t("After {move}, an opponent goes out first.", move=move.name)
    if round(10 * chance) == 0:
        return t("After {move}, you rarely go out against good play.", move=move.name)
    return t("After {move}, you go out {how_often}.", move=move.name, how_often=how_often(chance))


def leads_next(move: After, chance: float) -> str:
    if not move.exact:
        return t("After {move}, the next lead is yours {how_often}.", move=move.name, how_often=how_often(chance))
    if chance:
        return t("After {move}, the next lead is yours.", move=move.name)
    return t("After {move}, you do not get the next lead.", move=move.name)


def shut_out(move: After, chance: float) -> str:
    if not move.exact:
        return t(
            "After {move}, an opponent goes out before you lead again {how_often}.",
            move=move.name,
            how_often=how_often(chance),
        )
    if chance:
        return t("After {move}, an opponent goes out before you lead again.", move=move.name)
    return t("After {move}, no opponent goes out before you lead again.", move=move.name)


def caught_with(move: After, chance: float, card: Card) -> str:
    if not move.exact:
        return t(
            "After {move}, you are caught with the {card} {how_often}.",
            move=move.name,
            card=card.symbol,
            how_often=how_often(chance),
        )
    if chance:
        return t("After {move}, you are caught with the {card}.", move=move.name, card=card.symbol)
    return t("After {move}, you are not caught with the {card}.", move=move.name, card=card.symbol)


def wins_lead(move: After, chance: float, card: Card) -> str:
    if move.exact:
        return t("After {move}, your {card} wins you the lead later.", move=move.name, card=card.symbol)
    return t(
        "After {move}, your {card} wins you the lead later {how_often}.",
        move=move.name,
        card=card.symbol,
        how_often=how_often(chance),
    )


def sheds(move: After, cards: float) -> str:
    if move.exact:
        return tn(
            "After {move}, you shed {count} card before the next lead.",
            "After {move}, you shed {count} cards before the next lead.",
            round(cards),
            move=move.name,
        )
    return tn(
        "After {move}, you shed about {count} card before the next lead.",
        "After {move}, you shed about {count} cards before the next lead.",
        round(cards),
        move=move.name,
    )


def scores(move: After, points: float) -> str:
    return t("After {move}, going out scores you {points}.", move=move.name, points=amount(points, exact=move.exact))


def caught_holding(move: After, points: float) -> str:
    held = amount(points, exact=move.exact)
    return t("After {move}, you are caught with {points} when you lose.", move=move.name, points=held)


def amount(points: float, *, exact: bool) -> str:
    if exact:
        return tn("{count} point", "{count} points", round(points))
    return tn("about {count} point", "about {count} points", round(points))
