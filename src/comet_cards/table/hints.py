"""A table's hints. Only the seat on turn can ask, so a table has at most one waiting to be worked out."""

from comet_cards.coach.hints import Hint
from comet_cards.game import View
from comet_cards.game.text import t
from comet_cards.table.bot_moves import Thinker
from comet_cards.table.timers import Cancellable
from comet_cards.table.updates import Advice, AdvisedMove, Notice
from comet_cards.table.watchers import Watcher


class Hints:
    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        self._view: View | None = None
        self._hint: Hint | None = None
        self._job: Cancellable | None = None
        self._askers: dict[Watcher, str] = {}

    def ask(self, watcher: Watcher, view: View, step: str) -> None:
        if view != self._view:
            self.cancel()
            self._view = view
        self._askers[watcher] = step
        if self._hint:
            self._answer(view, self._hint)
        elif self._job is None:
            self._job = self._thinker.advise(view, lambda hint: self._answer(view, hint))

    def forget(self, watcher: Watcher) -> None:
        """A hint names cards, so it is not sent once their hand has been covered."""
        self._askers.pop(watcher, None)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._view = self._hint = self._job = None
        self._askers.clear()

    def _answer(self, view: View, hint: Hint | None) -> None:
        if view != self._view:
            return
        askers, self._askers, self._hint, self._job = self._askers, {}, hint, None
        for watcher, step in askers.items():
            watcher.send(_advice(hint, step) if hint else Notice("refused", t("the hint could not be worked out")))


def _advice(hint: Hint, step: str) -> Advice:
    moves = [AdvisedMove(str(rated.move), rated.win_chance, rated.margin) for rated in hint.moves]
    return Advice(step, moves, hint.why, hint.exact)
