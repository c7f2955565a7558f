"""One seat's finished round, reviewed: its deal, its decisions and its swings."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from comet_cards.coach.judging import Judgement, judge, worth
from comet_cards.coach.values import Prospect, dealt, in_hindsight, sampled, solved
from comet_cards.engine.intervals import Estimate
from comet_cards.game import CometError, Match, Player, Round, View
from comet_cards.game.scoring import margin

_WORLDS_ON_A_FORCED_TURN = 500


@dataclass(frozen=True, slots=True)
class Hindsight:
    """The margins that two moves come to with the cards as they lay, if the coach plays on for every seat."""

    played: float
    rival: float


@dataclass(frozen=True, slots=True)
class Decision:
    after_moves: int
    judgement: Judgement
    hindsight: Hindsight | None
    """Given for a marked move where cards were hidden. It has no part in the judgement."""


@dataclass(frozen=True, slots=True)
class Swing:
    """The margin that the seat could expect at one point, on what it knew then."""

    after_moves: int
    margin: Estimate


@dataclass(frozen=True, slots=True)
class RoundReview:
    number: int
    """Which round of the match it is, from 1."""
    seat: int
    player: Player
    deal: Prospect
    decisions: tuple[Decision, ...]
    swings: tuple[Swing, ...]
    """From the deal to the end, where the last is the margin that the round really gave."""

    @property
    def points_lost(self) -> float:
        return sum(decision.judgement.points_lost for decision in self.decisions)


def review_round(match: Match, index: int, seat: int) -> RoundReview:
    """Review round `index` (from 0). Moves made by a stand-in, or before practice began, are not judged."""
    whole, player, totals = match.rounds[index], owner_in(match, index, seat), match.progress[index]
    if whole.winner is None:
        raise CometError(f"round {index + 1} is not finished, so it cannot be reviewed")
    begun = max((note.move for note in match.notes if note.kind == "practice" and note.round == index), default=0)

    def view_of(round_: Round) -> View:
        return replace(round_.view(seat), totals=totals, round_number=index + 1)

    round_ = whole.rewind(0)
    deal = dealt(view_of(round_), seat)
    decisions, swings = [], {0: deal.margin}
    for made, move in enumerate(whole.moves):
        if round_.turn == seat:
            view = view_of(round_)
            if len(view.legal_moves) > 1 and made >= begun and match.mover(seat, index, made) == player:
                judgement = judge(view, move)
                decisions.append(Decision(made, judgement, _hindsight(round_, judgement)))
                if judgement.is_marked and judgement.rival:
                    swings[made] = judgement.rival.margin
                swings[made + 1] = judgement.played.margin
            else:
                values = solved(view) or sampled(view, _WORLDS_ON_A_FORCED_TURN, among=(move,))
                swings[made + 1] = worth(values, move).margin
        round_ = round_.play(move)
    result = margin(seat, whole.winner, whole.points, match.rules.players)
    swings[len(whole.moves)] = Estimate(result, result, result)
    return RoundReview(index + 1, seat, player, deal, tuple(decisions), tuple(map(Swing, swings, swings.values())))


def owner_in(match: Match, index: int, seat: int) -> Player:
    """Whose seat it was when the last move of round `index` was made."""
    end = index, len(match.rounds[index].moves)
    return replace(match, notes=tuple(note for note in match.notes if (note.round, note.move) < end)).owners[seat]


def first_person(players: Iterable[Player]) -> int:
    """The seat that is reviewed when none is named."""
    return next((seat for seat, player in enumerate(players) if player.bot is None), 0)


def _hindsight(round_: Round, judgement: Judgement) -> Hindsight | None:
    if judgement.exact or not (judgement.is_marked and judgement.rival):
        return None
    return Hindsight(in_hindsight(round_, judgement.played.move), in_hindsight(round_, judgement.rival.move))
