"""When turns play themselves, in such a way that no pause gives a card away.

Among people, a turn that follows the sequence takes one beat whatever its player holds, and whenever they tap. Only a
person alone with bots is waited for. After a pass, a turn that no person could use takes only part of a beat, so a row
of passes goes by as one sweep. Alone with bots, a run may flow instead, and `flow.py` times its turns.
"""

from collections.abc import Callable
from dataclasses import replace

from comet_cards.game import COMET, PASS, Move, Passed
from comet_cards.table.automatic import automatic_move
from comet_cards.table.bot_moves import BotMoves, Thinker
from comet_cards.table.flow import Flow, at_the_comets_turn
from comet_cards.table.state import Pace, Presence, Table
from comet_cards.table.timers import Cancellable, Clock
from comet_cards.table.updates import Delay, Waiting

BEATS: dict[Pace, float] = {"slow": 1.6, "steady": 0.8, "normal": 0.8, "fast": 0.4, "tap": 0.0}
SWEEP = 0.25
"""The part of a beat that a turn takes within a sweep."""
FLOWING: tuple[Pace, ...] = ("normal", "fast")
NUDGE_SECONDS, STAND_IN_SECONDS = 8, 30
_LEAST_THOUGHT = BEATS["fast"]
_WARMING_CHECK = 0.5


def unasked_move(table: Table, *, private: bool) -> Move | None:
    """The move that the person on turn makes without being asked, if there is one."""
    round_ = table.started().round
    if chosen := table.seats[round_.turn].move:
        return Move.parse(chosen)
    return automatic_move(round_.view(round_.turn), table.plan(round_.turn), private=private)


def waiting_for(table: Table, presence: Presence, thinker: Thinker) -> Waiting:
    attended = presence.devices & table.devices if table.devices else presence.devices
    if table.phase != "playing" or table.paused or not attended:
        return "held"
    turn = table.started().round.turn
    seat = table.seats[turn]
    if seat.bot is None and (table.pace == "tap" or unasked_move(table, private=presence.is_private(table)) is None):
        device_is_taken = presence.looking not in (None, turn) and presence.looking in table.seats_of(seat.device)
        return "held" if device_is_taken else "person"
    if presence.looking is not None or presence.choosing or presence.expected:
        return "held"
    if seat.bot and not thinker.is_ready(seat.bot):
        return "warming"
    return "tap" if table.pace == "tap" else "beat"


def may_be_swept(table: Table, *, private: bool) -> bool:
    """Whether this turn can be cut short after a pass, with nothing told and no person's choice taken away."""
    round_ = table.started().round
    if table.seats[round_.turn].bot:
        return True
    legal = round_.legal_moves()
    if private:
        return len(legal) == 1
    return COMET in round_.view(None).gone and (round_.rules.sequences == 1 or legal == (PASS,))


def _with_autoplay(table: Table) -> Table:
    return replace(table, seats=tuple(replace(seat, autoplay=True) for seat in table.seats))


