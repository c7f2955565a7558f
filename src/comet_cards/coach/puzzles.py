"""Two-player endings in which exactly one move wins. `scripts/make_puzzles.py` finds them."""

import functools
import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Literal

from comet_cards.coach.ideas import IDEAS, IdeaKey
from comet_cards.coach.slides import Slide, asking_for, whose_turn
from comet_cards.engine.solver import move_values, solve
from comet_cards.game import COMET, IllegalMoveError, Move, Played, Round, Rules
from comet_cards.game.text import sentences, t, tc, tn

NAMES = (t("You"), t("North"))
PLAYER = 0
RULES = Rules(players=2)
GRADES = {
    tc("puzzle grade", "Short"): range(2, 4),
    tc("puzzle grade", "Medium"): range(4, 6),
    tc("puzzle grade", "Long"): range(6, 8),
    tc("puzzle grade", "Very long"): range(8, 13),
}
"""The lengths that each grade covers."""

Difficulty = Literal["easy", "medium", "hard"]
"""The lessons alone solve an easy puzzle, and find a medium one's first move. In a hard one they do not."""
Outcome = Literal["open", "solved", "refuted"]


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The player is to lead. Cards in neither hand are gone."""

    hand: str
    other: str
    answer: str
    length: int
    idea: IdeaKey
    """What the winning moves show over those that lose."""
    difficulty: Difficulty

    @property
    def id(self) -> str:
        """Stays the same wherever the puzzle stands in the list."""
        return hashlib.sha256(f"{self.hand}/{self.other}".encode()).hexdigest()[:8]

    @property
    def grade(self) -> str:
        return next(name for name, lengths in GRADES.items() if self.length in lengths)

    def start(self) -> Round:
        return Round.from_hands(RULES, [self.hand, self.other], starter=PLAYER)


@dataclass(frozen=True, slots=True)
class Attempt:
    positions: tuple[Round, ...]
    """Each position after the player's latest choice, up to the next choice or the end."""
    winning: tuple[Move, ...]
    """The moves that win in the last of them, the best first."""
    choice: Move | None = None
    """The player's latest."""

    @property
    def outcome(self) -> Outcome:
        winner = self.positions[-1].winner
        return "open" if winner is None else "solved" if winner == PLAYER else "refuted"


@functools.cache
def all_puzzles() -> tuple[Puzzle, ...]:
    """The shortest first."""
    stored = json.loads(resources.files(__package__).joinpath("puzzles.json").read_bytes())
    return tuple(Puzzle(**fields) for fields in stored["puzzles"])


def attempt(puzzle: Puzzle, choices: Sequence[str]) -> Attempt:
    """Play the player's choices against best defence. Forced moves play themselves, and so does a lost round.

    With no choice made yet, it needs no solver.
    """
    if not choices:
        return Attempt((puzzle.start(),), (Move.parse(puzzle.answer),))
    positions = [puzzle.start()]
    for choice in choices:
        if positions[-1].winner is not None:
            raise IllegalMoveError(t("the round is over"))
        positions = _played_on(positions[-1].play(choice))
    return Attempt(tuple(positions), winning_moves(positions[-1]), Move.parse(choices[-1]))


def slides(puzzle: Puzzle, attempt: Attempt) -> list[Slide]:
    """An attempt with the coach's words. The last slide asks for the next choice, or ends the round."""
    *passing, last = attempt.positions
    shown = [Slide(round_, *_words_on_the_way(attempt), whose_turn(round_, NAMES, PLAYER)) for round_ in passing]
    offered = last.legal_moves()
    prompt = asking_for(last, offered) if offered else whose_turn(last, NAMES, PLAYER)
    return [*shown, Slide(last, *_words_at_rest(puzzle, attempt), prompt, offered)]


def winning_moves(round_: Round) -> tuple[Move, ...]:
    values = move_values(round_)
    return tuple(sorted((move for move in values if values[move] > 0), key=values.__getitem__, reverse=True))


def length_of(round_: Round) -> int:
    """How many sequences are led, by either side, with best play."""
    history = functools.reduce(Round.play, solve(round_).line, round_).history
    return sum(isinstance(event, Played) and event.lead and event.card != COMET for event in history)


def _played_on(round_: Round) -> list[Round]:
    solution, positions = solve(round_), [round_]
    player_wins = (solution.value > 0) == (round_.turn == PLAYER)
    for move in solution.line:
        if player_wins and round_.turn == PLAYER and len(round_.legal_moves()) > 1:
            break
        round_ = round_.play(move)
        positions.append(round_)
    return positions


def _verdict(attempt: Attempt) -> str:
    card = attempt.choice and attempt.choice.card
    if attempt.outcome == "refuted":
        return t("The {card} loses", card=card.symbol) if card else t("Passing loses")
    return t("The {card} wins", card=card.symbol) if card else t("Passing wins")


def _words_on_the_way(attempt: Attempt) -> tuple[str, str]:
    if attempt.outcome == "refuted":
        return _verdict(attempt), t("Watch why. From here, both sides play their best.")
    return _verdict(attempt), t("North defends as well as anyone could.")


def _words_at_rest(puzzle: Puzzle, attempt: Attempt) -> tuple[str, str]:
    points = attempt.positions[-1].points
    if attempt.choice is None:
        return t("Lead and win"), t("Both hands are open. Exactly one move wins against any defence.")
    if attempt.outcome == "refuted":
        return _verdict(attempt), tn(
            "Even with your best play after it, North goes out and scores {count} point.",
            "Even with your best play after it, North goes out and scores {count} points.",
            points,
        )
    if attempt.outcome == "solved":
        return t("Solved"), sentences(
            t("The idea that won: “{name}”.", name=IDEAS[puzzle.idea].name),
            t("Here the lessons alone were not enough, so you had to look ahead.")
            if puzzle.difficulty != "easy"
            else None,
        )
    only_one = len(attempt.winning) == 1
    return t("Right so far"), t("Only one move keeps the win.") if only_one else t("Now play the win out.")
