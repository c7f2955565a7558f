"""The usual advice, as claims that can be tested."""

from dataclasses import dataclass
from typing import Literal

from comet_cards.arena.study import trials
from comet_cards.arena.study.packs import ORDINARY
from comet_cards.engine.study import styles
from comet_cards.engine.study.styles import Style
from comet_cards.game import CometError
from comet_cards.game.errors import quoted
from comet_cards.game.text import listed

TABLE_SIZES = (2, 3, 4, 5)
MARGIN = "points a round"


@dataclass(frozen=True, slots=True)
class Claim:
    name: str
    words: str
    trial: trials.Trial
    unit: str = MARGIN
    expects: Literal["more", "less"] | None = "more"
    """What the claim says that the change brings. With None it is a plain measurement."""
    sizes: tuple[int, ...] = TABLE_SIZES


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    title: str
    claims: tuple[Claim, ...]


def _saving_the_comet(name: str, purpose: str, timing: int, points: int) -> Claim:
    trial = trials.compare_styles(Style(comet=timing), Style(comet=styles.FIRST_CHANCE), points)
    return Claim(f"{name}-{points}", f"At {points} points, saving it for {purpose} beats playing it at once", trial)


_KEEP, _SHED = Style(leads=styles.KEEP_COURTS), Style(leads=styles.SHED_COURTS)
_LONGEST = Style(leads=styles.LONGEST_SUIT)

QUESTIONS = (
    Question(
        "courts",
        "Keep court cards as long as you can",
        (
            Claim("keep-or-shed", "Keeping them beats shedding them early", trials.compare_styles(_KEEP, _SHED)),
            Claim("keep", "Keeping them beats ordinary play", trials.compare_styles(_KEEP, ORDINARY)),
            Claim("shed", "Shedding them early beats ordinary play", trials.compare_styles(_SHED, ORDINARY)),
        ),
    ),
    Question(
        "comet",
        "Save the Comet",
        tuple(
            _saving_the_comet(*plan, points)
            for points in (18, 36)
            for plan in (
                ("run", "a run", styles.FOR_A_RUN),
                ("last", "the last card", styles.FOR_THE_LAST_CARD),
                ("finish", "the finish", styles.FOR_THE_FINISH),
            )
        ),
    ),
    Question(
        "memory",
        "Keep track of the cards that are gone",
        (
            Claim(
                "remember",
                "Remembering them beats forgetting them",
                trials.compare_styles(ORDINARY, Style(remembers=0)),
            ),
        ),
    ),
    Question(
        "suit",
        "Lead the suit in which you hold the most consecutive cards",
        (
            Claim(
                "or-any",
                "That suit beats a suit picked at random",
                trials.compare_styles(_LONGEST, Style(leads=styles.RANDOM_SUIT)),
            ),
            Claim("or-best", "That suit beats ordinary play", trials.compare_styles(_LONGEST, ORDINARY)),
        ),
    ),
    Question(
        "playable",
        "With two players, keep a card that you can play",
        (
            Claim(
                "follower",
                "Keeping a card to follow with beats ordinary play",
                trials.compare_styles(Style(leads=styles.KEEP_A_FOLLOWER), ORDINARY),
            ),
        ),
    ),
    Question(
        "deal",
        "A short hand is an advantage, and so is the lead",
        (
            Claim("short", "One card fewer is an advantage, whoever leads", trials.short_hand, sizes=(2, 4, 5)),
            Claim("lead", "The lead is an advantage, whatever the hand", trials.lead),
            Claim("start", "The starter, who gets the lead and a long hand, is ahead", trials.start),
        ),
    ),
    Question(
        "rules",
        "What the house rules change",
        (
            Claim(
                "blocks",
                "Two sequences cut down blocks",
                trials.blocks_with_two_piles,
                "blocks a round",
                "less",
                (4, 5),
            ),
            Claim(
                "weaker-comet",
                "Two sequences weaken the Comet",
                trials.comet_with_two_piles,
                "points a round for its holder",
                "less",
                (4, 5),
            ),
            Claim("longer", "Draw on Pass makes rounds longer", trials.turns_with_a_stock, "turns a round"),
            Claim(
                "luckier",
                "Draw on Pass makes rounds luckier",
                trials.skill_with_a_stock,
                "wins in 100 against random leads",
                "less",
            ),
            *(
                Claim(f"match-{target}", f"A match to {target} lasts", trials.match_length(target), "rounds", None)
                for target in (100, 200, 500)
            ),
        ),
    ),
)


def number_of(typed: str) -> int:
    """A question's number, from 1, given that or its name."""
    for number, question in enumerate(QUESTIONS, 1):
        if typed.strip().lower() in (str(number), question.name):
            return number
    names = listed(question.name for question in QUESTIONS)
    raise CometError(f"there is no question {quoted(typed)}; they are 1 to {len(QUESTIONS)}, or by name {names}")
