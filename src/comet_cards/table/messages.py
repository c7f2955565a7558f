"""Every message between a table and a browser. The browser's own types are generated from these.

Cards and moves travel in notation. A message may gain fields, and never loses one.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from comet_cards.errors import RefusedError
from comet_cards.game import Rules
from comet_cards.game.errors import quoted
from comet_cards.table.automatic import CometPlan, PilePlan
from comet_cards.table.state import Pace, Phase
from comet_cards.table.wire import Incoming, SeatNumber, Words, cause_in

Waiting = Literal["beat", "person", "tap", "warming", "held"]
Delay = Literal["none", "long", "too_long"]


class SeatSetup(Incoming):
    """A person on this device (`name`), a bot (`bot`, named if wanted), or with neither, an open seat."""

    name: str | None = None
    bot: str | None = None


class TableSetup(Incoming):
    rules: Rules
    seats: list[SeatSetup] = Field(max_length=5)
    starter: SeatNumber | None = None
    pace: Pace = "normal"
    hints: bool = False
    autoplay: bool = False


class Sit(Incoming):
    type: Literal["sit"]
    name: str
    seated: int = 0
    """How many seats the device has already, so that a second copy of this message is stale."""


class SetSeat(Incoming):
    """In the lobby: put a bot in a seat, or with no `bot`, leave it open."""

    type: Literal["set_seat"]
    seat: SeatNumber
    bot: str | None = None


class RemoveSeat(Incoming):
    type: Literal["remove_seat"]
    seat: SeatNumber


class AddSeat(Incoming):
    type: Literal["add_seat"]


class SetRules(Incoming):
    """In the lobby: change the house rules, apart from the number of players, and the agreement on hints."""

    type: Literal["set_rules"]
    rules: Rules
    hints: bool


class Play(Incoming):
    type: Literal["play"]
    step: str
    move: str


class Proceed(Incoming):
    """Go on from `step`: start the match, take a turn that offers no choice, be ready, deal, undo or play again.

    A nudge calls the player on turn.
    """

    type: Literal["start", "next", "ready", "deal", "undo", "again", "hint", "nudge"]
    step: str


class SetPlan(Incoming):
    """Choices made in advance for a seat. What is left out stays as it is."""

    type: Literal["plan"]
    seat: SeatNumber
    comet: CometPlan | None = None
    pile: PilePlan | None = None
    autoplay: bool | None = None


class CallComet(Incoming):
    """The "Comet!" control of a shared device, which arms the Comet if anyone on that device holds it."""

    type: Literal["call_comet"]


class Look(Incoming):
    """On a shared device: uncover a seat's hand, or with no seat, cover it."""

    type: Literal["look"]
    seat: SeatNumber | None = None
    choosing: bool = False
    """Hold play, as a hand is about to be uncovered."""


class SetPace(Incoming):
    type: Literal["pace"]
    pace: Pace


class Pause(Incoming):
    type: Literal["pause"]
    paused: bool


class StandIn(Incoming):
    type: Literal["stand_in"]
    seat: SeatNumber


class AskForSeat(Incoming):
    """Ask to take a bot's seat under `name`, or with no name, to have one's own seat on this device."""

    type: Literal["ask_for_seat"]
    seat: SeatNumber
    name: str | None = None


class Answer(Incoming):
    type: Literal["answer"]
    request: int
    agree: bool


class Acknowledge(Incoming):
    """Take one's seats back from a stand-in, or dismiss the news that a seat was lost."""

    type: Literal["back", "dismiss"]


class Ping(Incoming):
    type: Literal["ping"]


Command = (
    Sit | SetSeat | RemoveSeat | AddSeat | SetRules | Play | Proceed | SetPlan | CallComet | Look | SetPace | Pause
    | StandIn | AskForSeat | Answer | Acknowledge | Ping
)  # fmt: skip
_COMMANDS: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


def parse_command(text: str | bytes) -> Command:
    try:
        return _COMMANDS.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = quoted(".".join(map(str, first["loc"])) or "the message")
        raise cause_in(error) or RefusedError(f"that message was not understood: {place} ({first['type']})") from error


@dataclass(frozen=True, slots=True)
class RunSnapshot:
    cards: list[str]
    own: list[str]
    text: Words


@dataclass(frozen=True, slots=True)
class HandSnapshot:
    seat: int
    cards: list[str]
    moves: list[str]
    runs: dict[str, RunSnapshot]
    """For each card that may be led, how far it can go."""


@dataclass(frozen=True, slots=True)
class PileSnapshot:
    cards: list[str]
    """The latest cards of the sequence, the top one last."""
    needed: str | None
    stopped: Words | None
    """Why nothing follows, where all can see that."""


@dataclass(frozen=True, slots=True)
class HandLeft:
    cards: list[str]
    points: int
    arithmetic: str


@dataclass(frozen=True, slots=True)
class ResultSnapshot:
    winner: int
    points: int
    hands: list[HandLeft]


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class LogEntry:
    number: int
    kind: Literal["played", "passed", "drew", "blocked", "out"]
    seat: int
    card: str | None
    pile: int
    text: Words
    spoken: Words


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class SeatSnapshot:
    name: Words | None
    bot: str | None = None
    mine: bool = False
    away: bool = False
    stand_in: bool = False
    ready: bool = False


@dataclass(frozen=True, slots=True)
class PlanSnapshot:
    comet: CometPlan | None
    """None unless the seat holds the Comet."""
    pile: PilePlan
    autoplay: bool
    move: str | None


@dataclass(frozen=True, slots=True)
class RequestSnapshot:
    id: int
    text: Words
    mine: bool
    to_answer: bool


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class Update:
    table: TableSnapshot
    log: list[LogEntry]
    """Entries that follow the ones sent before, or with `fresh_log`, replace them."""
    fresh_log: bool
    type: Literal["update"] = "update"


@dataclass(frozen=True, slots=True)
class Notice:
    """A command was `refused` or came too late (`stale`), this connection is `closed` for good, or a `nudge`."""

    type: Literal["refused", "stale", "closed", "pong", "nudge"]
    text: Words = ""


@dataclass(frozen=True, slots=True)
class AdvisedMove:
    move: str
    win_chance: float
    margin: float


@dataclass(frozen=True, slots=True)
class Advice:
    step: str
    moves: list[AdvisedMove]
    why: Words
    exact: bool
    type: Literal["advice"] = "advice"


Outgoing = Update | Notice | Advice
