"""A terminal in memory: scripted typing, a clock that does not wait, and a screen that can be read back."""

import io
import re
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from rich.console import Console

from comet_cards import PACK, Match, Player, Round
from comet_cards.game.text import ENGLISH
from comet_cards.terminal import screen as screen_module
from comet_cards.terminal.play import play_match
from comet_cards.terminal.screen import Screen
from comet_cards.terminal.seats import seated_bots
from comet_cards.terminal.session import Session
from tests.helpers import NAMES, with_round

PAGE = re.compile(r"\x1b\[\?1049h.*?\x1b\[\?1049l", re.DOTALL)
CARD = re.compile(r"\b(?:10|[2-9AJQK])[♣♦♥♠]")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def seats(players, people, level="medium"):
    return [Player(name) if seat < people else Player(name, level, seat) for seat, name in enumerate(NAMES[:players])]


def position(rules, hands, moves="", *, people=1, starter=0, stock="", level="medium"):
    """A match whose round began with these hands."""
    round_ = Round.from_hands(rules, hands, starter, stock)
    for move in moves.split():
        round_ = round_.play(move)
    return with_round(Match.start(rules, seats(rules.players, people, level), seed=1), round_)


def any_legal(session):
    """Type the first legal move at every prompt."""
    for _ in range(1000):
        moves = session.match.round.legal_moves()
        yield f"{moves[0].card}@{moves[0].pile + 1}" if moves and moves[0].card else ""


def sit(match, typing=(), *, live=False, pace=0.6, bots=None, catalogue=ENGLISH):
    """Play on from `match` until the typing runs out. `typing` is lines, or a function from the session to lines."""
    output, waits, clock = Terminal() if live else io.StringIO(), [], SimpleNamespace(now=0.0)
    console = Console(file=output, width=80, no_color=True, legacy_windows=False, _environ={"TERM": "xterm"})
    file = SimpleNamespace(write=lambda match: None, path=Path("match.json"), argument="match.json")
    session = Session(match, file, Screen(console, catalogue), pace)
    lines = iter(typing(session) if callable(typing) else typing)

    def readline(_):
        line = next(lines, None)
        return "" if line is None else line + "\n"

    def sleep(seconds):
        clock.now += seconds
        waits.append(round(clock.now, 6))

    with (
        mock.patch.object(sys, "stdin", SimpleNamespace(readline=readline, isatty=lambda: False)),
        mock.patch.object(screen_module, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=sleep)),
    ):
        play_match(session, bots(clock) if bots else seated_bots(match))
    text = output.getvalue()
    return SimpleNamespace(match=session.match, text=text, public=PAGE.sub("", text), waits=waits)


def every_card(times):
    """Input that finishes any round for a player who cannot see the screen."""
    return "".join(f"{line}\n" for line in (*PACK, "pass", "1")) * times
