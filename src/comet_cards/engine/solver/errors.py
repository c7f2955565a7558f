"""Why a position gets no exact value."""

from comet_cards.game import CometError


class UnsolvableError(CometError):
    """A position in which cards are hidden, so that no one line of play is best."""


class TooLargeError(CometError):
    """A position with so many gaps in its suits that it would pass the solver's memory limit."""
