"""Whether years of play slow the calls that a player waits for. It prints Markdown.

    python benchmarks/years.py

One database holds 100 finished matches and as many daily deals, and another 3,000 of each. Each has one unfinished
match. The calls are made as the static site makes them, to each database in turn, and timed by the CPU. It takes about
20 seconds, and fails if a call costs more than 1.5 times as much with the larger history.
"""

import asyncio
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from comet_cards import Match, Rules
from comet_cards.offline.host import Host
from comet_cards.offline.jobs import Bytes
from comet_cards.storage.duplicate import Result, Try, add_try
from comet_cards.storage.tables import write_table
from comet_cards.table.state import Seat, Table

SIZES, LIMIT, REPEATS = (100, 3000), 1.5, 200
DEVICE, NAMES = "this-browser", ["North", "East", "South", "West"]
SOLO = {"rules": {"players": 4}, "seats": [{"name": "North"}, *[{"bot": "medium"}] * 3]}
USES: dict[str, list[tuple[str, str, object]]] = {
    "The first page": [("GET", "games?over=false&limit=1", None), ("GET", "losses", None)],
    "Play now": [("POST", "tables", SOLO)],
    "The first page of Your games": [("GET", f"games?over={over}&limit=21", None) for over in ("false", "true")],
    "Its fifth page": [("GET", "games?over=true&offset=80&limit=21", None)],
}


def no_worker(_: bytes) -> Awaitable[Bytes]:
    raise AssertionError("none of these calls needs a job")


def finished_match() -> Match:
    match = Match.start(Rules(target=None, rounds=5), NAMES, seed=1)
    while True:
        while moves := match.round.legal_moves():
            match = match.play(moves[0])
        if match.winners:
            return match
        match = match.next_round()


async def fill(path: Path, size: int) -> None:
    host, match = Host(str(path), no_worker), finished_match()
    seats = (Seat(NAMES[0], DEVICE), *(Seat(name, bot="medium") for name in NAMES[1:]))
    with closing(host.app.database.connection), closing(host.app):
        with host.app.database.transaction() as connection:
            for number in range(2 * size):
                match_id, day = f"{hash((number, 0)) % 16**12:024x}", str(date(2027, 1, 1) + timedelta(number // 2))
                table = Table(
                    code=f"T{number}", creator=DEVICE, rules=match.rules, seats=seats, match_id=match_id, match=match
                )
                write_table(connection, table, None, now=number)
                if number % 2:
                    result = Result("x" * 150, (10,) * 5, assisted=False)
                    add_try(connection, DEVICE, Try(day, day, NAMES[0], True, match_id, result))
        await timed(host, USES["Play now"])


async def timed(host: Host, calls: list[tuple[str, str, object]]) -> float:
    began = time.process_time()
    for method, url, body in calls:
        answer = await host.call(method, url, "en", json.dumps(body).encode() if body else b"")
        if answer.status != 200:
            sys.exit(f"{url}: {answer.body!r}")
    return time.process_time() - began


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        hosts, openings = [], []
        for size in SIZES:
            await fill(path := Path(folder) / f"{size}.sqlite3", size)
            began = time.process_time()
            hosts.append(Host(str(path), no_worker))
            openings.append(f"{1000 * (time.process_time() - began):.0f} ms for {path.stat().st_size / 1e6:.0f} MB")
        print(f"| | {SIZES[0]:,} | {SIZES[1]:,} | Ratio |\n|---|--:|--:|--:|")
        ratios = []
        for name, calls in sorted(USES.items(), key=lambda use: use[0] == "Play now"):  # Last, since it adds games.
            turns = [[await timed(host, calls) for host in hosts] for _ in range(REPEATS)]
            few, many = map(statistics.median, zip(*turns, strict=True))
            ratios.append(many / few)
            print(f"| {name} | {1000 * few:.2f} ms | {1000 * many:.2f} ms | {many / few:.2f}× |")
        print(f"\nOpening checks every page for damage: {' and '.join(openings)}.")
        for host in hosts:
            host.app.close()
            host.app.database.connection.close()
    if max(ratios) > LIMIT:
        sys.exit(f"A call costs more than {LIMIT} times as much.")


if __name__ == "__main__":
    asyncio.run(main())