class Pacer:
    """Runs the beat of the present turn, and calls `move` when it is up.

    `move` is given None for a bot that has failed, or is late where waiting for it would tell something.
    """

    def __init__(
        self, clock: Clock, thinker: Thinker, move: Callable[[Move | None], None], wake: Callable[[], None]
    ) -> None:
        self._clock, self._thinker, self._move, self._wake = clock, thinker, move, wake
        self.waiting: Waiting = "held"
        self.delay: Delay = "none"
        self.beat = 0.0
        """The seconds that a turn which follows the sequence is said to take."""
        self.is_skipping = False
        """Whether play is hurrying to the person's next choice. It is set from outside, and ends by itself."""
        self.is_flowing = False
        self.is_instant = False
        """Whether this turn takes no time, so that it is not worth showing."""
        self._flow = Flow(clock, thinker)
        self._turn: object = None
        self._timer: Cancellable | None = None
        self._bots = BotMoves(thinker)
        self._beat_is_up = False

    def follow(self, table: Table, presence: Presence) -> None:
        """Keep up with a change. The beat starts afresh only if everyone can see that the turn is another."""
        private = presence.is_private(table)
        hurried = _with_autoplay(table) if self.is_skipping and private else None
        self.is_skipping = hurried is not None and waiting_for(hurried, presence, self._thinker) == "beat"
        table = hurried if hurried and self.is_skipping else table
        self._table, self._presence = table, presence
        self.waiting = waiting_for(table, presence, self._thinker)
        if self.waiting == "person" or table.phase == "lobby":
            for level in filter(None, (seat.bot for seat in table.seats)):
                self._thinker.is_ready(level)  # So that it gets ready while people think, and not in mid-run.
        bot = table.seats[table.started().round.turn].bot if table.match else None
        turn = (table.step, self.waiting, table.pace, bot, private, self.is_skipping)
        if turn == self._turn:
            return
        flows = self.waiting == "beat" and private and (self.is_skipping or table.pace in FLOWING)
        goes_on = self._beat_is_up and self.waiting == "beat" and self._thoughts_hold(flows=flows)
        if goes_on:
            self._end_turn()
        else:
            self.stop()
        self._turn, self._began, self.beat = turn, self._clock.time(), BEATS[table.pace]
        if self.waiting == "warming":
            self.rest(_WARMING_CHECK)
        elif self.waiting == "tap":
            self._bots.think(table, ahead=False)
        elif flows:
            self._start_flowing(table, goes_on=goes_on)
        elif self.waiting == "beat":
            self._start_beat(table, sweeping=goes_on, private=private)
        elif self.waiting == "person" and table.people > 1:
            self._timer = self._clock.call_later(NUDGE_SECONDS, self._grow_impatient)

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
        self._timer, self.is_instant = self._clock.call_later(seconds, wake), False

    def stop(self) -> None:
        self._end_turn()
        self._bots.cancel()
        self._bots = BotMoves(self._thinker)

    def _start_beat(self, table: Table, *, sweeping: bool, private: bool) -> None:
        self._bots.think(table, ahead=not sweeping)
        round_ = table.started().round
        chooses_a_lead = round_.lead_pile is not None and len(round_.hands[round_.turn]) > 1
        beats = SWEEP if sweeping and may_be_swept(table, private=private) else 2 if chooses_a_lead else 1
        if beats == SWEEP and table.rules.sequences == 1:  # With two piles, it would tell of a pass in advance.
            self.beat *= SWEEP
        self._timer = self._clock.call_later(BEATS[table.pace] * beats, self._due)

    def _start_flowing(self, table: Table, *, goes_on: bool) -> None:
        self._bots.think(table, ahead=not goes_on and table.rules.sequences > 1)
        if later := at_the_comets_turn(table):
            self._bots.think(later, ahead=False)
        beat, thought = (0.0, _LEAST_THOUGHT) if self.is_skipping else (self.beat, self.beat)
        self.beat = self._flow.seconds(table, beat, thought, goes_on=goes_on)
        self.is_flowing, self.is_instant = table.started().round.lead_pile is None, self.beat == 0
        self._timer = self._clock.call_later(self.beat, self._due)

    def _end_turn(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._turn = self._timer = None
        self._beat_is_up = self.is_flowing = self.is_instant = False
        self.delay = "none"

    def _thoughts_hold(self, *, flows: bool) -> bool:
        """Whether the last move was one that the bots have thought beyond: a pass, or any within a flowing run."""
        round_ = self._table.started().round
        if flows and round_.rules.sequences == 1:
            return round_.lead_pile is None and self.is_flowing
        return bool(round_.history) and isinstance(round_.history[-1], Passed)

    def _grow_impatient(self) -> None:
        if self.delay == "none":
            self.delay = "long"
            self._timer = self._clock.call_later(STAND_IN_SECONDS - NUDGE_SECONDS, self._grow_impatient)
        else:
            self.delay = "too_long"
        self._wake()

    def _due(self) -> None:
        table = self._table
        if table.seats[table.started().round.turn].bot is None:
            self._end_beat(unasked_move(table, private=self._presence.is_private(table)))
        else:
            self._bots.hand_in(table, self._end_beat, may_wait=self._may_run_over())

    def _end_beat(self, move: Move | None) -> None:
        self._beat_is_up = True
        self._move(move)
        self._beat_is_up = False

    def _may_run_over(self) -> bool:
        """Whether a long thought hides nothing: all know that a lead is a choice, or both hands are known."""
        round_ = self._table.started().round
        known = round_.rules.players == 2 and not round_.stock and not self._presence.spectators(self._table)
        return round_.lead_pile is not None or known
