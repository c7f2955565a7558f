"""Luck and skill, told apart. docs/programmers/skill.md gives the method and its checks.

A move's *advantage* is how much more a seat could expect of it than of a reference move, on what the mover knew. The
reference is perfect play where the solver applies, and elsewhere the playout policy's move. That is chosen before any
playout is made, so the noise of the playouts favours neither move, and averages out.
"""

import math
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from comet_cards.bots.bot import decision_seed
from comet_cards.coach.review import final_margin, practice_begins
from comet_cards.coach.values import solved
from comet_cards.game import Match, Move, Round
from comet_cards.game.text import sentences, t

_WORLDS = 200
_SAMPLE = 101
"""No review draws this sample of worlds."""
_NOTABLE_CARDS, _NOTABLE_PLAY = 11, 5
"""The least points in one round that a verdict speaks of. Like chance, they grow with the root of the rounds."""


@dataclass(frozen=True, slots=True)
class Share:
    """A seat's margin, in three parts."""

    cards: float = 0
    """What no choice explains: the deal, the draws, and how the hidden cards happened to lie."""
    own_play: float = 0
    others_play: float = 0

    def __add__(self, other: "Share") -> "Share":
        return Share(self.cards + other.cards, self.own_play + other.own_play, self.others_play + other.others_play)


def advantages(round_: Round, moves: Collection[Move]) -> dict[Move, list[float]]:
    """Each move's advantage to each seat, as a margin. Nothing that the mover cannot see bears on it."""
    from comet_cards.engine.search.evaluation import margins_by_seat
    from comet_cards.engine.search.traces import policy_move

    view, seats = round_.view(round_.turn), range(round_.rules.players)
    if exact := solved(view):
        reference = exact.ranked[0]
        margins = {move: [own if at == view.turn else -own for at in seats] for move, own in exact.margins.items()}
    elif set(moves) == {reference := policy_move(round_)}:
        margins = {reference: [0.0 for _ in seats]}
    else:
        margins = margins_by_seat(view, [*{reference, *moves}], decision_seed(_SAMPLE, view), _WORLDS)
    return {move: [margins[move][at] - margins[reference][at] for at in seats] for move in moves}


def decisions(whole: Round) -> Iterator[tuple[int, Round, Move]]:
    """Wherever a round offered a choice: how many moves had been made, the position, and the move made next."""
    round_ = whole.rewind(0)
    for made, move in enumerate(whole.moves):
        if len(round_.legal_moves()) > 1:
            yield made, round_, move
        round_ = round_.play(move)


def shares_in(whole: Round, begun: int = 0, stood_in: Container[int] = ()) -> list[Share]:
    """Each seat's margin in a finished round, split up.

    The first `begun` moves are part of the position that was given. The moves `stood_in` are no seat's own play.
    """
    shares = [Share(cards=final_margin(whole, seat)) for seat in range(whole.rules.players)]
    for made, round_, move in decisions(whole):
        if made >= begun:
            for seat, points in enumerate(advantages(round_, [move])[move]):
                is_own = seat == round_.turn and made not in stood_in
                shares[seat] += Share(-points, points, 0) if is_own else Share(-points, 0, points)
    return shares


def shares_of(match: Match, indexes: Iterable[int]) -> list[Share]:
    """The same, added up over some finished rounds of a match."""

    def in_round(index: int) -> list[Share]:
        whole, owners = match.rounds[index], match.owners_in(index)
        stood_in = {made for made, at, _ in decisions(whole) if match.mover(at.turn, index, made) != owners[at.turn]}
        return shares_in(whole, practice_begins(match, index), stood_in)

    return added(map(in_round, indexes))


def added(parts: Iterable[Sequence[Share]]) -> list[Share]:
    """Each seat's shares, added up."""
    return [sum(own, Share()) for own in zip(*parts, strict=True)]


def verdict(shares: Sequence[Share], seat: int, rounds: int) -> str:
    """A seat's luck and play over so many rounds, in words."""
    others = [share.own_play for at, share in enumerate(shares) if at != seat]
    cards = shares[seat].cards / (_NOTABLE_CARDS * math.sqrt(rounds))
    usual = sum(others) / len(others)
    play = (shares[seat].own_play - usual) / max(_NOTABLE_PLAY * math.sqrt(rounds), abs(usual) / 4)
    return sentences(
        _by_size(cards, t("The cards were unkind."), t("The cards were about average."), t("The cards were kind.")),
        _by_size(
            play,
            t("The choices cost more points than the others’ did on average."),
            t("The choices cost about as much as the others’ did on average."),
            t("The choices cost fewer points than the others’ did on average."),
        ),
    )


def _by_size(figure: float, low: str, ordinary: str, high: str) -> str:
    return low if figure < -1 else high if figure > 1 else ordinary
