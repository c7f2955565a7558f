import encodings
import pkgutil
import random
from contextlib import suppress

import pytest

from comet_cards import RecordError, Rules
from comet_cards.game.text import Text, message_of
from comet_cards.records.sheets.reading import MAX_SHEET_BYTES, read_sheet
from comet_cards.records.sheets.sheet import MAX_ROUNDS

HEADER = "Round,North,East,South\n"
PLAIN = HEADER + "1,out,KH 9D,3C 4C\n2,12,out,AS\n"
BARE = "North,East,South\nout,KH 9D,3C 4C\n12,out,AS\n"
NOTED = "Round,North,East,South,Notes\n"
VERSION_ROW = "comet-sheet,version=1,players=3,target=200\n"

SAME_TOTALS = {
    "plain": PLAIN,
    "no round column": BARE,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": BARE.replace(",", "\t"),
    "bars": PLAIN.replace(",", " | "),
    "sep line": "sep=;\n" + BARE.replace(",", ";"),
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "letter case": "ROUND,North,East,South,nOtEs\n1,OUT,kh 9d,3c 4C\n2,12,Out,as",
    "spaces": ' Round , North,East\xa0, South\n 1 , out , "KH,  9D",3C 4C \n2, 12, - , AS',
    "empty rows": "\n,,,\n" + PLAIN.replace("\n", "\n\n,,,\n"),
    "empty columns": "".join(f",{line},,\n" for line in BARE.splitlines()),
    "title": "Comet score sheet\n" + PLAIN,
    "title in cells": "Comet night, Friday, at home, with cake\nPlayers,3\n" + BARE,
    "title with other separator": "Comet, Friday\n" + BARE.replace(",", ";"),
    "total row": PLAIN + "Total,38,13,0\n",
    "total row without its column": BARE + "TOTALS:,38,13,\n",
    "total row with more words": PLAIN + "Total so far,38,13,0\n",
    "total row after a date": "Date,Round,North,East,South\n1/1,1,out,31,7\n1/1,2,12,out,1\n1/1,Total,38,13,0\n",
    "total row of column sums": PLAIN + "Total,12,31,8\n",
    "total row with no label": PLAIN + ",38,13,0\n",
    "total row of formulas": PLAIN + "Total,=SUM(B2:B3),=SUM(C2:C3),=SUM(D2:D3)\n",
    "suit symbols": HEADER + "1,–,K♥️ 9♦,3♣4♣\n2,12,0,A♠\n",
    "words": HEADER + "1,,king of hearts and the comet,7 points\n2,12,,1\n",
    "commas between cards": 'Round;North;East;South\n1;out;KH,9D;"3C, 4C"\n2;12;out;AS\n',
    "unquoted commas with spaces": HEADER + "1,out,KH, 9D,3C, 4C\n2,12,out,AS\n",
    "unquoted commas with one reading": HEADER + "1,out,KH,9D,7\n2,QH,out,AS\n",
    "decimals": "North;East;South\n0,0;31,0;7.00\n1.2E+01;0;1\n",
    "date and notes": 'Date,North,Notes,East,South\n1/2/26,out,"so, close\nreally",31,7\n1/2/26,12,9D,out,1\n',
    "comment column": "Round,North,East,South,Comment\n1,out,KH 9D,3C 4C,Comet\n2,12,out,AS,\n",
    "unheaded round column": PLAIN.removeprefix("Round"),
    "rounds numbered ahead": PLAIN + "3,,,\n4\n",
    "footnotes": BARE + "# to be continued\n",
    "version row": VERSION_ROW + PLAIN,
    "version row after a spreadsheet": "COMET-SHEET;Version = 1;target=200;players=3;runs=FALSE;;\n" + PLAIN,
    "each line in one cell": "".join(f'"{line}"\n' for line in (VERSION_ROW + PLAIN).splitlines()),
}


def read(text, **rules):
    return read_sheet(text.encode(), lambda players: Rules(players=players, **rules))


@pytest.mark.parametrize("kind", SAME_TOTALS)
def test_sheets_as_people_save_them_give_the_same_totals(kind):
    reading = read(SAME_TOTALS[kind])
    assert (reading.sheet.names, reading.sheet.totals) == (("North", "East", "South"), (38, 13, 0))
    assert reading.warnings == ()
    assert reading.rules_assumed == ("version" not in SAME_TOTALS[kind].lower())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(encoding):
    sheet = read_sheet(PLAIN.replace("North", "Zoë").replace("out", "–").encode(encoding)).sheet
    assert (sheet.names[0], sheet.totals) == ("Zoë", (38, 13, 0))
    assert read_sheet("Round,José,Zoë\r\n1,out,KH 9D\r\n\x1a".encode(encoding)).sheet.names == ("José", "Zoë")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Zoë José Søren Inès Iñigo Jörg Élodie François Conceição O’Neil Weiß ZOË Miloš Cœur"),
        ("mac_roman", "Zoë José Søren Inès Iñigo Jörg Jürgen Élodie François María Raúl Märta ZOË"),
        ("cp1251", "Иван Ольга Ян Пётр Олексій АНЯ"),
        ("cp1250", "Łukasz Paweł Małgorzata Věra Jiří Győző Šťastný"),
        ("cp1253", "Νίκος"),
        ("cp1254", "Ayşe"),
        ("cp850", "Zoë Jürgen"),
    ],
)
def test_a_sheet_in_a_code_page_keeps_its_totals_says_what_was_assumed_and_reads_right_once_named(encoding, names):
    for name in names.split():
        data = PLAIN.replace("North", name).encode(encoding)
        assumed, named = read_sheet(data), read_sheet(data, encoding=encoding)
        assert assumed.sheet.totals == named.sheet.totals == (38, 13, 0)
        assert (assumed.sheet.names[0] == name) == (encoding == "cp1252")
        assert ["is read as cp1252" in warning for warning in assumed.warnings] == [True]
        assert (named.sheet.names[0], named.warnings) == (name, ())


