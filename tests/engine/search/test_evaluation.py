import random
import statistics

import pytest

from comet_cards import Move, Round, Rules, SetupError
from comet_cards.engine.bits import COMET_BIT
from comet_cards.engine.position import Hands, holder
from comet_cards.engine.search.determinization import Determinizer
from comet_cards.engine.search.evaluation import evaluate
from comet_cards.engine.search.inference import OPPONENT_MODEL, RANDOM_OPPONENTS
from tests.helpers import ALL_RULES, random_positions, twin


def test_a_sure_win_has_its_exact_value_and_no_error():
    view = Round.from_hands(Rules(players=3), ["KC 5H", "6H 2S", "3S 4S"]).view(0)
    found, king, five = evaluate(view, seed=1), Move.parse("KC"), Move.parse("5H")
    assert list(found.margins) == list(view.legal_moves)
    assert (found.best, found.margins[king], found.chances[king], found.error(king)) == (king, 15, 1, 0)
    assert found.chances[five] < 1
    assert found.margins[king] - found.margins[five] > 10 * found.error(king, five) > 0
    assert found.error(five, five) == 0


def test_the_error_is_the_spread_from_seed_to_seed():
    view = [round_.view(round_.turn) for round_ in random_positions(Rules(), 2) if round_.lead_pile == 0][2]
    first, second = view.legal_moves[:2]
    runs = [evaluate(view, seed, effort=100) for seed in range(150)]
    gaps = [run.margins[first] - run.margins[second] for run in runs]
    assert statistics.mean(run.error(first, second) for run in runs) == pytest.approx(statistics.stdev(gaps), rel=0.2)
    spread = statistics.stdev(run.margins[first] for run in runs)
    assert statistics.mean(run.error(first) for run in runs) == pytest.approx(spread, rel=0.2)


def test_an_evaluation_stays_the_same_when_unseen_cards_are_swapped():
    rng, compared = random.Random(1), 0
    for seed, rules in enumerate(ALL_RULES[::2]):
        round_ = rng.choice([each for each in random_positions(rules, seed) if len(each.legal_moves()) > 1][:6])
        if other := twin(round_, round_.turn, rng, tries=5):
            assert evaluate(other.view(other.turn), 1, 20) == evaluate(round_.view(round_.turn), 1, 20)
            compared += 1
    assert compared > 30


def test_a_seat_that_passes_up_a_sure_win_is_thought_to_lack_the_comet():
    # With the Comet and one card more, seat 1 would have gone out.
    round_ = Round.from_hands(Rules(players=4), ["2C 5H 7H", "4S 6S", "3C KS", "9D JS QH 2D"])
    view = round_.play("2C").play("pass").view(2)

    def share_with_comet(model):
        cards, weights = Determinizer(view, 1, model).sample(2000)
        return weights[[holder(Hands(*row[:4]), COMET_BIT) == 1 for row in cards.tolist()]].sum() / 2000

    assert share_with_comet(RANDOM_OPPONENTS) == pytest.approx(2 / 8, abs=0.03)
    assert share_with_comet(OPPONENT_MODEL) < 0.1


def test_bad_arguments_are_named():
    round_ = Round.deal(Rules(), seed=1)
    with pytest.raises(ValueError, match="not to move"):
        evaluate(round_.view(1), seed=1)
    for effort in (0, 10**9):
        with pytest.raises(SetupError, match="effort"):
            evaluate(round_.view(0), seed=1, effort=effort)
