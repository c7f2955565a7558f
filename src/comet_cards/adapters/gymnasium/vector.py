"""One seat at many tables, on the kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from comet_cards.adapters.checks import checked_actions, move_of
from comet_cards.adapters.encoding import MOVES, SIZE
from comet_cards.adapters.gymnasium.opponents import for_each_seat
from comet_cards.adapters.kernel import KernelTables, Seeds
from comet_cards.adapters.observations import Observation, observation_space, shown
from comet_cards.adapters.rewards import Reward, margin_bounds
from comet_cards.engine.actions import PASS_ACTION
from comet_cards.engine.batch.opponents import Flags, Opponents, Results, next_rounds, open_rounds, step
from comet_cards.engine.policies import POLICIES
from comet_cards.engine.search.policy import MOST_MOVES, trained_weights
from comet_cards.game import SetupError
from comet_cards.game.errors import quoted
from comet_cards.game.numbers import whole_number

_ONLY_PASS = np.arange(len(MOVES)) == PASS_ACTION


class CometVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """As `CometEnv`, with a round for an episode. `autoreset_mode` says when the next round is dealt."""

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        opponents: str | Sequence[str] = "medium",
        *,
        reward: Reward = "margin",
        scaled: bool = False,
        render_mode: None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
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
        self.autoreset_mode = _checked_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._ended = np.zeros(self.num_envs, np.bool_)
        """The tables whose round is over, and whose next is yet to be dealt."""
        self._last_seen = np.zeros((self.num_envs, SIZE), np.int8)

    def set_opponents(self, opponents: str | Sequence[str]) -> None:
        """Change the opponents, from the next step on."""
        policies = [_policy(name) for name in for_each_seat(opponents, self.rules.players)]
        self._opponents = Opponents(np.array(policies, np.int64), trained_weights(), np.empty(MOST_MOVES))

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        """Deal at every table, or at those in `options["reset_mask"]`. `seed` may have an item for each table."""
        which = _checked_mask((options or {}).get("reset_mask"), self.num_envs)
        super().reset(seed=whole_number(seed))
        self.tables.deal(seed, which)
        results = self._no_results()
        open_rounds(self.tables.rows, which, self.tables.settings, self._opponents, results)
        self._ended = self._ended & ~which
        return self._observe(results)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float32], Flags, Flags, dict[str, Any]]:
        rows, given, results = self.tables.rows, checked_actions(actions, self.num_envs), self._no_results()
        for extreme in (given.min(), given.max()):
            move_of(int(extreme))
        if self.autoreset_mode == AutoresetMode.DISABLED and self._ended.any():
            raise ResetNeeded(f"the round at table {self._ended.argmax()} is over: reset it with a reset_mask first")
        step(rows, ~self._ended, self.tables.settings, self._opponents, given, results)
        results.rewards[results.illegal] = self._forfeit
        ending: dict[str, Any] = {"illegal_action": results.illegal}
        if self.autoreset_mode == AutoresetMode.SAME_STEP:
            due = results.done
            final = shown(results.final_observations, self._scaled)
            ending = {"final_obs": final, "final_info": _with_masks(ending, results.done)}
        else:
            due, self._ended, self._last_seen = self._ended, results.done.copy(), results.final_observations
        next_rounds(rows, due, self.tables.settings, self._opponents, results)
        observations, info = self._observe(results)
        info |= _with_masks(ending, results.done)
        return observations, results.rewards, results.done, np.zeros(self.num_envs, np.bool_), info

    def action_masks(self) -> Flags:
        """Which actions are legal now, with a row for each table."""
        return self._seen()[1]

    def _seen(self) -> tuple[NDArray[np.int8], Flags]:
        """The observations and masks. A table that has ended allows a pass, since a softmax needs one action."""
        observations, masks, _ = self.tables.observe()
        observations[self._ended] = self._last_seen[self._ended]
        masks[self._ended] = _ONLY_PASS
        return observations, masks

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
        observations, masks = self._seen()
        info = {
            "action_mask": masks.view(np.int8),
            "skipped_rounds": results.skipped_rounds,
            "skipped_reward": results.skipped_rewards,
        }
        return shown(observations, self._scaled), _with_masks(info, np.ones(self.num_envs, np.bool_))


def _policy(name: object) -> int:
    if not isinstance(name, str) or name not in POLICIES:
        raise SetupError(f"the kernel's opponents are {', '.join(POLICIES)}, not {quoted(name)}; env() takes any bot")
    return POLICIES.index(name)


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = ", ".join(each.value for each in AutoresetMode)
        raise SetupError(f"autoreset_mode must be one of {modes}, not {quoted(mode)}") from None


def _checked_mask(mask: ArrayLike | None, size: int) -> Flags:
    given = np.ones(size, np.bool_) if mask is None else np.array(mask)
    if given.shape != (size,) or given.dtype != np.bool_:
        raise SetupError(f"reset_mask must be booleans of shape ({size},), not {given.dtype} of shape {given.shape}")
    return given


def _with_masks(info: dict[str, Any], tables: Flags) -> dict[str, Any]:
    """Beside each key, Gymnasium expects one with an underscore that says which tables have it."""
    return info | {f"_{key}": tables for key in info}
