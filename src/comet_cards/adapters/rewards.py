"""What a round gives each seat, the same in every environment."""

from collections.abc import Iterable
from typing import Literal

from comet_cards.game import PACK, Card, Round, Rules
from comet_cards.game.scoring import hand_points, margin

Reward = Literal["margin", "points"]


def reward_of(round_: Round, seat: int, kind: Reward) -> float:
    """0 until the round is over."""
    winner = round_.winner
    if winner is None or (kind == "points" and seat != winner):
        return 0.0
    return margin(seat, winner, round_.points, round_.rules.players)


def margin_bounds(rules: Rules, cards: Iterable[Card] = PACK) -> tuple[float, float]:
    """No round gives a seat less than the first, or more than the second."""
    most = hand_points(cards, rules)
    return -most / (rules.players - 1), most
