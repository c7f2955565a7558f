"""A match's rules, deals and moves, which are all that two copies of it are compared by."""

from collections.abc import Iterable
from dataclasses import dataclass

from comet_cards.game import Match, Played, Round, write_cards


@dataclass(frozen=True, slots=True)
class Course:
    text: str
    """It only grows as the match goes on."""
    played: int
    """How much of `text` people have played. That leaves out a last round in which none of them has laid a card."""
    finished_rounds: int

    def holds(self, other: "Course") -> bool:
        """Whether all that was played in `other` is in this one too."""
        return self.text.startswith(other.text[: other.played])


def course_of(match: Match) -> Course:
    return joined(match, map(round_course, match.rounds))


def round_course(round_: Round) -> str:
    cards = "/".join(map(write_cards, (*round_.dealt.hands, round_.dealt.stock)))
    return f"\n{round_.starter} {cards}:{''.join([f'{move},' for move in round_.moves])}"


def joined(match: Match, rounds: Iterable[str]) -> Course:
    """The course of a match, from the `round_course` of each of its rounds."""
    text, is_over = repr(match.rules) + "".join(rounds), match.round.winner is not None
    owners = match.owners
    is_played = is_over or any(
        isinstance(event, Played) and not owners[event.seat].bot for event in match.round.history
    )
    return Course(text, len(text) if is_played else text.rindex("\n"), len(match.rounds) - (not is_over))
