"""A table in memory: its connections and its clock. Every change is stored before anyone is told of it."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from comet_cards.errors import LimitError, RefusedError, StorageError
from comet_cards.game import CometError, Move
from comet_cards.game.players import clean_name
from comet_cards.game.text import message_of, t
from comet_cards.table import playing, seating
from comet_cards.table.hints import Hints
from comet_cards.table.limits import MAX_WATCHERS
from comet_cards.table.messages import Notice
from comet_cards.table.pacing import Clock, Pacer, Thinker, automatic_move
from comet_cards.table.requests import SeatRequest
from comet_cards.table.state import Presence, Table
from comet_cards.table.watchers import Scene, Watcher

_RETRY_SECONDS = 3


@dataclass(frozen=True, slots=True)
class Services:
    save: Callable[[Table, Table | None], None]
    """Store a table, given the one that is stored now. Raises StorageError."""
    clock: Clock
    thinker: Thinker
    seed: Callable[[], int | None] = lambda: None
    """The seed of each new match. With None, the operating system shuffles."""


class LiveTable:
    def __init__(self, table: Table, services: Services) -> None:
        self.table, self.services = table, services
        self.watchers: list[Watcher] = []
        self.pacer = Pacer(services.clock, services.thinker, self._move_by_itself, self.settle)
        self.hints = Hints(services.thinker)
        self.ready: set[str] = set()
        self.idle_since = services.clock.time()
        self._requests: dict[int, SeatRequest] = {}
        self._request_ids = itertools.count(1)
        self._trouble: str | None = None

    @property
    def presence(self) -> Presence:
        looking = next((watcher.looking for watcher in self.watchers if watcher.looking is not None), None)
        return Presence(frozenset(watcher.device for watcher in self.watchers), looking)

    def join(self, watcher: Watcher) -> None:
        crowd = self.watchers if watcher.device not in self.table.devices else self._watchers_on(watcher.device)
        if len(crowd) >= MAX_WATCHERS:
            raise LimitError(t("this table is crowded: the limit is {limit} connections", limit=MAX_WATCHERS))
        self.change(seating.welcome_back(self.table, watcher.device))
        self.watchers.append(watcher)
        self.settle()

    def leave(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        self.idle_since = self.services.clock.time()
        self.settle()

    def close(self) -> None:
        """The pacer refers back to the table, so without this neither is freed until a full garbage collection."""
        self.pacer.stop()
        self.hints.cancel()
        del self.pacer

    def change(self, table: Table) -> None:
        """Store `table`, and only then make it the table. `settle` tells the watchers."""
        if table is self.table:
            return
        self.services.save(table, self.table)
        moved = table.step != self.table.step
        self.table, self._trouble = table, None
        if moved:
            self.ready.clear()
        for watcher in self.watchers:
            if watcher.looking not in table.seats_of(watcher.device) or (moved and not self._is_asked(watcher.looking)):
                watcher.looking = None

    def settle(self) -> None:
        """Do what has become due, run the clock, and show everyone the table."""
        try:
            self._grant_requests()
            if self.ready and self.presence.devices & self.table.devices <= self.ready:
                self.change(playing.deal(self.table))
        except StorageError as error:
            self._trouble = message_of(error)
        presence = self.presence
        self.pacer.follow(self.table, presence)
        scene = Scene(self.table, presence, self.pacer.waiting, self.ready, self._trouble)
        judged = [(request, self._judges(request)) for request in self._requests.values()]
        for watcher in self.watchers:
            watcher.show(scene, [request.snapshot(self.table, watcher.device, judges) for request, judges in judged])

    def ask_for_seat(self, device: str, seat: int, name: str | None) -> None:
        seating.check_may_take(self.table, seat, name)
        if self.table.seats[seat].device == device:
            raise RefusedError(t("that seat is yours already"))
        self._requests = {number: request for number, request in self._requests.items() if request.device != device}
        request = SeatRequest(next(self._request_ids), device, seat, name and clean_name(name))
        self._requests[request.id] = request

    def answer(self, device: str, request_id: int, *, agree: bool) -> None:
        request = self._requests.get(request_id)
        if request is None:
            return
        if device == request.device and not agree:
            del self._requests[request_id]
        elif device not in self._judges(request):
            raise RefusedError(t("that is for the players to decide"))
        elif agree:
            request.agreed.add(device)
        else:
            self._turn_down(request, t("the table said no"))

    def _grant_requests(self) -> None:
        for request in list(self._requests.values()):
            try:
                seating.check_may_take(self.table, request.seat, request.name)
            except CometError as error:
                self._turn_down(request, message_of(error))
                continue
            if not self._watchers_on(request.device):
                del self._requests[request.id]
            elif request.is_granted(self._judges(request)):
                self.change(seating.hand_over(self.table, request.seat, request.device, request.name))
                del self._requests[request.id]

    def drop_requests(self) -> None:
        """For when the seats that they name have moved."""
        for request in list(self._requests.values()):
            self._turn_down(request, t("the seats have changed, so ask again"))

    def _turn_down(self, request: SeatRequest, reason: str) -> None:
        del self._requests[request.id]
        for watcher in self._watchers_on(request.device):
            watcher.send(Notice("refused", reason))

    def _judges(self, request: SeatRequest) -> set[str]:
        trusted = {watcher.device for watcher in self.watchers if watcher.trusted}
        return request.judges(self.table, self.presence.devices, trusted)

    def _watchers_on(self, device: str) -> list[Watcher]:
        return [watcher for watcher in self.watchers if watcher.device == device]

    def _is_asked(self, seat: int | None) -> bool:
        table = self.table
        on_turn = table.phase == "playing" and table.started().round.turn == seat
        return on_turn and automatic_move(table, private=False) is None

    def _move_by_itself(self, move: Move | None) -> None:
        try:
            self.change(playing.play(self.table, move) if move else playing.play_for_bot(self.table))
        except StorageError as error:
            self._trouble = message_of(error)
            self.pacer.rest(_RETRY_SECONDS)
        self.settle()
