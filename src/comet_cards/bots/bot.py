"""What a bot is, and where the built-in ones get their randomness."""

import hashlib
import secrets
from typing import Protocol, runtime_checkable

from comet_cards.game import Move, SetupError, View
from comet_cards.game.numbers import checked_seed
from comet_cards.game.view import checked_view


@runtime_checkable
class Bot(Protocol):
    def choose(self, view: View) -> Move | str:
        """One of `view.legal_moves`, or its notation."""
        ...


def given_or_new(seed: int | None) -> int:
    return secrets.randbits(63) if seed is None else checked_seed(seed)


def decision_seed(seed: int, view: View) -> int:
    """63 random bits that depend on a bot's seed and its view alone, so a resumed match goes as an unbroken one."""
    cards = bytes(16 * card.suit + card.rank for card in view.hand + view.gone)
    position = f"{seed}/{view.seat}/{view.round_number}/{len(view.history)}/{view.hand_sizes}/".encode()
    return int.from_bytes(hashlib.blake2b(position + cards, digest_size=8).digest()) >> 1


class SeededBot:
    """The base of the built-in bots. It keeps no state, and asks `decide` only about real choices."""

    def __init__(self, seed: int) -> None:
        self.seed = checked_seed(seed)

    def choose(self, view: View) -> Move:
        if not checked_view(view).legal_moves:
            raise SetupError("this view has no legal move: its seat is not to move")
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        return self.decide(view, decision_seed(self.seed, view))

    def decide(self, view: View, seed: int) -> Move:
        raise NotImplementedError
