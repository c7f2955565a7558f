"""An exercise on the board: the question, and what the coach says of the move that is chosen. It needs no engine."""

from collections.abc import Sequence
from itertools import accumulate

from comet_cards.bots.lessons import IDEA_KEYS
from comet_cards.coach.causes import cause, run_count
from comet_cards.coach.exercises import PLAYER, Exercise
from comet_cards.coach.ideas import IDEAS, idea_shown
from comet_cards.coach.puzzles import Outcome
from comet_cards.coach.slides import Slide, asking_for
from comet_cards.game import IllegalMoveError, Move, Passed, Round, View
from comet_cards.game.outlook import run_from
from comet_cards.game.text import sentences, t

NAMES = {
    2: (t("You"), t("North")),
    3: (t("You"), t("West"), t("East")),
    4: (t("You"), t("West"), t("North"), t("East")),
}
"""By the number of seats."""


def attempt(exercise: Exercise, played: Sequence[str]) -> tuple[Outcome, list[Slide]]:
    """After the right move the round plays itself out, with passes left unshown. A wrong one is not played."""
    start, idea = exercise.start(), IDEAS[exercise.idea]
    if not played:
        moves = start.legal_moves()
        return "open", [Slide(start, idea.name, idea.rule, asking_for(start, moves), moves)]
    if played[1:]:
        raise IllegalMoveError(t("this position asks for one move only"))
    move, answer, view = Move.parse(played[0]), Move.parse(exercise.answer), start.view(PLAYER)
    after = start.play(move)
    if move != answer:
        return "refuted", [Slide(start, t("Not that one"), _why_wrong(exercise, view, move), "")]
    rounds = accumulate(exercise.line.split(), Round.play, initial=after)
    shown = (round_ for round_ in rounds if round_ is after or not isinstance(round_.history[-1], Passed))
    words = t("That is the move"), _why_right(exercise, view)
    *passing, last = (Slide(round_, *words, t("Watch how it ends.")) for round_ in shown)
    return "solved", [*passing, last._replace(prompt=t("The round is over."))]


def _why_right(exercise: Exercise, view: View) -> str:
    answer = Move.parse(exercise.answer)
    seen = cause(IDEAS[exercise.idea], view, answer, Move.parse(exercise.tempting))
    if answer.card is None:
        return seen
    card = answer.card.symbol
    if exercise.idea == "give-none-away":
        return t("The {card} is safe: it turns nobody else’s card into a stopper.", card=card)
    if exercise.idea != "keep-the-lead":
        return seen
    if run_from(view, answer.card).regains_lead:
        return sentences(seen, t("The {card} starts a winning run, so it comes first.", card=card))
    return sentences(seen, t("The {card} is your lowest card in its run, so it strands none.", card=card))


def _why_wrong(exercise: Exercise, view: View, move: Move) -> str:
    """By the lessons so far. It speaks of the move that was chosen, so that the answer is still to be found."""
    answer = Move.parse(exercise.answer)
    idea = idea_shown(view, answer, move, IDEA_KEYS[: IDEA_KEYS.index(exercise.idea) + 1])
    assert idea
    seen = cause(idea, view, answer, move)
    if idea.key in ("time-the-comet", "give-none-away") or not (move.card and answer.card):
        return seen
    card = move.card.symbol
    if idea.key == "follow-the-run":
        count = run_count(view, move.card)
        return t("The run from the {card} counts {points}. Another run counts more.", card=card, points=count)
    if idea.key == "make-a-stopper":
        return t("The {card} makes no stopper that another player’s lead can reach.", card=card)
    if run_from(view, answer.card).regains_lead and not run_from(view, move.card).regains_lead:
        return sentences(seen, t("The {card} starts a losing run, so it comes last.", card=card))
    return sentences(seen, t("The {card} would strand a lower card of yours in its run.", card=card))
