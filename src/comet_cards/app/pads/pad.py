"""Score pads for matches played with real cards."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from comet_cards.errors import RefusedError
from comet_cards.game import Rules
from comet_cards.game.deal import cut, stream
from comet_cards.game.errors import quoted
from comet_cards.game.text import t
from comet_cards.records.errors import at
from comet_cards.records.sheets.sheet import Left, Sheet, check_round

_MAX_HISTORY = 500


@dataclass(frozen=True, slots=True)
class Pad:
    """It never changes: each method returns a new one."""

    code: str
    keeper: str
    sheet: Sheet
    latest_cut: int
    """Who starts next where every start is cut for."""
    revision: int = 0
    change_id: str | None = None
    """What the keeper's page called the latest change, so that it knows it again if the answer was lost."""
    successor: str | None = None
    """The pad to which followers are led: the one that "Play again" started, or from there, back to a reopened one."""
    origin: str | None = None
    """The code that it began with, if it was restored from a backup."""
    history: tuple[str, ...] = field(default=(), compare=False)
    """A mark for each state that it has been in, the present one last."""

    @property
    def starter(self) -> int:
        """Who starts the next round."""
        sheet = self.sheet
        if sheet.rules.first_lead == "cut" or sheet.first_starter is None:
            return self.latest_cut
        return (sheet.first_starter + len(sheet.rounds)) % sheet.rules.players

    def started_by(self, seat: int | None) -> Pad:
        """With `seat` to start the next round, or whoever wins a cut."""
        rules, played = self.sheet.rules, len(self.sheet.rounds)
        if seat is None:
            seat = cut(rules.players, stream(None))
        rules.check_seat(seat, "starter")
        first = self.sheet.first_starter if played and rules.first_lead == "cut" else (seat - played) % rules.players
        return replace(self, sheet=replace(self.sheet, first_starter=first), latest_cut=seat)

    def with_round(self, index: int, hands: tuple[Left, ...]) -> Pad:
        """Correct round `index` (from 0), or add it if it is the next."""
        sheet = self.sheet
        is_new = index == len(sheet.rounds)
        if not is_new:
            self._check_index(index)
        elif sheet.winners:
            raise RefusedError(t("the match is over"))
        check_round(hands, sheet.rules, sheet.names)
        pad = replace(self, sheet=replace(sheet, rounds=(*sheet.rounds[:index], hands, *sheet.rounds[index + 1 :])))
        return pad.started_by(None) if is_new and sheet.rules.first_lead == "cut" else pad

    def without_round(self, index: int) -> Pad:
        self._check_index(index)
        rounds = self.sheet.rounds
        return replace(self, sheet=replace(self.sheet, rounds=rounds[:index] + rounds[index + 1 :]))

    def under(self, rules: Rules, names: Sequence[str]) -> Pad:
        """The same rounds under other names or house rules."""
        if rules.players != self.sheet.rules.players:
            raise RefusedError(t("the number of players cannot change: start a new pad"))
        sheet = replace(self.sheet, rules=rules, names=tuple(names))
        check_rounds(sheet)
        return replace(self, sheet=sheet).started_by(self.starter)

    def marked(self, state: str) -> Pad:
        """With one more mark in its history, which is a digest of `state`."""
        mark = hashlib.sha256(state.encode()).hexdigest()[:8]
        return replace(self, history=(*self.history, mark)[-_MAX_HISTORY:])

    def continues(self, other: Pad) -> bool:
        """Whether this copy of a pad came from the other by changes, or else has all of its rounds."""
        if other.history[-1] in self.history:
            return True
        own, theirs = self.sheet, other.sheet
        has_all = (own.rules, own.names, own.rounds[: len(theirs.rounds)]) == (
            theirs.rules,
            theirs.names,
            theirs.rounds,
        )
        return has_all and self.history[-1] not in other.history

    def after(self, other: Pad) -> Pad:
        """With the history of a copy that it continues put before its own."""
        earlier = (mark for mark in other.history if mark not in self.history)
        return replace(self, history=(*earlier, *self.history)[-_MAX_HISTORY:])

    def _check_index(self, index: int) -> None:
        if index not in range(len(self.sheet.rounds)):
            raise RefusedError(t("there is no round {number}", number=quoted(index + 1)))


def check_rounds(sheet: Sheet) -> None:
    for number, hands in enumerate(sheet.rounds, start=1):
        with at(t("round {number}", number=number)):
            check_round(hands, sheet.rules, sheet.names)
