"""How long one player's large request makes everyone else wait.

A second client asks for /healthz without a pause while each request runs. Its slowest answer is the stall.
"""

import argparse
import asyncio
import hashlib
import random
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
from serving import Server, new_token

from comet_cards import Match, Player, Rules
from comet_cards.records.writing import record_text
from comet_cards.storage.file import DatabaseFile
from comet_cards.storage.tables import save_table
from comet_cards.table.state import Seat, Table

FOLLOWERS = 40


def played(rounds: int) -> Match:
    rng, players = random.Random(rounds), [Player("North"), *(Player(name, "easy", 1) for name in ("A", "B", "C"))]
    match = Match.start(Rules(rounds=rounds), players, seed=1)
    while not match.winners:
        over = match.round.winner is not None
        match = match.next_round() if over else match.play(rng.choice(match.round.legal_moves()))
    return match


def store(folder: Path, token: str, matches: dict[str, Match]) -> None:
    device = hashlib.sha256(token.encode()).hexdigest()[:32]
    with closing(DatabaseFile(folder)) as database:
        for name, match in matches.items():
            seats = tuple(Seat(player.name, None if player.bot else device, player.bot) for player in match.players)
            table = Table(code=name.upper(), creator=device, rules=match.rules, seats=seats, match_id=name, match=match)
            save_table(database, table, None, time.time())


def timed(http: httpx.Client, request: Callable[[], object]) -> tuple[float, float]:
    """How long the request took, and the longest wait of another client's meanwhile, in milliseconds."""
    done, waits = threading.Event(), []

    def probe() -> None:
        while not done.is_set() or not waits:
            began = time.perf_counter()
            http.get("/healthz")
            waits.append(time.perf_counter() - began)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(probe)
        began = time.perf_counter()
        try:
            request()
        finally:
            took = time.perf_counter() - began
            done.set()
    return 1000 * took, 1000 * max(waits)


def requests(server: Server, token: str, longest: Match) -> dict[str, Callable[[], object]]:
    http = server.client(token)

    def get(path: str) -> bytes:
        return http.get(f"/api/{path}").raise_for_status().content

    def post(path: str, body: bytes | object = None) -> httpx.Response:
        sent = (
            http.post(f"/api/{path}", content=body) if isinstance(body, bytes) else http.post(f"/api/{path}", json=body)
        )
        return sent.raise_for_status()

    async def reopen() -> None:
        async with await server.join(token, "OPENED") as socket:
            await socket.recv()

    def change_pad() -> None:
        post(f"pads/{pad}/rounds/0?revision=1", {"winner": 0, "hands": ["", "2", "3", "4"]})
        for _ in range(FOLLOWERS):
            get(f"pads/{pad}/news?revision=1")

    rows = "".join(f"{number},,KH {2 + number % 8}C,QS 4D,{1 + number % 30}\n" for number in range(1, 1001))
    pad = post('pads/import?rules={"rounds": 1000}', f"Round,A,B,C,D\n{rows}".encode()).json()["code"]
    record, backup = record_text(longest).encode(), bytearray()
    while get("reviews/game0/rounds/1/seats/0/review") == b"null":
        time.sleep(0.5)
    return {
        "Nothing, for a second": lambda: time.sleep(1),
        "Review the last of 100 rounds": lambda: get("reviews/short/rounds/100/seats/0/review"),
        "Review the last of 1,000 rounds": lambda: get("reviews/longest/rounds/1000/seats/0/review"),
        "Download 1,000 rounds": lambda: get("matches/saved/record"),
        "Upload 1,000 rounds": lambda: post("reviews", record),
        "Reopen a table of 1,000 rounds": lambda: asyncio.run(reopen()),
        "List the latest of 2,000 games": lambda: get("games?limit=20"),
        "Results of 2,000 games": lambda: get("results"),
        f"Change a pad of 1,000 rounds, with {FOLLOWERS} followers": change_pad,
        "Save all that as a backup": lambda: backup.extend(post("backup", {}).content),
        "Restore it": lambda: server.client(new_token()).post("/api/restore", content=bytes(backup)).raise_for_status(),
    }


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    token, longest, one = new_token(), played(1000), played(1)
    matches = {"short": played(100), **dict.fromkeys(("longest", "saved", "opened"), longest)}
    with tempfile.TemporaryDirectory() as folder:
        store(Path(folder), token, matches | {f"game{number}": one for number in range(2000)})
        server = Server(Path(folder))
        try:
            print("| Request | It takes | Others wait at most |\n|---|--:|--:|")
            other = server.client(new_token())
            for name, request in requests(server, token, longest).items():
                took, stall = timed(other, request)
                print(f"| {name} | {took:,.0f} ms | {stall:.0f} ms |", flush=True)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
