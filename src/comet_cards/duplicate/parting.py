"""Where two people who were dealt the same cards first played differently."""

from dataclasses import dataclass

from comet_cards.game import COMET, Move, Round
from comet_cards.game.text import t


@dataclass(frozen=True, slots=True)
class Parting:
    before: Round
    """The last position that both reached."""
    own: Move
    other: Move


def parting(own: Round, other: Round) -> Parting | None:
    for made, (first, second) in enumerate(zip(own.moves, other.moves, strict=False)):
        if first != second:
            return Parting(own.rewind(made), first, second)
    return None


def tell_parting(parted: Parting | None, seat: int, name: str) -> str:
    """One sentence for the player in `seat`, about what `name` did there."""
    if parted is None:
        return t("You and {name} played this round alike.", name=name)
    own, other = parted.own.card, parted.other.card
    if parted.before.turn != seat:
        return t("It was an opponent who first played differently against {name}.", name=name)
    if own is None:
        return t("You passed where {name} played the Comet.", name=name)
    if other is None:
        return t("You played the Comet where {name} passed.", name=name)
    if own == other:
        return t("You and {name} played the {card} on different piles.", name=name, card=own.symbol)
    if parted.before.lead_pile is None or COMET in (own, other):
        return t(
            "You played the {card} where {name} played the {other_card}.",
            card=own.symbol,
            name=name,
            other_card=other.symbol,
        )
    return t(
        "You led the {card} where {name} led the {other_card}.", card=own.symbol, name=name, other_card=other.symbol
    )
