"""A browser's results over all its matches: what it won, what its decisions cost, and the level that it plays at."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, takewhile
from operator import eq

from comet_cards.app.backup.course import round_course
from comet_cards.app.backup.format import first_id
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.jobs import collected
from comet_cards.app.games import stored_games
from comet_cards.app.matches import finished_rounds
from comet_cards.app.replays import IdeaSnapshot, idea_snapshot
from comet_cards.app.reviews import reviewed
from comet_cards.bots import LEVELS
from comet_cards.coach.ideas import IDEAS
from comet_cards.coach.skill import RECENT_ROUNDS, Rating, compare, rating, rounds_needed
from comet_cards.errors import NotFoundError, StorageError
from comet_cards.storage.played import only_seats
from comet_cards.storage.reviews import RoundCost, costs_of, save_cost
from comet_cards.storage.summary import StoredSummary

PEOPLE, OTHER_BOTS = "people", "other_bots"
ROUNDS_TO_REVIEW = 2 * RECENT_ROUNDS
"""The level and its trend need no more. Earlier rounds keep the reviews that they have."""

_NO_COST = RoundCost(0, 0, [0] * len(LEVELS), {})


@dataclass(frozen=True, slots=True)
class OwnMatch:
    """A match with a finished round in which the device played exactly one seat."""

    id: str
    seats: dict[int, int]
    """The device's seat in each such round, by the round's index."""
    updated: float
    summary: StoredSummary
    costs: dict[int, RoundCost]
    """Of the rounds that have been reviewed, by their index."""
    shared: int = 0
    """How many first rounds are left out, because they count in a copy from which this one has parted."""

    @property
    def opponents(self) -> str:
        """`people` if any other person plays, `other_bots` if a user's bot does, or else the strongest level."""
        others = [bot for seat, bot in enumerate(self.summary.bots) if seat != self.seats[max(self.seats)]]
        if None in others:
            return PEOPLE
        return max(map(str, others), key=LEVELS.index) if set(others) <= set(LEVELS) else OTHER_BOTS

    @property
    def won(self) -> bool | None:
        """None until the match is over, and unless the device played more than half its rounds in one seat."""
        ((seat, rounds),) = Counter(self.seats.values()).most_common(1)
        counts = self.summary.winners and 2 * rounds > len(self.summary.round_winners) - self.shared
        return seat in self.summary.winners if counts else None

    def after(self, shared: int) -> "OwnMatch":
        seats = {index: seat for index, seat in self.seats.items() if index >= shared}
        costs = {index: cost for index, cost in self.costs.items() if index in seats}
        return replace(self, seats=seats, costs=costs, shared=shared)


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
class IdeaCost:
    idea: IdeaSnapshot
    points_lost: int
    rounds: int
    """How many of the latest rounds with a choice were counted."""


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
    rounds_needed: int
    """How many more rounds the coach asks for before it names a level."""
    costliest: IdeaCost | None
    next_opponent: str | None
    """The level above the strongest that has been beaten in an unaided match. None once that is `expert`."""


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
        for index in sorted(own.seats, reverse=True)
    )
    latest = islice(rounds, ROUNDS_TO_REVIEW)
    return [(own, index) for own, index in latest if not (index in own.costs and own.costs[index].is_whole)]


async def _review(app: Application, caller: Caller, own: OwnMatch, index: int) -> bool:
    """False if the round cannot be read."""
    try:
        match = await finished_rounds(app, own.id)
    except (StorageError, NotFoundError):
        return False
    if index >= len(match.rounds):
        return False
    if review := await reviewed(app, caller, own.id, match, index, own.seats[index]):
        cost = _NO_COST
        if decisions := {decision.after_moves for decision in review.decisions}:
            comparison = await app.run(caller, "reviews", partial(compare, match.rounds[index], decisions))
            cost = RoundCost(len(decisions), review.points_lost, comparison, review.lost_by_idea)
        save_cost(app.database, own.id, index, own.seats[index], cost)
        own.costs[index] = cost
    return True


