"""A file that a call answers with."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Download:
    """A call's result that is a file to be saved."""

    name: str
    media_type: str
    data: bytes
