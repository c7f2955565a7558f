"""The shape of a match record. docs/programmers/records.md describes it."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from comet_cards.game.notes import NoteKind

FORMAT = "comet-match"
VERSION = 1


class _Entry(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class PlayerEntry(_Entry):
    name: str
    bot: str | None = None
    bot_seed: int | None = None


class NoteEntry(_Entry):
    kind: NoteKind
    after_moves: int
    seat: int
    player: PlayerEntry | None = None


class RoundEntry(_Entry):
    starter: int
    hands: list[str]
    stock: str = ""
    moves: str
    notes: list[NoteEntry] = []
    winner: int | None = None
    points: int | None = None


class Record(_Entry):
    format: Literal["comet-match"]
    version: Literal[1]
    rules: dict[str, Any]
    players: list[PlayerEntry]
    seed: int | None = None
    rounds: list[RoundEntry]
