"""Train an agent with sb3-contrib's MaskablePPO, and then seat it in the arena.

pip install ".[rl]" sb3-contrib
python examples/ppo.py                        # writes ppo.zip in the current folder
comet arena examples/ppo.py --deals 1000      # reads it from there, and meets three of medium
"""

import functools
from collections import Counter
from typing import Any

import numpy as np
import torch
from gymnasium import Space
from gymnasium.vector import VectorEnv
from sb3_contrib import MaskablePPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv
from torch import nn

from comet_cards import PACK, Move, View
from comet_cards.adapters.encoding import FIELDS, MOVES, SIZE, action_mask, observe, scale
from comet_cards.adapters.gymnasium import vector_env

torch.set_num_threads(1)
torch.distributions.Distribution.set_default_validate_args(False)
load = functools.cache(MaskablePPO.load)


class Agent:
    def __init__(self, checkpoint: str = "ppo.zip") -> None:
        self.model = load(checkpoint)

    def choose(self, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        action, _ = self.model.predict(scale(observe(view)), action_masks=action_mask(view), deterministic=True)
        return MOVES[int(action)]


class CardScores(BaseFeaturesExtractor):
    """A score for each card, and then a summary of the table.

    One small network scores every card from its neighbours in rank, so what it learns of one card holds for all.
    """

    def __init__(self, space: Space) -> None:
        super().__init__(space, features_dim=len(PACK) + 32)
        self.window, self.card = nn.Linear(2 * 7, 16), nn.Parameter(torch.zeros(len(PACK), 16))
        self.score, self.summary = nn.Linear(16, 1), nn.Linear(SIZE - FIELDS["hand_sizes"].start + 2 * len(PACK), 32)

    def forward(self, seen: torch.Tensor) -> torch.Tensor:
        planes = torch.stack([seen[:, FIELDS["hand"]], seen[:, FIELDS["gone"]]], dim=2)
        windows = nn.functional.pad(planes, (0, 0, 2, 4)).unfold(1, 7, 1).flatten(2)  # Two ranks down, and four up.
        scores = self.score((self.window(windows) + self.card).relu()).flatten(1)
        counts = seen[:, FIELDS["hand_sizes"].start :]
        return torch.cat([scores, self.summary(torch.cat([planes.flatten(1), counts], dim=1)).relu()], dim=1)


class Tables(VecEnv):
    """Comet's `vector_env` behind Stable-Baselines3's interface. It prints the margin as training goes on."""

    def __init__(self, tables: VectorEnv) -> None:
        self.tables, self.sums = tables, Counter()
        super().__init__(tables.num_envs, tables.single_observation_space, tables.single_action_space)

    def reset(self) -> np.ndarray:
        observations, _ = self.tables.reset(seed=self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions: np.ndarray) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[dict]]:
        observations, rewards, ended, _, info = self.tables.step(self.actions)
        self.sums.update(episodes=ended.sum(), returns=rewards.sum())
        self.sums.update(skipped=info["skipped_rounds"].sum(), skipped_returns=info["skipped_reward"].sum())
        if self.sums["episodes"] >= 15_000:
            self.report(**self.sums)
            self.sums.clear()
        return observations, rewards / 50, ended, [{} for _ in ended]  # A network learns small numbers sooner.

    def report(self, episodes: int, returns: float, skipped: int, skipped_returns: float) -> None:
        """A round that ends before the agent's first choice is no episode, but the margin must count it."""
        rounds = episodes + skipped
        print(
            f"Margin {(returns + skipped_returns) / rounds:+5.1f} over {rounds:,} rounds "
            f"(the mean return, {returns / episodes:+.1f}, leaves out {skipped / rounds:.0%} of them)"
        )

    def env_method(self, method_name: str, *args: Any, indices: None = None, **kwargs: Any) -> Any:
        return getattr(self.tables, method_name)(*args, **kwargs)  # `action_masks` has a row for each table.

    def get_attr(self, attr_name: str, indices: None = None) -> list:
        return [getattr(self.tables, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: None = None) -> None:
        setattr(self.tables, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: None = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        self.tables.close()


if __name__ == "__main__":
    tables = Tables(vector_env(256, opponents="medium", scaled=True))
    network = {"features_extractor_class": CardScores, "net_arch": {"pi": [], "vf": [32]}, "activation_fn": nn.ReLU}
    updates = {"n_steps": 32, "batch_size": 1024, "n_epochs": 2, "learning_rate": lambda to_go: 0.015 * to_go}
    returns = {"gamma": 1, "gae_lambda": 0.8, "vf_coef": 0.5, "ent_coef": 0.01}
    model = MaskablePPO("MlpPolicy", tables, policy_kwargs=network, **updates, **returns, seed=1)
    nn.init.eye_(model.policy.action_net.weight[:, : len(PACK)])  # A card's score starts as its action's.
    model.learn(800_000).save("ppo.zip")
