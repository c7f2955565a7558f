"""A mistake of one's own as a puzzle. Any move that the coach would not mark solves it."""

from typing import NamedTuple

from comet_cards.coach.claims import amount
from comet_cards.coach.explanations import contrast
from comet_cards.coach.judging import judge
from comet_cards.game import Move, View
from comet_cards.game.text import t


class Retry(NamedTuple):
    is_right: bool
    title: str
    text: str
    """It gives the answer away only when the move is right."""


def retry(view: View, mistake: Move, move: Move) -> Retry:
    """Judge `move`, made in place of `mistake`."""
    judgement = judge(view, move)
    if judgement.is_marked:
        cost = amount(judgement.gap.mean, exact=judgement.exact)
        title = t("That is what you played") if move == mistake else t("Not that one")
        return Retry(False, title, t("It costs {points}. Try another move.", points=cost))
    title = t("That is the best move") if judgement.rival is None else t("That is a good move")
    judged = judge(view, mistake)
    better = judged.rival if judged.rival and judged.rival.move == move else judgement.played
    return Retry(True, title, contrast(view, better, judged.played).text)
