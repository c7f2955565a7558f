"""One connection to a table, and what it is sent. Cards reach it only through its own seat's View."""

from collections.abc import Callable
from typing import NamedTuple

from comet_cards.game import COMET, Match, View
from comet_cards.game.narration import verdict
from comet_cards.game.rulebook import house_rules
from comet_cards.game.text import t
from comet_cards.table.pacing import Pacer, unasked_move
from comet_cards.table.snapshots import hand_snapshot, last_choice, log_entries
from comet_cards.table.speech import Speaker, missed
from comet_cards.table.state import Presence, Table, Unseated
from comet_cards.table.updates import (
    MatchSnapshot,
    Outgoing,
    PlanSnapshot,
    RequestSnapshot,
    RoundSnapshot,
    SeatSnapshot,
    TableSnapshot,
    Update,
)


class Moment(NamedTuple):
    """A table at one moment, with all that is not stored."""

    table: Table
    presence: Presence
    pacer: Pacer
    ready: set[str]
    trouble: str | None
    round: Callable[..., RoundSnapshot] | None
    """As all see it, given each one's own `hand`."""


class _Standing(NamedTuple):
    """What one device is told of the match, which no move changes but a round's last."""

    names: tuple[str, ...]
    you: int | None
    """The seat that is told of as "You". One that was taken over after the round is not."""
    match: MatchSnapshot | None


class Watcher:
    def __init__(self, device: str, send: Callable[[Outgoing], None], *, trusted: bool = False) -> None:
        self.device, self.send, self.trusted = device, send, trusted
        self.looking: int | None = None
        self.choosing = False
        self.skipped_from: int | None = None
        """The number of events before the skip that this connection is waiting for."""
        self._speaker = Speaker()
        self._shown: TableSnapshot | None = None
        self._standing = _Standing((), None, None)
        self._standing_of: object = None
        self._seats: list[SeatSnapshot] = []
        self._seats_of: object = None
        self._log_of: object = None
        self._logged = 0

    def seat(self, table: Table) -> int | None:
        """The seat whose hand this connection shows now."""
        seats = table.seats_of(self.device)
        if len(seats) == 1 and not table.seats[seats[0]].covered:
            return seats[0]
        return self.looking if self.looking in seats else None

    def show(self, moment: Moment, requests: list[RequestSnapshot]) -> None:
        """Send the moment, unless it looks as it did: what a seat does in private sends the others nothing."""
        table = moment.table
        view = table.match.view(self.seat(table)) if table.match else None
        standing_of = (table.round_key, table.phase, table.seats)
        if standing_of != self._standing_of:
            self._standing_of, self._standing = standing_of, _standing(table, self.device)
        names, you, match = self._standing
        snapshot = self._snapshot(moment, view, match, requests)
        skipped_from = None
        if not moment.pacer.is_skipping:
            skipped_from, self.skipped_from = self.skipped_from, None
        if snapshot == self._shown:
            return
        self._shown = snapshot
        if table.match is None or view is None:
            self.send(Update(snapshot, [], fresh_log=True))
            return
        log_of = (table.round_key, you)
        fresh = log_of != self._log_of or not table.rules.open_stack
        log = log_entries(view, names, 0 if fresh else self._logged, you)
        self._log_of, self._logged = log_of, len(view.history)
        update = Update(snapshot, log, fresh, spoken=self._speaker.news(snapshot, view, names, you))
        if skipped_from is not None:
            update.missed = missed(view.history[skipped_from:], view, names)
        self.send(update)

    def _seat_snapshots(self, moment: Moment) -> list[SeatSnapshot]:
        seats, here = moment.table.seats, moment.presence.devices | moment.presence.expected
        if self._seats_of != (seats, here, moment.ready):
            self._seats_of = (seats, here, set(moment.ready))
            self._seats = [
                SeatSnapshot(
                    name=seat.name,
                    bot=None if seat.device else seat.bot,
                    mine=seat.device == self.device,
                    away=seat.device is not None and seat.device not in here,
                    stand_in=seat.has_stand_in,
                    ready=seat.device in moment.ready,
                )
                for seat in seats
            ]
        return self._seats

    def _snapshot(
        self, moment: Moment, view: View | None, match: MatchSnapshot | None, requests: list[RequestSnapshot]
    ) -> TableSnapshot:
        table, presence = moment.table, moment.presence
        return TableSnapshot(
            code=table.code,
            step=table.step,
            round_key=table.round_key,
            phase=table.phase,
            rules=table.rules,
            house_rules=house_rules(table.rules),
            seats=self._seat_snapshots(moment),
            spectators=presence.spectators(table),
            pace=table.pace,
            beat=moment.pacer.beat,
            paused=table.paused,
            waiting=moment.pacer.waiting,
            looking=presence.looking,
            choosing=presence.choosing,
            delay=moment.pacer.delay,
            shared=table.is_shared(self.device),
            private=presence.is_private(table),
            hand_over=self._hand_over(moment),
            may_manage=table.may_manage(self.device),
            hints=table.hints,
            may_hint=table.allows_hints,
            may_undo=table.may_undo(self.device),
            duplicate=table.duplicate,
            practice=table.practice is not None or bool(table.duplicate and not table.first_try),
            unseated=[_news(news) for news in table.unseated if news.device == self.device],
            requests=requests,
            trouble=moment.trouble,
            match=match,
            round=moment.round(hand=hand_snapshot(view)) if moment.round and view else None,
            plan=_plan_snapshot(table, view) if view else None,
            flowing=moment.pacer.is_flowing,
        )

    def _hand_over(self, moment: Moment) -> int | None:
        table = moment.table
        if moment.pacer.waiting != "person":
            return None
        turn = table.started().round.turn
        covered = table.seats[turn].device == self.device and self.seat(table) is None and not self.choosing
        return turn if covered and unasked_move(table, private=False) is None else None


def _standing(table: Table, device: str) -> _Standing:
    names, seats = _names(table.match) if table.match else (), table.seats_of(device)
    you = seats[0] if len(seats) == 1 and names and names[seats[0]] == table.seats[seats[0]].name else None
    return _Standing(names, you, _match_snapshot(table, names, you))


def _names(match: Match) -> tuple[str, ...]:
    """A finished round keeps the names of those who played it, whoever takes a seat afterwards."""
    if match.round.winner is None or not match.notes:
        return match.names
    return tuple(owner.name for owner in match.owners_in(len(match.rounds) - 1))


def _match_snapshot(table: Table, names: tuple[str, ...], you: int | None) -> MatchSnapshot | None:
    if (match := table.match) is None:
        return None
    progress = [] if match.round.winner is None else [list(totals) for totals in match.progress[1:]]
    winners = match.winners
    words = verdict(names, match.totals, winners, you) if winners else None
    chose = 0 if you is None or match.round.winner is None else last_choice(match.rounds, you)
    return MatchSnapshot(
        table.match_id or "", names, len(match.rounds), list(match.totals), progress, list(winners), words, chose
    )


def _news(lost: Unseated) -> str:
    if lost.successor is None:
        return t("{name}’s seat was freed while you were away.", name=lost.name)
    if lost.successor == lost.name:
        return t("{name}’s seat was moved to another device. If that was not you, ask for it back.", name=lost.name)
    return t("{name} has taken over {player}’s seat, with its points.", name=lost.successor, player=lost.name)


def _plan_snapshot(table: Table, view: View) -> PlanSnapshot | None:
    if view.seat is None:
        return None
    seat = table.seats[view.seat]
    comet = seat.comet if COMET in view.hand else None
    return PlanSnapshot(comet, table.pile_of(view.seat), seat.autoplay, seat.move, seat.moments)
