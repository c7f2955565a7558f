"""What a page needs before any game: the house rules that may be chosen, and the rules in words."""

from dataclasses import dataclass

from comet_cards.app.core.application import Application, Offer
from comet_cards.bots import LEVELS, describe
from comet_cards.game import Rules
from comet_cards.game.players import MAX_NAME
from comet_cards.game.rulebook import house_rules, how_to_play
from comet_cards.game.rules import (
    CHOICES,
    DEFAULT_TARGET,
    MAX_STOCK,
    PENALTY_COMET_POINTS,
    TWO_PILES_FROM,
    usual_stock,
)
from comet_cards.table.limits import MAX_ROUNDS, MAX_TARGET
from comet_cards.wire import Words


@dataclass(frozen=True, slots=True)
class RuleOptions:
    standard: Rules = Rules()  # noqa: RUF009
    players: tuple[int, ...] = tuple(CHOICES["players"])
    targets: tuple[int, ...] = (100, DEFAULT_TARGET, 500)
    max_target: int = MAX_TARGET
    usual_rounds: int = 5
    max_rounds: int = MAX_ROUNDS
    penalty_comet_points: int = PENALTY_COMET_POINTS
    max_stock: int = MAX_STOCK
    two_piles_from: int = TWO_PILES_FROM
    max_name: int = MAX_NAME


@dataclass(frozen=True, slots=True)
class Welcome:
    levels: tuple[str, ...]
    usual_stock: dict[str, int]
    options: RuleOptions
    offers: tuple[Offer, ...]


@dataclass(frozen=True, slots=True)
class Section:
    title: Words
    paragraphs: tuple[Words, ...]


@dataclass(frozen=True, slots=True)
class RulesInWords:
    sections: list[Section]
    house_rules: tuple[Words, ...]
    bots: dict[str, Words]


def welcome(app: Application) -> Welcome:
    options = RuleOptions()
    stocks = {str(players): usual_stock(players) for players in options.players}
    return Welcome(app.tables.services.thinker.levels, stocks, options, app.offers)


def rules_in_words(rules: Rules) -> RulesInWords:
    sections = [Section(section.title, section.paragraphs) for section in how_to_play(rules)]
    return RulesInWords(sections, house_rules(rules), {level: describe(level, rules) for level in LEVELS})
