"""Writes the puzzles: endings from rounds between bots, in which the solver finds exactly one winning lead.

The bots are `easy` or `medium`, and some lay the Comet early. A round gives its first ending with three or more leads
to choose from and at most twelve cards a hand. Beyond the first grade, the lead that `medium` would make must lose.
Each grade takes turns among themes: who holds the Comet, and whether the answer stops, runs on or gives the lead away.
Each puzzle is then tagged with its idea and its difficulty. `--tags` does only that, to the puzzles as they stand.
"""

import argparse
import itertools
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

from comet_cards import Move, Round, View, make_bot
from comet_cards.bots.lessons import IdeaKey, lesson_moves
from comet_cards.coach import puzzles
from comet_cards.coach.ideas import idea_shown
from comet_cards.coach.puzzles import GRADES, RULES, Puzzle, all_puzzles, attempt, length_of, winning_moves
from comet_cards.game import COMET, write_cards
from comet_cards.game.outlook import run_from

TARGET = Path(puzzles.__file__).with_suffix(".json")
ROUNDS, IN_EACH_GRADE = 25_000, 50
HAND_SIZES, OTHER_HAND_SIZES = range(3, 13), range(2, 13)
MOST_TELLING: tuple[IdeaKey, ...] = (
    "keep-the-lead",
    "make-a-stopper",
    "follow-the-run",
    "give-none-away",
    "time-the-comet",
)


def endings(seed: int) -> Iterator[Round]:
    """Each lead of one round at which both hands fit a phone, with the leader in seat 0.

    The bots always save the Comet, and people do not, so in some rounds it takes the place of a pass.
    """
    rng, round_ = random.Random(seed), Round.deal(RULES, seed)
    bot, impatience = make_bot(rng.choice(("easy", "medium")), seed), rng.choice((0, 0, 0.2))
    while round_.winner is None:
        hand, other, moves = round_.hands[round_.turn], round_.hands[1 - round_.turn], round_.legal_moves()
        if round_.lead_pile is not None:
            if len(hand) in HAND_SIZES and len(other) in OTHER_HAND_SIZES:
                yield Round.from_hands(RULES, [hand, other])
            move = bot.choose(round_.view(round_.turn))
        elif COMET in hand and (len(hand) <= 2 or (moves[0].card == COMET and rng.random() < impatience)):
            move = Move(COMET)
        else:
            move = next(move for move in moves if move.card != COMET)
        round_ = round_.play(move)


def puzzle_in(seed: int) -> Puzzle | None:
    """A round's first, so that no puzzle is the tail of another. Past the first grade, the medium bot must miss it."""
    for ending in endings(seed):
        if len(winning := winning_moves(ending)) == 1:
            length = length_of(ending)
            obvious = make_bot("medium", seed).choose(ending.view(0)) in winning
            if any(length in lengths for lengths in GRADES.values()) and (length in GRADES["Short"] or not obvious):
                hand, other = map(write_cards, ending.hands)
                return Puzzle(hand, other, str(winning[0]), length, "follow-the-run", "hard")  # Until it is tagged.
    return None


def theme(puzzle: Puzzle) -> tuple[object, ...]:
    """Where the Comet is, and whether the answer stops at once or wins the lead back."""
    start, card = puzzle.start(), Move.parse(puzzle.answer).card
    run = run_from(start.view(0), card) if card and card != COMET else None
    return *(COMET in hand for hand in start.hands), run and (len(run.cards) == 1, run.regains_lead)


def collection() -> list[Puzzle]:
    """Each grade takes from the themes in turn, so that no one trick solves most of it."""
    found = dict.fromkeys(filter(None, map(puzzle_in, range(ROUNDS))))
    chosen: list[Puzzle] = []
    for grade in GRADES:
        themes = defaultdict(list)
        for puzzle in found:
            if puzzle.grade == grade:
                themes[theme(puzzle)].append(puzzle)
        in_turn = filter(None, itertools.chain(*itertools.zip_longest(*themes.values())))
        chosen += itertools.islice(in_turn, IN_EACH_GRADE)
    return sorted(chosen, key=lambda puzzle: (puzzle.length, len(f"{puzzle.hand} {puzzle.other}".split())))


def solution(puzzle: Puzzle) -> Iterator[tuple[View, tuple[Move, ...]]]:
    """The player's view and the winning moves at each choice of a win, which follows the lessons wherever it can."""
    choices: list[str] = []
    while (state := attempt(puzzle, choices)).outcome == "open":
        view = state.positions[-1].view(0)
        yield view, state.winning
        choices.append(str(next((move for move in lesson_moves(view) if move in state.winning), state.winning[0])))


def tagged(puzzle: Puzzle) -> Puzzle:
    """The idea is the Comet's timing if a later choice turns on it, and otherwise the first move's most telling.

    Where the first move shows none, it is found only by following each run through the open hands.
    """
    choices = list(solution(puzzle))
    first, *later = itertools.starmap(ideas_shown, choices)
    idea = next((idea for idea in MOST_TELLING if idea in first), "follow-the-run")
    if any("time-the-comet" in shown for shown in later):
        idea = "time-the-comet"
    taught = [set(lesson_moves(view)) <= set(winning) for view, winning in choices]
    return replace(puzzle, idea=idea, difficulty="easy" if all(taught) else "medium" if taught[0] else "hard")


def ideas_shown(view: View, winning: tuple[Move, ...]) -> set[IdeaKey]:
    pairs = itertools.product(winning, (move for move in view.legal_moves if move not in winning))
    return {idea.key for pair in pairs if (idea := idea_shown(view, *pair))}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tags", action="store_true", help="keep the puzzles and their numbers")
    chosen = all_puzzles() if parser.parse_args().tags else collection()
    lines = ",\n".join(json.dumps(asdict(tagged(puzzle))) for puzzle in chosen)
    TARGET.write_text(f'{{"version": 1, "puzzles": [\n{lines}\n]}}\n', encoding="utf-8", newline="\n")
