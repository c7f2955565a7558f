"""A position with the coach's words on it. Lessons and the lines of a review are told as slides."""

from collections.abc import Sequence
from typing import NamedTuple

from comet_cards.game import COMET, Move, Round
from comet_cards.game.text import t


class Slide(NamedTuple):
    round: Round
    title: str
    text: str
    prompt: str
    offered: tuple[Move, ...] = ()
    """The moves that the player may make now."""
    waits: bool = False
    """Whether play stops here until the words have been read."""


def whose_turn(round_: Round, names: Sequence[str], you: int) -> str:
    if round_.winner is not None:
        return t("The round is over.")
    return t("Your turn") if round_.turn == you else t("{name}’s turn", name=names[round_.turn])


def asking_for(round_: Round, moves: Sequence[Move]) -> str:
    """The prompt that offers these moves."""
    cards = [move.card for move in moves if move.card]
    if round_.lead_pile is not None:
        return t("Lead the {card}", card=cards[0].symbol) if len(cards) == 1 else t("Your lead")
    if len(moves) == 1:
        return t("Play the {card}", card=cards[0].symbol) if cards else t("Pass")
    if set(cards) == {COMET}:
        return t("Play the Comet, or pass")
    if len(moves) == 2 and cards[1] == COMET:
        return t("Play the {card}, or play the Comet", card=cards[0].symbol)
    return t("Your turn")
