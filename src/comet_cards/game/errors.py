"""The errors that bad input causes. Each message is one line that names the cause."""


class CometError(ValueError):
    """Input that Comet refuses."""


class NotationError(CometError):
    """Text that is not a card or a move."""


class IllegalMoveError(CometError):
    """A move that the rules do not allow now."""


class SetupError(CometError):
    """Rules, hands or players that no game can have."""


def quoted(value: object, limit: int = 40) -> str:
    """Someone's input as an error may repeat it: short, on one line, with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number that large"
    text = repr(value[: limit + 1] if isinstance(value, str) else value)
    return text if len(text) <= limit + 2 else f"{text[:limit]}..."
