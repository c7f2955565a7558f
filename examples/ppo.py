"""Train an agent with sb3-contrib's MaskablePPO, and then seat it in the arena.

pip install ".[rl]" sb3-contrib
python examples/ppo.py                        # writes ppo.zip in the current folder
comet arena examples/ppo.py --deals 1000      # reads it from there, and meets three of medium
"""

import functools

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from comet_cards import Move, View
from comet_cards.adapters.encoding import MOVES, action_mask, observe, scale
from comet_cards.adapters.gymnasium import env

torch.set_num_threads(1)
load = functools.cache(MaskablePPO.load)


class Agent:
    def __init__(self, checkpoint: str = "ppo.zip") -> None:
        self.model = load(checkpoint)

    def choose(self, view: View) -> Move:
        action, _ = self.model.predict(scale(observe(view)), action_masks=action_mask(view), deterministic=True)
        return MOVES[int(action)]


if __name__ == "__main__":
    tables = make_vec_env(env, n_envs=128, seed=1, env_kwargs={"opponents": "medium", "scaled": True})
    network = {"net_arch": {"pi": [128], "vf": [32]}, "activation_fn": torch.nn.ReLU}
    updates = {"n_steps": 64, "batch_size": 1024, "n_epochs": 2, "learning_rate": lambda to_go: 0.004 * to_go}
    returns = {"gamma": 1, "gae_lambda": 0.8, "vf_coef": 0.001, "ent_coef": 0.01}  # Rewards are tens of points.
    model = MaskablePPO("MlpPolicy", tables, policy_kwargs=network, **updates, **returns, seed=1, verbose=1)
    model.learn(700_000, log_interval=10).save("ppo.zip")
