"""How long each turn takes when a run flows, for one person alone with bots.

Cards fall in an even rhythm, and passes take no time. A turn's length follows from what that person can see. So a
searching bot that might have a choice is left time to think whether it has one or not.
"""

from dataclasses import replace

from comet_cards.bots.levels import BUILT_IN
from comet_cards.game import COMET, Passed, Played, View
from comet_cards.table.bot_moves import Thinker
from comet_cards.table.state import Table
from comet_cards.table.timers import Clock

CARD, LEAD, RUN = 0.45, 0.75, 1.75
"""The beats for which the table rests on a card that follows, on a lead, and on a finished run or a new deal."""


class Flow:
    def __init__(self, clock: Clock, thinker: Thinker) -> None:
        self._clock, self._thinker = clock, thinker
        self._began = 0.0
        self._last_turns: dict[int, float] = {}
        """When each seat's latest turn in this run ended, after which its bot has been thinking about the next."""

    def seconds(self, table: Table, beat: float, thought: float, *, goes_on: bool) -> float:
        """How long the turn that now begins takes, given that a searching bot needs `thought` seconds for a choice.

        With `goes_on`, the bots have been thinking ahead since an earlier turn.
        """
        now = self._clock.time()
        view = table.started().view(table.seats_of(next(iter(table.devices)))[0])
        if not goes_on:
            self._began, self._last_turns = now, {}
        rest = beat * _rest(view)
        bot = table.seats[view.turn].bot
        if bot and self._thinker.is_slow(bot) and _may_have_a_choice(view):
            since = self._last_turns.get(view.turn, self._began) if bot in BUILT_IN else now
            rest = max(rest, since + thought - now)
        self._last_turns[view.turn] = now + rest
        return rest


def at_the_comets_turn(table: Table) -> Table | None:
    """The table as it will stand when this run next reaches a built-in bot that holds the Comet, if it must.

    With one pile nobody else has a choice, so that bot can think while the cards before its turn go down.
    """
    match = table.started()
    hands = (hand for seat, hand in zip(table.seats, match.round.hands, strict=True) if seat.bot in BUILT_IN)
    if table.rules.sequences > 1 or not any(COMET in hand for hand in hands):
        return None
    while match.round.lead_pile is None and len(legal := match.round.legal_moves()) == 1:
        match = match.play(legal[0])
    return replace(table, match=match) if match.round.lead_pile is None and match.round.winner is None else None


def _rest(view: View) -> float:
    """The beats for which the table is shown before this turn. A person who holds a choice sees their turn come."""
    last = view.history[-1] if view.history else None
    if isinstance(last, Passed) and view.lead_pile is None:
        return CARD if len(view.legal_moves) > 1 else 0
    if isinstance(last, Played) and view.lead_pile is None:
        return LEAD if last.lead else CARD
    return RUN


def _may_have_a_choice(view: View) -> bool:
    """Whether the bot on turn could have a choice, for all that the person knows."""
    return view.lead_pile is not None or view.rules.sequences > 1 or COMET not in (*view.gone, *view.hand)
