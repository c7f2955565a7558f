"""A score sheet: who went out in each round, and what the others still held."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from comet_cards.game import PACK, Card, Rules, SetupError
from comet_cards.game.deal import dealt_sizes
from comet_cards.game.narration import verdict
from comet_cards.game.players import check_distinct, check_name
from comet_cards.game.scoring import add_round, card_points, hand_points, match_winners
from comet_cards.game.text import listed, t
from comet_cards.records.errors import RecordError

MAX_ROUNDS = 1000

Left = tuple[Card, ...] | int
"""The cards left in a hand, or just their total. The winner has no cards."""


class HandError(RecordError):
    """A hand that no round can leave."""

    def __init__(self, message: str, seat: int) -> None:
        super().__init__(message)
        self.seat = seat


@dataclass(frozen=True)
class Sheet:
    """Rounds that lie past the end of the match, as a correction may leave them, are kept and not counted."""

    rules: Rules
    names: tuple[str, ...]
    rounds: tuple[tuple[Left, ...], ...] = ()
    first_starter: int | None = None
    next_starter: int | None = None
    """Who won the cut for the next round, where every start is cut for."""

    def __post_init__(self) -> None:
        if len(self.names) != self.rules.players:
            raise SetupError(
                t(
                    "{players} players need {players} names, not {number}",
                    players=self.rules.players,
                    number=len(self.names),
                )
            )
        for name in self.names:
            check_name(name)
        check_distinct(self.names)
        for starter in (self.first_starter, self.next_starter):
            if starter is not None:
                self.rules.check_seat(starter, "starter")
        if len(self.rounds) > MAX_ROUNDS:
            raise RecordError(t("the limit for a score sheet is {limit} rounds", limit=MAX_ROUNDS))

    @cached_property
    def progress(self) -> tuple[tuple[int, ...], ...]:
        """The totals after each round that counts."""
        rows = [(0,) * self.rules.players]
        for played, hands in enumerate(self.rounds):
            if match_winners(self.rules, rows[-1], played):
                break
            rows.append(add_round(rows[-1], winner_of(hands), round_points(hands, self.rules)))
        return tuple(rows[1:])

    @property
    def totals(self) -> tuple[int, ...]:
        return self.progress[-1] if self.progress else (0,) * self.rules.players

    @property
    def winners(self) -> tuple[int, ...]:
        return match_winners(self.rules, self.totals, len(self.progress))

    @property
    def verdict(self) -> str | None:
        """Who won the match, as a sentence."""
        return verdict(self.names, self.totals, self.winners) if self.winners else None


def winner_of(hands: Sequence[Left]) -> int:
    return hands.index(())


def left_points(hand: Left, rules: Rules) -> int:
    return hand if isinstance(hand, int) else hand_points(hand, rules)


def round_points(hands: Sequence[Left], rules: Rules) -> int:
    return sum(left_points(hand, rules) for hand in hands)


def check_round(hands: Sequence[Left], rules: Rules, names: Sequence[str]) -> None:
    """Refuse a round that cannot have happened."""
    if len(hands) != rules.players:
        raise RecordError(
            t("{players} players need {players} hands, not {number}", players=rules.players, number=len(hands))
        )
    empty = [seat for seat, hand in enumerate(hands) if hand == ()]
    if not empty:
        raise RecordError(t("nobody went out: the winner's cell is empty, 0, - or out"))
    if len(empty) > 1:
        who = listed(names[seat] for seat in empty)
        raise HandError(t("{names} have no cards left, but a round has only one winner", names=who), empty[1])
    check_hands(hands, rules, names)


def check_hands(hands: Sequence[Left], rules: Rules, names: Sequence[str]) -> None:
    """Refuse hands that one pack cannot leave. Some may be still to come."""
    longest, most_in_one, most_in_all = _limits(rules)
    holders: dict[Card, str] = {}
    so_far = 0
    for seat, hand in enumerate(hands):
        if isinstance(hand, int):
            if not 0 < hand <= most_in_one:
                raise HandError(
                    t(
                        "{name}'s hand cannot count {points}: it counts 1 to {most}",
                        name=names[seat],
                        points=hand,
                        most=most_in_one,
                    ),
                    seat,
                )
        else:
            for card in hand:
                if card in holders:
                    raise HandError(entered_twice(card, holders[card]), seat)
                holders[card] = names[seat]
            if len(hand) > longest:
                raise HandError(
                    t(
                        "{name} cannot have {number} cards left: the most is {most}",
                        name=names[seat],
                        number=len(hand),
                        most=longest,
                    ),
                    seat,
                )
        if (so_far := so_far + left_points(hand, rules)) > most_in_all:
            raise HandError(
                t("the hands cannot count {points} together: the most is {most}", points=so_far, most=most_in_all), seat
            )


@lru_cache(maxsize=64)
def _limits(rules: Rules) -> tuple[int, int, int]:
    """The most cards left in one hand, and the most points in one hand and in all."""
    sizes = dealt_sizes(rules, 0)
    longest = max(sizes) + rules.stock
    values = sorted((card_points(card, rules) for card in PACK), reverse=True)
    return longest, sum(values[:longest]), sum(values[: -min(sizes)])


def entered_twice(card: Card, holder: str) -> str:
    return t(
        "the {card} cannot be entered twice: it is in {name}'s hand already, and the pack has only one",
        card=card.symbol,
        name=holder,
    )
