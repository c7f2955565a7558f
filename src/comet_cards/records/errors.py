from collections.abc import Iterator
from contextlib import contextmanager

from comet_cards.game import CometError
from comet_cards.game.text import message_of, t


class RecordError(CometError):
    """A record or a score sheet that cannot be read or written. The message names the place and the cause."""


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except CometError as error:
        raise RecordError(placed(place, message_of(error))) from error


def placed(place: str, problem: str) -> str:
    return t("{place}: {problem}", place=place, problem=problem)