async def _own_matches(app: Application, caller: Caller) -> list[OwnMatch]:
    """The earliest first."""
    games = await stored_games(app, caller)

    def own() -> Iterator[OwnMatch]:
        for game in reversed(games):
            finished = len(game.summary.round_winners) if game.summary else 0  # An undo can reopen a round.
            seats = {at: seat for at, seat in only_seats(app.database, caller.device, game.id).items() if at < finished}
            if game.summary and seats:
                costs = {
                    index: cost
                    for seat in set(seats.values())
                    for index, cost in costs_of(app.database, game.id, seat).items()
                    if seats.get(index) == seat
                }
                yield OwnMatch(game.id, seats, game.updated, game.summary, costs)

    matches, copies = [], defaultdict[str, list[OwnMatch]](list)
    for match in await collected(own()):
        earlier = copies[first_id(match.id)]
        shared = max([await _shared_rounds(app, match, copy) for copy in earlier], default=0)
        earlier.append(match)
        if (match := match.after(shared) if shared else match).seats:
            matches.append(match)
    return matches


async def _shared_rounds(app: Application, *copies: OwnMatch) -> int:
    """How many rounds two copies of a match finished before they parted."""
    try:
        courses = [map(round_course, (await finished_rounds(app, copy.id)).rounds) for copy in copies]
    except (StorageError, NotFoundError):
        return 0
    return sum(takewhile(bool, map(eq, *courses)))


def _results(matches: list[OwnMatch], damaged: set[str]) -> Results:
    unaided = [own for own in matches if not own.summary.assisted]
    costs = [cost for own in unaided for _, cost in sorted(own.costs.items()) if cost.decisions]
    compared, standings = [cost.comparison for cost in costs if cost.comparison], _standings(unaided)
    return Results(
        unaided=standings,
        helped=_standings([own for own in matches if own.summary.assisted and not own.summary.practice]),
        costs=[
            MatchCost(own.id, own.updated, decisions, sum(cost.points_lost for cost in own.costs.values()))
            for own in unaided
            if (decisions := sum(cost.decisions for cost in own.costs.values()))
        ],
        to_review=sum(own.id not in damaged for own, _ in _to_review(matches)),
        rating=rating(compared),
        practice_rounds=sum(len(own.seats) for own in matches if own.summary.practice),
        rounds_needed=rounds_needed(compared),
        costliest=_costliest(costs[-RECENT_ROUNDS:]),
        next_opponent=_next_opponent(standings),
    )


def _costliest(costs: list[RoundCost]) -> IdeaCost | None:
    rounds = [cost.ideas for cost in costs if cost.ideas is not None]
    lost = {key: round(sum(ideas.get(key, 0) for ideas in rounds)) for key in IDEAS}
    key = max(lost, key=lost.__getitem__)
    return IdeaCost(idea_snapshot(IDEAS[key]), lost[key], len(rounds)) if lost[key] else None


def _next_opponent(standings: list[Standing]) -> str | None:
    """The ladder starts above `random`."""
    beaten = [LEVELS.index(each.opponents) for each in standings if each.opponents in LEVELS and each.matches.won]
    return next(iter(LEVELS[max(beaten, default=0) + 1 :]), None)


def _standings(matches: list[OwnMatch]) -> list[Standing]:
    """By opponents, the weakest first. A match counts once it is over, and a round once it is finished."""
    groups = defaultdict(list)
    for match in matches:
        groups[match.opponents].append(match)
    return [
        Standing(
            name,
            _wins([(own, won) for own in groups[name] if (won := own.won) is not None]),
            _wins(
                [(own, own.summary.round_winners[at] == seat) for own in groups[name] for at, seat in own.seats.items()]
            ),
        )
        for name in (*LEVELS, OTHER_BOTS, PEOPLE)
        if name in groups
    ]


def _wins(games: list[tuple[OwnMatch, bool]]) -> Wins:
    return Wins(sum(won for _, won in games), len(games), sum(1 / len(match.summary.names) for match, _ in games))
