"""From a record to its match, with every deal and move checked by the referee."""

import json
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

from pydantic import ValidationError

from comet_cards.game import CometError, Deal, Match, Note, Player, Round, Rules
from comet_cards.game.errors import quoted
from comet_cards.game.players import check_distinct
from comet_cards.game.text import message_of, t, tc
from comet_cards.records.errors import RecordError, at, newer_version, placed
from comet_cards.records.files import check_size, decode
from comet_cards.records.schema import FORMAT, VERSION, NoteEntry, PlayerEntry, Record, RoundEntry

MAX_RECORD_BYTES = 2_000_000
MAX_NOTES = 5000

_JSON_ARRAY = re.compile(r"\s*\[\s*\{")
_MAX_FIELDS = 100


def parse_record(data: bytes | str, *, limited: bool = True) -> Match:
    """The match that a record holds. The limits are for files from outside: what a server stored must always open."""
    return deque(replay_record(data, limited=limited), maxlen=1).pop()


def replay_record(data: bytes | str, *, limited: bool = True) -> Iterator[Match]:
    """The match after each round of a record, so that a long one can be read in slices."""
    if limited:
        check_record_size(data)
    record = _validated(_json(data if isinstance(data, str) else decode(data)))
    with at("rules"):
        rules = _rules(record.rules)
    with at("players"):
        players = [_player(entry) for entry in record.players]
    if limited and sum(len(entry.notes) for entry in record.rounds) > MAX_NOTES:
        raise RecordError(t("it holds more than the limit of {limit} notes", limit=MAX_NOTES))
    if not record.rounds:
        raise RecordError(t("it holds no round"))
    match = None
    names = [player.name for player in players]
    for number, entry in enumerate(record.rounds, start=1):
        with at(t("round {round}", round=number)):
            deal = Deal.checked(rules, entry.starter, entry.hands, entry.stock)
            if match is not None and match.round.winner is None:
                raise RecordError(t("round {round} is not over", round=number - 1))
            match = Match.from_deal(rules, players, deal, record.seed) if match is None else match.next_round(deal)
            notes_after = _notes_by_move(entry)
        round_, notes = _replayed(match.round, entry.moves.split(), notes_after, number, names)
        with at(t("round {round}", round=number)):
            _check_result(round_, entry)
        yield (match := replace(match.advanced_to(round_), notes=match.notes + notes))


def check_record_size(data: bytes | str) -> None:
    check_size(data, MAX_RECORD_BYTES, tc("kind of file", "record"))


def refuse_json_array(text: str) -> None:
    if _JSON_ARRAY.match(text):
        raise RecordError(t("it is a JSON array; save each match as a file of its own, or as one line of JSON Lines"))


def _json(text: str) -> Any:
    text = text.lstrip("\ufeff").rstrip("\x1a \t\r\n")
    if not text:
        raise RecordError(t("it is empty"))
    refuse_json_array(text)
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated") or _unclosed(text):
            raise RecordError(t("it is cut short: the JSON breaks off at line {line}", line=error.lineno)) from error
        if error.msg == "Extra data":
            raise RecordError(
                t("line {line}: more follows the record; a file holds one match", line=error.lineno)
            ) from error
        raise RecordError(
            t(
                "it is not valid JSON: line {line}, column {column}: {cause}",
                line=error.lineno,
                column=error.colno,
                cause=error.msg,
            )
        ) from error
    except RecordError:
        raise
    except (RecursionError, ValueError) as error:
        raise RecordError(t("it is not a Comet match record: it nests too deeply or holds a huge number")) from error


def _unclosed(text: str) -> bool:
    return text.startswith("{") and text.count("{") > text.count("}") and not text.endswith("}")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object with no field repeated, and few enough that an error for each costs little."""
    if len(pairs) > _MAX_FIELDS:
        raise RecordError(
            t("it is not a Comet match record: an object has more than {limit} fields", limit=_MAX_FIELDS)
        )
    seen: dict[str, Any] = {}
    for key, value in pairs:
        if key in seen:
            raise RecordError(t("the field {field} is given twice", field=quoted(key)))
        seen[key] = value
    return seen


def _validated(document: Any) -> Record:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise RecordError(t('it is not a Comet match record, which has "format": "{format}"', format=FORMAT))
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise newer_version(version, VERSION)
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
        raise RecordError(t("there is no house rule {field}", field=quoted(unknown[0])))
    return Rules(**given)


def _player(entry: PlayerEntry) -> Player:
    return Player(entry.name, entry.bot, entry.bot_seed)


def _notes_by_move(entry: RoundEntry) -> dict[int, list[NoteEntry]]:
    moves = len(entry.moves.split())
    notes: dict[int, list[NoteEntry]] = {}
    for note in entry.notes:
        if not 0 <= note.after_moves <= moves:
            raise RecordError(t("a note follows move {move}, which was not made", move=quoted(note.after_moves)))
        notes.setdefault(note.after_moves, []).append(note)
    return notes


def _replayed(
    round_: Round, moves: list[str], notes_after: dict[int, list[NoteEntry]], number: int, names: list[str]
) -> tuple[Round, tuple[Note, ...]]:
    """The round after its moves, and its notes. `names` is kept up to date as seats change hands."""
    notes = []
    for made in range(len(moves) + 1):
        for entry in notes_after.get(made, ()):
            with at(t("round {round}, note after move {move}", round=number, move=made)):
                player = _player(entry.player) if entry.player else None
                notes.append(Note(entry.kind, number - 1, made, round_.rules.check_seat(entry.seat), player))
                if player and entry.kind == "takeover":
                    names[entry.seat] = player.name
                    check_distinct(names)
        if made < len(moves):
            try:
                round_ = round_.play(moves[made])
            except CometError as error:
                place = t(
                    "round {round}, move {move} ({text} by {name})",
                    round=number,
                    move=made + 1,
                    text=quoted(moves[made]),
                    name=names[round_.turn],
                )
                raise RecordError(placed(place, message_of(error))) from error
    return round_, tuple(notes)


def _check_result(round_: Round, entry: RoundEntry) -> None:
    if round_.winner is None:
        if entry.winner is not None or entry.points is not None:
            raise RecordError(t("it has a result, but nobody is out after move {move}", move=len(round_.moves)))
    elif entry.winner not in (None, round_.winner) or entry.points not in (None, round_.points):
        raise RecordError(
            t(
                "the moves give seat {seat} {points} points, but the record says seat {said_seat} and {said_points}",
                seat=round_.winner,
                points=round_.points,
                said_seat=quoted(entry.winner),
                said_points=quoted(entry.points),
            )
        )
