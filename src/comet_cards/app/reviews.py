"""Looking back at a finished round: its replay, its review, and practice from any point of it."""

from dataclasses import dataclass
from functools import partial

from pydantic import Field

from comet_cards.app import replays
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.jobs import until_ready
from comet_cards.app.matches import finished_rounds
from comet_cards.app.tables import NewTable, create_practice
from comet_cards.bots.levels import BUILT_IN
from comet_cards.coach.retries import retry
from comet_cards.coach.review import Decision, RoundReview, first_person, review_round, view_in
from comet_cards.errors import NotFoundError
from comet_cards.game import Match, Move, Player, SetupError
from comet_cards.game.rulebook import house_rules
from comet_cards.game.text import t
from comet_cards.storage.games import seat_in, table_of
from comet_cards.storage.played import only_seats
from comet_cards.table.messages import SeatSetup, TableHabits, TableSetup
from comet_cards.table.seating import DEFAULT_BOT
from comet_cards.wire import Incoming, Words


@dataclass(frozen=True, slots=True)
class MatchToReview:
    names: tuple[str, ...]
    seat: int
    """The caller's own, or else the first person's."""
    rounds: int
    house_rules: tuple[Words, ...]
    assisted: bool
    piles: int
    table: str | None
    """The code of the match's table, for a caller who sat at it."""
    round_names: list[list[str]]
    """Whose each seat was in each round."""
    own_seats: list[int | None]
    """The caller's seat in each round in which they played exactly one."""


class PracticeStart(TableHabits):
    after_moves: int


class RetriedMove(Incoming):
    after_moves: int
    move: str = Field(max_length=20)


@dataclass(frozen=True, slots=True)
class RetryVerdict:
    is_right: bool
    title: Words
    text: Words


async def match_to_review(app: Application, caller: Caller, match_id: str) -> MatchToReview:
    match, own = await finished_rounds(app, match_id), only_seats(app.database, caller.device, match_id)
    seat = own[max(own)] if own else seat_in(app.database, caller.device, match_id)
    indexes = range(len(match.rounds))
    return MatchToReview(
        names=match.names,
        seat=first_person(match.owners) if seat is None else seat,
        rounds=len(match.rounds),
        house_rules=house_rules(match.rules),
        assisted=match.assisted,
        piles=match.rules.sequences,
        table=table_of(app.database, caller.device, match_id),
        round_names=[[owner.name for owner in match.owners_in(index)] for index in indexes],
        own_seats=[own.get(index) for index in indexes],
    )


async def replay(app: Application, match_id: str, number: int, seat: int) -> replays.Replay:
    return replays.replay(await match_with_round(app, match_id, number, seat), number - 1, seat)


async def review(
    app: Application, caller: Caller, match_id: str, number: int, seat: int
) -> replays.ReviewSnapshot | None:
    """None while the coach is getting ready: ask again."""
    match = await match_with_round(app, match_id, number, seat)
    found = await reviewed(app, caller, match_id, match, number - 1, seat)
    return replays.review_snapshot(found, match.rounds[number - 1]) if found else None


async def reviewed(
    app: Application, caller: Caller, match_id: str, match: Match, index: int, seat: int
) -> RoundReview | None:
    if not app.jobs.is_ready():
        return None
    key = "review", match_id, index, seat, match.rounds[index].moves  # After an undo, a round can end another way.
    return await app.run(caller, "reviews", partial(review_round, match, index, seat), key=key)


async def better_line(
    app: Application, caller: Caller, match_id: str, number: int, seat: int, after_moves: int
) -> replays.BetterLine:
    match = await match_with_round(app, match_id, number, seat)
    mistake = await _mistake(app, caller, match_id, match, number - 1, seat, after_moves)
    return replays.better_line(match, number - 1, seat, mistake)


async def retry_mistake(
    app: Application, caller: Caller, match_id: str, number: int, seat: int, tried: RetriedMove
) -> RetryVerdict:
    match, move = await match_with_round(app, match_id, number, seat), Move.parse(tried.move)
    mistake = await _mistake(app, caller, match_id, match, number - 1, seat, tried.after_moves)
    round_ = match.rounds[number - 1].rewind(mistake.after_moves)
    round_.play(move)  # The referee says why, if it is not legal.
    work = partial(retry, view_in(match, number - 1, round_, seat), mistake.judgement.played.move, move)
    return RetryVerdict(*await app.run(caller, "hints", work))


async def practise(
    app: Application, caller: Caller, match_id: str, number: int, seat: int, start: PracticeStart
) -> NewTable:
    match = await match_with_round(app, match_id, number, seat)
    round_ = match.rounds[number - 1]
    if start.after_moves not in range(len(round_.moves)):
        raise SetupError(t("practice can start after 0 to {last} moves of this round", last=len(round_.moves) - 1))
    seats = [_practice_seat(match.owners_in(number - 1)[at], own=at == seat) for at in range(match.rules.players)]
    setup = TableSetup(rules=match.rules, seats=seats, pace=start.pace, autoplay=start.autoplay)
    return create_practice(app, caller, setup, round_.rewind(start.after_moves))


async def match_with_round(app: Application, match_id: str, number: int, seat: int) -> Match:
    """The match, if it has that seat and that finished round, counted from 1."""
    match = await finished_rounds(app, match_id)
    if not 1 <= number <= len(match.rounds):
        raise NotFoundError(t("that match has no such finished round"))
    match.rules.check_seat(seat)
    return match


async def _mistake(
    app: Application, caller: Caller, match_id: str, match: Match, index: int, seat: int, after_moves: int
) -> Decision:
    await until_ready(app.jobs)
    found = await reviewed(app, caller, match_id, match, index, seat)
    for mistake in found.mistakes if found else ():
        if mistake.after_moves == after_moves:
            return mistake
    raise NotFoundError(t("the coach marked no mistake at that move"))


def _practice_seat(player: Player, *, own: bool) -> SeatSetup:
    if own:
        return SeatSetup(name=player.name)
    return SeatSetup(name=player.name, bot=player.bot if player.bot in BUILT_IN else DEFAULT_BOT)
