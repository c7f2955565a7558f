"""The shape of a match record. docs/programmers/records.md describes it."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, FailFast

from comet_cards.game.notes import NoteKind

FORMAT = "comet-match"
VERSION = 1

_T = TypeVar("_T")
_List = Annotated[list[_T], FailFast()]
"""A list that is checked only up to its first error, since each error takes far more memory than its cause."""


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
    hands: _List[str]
    stock: str = ""
    moves: str
    notes: _List[NoteEntry] = []
    winner: int | None = None
    points: int | None = None


class Record(_Entry):
    format: Literal["comet-match"]
    version: Literal[1]
    rules: dict[str, Any]
    players: _List[PlayerEntry]
    seed: int | None = None
    rounds: _List[RoundEntry]
