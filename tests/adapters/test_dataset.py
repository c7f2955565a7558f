import numpy as np
import pytest

from comet_cards import RecordError, Rules, SetupError
from comet_cards.adapters.dataset import to_arrays
from comet_cards.adapters.encoding import ACTIONS, SIZE, action_mask, observe
from comet_cards.game.scoring import margin
from comet_cards.records.writing import record_text
from tests.helpers import played_match

MATCHES = [
    played_match(Rules(players=5, sequences=2, stock=11, rounds=2), 1),
    played_match(Rules(players=2, rounds=1), 2),
    played_match(Rules(), 3, moves=20),
]


def test_each_move_of_a_finished_round_is_a_row_as_its_seat_saw_it():
    data = to_arrays(MATCHES, skip_forced=False)
    moves = [(round_, n) for match in MATCHES[:2] for round_ in match.rounds for n in range(len(round_.moves))]
    for (round_, n), observation, mask, action, returned in zip(moves, *data, strict=True):
        view = (before := round_.rewind(n)).view(before.turn)
        assert np.array_equal(observation, observe(view))
        assert np.array_equal(mask, action_mask(view))
        assert action == ACTIONS[round_.moves[n]]
        assert returned == margin(view.seat, round_.winner, round_.points, round_.rules.players)
    assert all(part.flags.writeable for part in data)


def test_a_file_gives_its_real_choices(tmp_path):
    (path := tmp_path / "rounds.jsonl").write_text("".join(record_text(match, one_line=True) for match in MATCHES))
    every, data = to_arrays(MATCHES, skip_forced=False), to_arrays(path)
    assert all(map(np.array_equal, data, (part[every.masks.sum(axis=1) > 1] for part in every)))
    assert np.array_equal(to_arrays(str(path), reward="points").returns, np.maximum(data.returns, 0))
    assert np.array_equal(to_arrays([path, *MATCHES]).actions, np.tile(data.actions, 2))


def test_nothing_finished_gives_empty_arrays_and_bad_input_is_refused(tmp_path):
    assert to_arrays(MATCHES[2]).observations.shape == (0, SIZE)
    with pytest.raises(RecordError, match=r"absent\.jsonl"):
        to_arrays(tmp_path / "absent.jsonl")
    with pytest.raises(SetupError, match="reward must be"):
        to_arrays(MATCHES, reward="wins")
