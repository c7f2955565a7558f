"""All that is stored of a table. It never changes: every action makes a new one."""

from __future__ import annotations

from collections.abc import KeysView
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from comet_cards.errors import RefusedError, StaleError
from comet_cards.game import Match, Rules
from comet_cards.game.notes import Note
from comet_cards.game.text import t
from comet_cards.table.assistance import allows_hints, allows_undo
from comet_cards.table.automatic import CometPlan, PilePlan, Plan

Pace = Literal["slow", "steady", "normal", "fast", "tap"]
Phase = Literal["lobby", "playing", "round_over", "match_over"]


@dataclass(frozen=True, slots=True)
class Seat:
    """A person's seat (`device`), a bot's (`bot`), a person's with a stand-in (both), or an open one (neither)."""

    name: str | None = None
    device: str | None = None
    bot: str | None = None
    comet: CometPlan = "ask"
    pile: PilePlan | None = None
    autoplay: bool = False
    move: str | None = None
    """The move chosen within this turn's beat."""
    covered: bool = False
    """Whether the hand stays covered until it is asked for, as it is the last on a device that was shared."""
    idle: bool = False
    """Whether the stand-in came while the player's page was open, so that only they can say that they are back."""
    moments: bool = False
    """Whether, alone with bots, they are asked about the Comet only at a few moments, and not on every turn."""
    declined: int = 0
    """How many of those moments they have let go by in this round."""

    @property
    def is_open(self) -> bool:
        return self.name is None

    @property
    def has_stand_in(self) -> bool:
        return self.device is not None and self.bot is not None


@dataclass(frozen=True, slots=True)
class Unseated:
    """A device that has yet to hear that it lost the seat of `name`."""

    device: str
    name: str
    successor: str | None
    """Who has it now: the same name if it moved to another device, and None if it was freed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    code: str
    creator: str
    """The device that set it up."""
    rules: Rules
    seats: tuple[Seat, ...]
    starter: int | None = None
    pace: Pace = "normal"
    hints: bool = False
    paused: bool = False
    epoch: int = 0
    """Counts undos and new matches, so that no step comes twice."""
    duplicate: str | None = None
    """The code of the given deals, at a table for the daily deal or a challenge."""
    first_try: bool = False
    """Whether those deals are played for a score that counts, and so with no help."""
    unseated: tuple[Unseated, ...] = ()
    match_id: str | None = None
    match: Match | None = None
    round_key: str = field(init=False, repr=False, compare=False)
    """Changes with every deal, undo and new match."""
    people: int = field(init=False, repr=False, compare=False)
    _seats_by_device: dict[str, tuple[int, ...]] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        """Every snapshot asks for these, many times over."""
        seats: dict[str, tuple[int, ...]] = {}
        for number, seat in enumerate(self.seats):
            if seat.device:
                seats[seat.device] = (*seats.get(seat.device, ()), number)
        object.__setattr__(self, "_seats_by_device", seats)
        object.__setattr__(self, "people", sum(map(len, seats.values())))
        object.__setattr__(self, "round_key", f"{self.epoch}.{len(self.match.rounds) if self.match else 0}")

    @property
    def phase(self) -> Phase:
        if self.match is None:
            return "lobby"
        if self.match.round.winner is None:
            return "playing"
        return "match_over" if self.match.winners else "round_over"

    @property
    def step(self) -> str:
        """Names this moment of play, from public facts alone. A move must quote it."""
        if self.match is None:
            return "lobby"
        return f"{self.round_key}.{len(self.match.round.history)}"

    @property
    def devices(self) -> KeysView[str]:
        return self._seats_by_device.keys()

    @property
    def playing_devices(self) -> set[str]:
        """Those with a seat for which no bot stands in."""
        return {seat.device for seat in self.seats if seat.device and not seat.bot}

    @property
    def practice(self) -> Note | None:
        """The note that says where a practice round began."""
        notes = self.match.notes if self.match and self.rules.rounds == 1 else ()
        return next((note for note in notes if note.kind == "practice"), None)

    @property
    def against_bots(self) -> bool:
        return self.people == 1

    @property
    def allows_hints(self) -> bool:
        return not self.first_try and allows_hints(self.people, agreed=self.hints)

    def may_undo(self, device: str) -> bool:
        return not self.first_try and allows_undo(self.people) and device in self.devices

    def seats_of(self, device: str | None) -> tuple[int, ...]:
        return self._seats_by_device.get(device, ()) if device else ()

    def is_shared(self, device: str) -> bool:
        """Whether the hands on a device are covered until they are asked for."""
        seats = self.seats_of(device)
        return len(seats) > 1 or any(self.seats[number].covered for number in seats)

    def may_manage(self, device: str) -> bool:
        return device == self.creator or device in self.devices or not self.devices

    def seat(self, number: int) -> Seat:
        if number >= len(self.seats):
            raise RefusedError(t("there is no such seat"))
        return self.seats[number]

    def plan(self, number: int) -> Plan:
        seat = self.seats[number]
        return Plan(seat.comet, self.pile_of(number), seat.autoplay, seat.moments, seat.declined)

    def pile_of(self, number: int) -> PilePlan:
        """Until they prefer a pile, those who share a device are asked, and others take the first."""
        seat = self.seats[number]
        if seat.pile is not None:
            return seat.pile
        return "ask" if len(self.seats_of(seat.device)) > 1 else 0

    def with_seat(self, number: int, **changes: Any) -> Table:
        seats = (*self.seats[:number], replace(self.seats[number], **changes), *self.seats[number + 1 :])
        return replace(self, seats=seats)

    def started(self) -> Match:
        if self.match is None:
            raise RefusedError(t("the match has not started"))
        return self.match

    def check_step(self, step: str) -> None:
        if step != self.step:
            raise StaleError(t("play has moved on"))

    def check_own(self, device: str, number: int) -> None:
        if self.seat(number).device != device:
            raise RefusedError(t("that is not your seat"))


@dataclass(frozen=True, slots=True)
class Presence:
    """Who is connected to a table now."""

    devices: frozenset[str] = frozenset()
    trusted: frozenset[str] = frozenset()
    """Those on the server's own machine."""
    looking: int | None = None
    """The seat whose hand is uncovered on a shared device."""
    choosing: bool = False
    """Whether someone on a shared device is about to say whose hand to uncover."""
    expected: frozenset[str] = frozenset()
    """Those that are not connected, but are given a few seconds to come back."""
    trusts_machine: bool = False
    """Whether a browser on the server's own machine would be known as such, which behind a proxy it is not."""

    def is_private(self, table: Table) -> bool:
        return table.against_bots and self.devices <= table.devices

    def spectators(self, table: Table) -> int:
        return len(self.devices - table.devices)
