"""A table in memory: its connections and its clock. Every change is stored before anyone is told of it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from comet_cards.errors import LimitError, RefusedError, StorageError
from comet_cards.game import Move, Played
from comet_cards.game.text import message_of, t
from comet_cards.table import playing, seating
from comet_cards.table.bot_moves import Thinker
from comet_cards.table.hints import Hints
from comet_cards.table.limits import MAX_WATCHERS
from comet_cards.table.pacing import Pacer, unasked_move
from comet_cards.table.requests import SeatRequests
from comet_cards.table.snapshots import result_snapshot, round_for_all
from comet_cards.table.state import Presence, Table
from comet_cards.table.timers import Clock, Timers
from comet_cards.table.updates import Notice
from comet_cards.table.watchers import Moment, Watcher

GATHERING_SECONDS = 8
"""How long the first player back waits for the others, as after a restart."""
RETURN_SECONDS = 5
"""How long a result waits for a player whose page has just closed, as in a reload."""
_RETRY_SECONDS = 3
_NUDGE_SPACING = 3


@dataclass(frozen=True, slots=True)
class Services:
    save: Callable[[Table, Table | None], None]
    """Store a table, given the one that is stored now. Raises StorageError."""
    clock: Clock
    thinker: Thinker
    seed: Callable[[], int | None] = lambda: None
    """The seed of each new match. With None, the operating system shuffles."""
    trusts_machine: bool = False
    """Whether a browser on the server's own machine is known as such."""


