"""The five ideas that the lessons teach, and which of them a better move shows. `bots/lessons.py` has their steps."""

from collections.abc import Collection
from dataclasses import dataclass

from comet_cards.bots.lessons import IDEA_KEYS, IdeaKey, steps
from comet_cards.game import Move, View
from comet_cards.game.text import t

__all__ = ["IDEAS", "Idea", "IdeaKey", "idea_shown"]


@dataclass(frozen=True, slots=True)
class Idea:
    key: IdeaKey
    """What is stored, and what addresses use."""
    name: str
    rule: str
    """The idea in one sentence, which can stand alone."""
    text: tuple[str, ...]
    """The lesson, in short paragraphs."""


_IN_ORDER = (
    Idea(
        "follow-the-run",
        t("Follow the run"),
        t("Between leads that are otherwise alike, choose the run that sheds your cards and not the others’."),
        (
            t("A run is a lead and the cards that must follow it. It ends at a king, at the 7♦, or below a gone card."),
            t("Follow each run to its end. Count one for each card of yours, and take one off for each other card."),
            t("Lead the run that counts highest. The later lessons come first, and this count settles what is left."),
        ),
    ),
    Idea(
        "make-a-stopper",
        t("Make a stopper"),
        t("Lead the higher of two neighbours, and the lower becomes a stopper that can win you the lead back."),
        (
            t("A stopper is a card that nothing can follow. Whoever lays it leads next."),
            t("If you hold two neighbours, such as the 8♥ and the 9♥, lead the higher. The lower is now a stopper."),
            t("Do this where another player holds a lower card of that run. When they lead it, the run comes to you."),
        ),
    ),
    Idea(
        "give-none-away",
        t("Give no stopper away"),
        t("Until the finish, prefer a lead whose card just below is yours or gone."),
        (
            t("Every lead turns the card just below it into a stopper. If another player holds that card, they gain."),
            t("So look below before you lead. An ace is safe, and so is a card whose card below is yours or gone."),
            t("Choose a safe lead if you can. Keep a king above another’s queen: its run can bring you the lead."),
        ),
    ),
    Idea(
        "keep-the-lead",
        t("Keep the lead to the end"),
        t("With at most one losing run left, lead your winning runs first and the losing one last."),
        (
            t("A winning run ends with your card, and a losing run with another’s. Count your losing runs."),
            t("With one or none, or two if you hold the Comet, the finish has begun. This lesson then comes first."),
            t("Lead any stopper whose card below is yours: nobody else gets a turn, not even with the Comet."),
            t("If all your cards but one are stoppers, lead the stoppers first, and that card last."),
            t("Then lead each winning run, and last a losing one. Start at your lowest card in it, to strand none."),
        ),
    ),
    Idea(
        "time-the-comet",
        t("Time the Comet"),
        t("Save the Comet until you have at most one losing run, and then lay it in place of a pass."),
        (
            t("The Comet wins you the lead once, so save it until you can keep that lead to the end."),
            t("Whenever you would pass, count your losing runs. With one or none, lay the Comet and finish."),
            t("While you can lead or follow, keep it, unless you hold only one other card: then it takes you out."),
        ),
    ),
)
IDEAS = {idea.key: idea for idea in _IN_ORDER}
"""In the order in which they are taught."""


def idea_shown(view: View, better: Move, worse: Move, learnt: Collection[IdeaKey] = IDEA_KEYS) -> Idea | None:
    """The idea by which the lessons prefer `better` to `worse`, from the view alone and with no search.

    It is None if they see no difference, or prefer `worse`. So no player is sent to a lesson that teaches their move.
    """
    for step in steps(view, learnt):
        if gap := step.score(better) - step.score(worse):
            return IDEAS[step.idea] if gap > 0 else None
    return None
