"""Payoffs: what each way that a round can end is worth to the seat to move, in tables by winner and points.

Within a match that is its match equity, the chance to win the match. The model gives each later round to any seat
alike, for points that follow a gamma distribution.
"""

import functools
import random

import numpy as np
from numpy.typing import NDArray

from comet_cards.game import Rules, View
from comet_cards.game.scoring import margin

Floats = NDArray[np.float64]

POINTS = np.arange(400)
"""More than a whole pack counts."""
GAMMA_SCALE = 22
FAR_WINS, FAR_ROUNDS = 8, 20
"""With more wins than this to the target, or more rounds to go, the margin is as good a guide."""
FUTURES = 4000
TIE_BREAK = 0.02


def usual_points(rules: Rules) -> int:
    """About the mean score of a round when the playout policy takes every seat."""
    return 24 * rules.players - 25 + 3 * rules.stock // 2


def payoffs(view: View) -> Floats:
    """The margin, or near the end of a match the chance to win it, stretched to vary about as much as a margin."""
    if view.totals is None or view.round_number is None:
        return margins(view.rules.players, view.turn)
    return _match_payoffs(view.rules, view.turn, tuple(view.totals), view.round_number)


def match_equity(rules: Rules, seat: int, totals: tuple[int, ...], round_number: int) -> Floats | None:
    """The chance that `seat` wins the match after each ending of this round, or None while its end is far off."""
    usual = usual_points(rules)
    if rules.rounds is not None:
        to_go = max(rules.rounds - round_number, 0)
        return None if to_go > FAR_ROUNDS else _chances_after(to_go, seat, totals, usual)
    needs = [max((rules.target or 0) - total, 1) for total in totals]
    if min(needs) > FAR_WINS * usual:
        return None
    return _chances_in_race([min(need, 2 * FAR_WINS * usual) for need in needs], seat, usual)


@functools.cache
def margins(players: int, seat: int) -> Floats:
    return np.outer([margin(seat, winner, 1, players) for winner in range(players)], POINTS)


@functools.lru_cache(maxsize=256)
def _match_payoffs(rules: Rules, seat: int, totals: tuple[int, ...], round_number: int) -> Floats:
    plain, chances = margins(rules.players, seat), match_equity(rules, seat, totals, round_number)
    if chances is None:
        return plain
    odds = _score_odds(usual_points(rules)) / rules.players

    def spread(table: Floats) -> float:
        return float(np.sqrt((odds * np.square(table - (odds * table).sum())).sum()))

    return chances * (spread(plain) / (spread(chances) + 0.001)) + TIE_BREAK * plain


def _score_odds(usual: int) -> Floats:
    """The chance of each score in a round."""
    density: Floats = POINTS ** (usual / GAMMA_SCALE - 1) * np.exp(-POINTS / GAMMA_SCALE)
    return density / float(density.sum())


def _chances_after(rounds: int, seat: int, totals: tuple[int, ...], usual: int) -> Floats:
    """By simulating the rounds to go. A shared win counts as half of one."""
    rng = random.Random(0)  # NumPy's generators would be a large download for a browser.
    cumulative = _score_odds(usual).cumsum()
    futures = FUTURES if rounds else 1
    finals = np.tile(np.array(totals, float), (futures, 1))
    for _ in range(rounds):
        for_winner, for_score = np.frombuffer(rng.randbytes(8 * futures), "<u4").reshape(2, -1) / 2**32
        finals[np.arange(futures), (for_winner * len(totals)).astype(int)] += np.searchsorted(cumulative, for_score)

    leads = finals[:, seat, None] - finals
    least = np.delete(leads, seat, axis=1).min(axis=1)
    held = np.heaviside(least, 0.5)
    return np.array([
        _share_above(least, np.ones(futures), -POINTS) if winner == seat else _share_above(lead, held, POINTS)
        for winner, lead in enumerate(leads.T)
    ])  # fmt: skip


def _share_above(values: Floats, weights: Floats, bars: NDArray[np.int64]) -> Floats:
    """For each bar, the mean of the weights whose values are above it, counting those that equal it by half."""
    order = values.argsort()
    below = np.concatenate([[0], weights[order].cumsum()])
    under, up_to = (below[np.searchsorted(values[order], bars, side)] for side in ("left", "right"))
    return np.asarray((below[-1] - (under + up_to) / 2) / len(values))


def _chances_in_race(needs: list[int], seat: int, usual: int) -> Floats:
    """If rounds come at random times, the seats' wins are independent, and the first to meet its need takes all."""
    short = _still_short(usual)
    rows = []
    for winner in range(len(needs)):
        left = [np.maximum(need - POINTS, 0) if at == winner else [need] for at, need in enumerate(needs)]
        waiting = [short[need] for need in left]
        arrives = -np.diff(waiting.pop(seat))
        others = functools.reduce(np.multiply, waiting)
        chances = (arrives * (others[:, 1:] + others[:, :-1]) / 2).sum(axis=1)
        rows.append(np.where(needs[winner] > POINTS, chances, float(winner == seat)))
    return np.array(rows)


@functools.cache
def _still_short(usual: int) -> Floats:
    """By the points that a seat needs and by time, the chance that it has not yet won them."""
    times = np.linspace(0, 6, 120) ** 2
    scores, wins = np.zeros(2 * FAR_WINS * usual), np.exp(-times)
    scores[0] = 1
    short = np.zeros((len(scores) + 1, len(times)))
    for count in range(1, 4 * FAR_WINS):
        short[1:] += np.outer(scores.cumsum(), wins)
        scores, wins = np.convolve(scores, _score_odds(usual))[: len(scores)], wins * times / count
    return short
