"""A finished round as a browser steps through it, and its review as the browser shows it."""

from dataclasses import dataclass, replace

from comet_cards.coach import review_text
from comet_cards.coach.judging import Verdict, Worth
from comet_cards.coach.review import Decision, RoundReview, owner_in
from comet_cards.game import Match, Round, Rules, View
from comet_cards.table.messages import LogEntry, RoundPicture, SeatPicture
from comet_cards.table.pictures import log_entries, notation, result_picture, round_picture


@dataclass(frozen=True, slots=True)
class ReplayFrame:
    round: RoundPicture
    hands: list[list[str]]
    stock: list[str]
    told: int
    """How many entries of the log lead up to it."""


@dataclass(frozen=True, slots=True)
class Replay:
    seats: list[SeatPicture]
    totals: list[int]
    """Before the round."""
    frames: list[ReplayFrame]
    """The deal, and then one after each move."""
    log: list[LogEntry]


@dataclass(frozen=True, slots=True)
class WorthPicture:
    move: str
    margin: str
    win_chance: float


@dataclass(frozen=True, slots=True)
class DecisionPicture:
    after_moves: int
    verdict: Verdict
    points_lost: float
    gap: str
    exact: bool
    played: WorthPicture
    rival: WorthPicture | None
    remark: str
    why: str
    hindsight: str | None


@dataclass(frozen=True, slots=True)
class SwingPicture:
    after_moves: int
    margin: float
    error: float


@dataclass(frozen=True, slots=True)
class ReviewPicture:
    deal: str
    summary: str
    points_lost: float
    decisions: list[DecisionPicture]
    swings: list[SwingPicture]


def replay(match: Match, index: int, seat: int) -> Replay:
    """Round `index` from `seat`'s side, with every hand: the round must be finished."""
    owners = [owner_in(match, index, number) for number in range(match.rules.players)]
    positions = [match.rounds[index].rewind(0)]
    for move in match.rounds[index].moves:
        positions.append(positions[-1].play(move))
    return Replay(
        seats=[SeatPicture(owner.name, owner.bot) for owner in owners],
        totals=list(match.progress[index]),
        frames=[_frame(position, seat) for position in positions],
        log=log_entries(_with_open_stack(positions[-1], seat), [owner.name for owner in owners], you=seat),
    )


def review_picture(review: RoundReview, rules: Rules) -> ReviewPicture:
    return ReviewPicture(
        deal=review_text.on_the_deal(review.deal, rules),
        summary=review_text.in_sum([review]),
        points_lost=review.points_lost,
        decisions=[_decision(decision, rules) for decision in review.decisions],
        swings=[SwingPicture(swing.after_moves, swing.margin.mean, swing.margin.error) for swing in review.swings],
    )


def _with_open_stack(round_: Round, seat: int) -> View:
    return replace(round_.view(seat), rules=replace(round_.rules, open_stack=True))


def _frame(round_: Round, seat: int) -> ReplayFrame:
    return ReplayFrame(
        round=round_picture(_with_open_stack(round_, seat), result_picture(round_)),
        hands=[notation(hand) for hand in round_.hands],
        stock=notation(round_.stock),
        told=len(round_.history),
    )


def _decision(decision: Decision, rules: Rules) -> DecisionPicture:
    judgement = decision.judgement

    def picture(worth: Worth) -> WorthPicture:
        return WorthPicture(str(worth.move), review_text.figure(worth.margin, exact=judgement.exact), worth.win_chance)

    return DecisionPicture(
        after_moves=decision.after_moves,
        verdict=judgement.verdict,
        points_lost=judgement.points_lost,
        gap=review_text.gap_in_words(judgement),
        exact=judgement.exact,
        played=picture(judgement.played),
        rival=picture(judgement.rival) if judgement.rival else None,
        remark=review_text.on_the_move(judgement, rules),
        why=judgement.why,
        hindsight=review_text.with_hindsight(decision, rules),
    )
