"""What a round is worth and when a match ends. The game and the score pad both add up with this."""

from collections.abc import Iterable, Sequence

from comet_cards.game.cards import COMET, Card
from comet_cards.game.rules import Rules


def card_points(card: Card, rules: Rules) -> int:
    return rules.comet_points if card == COMET else card.rank


def hand_points(cards: Iterable[Card], rules: Rules) -> int:
    return sum([card_points(card, rules) for card in cards])


def add_round(totals: Sequence[int], winner: int, points: int) -> tuple[int, ...]:
    """The totals after a round, in which the winner alone scores."""
    return tuple(total + points if seat == winner else total for seat, total in enumerate(totals))


def match_winners(rules: Rules, totals: Sequence[int], rounds_played: int) -> tuple[int, ...]:
    """The seats with the highest total once the match has ended, and none before."""
    best = max(totals)
    reached_target = rules.target is not None and best >= rules.target
    played_all = rules.rounds is not None and rounds_played >= rules.rounds
    if not (reached_target or played_all):
        return ()
    return tuple(seat for seat, total in enumerate(totals) if total == best)


def margin(seat: int, winner: int, points: int, players: int) -> float:
    """A seat's zero-sum share of a round: the points won, or minus those points split among the losers."""
    return float(points) if seat == winner else -points / (players - 1)
