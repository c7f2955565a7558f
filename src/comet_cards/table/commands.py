"""What each message from a browser does at a table, and who may send it."""

from dataclasses import replace

from comet_cards.errors import RefusedError, StaleError
from comet_cards.game import CometError, Move
from comet_cards.game.text import message_of, t
from comet_cards.table import messages, playing, seating
from comet_cards.table.assistance import with_hint_noted
from comet_cards.table.closed_stack import check_move
from comet_cards.table.live import LiveTable
from comet_cards.table.messages import Command
from comet_cards.table.pacing import unasked_move
from comet_cards.table.updates import Notice
from comet_cards.table.watchers import Watcher


def handle(live: LiveTable, watcher: Watcher, text: str | bytes) -> None:
    """Act on a message. One that is refused changes nothing, and only its sender hears of it."""
    try:
        command = messages.parse_command(text)
        _act(live, watcher, command)
    except CometError as error:
        watcher.send(Notice("stale" if isinstance(error, StaleError) else "refused", message_of(error)))
    else:
        if not isinstance(command, messages.Ping):
            live.settle()


def _act(live: LiveTable, watcher: Watcher, command: Command) -> None:
    table, device = live.table, watcher.device
    match command:
        case messages.Ping():
            watcher.send(Notice("pong"))
        case messages.Sit():
            live.change(seating.sit(table, device, command.name, command.seated))
        case messages.AskForSeat():
            live.requests.add(table, device, command.seat, command.name)
        case messages.Answer():
            live.requests.answer(table, live.presence, device, command.request, agree=command.agree)
        case messages.Play():
            _play(live, watcher, command)
        case messages.SetPlan():
            _check_shown(live, watcher, command.seat)
            live.change(playing.plan(table, command))
        case messages.CallComet():
            live.change(playing.call_comet(table, device))
        case messages.Look():
            _look(live, watcher, command)
        case messages.Acknowledge():
            match command.type:
                case "back":
                    live.change(seating.welcome_back(table, device, in_person=True))
                case "dismiss":
                    live.change(seating.forget_unseated(table, device))
        case _ if not table.may_manage(device):
            raise RefusedError(t("only the players can do that"))
        case messages.Proceed():
            _proceed(live, watcher, command)
        case _:
            _manage(live, watcher, command)


def _manage(live: LiveTable, watcher: Watcher, command: messages.Manage) -> None:
    table = live.table
    match command:
        case messages.SetSeat():
            if (sitter := table.seat(command.seat).device) != watcher.device:
                if sitter in live.presence.devices:
                    raise RefusedError(t("someone is sitting there"))
                table = seating.note_unseated(table, command.seat, None)
            live.change(seating.set_seat(table, command.seat, command.bot, live.services.thinker.levels))
            live.requests.drop_all()
        case messages.AddSeat():
            live.change(seating.add_seat(table))
        case messages.RemoveSeat():
            live.change(seating.remove_seat(table, command.seat))
            live.requests.drop_all()
        case messages.SetRules():
            live.change(seating.set_rules(table, command.rules, hints=command.hints))
        case messages.SetPace():
            live.change(replace(table, pace=command.pace))
        case messages.Pause():
            live.change(replace(table, paused=command.paused))
            for other in live.watchers:
                live.cover(other)
        case messages.StandIn():
            blocks_play = live.pacer.delay == "too_long" and table.started().round.turn == command.seat
            is_here = table.seat(command.seat).device in live.presence.devices
            if is_here and not blocks_play:
                raise RefusedError(t("that player is here"))
            live.change(seating.put_in_stand_in(table, command.seat, idle=is_here))


