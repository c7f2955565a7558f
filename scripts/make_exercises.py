"""Writes the lessons' exercises: random positions in which the lessons and the coach agree.

The lessons taught so far must leave one move, which is also the move of all five, and which the earlier ones alone
would not single out. The coach must mark every other move, and the answer must do better than the
tempting move as the cards really lie. Run it again after any change to the lessons' steps or to the coach's values.
"""

import itertools
import json
import random
from dataclasses import asdict
from pathlib import Path

from comet_cards import Round, Rules
from comet_cards.bots.lessons import IDEA_KEYS, IdeaKey, lesson_moves, losing_runs, steps
from comet_cards.coach import exercises
from comet_cards.coach.exercises import PLAYER, Exercise
from comet_cards.coach.ideas import IDEAS, idea_shown
from comet_cards.coach.judging import judge
from comet_cards.coach.values import played_on, sampled, solved
from comet_cards.game import COMET, PACK, PASS, Move, View, write_cards
from comet_cards.game.outlook import run_from

TARGET = Path(exercises.__file__).with_suffix(".json")
TABLES = ((2, 4), (3, 4), (3, 6), (4, 4), (4, 6))
"""The fewest seats, and the least size of the player's hand, for each of a lesson's exercises."""
TRIES, MOST_CARDS = 2500, 9
"""After so many tries the hands grow by a card, up to a size that a phone shows well. Then a seat is added."""
WAITS = (1, 3)
"""The exercises on the Comet in which the answer is to pass, so that laying it is not always right."""
CLEAR_GAP = 4
"""The least points that any other move loses."""
_WORLDS_TO_SIFT = (50, 400)


def position(rng: random.Random, players: int, size: int, *, with_comet: bool) -> Round:
    """Hands of about `size` cards, from a pack that has lost whole runs. With the Comet, another seat has just led."""
    sizes = [size - with_comet, *(size + rng.randrange(3) for _ in range(players - 1))]
    cards = [card for card in PACK if card != COMET or (not with_comet and rng.random() < 0.5)]
    while (spare := len(cards) - sum(sizes)) > 0:
        at = rng.randrange(len(cards))
        del cards[at : at + rng.randint(1, min(spare, 6))]
    rng.shuffle(cards)
    pack = iter(cards)
    hands = [list(itertools.islice(pack, count)) for count in sizes]
    if not with_comet:
        return Round.from_hands(Rules(players=players), hands, PLAYER)
    hands[PLAYER].append(COMET)
    return Round.from_hands(Rules(players=players), hands, players - 1).play(Move(rng.choice(hands[-1])))


def taught(view: View, idea: IdeaKey, *, waits: bool) -> tuple[Move, Move] | None:
    """The answer and a tempting move, if this is a choice for that lesson.

    In the first lesson, the answer's run passes through another's card and is mostly the player's.
    """
    earlier = IDEA_KEYS[: IDEA_KEYS.index(idea)]
    answer, *others = lesson_moves(view, (*earlier, idea))
    if others or lesson_moves(view) != [answer]:
        return None
    if waits:
        return (answer, Move(COMET)) if answer == PASS and losing_runs(view) == 2 else None
    if not earlier:
        run = run_from(view, answer.card) if answer.card else None
        runner_up = max((move for move in view.legal_moves if move != answer), key=steps(view)[-1].score)
        return (answer, runner_up) if run and len(run.cards) > len(run.own) > len(run.cards) / 2 else None
    before = lesson_moves(view, earlier)
    return next(((answer, move) for move in before if idea_shown(view, answer, move) == IDEAS[idea]), None)


def is_clear(view: View, answer: Move) -> bool:
    """Whether the coach marks every other move. Small samples first drop most positions cheaply."""
    others = [move for move in view.legal_moves if move != answer]
    for worlds in _WORLDS_TO_SIFT:
        values = solved(view) or sampled(view, worlds)
        if any(values.estimate(answer, move).mean < CLEAR_GAP for move in others):
            return False
    return judge(view, answer).verdict == "best" and all(judge(view, move).points_lost >= CLEAR_GAP for move in others)


def pays(round_: Round, answer: Move, tempting: Move) -> bool:
    """Whether the player goes out after the answer and not after the other move, when the coach plays on."""
    exact = round_.rules.players == 2
    return [played_on(round_, move, exact=exact).winner == PLAYER for move in (answer, tempting)] == [True, False]


def line_after(round_: Round, answer: Move) -> str | None:
    """The rest of the round, if the player goes out by the lessons while the coach plays for the others."""
    end = round_.play(answer)
    while end.winner is None:
        view = end.view(end.turn)
        allowed = lesson_moves(view) if end.turn == PLAYER else view.legal_moves
        ranked = (solved(view) or sampled(view, _WORLDS_TO_SIFT[-1])).ranked if allowed[1:] else allowed
        end = end.play(next(move for move in ranked if move in allowed))
    return " ".join(map(str, end.moves[len(round_.moves) + 1 :])) if end.winner == PLAYER else None


def exercise(idea: IdeaKey, number: int) -> Exercise:
    rng, about_the_comet = random.Random(f"{idea}/{number}"), idea == "time-the-comet"
    seats, cards = TABLES[number]
    for players, size, _ in itertools.product((seats, seats + 1), range(cards, MOST_CARDS + 1), range(TRIES)):
        round_ = position(rng, players, size, with_comet=about_the_comet)
        view = round_.view(PLAYER)
        moves = view.legal_moves[1:] and taught(view, idea, waits=about_the_comet and number in WAITS)
        if moves and pays(round_, *moves) and is_clear(view, moves[0]) and (line := line_after(round_, moves[0])):
            hands = [write_cards(dealt) for dealt in round_.dealt.hands]
            made = [*map(str, round_.moves)]
            return Exercise(idea, hands, round_.starter, made, str(moves[0]), str(moves[1]), line)
    raise LookupError(f"no exercise {number + 1} for {idea}")


if __name__ == "__main__":
    found = itertools.starmap(exercise, itertools.product(IDEA_KEYS, range(len(TABLES))))
    lines = ",\n".join(json.dumps(asdict(each)) for each in found)
    TARGET.write_text(f'{{"version": 1, "exercises": [\n{lines}\n]}}\n', encoding="utf-8", newline="\n")
