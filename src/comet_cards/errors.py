"""The ways in which a use of the product is refused. A host answers each with its own status."""

from comet_cards.game import CometError


class RefusedError(CometError):
    """Something that this device may not do, or not now."""


class StaleError(RefusedError):
    """A message about a moment that has passed, such as the second half of a double tap."""


class NotFoundError(CometError):
    """A code or an id that names nothing."""


class LimitError(CometError):
    """Too many, or too fast."""


class StorageError(CometError):
    """The database cannot be read or written, or holds something damaged."""
