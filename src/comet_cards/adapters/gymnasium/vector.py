"""One seat at many tables, on the kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from comet_cards.adapters.checks import checked_actions, move_of
from comet_cards.adapters.encoding import MOVES, SIZE
from comet_cards.adapters.gymnasium.observations import Observation, observation_space, shown
from comet_cards.adapters.gymnasium.opponents import for_each_seat
from comet_cards.adapters.kernel import KernelTables
from comet_cards.adapters.rewards import Reward, margin_bounds
from comet_cards.engine.batch.opponents import KINDS, Opponents, Results, open_rounds, step
from comet_cards.engine.search.policy import MOST_MOVES, trained_weights
from comet_cards.game import SetupError
from comet_cards.game.errors import quoted


class CometVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """As `CometEnv`, with a round for an episode. The step that ends one gives the first observation of the next."""

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        opponents: str | Sequence[str] = "medium",
        *,
        reward: Reward = "margin",
        scaled: bool = False,
        render_mode: None = None,
        **rules: Any,
    ) -> None:
        if render_mode is not None:
            raise SetupError("the vector environment does not render: use env() to watch a table")
        self.tables, self._scaled = KernelTables(num_envs, reward, True, rules), scaled
        self.num_envs, self.rules = self.tables.size, self.tables.rules
        self.single_observation_space = observation_space(scaled)
        self.single_action_space = spaces.Discrete(len(MOVES))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.set_opponents(opponents)
        self._forfeit = margin_bounds(self.rules)[0]

    def set_opponents(self, opponents: str | Sequence[str]) -> None:
        """Change the opponents, from the next step on."""
        kinds = [_kind(name) for name in for_each_seat(opponents, self.rules.players)]
        self._opponents = Opponents(np.array(kinds, np.int64), trained_weights(), np.empty(MOST_MOVES))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self.tables.deal(seed)
        super().reset(seed=seed)
        results = self._no_results()
        open_rounds(self.tables.rows, self.tables.settings, self._opponents, results)
        return self._observe(results)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        rows, given, results = self.tables.rows, checked_actions(actions, self.num_envs), self._no_results()
        for extreme in (given.min(), given.max()):
            move_of(int(extreme))
        step(rows, self.tables.settings, self._opponents, given, results)
        results.rewards[results.illegal] = self._forfeit
        observations, info = self._observe(results)
        ended = {
            "final_obs": shown(results.final_observations, self._scaled),
            "final_info": _with_masks({"illegal_action": results.illegal}, results.done),
        }
        info |= _with_masks(ended, results.done)
        return observations, results.rewards, results.done, np.zeros(self.num_envs, np.bool_), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, with a row for each table."""
        return self.tables.observe()[1]

    def _no_results(self) -> Results:
        count = self.num_envs
        return Results(
            rewards=np.zeros(count, np.float32),
            done=np.zeros(count, np.bool_),
            illegal=np.zeros(count, np.bool_),
            final_observations=np.zeros((count, SIZE), np.int8),
            skipped_rounds=np.zeros(count, np.int64),
            skipped_rewards=np.zeros(count, np.float32),
        )

    def _observe(self, results: Results) -> tuple[Observation, dict[str, Any]]:
        observations, masks, _ = self.tables.observe()
        info = {
            "action_mask": masks.view(np.int8),
            "skipped_rounds": results.skipped_rounds,
            "skipped_reward": results.skipped_rewards,
        }
        return shown(observations, self._scaled), _with_masks(info, np.ones(self.num_envs, np.bool_))


def _kind(name: object) -> int:
    if not isinstance(name, str) or name not in KINDS:
        raise SetupError(f"the kernel's opponents are {', '.join(KINDS)}, and not {quoted(name)}; env() takes any bot")
    return KINDS.index(name)


def _with_masks(info: dict[str, Any], tables: NDArray[np.bool_]) -> dict[str, Any]:
    """Beside each key, Gymnasium expects one with an underscore that says which tables have it."""
    return info | {f"_{key}": tables for key in info}
