from comet_cards.game import CometError


class RecordError(CometError):
    """A record or a score sheet that cannot be read or written. The message names the place and the cause."""
