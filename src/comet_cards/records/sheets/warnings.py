"""What can be added up, but may not be what its writer meant."""

import itertools
from collections.abc import Iterator, Sequence

from comet_cards.game.errors import quoted
from comet_cards.game.text import listed, t
from comet_cards.records.errors import placed
from comet_cards.records.sheets.cells import folded, hand_in, holds_cards
from comet_cards.records.sheets.languages import means_round
from comet_cards.records.sheets.layout import Layout
from comet_cards.records.sheets.rows import Row, column_letters
from comet_cards.records.sheets.sheet import Left, Sheet, left_points, winner_of


def warnings_about(layout: Layout, rows: Sequence[Row], sheet: Sheet) -> Iterator[str]:
    """Warnings about a sheet whose rounds stand in `rows`."""
    for column, kind in layout.headings.items():
        if kind in ("points", "other"):
            name = layout.header[column]
            warning = t("{text} is not counted as a player; for one, write [{name}]", text=quoted(name), name=name)
            yield placed(layout.header.place(column), warning)
    if all(holds_cards(layout.header[column]) for column in layout.columns):
        yield placed(layout.header.place(), t("these look like cards, and are read as the players' names"))
    if unheaded := sorted({c for row in rows for c in row.filled if c > layout.columns[0] and not layout.header[c]}):
        columns = listed(map(column_letters, unheaded))
        yield t("what stands under no heading is left out: column {columns}", columns=columns)
    if rows:
        yield from _numbering(layout, rows)
        yield from _last_row(layout, rows, sheet)
        cells = [row[column] for row in rows for column in layout.columns]
        if len(layout.columns) == 2 and all(
            folded(cell) in ("", "0") or isinstance(hand_in(cell), int) for cell in cells
        ):
            yield t("each number is read as what the loser held; if these are the winners' points, swap the two names")
    for row in rows[len(sheet.progress) :][:1]:
        yield placed(row.place(), t("the rounds from here on are not counted, as the match had ended"))


def _numbering(layout: Layout, rows: Sequence[Row]) -> Iterator[str]:
    numbered = [(row, number) for row in rows if isinstance(number := hand_in(layout.label(row)), int)]
    for (_, before), (row, number) in itertools.pairwise(numbered):
        if number != before + 1:
            warning = t(
                "round {number} follows round {before}; every row is counted, from the top down",
                number=number,
                before=before,
            )
            yield placed(row.place(), warning)
            return
    first = [hand_in(row[layout.columns[0]]) for row in rows]
    counts_up = len(rows) > 1 and first == list(range(1, len(rows) + 1))
    if not numbered and all(isinstance(hand, int) for hand in first) and (counts_up or means_round(layout.names[0])):
        place = layout.place(layout.header, 0)
        yield placed(place, t("this is counted as a player; if it numbers the rounds, head it Round"))


def _last_row(layout: Layout, rows: Sequence[Row], sheet: Sheet) -> Iterator[str]:
    blank = [not row[layout.columns[winner_of(hands)]] for row, hands in zip(rows, sheet.rounds, strict=True)]
    winner, last = winner_of(sheet.rounds[-1]), rows[-1]
    stops_short = len(last.cells) <= layout.columns[winner]
    if blank[-1] and not any(blank[:-1]) and (len(rows) > 1 or stops_short):
        warning = t("the blank counts as going out; if the row is half written, finish it")
        yield placed(layout.place(last, winner), warning)
    if len(sheet.progress) == len(rows) > 2 and numbers_in(last, layout) == sheet.progress[-2]:
        yield placed(last.place(), t("this is counted as a round; if it holds the totals, start it with Total"))


def numbers_in(row: Row, layout: Layout) -> tuple[int | None, ...]:
    """The number in each player's cell: 0 for a blank, and None for anything else."""
    hands = (hand_in(row[column]) for column in layout.columns)
    return tuple(hand if isinstance(hand, int) else 0 if hand == () else None for hand in hands)


def are_totals(numbers: Sequence[int | None], sheet: Sheet) -> bool:
    """Whether they are the scores, or the sums of the columns with or without the cells that hold cards."""

    def sums(*, with_cards: bool) -> tuple[int, ...]:
        def value(hand: Left) -> int:
            return left_points(hand, sheet.rules) if with_cards or isinstance(hand, int) else 0

        return tuple(sum(value(hands[seat]) for hands in sheet.rounds) for seat in range(len(numbers)))

    readings = (sheet.totals, sums(with_cards=True), sums(with_cards=False))
    return any(all(given in (None, due) for given, due in zip(numbers, each, strict=True)) for each in readings)


def wrong_total(row: Row, layout: Layout, sheet: Sheet) -> Iterator[str]:
    """A warning if a Total row disagrees with the rounds of `sheet`, which are those above it."""
    numbers = numbers_in(row, layout)
    if any(numbers) and not are_totals(numbers, sheet):
        seat = next(seat for seat, given in enumerate(numbers) if given not in (None, sheet.totals[seat]))
        warning = t("the total says {given}, but the rounds give {due}", given=numbers[seat], due=sheet.totals[seat])
        yield placed(layout.place(row, seat), warning)
