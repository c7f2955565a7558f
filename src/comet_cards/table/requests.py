"""Requests for a seat, and who has to agree to them."""

from dataclasses import dataclass, field

from comet_cards.table.messages import RequestPicture
from comet_cards.table.state import Table


@dataclass(slots=True)
class SeatRequest:
    """`device` wants a bot's seat under `name`, or with no name, says that the seat is its player's own."""

    id: int
    device: str
    seat: int
    name: str | None
    agreed: set[str] = field(default_factory=set)

    def judges(self, table: Table, present: frozenset[str], trusted: set[str]) -> set[str]:
        """Who is asked. `trusted` devices, on the server's own machine, step in when no player is there."""
        players = table.devices & present
        owner = table.seats[self.seat].device
        if self.name is None and owner in players:
            return {owner}
        if players:
            return players if self.name is not None else players - {self.device}
        return trusted | ({table.host} & present)

    def is_granted(self, judges: set[str]) -> bool:
        """One player may give a bot's seat away. A person's seat needs everyone who is there."""
        return bool(self.agreed) and (self.name is not None or judges <= self.agreed)

    def picture(self, table: Table, device: str, judges: set[str]) -> RequestPicture:
        seat = table.seats[self.seat].name
        text = (
            f"Someone says that they are {seat}, and asks to play that seat on another device."
            if self.name is None
            else f"{self.name} asks to take over from {seat}."
        )
        return RequestPicture(self.id, text, device == self.device, device in judges - self.agreed)
