"""Comet as a PettingZoo environment, in which agents move in turn. It needs the `rl` extra."""

import secrets
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, SupportsIndex, cast

import numpy as np
from numpy.typing import NDArray

from comet_cards.adapters import encoding
from comet_cards.adapters.checks import (
    RENDER_MODES,
    checked_reward,
    checked_rules,
    checked_switch,
    move_of,
    names_a_match,
)
from comet_cards.adapters.rewards import Reward, reward_of
from comet_cards.adapters.text import rendered
from comet_cards.engine.batch.layout import SEATS
from comet_cards.extras import require
from comet_cards.game import Match, Player, SetupError, View
from comet_cards.game.deal import stream
from comet_cards.game.errors import quoted
from comet_cards.game.numbers import checked_seed

require("pettingzoo", extra="rl", purpose="The PettingZoo environment")

from gymnasium import spaces  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # noqa: E402

from comet_cards.adapters.observations import observation_space, shown  # noqa: E402

__all__ = ["env", "raw_env"]

_MOST = 2**24
"""Where the numbers of a match are cut off, since float32 can count no further."""


class CometEnv(AECEnv):  # type: ignore[misc]
    """An episode is one round, or with `target` or `rounds`, a whole match."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": f"comet_v{encoding.VERSION}",
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        reward: Reward = "margin",
        skip_forced: bool = False,
        scaled: bool = False,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise SetupError(f"render_mode must be 'ansi', 'human' or None, not {quoted(render_mode)}")
        self.rules, self._whole_match = checked_rules(rules), names_a_match(rules)
        self.render_mode, self._reward = render_mode, checked_reward(reward)
        self._skips_forced = checked_switch("skip_forced", skip_forced)
        self._scaled = scaled
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        self._players = [Player(agent) for agent in self.possible_agents]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(len(encoding.MOVES)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._seeds = stream(secrets.randbits(64), "episodes")
        self._next_starter: int | None = None

    if TYPE_CHECKING:  # PettingZoo itself publishes no types.

        def agent_iter(self, max_iter: int = ...) -> Iterator[str]: ...
        def last(self, observe: bool = True) -> tuple[dict[str, NDArray[Any]], float, bool, bool, dict[str, Any]]: ...

    def _new_observation_space(self) -> spaces.Dict:
        parts: dict[str, spaces.Space[Any]] = {
            "observation": observation_space(self._scaled),
            "action_mask": spaces.Box(0, 1, (len(encoding.MOVES),), np.int8),
        }
        if self._whole_match:
            parts["match"] = spaces.Box(0, _MOST, (SEATS + 2,), np.float32)
        return spaces.Dict(parts)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal. With no seed, the deals go on from the last seed, and the start moves on as `first_lead` says."""
        if seed is not None:
            self._seeds, self._next_starter = stream(checked_seed(seed), "episodes"), None
        self.match = Match.start(self.rules, self._players, self._seeds.getrandbits(63), self._next_starter)
        if self.rules.first_lead == "rotate":
            self._next_starter = self.rules.left_of(self.match.round.starter)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._hand_over()

    def step(self, action: SupportsIndex | None) -> None:
        """Move for the selected agent. An illegal action raises IllegalMoveError, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.match = self.match.play(move_of(action))
        while self._skips_forced and len(moves := self.match.round.legal_moves()) == 1:
            self.match = self.match.play(moves[0])
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.match.round.winner is not None:
            self._end_round()
        self._hand_over()

    def _end_round(self) -> None:
        for seat, agent in enumerate(self.possible_agents):
            self.rewards[agent] = reward_of(self.match.round, seat, self._reward)
        self._accumulate_rewards()
        if self.match.winners:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.match = self.match.next_round()

    def _hand_over(self) -> None:
        self.agent_selection: str = self.possible_agents[self.match.round.turn]
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> View:
        """What an agent may know, as Comet's own bots take it."""
        if agent not in self._seats:
            raise SetupError(f"there is no agent {quoted(agent)}; the agents are {', '.join(self.possible_agents)}")
        if not hasattr(self, "match"):
            raise SetupError("call reset() first")
        return (self.match if self._whole_match else self.match.round).view(self._seats[agent])

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view = self.view(agent)
        seen: dict[str, NDArray[Any]] = {
            "observation": shown(encoding.observe(view), self._scaled),
            "action_mask": encoding.action_mask(view),
        }
        if view.totals and view.round_number:
            totals = view.totals[view.seat :] + view.totals[: view.seat] + (0,) * (SEATS - self.rules.players)
            to_come = self.rules.rounds - view.round_number if self.rules.rounds else 0
            numbers = (*totals, self.rules.target or 0, to_come)
            seen["match"] = np.array([min(number, _MOST) for number in numbers], np.float32)
        return seen

    def render(self) -> str | None:
        """The table with every hand face up: returned under `ansi`, and printed under `human`."""
        view = (self.match if self._whole_match else self.match.round).view(None)
        return rendered(self.match.round, view, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


class _Ordered(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's check on the order of calls. Its `__getattr__` would take a third of a step."""

    @property
    def agents(self) -> Any:
        return self.env.agents  # Before `reset` there is none, and `__getattr__` then says why.

    @property
    def agent_selection(self) -> Any:
        return self.env.agent_selection

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


raw_env = CometEnv


def env(
    *,
    reward: Reward = "margin",
    skip_forced: bool = False,
    scaled: bool = False,
    render_mode: str | None = None,
    **rules: Any,
) -> CometEnv:
    """A table under the house rules given as the fields of Rules. It refuses to be used before `reset`."""
    table = CometEnv(reward=reward, skip_forced=skip_forced, scaled=scaled, render_mode=render_mode, **rules)
    return cast(CometEnv, _Ordered(table))  # The wrapper passes every attribute on.
