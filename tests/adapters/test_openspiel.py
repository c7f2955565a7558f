import pickle
import random
from collections import Counter

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

from comet_cards import PACK, PASS, IllegalMoveError, Match, Move, Round, Rules, SetupError
from comet_cards.adapters.encoding import ACTIONS, SIZE, observe
from comet_cards.adapters.openspiel import ISMCTS, sample_states
from comet_cards.adapters.openspiel.stages import outcomes_of
from comet_cards.arena.entrants import entrant
from comet_cards.game.scoring import margin
from tests.helpers import ALL_RULES, NAMES, random_positions, twin

EVERYTHING = Rules(players=5, sequences=2, stock=11, runs=True, comet_points=36)


def game_for(rules, **more):
    names = ("players", "comet_points", "sequences", "stock", "runs")
    return pyspiel.load_game("python_comet", {name: getattr(rules, name) for name in names} | more)


def replayed(game, actions):
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def state_of(round_):
    game = game_for(round_.rules, first_lead="cut")
    return replayed(game, [*outcomes_of(round_.dealt, game.rules), *map(ACTIONS.get, round_.moves)])


def seen_by(state, seat):
    return (
        state.information_state_string(seat),
        state.information_state_tensor(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
        state.legal_actions_mask(seat),
    )


@pytest.mark.parametrize(
    "parameters",
    [
        "",
        "players=2,stock=20",
        "players=3,stock=1,first_lead=cut,cards=AC 2C 3C 4C 9D KH",
        "players=3,runs=True,open_stack=False",
        "players=5,sequences=2,stock=11,comet_points=36,first_lead=cut",
    ],
)
def test_openspiels_own_test(parameters):
    pyspiel.random_sim_test(pyspiel.load_game(f"python_comet({parameters})"), 2, serialize=True, verbose=False)


def test_it_plays_as_the_referee_does_under_every_house_rule():
    for seed, rules in enumerate(ALL_RULES):
        first, *rest = random_positions(rules, seed)
        state, round_ = state_of(first), first
        assert state.round.dealt == first.dealt
        for after in rest:
            assert state.current_player() == round_.turn
            assert state.legal_actions() == sorted(map(ACTIONS.get, round_.legal_moves()))
            state.apply_action(ACTIONS[after.moves[-1]])
            round_ = after
        assert state.is_terminal()
        assert state.returns() == [margin(n, round_.winner, round_.points, rules.players) for n in range(rules.players)]
        assert state.observation_tensor(1) == observe(round_.view(1)).tolist()
        assert len(rest) <= state.get_game().max_game_length()


def test_swapping_unseen_cards_changes_nothing_and_changes_the_holders_state():
    rng, swapped = random.Random(0), 0
    for seed, rules in enumerate(ALL_RULES[::3]):
        round_, seat = rng.choice(list(random_positions(rules, seed))), rng.randrange(rules.players)
        if other := twin(round_, seat, rng, tries=5):
            a, b, swapped = state_of(round_), state_of(other), swapped + 1
            assert seen_by(a, seat) == seen_by(b, seat)
            holder = next(n for n in range(rules.players) if round_.hands[n] != other.hands[n])
            assert all(x != y for x, y in zip(seen_by(a, holder)[:4], seen_by(b, holder)[:4], strict=True))
    assert swapped > 15


def test_the_information_state_recalls_every_move_and_draw():
    for round_ in list(random_positions(EVERYTHING, 3))[::9]:
        state = state_of(round_)
        recall = make_observation(state.get_game(), INFO_STATE_OBS_TYPE)
        recall.set_from(state, 2)
        fields, moves = {name: part.astype(int) for name, part in recall.dict.items()}, []

        def in_order(numbers):
            return sorted(np.flatnonzero(numbers), key=numbers.__getitem__)

        for n in in_order(fields["laid_order"]):
            moves += [PASS] * fields["passes_before"][n] + [Move(PACK[n], fields["laid_on_second"][n])]
        assert (*moves, *[PASS] * fields["passes_since"][0]) == round_.moves
        assert tuple(PACK[n] for n in in_order(fields["drawn_order"])) == round_.view(2).drawn
        assert recall.tensor[:SIZE].tolist() == state.observation_tensor(2)
        play = next(line for line in state.information_state_string(2).splitlines() if line.startswith("Play:"))
        assert [word[2:] for word in play.split() if word[0].isdigit()] == list(map(str, round_.moves))


def test_a_public_observer_sees_no_hand():
    a, b = (state_of(Round.deal(Rules(stock=5), seed=seed)) for seed in (1, 2))
    for recall in (False, True):
        kind = pyspiel.IIGObservationType(True, recall, pyspiel.PrivateInfoType.NONE)
        public, tensors = make_observation(a.get_game(), kind), []
        for state in (a, b):
            public.set_from(state, 0)
            tensors.append(public.tensor.tolist())
        assert tensors[0] == tensors[1]
        assert public.string_from(a, 0) == public.string_from(b, 0)
    with pytest.raises(SetupError, match="all players"):
        make_observation(a.get_game(), pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.ALL_PLAYERS))


def test_a_public_tensor_is_the_same_for_every_seat():
    state = state_of(list(random_positions(EVERYTHING, 1))[20])
    for recall in (False, True):
        public = make_observation(
            state.get_game(), pyspiel.IIGObservationType(True, recall, pyspiel.PrivateInfoType.NONE)
        )
        seen = {(public.set_from(state, n), public.tensor.tobytes(), public.string_from(state, n)) for n in range(5)}
        assert len(seen) == 1
        assert public.dict["turn"].argmax() == state.current_player()


