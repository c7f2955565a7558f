"""One seat's finished round, reviewed: its deal, its decisions and its swings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from comet_cards.coach.claims import Reason
from comet_cards.coach.ideas import Idea, IdeaKey, idea_shown
from comet_cards.coach.judging import Judgement, judge
from comet_cards.coach.missed_chances import Turn, missed_chances
from comet_cards.coach.values import Prospect, dealt, played_on, sampled, solved
from comet_cards.engine.intervals import Estimate
from comet_cards.game import CometError, Match, Move, Player, Round, View
from comet_cards.game.scoring import margin
from comet_cards.game.text import t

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
    better_line: tuple[Move, ...] = ()
    """For a marked move: its rival, and then the coach's moves for every seat, with the cards as they lay."""
    hindsight: Hindsight | None = None
    """Given for a marked move where cards were hidden. It has no part in the judgement."""
    why_then: str | None = None
    """Why a chance that was missed on several turns counts on this one."""
    counted_at: int | None = None
    """On the other turns of such a chance, which are not marked: the `after_moves` of the one that counts."""
    idea: Idea | None = None
    """For a marked move, the idea by which the lessons prefer its rival, if they do."""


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

    @property
    def lost_by_idea(self) -> dict[IdeaKey, float]:
        """The points lost to the mistakes that a lesson would have prevented."""
        lost: dict[IdeaKey, float] = defaultdict(float)
        for decision in self.decisions:
            if decision.idea:
                lost[decision.idea.key] += decision.judgement.points_lost
        return dict(lost)

    @property
    def whole_points_lost(self) -> int:
        """The sum of the mistakes' costs as each is told, so that the figures on a page add up."""
        return sum(round(decision.judgement.points_lost) for decision in self.decisions)

    def number_of(self, decision: Decision) -> int:
        """Which of the player's decisions in the round it is, from 1."""
        return self.decisions.index(decision) + 1

    @property
    def mistakes(self) -> list[Decision]:
        """The marked decisions, the costliest first."""
        marked = (decision for decision in self.decisions if decision.judgement.is_marked)
        return sorted(marked, key=lambda decision: -decision.judgement.points_lost)


def review_round(match: Match, index: int, seat: int) -> RoundReview:
    """Review round `index` (from 0). Moves made by a stand-in, or before practice began, are not judged."""
    whole, player = match.rounds[index], match.owners_in(index)[seat]
    if whole.winner is None:
        raise CometError(t("round {number} is not finished, so it cannot be reviewed", number=index + 1))
    begun = practice_begins(match, index)

    round_ = whole.rewind(0)
    deal = dealt(view_in(match, index, round_, seat), seat)
    turns, swings = {}, {0: deal.margin}
    for made, move in enumerate(whole.moves):
        if round_.turn == seat:
            view = view_in(match, index, round_, seat)
            if len(view.legal_moves) > 1 and made >= begun and match.mover(seat, index, made) == player:
                judgement = judge(view, move)
                turns[made] = Turn(view, judgement)
                if judgement.is_marked and judgement.rival:
                    swings[made] = judgement.rival.margin
                swings[made + 1] = judgement.played.margin
            else:
                values = solved(view) or sampled(view, _WORLDS_ON_A_FORCED_TURN, among=(move,))
                swings[made + 1] = values.estimate(move)
        round_ = round_.play(move)
    result = final_margin(whole, seat)
    swings[len(whole.moves)] = Estimate(result, result, result)
    return RoundReview(
        index + 1, seat, player, deal, _decisions(whole, turns), tuple(map(Swing, swings, swings.values()))
    )


def practice_begins(match: Match, index: int) -> int:
    """How many moves of round `index` had been made when it was taken up as practice, or else 0."""
    return max((note.move for note in match.notes_in(index) if note.kind == "practice"), default=0)


def view_in(match: Match, index: int, round_: Round, seat: int) -> View:
    """What `seat` knew at a point of round `index`, the match's score included."""
    return round_.view_in_match(seat, match.progress[index], index + 1)


def first_person(players: Iterable[Player]) -> int:
    """The seat that is reviewed when none is named."""
    return next((seat for seat, player in enumerate(players) if player.bot is None), 0)


def _decisions(whole: Round, turns: Mapping[int, Turn]) -> tuple[Decision, ...]:
    decisions = {made: Decision(made, turn.judgement) for made, turn in turns.items()}
    for chance in missed_chances(turns):
        for made in chance.turns:
            if made == chance.moment:
                decisions[made] = replace(decisions[made], why_then=chance.why_then)
            else:
                number = list(turns).index(chance.moment) + 1
                why = t("This is the same chance as at decision {number}, where it is counted.", number=number)
                unmarked = replace(turns[made].judgement, verdict="fine", reason=Reason(why))
                decisions[made] = Decision(made, unmarked, counted_at=chance.moment)
    mistakes = (decision for decision in decisions.values() if decision.judgement.is_marked)
    for decision in without_repeats(sorted(mistakes, key=lambda decision: -decision.judgement.points_lost)):
        decisions[decision.after_moves] = _with_better_line(whole, decision)
    return tuple(decisions.values())


def without_repeats(mistakes: Iterable[Decision]) -> Iterator[Decision]:
    """The mistakes, with a reason retold if it opens as an earlier one does."""
    openings = set()
    for mistake in mistakes:
        reason = mistake.judgement.reason
        if reason.opening in openings:
            reason = reason.retold()
        openings.add(reason.opening)
        yield replace(mistake, judgement=replace(mistake.judgement, reason=reason))


def _with_better_line(whole: Round, decision: Decision) -> Decision:
    judgement = decision.judgement
    assert judgement.rival
    round_ = whole.rewind(decision.after_moves)
    better = played_on(round_, judgement.rival.move, exact=judgement.exact)
    idea = idea_shown(round_.view(round_.turn), judgement.rival.move, judgement.played.move)
    decision = replace(decision, better_line=better.moves[decision.after_moves :], idea=idea)
    if judgement.exact:
        return decision
    played = played_on(round_, judgement.played.move, exact=False)
    return replace(decision, hindsight=Hindsight(final_margin(played, round_.turn), final_margin(better, round_.turn)))


def final_margin(end: Round, seat: int) -> float:
    """What a finished round gave the seat."""
    assert end.winner is not None
    return margin(seat, end.winner, end.points, end.rules.players)
