"""Guesses at the hidden cards, for bots of your own."""

from comet_cards.game import Round, View
from comet_cards.game.events import moves_in
from comet_cards.game.numbers import checked_count, checked_seed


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
