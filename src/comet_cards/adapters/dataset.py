"""Match records as arrays to learn from. It needs no extra."""

import os
from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comet_cards.adapters.checks import checked_reward, checked_switch
from comet_cards.adapters.encoding import ACTIONS, MOVES, SIZE, action_mask, observe
from comet_cards.adapters.rewards import Reward, reward_of
from comet_cards.game import Match, Round, SetupError
from comet_cards.records.files import StrPath
from comet_cards.records.matches import load_records

__all__ = ["Dataset", "to_arrays"]


class Dataset(NamedTuple):
    """A row for each move, in the order of play, as the seat that made it saw it."""

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    actions: NDArray[np.int64]
    returns: NDArray[np.float32]
    """That seat's reward for the round."""


def to_arrays(
    records: StrPath | Match | Iterable[StrPath | Match], *, reward: Reward = "margin", skip_forced: bool = True
) -> Dataset:
    """The moves of every finished round in files of records, or in some matches."""
    reward, fewest_moves = checked_reward(reward), 2 if checked_switch("skip_forced", skip_forced) else 1
    observations, masks, actions, returns = bytearray(), bytearray(), array("q"), array("f")
    for finished in (round_ for match in _matches(records) for round_ in match.rounds if round_.winner is not None):
        rewards = [reward_of(finished, seat, reward) for seat in range(finished.rules.players)]
        round_ = Round.begin(finished.rules, finished.dealt)
        for move in finished.moves:
            if len(round_.legal_moves()) >= fewest_moves:
                view = round_.view(round_.turn)
                observations += observe(view).data
                masks += action_mask(view).data
                actions.append(ACTIONS[move])
                returns.append(rewards[round_.turn])
            round_ = round_.play(move)
    return Dataset(
        np.frombuffer(observations, np.int8).reshape(-1, SIZE),
        np.frombuffer(masks, np.bool_).reshape(-1, len(MOVES)),
        np.frombuffer(actions, np.int64),
        np.frombuffer(returns, np.float32),
    )


def _matches(records: object) -> Iterator[Match]:
    if isinstance(records, Match):
        yield records
    elif isinstance(records, (str, os.PathLike)):
        yield from load_records(records)
    elif isinstance(records, Iterable):
        for each in records:
            yield from _matches(each)
    else:
        raise SetupError(f"arrays are made from matches or paths, and not from a {type(records).__name__}")
