import random
from dataclasses import replace

import pytest

from comet_cards import Match, Move, Player, Round, Rules, solve
from comet_cards.coach import judging, review_text
from comet_cards.coach.claims import Reason
from comet_cards.coach.judging import Judgement, judge
from comet_cards.coach.missed_chances import Turn, missed_chances
from comet_cards.coach.review import review_round
from comet_cards.coach.values import Appraisal, Worth, dealt, sampled
from comet_cards.engine.intervals import Estimate
from comet_cards.game import PASS, CometError
from tests.helpers import NAMES, played_match, random_positions, twin, with_round
from tests.terminal.tables import position

TWO = Rules(players=2, rounds=1)


def best_play(match):
    for move in solve(match.round).line:
        match = match.play(move)
    return match


def marks(review):
    return [decision for decision in review.decisions if decision.judgement.is_marked]


@pytest.mark.parametrize("seed", range(3))
def test_perfect_play_gets_no_marks(seed):
    start = Match.start(TWO, NAMES[:2], seed=seed, starter=0)
    match, value = best_play(start), solve(start.round).value
    for seat, expected in enumerate((value, -value)):
        review = review_round(match, 0, seat)
        assert {decision.judgement.verdict for decision in review.decisions} == {"best"}
        assert {swing.margin.mean for swing in review.swings} == {expected}
        assert (review.points_lost, review.deal.exact, review.deal.win_chance) == (0, True, expected > 0)


def test_a_planted_blunder_is_found_with_the_solvers_exact_cost():
    perfect = best_play(Match.start(TWO, NAMES[:2], seed=1, starter=0))
    positions = [perfect.rewind(0, made) for made in range(len(perfect.round.moves))]
    solutions = {made: solve(match.round) for made, match in enumerate(positions) if match.round.turn == 0}
    cost, made = max((solution.value - min(solution.moves.values()), made) for made, solution in solutions.items())
    values = solutions[made].moves
    match = best_play(positions[made].play(min(values, key=values.get)))

    review = review_round(match, 0, 0)
    (found,) = marks(review)
    assert (found.after_moves, found.judgement.verdict, found.hindsight) == (made, "blunder", None)
    assert review.points_lost == found.judgement.gap.low == found.judgement.gap.high == cost
    assert values[found.judgement.rival.move] == max(values.values())
    assert review_text.on_the_move(found.judgement).endswith(f"cost {cost} points.")
    assert marks(review_round(match, 0, 1)) == []


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(players=3, rounds=1), Rules(rounds=1, sequences=2, stock=11, runs=True)])
def test_judgements_stay_the_same_when_unseen_cards_are_swapped(rules):
    match = played_match(rules, seed=2)
    review, compared = review_round(match, 0, 0), 0
    for decision in [decision for decision in review.decisions if decision.counted_at is None][:4]:
        if other := twin(match.round.rewind(decision.after_moves), 0, random.Random(1)):
            view = with_round(match.rewind(0, 0), other).view(0)
            again = judge(view, decision.judgement.played.move)
            assert decision.judgement in (again, replace(again, reason=again.reason.retold()))
            compared += 1
    assert compared > 1
    assert (
        dealt(with_round(match.rewind(0, 0), twin(match.round.rewind(0), 0, random.Random(1))).view(0), 0)
        == review.deal
    )


def test_a_blunder_among_hidden_cards_has_an_interval_and_labelled_hindsight():
    rules = Rules(players=3)
    match = position(rules, ["2C KH KS", "3C 5D", "4C 6H"], "2C 3C 4C 6H")
    (decision,) = review_round(match, 0, 0).decisions
    gap = decision.judgement.gap
    assert (decision.judgement.verdict, decision.judgement.exact) == ("blunder", False)
    assert 30 < gap.low < gap.mean < gap.high < 40
    assert (decision.hindsight.played, decision.hindsight.rival) == (-15.5, 18)
    assert review_text.with_hindsight(decision).startswith("In hindsight")


def test_noise_between_equal_moves_is_not_a_mistake_and_costs_nothing_on_average(monkeypatch):
    """Thirteen moves of the same worth, each measured to ± 2 points: the best-looking one leads by over 3."""
    rng = random.Random(0)

    def noise(view, worlds, sample, among=()):
        margins = {move: rng.gauss(0, 2) for move in among or view.legal_moves}
        return Appraisal(margins, dict.fromkeys(margins, 0.25), lambda _, other: 2 * 2**0.5 if other else 2, False)

    monkeypatch.setattr(judging, "sampled", noise)
    monkeypatch.setattr(judging, "praise", lambda *_: (Reason(), None))
    view = Round.deal(Rules(), seed=1).view(0)
    move = next(move for move in view.legal_moves if move.card.next)
    judgements = [judge(view, move) for _ in range(400)]
    assert sum(judgement.is_marked for judgement in judgements) < 8
    assert sum(judgement.points_lost for judgement in judgements) / 400 < 0.15
    assert 150 < sum(judgement.verdict == "fine" for judgement in judgements) < 230


