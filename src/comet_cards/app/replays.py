"""A finished round as a browser steps through it, and its review as the browser shows it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate

from comet_cards.coach import review_text
from comet_cards.coach.ideas import Idea, IdeaKey
from comet_cards.coach.judging import Verdict
from comet_cards.coach.review import Decision, RoundReview, final_margin
from comet_cards.coach.values import Worth
from comet_cards.game import Match, Move, Round, View
from comet_cards.table.snapshots import log_entries, notation, result_snapshot, round_snapshot
from comet_cards.table.updates import LogEntry, RoundSnapshot, SeatSnapshot
from comet_cards.wire import Words


@dataclass(frozen=True, slots=True)
class ReplayFrame:
    round: RoundSnapshot
    hands: list[list[str]]
    stock: list[str]
    told: int
    """How many entries of the log lead up to it."""


@dataclass(frozen=True, slots=True)
class Replay:
    seats: list[SeatSnapshot]
    totals: list[int]
    """Before the round."""
    frames: list[ReplayFrame]
    """One for the start, and then one after each move."""
    log: list[LogEntry]
    first: int
    """How many moves come before the first frame."""


@dataclass(frozen=True, slots=True)
class BetterLine:
    replay: Replay
    moves: list[str]
    opening: Words
    ending: Words


@dataclass(frozen=True, slots=True)
class WorthSnapshot:
    move: str
    margin: Words
    win_chance: float


@dataclass(frozen=True, slots=True)
class IdeaSnapshot:
    key: IdeaKey
    name: Words
    rule: Words


@dataclass(frozen=True, slots=True)
class DecisionSnapshot:
    after_moves: int
    verdict: Verdict
    points_lost: float
    gap: Words
    exact: bool
    played: WorthSnapshot
    rival: WorthSnapshot | None
    remark: Words
    why: Words
    hindsight: Words | None
    hand: list[str]
    why_then: Words | None
    counted_at: int | None
    number: int
    """Which of the player's decisions in the round it is, from 1."""
    lesser: WorthSnapshot | None
    """The move that a best move's reason speaks of."""
    why_opening: Words
    why_retold: Words
    """The reason, for a page on which an earlier one has the same opening."""
    idea: IdeaSnapshot | None


@dataclass(frozen=True, slots=True)
class SwingSnapshot:
    after_moves: int
    margin: float
    error: float


@dataclass(frozen=True, slots=True)
class ReviewSnapshot:
    deal: Words
    summary: Words
    points_lost: float
    decisions: list[DecisionSnapshot]
    swings: list[SwingSnapshot]


def replay(match: Match, index: int, seat: int) -> Replay:
    """Round `index` from `seat`'s side, with every hand: the round must be finished."""
    return _replay(match, index, seat, 0, _positions(match.rounds[index].rewind(0), match.rounds[index].moves))


def better_line(match: Match, index: int, seat: int, decision: Decision) -> BetterLine:
    real, exact = match.rounds[index], decision.judgement.exact
    positions = _positions(real.rewind(decision.after_moves), decision.better_line)
    return BetterLine(
        replay=_replay(match, index, seat, decision.after_moves, positions),
        moves=[str(move) for move in decision.better_line],
        opening=review_text.before_the_line(exact=exact),
        ending=review_text.after_the_line(final_margin(positions[-1], seat), final_margin(real, seat), exact=exact),
    )


def review_snapshot(review: RoundReview, whole: Round) -> ReviewSnapshot:
    positions = _positions(whole.rewind(0), whole.moves)
    return ReviewSnapshot(
        deal=review_text.on_the_deal(review.deal),
        summary=review_text.in_sum([review]),
        points_lost=review.whole_points_lost,
        decisions=[_decision(one, review.number_of(one), positions[one.after_moves]) for one in review.decisions],
        swings=[SwingSnapshot(swing.after_moves, swing.margin.mean, swing.margin.error) for swing in review.swings],
    )


def idea_snapshot(idea: Idea) -> IdeaSnapshot:
    return IdeaSnapshot(idea.key, idea.name, idea.rule)


def _positions(start: Round, moves: Iterable[Move]) -> list[Round]:
    return list(accumulate(moves, Round.play, initial=start))


def _replay(match: Match, index: int, seat: int, first: int, positions: list[Round]) -> Replay:
    owners = match.owners_in(index)
    return Replay(
        seats=[SeatSnapshot(owner.name, owner.bot) for owner in owners],
        totals=list(match.progress[index]),
        frames=[_frame(position, seat) for position in positions],
        log=log_entries(_with_open_stack(positions[-1], seat), [owner.name for owner in owners], you=seat),
        first=first,
    )


def _with_open_stack(round_: Round, seat: int) -> View:
    return replace(round_.view(seat), rules=replace(round_.rules, open_stack=True))


def _frame(round_: Round, seat: int) -> ReplayFrame:
    return ReplayFrame(
        round=round_snapshot(_with_open_stack(round_, seat), result_snapshot(round_)),
        hands=[notation(hand) for hand in round_.hands],
        stock=notation(round_.stock),
        told=len(round_.history),
    )


def _decision(decision: Decision, number: int, round_: Round) -> DecisionSnapshot:
    judgement = decision.judgement

    def snapshot(worth: Worth) -> WorthSnapshot:
        return WorthSnapshot(str(worth.move), review_text.figure(worth.margin, exact=judgement.exact), worth.win_chance)

    return DecisionSnapshot(
        after_moves=decision.after_moves,
        verdict=judgement.verdict,
        points_lost=round(judgement.points_lost),
        gap=review_text.figure(judgement.gap, exact=judgement.exact),
        exact=judgement.exact,
        played=snapshot(judgement.played),
        rival=snapshot(judgement.rival) if judgement.rival else None,
        remark=review_text.on_the_decision(decision),
        why=judgement.why,
        hindsight=review_text.with_hindsight(decision),
        hand=notation(round_.hands[round_.turn]),
        why_then=decision.why_then,
        counted_at=decision.counted_at,
        number=number,
        lesser=snapshot(judgement.lesser) if judgement.lesser else None,
        why_opening=judgement.reason.opening,
        why_retold=judgement.reason.retold().text,
        idea=idea_snapshot(decision.idea) if decision.idea else None,
    )
