"""What a table refuses to exceed. docs/operators/hosting.md lists these."""

from comet_cards.game import Rules, SetupError
from comet_cards.game.text import t

MAX_WATCHERS = 40
MAX_ROUNDS = 1000
MAX_TARGET = 10_000


def check_length(rules: Rules) -> None:
    """Refuse a new match that would outgrow a record file. One that is stored already may be of any length."""
    if (rules.rounds or 0) > MAX_ROUNDS:
        raise SetupError(t("a match can last {most:,} rounds at most", most=MAX_ROUNDS))
    if (rules.target or 0) > MAX_TARGET:
        raise SetupError(t("a match can be played to {most:,} points at most", most=MAX_TARGET))
