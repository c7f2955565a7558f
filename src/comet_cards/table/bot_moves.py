"""The bots' moves, thought out ahead of their turns where passes lead up to them.

A row of passes goes by too quickly for a search, and a bot that slowed it down would show that it has a choice. So each
bot that will have one starts to think when the row begins.
"""

from collections.abc import Callable
from typing import Protocol

from comet_cards.bots.levels import BUILT_IN
from comet_cards.coach.hints import Hint
from comet_cards.duplicate.deal_set import deal_set
from comet_cards.game import COMET, PASS, Match, Move, Player, View
from comet_cards.table.state import Table
from comet_cards.table.timers import Cancellable


class Thinker(Protocol):
    @property
    def levels(self) -> tuple[str, ...]: ...

    def is_ready(self, level: str) -> bool: ...

    def is_slow(self, level: str) -> bool: ...

    def think(self, player: Player, view: View, done: Callable[[Move | None], None]) -> Cancellable | None:
        """Find the bot's move. `done` is given None if the bot fails."""
        ...

    def advise(self, view: View, done: Callable[[Hint | None], None]) -> Cancellable: ...


class BotMoves:
    """For one row of turns. A turn is known by the number of events before it."""

    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        self._thoughts: dict[int, Cancellable | None] = {}
        self._answers: dict[int, Move | None] = {}
        self._waiter: tuple[int, Callable[[Move | None], None]] | None = None

    def think(self, table: Table, *, ahead: bool) -> None:
        """Think about this turn, and with `ahead`, about each that passes alone would lead to."""
        match = table.started()
        self._think(table, match)
        hands = (hand for seat, hand in zip(table.seats, match.round.hands, strict=True) if seat.bot)
        if ahead and any(COMET in hand or table.rules.sequences > 1 for hand in hands):
            while PASS in match.round.legal_moves():
                match = match.play(PASS)
                if table.seats[match.round.turn].bot in BUILT_IN:  # A user's bot may remember a turn that never came.
                    self._think(table, match)

    def hand_in(self, table: Table, move: Callable[[Move | None], None], *, may_wait: bool) -> None:
        """Give `move` this turn's answer, or None if the bot has failed, or is late and may not be waited for."""
        turn = len(table.started().round.history)
        if turn in self._answers or not may_wait:
            move(self._answers.get(turn))
        else:
            self._waiter = turn, move

    def cancel(self) -> None:
        for thought in filter(None, self._thoughts.values()):
            thought.cancel()
        self._waiter = None

    def _think(self, table: Table, match: Match) -> None:
        round_ = match.round
        turn, bot = len(round_.history), table.seats[round_.turn].bot
        if bot is None or turn in self._thoughts or not self._thinker.is_ready(bot):
            return
        self._thoughts[turn] = None
        if len(legal := round_.legal_moves()) == 1:
            self._answers[turn] = legal[0]
        elif table.duplicate and (given := deal_set(table.duplicate).opponents_move(len(match.rounds) - 1, round_)):
            self._answers[turn] = given
        else:
            player, view = match.mover(round_.turn, len(match.rounds), 0), match.view(round_.turn)
            self._thoughts[turn] = self._thinker.think(player, view, lambda move: self._heard(turn, move))

    def _heard(self, turn: int, move: Move | None) -> None:
        self._answers[turn] = move
        if self._waiter and self._waiter[0] == turn:
            self._waiter[1](move)
