"""The experiments. Each plays the same packs with and without one thing, and gives whole numbers for every pack."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from comet_cards.arena.study.packs import ORDINARY, Packs, dealt
from comet_cards.engine.bits import seeded
from comet_cards.engine.study.rounds import Numbers
from comet_cards.engine.study.styles import RANDOM_LEAD, Style
from comet_cards.game import Rules
from comet_cards.game.rules import usual_stock

_DEALS_FOR_A_MATCH = 10


class Samples(NamedTuple):
    """The first row is the measure. A second, if there is one, counts wins. Divided by `per`, they are for a round."""

    tested: Numbers
    control: Numbers
    per: float = 1


Trial = Callable[[Packs, Rules], Samples]


def compare_styles(tested: Style, control: Style, comet_points: int = 18) -> Trial:
    """Each seat in turn plays one style and then the other, at a table of ordinary players."""

    def trial(packs: Packs, rules: Rules) -> Samples:
        rules = replace(rules, comet_points=comet_points)
        scores = (_in_every_seat(packs, rules, style, ORDINARY) for style in (tested, control))
        return Samples(next(scores), next(scores), rules.players * (rules.players - 1))

    return trial


def lead(packs: Packs, rules: Rules) -> Samples:
    """The hands stay as dealt, and each leads in turn: its result then, against its result when another leads."""
    players, seats = rules.players, range(rules.players)
    rounds = [packs.play(rules, starter=starter, owners=dealt(rules)) for starter in seats]
    leading = _total(rounds[seat].scores(seat, players) for seat in seats)
    waiting = _total(rounds[starter].scores(seat, players) for seat, starter in itertools.permutations(seats, 2))
    return Samples(leading * (players - 1), waiting, players * (players - 1) ** 2)


def short_hand(packs: Packs, rules: Rules) -> Samples:
    """The last card goes to its owner or to the next seat, so each of the two is short once. Every seat starts."""
    players, usual = rules.players, dealt(rules)
    long, short = usual[-1], rules.left_of(usual[-1])
    swapped = (*usual[:-1], short)

    def scores(*hands: tuple[int, tuple[int, ...]]) -> Numbers:
        return _total(
            packs.play(rules, starter=starter, owners=owners).scores(seat, players)
            for seat, owners in hands
            for starter in range(players)
        )

    per = 2 * players * (players - 1)
    return Samples(scores((short, usual), (long, swapped)), scores((short, swapped), (long, usual)), per)


def start(packs: Packs, rules: Rules) -> Samples:
    """The starter against the other seats, as the rules deal: the lead with a long hand."""
    players, rounds = rules.players, packs.play(rules)
    others = _total(rounds.scores(seat, players) for seat in range(1, players))
    return Samples(rounds.scores(0, players) * (players - 1), others, (players - 1) ** 2)


def blocks_with_two_piles(packs: Packs, rules: Rules) -> Samples:
    return Samples(packs.play(replace(rules, sequences=2)).blocks[None], packs.play(rules).blocks[None])


def comet_with_two_piles(packs: Packs, rules: Rules) -> Samples:
    """The Comet's strength is the result of the seat that is dealt it."""
    holders = packs.comet_holders(rules)
    two, one = (packs.play(replace(rules, sequences=piles)).scores(holders, rules.players) for piles in (2, 1))
    return Samples(two, one, rules.players - 1)


def turns_with_a_stock(packs: Packs, rules: Rules) -> Samples:
    return Samples(packs.play(_drawing(rules)).turns[None], packs.play(rules).turns[None])


def skill_with_a_stock(packs: Packs, rules: Rules) -> Samples:
    """The luckier a game, the fewer rounds an ordinary player wins against players who lead at random."""
    wins = (_in_every_seat(packs, each, ORDINARY, Style(leads=RANDOM_LEAD))[1:] for each in (_drawing(rules), rules))
    return Samples(next(wins), next(wins), rules.players * (rules.players - 1) / 100)


def match_length(target: int) -> Trial:
    """The rounds in whole matches, with the start moving left. Matches to every target have the same deals."""

    def trial(packs: Packs, rules: Rules) -> Samples:
        matches = -(-packs.count // _DEALS_FOR_A_MATCH)
        totals, lengths = np.zeros((matches, rules.players), np.int64), np.zeros((1, matches), np.int64)
        number = 0
        while (unfinished := totals.max(axis=1) < target).any():
            rounds = Packs(matches, seeded(packs.seed, number)).play(rules, starter=number % rules.players)
            totals[np.arange(matches), rounds.winner] += rounds.points
            lengths += unfinished
            number += 1
        return Samples(lengths, np.zeros_like(lengths))

    return trial


def _in_every_seat(packs: Packs, rules: Rules, style: Style, others: Style) -> Numbers:
    seats = range(rules.players)
    return _total(
        packs.play(rules, [style if other == seat else others for other in seats]).scores(seat, rules.players)
        for seat in seats
    )


def _drawing(rules: Rules) -> Rules:
    return replace(rules, stock=usual_stock(rules.players))


def _total(scores: Iterable[Numbers]) -> Numbers:
    total: Numbers = np.sum(list(scores), axis=0)
    return total
