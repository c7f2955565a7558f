"""From a CSV file, as a person or a spreadsheet saved it, to its score sheet."""

import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace

from comet_cards.game import CometError, Rules, parse_cards
from comet_cards.game.errors import quoted
from comet_cards.game.rulebook import house_rules
from comet_cards.game.text import listed, message_of, t, tc
from comet_cards.locales.typed_cards import read_cards
from comet_cards.records.errors import RecordError, at, placed
from comet_cards.records.files import check_size, decode, encoding_of
from comet_cards.records.sheets.cells import NOT_COUNTED, folded, hand_in, holds_cards, is_total_label, read_hand
from comet_cards.records.sheets.commas import rejoined
from comet_cards.records.sheets.languages import means_round
from comet_cards.records.sheets.layout import Layout, find_layout, unwrapped
from comet_cards.records.sheets.rows import Row
from comet_cards.records.sheets.sheet import MAX_ROUNDS, HandError, Left, Sheet, check_round
from comet_cards.records.sheets.version import read_version_row
from comet_cards.records.sheets.warnings import are_totals, numbers_in, warnings_about, wrong_total

MAX_SHEET_BYTES = 500_000

_MAX_ROWS = 2 * MAX_ROUNDS
_COMMENT = re.compile(r"#\s+\D")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, slots=True)
class Reading:
    sheet: Sheet
    rules_assumed: bool
    warnings: tuple[str, ...]
    may_be_misspelt: bool = False
    """Whether the names may need another encoding."""


def read_sheet(
    data: bytes, rules_for: Callable[[int], Rules] = lambda players: Rules(players=players), encoding: str | None = None
) -> Reading:
    """Read a sheet. If it has no version row, `rules_for` is asked for the rules, given the number of players."""
    check_size(data, MAX_SHEET_BYTES, tc("kind of file", "score sheet"))
    used = encoding or encoding_of(data)
    text, is_assumed = _text(data, used), not (encoding or used.startswith("utf") or data.isascii())
    with at(t("read as {encoding}", encoding=used)) if is_assumed else nullcontext():
        reading = _in_any_language(text, rules_for)
    if names := [name for name in reading.sheet.names if "\ufffd" in name or (is_assumed and not name.isascii())]:
        note = t(
            "the file is read as {encoding}, so {names} may be misspelt; if so, name its encoding",
            encoding=used,
            names=listed(map(quoted, names)),
        )
        return replace(reading, warnings=(note, *reading.warnings), may_be_misspelt=True)
    return reading


def _in_any_language(text: str, rules_for: Callable[[int], Rules]) -> Reading:
    english = None
    with suppress(CometError):  # Whatever can be read as English is English.
        english = _read(find_layout(text, multilingual=False), rules_for)
        if not _counts_rounds_as_a_player(english.sheet):
            return english
    try:
        return _read(find_layout(text, multilingual=True), rules_for)
    except CometError:
        if english is None:
            raise
        return english


def _counts_rounds_as_a_player(sheet: Sheet) -> bool:
    """Whether the first player is called Runde or the like, and is left with 1, 2, 3 and so on."""
    return all(hands[0] == number for number, hands in enumerate(sheet.rounds, 1)) and means_round(sheet.names[0])


def _read(layout: Layout, rules_for: Callable[[int], Rules]) -> Reading:
    sheet = _empty_sheet(layout, rules_for)
    rows, total_rows, remarks = _sorted_rows(layout)
    if len(rows) > 1 and layout.label(rows[-2]) and not layout.label(rows[-1]):
        numbers = numbers_in(rows[-1], layout)
        if None not in numbers and are_totals(numbers, _with_rounds(sheet, rows[:-1], layout)):
            rows.pop()
    sheet = _with_rounds(sheet, rows, layout)
    _check_ending(sheet, rows, layout)
    warnings = list(warnings_about(layout, rows, sheet))
    for row in remarks:
        warning = t("{text} has no round number, so the row is not counted", text=quoted(layout.label(row)))
        warnings.append(placed(row.place(), warning))
    for row in total_rows[-1:]:
        above = sum(other.number < row.number for other in rows)
        warnings += wrong_total(row, layout, replace(sheet, rounds=sheet.rounds[:above]))
    return Reading(sheet, layout.version_row is None, tuple(warnings))


def _text(data: bytes, encoding: str) -> str:
    if data.startswith(_WORKBOOKS):
        raise RecordError(t("it is a workbook or an archive: save the sheet as CSV"))
    text = decode(data, encoding).replace("\ufeff", "")
    if not text.strip():
        raise RecordError(t("it is empty"))
    if re.match(r'\s*\{\s*"', text):
        raise RecordError(t("it is JSON, and a score sheet is CSV; for a match record, use comet replay"))
    return unwrapped(text)


def _empty_sheet(layout: Layout, rules_for: Callable[[int], Rules]) -> Sheet:
    names = layout.names
    if layout.version_row is None:
        return Sheet(rules_for(len(names)), names)
    rules, first_starter, next_starter = read_version_row(layout.version_row)
    if rules.players != len(names):
        raise layout.header.error(
            t(
                "the header names {number} players, but row {row} says players={players}",
                number=len(names),
                row=layout.version_row.number,
                players=rules.players,
            )
        )
    return Sheet(rules, names, first_starter=first_starter, next_starter=next_starter)


