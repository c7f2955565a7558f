"""Who may have hints and undo, and the seeds that bots play by, in the terminal and at a live table alike."""

from comet_cards.game import IllegalMoveError, Match
from comet_cards.game.deal import stream
from comet_cards.game.text import t


def allows_hints(people: int, *, agreed: bool) -> bool:
    """One person against bots always has hints. Several people must have agreed to them."""
    return people == 1 or agreed


def allows_undo(people: int) -> bool:
    return people == 1


def with_hint_noted(match: Match, seat: int) -> Match:
    """`match` with a note that `seat` had a hint here, or the same match if it has that note already."""
    if match.round.winner is not None or match.round.turn != seat:
        raise IllegalMoveError(t("a hint is for your own turn"))
    if len(match.round.legal_moves()) < 2:
        raise IllegalMoveError(t("there is nothing to choose"))
    noted = match.noted("hint", seat)
    return match if noted.notes[-1] in match.notes else noted


def bot_seed(seed: int | None, seat: int) -> int:
    """The seed of the bot in `seat` of a match. It has 53 bits, which any JSON reader keeps exactly."""
    return stream(seed, "bot", seat).getrandbits(53)
