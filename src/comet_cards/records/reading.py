"""From a record to its match, with every deal and move checked by the referee."""

import json
from dataclasses import fields
from typing import Any

from pydantic import ValidationError

from comet_cards.game import CometError, Deal, Match, Player, Rules
from comet_cards.game.errors import quoted
from comet_cards.records.errors import RecordError, at
from comet_cards.records.files import check_size, decode
from comet_cards.records.schema import FORMAT, VERSION, NoteEntry, PlayerEntry, Record, RoundEntry

MAX_RECORD_BYTES = 2_000_000
MAX_NOTES = 5000


def parse_record(data: bytes | str, *, limited: bool = True) -> Match:
    """The match that a record holds. The limits are for files from outside: what a server stored must always open."""
    if limited:
        check_size(data, MAX_RECORD_BYTES, "record")
    record = _validated(_json(data if isinstance(data, str) else decode(data)))
    with at("rules"):
        rules = _rules(record.rules)
    with at("players"):
        players = [_player(entry) for entry in record.players]
    if limited and sum(len(entry.notes) for entry in record.rounds) > MAX_NOTES:
        raise RecordError(f"it holds more than the limit of {MAX_NOTES} notes")
    match = None
    for number, entry in enumerate(record.rounds, start=1):
        with at(f"round {number}"):
            deal = Deal.checked(rules, entry.starter, entry.hands, entry.stock)
            if match is not None and match.round.winner is None:
                raise RecordError(f"round {number - 1} is not over")
            match = Match.from_deal(rules, players, deal, record.seed) if match is None else match.next_round(deal)
        match = _replayed(match, entry, number)
    if match is None:
        raise RecordError("it holds no round")
    return match


def _json(text: str) -> Any:
    text = text.lstrip("\ufeff").rstrip("\x1a \t\r\n")
    if not text:
        raise RecordError("it is empty")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated") or _unclosed(text):
            raise RecordError(f"it is cut short: the JSON breaks off at line {error.lineno}") from error
        if error.msg == "Extra data":
            raise RecordError(f"line {error.lineno}: more follows the record; a file holds one match") from error
        raise RecordError(f"it is not valid JSON: line {error.lineno}, column {error.colno}: {error.msg}") from error
    except RecordError:
        raise
    except (RecursionError, ValueError) as error:
        raise RecordError("it is not a Comet match record: it nests too deeply or holds a huge number") from error


def _unclosed(text: str) -> bool:
    return text.startswith("{") and text.count("{") > text.count("}") and not text.endswith("}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen: dict[str, Any] = {}
    for key, value in pairs:
        if key in seen:
            raise RecordError(f"the field {quoted(key)} is given twice")
        seen[key] = value
    return seen


def _validated(document: Any) -> Record:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise RecordError(f'it is not a Comet match record, which has "format": "{FORMAT}"')
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise RecordError(
            f"it has format version {quoted(version)}, from a newer Comet; this one reads version {VERSION}, so upgrade"
        )
    try:
        return Record.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        raise RecordError(f"{_place(first['loc'])}: {first['msg'][0].lower()}{first['msg'][1:]}") from error


def _place(location: tuple[int | str, ...]) -> str:
    """("rounds", 2, "moves") as "round 3, 'moves'"."""
    parts: list[str] = []
    for step in location:
        if isinstance(step, int):
            parts[-1] = f"{parts[-1].strip(chr(39)).removesuffix('s')} {step + 1}"
        else:
            parts.append(quoted(step))
    return ", ".join(parts) or "the record"


def _rules(given: dict[str, Any]) -> Rules:
    if unknown := sorted(given.keys() - {field.name for field in fields(Rules)}):
        raise RecordError(f"there is no house rule {quoted(unknown[0])}")
    return Rules(**given)


def _player(entry: PlayerEntry) -> Player:
    return Player(entry.name, entry.bot, entry.bot_seed)


def _replayed(match: Match, entry: RoundEntry, number: int) -> Match:
    moves = entry.moves.split()
    notes: dict[int, list[NoteEntry]] = {}
    for note in entry.notes:
        if note.after_moves not in range(len(moves) + 1):
            raise RecordError(f"round {number}: a note follows move {quoted(note.after_moves)}, which was not made")
        notes.setdefault(note.after_moves, []).append(note)
    for made in range(len(moves) + 1):
        for note in notes.get(made, ()):
            with at(f"round {number}, note after move {made}"):
                match = match.noted(note.kind, note.seat, _player(note.player) if note.player else None)
        if made < len(moves):
            try:
                match = match.play(moves[made])
            except CometError as error:
                name = match.names[match.round.turn]
                raise RecordError(
                    f"round {number}, move {made + 1} ({quoted(moves[made])} by {name}): {error}"
                ) from error
    _check_result(match, entry, number)
    return match


def _check_result(match: Match, entry: RoundEntry, number: int) -> None:
    round_ = match.round
    if round_.winner is None:
        if entry.winner is not None or entry.points is not None:
            raise RecordError(f"round {number}: it has a result, but nobody is out after move {len(round_.moves)}")
    elif entry.winner not in (None, round_.winner) or entry.points not in (None, round_.points):
        raise RecordError(
            f"round {number}: the moves give seat {round_.winner} {round_.points} points, "
            f"but the record says seat {quoted(entry.winner)} and {quoted(entry.points)}"
        )