def test_every_codec_that_python_names_reads_a_sheet_or_refuses_it():
    data, totals = PLAIN.replace("North", "Zoë\\ud800+2AA-").encode(), set()
    for codec in pkgutil.iter_modules(encodings.__path__):
        with suppress(RecordError):
            totals.add(read_sheet(data, encoding=codec.name).sheet.totals)
    assert totals == {(38, 13, 0)}


def test_an_encoding_that_does_not_fit_gets_a_note_and_an_unknown_one_is_refused():
    data = PLAIN.replace("North", "Zoë").encode("cp1252")
    assert "is read as utf-8, so 'Zo\ufffd' may be misspelt" in read_sheet(data, encoding="utf-8").warnings[0]
    with pytest.raises(RecordError, match="read as cp1252: row 2, column B"):
        read_sheet(PLAIN.replace("out", "–").encode("mac_roman"))
    for name in ("czech", "zlib", "idna", "\0"):
        with pytest.raises(RecordError, match="is not an encoding"):
            read_sheet(data, encoding=name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "1,out,0,5", r"row 2, column C \(East\): North and East have no cards left"),
        (PLAIN + "\n3,out,5,", r"row 5, column D \(South\): .* a blank cell means going out"),
        (HEADER + "1,4,5,6", "row 2, columns B to D: nobody went out"),
        (HEADER + "1,out,KX,6", r"row 2, column C \(East\): 'KX' is not a card"),
        (HEADER + "1,out,5,8D", r"row 2, column D \(South\): the 8♦ is not in the pack"),
        (HEADER + "1,out,KH,2C kh", "column D .* K♥ cannot be entered twice: it is in East's hand"),
        (HEADER + "1,out,-5,6", "column C .* '-5' cannot be a hand's total"),
        (HEADER + '1,out,"25,5",6', "column C .* '25,5' cannot be a hand's total"),
        (HEADER + "1,out,203,6", "column C .* cannot count 203: it counts 1 to 202"),
        (HEADER + "1,out,200,200", "column D .* cannot count 400 together: the most is 320"),
        (HEADER + "1,out,1," + " ".join(r + s for r in "23456" for s in "CDHS"), "20 cards left: the most is 17"),
        (HEADER + "1,out,100,100\n2,5,out,5", "row 3, columns B to D: .* after the match .* 200, as assumed"),
        (HEADER + "1 not counted,out,1,1", "row 2, .* but the match is not over"),
        (HEADER + "1,out,KH,9D,3C,4C", "row 2, column E: there are more hands than players"),
        (NOTED + "1,out,KH,9D,3C", "row 2, column E: there are more hands than players"),
        (NOTED + "1,out,KH,9D,3C,fun", "row 2, column E: there are more hands than players"),
        (NOTED + "1,out,KH,9D,8D", "row 2, column E: there are more hands than players"),
        (NOTED + "1,12,25,0,7", "row 2, column E: there are more hands than players"),
        (HEADER + "1,out,5,6,7", "row 2, column E: '7' stands under no player's name"),
        (NOTED + "1,4,5,6,out", r"row 2, column E: .* write \[Notes\]"),
        (NOTED + '1,out,5,6,"oh\n2,out,5,6,', "row 2, column E: a quote .* never closed"),
        (NOTED + '1,out,5,6,"oh\n2,out,5,6,my"', "row 2, column E: a stray quote"),
        (PLAIN + "3;out;5;6", "row 4, column A: a whole round stands in this cell"),
        (PLAIN + "3 out 5 6", "row 4, column A: a whole round stands in this cell"),
        ("out,5,6\n5,out,6", "no header row"),
        ("Round,North,Notes\n1,out,", "row 1: the header must name 2 to 5 players, not 1"),
        ("Round,North,North", "row 1, column C: two players are named 'North'"),
        ("Round,North,\x1b[2J", "row 1, column C: .* control character"),
        ("comet-sheet,version=3,moons=3\nanything", "row 1: it has format version 3, from a newer Comet"),
        ("comet-sheet,players=3,target=9\n" + PLAIN, "row 1: the version row must start with"),
        ("comet-sheet,version=1\n" + PLAIN, "row 1: the version row must give players"),
        (VERSION_ROW.replace("\n", ",moons=3\n") + PLAIN, "row 1: 'moons' is not a house rule"),
        (VERSION_ROW.replace("\n", ",target=9\n") + PLAIN, "row 1: target is given twice"),
        (VERSION_ROW.replace("\n", ",first_starter=4\n") + PLAIN, "row 1: first_starter must be 1 to 3"),
        (VERSION_ROW + "North,East", "row 2: the header names 2 players, but row 1 says players=3"),
        (" \n", "it is empty"),
        ("PK\x03\x04", "save the sheet as CSV"),
        ('{"format": "comet-match"}', "use comet replay"),
        (PLAIN.replace("9D", "9D\0"), "line 2 holds a NUL byte"),
        pytest.param(PLAIN.ljust(MAX_SHEET_BYTES + 1), "the limit for a score sheet is 500 kB", id="bytes"),
        pytest.param(HEADER + "1,out,1,1\n" * (MAX_ROUNDS + 1), "row 1002: .* 1000 rounds", id="rounds"),
        (PLAIN + "," * 60 + "x", "row 4: .* 52 columns"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_place(text, message):
    with pytest.raises(RecordError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "totals", "warning"),
    [
        (PLAIN + "Total,38,14,0", (38, 13, 0), "row 4, column C (East): the total says 14, but the rounds give 13"),
        (PLAIN + "3,5,6,", (38, 13, 11), "row 4, column D (South): the blank counts as going out"),
        (PLAIN + "2,12,out,AS", (38, 26, 0), "row 4: round 2 follows round 2"),
        (BARE + "38,13,0", (38, 13, 51), "row 4: this is counted as a round"),
        (HEADER + "1,out,5,6,well played", (11, 0, 0), "no heading is left out: column E"),
        ("North,East,Dealer\nout,5,North", (5, 0), "row 1, column C: 'Dealer' is not counted as a player"),
        ("Giro,North,East\n1,out,5\n2,out,5", (0, 13, 0), "if it numbers the rounds, head it Round"),
        ("JD,KC\nout,5", (5, 0), "row 1: these look like cards"),
    ],
)
def test_what_is_doubtful_is_added_up_with_a_warning(text, totals, warning):
    reading = read(text)
    assert reading.sheet.totals == totals
    assert [warning in each for each in reading.warnings] == [True]


