"""What a match remembers beside its moves: help that was given, and seats that changed hands."""

from dataclasses import dataclass
from typing import Literal

from comet_cards.game.errors import SetupError
from comet_cards.game.players import Player

NoteKind = Literal["hint", "undo", "practice", "stand_in", "takeover"]

HELP: tuple[NoteKind, ...] = ("hint", "undo", "practice")


@dataclass(frozen=True, slots=True)
class Note:
    """Something that happened to `seat` in round `round` (from 0), after `move` moves of it.

    - `hint`, `undo`: the seat asked for a hint, or took moves back to this point.
    - `practice`: the seat had seen this deal before.
    - `stand_in`: from here `player` moves for the seat's absent owner.
    - `takeover`: from here `player` owns the seat. An owner's return is a takeover too.
    """

    kind: NoteKind
    round: int
    move: int
    seat: int
    player: Player | None = None

    def __post_init__(self) -> None:
        if (self.player is None) != (self.kind in HELP):
            raise SetupError(f"a {self.kind} note {'needs a' if self.player is None else 'takes no'} player")
