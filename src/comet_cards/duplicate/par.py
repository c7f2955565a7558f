"""Par: what the `expert` bot makes of a daily round, with the player's cards against the same opponents."""

from datetime import date

from comet_cards.bots import make_bot
from comet_cards.duplicate.daily import daily_deal, play_out
from comet_cards.game import Round


def par_round(day: date, index: int) -> Round:
    """It sees only what the player sees, and plays each round for itself, whatever the totals."""
    return play_out(daily_deal(day, index), make_bot("expert", seed=day.toordinal()).choose)


def points_of(seat: int, round_: Round) -> int:
    return round_.points if round_.winner == seat else 0
