import json
import statistics
from pathlib import Path

import numpy as np
import pytest
from distributed import LocalCluster

from comet_cards import Round, Rules
from comet_cards.arena.runners import in_this_process
from comet_cards.arena.study import findings, trials
from comet_cards.arena.study.findings import Finding, PairedSums, Study
from comet_cards.arena.study.packs import ORDINARY, Packs, dealt
from comet_cards.arena.study.questions import QUESTIONS, Claim
from comet_cards.engine.bits import card_of, seeded
from comet_cards.engine.convert import move_of_bit, position_of
from comet_cards.engine.intervals import Sums
from comet_cards.engine.study import styles
from comet_cards.engine.study.rounds import IN_STOCK
from comet_cards.engine.study.styles import Style, choose, knowledge_of
from comet_cards.game import COMET, Blocked
from comet_cards.game.scoring import add_round, margin, match_winners
from tests.arena.helpers import untimed
from tests.helpers import ROOT


def refereed(packs, row, rules, seated=None, starter=0, owners=None):
    """The round that the kernel should have played with one pack."""
    places = list(zip(map(card_of, packs.cards[row].tolist()), owners or dealt(rules, starter), strict=True))
    *hands, stock = ([card for card, to in places if to == owner] for owner in (*range(rules.players), IN_STOCK))
    round_, rng = Round.from_hands(rules, hands, starter, stock[::-1]), int(packs.tie_breaks[row])
    while round_.winner is None:
        move, *others = round_.legal_moves()
        if others:
            rng, bit = choose(rng, seated[round_.turn] if seated else ORDINARY, knowledge_of(position_of(round_)))
            move = move_of_bit(bit, round_)
        round_ = round_.play(move)
    return round_


def margin_in(round_, seat):
    return margin(seat, round_.winner, round_.points, round_.rules.players)


def first_figures(observed):
    return pytest.approx((observed.tested[0, 0] / observed.per, observed.control[0, 0] / observed.per))


@pytest.mark.parametrize(
    "rules",
    [Rules(players=2, comet_points=36), Rules(players=3, stock=12), Rules(sequences=2), Rules(players=5, stock=11)],
    ids=str,
)
def test_the_kernel_deals_plays_and_counts_as_the_referee_does(rules):
    packs, seated = Packs(6, seed=1), [Style(leads=seat, comet=seat % 4) for seat in range(rules.players)]
    rounds = packs.play(rules, seated, starter=1)
    for row in range(packs.count):
        round_ = refereed(packs, row, rules, seated, starter=1)
        round_.dealt.check_full(rules)
        blocks = sum(isinstance(event, Blocked) for event in round_.history)
        assert [column[row] for column in rounds] == [round_.winner, round_.points, len(round_.moves), blocks]


def test_a_duel_averages_over_every_seat():
    packs, rules, tested = Packs(1, seed=2), Rules(players=3, comet_points=36), Style(comet=styles.FIRST_CHANCE)

    def mean(style):
        tables = ([style if other == seat else ORDINARY for other in range(3)] for seat in range(3))
        return statistics.mean(margin_in(refereed(packs, 0, rules, table), seat) for seat, table in enumerate(tables))

    assert mean(tested) != mean(ORDINARY)
    assert first_figures(trials.compare_styles(tested, ORDINARY, 36)(packs, Rules(players=3))) == (
        mean(tested),
        mean(ORDINARY),
    )


def test_the_lead_and_the_short_hand_are_measured_apart():
    packs, rules, seats = Packs(1, seed=3), Rules(players=4), range(4)
    usual = [refereed(packs, 0, rules, starter=starter, owners=dealt(rules)) for starter in seats]
    moved = [refereed(packs, 0, rules, starter=starter, owners=(*dealt(rules)[:-1], 3)) for starter in seats]
    assert {tuple(map(len, round_.dealt.hands)) for round_ in usual} == {(13, 13, 13, 12)}
    assert {tuple(map(len, round_.dealt.hands)) for round_ in moved} == {(13, 13, 12, 13)}

    def mean(*groups):
        return statistics.mean(margin_in(round_, seat) for rounds, seat in groups for round_ in rounds)

    leading = mean(*(([usual[seat]], seat) for seat in seats))
    waiting = mean(*((usual[:seat] + usual[seat + 1 :], seat) for seat in seats))
    assert first_figures(trials.lead(packs, rules)) == (leading, waiting)
    assert first_figures(trials.short_hand(packs, rules)) == (
        mean((usual, 3), (moved, 2)),
        mean((usual, 2), (moved, 3)),
    )
    assert first_figures(trials.start(packs, rules)) == (
        mean((usual[:1], 0)),
        mean(*((usual[:1], s) for s in (1, 2, 3))),
    )


def test_the_comet_is_judged_by_its_holder():
    packs = Packs(1, seed=4)
    rounds = [refereed(packs, 0, Rules(sequences=piles)) for piles in (2, 1)]
    holder = next(seat for seat, hand in enumerate(rounds[0].dealt.hands) if COMET in hand)
    assert first_figures(trials.comet_with_two_piles(packs, Rules())) == tuple(margin_in(r, holder) for r in rounds)


