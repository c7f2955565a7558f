import json

import pytest
from typer.testing import CliRunner

from comet_cards import RecordError
from comet_cards.cli.app import app
from tests.helpers import comet

SHEET = "Round,North,East,[[red]]\n1,out,KH 9D,3C 4C\n2,12,out,AS\n"
STATED = "comet-sheet,version=1,players=3,rounds=2,stock=5\n" + SHEET


@pytest.fixture
def score(tmp_path):
    def run(text, *flags, saved_as="utf-8"):
        (tmp_path / "sheet.csv").write_text(text, encoding=saved_as)
        return CliRunner().invoke(app, ["score", str(tmp_path / "sheet.csv"), *flags], catch_exceptions=False).output

    return run


def test_a_sheet_is_added_up_under_the_rules_that_it_says_were_assumed(score):
    lines = [" ".join(line.split()) for line in score(SHEET + "Total,40,13,0").splitlines()]
    assert lines[0] == "Rules assumed: 3 players, first to 200, the Comet counts 18."
    assert {"Round North East [red]", "Total 38 13 0", "The match is unfinished after 2 rounds."} <= set(lines)
    assert lines[-1] == "Warning: row 4, column B (North): the total says 40, but the rounds give 38."


def test_a_code_page_can_be_named(score):
    czech = SHEET.replace("North", "Věra")
    assert "--encoding cp1250" in score(czech, saved_as="cp1250")
    report = json.loads(score(czech, "--json", "--encoding", "Windows-1250", saved_as="cp1250"))
    assert (report["totals"]["Věra"], report["warnings"]) == (38, [])


def test_json_under_the_flags(score):
    report = json.loads(score(SHEET, "--json", "--comet-penalty", "--rounds", "2"))
    assert report.pop("rules")["comet_points"] == 36
    assert report == {
        "rules_assumed": True,
        "totals": {"North": 56, "East": 13, "[red]": 0},
        "winners": ["North"],
        "rounds": [{"winner": "North", "points": 56}, {"winner": "East", "points": 13}],
        "warnings": [],
    }


def test_flags_may_agree_with_the_version_row(score):
    output = score(STATED, "--rounds", "2", "--draw-on-pass", "--no-runs")
    assert output.startswith("Rules from the sheet: 3 players, 2 rounds")
    assert "North wins the match with 38 points." in output


@pytest.mark.parametrize("flag", ["--comet-penalty", "--target 200", "--rounds 3", "--players 4", "--no-open-stack"])
def test_flags_may_not_contradict_it(score, flag):
    with pytest.raises(RecordError, match=f"{flag} contradicts the sheet's version row"):
        score(STATED, *flag.split())


def test_a_bad_sheet_ends_in_one_line_with_its_place(tmp_path):
    (tmp_path / "bad.csv").write_text(SHEET.replace("AS", "AX"))
    done = comet("score", "bad.csv", "--json", cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith("comet: bad.csv: row 3, column D ([red]): 'AX' is not a card")
