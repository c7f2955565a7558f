"""The guided round and the puzzles. The server keeps nothing: a browser sends its moves so far, and gets snapshots."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from comet_cards.coach import puzzles, tutorial
from comet_cards.game import Move, Round
from comet_cards.game.narration import counted
from comet_cards.server.context import Server
from comet_cards.table.errors import NotFoundError
from comet_cards.table.messages import Incoming, LogEntry, RoundSnapshot, SeatSnapshot
from comet_cards.table.snapshots import log_entries, notation, result_snapshot, round_snapshot

router = APIRouter()

_YOU = 0


class MovesSoFar(Incoming):
    moves: list[Annotated[str, Field(max_length=20)]] = Field(max_length=60)


@dataclass(frozen=True, slots=True)
class LessonFrame:
    round: RoundSnapshot
    events: int
    """How much of the log has happened."""
    title: str
    text: str
    prompt: str
    waits: bool = False
    """Whether play stops here until the words have been read."""
    open_hands: list[list[str]] | None = None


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
    grade: str
    length: int


@dataclass(frozen=True, slots=True)
class PuzzleReply:
    reel: LessonReel
    outcome: puzzles.Outcome
    answer: str | None
    """The best move in the last frame, for a player who asks."""


@router.post("/api/tutorial")
async def guided_round(played: MovesSoFar) -> LessonReel:
    moments = tutorial.continuation(played.moves)
    return _reel(moments[-1].round, tutorial.NAMES, [_guided_frame(moment) for moment in moments])


@router.get("/api/puzzles")
async def puzzle_list() -> list[ListedPuzzle]:
    puzzles.warm_solver()
    numbered = enumerate(puzzles.all_puzzles(), 1)
    return [ListedPuzzle(number, puzzle.id, puzzle.grade, puzzle.length) for number, puzzle in numbered]


@router.post("/api/puzzles/{number}")
async def puzzle_attempt(server: Server, number: int, played: MovesSoFar) -> PuzzleReply:
    count = len(puzzles.all_puzzles())
    if not 1 <= number <= count:
        raise NotFoundError(f"there is no such puzzle: they are numbered 1 to {count}")
    puzzle = puzzles.all_puzzles()[number - 1]
    if not played.moves:
        return _reply(puzzle, [])

    def judge() -> PuzzleReply:
        puzzles.warm_solver().wait()
        return _reply(puzzle, played.moves)

    return await server.pool.study(judge)


def _guided_frame(moment: tutorial.Moment) -> LessonFrame:
    round_, step, wanted = moment
    waits = not step.moves and round_.winner is None
    prompt = "" if waits else _turn(round_, tutorial.NAMES)
    if wanted:
        prompt = tutorial.instruction(round_, wanted)
    snapshot = _snapshot(round_, [wanted] if wanted else [])
    snapshot = replace(
        snapshot, hand=snapshot.hand and replace(snapshot.hand, runs={})
    )  # A preview would hide the words.
    return LessonFrame(snapshot, len(round_.history), step.title, step.text, prompt, waits)


def _reply(puzzle: puzzles.Puzzle, choices: list[str]) -> PuzzleReply:
    attempt = puzzles.attempt(puzzle, choices)
    *passing, last = attempt.positions
    frames = [_open_frame(round_, *_words_on_the_way(attempt, choices[-1]), asked=False) for round_ in passing]
    frames.append(_open_frame(last, *_words_at_rest(attempt, choices), asked=attempt.outcome == "open"))
    answer = str(attempt.winning[0]) if attempt.winning else None
    return PuzzleReply(_reel(last, puzzles.NAMES, frames), attempt.outcome, answer)


def _words_on_the_way(attempt: puzzles.Attempt, choice: str) -> tuple[str, str]:
    if attempt.outcome == "refuted":
        return f"{_named(choice)} loses", "Watch why. From here, both sides play their best."
    return f"{_named(choice)} wins", "North defends as well as anyone could."


def _words_at_rest(attempt: puzzles.Attempt, choices: list[str]) -> tuple[str, str]:
    points = counted(attempt.positions[-1].points, "point")
    if not choices:
        return "Lead and win", "Both hands are open. Exactly one move wins against any defence."
    if attempt.outcome == "refuted":
        return f"{_named(choices[-1])} loses", f"Even with your best play after it, North goes out and scores {points}."
    if attempt.outcome == "solved":
        return "Solved", f"You go out against the best defence, and score {points}."
    return "Right so far", "Only one move keeps the win." if len(attempt.winning) == 1 else "Now play the win out."


def _named(choice: str) -> str:
    card = Move.parse(choice).card
    return f"The {card.symbol}" if card else "Passing"


def _open_frame(round_: Round, title: str, text: str, *, asked: bool) -> LessonFrame:
    moves = round_.legal_moves() if asked else ()
    prompt = _turn(round_, puzzles.NAMES)
    if asked:
        choices = (tutorial.instruction(round_, move) for move in moves)
        prompt = ", or ".join(choices) if round_.lead_pile is None else "Your lead"
    hands = [notation(hand) for hand in round_.hands]
    return LessonFrame(_snapshot(round_, list(moves)), len(round_.history), title, text, prompt, open_hands=hands)


def _snapshot(round_: Round, offered: list[Move]) -> RoundSnapshot:
    return round_snapshot(replace(round_.view(_YOU), legal_moves=tuple(offered)), result_snapshot(round_))


def _turn(round_: Round, names: tuple[str, ...]) -> str:
    if round_.winner is not None:
        return "The round is over."
    return "Your turn" if round_.turn == _YOU else f"{names[round_.turn]}’s turn"


def _reel(last: Round, names: tuple[str, ...], frames: list[LessonFrame]) -> LessonReel:
    return LessonReel([SeatSnapshot(name) for name in names], log_entries(last.view(_YOU), names, you=_YOU), frames)
