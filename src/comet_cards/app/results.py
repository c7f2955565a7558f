"""A browser's results over all its matches: what it won, and what its decisions cost."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from comet_cards.app.application import Application
from comet_cards.app.caller import Caller
from comet_cards.app.games import stored_games
from comet_cards.app.jobs import collected
from comet_cards.app.matches import finished_rounds
from comet_cards.app.reviews import reviewed
from comet_cards.bots import LEVELS
from comet_cards.errors import NotFoundError, StorageError
from comet_cards.storage.reviews import RoundCost, costs_of, save_cost
from comet_cards.storage.summary import StoredSummary

PEOPLE = "people"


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
        """`people` if any other person plays, or else the level of the strongest bot."""
        others = [bot for seat, bot in enumerate(self.summary.bots) if seat != self.seat]
        return PEOPLE if None in others else next(level for level in reversed(LEVELS) if level in others)

    @property
    def to_review(self) -> list[int]:
        rounds = 0 if self.summary.assisted else len(self.summary.round_winners)
        return [index for index in range(rounds) if index not in self.costs]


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
    """How many of their rounds have no review yet."""


async def results(app: Application, caller: Caller) -> Results:
    return _results(await _own_matches(app, caller), damaged=set())


async def review_one_more(app: Application, caller: Caller) -> Results:
    """Review and store the latest round that lacks it. The page repeats this, so work stops when its reader leaves."""
    matches, damaged = await _own_matches(app, caller), set()
    for own in reversed(matches):
        if own.to_review:
            if await _review(app, caller, own, own.to_review[-1]):
                break
            damaged.add(own.id)
    return _results(matches, damaged)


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
        own.costs[index] = RoundCost(len(review.decisions), review.points_lost) if is_own else RoundCost(0, 0)
        save_cost(app.database, own.id, index, own.seat, own.costs[index])
    return True


async def _own_matches(app: Application, caller: Caller) -> list[OwnMatch]:
    """The earliest first."""
    games = await stored_games(app, caller)

    def own() -> Iterator[OwnMatch]:
        for game in reversed(games):
            if game.seat is not None and game.summary and game.summary.round_winners:
                try:
                    costs = costs_of(app.database, game.id, game.seat)
                except StorageError:  # They could not be stored again either, so they count as done.
                    costs = dict.fromkeys(range(len(game.summary.round_winners)), RoundCost(0, 0))
                yield OwnMatch(game.id, game.seat, game.updated, game.summary, costs)

    return await collected(own())


def _results(matches: list[OwnMatch], damaged: set[str]) -> Results:
    unaided = [own for own in matches if not own.summary.assisted]
    return Results(
        unaided=_standings(unaided),
        helped=_standings([own for own in matches if own.summary.assisted]),
        costs=[
            MatchCost(own.id, own.updated, decisions, sum(cost.points_lost for cost in own.costs.values()))
            for own in unaided
            if (decisions := sum(cost.decisions for cost in own.costs.values()))
        ],
        to_review=sum(len(own.to_review) for own in unaided if own.id not in damaged),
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
        for name in (*LEVELS, PEOPLE)
        if name in groups
    ]


def _wins(games: list[tuple[OwnMatch, bool]]) -> Wins:
    return Wins(sum(won for _, won in games), len(games), sum(1 / len(match.summary.names) for match, _ in games))
