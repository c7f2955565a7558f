"""When turns play themselves, in such a way that no pause gives a card away.

Among people, a turn that follows the sequence takes one beat whatever its player holds, and whenever they
tap. Only a person alone with bots is waited for.
"""

from collections.abc import Callable
from typing import Protocol

from comet_cards.coach.hints import Hint
from comet_cards.duplicate.deal_set import deal_set
from comet_cards.game import Move, Player, View
from comet_cards.table import automatic
from comet_cards.table.messages import Waiting
from comet_cards.table.state import Pace, Presence, Table

BEATS: dict[Pace, float] = {"slow": 1.6, "normal": 0.8, "fast": 0.4, "tap": 0.0}
_LEAST_THOUGHT = BEATS["fast"]
_WARMING_CHECK = 0.5


class Cancellable(Protocol):
    def cancel(self) -> object: ...


class Clock(Protocol):
    """The part of an event loop that tables need."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Cancellable: ...


class Thinker(Protocol):
    @property
    def levels(self) -> tuple[str, ...]: ...

    def is_ready(self, level: str) -> bool: ...

    def is_slow(self, level: str) -> bool: ...

    def think(self, player: Player, view: View, done: Callable[[Move | None], None]) -> Cancellable | None:
        """Find the bot's move. `done` is given None if the bot fails."""
        ...

    def advise(self, view: View, done: Callable[[Hint | None], None]) -> Cancellable: ...


def automatic_move(table: Table, *, private: bool) -> Move | None:
    """The move that the person on turn makes without being asked, if there is one."""
    round_ = table.started().round
    if chosen := table.seats[round_.turn].move:
        return Move.parse(chosen)
    return automatic.automatic_move(round_.view(round_.turn), table.plan(round_.turn), private=private)


def waiting_for(table: Table, presence: Presence, thinker: Thinker) -> Waiting:
    attended = presence.devices & table.devices if table.devices else presence.devices
    if table.phase != "playing" or table.paused or not attended:
        return "held"
    turn = table.started().round.turn
    bot = table.seats[turn].bot
    if bot is None and (table.pace == "tap" or automatic_move(table, private=presence.is_private(table)) is None):
        return "person"
    if presence.looking is not None:
        return "held"
    if bot and not thinker.is_ready(bot):
        return "warming"
    return "tap" if table.pace == "tap" else "beat"


class Pacer:
    """Runs the beat of the present turn, with its bot's thinking, and calls `move` when it is up.

    `move` is given None for a bot that has failed, or is late where waiting for it would tell something.
    """

    def __init__(
        self, clock: Clock, thinker: Thinker, move: Callable[[Move | None], None], wake: Callable[[], None]
    ) -> None:
        self._clock, self._thinker, self._move, self._wake = clock, thinker, move, wake
        self.waiting: Waiting = "held"
        self._turn: object = None
        self._timer: Cancellable | None = None
        self._thought: Cancellable | None = None
        self._answer: Move | None = None
        self._answered = self._overdue = False

    def follow(self, table: Table, presence: Presence) -> None:
        """Keep up with a change. The beat starts afresh only if everyone can see that the turn is another."""
        self._table, self._presence = table, presence
        self.waiting = waiting_for(table, presence, self._thinker)
        bot = table.seats[table.started().round.turn].bot if table.match else None
        turn = (table.step, self.waiting, table.pace, bot, presence.is_private(table))
        if turn == self._turn:
            return
        self.stop()
        self._turn, self._began = turn, self._clock.time()
        if self.waiting == "warming":
            self.rest(_WARMING_CHECK)
        elif self.waiting in ("beat", "tap"):
            match = table.started()
            round_ = match.round
            if (
                bot
                and table.duplicate
                and (move := deal_set(table.duplicate).opponents_move(len(match.rounds) - 1, round_))
            ):
                self._heard(turn, move)
            elif bot:
                player = match.mover(round_.turn, len(match.rounds), 0)
                self._thought = self._thinker.think(player, match.view(round_.turn), lambda m: self._heard(turn, m))
            if self.waiting == "beat":
                chooses_a_lead = round_.lead_pile is not None and len(round_.hands[round_.turn]) > 1
                self._timer = self._clock.call_later(BEATS[table.pace] * (2 if chooses_a_lead else 1), self._due)

    def tap(self) -> None:
        """Let the bot on turn move. One that searches always takes a moment, so that a real thought does not show."""
        bot = self._table.seats[self._table.started().round.turn].bot
        if self._timer is None and bot:
            left = self._began + _LEAST_THOUGHT - self._clock.time() if self._thinker.is_slow(bot) else 0
            self._timer = self._clock.call_later(max(left, 0), self._due)

    def rest(self, seconds: float) -> None:
        """Do nothing for a while, then take the turn from its start."""

        def wake() -> None:
            self.stop()
            self._wake()

        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.call_later(seconds, wake)

    def stop(self) -> None:
        for pending in (self._timer, self._thought):
            if pending:
                pending.cancel()
        self._turn = self._timer = self._thought = self._answer = None
        self._answered = self._overdue = False

    def _heard(self, turn: object, move: Move | None) -> None:
        if turn == self._turn:
            self._answer, self._answered = move, True
            if self._overdue:
                self._move(move)

    def _due(self) -> None:
        table = self._table
        if table.seats[table.started().round.turn].bot is None:
            self._move(automatic_move(table, private=self._presence.is_private(table)))
        elif self._answered or not self._may_run_over():
            self._move(self._answer)
        else:
            self._overdue = True

    def _may_run_over(self) -> bool:
        """Whether a long thought hides nothing: all know that a lead is a choice, or both hands are known."""
        round_ = self._table.started().round
        known = round_.rules.players == 2 and not round_.stock and not self._presence.spectators(self._table)
        return round_.lead_pile is not None or known
