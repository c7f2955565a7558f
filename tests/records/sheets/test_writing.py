import csv
import io
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from comet_cards import CometError, Rules
from comet_cards.game import parse_cards
from comet_cards.game.players import clean_name
from comet_cards.records.sheets.reading import read_sheet
from comet_cards.records.sheets.sheet import Sheet
from comet_cards.records.sheets.writing import sheet_bytes
from tests.helpers import ALL_RULES, played_match

SAMPLE = Path(__file__).parent / "samples" / "sheet-v1.csv"
AWKWARD = [
    *("=1+1", "+x", "-", "@a", "'quoted", "''", "Notes", "Total", "Round", "date", "007", "1/2", "1e5", "May 5"),
    *("TRUE", "out", "KH", "Comet", 'say "hi"', '"', "a,b", "a;b", "a|b", 'a, "b"', "[x]", "]", "🙂", "👩‍👩‍👧", "# x"),
    *("version=2", "sep=;", "\uff1d1"),
]


def two_rounds(*names):
    return Sheet(Rules(players=2), names, (((), parse_cards("KH 9D")), (12, ())), first_starter=1)


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def test_version_1_opens_and_is_written_unchanged():
    sheet = read_sheet(SAMPLE.read_bytes()).sheet
    assert sheet.names == ("North", "=1+1", "Notes", 'Zoë "Z"; 🙂')
    assert sheet.rules == Rules(
        target=100, comet_points=36, sequences=2, stock=11, runs=True, first_lead="cut", open_stack=False
    )
    assert (sheet.totals, sheet.winners, sheet.first_starter, len(sheet.rounds)) == ((108, 33, 0, 0), (0,), 2, 4)
    assert sheet_bytes(sheet) == SAMPLE.read_bytes()


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_is_text_to_a_spreadsheet_and_comes_back(name):
    sheet = two_rounds(name, "East")
    rows = cells(sheet_bytes(sheet))
    assert rows[1] == ["Round", f"[{name}]", "East"]
    assert read_sheet(sheet_bytes(sheet)).sheet == sheet
    for separator, encoding in ((";", "utf-8"), ("\t", "utf-16")):
        saved = io.StringIO()
        csv.writer(saved, delimiter=separator).writerows(row + [""] * (len(rows[0]) - len(row)) for row in rows)
        assert read_sheet(saved.getvalue().encode(encoding)).sheet == sheet


@st.composite
def names(draw):
    with suppress(CometError):
        return clean_name(draw(st.text(max_size=8) | st.text("\"',;|[]= aA1", max_size=8)))
    return "North"


@pytest.mark.slow
@given(st.lists(names(), min_size=2, max_size=2, unique=True))
def test_any_names_come_back(pair):
    assert read_sheet(sheet_bytes(two_rounds(*pair))).sheet == two_rounds(*pair)


@pytest.mark.parametrize("rules", ALL_RULES[::7], ids=str)
def test_a_played_match_adds_up_as_the_game_did(rules):
    match = played_match(rules, seed=3)
    exported = sheet_bytes(Sheet(rules, match.names, tuple(round_.hands for round_ in match.rounds)))
    reading = read_sheet(exported)
    assert (reading.sheet.totals, reading.sheet.winners, reading.warnings) == (match.totals, match.winners, ())
