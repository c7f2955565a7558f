"""One seat at one table, under the referee."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from comet_cards.adapters.checks import (
    RENDER_MODES,
    checked_reward,
    checked_rules,
    move_of,
    names_a_match,
)
from comet_cards.adapters.encoding import MOVES, action_mask, observe
from comet_cards.adapters.gymnasium.opponents import Opponent, for_each_seat, seated
from comet_cards.adapters.observations import Observation, observation_space, shown
from comet_cards.adapters.rewards import Reward, margin_bounds, reward_of
from comet_cards.adapters.text import rendered
from comet_cards.game import CometError, IllegalMoveError, Match, Player, Round, View

_LEARNER = 0


class CometEnv(gymnasium.Env[Observation, SupportsIndex]):
    """Every step is a choice between two or more moves. An episode is one round, or with `target` or `rounds`, a match.

    A round that is over before the learner's first choice is no episode. `reset` deals again, and says so.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: Opponent | Sequence[Opponent] = "medium",
        *,
        reward: Reward = "margin",
        scaled: bool = False,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        self.rules, self._whole_match = checked_rules(rules), names_a_match(rules)
        # Stable-Baselines3 asks every environment for `rgb_array`. `gymnasium.make` has warned of an unknown mode.
        self.render_mode = render_mode if render_mode in RENDER_MODES else None
        self._reward, self._scaled = checked_reward(reward), scaled
        self.observation_space = observation_space(scaled)
        self.action_space = spaces.Discrete(len(MOVES))
        self.set_opponents(opponents)
        self._players = [Player(f"player_{seat}") for seat in range(self.rules.players)]
        self._view: View | None = None
        self._over = True

    def set_opponents(self, opponents: Opponent | Sequence[Opponent]) -> None:
        """Change the opponents, from the next round on."""
        self._opponents = [seated(each, self._scaled) for each in for_each_seat(opponents, self.rules.players)]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        skipped_rounds, skipped_reward = 0, 0.0
        while True:
            self.match = Match.start(self.rules, self._players, self._new_seed())
            self._seat_opponents()
            self._unpaid = self._play_on()
            if not self.match.winners:
                break
            skipped_rounds, skipped_reward = skipped_rounds + len(self.match.rounds), skipped_reward + self._unpaid
        self._over = False
        return self._observe(skipped_rounds=skipped_rounds, skipped_reward=skipped_reward)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out ends the episode, with a loss that playing on cannot exceed."""
        if self._over:
            raise gymnasium.error.ResetNeeded("call reset() before step(), and after each episode")
        move = move_of(action)
        illegal = move not in self.view().legal_moves
        self._over = True  # It stays so if an opponent fails.
        if illegal:
            reward = self._forfeit()
        else:
            self.match = self.match.play(move)
            reward = self._play_on()
        reward, self._unpaid = reward + self._unpaid, 0.0
        self._over = illegal or bool(self.match.winners)
        observation, info = self._observe(illegal_action=illegal)
        return observation, reward, self._over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now."""
        return action_mask(self.view()).astype(np.bool_)

    def view(self) -> View:
        """What the learner may know, as Comet's own bots take it."""
        if self._view is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._view

    def render(self) -> Any:
        """The table with every hand face up: returned under `ansi`, and printed under `human`."""
        view = self.view()
        return rendered(self.match.round, view, self.render_mode)

    def _forfeit(self) -> float:
        worst_round, rules = margin_bounds(self.rules)[0], self.rules
        if rules.rounds:
            return worst_round * max(1, rules.rounds - len(self.match.rounds) + 1)
        return worst_round - (rules.target or 0)  # Until the last round, no opponent has scored as much.

    def _new_seed(self) -> int:
        return int(self.np_random.random() * 2**53)

    def _seat_opponents(self) -> None:
        seats = dict(enumerate(self._opponents, start=_LEARNER + 1))
        self._bots = {seat: opponent.make(self._new_seed()) for seat, opponent in seats.items()}
        self._asked_when_forced = {seat for seat, opponent in seats.items() if opponent.asked_when_forced}

    def _view_of(self, round_: Round, seat: int) -> View:
        return self.match.advanced_to(round_).view(seat) if self._whole_match else round_.view(seat)

    def _play_on(self) -> float:
        """Play up to the learner's next choice or the episode's end, and give its reward for the rounds that end."""
        reward = 0.0
        while self.match.round.winner is not None or not self._reach_choice():
            reward += reward_of(self.match.round, _LEARNER, self._reward)
            if self.match.winners:
                break
            self.match = self.match.next_round()
            self._seat_opponents()
        return reward

    def _reach_choice(self) -> bool:
        """Play on in this round, and say whether the learner got a choice before its end."""
        round_ = self.match.round
        while moves := round_.legal_moves():
            seat = round_.turn
            if len(moves) == 1 and seat not in self._asked_when_forced:
                round_ = round_.play(moves[0])
            elif seat == _LEARNER:
                break
            else:
                round_ = self._after_opponent(round_)
        self.match = self.match.advanced_to(round_)
        return round_.winner is None

    def _after_opponent(self, round_: Round) -> Round:
        seat = round_.turn
        try:
            return round_.play(self._bots[seat].choose(self._view_of(round_, seat)))
        except CometError as error:
            raise IllegalMoveError(f"the opponent in seat {seat} made no legal move: {error}") from error

    def _observe(self, **info: Any) -> tuple[Observation, dict[str, Any]]:
        self._view = self._view_of(self.match.round, _LEARNER)
        if self.render_mode == "human":
            self.render()
        return shown(observe(self._view), self._scaled), {"action_mask": action_mask(self._view), **info}
