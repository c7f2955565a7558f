"""Users' bots, good and bad. This file is also a sample of what the arena must go on loading."""

from __future__ import annotations

import os
import random
from dataclasses import dataclass

from comet_cards import PASS


class First:
    def choose(self, view):
        return view.legal_moves[0]


@dataclass
class Seeded:
    seed: int

    def __post_init__(self):
        self.rng = random.Random(self.seed)

    def choose(self, view):
        return str(self.rng.choice(view.legal_moves))


class Chatty(First):
    def __init__(self):
        print("hello")


class Passes:
    def choose(self, view):
        return PASS


class Silent:
    def choose(self, view):
        return None


class Raises(First):
    def choose(self, view):
        if len(view.hand) == 1 and view.hand[0].rank == 13:
            raise KeyError("a lone king")
        return super().choose(view)


class Quits:
    def choose(self, view):
        raise SystemExit(0)


class Needy(First):
    def __init__(self, weights):
        self.weights = weights


class Crashes:
    def choose(self, view):
        os._exit(1)
