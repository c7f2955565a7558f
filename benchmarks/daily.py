"""What choosing the daily deals gains: fewer rounds with no choice, and skill that shows sooner. It prints Markdown.

    python benchmarks/daily.py

It takes about three minutes. Bots take the player's seat against the daily opponents, from 1 January 2027 on.
"""

import argparse
import math
import statistics
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from comet_cards import COMET, Played, Round, make_bot
from comet_cards.duplicate import daily
from comet_cards.duplicate.par import points_of
from comet_cards.game import Deal

FIRST_DAY = date(2027, 1, 1)
LEVELS = ("easy", "medium", "expert")

Days = list[list[Round]]


def unchosen_deal(day: date, index: int) -> Deal:
    return daily.shuffled(f"unchosen/{day}/{index}", index)


def played(level: str, dealer: Callable[[date, int], Deal], days: int) -> Days:
    dates = (FIRST_DAY + timedelta(offset) for offset in range(days))
    return [
        [daily.play_out(dealer(day, index), make_bot(level, day.toordinal()).choose) for index in range(daily.ROUNDS)]
        for day in dates
    ]


def leads_chosen(round_: Round) -> int:
    """The player's leads from two or more ordinary cards."""
    laid = [event for event in round_.history if isinstance(event, Played) and event.seat == daily.SEAT]
    ordinary = [event for event in laid if event.card != COMET]
    held = len(set(round_.dealt.hands[daily.SEAT]) - {COMET})
    return sum(event.lead and held - before > 1 for before, event in enumerate(ordinary))


def scores(days: Days) -> list[int]:
    return [sum(points_of(daily.SEAT, round_) for round_ in rounds) for rounds in days]


def ahead(better: Sequence[int], worse: Sequence[int]) -> list[float]:
    """A tie counts as half."""
    return [1 if first > second else 0.5 * (first == second) for first, second in zip(better, worse, strict=True)]


def mean(values: Sequence[float], scale: int = 1, digits: int = 0) -> str:
    error = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{scale * statistics.fmean(values):.{digits}f} ± {scale * error:.{digits}f}"


def figures(dealer: Callable[[date, int], Deal], days: int) -> dict[str, str]:
    results = {level: played(level, dealer, days) for level in LEVELS}
    leads = [leads_chosen(round_) for rounds in results["medium"] for round_ in rounds]
    totals = {level: scores(result) for level, result in results.items()}
    rows = {
        "Rounds in which `medium` has no lead to choose, %": mean([count == 0 for count in leads], 100, 1),
        "Leads that it chooses in a round": mean(leads, digits=2),
    }
    rows |= {f"Points a day for `{level}`": mean(totals[level]) for level in LEVELS}
    for better, worse in (("medium", "easy"), ("expert", "medium"), ("expert", "easy")):
        another_day = totals[worse][1:] + totals[worse][:1]
        rows[f"`{better}` ahead of `{worse}` on the same cards, %"] = mean(ahead(totals[better], totals[worse]), 100)
        rows[f"`{better}` ahead of `{worse}` on cards of their own, %"] = mean(ahead(totals[better], another_day), 100)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--days", type=int, default=365)
    days = parser.parse_args().days
    plain, chosen = figures(unchosen_deal, days), figures(daily.daily_deal, days)
    print(f"{days} days of five rounds, with 95% intervals.\n\n| | Any deals | Daily deals |\n|---|--:|--:|")
    for name in plain:
        print(f"| {name} | {plain[name]} | {chosen[name]} |")


if __name__ == "__main__":
    main()