def test_a_resampled_world_fits_all_that_the_seat_has_seen_and_is_not_the_true_one():
    rng, differed = random.Random(0), 0
    for seed, rules in enumerate(ALL_RULES):
        state, seat = state_of(rng.choice(list(random_positions(rules, seed)))), rng.randrange(rules.players)
        world = state.resample_from_infostate(seat, rng.random)
        assert seen_by(world, seat) == seen_by(state, seat)
        honest = replayed(state.get_game(), world.history())
        assert honest.round == world.round
        assert [made.player for made in honest.full_history()] == [made.player for made in world.full_history()]
        differed += world.round.hands != state.round.hands
    assert differed > 0.75 * len(ALL_RULES)


def test_resampling_rests_on_the_sampler_and_not_on_the_true_cards():
    round_ = list(random_positions(EVERYTHING, 1))[20]
    states = [state_of(each) for each in (round_, twin(round_, 0, random.Random(0)))]
    a, b, c = (
        states[n].resample_from_infostate(0, pyspiel.UniformProbabilitySampler(seed, 0.0, 1.0)).history()
        for n, seed in ((0, 1), (1, 1), (0, 2))
    )
    assert a == b != c


def test_resampling_spreads_an_unseen_card_evenly():
    state, rng = state_of(Round.deal(Rules(players=3), seed=1)), random.Random(0)
    card = state.round.hands[1][0]
    kept = Counter(card in state.resample_from_infostate(0, rng.random).round.hands[1] for _ in range(300))
    assert kept[True] == pytest.approx(150, abs=30)


def test_resampling_during_the_deal():
    state = replayed(game_for(Rules(), first_lead="cut"), [3, *range(20)])
    world = state.resample_from_infostate(0, random.Random(0).random)
    assert seen_by(world, 0)[:4] == seen_by(state, 0)[:4]
    assert len(world.history()) == 21
    assert world.history() != state.history()


@pytest.mark.parametrize(("dealt", "action"), [(0, 51), (5, 4), (5, -2), (51, 102), (51, 1), (51, 103), (51, -2)])
def test_an_illegal_action_raises_and_changes_nothing(dealt, action):
    state = replayed(game_for(Rules()), range(dealt))
    before = state.serialize()
    with pytest.raises(IllegalMoveError):
        state.apply_action(action)
    assert state.serialize() == before


def test_bad_parameters_are_refused():
    with pytest.raises(SetupError, match="two sequences need"):
        pyspiel.load_game("python_comet(players=2,sequences=2)")
    with pytest.raises(pyspiel.SpielError, match="Unknown parameter 'target'"):
        pyspiel.load_game("python_comet(target=100)")


def test_clones_and_pickles_go_their_own_ways():
    state = state_of(list(random_positions(EVERYTHING, 1))[20])
    before = str(state)
    assert pickle.loads(pickle.dumps(state.get_game())).rules == state.get_game().rules
    for other in (state.clone(), pickle.loads(pickle.dumps(state))):
        assert (other.round, other.history()) == (state.round, state.history())
        other.apply_action(other.legal_actions()[0])
        assert str(state) == before != str(other)


def test_openspiels_own_tools_take_the_game_as_it_is():
    step = rl_environment.Environment("python_comet", players=3).reset()
    assert len(step.observations["legal_actions"][0]) == 17
    state = state_of(Round.deal(Rules(stock=11), seed=1))
    assert ISMCTSBot(state.get_game(), RandomRolloutEvaluator(), 40, 12).step(state) in state.legal_actions()


def test_states_are_rebuilt_from_a_view_within_a_match():
    match = Match.start(Rules(players=3), NAMES[:3], seed=1, starter=2)
    match = match.play(match.round.legal_moves()[0])
    states = list(sample_states(match.view(0), 3, seed=1))
    assert [seen_by(state, 0) for state in states] == [seen_by(state_of(match.round), 0)] * 3
    assert len({state.round.hands for state in states}) == 3


def test_a_round_that_no_dealer_could_deal_is_refused():
    with pytest.raises(SetupError, match="missing from the deal"):
        ISMCTS().choose(Round.from_hands(Rules(players=2), ["AC 2C", "3C 4C"]).view(0))


def test_ismcts_sits_in_the_arena_and_repeats_for_a_seed():
    assert entrant("comet_cards.adapters.openspiel:ISMCTS").maker()(7).simulations == 1000
    view = Round.deal(EVERYTHING, seed=1, starter=3).view(3)
    moves = [ISMCTS(seed, simulations=10).choose(view) for seed in (1, 2, 3, 4) * 2]
    assert moves[:4] == moves[4:]
    assert set(moves) <= set(view.legal_moves)
    assert len(set(moves)) > 1
    with pytest.raises(SetupError, match="simulations must be"):
        ISMCTS(simulations=1)


def test_ismcts_finds_the_only_winning_lead():
    for seed in range(100):
        for round_ in list(random_positions(Rules(players=2), seed))[-6:]:
            if len(round_.legal_moves()) > 1 and len(winning := winning_moves(round_)) == 1:
                assert [ISMCTS(seed, 200).choose(round_.view(round_.turn)) for seed in range(3)] == winning * 3
                return
    pytest.fail("no such position turned up")


def winning_moves(round_):
    def winner(later):
        if later.winner is not None:
            return later.winner
        return later.turn if winning_moves(later) else 1 - later.turn

    return [move for move in round_.legal_moves() if winner(round_.play(move)) == round_.turn]
