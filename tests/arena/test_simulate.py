import json

import pytest

from comet_cards import COMET
from comet_cards.arena.simulation import KERNEL_BATCH
from comet_cards.engine.intervals import Sums
from comet_cards.game.scoring import margin
from tests.arena.helpers import BOTS, recorded, untimed


def test_one_seed_gives_one_result_on_any_number_of_workers(run):
    rounds = 3 * KERNEL_BATCH + 1
    one, three, other = (
        untimed(run("simulate", "--rounds", rounds, "--seed", seed, "--workers", workers, "--json")[1])
        for seed, workers in ((1, 1), (1, 3), (2, 1))
    )
    assert one == three
    assert one["wins"] != other["wins"]
    assert one["rounds"] == sum(one["wins"]) == rounds
    assert one["mean_moves"] == one["moves"] / rounds


@pytest.mark.parametrize("house", [[], ["--multiple-sequences", "--draw-on-pass", "--runs", "--comet-penalty"]])
def test_the_kernel_agrees_with_random_play_under_the_referee(run, house):
    common = ("simulate", "--seed", 1, "--workers", 1, "--json", *house)
    kernel = json.loads(run(*common, "--rounds", 50_000)[1])
    referee = json.loads(run(*common, "--rounds", 120, "--bots", "random,random,random", "--bots", f"{BOTS}:Seeded")[1])
    assert referee["bots"] == ["random", "random", "random", "Seeded"]
    assert kernel["seconds"] > 0
    for figure in ("mean_points", "mean_moves", "comet_holder_margin"):
        low, high = referee[f"{figure}_interval"]
        assert abs(kernel[figure] - referee[figure]) < 0.75 * (high - low)
    assert kernel["decisions"] / 50_000 == pytest.approx(referee["decisions"] / 120, rel=0.1)


def test_the_table_has_a_row_for_each_seat(run):
    status, output, errors = run("simulate", "--bots", "medium,easy", "--rounds", 1, "--workers", 1, "--seed", 4)
    assert (status, errors) == (0, "")
    for text in ("1 round: 2 players, seed 4", "seat 0 (medium, starts)", "seat 1 (easy)", "Points", "Moves"):
        assert text in output


def test_records_hold_every_round_and_no_two_are_alike(run):
    report = json.loads(run("simulate", "--rounds", 30, "--workers", 1, "--records", "rounds.jsonl", "--json")[1])
    rounds = [match.round for match in recorded("rounds.jsonl")]
    assert len({round_.dealt for round_ in rounds}) == len(rounds) == 30
    assert report["wins"] == [sum(round_.winner == seat for round_ in rounds) for seat in range(4)]
    assert "it exists already" in run("simulate", "--records", "rounds.jsonl")[2]


def test_margins_and_catches_are_those_of_the_records(run):
    flags = ("--bots", "medium", "--draw-on-pass", "--rounds", 40, "--seed", 1, "--workers", 1, "--json")
    report = json.loads(run("simulate", *flags, "--records", "rounds.jsonl")[1])
    rounds = [match.round for match in recorded("rounds.jsonl")]
    margins = [[margin(seat, each.winner, each.points, 4) for each in rounds] for seat in range(4)]
    holders = [
        margins[seat][n] for n, each in enumerate(rounds) for seat in range(4) if COMET in each.dealt.hands[seat]
    ]
    assert 0 < len(holders) < 40
    assert report["margins"] == pytest.approx([sum(own) / 40 for own in margins])
    assert report["margin_intervals"][1] == pytest.approx(Sums.of(margins[1]).mean().ends)
    assert report["comet_holder_margin_interval"] == pytest.approx(Sums.of(holders).mean().ends)
    assert report["comet_caught"] == sum(COMET in hand for each in rounds for hand in each.hands) > 0


def test_a_rule_that_cannot_show_is_pointed_out(run):
    def output(*flags):
        return " ".join(run("simulate", "--seed", 1, "--workers", 1, "--rounds", *flags)[1].split())

    assert "penalty is moot" in output(5000, "--comet-penalty")
    assert "penalty is moot" in output(200, "--comet-penalty")
    assert "moot" not in output(5000) + output(30, "--comet-penalty", "--bots", "medium")
    assert "nobody draws" in output(100, "--players", 2, "--runs", "--draw-on-pass")


def test_a_comma_among_a_bots_arguments_seats_no_other_bot(run):
    bots = f"{BOTS}:Needy(weights=[1,2]),easy"
    report = json.loads(run("simulate", "--bots", bots, "--rounds", 1, "--workers", 1, "--json")[1])
    assert report["bots"] == ["Needy(weights=[1,2])", "easy"]


def test_a_fault_ends_it_and_is_not_counted(run):
    status, output, errors = run("simulate", "--bots", f"{BOTS}:Passes", "--workers", 1, "--json")
    assert (status, json.loads(output)["rounds"]) == (2, 0)
    assert "Passes, in seat 0 of deal 1, chose 'pass', which is illegal: it is your lead" in errors


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--rounds", 0], "--rounds"),
        (["--rounds", 10**13], "--rounds"),
        (["--workers", 0], "workers must be 1 to"),
        (["--bots", "easy,medium", "--players", 4], "4 players need one bot or 4, not 2"),
        (["--bots", "genius"], "there is no bot 'genius'"),
    ],
)
def test_bad_input_ends_with_one_line(run, args, cause):
    status, output, errors = run("simulate", *args)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
