"""A browser's results over all its matches: what it won, and what its decisions cost."""

from collections import defaultdict
from dataclasses import dataclass

from comet_cards.bots import LEVELS
from comet_cards.table.store import Summary, TableStore

PEOPLE = "people"


@dataclass(frozen=True, slots=True)
class OwnMatch:
    """A match with a finished round, in which the device has exactly one seat."""

    id: str
    seat: int
    updated: float
    summary: Summary

    @property
    def opponents(self) -> str:
        """`people` if any other person plays, or else the level of the strongest bot."""
        others = [bot for seat, bot in enumerate(self.summary.bots) if seat != self.seat]
        return PEOPLE if None in others else next(level for level in reversed(LEVELS) if level in others)


@dataclass(frozen=True, slots=True)
class Wins:
    won: int
    played: int
    even_share: float
    """How many of them an equal player would win."""


@dataclass(frozen=True, slots=True)
class Standing:
    opponents: str
    matches: Wins
    rounds: Wins


@dataclass(frozen=True, slots=True)
class MatchCost:
    id: str
    updated: float
    decisions: int
    points_lost: float


def own_matches(store: TableStore, device: str) -> list[OwnMatch]:
    """The earliest first."""
    return [
        OwnMatch(listed.id, listed.seat, listed.updated, listed.summary)
        for listed in reversed(store.matches_of(device))
        if listed.seat is not None and listed.summary and listed.summary.round_winners
    ]


def standings(matches: list[OwnMatch]) -> list[Standing]:
    """By opponents, the weakest first. A match counts once it is over, and a round once it is finished."""
    groups = defaultdict(list)
    for match in matches:
        groups[match.opponents].append(match)
    return [
        Standing(
            name,
            _wins([(own, own.seat in own.summary.winners) for own in groups[name] if own.summary.winners]),
            _wins([(own, winner == own.seat) for own in groups[name] for winner in own.summary.round_winners]),
        )
        for name in (*LEVELS, PEOPLE)
        if name in groups
    ]


def _wins(games: list[tuple[OwnMatch, bool]]) -> Wins:
    return Wins(sum(won for _, won in games), len(games), sum(1 / len(match.summary.names) for match, _ in games))


class Costs:
    """The stored reviews of unaided matches. They never go stale: only undo alters a finished round, and it is help."""

    def __init__(self, store: TableStore) -> None:
        self._database = store.database

    def missing(self, match: OwnMatch) -> list[int]:
        """The finished rounds, from 0, that have no review yet."""
        rows = self._database.query("SELECT round FROM reviews WHERE match_id = ? AND seat = ?", match.id, match.seat)
        return sorted(set(range(len(match.summary.round_winners))) - {index for (index,) in rows})

    def save(self, match: OwnMatch, index: int, decisions: int, points_lost: float) -> None:
        with self._database.transaction() as connection:
            row = match.id, index, match.seat, decisions, points_lost
            connection.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", row)

    def of(self, match: OwnMatch) -> MatchCost | None:
        """None until a decision of the match has been reviewed."""
        ((decisions, lost),) = self._database.query(
            "SELECT sum(decisions), sum(points_lost) FROM reviews WHERE match_id = ? AND seat = ?", match.id, match.seat
        )
        return MatchCost(match.id, match.updated, decisions, lost) if decisions else None
