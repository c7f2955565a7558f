"""Score pads: their keeper changes them, and anyone who has the code may follow."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field, TypeAdapter, ValidationError

from comet_cards.game import Rules
from comet_cards.game.narration import counted
from comet_cards.game.players import clean_name
from comet_cards.game.rules import MAX_PLAYERS
from comet_cards.records.sheets.reading import read_sheet
from comet_cards.records.sheets.sheet import Sheet
from comet_cards.records.sheets.writing import sheet_bytes
from comet_cards.server.context import Caller, Server
from comet_cards.table.errors import NotFoundError, StorageError
from comet_cards.table.messages import Incoming, SeatNumber
from comet_cards.table.pads.disputes import Dispute, disputes
from comet_cards.table.pads.snapshots import PadSnapshot, RoundSum, entered_hands, pad_snapshot, round_sum
from comet_cards.table.pads.store import Pad, PadStore

router = APIRouter()

_RULES = TypeAdapter(Rules)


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
    title: str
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
    warnings: tuple[str, ...]


async def _store(server: Server) -> PadStore:
    return PadStore(server.store.database)


Pads = Annotated[PadStore, Depends(_store)]


async def _followed(server: Server, caller: Caller, pads: Pads, code: str) -> Pad:
    with server.trying_a_code(caller):
        return pads.load(code)


async def _kept(server: Server, caller: Caller, pads: Pads, code: str, revision: int) -> Pad:
    with server.trying_a_code(caller):
        return pads.load_to_change(code, caller.device, revision)


Followed = Annotated[Pad, Depends(_followed)]
Kept = Annotated[Pad, Depends(_kept)]
"""Nothing may be awaited between loading this and saving it, or two requests could both pass as up to date."""


@router.get("/api/pads")
async def list_pads(caller: Caller, pads: Pads) -> list[ListedPad]:
    listed = []
    for code, updated in pads.kept_by(caller.device):
        try:
            sheet = pads.load(code).sheet
        except StorageError as error:
            listed.append(ListedPad(code, updated, str(error), [], []))
        else:
            title = sheet.verdict or f"{counted(len(sheet.rounds), 'round')} played"
            listed.append(ListedPad(code, updated, title, list(sheet.names), list(sheet.totals)))
    return listed


@router.post("/api/pads")
async def create_pad(server: Server, caller: Caller, pads: Pads, setup: PadSetup) -> PadSnapshot:
    server.count_creation(caller)
    sheet = Sheet(setup.rules, tuple(map(clean_name, setup.names)), first_starter=setup.starter)
    return pad_snapshot(pads.create(caller.device, sheet), caller.device)


@router.post("/api/pads/import")
async def import_pad(server: Server, caller: Caller, pads: Pads, request: Request, rules: str = "{}") -> ImportedPad:
    """The body is the file. `rules`, as JSON, apply if it states none."""
    server.count_creation(caller)
    try:
        chosen = _RULES.validate_json(rules)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from error

    reading = await server.pool.study(partial(read_sheet, await request.body(), chosen.for_players))
    warnings = reading.warnings
    if reading.sheet.first_starter is None and not reading.sheet.winners:
        warnings += ("the sheet does not say who starts, so the pad has cut for it",)
    return ImportedPad(pads.create(caller.device, reading.sheet).code, reading.rules_assumed, warnings)


@router.get("/api/pads/{code}")
async def read_pad(caller: Caller, pad: Followed) -> PadSnapshot:
    return pad_snapshot(pad, caller.token and caller.device)


@router.get("/api/pads/{code}/news")
async def pad_news(server: Server, caller: Caller, pads: Pads, code: str, revision: int) -> PadNews:
    with suppress(NotFoundError):
        pad = await _followed(server, caller, pads, code)
        return PadNews(None if pad.revision == revision else await read_pad(caller, pad), gone=False)
    return PadNews(None, gone=True)


@router.get("/api/pads/{code}/sheet")
async def export_pad(pad: Followed) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="comet-scores-{pad.code}.csv"'}
    return Response(sheet_bytes(pad.sheet), media_type="text/csv", headers=headers)


@router.post("/api/pads/{code}/sum")
async def add_up(pad: Followed, entered: RoundEntered) -> RoundSum:
    return round_sum(pad.sheet, entered.winner, entered.hands)


@router.post("/api/pads/{code}/rounds/{index}")
async def put_round(pads: Pads, pad: Kept, index: int, entered: RoundEntered) -> PadSnapshot:
    return _save(pads, pad.with_round(index, entered_hands(pad.sheet, entered.winner, entered.hands)))


@router.post("/api/pads/{code}/rounds/{index}/remove")
async def remove_round(pads: Pads, pad: Kept, index: int) -> PadSnapshot:
    return _save(pads, pad.without_round(index))


@router.post("/api/pads/{code}/starter")
async def choose_starter(pads: Pads, pad: Kept, chosen: StarterChosen) -> PadSnapshot:
    return _save(pads, pad.started_by(chosen.starter))


@router.post("/api/pads/{code}/setup")
async def change_setup(pads: Pads, pad: Kept, setup: PadSetup) -> PadSnapshot:
    return _save(pads, pad.under(setup.rules, [clean_name(name) for name in setup.names]))


@router.post("/api/pads/{code}/delete", status_code=204)
async def delete_pad(pads: Pads, pad: Kept) -> None:
    pads.delete(pad)


@router.post("/api/disputes")
async def settle(rules: Rules) -> list[Dispute]:
    return list(disputes(rules))


def _save(pads: PadStore, pad: Pad) -> PadSnapshot:
    return pad_snapshot(pads.save(pad), pad.keeper)
