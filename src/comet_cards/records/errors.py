from collections.abc import Iterator
from contextlib import contextmanager

from comet_cards.game import CometError
from comet_cards.game.errors import quoted
from comet_cards.game.text import message_of, t


class RecordError(CometError):
    """A record or a score sheet that cannot be read or written. The message names the place and the cause."""


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except CometError as error:
        raise RecordError(placed(place, message_of(error))) from error


def newer_version(found: int, known: int) -> RecordError:
    return RecordError(
        t(
            "it has format version {version}, from a newer Comet; this one reads version {known}, so upgrade",
            version=quoted(found),
            known=known,
        )
    )


def placed(place: str, problem: str) -> str:
    return t("{place}: {problem}", place=place, problem=problem)
