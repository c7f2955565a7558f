"""Shuffled packs that can be dealt and played again and again, with one thing changed."""

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.bits import DECK, pick, random_bits
from comet_cards.engine.jit import kernel
from comet_cards.engine.position import NO_HANDS, NO_STOCK, NOBODY, House, begin, give, legal, play, points, stacked
from comet_cards.engine.study.styles import Style, choose, knowledge_of

Numbers = NDArray[np.int64]

IN_STOCK = -1


@kernel
def shuffle(rng: int, packs: Numbers, tie_breaks: Numbers) -> None:
    """Fill each row of `packs` with the cards in random order, and give it a generator to settle ties with."""
    for row in range(len(tie_breaks)):
        left = DECK
        for place in range(packs.shape[1]):
            rng, card = pick(rng, left)
            packs[row, place] = card
            left ^= card
        rng, tie_breaks[row] = random_bits(rng)


@kernel
def play_packs(
    house: House,
    packs: Numbers,
    tie_breaks: Numbers,
    owners: Numbers,
    starter: int,
    styles: Numbers,
    results: Numbers,
) -> None:
    """Give each place in a pack to its owner, and play the round, each seat in the style that is its row of `styles`.

    A row of `results` becomes the winner, the points, the turns and the blocks.
    """
    for row in range(len(tie_breaks)):
        hands, stock = NO_HANDS, NO_STOCK
        for place in range(len(owners)):
            if owners[place] == IN_STOCK:
                stock = stacked(stock, packs[row, place])
            else:
                hands = give(hands, owners[place], packs[row, place])
        position, rng, turns, blocks = begin(house, hands, stock, starter), tie_breaks[row], 0, 0
        while position.winner == NOBODY:
            move, seat = legal(position), position.turn
            if move & (move - 1):
                rng, move = choose(
                    rng, Style(styles[seat, 0], styles[seat, 1], styles[seat, 2]), knowledge_of(position)
                )
            position = play(position, move)
            turns += 1
            blocks += 0 if position.first_top else 1
        results[row, 0] = position.winner
        results[row, 1] = points(position)
        results[row, 2] = turns
        results[row, 3] = blocks
