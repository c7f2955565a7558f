"""Score sheets in French, German and Spanish, and the sheets whose meaning those languages must not change."""

import pytest

from comet_cards import RecordError
from comet_cards.records.sheets.reading import read_sheet

NAMES = ("North", "East", "South")


@pytest.mark.parametrize(
    "text",
    [
        "Manche;North;East;South\n1;;roi de cœur, comète;3♣ 4♣\n2;dame de pique;;as de pique\nTotal;38;13;0",
        "Datum;Runde;North;East;South\n1.2.26;1;-;Herz König Komet;7 Punkte\n1.2.26;2;Herz Dame;-;1\nSumme;;38;13;0",
        "Ronda,North,East,South,Notas\n1,out,rey de corazones y cometa,7,bien\n2,12,out,1,",
        "Runde,North,East,South\n1,out,KH 9D,7\n2,12,out,AS",
        "Comète du vendredi\nNorth,East,South\n-,R♥ 9♦,7\nD♠,-,1",
        "Round,North,East,South\n1,out,R♥, comète,7\n2,dame de coeur,out,1",
    ],
)
def test_headings_and_cards_are_read_in_every_language(text):
    reading = read_sheet(text.encode())
    assert (reading.sheet.names, reading.sheet.totals, reading.warnings) == (NAMES, (38, 13, 0), ())


@pytest.mark.parametrize(
    ("text", "names", "totals"),
    [
        ("Ronda,Datum,PA\nout,5,6\n1,out,AS", ("Ronda", "Datum", "PA"), (11, 2, 0)),
        ("Round,Ronda,East,South\n1,1,out,5\n2,2,out,5", ("Ronda", "East", "South"), (0, 13, 0)),
        ("Ronda,East\n1,out\n2,out", ("Ronda", "East"), (0, 3)),
        ("Manche,Ronda,East\n1,out,dame de cœur\n2,AC,out", ("Ronda", "East"), (12, 1)),
    ],
)
def test_a_player_whose_name_is_a_heading_in_some_language_stays_a_player(text, names, totals):
    sheet = read_sheet(text.encode()).sheet
    assert (sheet.names, sheet.totals) == (names, totals)


def test_a_column_that_may_be_round_numbers_or_a_player_gets_a_warning():
    reading = read_sheet(b"Runde,North,East\n1,out,5\n3,out,5")
    assert (reading.sheet.totals, "head it Round" in reading.warnings[0]) == ((0, 14, 0), True)


def test_letters_that_could_be_two_cards_are_refused_with_both():
    with pytest.raises(RecordError, match=r"row 2, column C \(East\): 'DC' could be the Q. or the Q."):
        read_sheet(b"Manche,North,East\n1,out,DC")
