"""The ways in which a kernel can play a seat, and rollouts by any of them. Each sees only what its seat may know."""

import numpy as np

from comet_cards.engine.bits import pick, random_bits, seeded
from comet_cards.engine.convert import determinize
from comet_cards.engine.jit import inline, kernel
from comet_cards.engine.position import NOBODY, Hands, Position, Stock, legal, margin, play, with_cards
from comet_cards.engine.search.deals import Integers
from comet_cards.engine.search.determinization import Determinizer, Floats
from comet_cards.engine.search.policy import MOST_MOVES, Scores, Weights, greedy_move, trained_weights
from comet_cards.engine.study.styles import ANY_LEAD, FOR_THE_LAST_CARD, Style, choose, knowledge_of
from comet_cards.game import View

POLICIES = ("random", "medium", "network")
"""A kernel knows a policy by its place here."""
_RANDOM, _MEDIUM, _NETWORK = range(len(POLICIES))

MEDIUM_STYLE = Style(ANY_LEAD, FOR_THE_LAST_CARD)
"""The rule of thumb of the `medium` bot."""


def roll_out(view: View, count: int, seed: int, policy: int) -> Floats:
    """The margins by legal move, world and seat. A world comes as many times as its weight says."""
    margins = np.empty((len(view.legal_moves), count, view.rules.players))
    if margins.size:
        determinizer = Determinizer(view, seed)
        cards, weights = determinizer.sample(count)
        worlds, root = np.repeat(cards, weights.astype(np.int64), axis=0), determinize(view, ())
        rng, scores = seeded(seed, "rollouts"), np.empty(MOST_MOVES)
        _roll_out_all(rng, root, worlds, determinizer.moves, policy, trained_weights(), scores, margins)
    return margins


@inline
def choice(rng: int, position: Position, policy: int, network: Weights, scores: Scores) -> tuple[int, int]:
    """The generator's next state, and the policy's move for a seat that has more than one."""
    if policy == _NETWORK:
        return rng, greedy_move(position, network, scores)
    if policy == _MEDIUM:
        return choose(rng, MEDIUM_STYLE, knowledge_of(position))
    return pick(rng, legal(position))


@kernel
def _roll_out_all(
    rng: int,
    root: Position,
    worlds: Integers,
    moves: Integers,
    policy: int,
    network: Weights,
    scores: Scores,
    margins: Floats,
) -> None:
    for world in range(len(worlds)):
        cards = worlds[world]
        start = with_cards(root, Hands(cards[0], cards[1], cards[2], cards[3]), Stock(cards[4], cards[5], cards[6]))
        rng, shared_luck = random_bits(rng)
        for n in range(len(moves)):
            position, luck = play(start, moves[n]), shared_luck
            while position.winner == NOBODY:
                move = legal(position)
                if move & (move - 1):
                    luck, move = choice(luck, position, policy, network, scores)
                position = play(position, move)
            for seat in range(root.house.players):
                margins[n, world, seat] = margin(position, seat)
