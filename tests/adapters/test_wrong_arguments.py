import pytest

from comet_cards import Round, Rules, SetupError, make_bot
from comet_cards.adapters.dataset import to_arrays
from comet_cards.adapters.encoding import action_mask, observe
from comet_cards.adapters.openspiel import sample_states
from comet_cards.adapters.pettingzoo import env

ROUND = Round.deal(Rules(), seed=1)


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (to_arrays, [ROUND], "not from a Round"),
        (to_arrays, [[ROUND]], "not from a Round"),
        (observe, [ROUND], "not a Round"),
        (action_mask, [ROUND], "not a Round"),
        (sample_states, [ROUND, 1, 1], "not a Round"),
        (sample_states, [ROUND.view(0), 1.5, 1], "the count must be"),
        (make_bot("easy").choose, [ROUND.view(1)], "not to move"),
        (env().unwrapped.view, ["player_0"], "call reset"),
    ],
)
def test_the_error_names_the_cause(function, arguments, cause):
    with pytest.raises(SetupError, match=cause):
        function(*arguments)
