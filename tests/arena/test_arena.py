import json
import re
import statistics
import sys
from pathlib import Path

import pexpect
import pytest

from comet_cards import load_record
from comet_cards.game.scoring import margin
from comet_cards.records.reading import parse_record
from tests.arena.helpers import BOTS, recorded, untimed
from tests.helpers import comet


def test_the_report_is_what_the_records_show(run):
    args = ("medium", "random", "--players", 3, "--deals", 11, "--seed", 1, "--stock", 5, "--workers", 1)
    report = json.loads(run("arena", *args, "--json", "--records", "rounds.jsonl")[1])
    matches = recorded("rounds.jsonl")
    assert (report["rounds"], report["complete"]) == (len(matches), True)
    assert len({match.round.dealt for match in matches}) == report["deals"] == 11

    margins, wins = [], 0
    for first in range(0, 33, 3):
        seats = {match.names.index("medium"): match.round for match in matches[first : first + 3]}
        assert (sorted(seats), len({round_.dealt for round_ in seats.values()})) == ([0, 1, 2], 1)
        margins.append(statistics.mean(margin(seat, each.winner, each.points, 3) for seat, each in seats.items()))
        wins += sum(seat == each.winner for seat, each in seats.items())
    medium, others = report["bots"]
    mean, error = statistics.mean(margins), 2.228 * statistics.stdev(margins) / 11**0.5
    assert (medium["seats"], others["seats"], medium["wins"], others["wins"]) == (1, 2, wins, 33 - wins)
    assert (medium["win_rate"], others["win_rate"]) == pytest.approx((wins / 33, (33 - wins) / 66))
    assert (medium["margin"], others["margin"]) == pytest.approx((mean, -mean / 2))
    assert medium["margin_interval"] == pytest.approx([mean - error, mean + error], abs=0.01)
    assert medium["thinking_seconds"] > 0

    table = run("arena", *args)[1]
    assert f"{mean:+.2f}" in next(line for line in table.splitlines() if "medium" in line)


def test_any_number_of_workers_gives_the_same_report_and_records(run):
    args = ("arena", f"{BOTS}:Seeded", f"{BOTS}:Chatty", "easy", "--deals", 6, "--seed", 2, "--json")
    one, two = (run(*args, "--workers", workers, "--records", f"{workers}.jsonl") for workers in (1, 2))
    assert untimed(one[1]) == untimed(two[1])
    assert one[2].count("hello") == two[2].count("hello") == 18
    assert Path("1.jsonl").read_bytes() == Path("2.jsonl").read_bytes()
    neighbours = {match.names[match.names.index("easy") - 1] for match in recorded("1.jsonl")}
    assert neighbours == {"Seeded", "Chatty"}


def test_the_gap_between_two_bots_is_paired_deal_by_deal(run):
    args = ("medium", "easy", "random", "--players", 4, "--deals", 11, "--seed", 1, "--workers", 1)
    gaps = json.loads(run("arena", *args, "--json", "--records", "rounds.jsonl")[1])["gaps"]
    assert [(gap["bot"], gap["other"]) for gap in gaps] == [
        ("medium", "easy"),
        ("medium", "random"),
        ("easy", "random"),
    ]
    matches = recorded("rounds.jsonl")

    def in_deal(bot, first):
        return statistics.mean(
            margin(seat, match.round.winner, match.round.points, 4)
            for match in matches[first : first + 4]
            for seat, player in enumerate(match.players)
            if player.bot == bot
        )

    for gap in gaps:
        differences = [in_deal(gap["bot"], first) - in_deal(gap["other"], first) for first in range(0, 44, 4)]
        mean, error = statistics.mean(differences), 2.228 * statistics.stdev(differences) / 11**0.5
        assert [gap["gap"], *gap["gap_interval"]] == pytest.approx([mean, mean - error, mean + error], abs=0.01)
    assert f"{gap['gap_interval'][0]:+.2f} to" in run("arena", *args)[1].partition("Paired")[2]


def test_it_says_how_many_of_its_records_are_distinct(run):
    args = ("--deals", 4, "--seed", 1, "--workers", 1)
    output = run("arena", *[f"{BOTS}:First"] * 3, *args, "--records", "alike.jsonl")[1]
    assert "alike.jsonl holds 12 finished rounds, but only 4 distinct games" in output
    report = json.loads(run("arena", "medium", "easy", "easy", *args, "--records", "mixed.jsonl", "--json")[1])
    assert report["distinct_rounds"] == len({match.round for match in recorded("mixed.jsonl")}) > 4


def test_checkpoints_of_one_class_are_told_apart(run):
    bots = [f"{BOTS}:Needy(weights=runs/a/very/long/way/down/{number}.zip)" for number in (100, 200)]
    report = json.loads(run("arena", *bots, "--deals", 1, "--workers", 1, "--json")[1])
    assert [bot["name"][-9:] for bot in report["bots"]] == ["/100.zip)", "/200.zip)"]


def test_a_fault_shows_the_view(run):
    status, output, errors = run("arena", "easy", f"{BOTS}:Passes", "--seed", 3, "--workers", 1)
    round_ = load_record(errors.rpartition("the record is in ")[2].strip()).round
    assert status == 2
    assert f"Passes was given this view:\n{round_.view(round_.turn)}" in output


