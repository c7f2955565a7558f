"""The built-in bots by name."""

from comet_cards.bots.bot import SeededBot, given_or_new
from comet_cards.bots.lessons import LessonsBot
from comet_cards.bots.searching import ExpertBot, HardBot, NetworkBot
from comet_cards.bots.simple import EasyBot, MediumBot, RandomBot
from comet_cards.engine.warm import warm
from comet_cards.game import Rules, SetupError
from comet_cards.game.errors import quoted
from comet_cards.game.text import t

_BOTS: dict[str, type[SeededBot]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "medium": MediumBot,
    "hard": HardBot,
    "expert": ExpertBot,
}
_OTHER_BOTS: dict[str, type[SeededBot]] = {"lessons": LessonsBot, "network": NetworkBot}
"""Built in, but no level, so that no menu offers them."""
_DESCRIPTIONS = {
    "random": t("Plays any legal card."),
    "easy": t("A beginner who spots a good lead only some of the time."),
    "medium": t("Remembers the cards that are gone, and leads runs that win the lead back."),
    "hard": t("Tries each move on a few deals that fit what it has seen."),
    "expert": t("Reads the table, tries each move on thousands of deals, and plays to win the match."),
    "lessons": t("Does only what the lessons teach."),
    "network": t("Has the expert's instinct, but tries no move out."),
}

_REHEARSAL = "comet_cards.engine.rehearsal:rehearse"

LEVELS = tuple(_BOTS)
BUILT_IN = (*_BOTS, *_OTHER_BOTS)


def make_bot(level: str, seed: int | None = None) -> SeededBot:
    """A built-in bot. Its move depends only on `seed` and the view."""
    return (_BOTS | _OTHER_BOTS)[checked_level(level)](given_or_new(seed))


def describe(level: str, rules: Rules) -> str:
    """One sentence on how a level plays under these rules, for a set-up screen."""
    if checked_level(level) == "expert" and rules.players == 2:
        if not rules.stock:
            return t("Plays perfectly: with two players, your hand is simply the cards that it does not hold.")
        if not rules.runs:  # With Runs, neither of two players ever passes, so the stock is never emptied.
            return t("Tries each move on thousands of deals, and plays perfectly once the stock is empty.")
    return _DESCRIPTIONS[level]


def searches(level: str) -> bool:
    """Whether a level runs compiled code, and so takes a moment over a real choice."""
    return checked_level(level) in ("hard", "expert", "network")


def warm_up() -> None:
    """Start compiling the searching bots in the background, and return at once."""
    warm(_REHEARSAL)


def is_ready(level: str) -> bool:
    """Whether a level can move without waiting for the compiler. Asking about one that searches starts `warm_up`."""
    return not searches(level) or warm(_REHEARSAL).done


def checked_level(level: str) -> str:
    if level not in BUILT_IN:
        raise SetupError(
            t("there is no bot {level}; the levels are {levels}", level=quoted(level), levels=", ".join(LEVELS))
        )
    return level
