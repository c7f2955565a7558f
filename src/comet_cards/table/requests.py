"""Requests for a seat, and who has to agree to them.

A page can be connected with nobody in front of it, so the longer a request waits, the less it depends on any one.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from comet_cards.errors import RefusedError
from comet_cards.game import CometError
from comet_cards.game.players import clean_name
from comet_cards.game.text import Text, message_of, t
from comet_cards.table import seating
from comet_cards.table.state import Presence, Table
from comet_cards.table.timers import Clock, Timers
from comet_cards.table.updates import RequestSnapshot

OWNERS_SECONDS, EVERYONES_SECONDS = 10, 20


@dataclass(slots=True)
class SeatRequest:
    """`device` wants a bot's seat under `name`, or with no name, says that the seat is its player's own."""

    id: int
    device: str
    seat: int
    name: str | None
    decided_by: Literal["owner", "everyone", "anyone"] = "owner"
    agreed: set[str] = field(default_factory=set)

    def owner(self, table: Table) -> str | None:
        return table.seats[self.seat].device if self.name is None else None

    def judges(self, table: Table, presence: Presence) -> set[str]:
        """Who is asked. Where the players cannot decide, so are the host and the server's own machine.

        A player never judges their own request while another device has a seat, since it would show them a second hand.
        """
        players, owner = (table.devices & presence.devices) - {self.device}, self.owner(table)
        hosts = {*presence.trusted, *({table.creator} & presence.devices)}
        if self.device in table.devices and len(table.devices) > 1:
            hosts.discard(self.device)
        if not players:
            return hosts
        if owner in players and self.decided_by == "owner":
            return players & {owner}
        if players == {owner} or self.decided_by == "anyone":
            return players | hosts
        return players

    def is_granted(self, table: Table, presence: Presence) -> bool:
        """One player may give a bot's seat away. A person's seat needs its owner, or else the others who are there."""
        if self.name is not None or self.decided_by == "anyone":
            return bool(self.agreed)
        others = self.judges(table, presence) - {self.owner(table)}
        return self.owner(table) in self.agreed or (bool(others) and others <= self.agreed)

    def snapshot(self, table: Table, presence: Presence, device: str) -> RequestSnapshot:
        judges, seat = self.judges(table, presence), table.seats[self.seat].name
        to_answer = device in judges - self.agreed
        if device != self.device or to_answer:
            text = (
                t("Someone says that they are {name}, and asks to play that seat on another device.", name=seat)
                if self.name is None
                else t("{name} asks to take over from {player}.", name=self.name, player=seat)
            )
        else:
            text = self._advice(table, presence, judges)
        return RequestSnapshot(self.id, text, device == self.device, to_answer, self.seat, self.name)

    def _advice(self, table: Table, presence: Presence, judges: set[str]) -> Text:
        """What the one who asks is told. It names only a place that would show them an Agree button."""
        owner, is_seated = self.owner(table), self.device in table.devices
        try_the_machine = presence.trusts_machine and not is_seated
        if judges - {owner}:
            return t("Waiting for the table to agree.")
        if judges and (table.devices & presence.devices) - {owner, self.device}:
            return t("Agree on your other device. If it does not answer, the others are asked in a moment.")
        if judges and try_the_machine:
            return t("Agree on your other device, or open this table on the machine that runs Comet and agree there.")
        if judges:
            return t("Agree on your other device.")
        if is_seated:
            return t("No other player is here to agree, and you cannot agree to your own request.")
        if try_the_machine:
            return t(
                "No other player is here to agree. Open this table on the machine that runs Comet, and agree there."
            )
        return t("No player is here to agree. Open this table on a device that has a seat at it, and agree there.")


class SeatRequests:
    """The requests that wait at one table. `refuse` tells a device why its request has ended."""

    def __init__(self, clock: Clock, refuse: Callable[[str, str], None], wake: Callable[[], None]) -> None:
        self._refuse, self._wake = refuse, wake
        self.waiting: dict[int, SeatRequest] = {}
        self.timers = Timers[int](clock)
        self._ids = itertools.count(1)

    def add(self, table: Table, device: str, seat: int, name: str | None) -> None:
        seating.check_may_take(table, seat, name)
        if table.seats[seat].device == device:
            raise RefusedError(t("that seat is yours already"))
        for earlier in [request for request in self.waiting.values() if request.device == device]:
            self._end(earlier)
        request = SeatRequest(next(self._ids), device, seat, name and clean_name(name))
        self.waiting[request.id] = request
        self.timers.start(request.id, OWNERS_SECONDS, lambda: self._widen(request))

    def answer(self, table: Table, presence: Presence, device: str, request_id: int, *, agree: bool) -> None:
        if (request := self.waiting.get(request_id)) is None:
            return
        if device == request.device and not agree:
            self._end(request)
        elif device not in request.judges(table, presence):
            raise RefusedError(t("that is for the players to decide"))
        elif agree:
            request.agreed.add(device)
        else:
            self._end(request, t("the table said no"))

    def grant(self, request: SeatRequest, table: Table, presence: Presence, change: Callable[[Table], None]) -> None:
        """Hand the seat over if enough have agreed. A request that can no longer be granted ends."""
        try:
            seating.check_may_take(table, request.seat, request.name)
        except CometError as error:
            self._end(request, message_of(error))
            return
        if request.device not in presence.devices:
            self._end(request)
        elif request.is_granted(table, presence):
            if table.seats[request.seat].device not in request.agreed:
                table = seating.note_unseated(table, request.seat, request.name or table.seats[request.seat].name)
            change(seating.hand_over(table, request.seat, request.device, request.name))
            self._end(request)

    def drop_all(self) -> None:
        """For when the seats that they name have moved."""
        for request in list(self.waiting.values()):
            self._end(request, t("the seats have changed, so ask again"))

    def _widen(self, request: SeatRequest) -> None:
        if request.decided_by == "owner":
            request.decided_by = "everyone"
            self.timers.start(request.id, EVERYONES_SECONDS, lambda: self._widen(request))
        else:
            request.decided_by = "anyone"
        self._wake()

    def _end(self, request: SeatRequest, reason: str | None = None) -> None:
        del self.waiting[request.id]
        self.timers.cancel(request.id)
        if reason:
            self._refuse(request.device, reason)
