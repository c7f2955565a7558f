"""A finished round as a browser steps through it, and its review as the browser shows it."""

from dataclasses import dataclass, replace

from comet_cards.coach import review_text
from comet_cards.coach.judging import Verdict, Worth
from comet_cards.coach.review import Decision, RoundReview, owner_in
from comet_cards.game import Match, Round, Rules, View
from comet_cards.table.messages import LogEntry, RoundSnapshot, SeatSnapshot
from comet_cards.table.snapshots import log_entries, notation, result_snapshot, round_snapshot
from comet_cards.table.wire import Words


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
    """The deal, and then one after each move."""
    log: list[LogEntry]


@dataclass(frozen=True, slots=True)
class WorthSnapshot:
    move: str
    margin: Words
    win_chance: float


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
    owners = [owner_in(match, index, number) for number in range(match.rules.players)]
    positions = [match.rounds[index].rewind(0)]
    for move in match.rounds[index].moves:
        positions.append(positions[-1].play(move))
    return Replay(
        seats=[SeatSnapshot(owner.name, owner.bot) for owner in owners],
        totals=list(match.progress[index]),
        frames=[_frame(position, seat) for position in positions],
        log=log_entries(_with_open_stack(positions[-1], seat), [owner.name for owner in owners], you=seat),
    )


def review_snapshot(review: RoundReview, rules: Rules) -> ReviewSnapshot:
    return ReviewSnapshot(
        deal=review_text.on_the_deal(review.deal, rules),
        summary=review_text.in_sum([review]),
        points_lost=review.points_lost,
        decisions=[_decision(decision, rules) for decision in review.decisions],
        swings=[SwingSnapshot(swing.after_moves, swing.margin.mean, swing.margin.error) for swing in review.swings],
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


def _decision(decision: Decision, rules: Rules) -> DecisionSnapshot:
    judgement = decision.judgement

    def snapshot(worth: Worth) -> WorthSnapshot:
        return WorthSnapshot(str(worth.move), review_text.figure(worth.margin, exact=judgement.exact), worth.win_chance)

    return DecisionSnapshot(
        after_moves=decision.after_moves,
        verdict=judgement.verdict,
        points_lost=judgement.points_lost,
        gap=review_text.gap_in_words(judgement),
        exact=judgement.exact,
        played=snapshot(judgement.played),
        rival=snapshot(judgement.rival) if judgement.rival else None,
        remark=review_text.on_the_move(judgement, rules),
        why=judgement.why,
        hindsight=review_text.with_hindsight(decision, rules),
    )