def test_one_bot_alone_meets_a_table_of_medium(run):
    report = json.loads(run("arena", "medium", "--deals", 2, "--workers", 1, "--json")[1])
    sides = [(bot["name"], bot["seats"], bot["margin"]) for bot in report["bots"]]
    assert sides == [("medium", 1, 0), ("medium 2", 3, 0)]


@pytest.mark.parametrize(
    ("bot", "problem"),
    [
        ("Passes", "chose 'pass', which is illegal"),
        ("Silent", "None is not a move"),
        ("Raises", "raised KeyError: 'a lone king' (bots.py, line"),
        ("Quits", "raised SystemExit"),
        ("Needy", "raised TypeError"),
    ],
)
def test_a_faulty_bot_is_named_with_its_record_and_gets_no_move_made_up(run, bot, problem):
    status, output, errors = run("arena", "easy", f"{BOTS}:{bot}", "--seed", 3, "--workers", 1, "--json")
    report = json.loads(output)
    fault = report["fault"]
    assert (status, errors.count("\n"), report["complete"]) == (2, 1, False)
    assert errors.startswith(f"comet: {bot}, in seat {fault['seat']} of deal {report['deals'] + 1}, ")
    assert problem in errors
    match = load_record(errors.rpartition("the record is in ")[2].strip())
    assert match == parse_record(json.dumps(fault["record"]))
    assert (match.round.winner, match.names[fault["seat"]]) == (None, bot)
    view = match.round.view(fault["seat"])
    assert (fault["hand"].split(), fault["view"]) == (list(map(str, view.hand)), str(view))
    assert fault["legal_moves"].split() == list(map(str, view.legal_moves))
    assert bot == "Needy" or match.round.turn == fault["seat"]


def test_a_bot_that_kills_its_worker_ends_the_run(run):
    status, _, errors = run("arena", f"{BOTS}:Crashes", "--workers", 2)
    assert (status, errors.count("\n")) == (2, 1)
    assert "a worker process died" in errors


def test_ctrl_c_prints_what_was_finished(tmp_path):
    records = tmp_path / "rounds.jsonl"
    args = ["-m", "comet_cards", "arena", "easy", "medium", "--deals", "1000000", "--workers", "2"]
    child = pexpect.spawn(sys.executable, [*args, "--records", str(records)], encoding="utf-8", timeout=120)
    while not (records.exists() and records.stat().st_size > 5000):
        child.expect([r".+", pexpect.TIMEOUT], timeout=0.1)
    child.sendintr()
    output = child.read()
    child.close()
    assert child.exitstatus == 130
    assert "interrupted" in output
    assert "Traceback" not in output
    reported = int(re.search(r"([\d,]+) rounds on", output)[1].replace(",", ""))
    assert reported - len(recorded(records)) in (0, 2)


def test_a_chart_shows_each_bot(run):
    assert run("arena", "easy", "medium", "--deals", 3, "--workers", 1, "--chart", "chart.svg")[0] == 0
    assert all(f"<!-- {text} -->" in Path("chart.svg").read_text("utf-8") for text in ("easy", "medium"))


@pytest.mark.parametrize(
    ("library", "extra", "args"),
    [("matplotlib", "plots", ["--chart", "chart.png"]), ("distributed", "cluster", ["--cluster", "unused://"])],
)
def test_a_missing_extra_gives_the_line_that_installs_it(run, monkeypatch, library, extra, args):
    monkeypatch.setitem(sys.modules, library, None)
    status, output, errors = run("arena", "easy", *args)
    assert (status, output) == (2, "")
    assert "pip install" in errors
    assert f"[{extra}]" in errors


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["easy", "easy", "easy", "--players", 2], "a table of 2 cannot compare 3 bots"),
        (["easy", "--deals", 0], "--deals"),
        (["easy", "--chart", "chart.txt"], "must end in .png, .svg or .pdf"),
        (["easy", "--chart", "absent/chart.png"], "no such folder"),
        (["easy", "--records", "absent/rounds.jsonl"], "cannot write it"),
        (["easy", "--records", "precious.jsonl"], "it exists already"),
        (["easy", "--cluster", "unused://", "--workers", 2], "--workers is for this machine"),
    ],
)
def test_bad_input_ends_with_one_line_and_loses_nothing(run, args, cause):
    Path("precious.jsonl").write_text("kept")
    status, output, errors = run("arena", *args)
    assert (status, output, errors.count("\n"), Path("precious.jsonl").read_text()) == (2, "", 1, "kept")
    assert cause in errors


def test_a_bot_may_inherit_from_bot_and_print_from_native_code_without_spoiling_the_json(tmp_path):
    (tmp_path / "noisy.py").write_text(
        "import os\nfrom comet_cards import Bot\nos.write(1, b'loading')\n"
        "class Noisy(Bot):\n"
        "    def choose(self, view):\n"
        "        os.write(1, b'.')\n"
        "        return view.legal_moves[0]\n"
    )
    result = comet("arena", tmp_path / "noisy.py", "easy", "--deals", 2, "--workers", 1, "--json")
    assert (json.loads(result.stdout)["complete"], "loading." in result.stderr) == (True, True)
