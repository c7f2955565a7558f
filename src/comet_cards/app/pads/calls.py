"""Score pads: their keeper changes them, and anyone who has the code may follow."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from pydantic import Field

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.codes import new_code, tidy_code
from comet_cards.app.core.download import Download
from comet_cards.app.core.jobs import collected
from comet_cards.app.files import read_file
from comet_cards.app.pads.document import pad_text, parse_pad
from comet_cards.app.pads.pad import Pad
from comet_cards.app.pads.snapshots import PadSnapshot, RoundSum, entered_hands, pad_snapshot, round_sum
from comet_cards.errors import NotFoundError, RefusedError, StaleError, StorageError
from comet_cards.game import Rules
from comet_cards.game.players import clean_name
from comet_cards.game.rules import MAX_PLAYERS
from comet_cards.game.text import message_of, t, tn
from comet_cards.records.sheets.reading import read_sheet
from comet_cards.records.sheets.sheet import Sheet
from comet_cards.records.sheets.writing import sheet_bytes
from comet_cards.storage import pads as stored
from comet_cards.wire import Incoming, SeatNumber, Words

_MAX_LISTED = 100
_STANDARD_RULES = Rules()

ChangeId = Annotated[str | None, Field(max_length=32)]


class PadSetup(Incoming):
    rules: Rules
    names: list[str] = Field(max_length=MAX_PLAYERS)
    starter: SeatNumber | None = None


class RoundEntered(Incoming):
    winner: SeatNumber
    hands: list[Annotated[str, Field(max_length=400)]] = Field(max_length=MAX_PLAYERS)


class StarterChosen(Incoming):
    starter: SeatNumber | None


@dataclass(frozen=True)
class ListedPad:
    code: str
    updated: float
    title: Words
    names: list[str]
    totals: list[int]


@dataclass(frozen=True)
class PadNews:
    pad: PadSnapshot | None
    """None if it has not changed, or is gone."""
    gone: bool


@dataclass(frozen=True)
class ImportedPad:
    code: str
    rules_assumed: bool
    warnings: tuple[Words, ...]
    may_be_misspelt: bool


async def list_pads(app: Application, caller: Caller) -> list[ListedPad]:
    def listed() -> Iterator[ListedPad]:
        for code in stored.pads_kept_by(app.database, caller.device)[:_MAX_LISTED]:
            updated = 0.0
            try:
                keeper, document, updated = stored.read_pad(app.database, code)
                pad = parse_pad(code, keeper, document)
            except (StorageError, NotFoundError) as error:
                yield ListedPad(code, updated, message_of(error), [], [])
            else:
                sheet = pad.sheet
                title = sheet.verdict or tn("{count} round played", "{count} rounds played", len(sheet.rounds))
                if sheet.rounds or not pad.successor:  # Else it was given up for a match that was reopened.
                    yield ListedPad(code, updated, title, list(sheet.names), list(sheet.totals))

    return sorted(await collected(listed()), key=lambda pad: -pad.updated)


def create_pad(app: Application, caller: Caller, setup: PadSetup) -> PadSnapshot:
    app.limits.count_creation(caller)
    sheet = Sheet(setup.rules, tuple(map(clean_name, setup.names)), first_starter=setup.starter)
    return _save(app, _new_pad(app, caller, sheet))


def play_again(app: Application, caller: Caller, code: str, revision: int, change_id: ChangeId = None) -> PadSnapshot:
    """Start a pad for the same players and rules. The old one, which is returned, leads its followers there."""
    pad = _load_to_change(app, caller, code, revision, change_id)
    app.limits.count_creation(caller)
    successor = _new_pad(app, caller, Sheet(pad.sheet.rules, pad.sheet.names))
    finished = _save(app, replace(pad, successor=successor.code))
    _save(app, successor)
    return finished


async def import_pad(
    app: Application, caller: Caller, file: bytes, rules: Rules = _STANDARD_RULES, encoding: str = ""
) -> ImportedPad:
    """`rules` apply if the file states none."""
    app.limits.count_creation(caller)
    read = partial(read_sheet, rules_for=rules.for_players, encoding=encoding)
    reading = await read_file(app, caller, "sheet", read, file)
    warnings = reading.warnings
    if _next_starter(reading.sheet) is None and not reading.sheet.winners:
        warnings += (t("the sheet does not say who starts, so the pad has cut for it"),)
    return ImportedPad(
        _save(app, _new_pad(app, caller, reading.sheet)).code, reading.rules_assumed, warnings, reading.may_be_misspelt
    )


def read_pad(app: Application, caller: Caller, code: str) -> PadSnapshot:
    return pad_snapshot(_load(app, caller, code), caller.known_device)


def pad_news(app: Application, caller: Caller, code: str, revision: int) -> PadNews:
    try:
        pad = _load(app, caller, code)
    except NotFoundError:
        return PadNews(None, gone=True)
    return PadNews(None if pad.revision == revision else pad_snapshot(pad, caller.known_device), gone=False)


def export_pad(app: Application, caller: Caller, code: str) -> Download:
    pad = _load(app, caller, code)
    sheet = replace(pad.sheet, next_starter=pad.starter) if _has_cut_again(pad.sheet) else pad.sheet
    return Download(f"comet-scores-{pad.code}.csv", "text/csv; charset=utf-8", sheet_bytes(sheet))


def add_up(app: Application, caller: Caller, code: str, entered: RoundEntered) -> RoundSum:
    return round_sum(_load(app, caller, code).sheet, entered.winner, entered.hands)


def put_round(
    app: Application,
    caller: Caller,
    code: str,
    revision: int,
    index: int,
    entered: RoundEntered,
    change_id: ChangeId = None,
) -> PadSnapshot:
    pad = _load_to_change(app, caller, code, revision, change_id)
    return _save_edit(app, pad.with_round(index, entered_hands(pad.sheet, entered.winner, entered.hands)))


def remove_round(
    app: Application, caller: Caller, code: str, revision: int, index: int, change_id: ChangeId = None
) -> PadSnapshot:
    return _save_edit(app, _load_to_change(app, caller, code, revision, change_id).without_round(index))


def choose_starter(
    app: Application, caller: Caller, code: str, revision: int, chosen: StarterChosen, change_id: ChangeId = None
) -> PadSnapshot:
    return _save_edit(app, _load_to_change(app, caller, code, revision, change_id).started_by(chosen.starter))


def change_setup(
    app: Application, caller: Caller, code: str, revision: int, setup: PadSetup, change_id: ChangeId = None
) -> PadSnapshot:
    pad = _load_to_change(app, caller, code, revision, change_id)
    return _save_edit(app, pad.under(setup.rules, [clean_name(name) for name in setup.names]))


def delete_pad(app: Application, caller: Caller, code: str, revision: int) -> None:
    stored.delete_pad(app.database, _load_to_change(app, caller, code, revision, None).code)


def _new_pad(app: Application, caller: Caller, sheet: Sheet) -> Pad:
    """A cut finds the next starter, unless the sheet tells who that is."""
    code = new_code(lambda code: stored.keeper_of(app.database, code) is not None)
    return Pad(code, caller.device, replace(sheet, next_starter=None), 0).started_by(_next_starter(sheet))


def _next_starter(sheet: Sheet) -> int | None:
    if _has_cut_again(sheet):
        return sheet.next_starter
    return None if sheet.first_starter is None else (sheet.first_starter + len(sheet.rounds)) % sheet.rules.players


def _has_cut_again(sheet: Sheet) -> bool:
    return sheet.rules.first_lead == "cut" and bool(sheet.rounds)


def _load(app: Application, caller: Caller, typed_code: str) -> Pad:
    code = tidy_code(typed_code)
    with app.limits.trying_a_code(caller, f"pad {code}", lambda device: stored.keeper_of(app.database, code) == device):
        keeper, document, _ = stored.read_pad(app.database, code)
    pad = parse_pad(code, keeper, document)
    if pad.successor and stored.keeper_of(app.database, pad.successor) != keeper:  # Deleted, or on another host.
        return replace(pad, successor=None)
    return pad


def _load_to_change(app: Application, caller: Caller, code: str, revision: int, change_id: str | None) -> Pad:
    """Nothing may be awaited between this and `_save`, or two calls could both pass as up to date."""
    pad = _load(app, caller, code)
    if pad.keeper != caller.device:
        raise RefusedError(t("only the device that started this pad can change it"))
    if pad.revision != revision:
        raise StaleError(t("the pad has changed meanwhile, so that was not saved"))
    return replace(pad, change_id=change_id)


def _save_edit(app: Application, pad: Pad) -> PadSnapshot:
    """Save a pad. If its match is open again, it leads nowhere, and an empty successor leads the followers back."""
    if pad.successor is None or pad.sheet.winners:
        return _save(app, pad)
    keeper, document, _ = stored.read_pad(app.database, pad.successor)
    with suppress(StorageError):  # A damaged successor must not stop this pad from being corrected.
        if not (successor := parse_pad(pad.successor, keeper, document)).sheet.rounds:
            _save(app, replace(successor, successor=pad.code))
    return _save(app, replace(pad, successor=None))


def _save(app: Application, pad: Pad) -> PadSnapshot:
    pad = replace(pad, revision=pad.revision + 1).marked(pad.code + pad_text(pad))
    stored.save_pad(app.database, pad.code, pad.keeper, pad_text(pad), app.now())
    return pad_snapshot(pad, pad.keeper)