def _sorted_rows(layout: Layout) -> tuple[list[Row], list[Row], list[Row]]:
    """The rows that hold rounds, those that hold totals, and those that hold something else under the players."""
    rounds: list[Row] = []
    totals, remarks = [], []
    for count, row in enumerate(layout.body()):
        column, first = next(iter(row.filled.items()))
        if (is_total_label(first) and column <= layout.columns[0]) or is_total_label(layout.label(row)):
            is_longer = len(row.cells) > len(layout.header.cells) or row[layout.columns[-1] + 1]
            pushed_along = column == layout.columns[0] and is_longer
            totals.append(replace(row, cells=row.cells[1:]) if pushed_along else row)
        elif rounds and not _COMMENT.match(first) and _is_remark(row, rounds[-1], layout):
            remarks.append(row)
        elif not _COMMENT.match(first) or hand_in(row[layout.columns[1]]):
            row = rejoined(row, layout)
            _check_other_cells(row, layout)
            if any(row[column] for column in layout.columns):
                rounds.append(row)
            else:
                _check_holds_no_round(row, layout)
        if len(rounds) > MAX_ROUNDS or count >= _MAX_ROWS:
            raise row.error(
                t("the limit for a score sheet is {limit} rounds in {rows} rows", limit=MAX_ROUNDS, rows=_MAX_ROWS)
            )
    return rounds, totals, remarks


def _is_remark(row: Row, round_above: Row, layout: Layout) -> bool:
    """Whether a row among numbered rounds has words for its number, and neither cards nor an `out`."""
    label, cells = layout.label(row), [row[column] for column in layout.columns]
    unnumbered = label and not any(map(str.isdigit, label)) and any(map(str.isdigit, layout.label(round_above)))
    return bool(unnumbered) and any(cells) and not any(holds_cards(cell) or folded(cell) == "out" for cell in cells)


def _check_other_cells(row: Row, layout: Layout) -> None:
    """Refuse a hand, or a whole round, in a column that would be passed over."""
    for column, cell in row.filled.items():
        if column in layout.columns:
            continue
        lines = [line.split(layout.separator) for line in cell.splitlines()[1:]]
        if any(sum(hand_in(part) is not None for part in parts[:10]) >= len(layout.columns) for parts in lines[:10]):
            raise row.error(t('a stray quote (") has drawn the rows below into this cell'), column)
        kind = layout.headings.get(column)
        is_hand = holds_cards(cell) or folded(cell) == "out"
        if kind is None and (is_hand or (column > layout.columns[0] and hand_in(cell) is not None)):
            raise row.error(t("{text} stands under no player's name", text=quoted(cell)), column)
        if kind is not None and folded(cell) == "out":
            problem = t(
                "{text} stands under {heading}, which is not a player; for a player of that name, write [{name}]",
                text=quoted(cell),
                heading=quoted(layout.header[column]),
                name=layout.header[column],
            )
            raise row.error(problem, column)


def _check_holds_no_round(row: Row, layout: Layout) -> None:
    for column, cell in row.filled.items():
        parts = re.split(r"\s*[,;|\s]\s*", cell)[:20]
        if sum(hand_in(part) is not None for part in parts) > max(len(layout.columns), len(parts) // 2):
            problem = t(
                "a whole round stands in this cell; divide it with {separator}, as the header is",
                separator=quoted(layout.separator),
            )
            raise row.error(problem, column)


def _with_rounds(sheet: Sheet, rows: Sequence[Row], layout: Layout) -> Sheet:
    return replace(sheet, rounds=tuple(_round(row, layout, sheet.rules) for row in rows))


def _round(row: Row, layout: Layout, rules: Rules) -> tuple[Left, ...]:
    hands = []
    for seat, column in enumerate(layout.columns):
        with at(layout.place(row, seat)):
            hands.append(read_hand(row[column], read_cards if layout.multilingual else parse_cards))
    try:
        check_round(hands, rules, layout.names)
    except HandError as error:
        has_blank = hands[error.seat] == () and not all(row[column] for column in layout.columns)
        problem = message_of(error)
        if has_blank:
            problem = t("{problem}; a blank cell means going out", problem=problem)
        raise RecordError(placed(layout.place(row, error.seat), problem)) from error
    except CometError as error:
        raise RecordError(placed(layout.place_of_hands(row), message_of(error))) from error
    return tuple(hands)


def _check_ending(sheet: Sheet, rows: Sequence[Row], layout: Layout) -> None:
    played = len(sheet.progress)
    for index, row in enumerate(rows):
        counts, is_marked = index < played, NOT_COUNTED in folded(layout.label(row))
        if counts and is_marked:
            problem = t("it is marked {text}, but the match is not over", text=quoted(NOT_COUNTED))
            raise RecordError(placed(layout.place_of_hands(row), problem))
        if not counts and not is_marked:
            rule = house_rules(sheet.rules)[0]
            problem = t(
                "this round comes after the match has ended, won by {names} in round {number} ({rule})",
                names=listed(sheet.names[seat] for seat in sheet.winners),
                number=played,
                rule=rule if layout.version_row else t("{rule}, as assumed", rule=rule),
            )
            raise RecordError(placed(layout.place_of_hands(row), problem))
