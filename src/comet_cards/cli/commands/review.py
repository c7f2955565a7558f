from pathlib import Path
from typing import Annotated

import typer

from comet_cards.cli.commands.replay import LineOption
from comet_cards.cli.output import JsonFlag, console, print_json, progress
from comet_cards.coach.report import report
from comet_cards.coach.review import first_person, review_round
from comet_cards.game import CometError, Match, Player
from comet_cards.records.matches import load_chosen_record
from comet_cards.terminal.review import show_review
from comet_cards.terminal.screen import Screen
from comet_cards.terminal.seats import find_seat

_SEAT = "Whose moves to judge, by name or place from 1. Otherwise the first person's, or else the first seat's."


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A match record.", show_default=False)],
    seat: Annotated[str | None, typer.Option(metavar="NAME", help=_SEAT)] = None,
    as_json: JsonFlag = False,
    line: LineOption = None,
) -> None:
    """Judge one player's decisions in a saved match, and show where the points went."""
    match = load_chosen_record(file, line)
    finished = [index for index, round_ in enumerate(match.rounds) if round_.winner is not None]
    if not finished:
        raise CometError(f"{file}: no round is finished yet, and a review would give its cards away")
    number, player = _chosen(match, finished, seat)
    own = [index for index in finished if match.owners_in(index)[number] == player]
    reviews = []
    with progress("Reviewing (the first run also compiles)", len(own)) as advance:
        for index in own:
            reviews.append(review_round(match, index, number))
            advance(1)
    if as_json:
        print_json(report(match, reviews))
    else:
        show_review(Screen(console()), match, reviews)


def _chosen(match: Match, finished: list[int], typed: str | None) -> tuple[int, Player]:
    """A seat and its player. Those who sat last come first, and then those whose seats changed hands."""
    seats = range(match.rules.players)
    sitters = list(dict.fromkeys((seat, match.owners_in(index)[seat]) for index in finished[::-1] for seat in seats))
    players = [player for _, player in sitters]
    return sitters[first_person(players) if typed is None else find_seat(typed, players, "--seat")]
