"""A pad's stored form, which has a version of its own."""

import json
from functools import lru_cache
from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from comet_cards.app.pads.pad import Pad
from comet_cards.errors import StorageError
from comet_cards.game import Rules, parse_cards, write_cards
from comet_cards.game.errors import quoted
from comet_cards.game.text import t
from comet_cards.records.sheets.sheet import MAX_ROUNDS, Left, Sheet, check_round

VERSION: Final = 3


class _StoredPad(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1, 2, 3]
    revision: int
    rules: Rules
    names: tuple[str, ...]
    first_starter: int | None
    latest_cut: int
    rounds: list[list[int | str]]
    change_id: str | None = None
    successor: str | None = None
    origin: Annotated[str, Field(pattern=r"^[A-Z]{6}$")] | None = None
    history: tuple[str, ...] = ()


def pad_text(pad: Pad) -> str:
    sheet = pad.sheet
    return _StoredPad(
        version=VERSION,
        revision=pad.revision,
        rules=sheet.rules,
        names=sheet.names,
        first_starter=sheet.first_starter,
        latest_cut=pad.latest_cut,
        rounds=[[hand if isinstance(hand, int) else write_cards(hand) for hand in hands] for hands in sheet.rounds],
        change_id=pad.change_id,
        successor=pad.successor,
        origin=pad.origin,
        history=pad.history,
    ).model_dump_json()


@lru_cache(maxsize=128)  # Every follower asks for its pad each second.
def parse_pad(code: str, keeper: str, text: str) -> Pad:
    try:
        document = json.loads(text)
        version = document["version"]
        if version <= VERSION:
            pad = _pad(code, keeper, _StoredPad.model_validate(document))
            return pad if pad.history else pad.marked(text)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise StorageError(t("that score pad is damaged, and cannot be opened")) from error
    raise StorageError(
        t(
            "that score pad has format version {found}, from a newer Comet; this one reads version {known}, so upgrade",
            found=quoted(version),
            known=VERSION,
        )
    )


@lru_cache(maxsize=4 * MAX_ROUNDS)  # A change leaves all the other rounds as they were.
def _checked_round(written: tuple[int | str, ...], rules: Rules, names: tuple[str, ...]) -> tuple[Left, ...]:
    hands = tuple(hand if isinstance(hand, int) else parse_cards(hand.split()) for hand in written)
    check_round(hands, rules, names)
    return hands


def _pad(code: str, keeper: str, stored: _StoredPad) -> Pad:
    rounds = tuple(_checked_round(tuple(hands), stored.rules, stored.names) for hands in stored.rounds)
    sheet = Sheet(stored.rules, stored.names, rounds, stored.first_starter)
    sheet.rules.check_seat(stored.latest_cut)
    kept = stored.revision, stored.change_id, stored.successor, stored.origin, stored.history
    return Pad(code, keeper, sheet, stored.latest_cut, *kept)
