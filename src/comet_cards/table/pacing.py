"""When turns play themselves, in such a way that no pause gives a card away.

Among people, a turn that follows the sequence takes one beat whatever its player holds, and whenever they
tap. Only a person alone with bots is waited for.
"""

from collections.abc import Callable
from typing import Protocol

from comet_cards.bots import make_bot, searches
from comet_cards.coach.hints import Hint
from comet_cards.game import COMET, PASS, Move, Player, View
from comet_cards.table.messages import Pace, Waiting
from comet_cards.table.state import Company, Table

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
    def is_ready(self, level: str) -> bool: ...

    def think(self, player: Player, view: View, done: Callable[[Move], None]) -> Cancellable | None: ...

    def advise(self, view: View, done: Callable[[Hint], None]) -> None: ...


def automatic_move(table: Table, *, private: bool) -> Move | None:
    """The move that the person on turn makes without being asked, if there is one."""
    round_ = table.started().round
    seat, moves = table.seats[round_.turn], round_.legal_moves()
    if seat.move is not None:
        return Move.parse(seat.move)
    if round_.lead_pile is None:
        comets = tuple(move for move in moves if move.card == COMET)
        if comets and private and seat.comet == "ask":
            return None
        moves = comets if comets and seat.comet == "play" else tuple(move for move in moves if move.card != COMET)
        pile = table.pile_plan(round_.turn)
        if len(round_.hands[round_.turn]) == 1:
            moves = moves[:1]  # The pile on which a round ends is no choice.
        if len(moves) == 2 and not private and pile != "ask":
            return moves[pile]
    if len(moves) > 1:
        return None
    wants_a_tap = private and not seat.autoplay and moves[0] != PASS and moves[0].card != COMET
    return None if wants_a_tap else moves[0]


def waiting_for(table: Table, company: Company, thinker: Thinker) -> Waiting:
    attended = company.devices & table.devices if table.devices else company.devices
    if table.phase != "playing" or table.paused or not attended:
        return "held"
    turn = table.started().round.turn
    bot = table.seats[turn].bot
    if bot is None and (table.pace == "tap" or automatic_move(table, private=company.is_private(table)) is None):
        return "person"
    if company.looking is not None:
        return "held"
    if bot and not thinker.is_ready(bot):
        return "warming"
    return "tap" if table.pace == "tap" else "beat"


class Pacer:
    """Runs the beat of the present turn, with its bot's thinking, and calls `move` when it is up."""

    def __init__(self, clock: Clock, thinker: Thinker, move: Callable[[Move], None], wake: Callable[[], None]) -> None:
        self._clock, self._thinker, self._move, self._wake = clock, thinker, move, wake
        self.waiting: Waiting = "held"
        self._turn: object = None
        self._timer: Cancellable | None = None
        self._thought: Cancellable | None = None
        self._answer: Move | None = None
        self._overdue = False

    def follow(self, table: Table, company: Company) -> None:
        """Keep up with a change. The beat starts afresh only if everyone can see that the turn is another."""
        self._table, self._company = table, company
        self.waiting = waiting_for(table, company, self._thinker)
        bot = table.seats[table.started().round.turn].bot if table.match else None
        turn = (table.step, self.waiting, table.pace, bot, company.is_private(table))
        if turn == self._turn:
            return
        self.stop()
        self._turn, self._began = turn, self._clock.time()
        if self.waiting == "warming":
            self.rest(_WARMING_CHECK)
        elif self.waiting in ("beat", "tap"):
            match = table.started()
            round_ = match.round
            if bot:
                player = match.mover(round_.turn, len(match.rounds), 0)
                self._thought = self._thinker.think(player, match.view(round_.turn), lambda m: self._heard(turn, m))
            if self.waiting == "beat":
                chooses_a_lead = round_.lead_pile is not None and len(round_.hands[round_.turn]) > 1
                self._timer = self._clock.call_later(BEATS[table.pace] * (2 if chooses_a_lead else 1), self._due)

    def tap(self) -> None:
        """Let the bot on turn move. One that searches always takes a moment, so that a real thought does not show."""
        bot = self._table.seats[self._table.started().round.turn].bot
        if self._timer is None and bot:
            left = self._began + _LEAST_THOUGHT - self._clock.time() if searches(bot) else 0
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
        self._overdue = False

    def _heard(self, turn: object, move: Move) -> None:
        if turn == self._turn:
            self._answer = move
            if self._overdue:
                self._move(move)

    def _due(self) -> None:
        table, match = self._table, self._table.started()
        round_ = match.round
        if table.seats[round_.turn].bot is None:
            self._answer = automatic_move(table, private=self._company.is_private(table))
        elif self._answer is None and not self._may_run_over():
            self._answer = make_bot("medium", seed=0).choose(match.view(round_.turn))
        if self._answer is None:
            self._overdue = True
        else:
            self._move(self._answer)

    def _may_run_over(self) -> bool:
        """Whether a long thought hides nothing: all know that a lead is a choice, or both hands are known."""
        round_ = self._table.started().round
        known = round_.rules.players == 2 and not round_.stock and not self._company.spectators(self._table)
        return round_.lead_pile is not None or known
