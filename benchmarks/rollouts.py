"""What a rollout costs a user's bot, beside what it costs `expert`. It prints Markdown.

    python benchmarks/rollouts.py

Each route plays out every legal move of the same four-player decisions, and its CPU time includes making the guesses.
It fails unless `rollouts` is within 1.5 times `expert`'s cost, and examples/rollout_bot.py clearly beats `hard`.
"""

import argparse
import statistics
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from comet_cards import Round, Rules, View, make_bot
from comet_cards.arena.entrants import entrant
from comet_cards.arena.tournament import Tournament
from comet_cards.bots import rollouts, sample_rounds
from comet_cards.engine.search.determinization import Determinizer

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "rollout_bot.py"
GUESSES, REPEATS, MOST_RATIO = 200, 5, 1.5
MEDIUM = make_bot("medium", seed=1)


def decisions(deals: int) -> Iterator[View]:
    for seed in range(deals):
        round_ = Round.deal(Rules(), seed=seed)
        while round_.winner is None:
            view = round_.view(round_.turn)
            if len(view.legal_moves) > 1:
                yield view
            round_ = round_.play(MEDIUM.choose(view))


def as_expert_does(view: View) -> int:
    """One batch of its race. A guess that it draws twice is played once, and counted once."""
    determinizer = Determinizer(view, seed=1)
    return determinizer.rollouts(determinizer.sample(GUESSES), determinizer.moves)[0].size


def through_rollouts(policy: str) -> Callable[[View], int]:
    return lambda view: rollouts(view, GUESSES, 1, policy)[:, :, 0].size


def under_the_referee(view: View) -> int:
    (guess,) = sample_rounds(view, 1, seed=1)
    for move in view.legal_moves:
        round_ = guess.play(move)
        while round_.winner is None:
            round_ = round_.play(MEDIUM.choose(round_.view(round_.turn)))
    return len(view.legal_moves)


def microseconds(route: Callable[[View], int], views: list[View]) -> float:
    route(views[0])
    began = time.process_time()
    played = sum(map(route, views))
    return 1e6 * (time.process_time() - began) / played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=int, default=500, help="for the example, in the arena")
    deals, views = parser.parse_args().deals, list(decisions(8))
    routes = {
        "Inside `expert`": as_expert_does,
        "`rollouts`": through_rollouts("network"),
        "`rollouts`, by `medium`": through_rollouts("medium"),
        "`sample_rounds`, and `medium` under the referee": under_the_referee,
    }
    runs = [[microseconds(route, views) for route in routes.values()] for _ in range(REPEATS)]
    costs = [statistics.median(column) for column in zip(*runs, strict=True)]
    print("| Route | µs a rollout | To `expert` |\n|---|--:|--:|")
    for name, cost in zip(routes, costs, strict=True):
        print(f"| {name} | {cost:,.1f} | {cost / costs[0]:.2f}× |")

    tournament = Tournament(Rules(), [entrant(str(EXAMPLE)), entrant("hard")], seed=1)
    margin = deque(tournament.play(deals), maxlen=1)[0].sides[0].margin
    print(f"\nOver {deals:,} deals, the example's margin against `hard` is {margin.mean:+.1f} ± {margin.error:.1f}.")
    if costs[1] > MOST_RATIO * costs[0] or margin.low <= 0:
        raise SystemExit("`rollouts` is too slow, or the example does not clearly beat `hard`.")


if __name__ == "__main__":
    main()
