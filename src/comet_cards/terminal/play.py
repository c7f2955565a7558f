"""A match in the terminal, from wherever it stands to its end."""

import time

from comet_cards import bots
from comet_cards.arena.isolation import BotError
from comet_cards.bots import Bot
from comet_cards.bots.levels import BUILT_IN
from comet_cards.game import Move, Passed, Played, Player, View
from comet_cards.game.moves import as_move
from comet_cards.game.text import message_of, t
from comet_cards.table import closed_stack
from comet_cards.table.assistance import bot_seed
from comet_cards.table.automatic import Plan, could_choose, plan_after
from comet_cards.table.seating import DEFAULT_BOT
from comet_cards.terminal import display, people
from comet_cards.terminal.prompt import Quit, wait
from comet_cards.terminal.session import Session

THINKING_BEAT = 0.5
"""The shortest pause of a searching bot that may have a choice. It hides whether the bot had one."""


def play_match(session: Session, seated: dict[int, Bot]) -> None:
    """Play until the match ends or the players leave, and say where it is saved."""
    try:
        if not session.match.winners and any(map(_searches, session.match.owners)):
            bots.warm_up()
        _welcome(session)
        _play_rounds(session, seated)
    except (Quit, EOFError):
        pass
    finally:
        for fault in session.bot_faults:
            for line in ("", *fault.splitlines()):
                session.screen.say_whole(line)
        _say_where_it_is_saved(session)


def _say_where_it_is_saved(session: Session) -> None:
    screen, file = session.screen, session.file.argument
    if session.match.winners:
        screen.say("", t("The match is saved. To see it again:"))
        screen.say_whole(f"  comet replay {file}")
    else:
        screen.say("", t("The match is saved. To go on with it:"))
        screen.say_whole(" ".join(["  comet play --resume", file, *session.bot_arguments]))
    if session.people and session.match.rounds[0].winner is not None:
        screen.say(t("To see where the points went:"))
        screen.say_whole(f"  comet review {file}")


def _welcome(session: Session) -> None:
    screen, match = session.screen, session.match
    display.show_table(screen, match.rules, match.owners, session.you)
    if match.winners:
        return
    for level in dict.fromkeys(player.bot for player in match.owners if player.bot in BUILT_IN):
        about = t("{level} bot: {style}", level=display.level_name(level), style=bots.describe(level, match.rules))
        screen.say(screen.capitalised(about), style="dim")
    if any(match.totals) and match.round.winner is None:
        display.show_totals(screen, match)
    screen.say()
    if session.you is not None:
        screen.say(t("Empty your hand first. At any prompt: help, rules, stack, hint, undo, quit."))
    elif session.shared:
        screen.say(
            t("Empty your hand first. At any prompt: help, rules, stack, hint, quit.")
            if session.allows_hints
            else t("Empty your hand first. At any prompt: help, rules, stack, quit."),
            t(
                "So that a question gives nothing away, everyone is asked alike. "
                "Enter plays the needed card if you hold it, and passes if not."
            ),
        )
    screen.say(t("Every move is saved in:"), style="dim")
    screen.say_whole(f"  {session.file.path}")


def _play_rounds(session: Session, seated: dict[int, Bot]) -> None:
    screen = session.screen
    while True:
        screen.heading(_title(session))
        if session.match.round.winner is None:
            _play_round(session, seated)
        match = session.match
        display.show_events(screen, closed_stack.latest(session.view), match.rules, match.names, session.you)
        display.show_score(screen, match.round, match.names)
        display.show_totals(screen, match)
        screen.say()
        if match.winners:
            screen.say(display.verdict(match, session.you), style="bold green")
            return
        if session.people and screen.is_live:
            wait(session, t("Enter deals the next round"))
        if session.match.round.winner is not None:
            session.advance(session.match.next_round())


def _title(session: Session) -> str:
    match = session.match
    title = display.round_title(match.rules, len(match.rounds))
    if match.round.starter == session.you:
        return t("{round}: you start", round=title)
    return t("{round}: {name} starts", round=title, name=match.names[match.round.starter])


def _play_round(session: Session, seated: dict[int, Bot]) -> None:
    """Play all of the round, and tell all but its last move. Under a closed stack it leaves no scroll-back."""
    screen, rules = session.screen, session.match.rules
    session.plan = Plan()
    with screen.page(wanted=not rules.open_stack and bool(session.people)):
        if screen.on_page:
            screen.say(_title(session), style="bold cyan")
        display.show_events(screen, display.recap(session.view), rules, session.match.names, session.you)
        people.show_hands(session)
        while session.match.round.winner is None:
            if move := _next_move(session, seated):
                before = session.match.round
                session.advance(session.match.play(move))
                if before.turn == session.you and move.card:
                    session.plan = plan_after(session.plan, session.view.hand)
                if session.match.round.winner is None:
                    _tell(session, len(session.match.round.history) - len(before.history))


def _next_move(session: Session, seated: dict[int, Bot]) -> Move | None:
    seat = session.match.round.turn
    if seat in seated:
        return _bots_move(session, seated, session.match.view(seat))
    if move := people.unasked_move(session):
        with session.screen.beat(session.pace):
            return move
    return people.ask_move(session)


def _bots_move(session: Session, seated: dict[int, Bot], view: View) -> Move | None:
    """The move of the bot on turn. If it is a user's and fails, a built-in one stands in for it."""
    seat, player = view.turn, session.match.owners[view.turn]
    if player.bot in BUILT_IN:
        _await_bot(session, player.bot)
    may_choose = view.lead_pile is None and could_choose(closed_stack.shown(view))
    hides = may_choose and bool(session.people) and _searches(player)
    try:
        with session.screen.beat(max(session.pace, THINKING_BEAT if hides else 0.0)):
            return as_move(seated[seat].choose(view))
    except BotError as error:
        stand_in = Player(player.name, DEFAULT_BOT, bot_seed(session.match.seed, seat))
        session.advance(session.match.noted("stand_in", seat, stand_in))
        seated[seat] = bots.make_bot(DEFAULT_BOT, stand_in.bot_seed)
        session.bot_faults.append(f"{player.name}: {error}.\n{error.details}")
        news = t(
            "{name}: {problem}. A medium bot stands in, and the details follow when you leave.",
            name=player.name,
            problem=message_of(error),
        )
        session.screen.say(news, style="yellow")
        return None


def _searches(player: Player) -> bool:
    return player.bot in BUILT_IN and bots.searches(player.bot)


def _await_bot(session: Session, level: str) -> None:
    """Wait for compiled code at the bot's first turn, whether or not that turn needs it."""
    if not bots.is_ready(level):
        name = display.level_name(level)
        session.screen.say(
            t("The {level} bot is getting ready. The first time, this can take a minute.", level=name), style="dim"
        )
        while not bots.is_ready(level):
            time.sleep(0.05)


def _tell(session: Session, events: int) -> None:
    """Tell the latest `events`, which one move has made."""
    screen, view, names = session.screen, session.view, session.match.names
    news = closed_stack.shown(view).history[-events:]
    if screen.on_page and isinstance(news[0], Played):
        screen.wipe_page()
        screen.say(_title(session), style="bold cyan")
        screen.say(display.counts(view, names), *display.piles(view), "")
    display.show_events(screen, news, view.rules, names, session.you)
    if isinstance(news[0], Passed) and news[0].drew and news[0].seat == view.seat:
        screen.say(t("It is the {card}.", card=view.drawn[-1].symbol), indent=4)
