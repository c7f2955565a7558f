"""What a table sends to a browser. The browser's own types are generated from these.

Cards and moves travel in notation. A message may gain fields, and never loses one. None is changed once it is made, but
they are not frozen, which would make each cost twice as much.
"""

from dataclasses import dataclass, field
from typing import Literal

from comet_cards.game import Rules
from comet_cards.table.automatic import CometPlan, PilePlan
from comet_cards.table.state import Pace, Phase
from comet_cards.wire import Words

Waiting = Literal["beat", "person", "tap", "warming", "held"]
Delay = Literal["none", "long", "too_long"]


@dataclass(slots=True)
class RunSnapshot:
    cards: list[str]
    own: list[str]
    text: Words


@dataclass(slots=True)
class HandSnapshot:
    seat: int
    cards: list[str]
    moves: list[str]
    runs: dict[str, RunSnapshot]
    """For each card that may be led, how far it can go."""


@dataclass(slots=True)
class PileSnapshot:
    cards: list[str]
    """The latest cards of the sequence, the top one last."""
    needed: str | None
    stopped: Words | None
    """Why nothing follows, where all can see that."""


@dataclass(slots=True)
class HandLeft:
    cards: list[str]
    points: int
    arithmetic: str


@dataclass(slots=True)
class ResultSnapshot:
    winner: int
    points: int
    hands: list[HandLeft]


@dataclass(slots=True)
class RoundSnapshot:
    """A round as one seat, or a spectator, sees it."""

    dealer: int
    turn: int
    lead_pile: int | None
    piles: list[PileSnapshot]
    blocked: bool
    """Whether the piles are those that a block has just cleared."""
    hand_sizes: list[int]
    stock: int | None
    gone: list[str] | None
    """None with a closed stack."""
    hand: HandSnapshot | None
    result: ResultSnapshot | None


@dataclass(slots=True)
class LogEntry:
    number: int
    kind: Literal["played", "passed", "drew", "blocked", "out"]
    seat: int
    card: str | None
    pile: int
    text: Words
    spoken: Words


@dataclass(slots=True)
class MatchSnapshot:
    id: str
    names: tuple[str, ...]
    """Of those who play this round, or played it."""
    round_number: int
    totals: list[int]
    progress: list[list[int]]
    """Between rounds, the totals after each round so far."""
    winners: list[int]
    verdict: Words | None
    last_choice: int
    """Between rounds, the number of the latest round in which the reader had a choice. Otherwise 0."""


@dataclass(slots=True)
class SeatSnapshot:
    name: Words | None
    bot: str | None = None
    mine: bool = False
    away: bool = False
    stand_in: bool = False
    ready: bool = False


@dataclass(slots=True)
class PlanSnapshot:
    comet: CometPlan | None
    """None unless the seat holds the Comet."""
    pile: PilePlan
    autoplay: bool
    move: str | None
    moments: bool
    """Whether the seat is asked about the Comet only at a few moments."""


@dataclass(slots=True)
class RequestSnapshot:
    id: int
    text: Words
    mine: bool
    to_answer: bool
    seat: int
    name: str | None
    """The latecomer's, or None if the seat's own player asks."""


@dataclass(slots=True)
class TableSnapshot:
    code: str
    step: str
    round_key: str
    """Changes with every deal, undo and new match."""
    phase: Phase
    rules: Rules
    house_rules: tuple[Words, ...]
    seats: list[SeatSnapshot]
    spectators: int
    pace: Pace
    beat: float
    paused: bool
    waiting: Waiting
    looking: int | None
    """The seat for which play is held while it looks at its cards on a shared device."""
    choosing: bool
    """Whether play is held for a look that has not begun."""
    delay: Delay
    """How long the person on turn has kept the others waiting: enough for a nudge, or for a stand-in."""
    shared: bool
    """Whether this device's hands are covered until they are asked for."""
    private: bool
    """Whether one person is alone with bots, so that the game may wait for them without giving anything away."""
    hand_over: int | None
    """The seat to which this shared device must go."""
    may_manage: bool
    hints: bool
    """Whether the table has agreed to hints."""
    may_hint: bool
    may_undo: bool
    duplicate: str | None
    """The code of the daily deal or the challenge that is played here."""
    practice: bool
    unseated: list[Words]
    """News of seats that this device has lost."""
    requests: list[RequestSnapshot]
    trouble: Words | None
    match: MatchSnapshot | None
    round: RoundSnapshot | None
    plan: PlanSnapshot | None
    flowing: bool
    """Whether a run is going down as one motion, with no update for a pass alone."""


@dataclass(slots=True)
class Update:
    table: TableSnapshot
    log: list[LogEntry]
    """Entries that follow the ones sent before, or with `fresh_log`, replace them."""
    fresh_log: bool
    type: Literal["update"] = "update"
    spoken: list[Words] = field(default_factory=list)
    """What a screen reader is to say now."""
    missed: Words = ""
    """At the end of a skip, what went by."""


@dataclass(slots=True)
class Notice:
    """A command was `refused` or came too late (`stale`), this connection is `closed` for good, or a `nudge`."""

    type: Literal["refused", "stale", "closed", "pong", "nudge"]
    text: Words = ""


@dataclass(slots=True)
class AdvisedMove:
    move: str
    win_chance: float
    margin: float


@dataclass(slots=True)
class Advice:
    step: str
    moves: list[AdvisedMove]
    why: Words
    exact: bool
    type: Literal["advice"] = "advice"


Outgoing = Update | Notice | Advice