def test_the_version_row_outranks_assumed_rules_even_without_its_first_cell():
    assert read(PLAIN, comet_points=36).sheet.totals == (56, 13, 0)
    assert read(VERSION_ROW + PLAIN, comet_points=36).sheet.totals == (38, 13, 0)
    assert read("version=1,players=3,rounds=2,comet_points=36\n" + PLAIN).sheet.totals == (56, 13, 0)


def test_equal_totals_share_the_win():
    assert read("North,East\nout,5\n5,out", rounds=2).sheet.verdict == "North and East share the win with 5 points."


@pytest.mark.slow
def test_any_input_ends_in_a_result_or_one_clear_line():
    rng = random.Random(1)
    pieces = [*',;\t"\n\r\0[]=-#0\x1a\x85²٣♦', "out", "Total", "Round", "8D", "9" * 30, "sep=", "1e+9"]
    outcomes = set()
    for _ in range(1200):
        text = rng.choice(list(SAME_TOTALS.values()))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice([*pieces, "", text[rng.randint(0, at) : at]]) + text[at + rng.randint(0, 3) :]
        data = text.encode(rng.choice(["utf-8", "utf-8", "utf-16", "mac_roman", "cp1251"]), "replace")
        try:
            lines = read_sheet(data[: rng.randrange(len(data))] if rng.random() < 0.1 else data).warnings
            outcomes.add("read")
        except RecordError as error:
            lines = [message_of(error)]
            outcomes.add("refused")
        assert all(len(line.splitlines()) == 1 and 10 < len(line) < 300 for line in lines), data
        assert all(isinstance(line, Text) for line in lines), lines
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("foot", ["Rounds won,1,1,0", "Winner,North", "Great game, again on Friday", "---,---,---,---"])
def test_a_remark_under_numbered_rounds_is_left_out_with_a_warning(foot):
    reading = read_sheet(f"{PLAIN}Total,38,13,0\n{foot}\n".encode())
    assert reading.sheet.totals == (38, 13, 0)
    assert [warning.startswith("row 5") and "not counted" in warning for warning in reading.warnings] == [True]


def test_two_columns_of_bare_numbers_could_be_the_winners_points_and_get_a_warning():
    bare = read_sheet(b"Round,North,East\n1,38,\n2,,13\n")
    assert (bare.sheet.totals, "swap the two names" in bare.warnings[0]) == ((13, 38), True)
    assert read_sheet(b"Round,North,East\n1,38,out\n2,out,13\n").warnings == ()
