"""What a browser sends to a table. Cards and moves travel in notation."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from comet_cards.errors import RefusedError
from comet_cards.game import Rules
from comet_cards.game.errors import quoted
from comet_cards.table.automatic import CometPlan, PilePlan
from comet_cards.table.state import Pace
from comet_cards.wire import Incoming, SeatNumber, cause_in


class SeatSetup(Incoming):
    """A person on this device (`name`), a bot (`bot`, named if wanted), or with neither, an open seat."""

    name: str | None = None
    bot: str | None = None


class TableHabits(Incoming):
    """What every new table is told of how its player likes to play."""

    pace: Pace = "normal"
    autoplay: bool = False


class TableSetup(TableHabits):
    rules: Rules
    seats: list[SeatSetup] = Field(max_length=5)
    starter: SeatNumber | None = None
    hints: bool = False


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

    A nudge calls the player on turn. A skip hurries one who is alone with bots to their next choice.
    """

    type: Literal["start", "next", "ready", "deal", "undo", "again", "hint", "nudge", "skip"]
    step: str


class SetPlan(Incoming):
    """Choices made in advance for a seat. What is left out stays as it is."""

    type: Literal["plan"]
    seat: SeatNumber
    comet: CometPlan | None = None
    pile: PilePlan | None = None
    autoplay: bool | None = None
    moments: bool | None = None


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


Manage = SetSeat | RemoveSeat | AddSeat | SetRules | SetPace | Pause | StandIn
Command = Manage | Sit | Play | Proceed | SetPlan | CallComet | Look | AskForSeat | Answer | Acknowledge | Ping
_COMMANDS: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


def parse_command(text: str | bytes) -> Command:
    try:
        return _COMMANDS.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = quoted(".".join(map(str, first["loc"])) or "the message")
        raise cause_in(error) or RefusedError(f"that message was not understood: {place} ({first['type']})") from error