def test_a_move_is_not_marked_because_the_playouts_fumble_its_sequel(monkeypatch):
    view, king = Round.from_hands(Rules(players=3), ["2C KH KS", "3C 5D", "4C 6H"]).view(0), Move.parse("KS")

    def fumbling(asked, *args):
        values = sampled(asked, *args)
        return replace(values, margins={**values.margins, king: -20}) if asked == view else values

    monkeypatch.setattr(judging, "sampled", fumbling)
    judgement = judge(view, king)
    assert (judgement.points_lost, judgement.played.margin.mean) == (0, pytest.approx(18))
    assert (str(judgement.lesser.move), judgement.reason.kind) == ("2C", "way out")


def test_a_forced_turn_is_no_decision():
    rules = Rules(players=3, rounds=1)
    positions = list(random_positions(rules, seed=3))
    review = review_round(with_round(Match.start(rules, NAMES[:3], seed=0), positions[-1]), 0, 1)
    real = [made for made, round_ in enumerate(positions) if round_.turn == 1 and len(round_.legal_moves()) > 1]
    assert [decision.after_moves for decision in review.decisions] == real
    assert [swing.after_moves for swing in review.swings] == sorted({swing.after_moves for swing in review.swings})


@pytest.mark.parametrize(
    ("note", "judged"),
    [(("practice", 0), [1, 2]), (("stand_in", 0, Player("Vega", "easy")), [0]), (("hint", 0), [0, 1, 2])],
)
def test_moves_that_were_not_the_players_own_are_not_judged(note, judged):
    match = position(TWO, ["KC KD KH KS", "2C"], "KC").noted(*note).play("KD").play("KH").play("KS")
    assert [decision.after_moves for decision in review_round(match, 0, 0).decisions] == judged


def test_an_unfinished_round_is_not_reviewed():
    with pytest.raises(CometError, match="round 1 is not finished"):
        review_round(played_match(Rules(), seed=1, moves=5), 0, 0)


def test_a_dealt_hand_is_valued_for_a_seat_that_does_not_start():
    round_ = Round.from_hands(Rules(players=3), ["KC", "2H 4H", "6S 8S"], starter=0)
    first, later = dealt(round_.view(0), 0), dealt(round_.view(1), 1)
    assert (first.margin.mean, first.win_chance) == (20, 1)
    assert later.win_chance == 0
    assert later.margin.low < -(6 + 27 * 2 / 3) / 2 < later.margin.high


def comet_saved_until_caught():
    """North could go out with the Comet on each turn, but passes until an opponent has run out of cards."""
    hands = ["9D KH AS", "2C 4C 6C 8C 5H", "3C 5C 7C 9C"]
    return position(Rules(players=3), hands, "2C 3C pass 4C 5C pass 6C 7C pass 8C 9C", starter=1)


def test_a_chance_missed_on_several_turns_is_one_mistake_with_one_cost():
    match = comet_saved_until_caught()
    review = review_round(match, 0, 0)
    alone = {
        decision.after_moves: judge(match.rewind(0, decision.after_moves).view(0), PASS)
        for decision in review.decisions
    }
    assert [judgement.is_marked for judgement in alone.values()] == [True] * 3
    (mistake,) = review.mistakes
    assert review.points_lost == alone[mistake.after_moves].points_lost == max(j.points_lost for j in alone.values())
    assert mistake.why_then == (
        "You missed this chance on 3 turns, and it counts once. "
        "This was the moment, because an opponent was down to 1 card."
    )
    assert [one.counted_at for one in review.decisions if one != mistake] == [mistake.after_moves] * 2
    assert list(map(str, mistake.better_line)) == ["9D", "KH", "AS"]


def marked(better, cost, worth=0):
    """A turn at which the card `better` was worth so much, and the move played `cost` less."""
    rival, played = (Worth(Move.parse(better), Estimate(margin), 0) for margin in (worth, worth - cost))
    return Turn(Round.deal(Rules(), seed=1).view(0), Judgement("mistake", played, rival, Estimate(cost), exact=True))


@pytest.mark.parametrize(
    ("turns", "chances"),
    [
        ([marked("KH", 7), marked("KH", 9), marked("2C", 8), marked("KH", 20)], [((0, 1), 1)]),
        ([marked("KH", 7), marked("KH", 9, worth=-7)], []),
    ],
    ids=["came back", "lost for good"],
)
def test_marks_in_a_row_for_one_card_are_one_chance_only_if_it_came_back(turns, chances):
    assert [(chance.turns, chance.moment) for chance in missed_chances(dict(enumerate(turns)))] == chances


@pytest.mark.parametrize(
    ("gap", "verdict"), [(5.4, "inaccuracy"), (5.6, "mistake"), (14.4, "mistake"), (14.6, "blunder")]
)
def test_a_verdict_goes_by_the_figure_that_is_shown(gap, verdict):
    assert judging._judgement(None, None, Estimate(gap, gap - 1, gap + 1), exact=False).verdict == verdict
