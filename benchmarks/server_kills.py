"""Kills the server at random moments while tables are being played, and counts the acknowledged moves that are lost.

A move is acknowledged once a client has been sent it. After each restart, every table must begin with all of those.
After each kill, a copy of the files as they were left must also pass SQLite's integrity check.
"""

import argparse
import asyncio
import json
import random
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from serving import Server, new_token, send
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

KILLS_A_MATCH = 50


class Witness:
    """Taps through a table as fast as the rate limit allows, and remembers what it was told."""

    def __init__(self, server: Server) -> None:
        self.token = new_token()
        self.code = server.new_table(self.token, [{"name": "North"}, {"bot": "easy"}, {"bot": "easy"}], pace="tap")
        self.round, self.totals = 1, [0, 0, 0]
        self.log: list[str] = []
        self.acknowledged = self.lost = 0

    async def return_to(self, server: Server) -> ClientConnection:
        socket = await server.join(self.token, self.code)
        self.update = json.loads(await socket.recv())
        match, log = self.update["table"]["match"], [entry["text"] for entry in self.update["log"]]
        if match["round_number"] == self.round:
            self.lost += log[: len(self.log)] != self.log
        else:
            self.lost += match["round_number"] < self.round or match["totals"] != self.totals
        return socket

    async def play(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                table, told = self.update["table"], [entry["text"] for entry in self.update["log"]]
                self.round, self.totals = table["match"]["round_number"], table["match"]["totals"]
                self.log = told if self.update["fresh_log"] else self.log + told
                await asyncio.sleep(random.uniform(0, 0.04))
                if moves := table["round"]["hand"]["moves"]:
                    await send(socket, "play", step=table["step"], move=random.choice(moves))
                else:
                    await send(socket, "deal" if table["phase"] == "round_over" else "next", step=table["step"])
                self.update = json.loads(await socket.recv())
                self.acknowledged += 1


def is_whole(folder: Path) -> bool:
    """Check a copy, so that the next server still has to recover the log itself."""
    with tempfile.TemporaryDirectory() as copy:
        for file in folder.glob("tables.sqlite3*"):
            shutil.copy(file, copy)
        with closing(sqlite3.connect(Path(copy) / "tables.sqlite3")) as connection:
            return bool(connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)])


async def run(folder: Path, kills: int, tables: int) -> list[Witness]:
    server = Server(folder)
    try:
        witnesses = [Witness(server) for _ in range(tables)]
        for _ in range(kills):
            sockets = [await witness.return_to(server) for witness in witnesses]
            playing = asyncio.gather(*map(Witness.play, witnesses, sockets))
            await asyncio.sleep(random.uniform(0.05, 0.6))
            server.kill()
            await playing
            if not is_whole(folder):
                sys.exit("The database failed its integrity check.")
            server = Server(folder)
        for witness in witnesses:
            await (await witness.return_to(server)).close()
    finally:
        server.kill()
    return witnesses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        witnesses = []
        for done in range(0, options.kills, KILLS_A_MATCH):
            witnesses += asyncio.run(run(Path(folder), min(KILLS_A_MATCH, options.kills - done), options.tables))
            print(f"{min(done + KILLS_A_MATCH, options.kills)} kills", file=sys.stderr)
    moves, losses = sum(each.acknowledged for each in witnesses), sum(each.lost for each in witnesses)
    print(f"{options.kills} kills, {options.tables} tables, {moves:,} acknowledged moves and deals: {losses} losses")
    sys.exit(1 if losses else 0)


if __name__ == "__main__":
    main()
