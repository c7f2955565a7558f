"""A file that a call answers with, for the player to save."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    media_type: str
    data: bytes