def test_a_match_ends_when_the_referee_says():
    packs, rules = Packs(30, seed=5), Rules(players=3, target=200)
    lengths = trials.match_length(200)(packs, rules).tested[0]
    assert len(lengths) == 3
    for match, length in enumerate(lengths):
        totals, played = (0, 0, 0), 0
        while not match_winners(rules, totals, played):
            round_ = refereed(Packs(3, seeded(packs.seed, played)), match, rules, starter=played % 3)
            totals, played = add_round(totals, round_.winner, round_.points), played + 1
        assert played == length


def test_about_95_intervals_in_100_cover_the_truth():
    trial, rules = trials.compare_styles(ORDINARY, Style(remembers=0)), Rules(players=2)
    observed = trial(Packs(20_000, seed=6), rules)
    differences = (observed.tested - observed.control)[0]
    truth = differences.mean() / observed.per
    found = (Sums.of(part.tolist()).mean(observed.per) for part in np.split(differences, 200))
    assert 180 <= sum(estimate.low <= truth <= estimate.high for estimate in found) <= 198


@pytest.mark.parametrize(
    ("values", "more", "less"),
    [((4, 5, 6), "true", "false"), ((-4, -5, -6), "false", "true"), ((-1, 5, 6), "unclear", "unclear")],
)
def test_a_verdict_comes_from_the_whole_interval(values, more, less):
    tally = PairedSums(1, Sums.of(values), Sums.of(values), None)
    verdicts = [Finding(Claim("", "", trials.lead, expects=way), 2, tally).verdict for way in ("more", "less", None)]
    assert verdicts == [more, less, None]


def test_the_advice_that_the_game_teaches_holds_at_every_table_size():
    study = Study([2, 3], [2, 3, 4, 5], deals=500, seed=7)
    assert sum(study.run(in_this_process)) == study.work
    taught = [*study.findings(3), *(found for found in study.findings(2) if found.claim.name.startswith("finish"))]
    assert [found.verdict for found in taught] == ["true"] * 12


def test_the_guide_gives_what_its_command_finds():
    study = Study([3], [2, 3, 4, 5], deals=20_000, seed=1)
    list(study.run(in_this_process))
    effects = [found.effect for found in study.findings(3)]
    row = [*(f"{effect.mean:+.1f}" for effect in effects), f"{max(effect.error for effect in effects):.1f}"]
    assert " ".join(row) in " ".join((ROOT / "docs" / "programmers" / "study.md").read_text(encoding="utf-8").split())


def test_every_claim_is_reported_at_every_size_and_alike_when_asked_alone(run):
    status, output, _ = run("study", "--deals", 100, "--seed", 1, "--json")
    report = json.loads(output)
    assert (status, report["complete"]) == (0, True)
    for question, asked in zip(report["questions"], QUESTIONS, strict=True):
        wanted = [(claim.name, players) for claim in asked.claims for players in claim.sizes]
        assert [(found["name"], found["players"]) for found in question["findings"]] == wanted
        assert all(f["effect_interval"][0] <= f["effect"] <= f["effect_interval"][1] for f in question["findings"])
    alone = json.loads(run("study", "Suit", "4", "--players", 3, "--deals", 100, "--seed", 1, "--json")[1])["questions"]
    assert [question["findings"] for question in alone] == [report["questions"][3]["findings"][1::4]]


def test_a_seed_gives_one_result_on_any_runner(run, monkeypatch):
    monkeypatch.setattr(findings, "BATCH", 60)
    args = ("study", 3, 7, "--players", 4, "--deals", 200, "--json", "--seed")
    here = untimed(run(*args, 1, "--workers", 1)[1])
    assert here["questions"][0]["findings"][0]["samples"] == 200
    assert untimed(run(*args, 1, "--workers", 3)[1]) == here
    assert untimed(run(*args, 2, "--workers", 1)[1])["questions"] != here["questions"]
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None, "scheduler_kwargs": quiet}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **options) as cluster:
        assert untimed(run(*args, 1, "--cluster", cluster.scheduler_address)[1]) == here


def test_the_table_and_the_chart_give_the_figures(run):
    args = ("study", "memory", "--players", 2, "--deals", 300, "--seed", 1)
    (found,) = json.loads(run(*args, "--json")[1])["questions"][0]["findings"]
    status, output, _ = run(*args, "--chart", "study.svg")
    low, high = found["effect_interval"]
    assert status == 0
    assert f"{found['effect']:+.2f} {low:+.2f} to {high:+.2f}" in " ".join(output.split())
    assert f"{found['effect']:+.2f} true" in Path("study.svg").read_text(encoding="utf-8")


def test_an_interrupted_study_reports_what_was_finished(run, monkeypatch):
    def interrupted(study, runner, whole=Study.run):
        yield next(whole(study, runner))
        raise KeyboardInterrupt

    monkeypatch.setattr(Study, "run", interrupted)
    status, output, _ = run("study", 3, 4, "--deals", 100, "--json")
    report = json.loads(output)
    assert (status, report["complete"]) == (130, False)
    assert [len(question["findings"]) for question in report["questions"]] == [1, 0]
    assert "Up to 100 deals" in run("study", 3, 4, "--deals", 100)[1]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["8"], "there is no question '8'"),
        (["--players", 6], "--players"),
        (["--deals", 5], "--deals"),
        (["--chart", "study.txt"], "must end in"),
        (["--workers", 0], "number of workers"),
    ],
)
def test_bad_input_gets_one_line(run, args, cause):
    status, output, errors = run("study", *args)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
