"""Score pads for matches played with real cards, and how they are stored."""

from __future__ import annotations

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from pydantic import BaseModel, ConfigDict

from comet_cards.game import Rules, parse_cards, write_cards
from comet_cards.game.deal import cut, stream
from comet_cards.game.errors import quoted
from comet_cards.records.errors import at
from comet_cards.records.sheets.sheet import Left, Sheet, check_round
from comet_cards.table.codes import new_code, tidy_code
from comet_cards.table.database import Database
from comet_cards.table.errors import NotFoundError, RefusedError, StaleError, StorageError

VERSION = 1
_MAX_LISTED = 100


@dataclass(frozen=True, slots=True)
class Pad:
    """It never changes: each method returns a new one."""

    code: str
    keeper: str
    sheet: Sheet
    latest_cut: int
    """Who starts next where every start is cut for."""
    revision: int = 0

    @property
    def starter(self) -> int:
        """Who starts the next round."""
        sheet = self.sheet
        if sheet.rules.first_lead == "cut" or sheet.first_starter is None:
            return self.latest_cut
        return (sheet.first_starter + len(sheet.rounds)) % sheet.rules.players

    def started_by(self, seat: int | None) -> Pad:
        """With `seat` to start the next round, or whoever wins a cut."""
        rules, played = self.sheet.rules, len(self.sheet.rounds)
        if seat is None:
            seat = cut(rules.players, stream(None))
        rules.check_seat(seat, "starter")
        first = self.sheet.first_starter if played and rules.first_lead == "cut" else (seat - played) % rules.players
        return replace(self, sheet=replace(self.sheet, first_starter=first), latest_cut=seat)

    def with_round(self, index: int, hands: tuple[Left, ...]) -> Pad:
        """Correct round `index` (from 0), or add it if it is the next."""
        sheet = self.sheet
        is_new = index == len(sheet.rounds)
        if not is_new:
            self._check_index(index)
        elif sheet.winners:
            raise RefusedError("the match is over")
        check_round(hands, sheet.rules, sheet.names)
        pad = replace(self, sheet=replace(sheet, rounds=(*sheet.rounds[:index], hands, *sheet.rounds[index + 1 :])))
        return pad.started_by(None) if is_new and sheet.rules.first_lead == "cut" else pad

    def without_round(self, index: int) -> Pad:
        self._check_index(index)
        rounds = self.sheet.rounds
        return replace(self, sheet=replace(self.sheet, rounds=rounds[:index] + rounds[index + 1 :]))

    def under(self, rules: Rules, names: Sequence[str]) -> Pad:
        """The same rounds under other names or house rules."""
        if rules.players != self.sheet.rules.players:
            raise RefusedError("the number of players cannot change: start a new pad")
        sheet = replace(self.sheet, rules=rules, names=tuple(names))
        _check_rounds(sheet)
        return replace(self, sheet=sheet).started_by(self.starter)

    def _check_index(self, index: int) -> None:
        if index not in range(len(self.sheet.rounds)):
            raise RefusedError(f"there is no round {quoted(index + 1)}")


class _StoredPad(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1]
    revision: int
    rules: Rules
    names: tuple[str, ...]
    first_starter: int | None
    latest_cut: int
    rounds: list[list[int | str]]


class PadStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, keeper: str, sheet: Sheet) -> Pad:
        """A new pad. A cut finds the next starter, unless the sheet tells who that is."""
        code = new_code(lambda code: bool(self._database.query("SELECT 1 FROM pads WHERE code = ?", code)))
        pad = Pad(code, keeper, sheet, sheet.first_starter or 0)
        if sheet.first_starter is None or (sheet.rounds and sheet.rules.first_lead == "cut"):
            pad = pad.started_by(None)
        return self.save(pad)

    def load(self, code: str) -> Pad:
        rows = self._database.query("SELECT code, keeper, sheet FROM pads WHERE code = ?", tidy_code(code))
        if not rows:
            raise NotFoundError("no score pad has that code")
        return _parse(*rows[0])

    def load_to_change(self, code: str, device: str, revision: int) -> Pad:
        """The pad, if `device` keeps it and has seen its latest revision."""
        pad = self.load(code)
        if pad.keeper != device:
            raise RefusedError("only the device that started this pad can change it")
        if pad.revision != revision:
            raise StaleError("the pad has changed meanwhile, so that was not saved")
        return pad

    def save(self, pad: Pad) -> Pad:
        """Store `pad` as its next revision."""
        pad = replace(pad, revision=pad.revision + 1)
        with self._database.transaction() as connection:
            row = (pad.code, pad.keeper, _text(pad), time.time())
            connection.execute("INSERT OR REPLACE INTO pads VALUES (?, ?, ?, ?)", row)
        return pad

    def delete(self, pad: Pad) -> None:
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM pads WHERE code = ?", (pad.code,))

    def kept_by(self, device: str) -> list[tuple[str, float]]:
        """The codes of a device's latest pads and when each was changed, newest first."""
        sql = "SELECT code, updated FROM pads WHERE keeper = ? ORDER BY updated DESC LIMIT ?"
        return self._database.query(sql, device, _MAX_LISTED)


def _text(pad: Pad) -> str:
    sheet = pad.sheet
    return _StoredPad(
        version=1,
        revision=pad.revision,
        rules=sheet.rules,
        names=sheet.names,
        first_starter=sheet.first_starter,
        latest_cut=pad.latest_cut,
        rounds=[[hand if isinstance(hand, int) else write_cards(hand) for hand in hands] for hands in sheet.rounds],
    ).model_dump_json()


@lru_cache(maxsize=128)  # Every follower asks for its pad each second.
def _parse(code: str, keeper: str, text: str) -> Pad:
    try:
        document = json.loads(text)
        version = document["version"]
        if version <= VERSION:
            return _pad(code, keeper, _StoredPad.model_validate(document))
    except (ValueError, LookupError, TypeError) as error:
        raise StorageError("that score pad is damaged, and cannot be opened") from error
    raise StorageError(
        f"that score pad has format version {quoted(version)}, from a newer Comet; "
        f"this one reads version {VERSION}, so upgrade"
    )


def _pad(code: str, keeper: str, stored: _StoredPad) -> Pad:
    rounds = tuple(
        tuple(hand if isinstance(hand, int) else parse_cards(hand.split()) for hand in hands) for hands in stored.rounds
    )
    sheet = Sheet(stored.rules, stored.names, rounds, stored.first_starter)
    _check_rounds(sheet)
    sheet.rules.check_seat(stored.latest_cut)
    return Pad(code, keeper, sheet, stored.latest_cut, stored.revision)


def _check_rounds(sheet: Sheet) -> None:
    for number, hands in enumerate(sheet.rounds, start=1):
        with at(f"round {number}"):
            check_round(hands, sheet.rules, sheet.names)
