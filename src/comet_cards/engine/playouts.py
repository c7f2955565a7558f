"""Random play at full speed: every legal move is as likely as the next."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.bits import COMET_BIT, highest, pick, pips, popcount
from comet_cards.engine.dealing import deal
from comet_cards.engine.jit import inline, kernel
from comet_cards.engine.position import NOBODY, Hands, House, Position, hand, holder, legal, play, points


class Playout(NamedTuple):
    winner: int
    points: int
    moves: int
    decisions: int
    """The moves that were chosen from more than one."""
    caught: bool
    """Whether a loser was left holding the Comet."""


@inline
def play_out(rng: int, position: Position) -> tuple[int, Playout]:
    """The generator's next state, and how the round ends. It draws one random number for each decision."""
    moves = decisions = 0
    while position.winner == NOBODY:
        if not (
            position.lead_pile
            or position.hands.held & COMET_BIT
            or position.stock.cards
            or position.house.sequences > 1
        ):
            rng, rest = _lead_to_the_end(rng, position.house, position.hands, position.turn)
            return rng, Playout(rest.winner, rest.points, moves + rest.moves, decisions + rest.decisions, False)
        move = legal(position)
        if move & (move - 1):
            rng, move = pick(rng, move)
            decisions += 1
        position = play(position, move)
        moves += 1
    return rng, Playout(position.winner, points(position), moves, decisions, (position.hands.held & COMET_BIT) != 0)


@inline
def _lead_to_the_end(rng: int, house: House, hands: Hands, seat: int) -> tuple[int, Playout]:
    """With one pile, no stock and the Comet gone, only leads are choices, so each sequence is laid in one step."""
    held, leads = hands.held, 0
    # A seat that is not at the table gets a hand that never empties.
    never = 1 << 62
    a, b, c, d, e = hand(hands, 0), hand(hands, 1), hand(hands, 2), hand(hands, 3), hand(hands, 4)
    c, d, e = c or never, d or never, e or never
    own = hand(hands, seat)
    while True:
        before = rng
        rng, lead = pick(rng, own)
        leads |= lead
        beyond = held + lead
        sequence = held & ~beyond
        if min(a & ~sequence, b & ~sequence, c & ~sequence, d & ~sequence, e & ~sequence) == 0:
            break
        held &= beyond
        a, b, c, d, e = a & ~sequence, b & ~sequence, c & ~sequence, d & ~sequence, e & ~sequence
        last = (sequence + lead) >> 1
        own = _having(last, hands, held)

    first_out = never
    for cards in (a, b, c, d, e):
        first_out = min(first_out, never if cards & ~sequence else cards)
    last = highest(first_out)
    held ^= sequence & (2 * last - 1)
    forced = own == lead
    moves = popcount(leads) + _turns_to_follow(house, hands, hands.held ^ held ^ leads)
    playout = Playout(holder(hands, last), pips(held, 0), moves, popcount(leads) - forced, False)
    return before if forced else rng, playout


@inline
def _having(card: int, hands: Hands, held: int) -> int:
    """What is left of the hand that held `card`."""
    _, ones, twos, fours = hands
    return (
        held & (ones if ones & card else ~ones) & (twos if twos & card else ~twos) & (fours if fours & card else ~fours)
    )


@inline
def _turns_to_follow(house: House, hands: Hands, cards: int) -> int:
    """How many turns, passes included, it takes to lay each of `cards` on the card below it."""
    steps, behind, level = 0, 0, cards
    for weight, digit in ((4, hands.fours), (2, hands.twos), (1, hands.ones)):
        below = digit << 1
        steps += weight * (popcount(cards & digit) - popcount(cards & below))
        behind |= level & below & ~digit
        level &= ~(below ^ digit)
    return steps + house.players * popcount(behind) + (1 if house.runs else house.players) * popcount(level)


@kernel
def play_rounds(
    rng: int, house: House, stock_size: int, rounds: int, scores: NDArray[np.int64]
) -> tuple[int, int, int, int]:
    """Deal and play rounds that seat 0 starts. It returns the sums of moves, their squares, decisions and `caught`.

    Each round adds 1, its points and their square to `scores[winner, holder]`. The holder is the seat that was dealt
    the Comet, or the number of players if it lay in the stock.
    """
    moves = moves_squares = decisions = caught = 0
    for _ in range(rounds):
        rng, position = deal(rng, house, stock_size, 0)
        dealt_to = holder(position.hands, COMET_BIT) if position.hands.held & COMET_BIT else house.players
        rng, playout = play_out(rng, position)
        scores[playout.winner, dealt_to, 0] += 1
        scores[playout.winner, dealt_to, 1] += playout.points
        scores[playout.winner, dealt_to, 2] += playout.points * playout.points
        moves += playout.moves
        moves_squares += playout.moves * playout.moves
        decisions += playout.decisions
        caught += playout.caught
    return moves, moves_squares, decisions, caught