class LiveTable:
    def __init__(self, table: Table, services: Services) -> None:
        self.table, self.services = table, services
        self.watchers: list[Watcher] = []
        self.pacer = Pacer(services.clock, services.thinker, self._move_by_itself, self.settle)
        self.hints = Hints(services.thinker)
        self.ready: set[str] = set()
        self.idle_since = services.clock.time()
        self.requests = SeatRequests(services.clock, self._refuse, self.settle)
        self._expected = Timers[str](services.clock)
        self._nudged_at = -math.inf
        self._trouble: str | None = None

    @property
    def presence(self) -> Presence:
        watchers = self.watchers
        devices = frozenset([watcher.device for watcher in watchers])
        looks = [watcher.looking for watcher in watchers if watcher.looking is not None]
        return Presence(
            devices=devices,
            trusted=frozenset([watcher.device for watcher in watchers if watcher.trusted]),
            looking=looks[0] if looks else None,
            choosing=any(watcher.choosing for watcher in watchers),
            expected=frozenset(self._expected.running.keys() & self.table.playing_devices) - devices,
            trusts_machine=self.services.trusts_machine,
        )

    def join(self, watcher: Watcher) -> None:
        crowd = self.watchers if watcher.device not in self.table.devices else self._watchers_on(watcher.device)
        if len(crowd) >= MAX_WATCHERS:
            raise LimitError(t("this table is crowded: the limit is {limit} connections", limit=MAX_WATCHERS))
        self.change(seating.welcome_back(self.table, watcher.device, in_person=False))
        players = self.table.playing_devices
        if watcher.device in players and players.isdisjoint(self.presence.devices):
            self.expect(players)
        self._expected.cancel(watcher.device)
        self.watchers.append(watcher)
        self.settle()

    def expect(self, devices: Iterable[str], seconds: float = GATHERING_SECONDS) -> None:
        """Hold play until these devices have connected, or the time has passed."""
        for device in devices:
            self._expected.start(device, seconds, self.settle)

    def leave(self, watcher: Watcher) -> None:
        if watcher not in self.watchers:  # The table was closed first.
            return
        self.watchers.remove(watcher)
        is_due_back = watcher.device in self._expected.running or self._watchers_on(watcher.device)
        if self.table.phase in ("round_over", "match_over") and not is_due_back:
            self._expected.start(watcher.device, RETURN_SECONDS, self.settle)
        self.idle_since = self.services.clock.time()
        self.settle()

    def close(self) -> None:
        """Stop the table, and drop the parts that refer back to it, so that it needs no garbage collection."""
        self.watchers.clear()
        self.pacer.stop()
        self.hints.cancel()
        self.requests.timers.cancel_all()
        self._expected.cancel_all()
        del self.pacer, self.requests

    def change(self, table: Table) -> None:
        """Store `table`, and only then make it the table. `settle` tells the watchers."""
        if table is self.table:
            return
        self.services.save(table, self.table)
        before, self.table, self._trouble = self.table, table, None
        if table.step != before.step:
            self.ready.clear()
        if table.round_key != before.round_key:
            self._expected.cancel_all()
        for watcher in self.watchers:
            if (watcher.looking is not None or watcher.choosing) and _ends_look(before, table, watcher):
                self.cover(watcher)

    def settle(self) -> None:
        """Do what has become due, run the clock, and show everyone the table."""
        try:
            for request in list(self.requests.waiting.values()):
                self.requests.grant(request, self.table, self.presence, self.change)
            if self.ready and self._all_are_ready():
                self._go_on()
        except StorageError as error:
            self._trouble = message_of(error)
        table, presence, requests = self.table, self.presence, self.requests.waiting.values()
        self.pacer.follow(table, presence)
        if self.pacer.is_instant:
            return
        round_ = round_for_all(table.match.view(None), result_snapshot(table.match.round)) if table.match else None
        moment = Moment(table, presence, self.pacer, self.ready, self._trouble, round_)
        mover = _last_mover(table)  # They wait for their tap, and a relay may hold back all but the first of a burst.
        for watcher in sorted(self.watchers, key=lambda watcher: watcher.device != mover):
            watcher.show(moment, [request.snapshot(table, presence, watcher.device) for request in requests])

    def cover(self, watcher: Watcher) -> None:
        watcher.looking, watcher.choosing = None, False
        self.hints.forget(watcher)

    def play_again(self) -> None:
        has_company = len(self.table.devices | self.presence.devices) > 1
        self.change(playing.play_again(self.table, self.services.seed(), by_the_lobby=has_company))

    def nudge(self) -> None:
        """Call the person on turn. Several nudges at once are one."""
        if self.pacer.waiting != "person":
            raise RefusedError(t("play is not waiting for anyone"))
        now, seat = self.services.clock.time(), self.table.seats[self.table.started().round.turn]
        if now - self._nudged_at >= _NUDGE_SPACING:
            self._nudged_at = now
            for watcher in self._watchers_on(seat.device):
                watcher.send(Notice("nudge", t("The table is waiting for {name}.", name=seat.name)))

    def _go_on(self) -> None:
        if self.table.phase == "match_over":
            self.play_again()
        else:
            self.change(playing.deal(self.table))

    def _all_are_ready(self) -> bool:
        presence = self.presence
        return (presence.devices & self.table.playing_devices) | presence.expected <= self.ready

    def _refuse(self, device: str, reason: str) -> None:
        for watcher in self._watchers_on(device):
            watcher.send(Notice("refused", reason))

    def _watchers_on(self, device: str | None) -> list[Watcher]:
        return [watcher for watcher in self.watchers if watcher.device == device]

    def _move_by_itself(self, move: Move | None) -> None:
        try:
            self.change(playing.play(self.table, move) if move else playing.play_for_bot(self.table))
        except StorageError as error:
            self._trouble = message_of(error)
            self.pacer.rest(_RETRY_SECONDS)
        self.settle()


def _last_mover(table: Table) -> str | None:
    """The device of the seat that laid the last card. All know that, so serving it first gives nothing away."""
    for event in reversed(table.match.round.history if table.match else ()):
        if type(event) is Played:
            return table.seats[event.seat].device
    return None


def _ends_look(before: Table, table: Table, watcher: Watcher) -> bool:
    """A look ends with its round, and with its player's own move unless they have another choice to make."""
    if table.phase != "playing" or table.round_key != before.round_key or not table.is_shared(watcher.device):
        return True
    if watcher.looking is None:
        return False
    if watcher.looking not in table.seats_of(watcher.device):
        return True
    has_moved = table.step != before.step and before.started().round.turn == watcher.looking
    goes_on = table.started().round.turn == watcher.looking and unasked_move(table, private=False) is None
    return has_moved and not goes_on
