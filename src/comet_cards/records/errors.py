from collections.abc import Iterator
from contextlib import contextmanager

from comet_cards.game import CometError


class RecordError(CometError):
    """A record or a score sheet that cannot be read or written. The message names the place and the cause."""


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except CometError as error:
        raise RecordError(f"{place}: {error}") from error
