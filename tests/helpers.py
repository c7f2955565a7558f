"""What tests of every layer share."""

import itertools
import json
import os
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from comet_cards import CometError, Match, Round, Rules, make_bot
from comet_cards.game.rules import usual_stock

ROOT = Path(__file__).parent.parent
NAMES = ["North", "East", "South", "West", "Centre"]

# Every combination of the house rules that change how a round is played.
ALL_RULES = [
    Rules(players=players, comet_points=comet, sequences=sequences, stock=stock, runs=runs)
    for players, comet, sequences, runs in itertools.product((2, 3, 4, 5), (18, 36), (1, 2), (False, True))
    for stock in (0, 1, usual_stock(players), 20)
    if sequences == 1 or players >= 4
]


def cases(name):
    return [json.loads(line) for line in (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text().splitlines()]


def random_positions(rules, seed):
    """Every position of a randomly played round, from the deal to the end."""
    rng = random.Random(seed)
    round_ = Round.deal(rules, seed=seed, starter=seed % rules.players)
    yield round_
    while round_.winner is None:
        round_ = round_.play(rng.choice(round_.legal_moves()))
        yield round_


def played_match(rules, seed, levels=None, moves=None):
    """A match between bots, to its end or for so many moves."""
    bots = [make_bot(level, seed=seed) for level in levels or ["random"] * rules.players]
    match = Match.start(rules, NAMES[: rules.players], seed=seed)
    for _ in itertools.count() if moves is None else range(moves):
        if match.winners:
            break
        if match.round.winner is not None:
            match = match.next_round()
        match = match.play(bots[match.round.turn].choose(match.view(match.round.turn)))
    return match


def twin(round_, seat, rng, tries=30):
    """A round with the same public history in which cards that `seat` cannot see lie elsewhere, or None.

    It judges by the referee's own state, and not by views, so that it can expose a view that leaks.
    """
    hidden = [card for other, hand in enumerate(round_.hands) if other != seat for card in hand] + list(round_.stock)

    for _ in range(tries if len(hidden) > 1 else 0):
        a, b = rng.sample(hidden, 2)
        swap = {a: b, b: a}
        hands = [[swap.get(card, card) for card in hand] for hand in round_.dealt.hands]
        other = Round.from_hands(
            round_.rules, hands, round_.starter, [swap.get(card, card) for card in round_.dealt.stock]
        )
        try:
            for move in round_.moves:
                other = other.play(move)
        except CometError:
            continue
        if other.history == round_.history and other.hands != round_.hands:
            return other
    return None


def with_round(match, round_):
    return replace(match, rounds=(*match.rounds[:-1], round_))


def comet(*args, stdin="", env=None, cwd=None):
    """Run the real command in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "comet_cards", *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        cwd=cwd,
        check=False,
    )
