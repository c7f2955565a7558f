"""One connection to a table, and what it is sent. Cards reach it only through its own seat's View."""

from collections.abc import Callable
from dataclasses import dataclass

from comet_cards.game import COMET, View
from comet_cards.game.rulebook import house_rules
from comet_cards.table.messages import (
    MatchSnapshot,
    Outgoing,
    PlanSnapshot,
    RequestSnapshot,
    SeatSnapshot,
    TableSnapshot,
    Update,
    Waiting,
)
from comet_cards.table.pacing import BEATS, automatic_move
from comet_cards.table.snapshots import log_entries, result_snapshot, round_snapshot
from comet_cards.table.state import Presence, Table


@dataclass(frozen=True, slots=True)
class Scene:
    """A table at one moment, with all that is not stored."""

    table: Table
    presence: Presence
    waiting: Waiting
    ready: set[str]
    trouble: str | None


class Watcher:
    def __init__(self, device: str, send: Callable[[Outgoing], None], *, trusted: bool = False) -> None:
        self.device, self.send, self.trusted = device, send, trusted
        self.looking: int | None = None
        self._shown: TableSnapshot | None = None
        self._log_of: object = None
        self._logged = 0

    def seat(self, table: Table) -> int | None:
        """The seat whose hand this connection shows now."""
        seats = table.seats_of(self.device)
        if len(seats) == 1:
            return seats[0]
        return self.looking if self.looking in seats else None

    def show(self, scene: Scene, requests: list[RequestSnapshot]) -> None:
        """Send the scene, unless it looks as it did: what a seat does in private sends the others nothing."""
        table = scene.table
        view = table.match.view(self.seat(table)) if table.match else None
        snapshot = self._snapshot(scene, view, requests)
        if snapshot == self._shown:
            return
        self._shown = snapshot
        if table.match is None or view is None:
            self.send(Update(snapshot, [], fresh_log=True))
            return
        you = view.seat if len(table.seats_of(self.device)) == 1 else None
        log_of = (table.round_key, you)
        fresh = log_of != self._log_of or not table.rules.open_stack
        log = log_entries(view, table.match.names, 0 if fresh else self._logged, you)
        self._log_of, self._logged = log_of, len(view.history)
        self.send(Update(snapshot, log, fresh))

    def _snapshot(self, scene: Scene, view: View | None, requests: list[RequestSnapshot]) -> TableSnapshot:
        table, presence, match = scene.table, scene.presence, scene.table.match
        return TableSnapshot(
            code=table.code,
            step=table.step,
            round_key=table.round_key,
            phase=table.phase,
            rules=table.rules,
            house_rules=house_rules(table.rules),
            seats=[
                SeatSnapshot(
                    name=seat.name,
                    bot=None if seat.device else seat.bot,
                    mine=seat.device == self.device,
                    away=seat.device is not None and seat.device not in presence.devices,
                    stand_in=seat.has_stand_in,
                    ready=seat.device in scene.ready,
                )
                for seat in table.seats
            ],
            spectators=presence.spectators(table),
            pace=table.pace,
            beat=BEATS[table.pace],
            paused=table.paused,
            waiting=scene.waiting,
            looking=presence.looking,
            private=presence.is_private(table),
            hand_over=self._hand_over(scene),
            may_manage=table.may_manage(self.device),
            hints=table.hints,
            may_hint=table.allows_hints,
            may_undo=table.may_undo(self.device),
            duplicate=table.duplicate,
            requests=requests,
            trouble=scene.trouble,
            match=_match_snapshot(table) if match else None,
            round=round_snapshot(view, result_snapshot(match.round)) if match and view else None,
            plan=_plan_snapshot(table, view) if view else None,
        )

    def _hand_over(self, scene: Scene) -> int | None:
        table = scene.table
        if scene.waiting != "person":
            return None
        turn = table.started().round.turn
        covered = table.seats[turn].device == self.device and self.seat(table) != turn
        return turn if covered and automatic_move(table, private=False) is None else None


def _match_snapshot(table: Table) -> MatchSnapshot:
    match = table.started()
    progress = [] if match.round.winner is None else [list(totals) for totals in match.progress[1:]]
    return MatchSnapshot(
        table.match_id or "", match.names, len(match.rounds), list(match.totals), progress, list(match.winners)
    )


def _plan_snapshot(table: Table, view: View) -> PlanSnapshot | None:
    if view.seat is None:
        return None
    plan, chosen = table.plan(view.seat), table.seats[view.seat].move
    return PlanSnapshot(plan.comet if COMET in view.hand else None, plan.pile, plan.autoplay, chosen)
