"""Luck and skill, told apart. docs/programmers/skill.md gives the method and its checks.

A move's *advantage* is how much more its seat could expect of it than of a reference move, on what the seat knew. The
reference is perfect play where the solver applies, and elsewhere the playout policy's move. That is chosen before any
playout is made, so the noise of the playouts favours neither move, and averages out.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from comet_cards.coach.values import sampled, solved
from comet_cards.game import Move, Round
from comet_cards.game.text import t

_WORLDS = 200
_SAMPLE = 101
"""No bot and no review draws this sample of worlds."""
_NOTABLE_CARDS, _NOTABLE_PLAY = 8, 4
"""The least points in one round that a verdict speaks of. Like chance, they grow with the root of the rounds."""


@dataclass(frozen=True, slots=True)
class Share:
    """How far a seat finished above the table's average score, split into two parts that add up to it."""

    cards: float
    play: float


def advantages(round_: Round, moves: Collection[Move]) -> dict[Move, float]:
    """The advantage of each of these moves for the seat to move. Nothing that the seat cannot see bears on it."""
    from comet_cards.engine.search.traces import policy_move

    view = round_.view(round_.turn)
    if exact := solved(view):
        reference, margins = exact.ranked[0], exact.margins
    elif set(moves) == {reference := policy_move(round_)}:
        margins = {reference: 0.0}
    else:
        margins = sampled(view, _WORLDS, _SAMPLE, tuple(dict.fromkeys([reference, *moves]))).margins
    return {move: margins[move] - margins[reference] for move in moves}


def decisions(whole: Round) -> Iterator[tuple[int, Round, Move]]:
    """Wherever a round offered a choice: how many moves had been made, the position, and the move made next."""
    round_ = whole.rewind(0)
    for made, move in enumerate(whole.moves):
        if len(round_.legal_moves()) > 1:
            yield made, round_, move
        round_ = round_.play(move)


def skill_in(*rounds: Round) -> tuple[float, ...]:
    """Each seat's skill figure for some rounds: the sum of the advantages of its moves."""
    skill = [0.0] * rounds[0].rules.players
    for whole in rounds:
        for _, round_, move in decisions(whole):
            skill[round_.turn] += advantages(round_, [move])[move]
    return tuple(skill)


def shares(totals: Sequence[int], skill: Sequence[float]) -> list[Share]:
    """Split the totals of some rounds, given each seat's skill figure over them.

    What one seat gives away goes to the others in equal parts. So a seat's play is worth its skill figure less the
    table's average. The rest is the cards: the deal, the draws, and how the hidden cards happened to lie.
    """
    players = len(totals)
    play = [own - sum(skill) / players for own in skill]
    return [Share(total - sum(totals) / players - own, own) for total, own in zip(totals, play, strict=True)]


def verdict(share: Share, rounds: int) -> str:
    """A seat's result over so many rounds, in words."""
    cards, play = _sign(share.cards, _NOTABLE_CARDS, rounds), _sign(share.play, _NOTABLE_PLAY, rounds)
    return {
        (1, 1): t("Good cards, and better play than the others."),
        (1, 0): t("Good cards made the difference."),
        (1, -1): t("Good cards, but the play gave points away."),
        (0, 1): t("Better play made the difference."),
        (0, 0): t("Neither the cards nor the play stood out."),
        (0, -1): t("Ordinary cards, and the play gave points away."),
        (-1, 1): t("Bad cards, but better play than the others."),
        (-1, 0): t("Bad cards made the difference."),
        (-1, -1): t("Bad cards, and the play gave points away."),
    }[cards, play]


def _sign(points: float, notable: float, rounds: int) -> int:
    return 0 if abs(points) < notable * math.sqrt(rounds) else 1 if points > 0 else -1
