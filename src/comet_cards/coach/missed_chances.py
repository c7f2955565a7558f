"""A chance that is missed on several turns is one mistake. It counts once, at the turn on which it cost most."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from comet_cards.coach.claims import amount
from comet_cards.coach.finders import NEARLY_OUT
from comet_cards.coach.judging import Judgement
from comet_cards.coach.ways_out import fewest_cards, way_out
from comet_cards.game import COMET, Card, View
from comet_cards.game.text import sentences, t, tn


class Turn(NamedTuple):
    view: View
    judgement: Judgement


class MissedChance(NamedTuple):
    turns: tuple[int, ...]
    """Each is given by the number of moves before it."""
    moment: int
    """The one that counts."""
    why_then: str


def missed_chances(decisions: Mapping[int, Turn]) -> Iterator[MissedChance]:
    """The chances that were missed more than once, given a round's decisions in order.

    There is only one Comet, so all the turns on which it should have taken the lead are one chance. Other marks are
    one chance if they name the same better card on decisions in a row, and it had come back each time.
    """
    groups: list[list[int]] = []
    comet: list[int] = []
    before = None
    for made, (view, judgement) in decisions.items():
        card = _better_card(judgement)
        if card == COMET and view.lead_pile is None:
            comet.append(made)
        elif card and before and _came_back(before, judgement):
            groups[-1].append(made)
        elif card:
            groups.append([made])
        before = judgement if groups and groups[-1][-1] == made else None
    for turns in (comet, *groups):
        if len(turns) > 1:
            moment = max(reversed(turns), key=lambda made: decisions[made].judgement.gap.mean)
            others = [decisions[made] for made in turns if made != moment]
            yield MissedChance(tuple(turns), moment, _why_then(decisions[moment], others))


def _better_card(judgement: Judgement) -> Card | None:
    return judgement.rival.move.card if judgement.is_marked and judgement.rival else None


def _came_back(earlier: Judgement, later: Judgement) -> bool:
    """Whether the same card would still have won back most of the earlier loss. If not, both losses are real."""
    regained = later.played.margin.mean + later.gap.mean - earlier.played.margin.mean
    return _better_card(earlier) == _better_card(later) and regained > earlier.gap.mean / 2


def _why_then(moment: Turn, others: list[Turn]) -> str:
    once = tn(
        "You missed this chance on {count} turn, and it counts once.",
        "You missed this chance on {count} turns, and it counts once.",
        len(others) + 1,
    )
    fewest = fewest_cards(moment.view)
    if _had_way_out(moment) and not any(map(_had_way_out, others)):
        return sentences(once, t("This was the moment, because here it gave you a sure way out."))
    if fewest <= NEARLY_OUT and all(fewest < fewest_cards(other.view) for other in others):
        threat = tn(
            "This was the moment, because an opponent was down to {count} card.",
            "This was the moment, because an opponent was down to {count} cards.",
            fewest,
        )
        return sentences(once, threat)
    later = [other.judgement.gap.mean for other in others if len(other.view.history) > len(moment.view.history)]
    if not later:
        return sentences(once, t("This was the moment: it was the last of those turns, and waiting cost most here."))
    if round(max(later)) == round(moment.judgement.gap.mean):
        return sentences(once, t("No one turn was the moment: the chance was worth about as much later."))
    faded = t(
        "This was the moment: on a later turn, the chance was worth {points} at most.",
        points=amount(max(later), exact=moment.judgement.exact),
    )
    return sentences(once, faded)


def _had_way_out(turn: Turn) -> bool:
    rival = turn.judgement.rival
    return rival is not None and way_out(turn.view, rival.move) is not None
