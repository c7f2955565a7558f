import signal
from pathlib import Path
from typing import Annotated

import typer

from comet_cards.arena.isolation import IsolatedBot
from comet_cards.bots import LEVELS
from comet_cards.cli.house_rules import RuleFlags, house_rule_flags
from comet_cards.cli.language import LanguageOption, screen_in
from comet_cards.game import Match, SetupError
from comet_cards.game.text import Catalogue, t
from comet_cards.records.matches import load_record
from comet_cards.terminal import seats as seating
from comet_cards.terminal.play import play_match
from comet_cards.terminal.saving import SaveFile, shell_word
from comet_cards.terminal.session import Session

MAX_PACE = 10

_SEATS = (
    f"Clockwise, each a name, bot:LEVEL ({', '.join(LEVELS)}), or bot:FILE.py for a bot of your own. "
    "With none, you play three medium bots."
)


@house_rule_flags()
def play(
    seats: Annotated[list[str] | None, typer.Argument(metavar="SEAT", help=_SEATS, show_default=False)] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fix the deals and the bots' choices.")] = None,
    starter: Annotated[
        str | None, typer.Option(metavar="SEAT", help="Who starts, by name or place from 1. Otherwise a cut decides.")
    ] = None,
    pace: Annotated[float, typer.Option(metavar="SECONDS", help="How long a turn that plays itself takes.")] = 0.6,
    hints: Annotated[
        bool, typer.Option("--hints", help="Agree to hints among several people. Alone with bots, you have them.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file to save in. Otherwise one in your data folder.")
    ] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with a saved match.")] = None,
    language: LanguageOption = None,
    *,
    house: RuleFlags,
) -> None:
    """Play a match in the terminal."""
    with screen_in(language) as screen, seating.user_bots(seats or []) as own:
        if not 0 <= pace <= MAX_PACE:
            raise SetupError(t("--pace must be 0 to {limit} seconds, not {given:g}", limit=MAX_PACE, given=pace))
        if resume is None:
            match = _new_match(seats or [], own, seed, starter, house, screen.catalogue)
        elif set(seats or []) - own.keys() or house.given or seed is not None or starter is not None:
            raise SetupError(
                t("--resume takes the seats, seed, starter and house rules from its file, so leave them out")
            )
        else:
            match = load_record(resume)
        bots = {}
        if not match.winners:
            match = seating.with_owners_back(match)
            bots = seating.seated_bots(match, own.values())
        if resume is not None and (save is None or save.resolve() == resume.resolve()):
            file = SaveFile(resume)
        else:
            file = SaveFile.create(match, save)
        # Being told to stop must put away a hand that is on the screen, as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        play_match(Session(match, file, screen, pace, hints, [shell_word(seat) for seat in own]), bots)


def _new_match(
    seats: list[str],
    own: dict[str, IsolatedBot],
    seed: int | None,
    starter: str | None,
    house: RuleFlags,
    catalogue: Catalogue,
) -> Match:
    rules = house.rules(seating.table_size(seats, house.given.get("players")))
    players = seating.seat_players(seats, rules.players, seed, own, catalogue)
    return Match.start(
        rules, players, seed, None if starter is None else seating.find_seat(starter, players, "--starter")
    )
