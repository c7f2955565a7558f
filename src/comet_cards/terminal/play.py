"""A match in the terminal, from wherever it stands to its end."""

import time

from comet_cards import bots
from comet_cards.bots import Bot
from comet_cards.game import Move, Passed, Played
from comet_cards.terminal import display, people
from comet_cards.terminal.prompt import Quit, wait
from comet_cards.terminal.sitting import Sitting

THINKING_BEAT = 0.5
"""The shortest pause of a searching bot that may have a choice. It hides whether the bot had one."""


def play_match(sitting: Sitting, seated: dict[int, Bot]) -> None:
    """Play until the match ends or the players leave, and say where it is saved."""
    try:
        if not sitting.match.winners and any(
            bots.searches(player.bot) for player in sitting.match.owners if player.bot
        ):
            bots.warm_up()
        _welcome(sitting)
        _play_rounds(sitting, seated)
    except (Quit, EOFError):
        pass
    finally:
        screen, over = sitting.screen, bool(sitting.match.winners)
        screen.say("", "The match is saved. " + ("To see it again:" if over else "To go on with it:"))
        screen.say_whole(f"  comet {'replay' if over else 'play --resume'} {sitting.file.argument}")
        if sitting.people and sitting.match.rounds[0].winner is not None:
            screen.say("To see where the points went:")
            screen.say_whole(f"  comet review {sitting.file.argument}")


def _welcome(sitting: Sitting) -> None:
    screen, match = sitting.screen, sitting.match
    display.show_table(screen, match.rules, match.owners, sitting.you)
    if match.winners:
        return
    for level in dict.fromkeys(player.bot for player in match.owners if player.bot):
        screen.say(f"{level.title()} bot: {bots.describe(level, match.rules)}", style="dim")
    if any(match.totals) and match.round.winner is None:
        display.show_totals(screen, match)
    screen.say()
    if sitting.people:
        aids = "hint, undo, " if not sitting.shared else "hint, " if sitting.hints else ""
        screen.say(f"Empty your hand first. At any prompt: help, rules, stack, {aids}quit.")
    if sitting.shared:
        screen.say(
            "So that a question gives nothing away, everyone is asked alike. "
            "Enter plays the needed card if you hold it, and passes if not."
        )
    screen.say("Every move is saved in:", style="dim")
    screen.say_whole(f"  {sitting.file.path}")


def _play_rounds(sitting: Sitting, seated: dict[int, Bot]) -> None:
    screen = sitting.screen
    while True:
        screen.heading(_title(sitting))
        if sitting.match.round.winner is None:
            _play_round(sitting, seated)
        match = sitting.match
        display.show_events(screen, display.latest(sitting.view), match.rules, match.names, sitting.you)
        display.show_score(screen, match.round, match.names)
        display.show_totals(screen, match)
        screen.say()
        if match.winners:
            screen.say(display.verdict(match, sitting.you), style="bold green")
            return
        if sitting.people and screen.is_live:
            wait(sitting, "Enter deals the next round")
        if sitting.match.round.winner is not None:
            sitting.advance(sitting.match.next_round())


def _title(sitting: Sitting) -> str:
    match = sitting.match
    starter = match.round.starter
    starts = "you start" if starter == sitting.you else f"{match.names[starter]} starts"
    return f"{display.round_title(match.rules, len(match.rounds))}: {starts}"


def _play_round(sitting: Sitting, seated: dict[int, Bot]) -> None:
    """Play all of the round, and tell all but its last move. Under a closed stack it leaves no scroll-back."""
    screen, rules = sitting.screen, sitting.match.rules
    sitting.keeping = False
    with screen.page(wanted=not rules.open_stack and bool(sitting.people)):
        if screen.on_page:
            screen.say(_title(sitting), style="bold cyan")
        display.show_events(screen, display.recap(sitting.view), rules, sitting.match.names, sitting.you)
        people.show_hands(sitting)
        while sitting.match.round.winner is None:
            if move := _next_move(sitting, seated):
                told = len(sitting.match.round.history)
                sitting.advance(sitting.match.play(move))
                if sitting.match.round.winner is None:
                    _tell(sitting, told)


def _next_move(sitting: Sitting, seated: dict[int, Bot]) -> Move | None:
    seat = sitting.match.round.turn
    view = sitting.match.view(seat)
    if level := sitting.match.owners[seat].bot:
        _await_bot(sitting, level)
        hides = bool(sitting.people) and bots.searches(level) and view.lead_pile is None and people.could_choose(view)
        with sitting.screen.beat(max(sitting.pace, THINKING_BEAT if hides else 0.0)):
            return seated[seat].choose(view)
    if people.is_asked(sitting):
        return people.ask_move(sitting)
    with sitting.screen.beat(sitting.pace):
        return people.routine_move(view)


def _await_bot(sitting: Sitting, level: str) -> None:
    """Wait for compiled code at the bot's first turn, whether or not that turn needs it."""
    if not bots.is_ready(level):
        sitting.screen.say(f"The {level} bot is getting ready. The first time, this can take a minute.", style="dim")
        while not bots.is_ready(level):
            time.sleep(0.05)


def _tell(sitting: Sitting, told: int) -> None:
    screen, view, names = sitting.screen, sitting.view, sitting.match.names
    news = view.history[told:]
    if screen.on_page and isinstance(news[0], Played):
        screen.wipe_page()
        screen.say(_title(sitting), style="bold cyan")
        screen.say(display.counts(view, names), *display.piles(view), "")
    display.show_events(screen, news, view.rules, names, sitting.you)
    if isinstance(news[0], Passed) and news[0].drew and news[0].seat == view.seat:
        screen.say(f"It is the {view.drawn[-1].symbol}.", indent=4)
