"""How messages and answers become JSON, with every sentence in its reader's language."""

from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, SerializationInfo, TypeAdapter, ValidationError

from comet_cards.game import CometError
from comet_cards.game.rules import MAX_PLAYERS
from comet_cards.game.text import ENGLISH, Catalogue, translate


def _translated(text: str, info: SerializationInfo[Catalogue]) -> str:
    return translate(text, info.context)


Words = Annotated[str, PlainSerializer(_translated)]
"""A field that may hold a `Text`."""
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]


class Incoming(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def json_bytes(kind: Any, value: object, catalogue: Catalogue = ENGLISH) -> bytes:
    return adapter(kind).dump_json(value, context=catalogue)


def cause_in(error: ValidationError) -> CometError | None:
    """Comet's own refusal, where that is what made a value invalid."""
    cause = error.errors()[0].get("ctx", {}).get("error")
    return cause if isinstance(cause, CometError) else None
