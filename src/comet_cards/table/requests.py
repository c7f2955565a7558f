"""Requests for a seat, and who has to agree to them."""

from dataclasses import dataclass, field

from comet_cards.game.text import t
from comet_cards.table.messages import RequestSnapshot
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
        """Who is asked. If no other player is there: the host, and `trusted` devices on the server's own machine."""
        players = table.devices & present
        owner = table.seats[self.seat].device
        if self.name is None and owner in players:
            return {owner}
        return players - {self.device} or trusted | ({table.host} & present)

    def is_granted(self, judges: set[str]) -> bool:
        """One player may give a bot's seat away. A person's seat needs everyone who is there."""
        return bool(self.agreed) and (self.name is not None or judges <= self.agreed)

    def snapshot(self, table: Table, device: str, judges: set[str]) -> RequestSnapshot:
        seat = table.seats[self.seat].name
        text = (
            t("Someone says that they are {name}, and asks to play that seat on another device.", name=seat)
            if self.name is None
            else t("{name} asks to take over from {player}.", name=self.name, player=seat)
        )
        to_answer = device in judges - self.agreed
        if device == self.device and not to_answer:
            text = (
                t("Waiting for the table to agree.")
                if judges
                else t(
                    "No other player is here to agree. Open this table on the machine that runs Comet, and agree there."
                )
            )
        return RequestSnapshot(self.id, text, device == self.device, to_answer)
