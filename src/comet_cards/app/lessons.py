"""The guided round, the lessons and the puzzles. A browser sends its moves so far, and is told what follows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from pydantic import Field

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.jobs import until_ready
from comet_cards.coach import exercise_slides, puzzles, tutorial
from comet_cards.coach.exercises import exercises_for
from comet_cards.coach.ideas import IDEAS, IdeaKey
from comet_cards.coach.slides import Slide
from comet_cards.errors import NotFoundError
from comet_cards.game.text import t
from comet_cards.table.snapshots import log_entries, notation, result_snapshot, round_snapshot
from comet_cards.table.updates import LogEntry, RoundSnapshot, SeatSnapshot
from comet_cards.wire import Incoming, Words

_YOU = 0


class MovesSoFar(Incoming):
    moves: list[Annotated[str, Field(max_length=20)]] = Field(max_length=60)


@dataclass(frozen=True, slots=True)
class LessonFrame:
    round: RoundSnapshot
    events: int
    """How much of the log has happened."""
    title: Words
    text: Words
    prompt: Words
    waits: bool
    """Whether play stops here until the words have been read."""
    open_hands: list[list[str]] | None


@dataclass(frozen=True, slots=True)
class LessonReel:
    """What follows the latest move. The last frame asks for the next, or ends the round."""

    seats: list[SeatSnapshot]
    log: list[LogEntry]
    frames: list[LessonFrame]


@dataclass(frozen=True, slots=True)
class ListedPuzzle:
    number: int
    id: str
    grade: Words
    length: int
    idea: IdeaKey
    difficulty: puzzles.Difficulty


@dataclass(frozen=True, slots=True)
class ListedExercise:
    number: int
    id: str
    players: int


@dataclass(frozen=True, slots=True)
class Lesson:
    key: IdeaKey
    name: Words
    rule: Words
    text: tuple[Words, ...]
    exercises: list[ListedExercise]


@dataclass(frozen=True, slots=True)
class PuzzleReply:
    reel: LessonReel
    outcome: puzzles.Outcome
    answer: str | None
    """The best move in the last frame, for a player who asks."""


def guided_round(played: MovesSoFar) -> LessonReel:
    return _reel(tutorial.slides(played.moves), tutorial.NAMES, previews=False)


def list_lessons() -> list[Lesson]:
    def listed(key: IdeaKey) -> list[ListedExercise]:
        return [ListedExercise(number, each.id, len(each.hands)) for number, each in enumerate(exercises_for(key), 1)]

    return [Lesson(key, idea.name, idea.rule, idea.text, listed(key)) for key, idea in IDEAS.items()]


def attempt_exercise(key: str, number: int, played: MovesSoFar) -> PuzzleReply:
    exercises = exercises_for(IDEAS[key].key) if key in IDEAS else []
    if not 1 <= number <= len(exercises):
        raise NotFoundError(t("there is no such lesson or position"))
    exercise = exercises[number - 1]
    outcome, slides = exercise_slides.attempt(exercise, played.moves)
    reel = _reel(slides, exercise_slides.NAMES[len(exercise.hands)])
    return PuzzleReply(reel, outcome, None if played.moves else exercise.answer)


def list_puzzles(app: Application) -> list[ListedPuzzle]:
    app.jobs.is_ready()  # So that the solver gets ready while the player thinks.
    numbered = enumerate(puzzles.all_puzzles(), 1)
    return [ListedPuzzle(at, each.id, each.grade, each.length, each.idea, each.difficulty) for at, each in numbered]


async def attempt_puzzle(app: Application, caller: Caller, number: int, played: MovesSoFar) -> PuzzleReply:
    count = len(puzzles.all_puzzles())
    if not 1 <= number <= count:
        raise NotFoundError(t("there is no such puzzle: they are numbered 1 to {last}", last=count))
    puzzle = puzzles.all_puzzles()[number - 1]
    work = partial(puzzles.attempt, puzzle, played.moves)
    if played.moves:
        await until_ready(app.jobs)
    attempt = await app.run(caller, "hints", work) if played.moves else work()
    answer = str(attempt.winning[0]) if attempt.winning else None
    return PuzzleReply(_reel(puzzles.slides(puzzle, attempt), puzzles.NAMES, open_hands=True), attempt.outcome, answer)


def _reel(
    slides: Sequence[Slide], names: Sequence[str], *, previews: bool = True, open_hands: bool = False
) -> LessonReel:
    """Without `previews`, a card does not show its run, which would hide the coach's words."""
    log = log_entries(slides[-1].round.view(_YOU), names, you=_YOU)
    frames = [_frame(slide, previews, open_hands) for slide in slides]
    return LessonReel([SeatSnapshot(name) for name in names], log, frames)


def _frame(slide: Slide, previews: bool, open_hands: bool) -> LessonFrame:
    round_ = slide.round
    snapshot = round_snapshot(replace(round_.view(_YOU), legal_moves=slide.offered), result_snapshot(round_))
    if not previews:
        snapshot = replace(snapshot, hand=snapshot.hand and replace(snapshot.hand, runs={}))
    hands = [notation(hand) for hand in round_.hands] if open_hands else None
    return LessonFrame(snapshot, len(round_.history), slide.title, slide.text, slide.prompt, slide.waits, hands)
