"""One call of every kernel that bots and the coach use. It fills the compile cache, and lists what a browser needs."""

from comet_cards.engine.search.deals import sample_deals
from comet_cards.engine.search.policy import play_to_the_end
from comet_cards.engine.search.race import best_move
from comet_cards.engine.search.traces import policy_move, trace_moves
from comet_cards.engine.solver import move_values
from comet_cards.game import Round, Rules


def rehearse() -> None:
    move_values(Round.from_hands(Rules(players=2), ["AC 3C 5H 9D", "2C 4H 6H"]))
    round_ = Round.deal(Rules(stock=11), seed=0)
    best_move(round_.view(0), seed=0, effort=0)
    sample_deals(round_.view(0), 1, seed=0)
    trace_moves(round_.view(0), [[policy_move(round_)]], seed=0, count=1)
    play_to_the_end(round_, round_.hands, round_.stock)
