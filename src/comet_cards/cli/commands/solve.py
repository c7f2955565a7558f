import itertools
import re
import textwrap
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Annotated

import typer

from comet_cards.cli.house_rules import MATCH_FLAGS, RuleFlags, house_rule_flags
from comet_cards.cli.output import JsonFlag, console, print_json
from comet_cards.engine import solver
from comet_cards.game import (
    PASS,
    Card,
    IllegalMoveError,
    Move,
    NotationError,
    Passed,
    Played,
    Round,
    SetupError,
    parse_cards,
)
from comet_cards.game.narration import counted, tell

NAMES = ("North", "South")


@house_rule_flags(without=(*MATCH_FLAGS, "open_stack", "sequences", "multiple_sequences"))
def solve(
    north: Annotated[str, typer.Argument(metavar="HAND", help='The hand of North, who leads: "3D 4D JH comet".')],
    south: Annotated[str, typer.Argument(metavar="HAND", help="The hand of South. Cards in neither hand are gone.")],
    moves: Annotated[
        str, typer.Option(help='Moves already made from those hands: "3D pass 4D".', show_default=False)
    ] = "",
    as_json: JsonFlag = False,
    *,
    house: RuleFlags,
) -> None:
    """Solve a two-player round: its value, the value of every move, and a best line.

    Under Draw on Pass, give the hands as they are once the stock has run out.
    """
    hands = [_read_hand(text, name) for text, name in zip((north, south), NAMES, strict=True)]
    round_ = _played(Round.from_hands(house.rules(players=2), hands), _read_moves(moves))
    solution = solver.solve(round_)
    if as_json:
        print_json(
            {
                "turn": round_.turn,
                "value": solution.value,
                "moves": {str(move): value for move, value in solution.moves.items()},
                "line": [str(move) for move in solution.line],
            }
        )
    else:
        screen = console()
        for row in _report(round_, solution):
            screen.print(textwrap.fill(row, screen.width, subsequent_indent=" " * 8 if row.startswith(" ") else ""))


def _read_hand(text: str, name: str) -> tuple[Card, ...]:
    try:
        cards = parse_cards(text)
    except NotationError as error:
        raise NotationError(f"{name}'s hand: {error}") from None
    if not cards:
        raise SetupError(f"{name}'s hand is empty")
    return cards


def _read_moves(text: str) -> list[Move]:
    try:
        between_passes = [parse_cards(part) for part in re.split(r"(?i)\bpass\b", text)]
    except NotationError as error:
        raise NotationError(f"--moves: {error}") from None
    return [move for cards in between_passes for move in (*map(Move, cards), PASS)][:-1]


def _played(round_: Round, moves: Iterable[Move]) -> Round:
    for number, move in enumerate(moves, start=1):
        try:
            round_ = round_.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"--moves: move {number} ({move}, by {NAMES[round_.turn]}): {error}") from None
    return round_


def _report(round_: Round, solution: solver.Solution) -> list[str]:
    mover, points = NAMES[round_.turn], counted(abs(solution.value), "point")
    if round_.winner is not None:
        return [f"The round is over: {mover} has won {points}."]
    winner = mover if solution.value > 0 else NAMES[1 - round_.turn]
    (needed,) = round_.needed
    task = f"move, and the next card is the {needed.symbol}" if needed else "lead"
    return [
        f"{'The stock has run out. ' if round_.rules.stock else ''}{mover} is to {task}.",
        f"With best play, {winner} wins {points}.",
        "",
        f"What each move is worth to {mover}:",
        *_ranking(solution),
        "",
        "A best line:",
        *_sequences(round_, solution),
    ]


def _ranking(solution: solver.Solution) -> Iterator[str]:
    for value in sorted(set(solution.moves.values()), reverse=True):
        yield f"{value:+6}  " + " ".join(_written(move) for move, worth in solution.moves.items() if worth == value)


def _sequences(round_: Round, solution: solver.Solution) -> Iterator[str]:
    """The line with a row for each sequence, and a name wherever the other seat takes over. Passes are left out."""
    row: list[Played] = []
    for event in _played(round_, solution.line).history[len(round_.history) :]:
        if isinstance(event, Played):
            row.append(event)
        elif not isinstance(event, Passed):
            turns = itertools.groupby(row, attrgetter("seat"))
            yield "  " + ", ".join(" ".join([NAMES[seat], *(laid.card.symbol for laid in run)]) for seat, run in turns)
            row = []
    yield "  " + tell(event, round_.rules, NAMES)


def _written(move: Move) -> str:
    return move.card.symbol if move.card else "pass"
