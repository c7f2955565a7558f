"""Guesses at the hidden cards, and rounds played out on them, for bots of your own."""

from typing import TYPE_CHECKING

from comet_cards.bots.bot import decision_seed, given_or_new
from comet_cards.game import Round, SetupError, View
from comet_cards.game.errors import quoted
from comet_cards.game.events import moves_in
from comet_cards.game.numbers import checked_count, checked_seed
from comet_cards.game.view import checked_view

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_GUESSES = 1_000_000


def rollouts(view: View, count: int, seed: int | None = None, policy: str = "network") -> "NDArray[np.float64]":
    """The margins by legal move, guess and seat, when each move is played out on the same `count` guesses.

    The guesses are `expert`'s, so one that explains the other seats' choices well may come more than once.
    """
    from comet_cards.engine.policies import POLICIES, roll_out

    if checked_count(count) > MOST_GUESSES:
        raise SetupError(f"the count must be at most {MOST_GUESSES:,}, not {quoted(count)}")
    if policy not in POLICIES:
        raise SetupError(f"there is no policy {quoted(policy)}; the policies are {', '.join(POLICIES)}")
    return roll_out(checked_view(view), int(count), decision_seed(given_or_new(seed), view), POLICIES.index(policy))


def sample_rounds(view: View, count: int, seed: int) -> list[Round]:
    """Whole rounds that the view's seat cannot tell from the real one, drawn independently.

    Every deal that fits all passes, draws and blocks is about as likely as the next. Nothing is read into what the
    other seats chose to play.
    """
    from comet_cards.engine.search.deals import sample_deals

    if not isinstance(view, View):
        raise TypeError(f"rounds are sampled from a View, not from a {type(view).__name__}")
    moves = moves_in(view.history)
    rounds = []
    for deal in sample_deals(view, checked_count(count), checked_seed(seed)):
        round_ = Round.begin(view.rules, deal)
        for move in moves:
            round_ = round_.play(move)
        rounds.append(round_)
    return rounds
