"""A browser's results over all its matches: what it won, what its decisions cost, and the level that it plays at."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from comet_cards.app.application import Application
from comet_cards.app.caller import Caller
from comet_cards.app.games import stored_games
from comet_cards.app.jobs import collected
from comet_cards.app.matches import finished_rounds
from comet_cards.app.reviews import reviewed
from comet_cards.bots import LEVELS
from comet_cards.coach.skill import RECENT_ROUNDS, Rating, compare, rating
from comet_cards.errors import NotFoundError, StorageError
from comet_cards.storage.reviews import RoundCost, costs_of, save_cost
from comet_cards.storage.summary import StoredSummary

PEOPLE, OTHER_BOTS = "people", "other_bots"
ROUNDS_TO_REVIEW = 2 * RECENT_ROUNDS
"""The level and its trend need no more. Earlier rounds keep the reviews that they have."""

_NO_COST = RoundCost(0, 0, [0] * len(LEVELS))


@dataclass(frozen=True, slots=True)
class OwnMatch:
    """A match with a finished round, in which the device has exactly one seat."""

    id: str
    seat: int
    updated: float
    summary: StoredSummary
    costs: dict[int, RoundCost]
    """Of the rounds that have been reviewed, by their index."""

    @property
    def opponents(self) -> str:
        """`people` if any other person plays, `other_bots` if a user's bot does, or else the strongest level."""
        others = [bot for seat, bot in enumerate(self.summary.bots) if seat != self.seat]
        if None in others:
            return PEOPLE
        return max(map(str, others), key=LEVELS.index) if set(others) <= set(LEVELS) else OTHER_BOTS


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


@dataclass(frozen=True, slots=True)
class Results:
    unaided: list[Standing]
    helped: list[Standing]
    costs: list[MatchCost]
    """Of the unaided matches, the earliest first."""
    to_review: int
    """How many of their latest rounds have no review yet."""
    rating: Rating | None
    """From the unaided rounds that have been reviewed, once there are enough."""
    practice_rounds: int
    """Practice is counted here and nowhere else."""


async def results(app: Application, caller: Caller) -> Results:
    return _results(await _own_matches(app, caller), damaged=set())


async def review_one_more(app: Application, caller: Caller) -> Results:
    """Review and store the latest round that lacks it. The page repeats this, so work stops when its reader leaves."""
    matches, damaged = await _own_matches(app, caller), set()
    for own, index in _to_review(matches):
        if own.id not in damaged:
            if await _review(app, caller, own, index):
                break
            damaged.add(own.id)
    return _results(matches, damaged)


def _to_review(matches: list[OwnMatch]) -> list[tuple[OwnMatch, int]]:
    """Those of the latest unaided rounds that lack a review, each with its index, the latest first."""
    rounds = (
        (own, index)
        for own in reversed(matches)
        if not own.summary.assisted
        for index in reversed(range(len(own.summary.round_winners)))
    )
    latest = islice(rounds, ROUNDS_TO_REVIEW)
    return [(own, index) for own, index in latest if not (index in own.costs and own.costs[index].comparison)]


async def _review(app: Application, caller: Caller, own: OwnMatch, index: int) -> bool:
    """False if the round cannot be read."""
    try:
        match = await finished_rounds(app, own.id)
    except (StorageError, NotFoundError):
        return False
    if index >= len(match.rounds):
        return False
    if review := await reviewed(app, caller, own.id, match, index, own.seat):
        is_own = review.player.bot is None and review.player.name == own.summary.names[own.seat]
        cost = _NO_COST
        if is_own and (decisions := {decision.after_moves for decision in review.decisions}):
            comparison = await app.run(caller, "reviews", partial(compare, match.rounds[index], decisions))
            cost = RoundCost(len(decisions), review.points_lost, comparison)
        save_cost(app.database, own.id, index, own.seat, cost)
        own.costs[index] = cost
    return True


async def _own_matches(app: Application, caller: Caller) -> list[OwnMatch]:
    """The earliest first."""
    games = await stored_games(app, caller)

    def own() -> Iterator[OwnMatch]:
        for game in reversed(games):
            if game.seat is not None and game.summary and game.summary.round_winners:
                costs = costs_of(app.database, game.id, game.seat)
                yield OwnMatch(game.id, game.seat, game.updated, game.summary, costs)

    return await collected(own())


def _results(matches: list[OwnMatch], damaged: set[str]) -> Results:
    unaided = [own for own in matches if not own.summary.assisted]
    costs = (own.costs[index] for own in unaided for index in sorted(own.costs))
    return Results(
        unaided=_standings(unaided),
        helped=_standings([own for own in matches if own.summary.assisted and not own.summary.practice]),
        costs=[
            MatchCost(own.id, own.updated, decisions, sum(cost.points_lost for cost in own.costs.values()))
            for own in unaided
            if (decisions := sum(cost.decisions for cost in own.costs.values()))
        ],
        to_review=sum(own.id not in damaged for own, _ in _to_review(matches)),
        rating=rating([cost.comparison for cost in costs if cost.decisions and cost.comparison]),
        practice_rounds=sum(len(own.summary.round_winners) for own in matches if own.summary.practice),
    )


def _standings(matches: list[OwnMatch]) -> list[Standing]:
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
        for name in (*LEVELS, OTHER_BOTS, PEOPLE)
        if name in groups
    ]


def _wins(games: list[tuple[OwnMatch, bool]]) -> Wins:
    return Wins(sum(won for _, won in games), len(games), sum(1 / len(match.summary.names) for match, _ in games))