def _proceed(live: LiveTable, watcher: Watcher, command: messages.Proceed) -> None:
    table = live.table
    may_lag = command.type == "skip" or (command.type == "undo" and live.pacer.is_flowing)  # A run outruns a finger.
    if not (may_lag and command.step.startswith(f"{table.round_key}.")):
        table.check_step(command.step)
    match command.type:
        case "start" | "again":
            live.play_again()
        case "nudge":
            live.nudge()
        case "ready":
            if table.phase != "round_over" and (table.phase != "match_over" or table.duplicate):
                raise RefusedError(t("no round is waiting to be dealt"))
            live.ready.add(watcher.device)
        case "deal":
            live.change(playing.deal(table))
        case "undo":
            live.change(playing.undo(table, watcher.device))
        case "hint":
            _hint(live, watcher)
        case "next":
            _next(live, watcher)
        case "skip":
            _skip(live, watcher)


def _look(live: LiveTable, watcher: Watcher, command: messages.Look) -> None:
    table = live.table
    if command.seat is not None:
        table.check_own(watcher.device, command.seat)
        if table.seats_of(watcher.device) == (command.seat,) and table.seats[command.seat].covered:
            live.change(table.with_seat(command.seat, covered=False))
    live.cover(watcher)
    if live.table.is_shared(watcher.device) and table.phase == "playing" and not table.paused:
        watcher.looking, watcher.choosing = command.seat, command.choosing and command.seat is None


def _play(live: LiveTable, watcher: Watcher, command: messages.Play) -> None:
    table = live.table
    table.check_step(command.step)
    seat = _seat_on_turn(live, watcher)
    move = Move.parse(command.move)
    check_move(table.started().view(seat), move)
    played = playing.play(table, move)
    private = live.presence.is_private(table)
    takes_a_beat = not private and table.pace != "tap" and unasked_move(table, private=False) is not None
    live.change(table.with_seat(seat, move=str(move)) if takes_a_beat else played)


def _skip(live: LiveTable, watcher: Watcher) -> None:
    table = live.table
    if not live.presence.is_private(table) or table.pace == "tap":
        raise RefusedError(t("you can only skip ahead when you are alone with bots, and turns play themselves"))
    if watcher.skipped_from is None:
        watcher.skipped_from = len(table.started().round.history)
    live.pacer.is_skipping = True


def _next(live: LiveTable, watcher: Watcher) -> None:
    table = live.table
    if live.pacer.waiting == "tap":
        live.pacer.tap()
        return
    if table.pace != "tap" or live.pacer.waiting != "person":
        raise RefusedError(t("play is not waiting for a tap"))
    table.check_own(watcher.device, table.started().round.turn)
    move = unasked_move(table, private=False)
    if move is None:
        raise RefusedError(t("there is a choice to make"))
    live.change(playing.play(table, move))


def _hint(live: LiveTable, watcher: Watcher) -> None:
    table = live.table
    if table.first_try:
        raise RefusedError(t("the first try counts, so it has no hints and no undo"))
    if not table.allows_hints:
        raise RefusedError(t("this table has not agreed to hints"))
    seat, match = _seat_on_turn(live, watcher), table.started()
    if (noted := with_hint_noted(match, seat)) is not match:
        live.change(replace(table, match=noted))
    live.hints.ask(watcher, match.view(seat), table.step)


def _seat_on_turn(live: LiveTable, watcher: Watcher) -> int:
    table = live.table
    round_ = table.started().round
    if table.paused:
        raise RefusedError(t("the table is paused"))
    if round_.winner is not None:
        raise RefusedError(t("the round is over"))
    if table.seats[round_.turn].device != watcher.device:
        raise RefusedError(t("it is not your turn"))
    if table.seats[round_.turn].has_stand_in:
        raise RefusedError(t("a bot stands in for you, so take your seat back first"))
    _check_shown(live, watcher, round_.turn)
    return round_.turn


def _check_shown(live: LiveTable, watcher: Watcher, seat: int) -> None:
    """A refusal can tell what a hand holds, so a covered hand takes no orders."""
    live.table.check_own(watcher.device, seat)
    if watcher.seat(live.table) != seat:
        raise RefusedError(t("uncover your cards first"))
