"""How soon a move reaches every seat with many tables on one process, beside a few tables in the same run.

Each table has two socket clients and two bots, at the normal pace. A move that a client sends is timed from its
sending. A move that plays itself is timed from when its beat was up. Both end when the last seat has it.
"""

import argparse
import asyncio
import gc
import json
import random
import resource
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil
from serving import Server, new_token, send
from websockets.asyncio.client import ClientConnection


class BusyTable:
    def __init__(self, level: str) -> None:
        self.level = level
        self.delays: dict[str, list[float]] = {"sent": [], "automatic": []}
        self._due: dict[str, tuple[str, float]] = {}
        self._first_had: set[str] = set()

    async def play(self, server: Server, code: str, host: str) -> None:
        await asyncio.sleep(random.uniform(0, 4))
        sockets = [await server.join(token, code) for token in (host, new_token())]
        await send(sockets[1], "sit", name="East")
        await send(sockets[1], "start", step="lobby")
        await asyncio.gather(*map(self._sit, sockets))

    async def _sit(self, socket: ClientConnection) -> None:
        step = "lobby"
        async with asyncio.TaskGroup() as thinking:
            async for text in socket:
                now, message = time.perf_counter(), json.loads(text)
                if message["type"] != "update" or message["table"]["step"] == step:
                    continue
                table, before, step = message["table"], step, message["table"]["step"]
                self._time(table, before, now)
                if table["phase"] == "round_over":
                    await send(socket, "ready", step=step)
                elif table["waiting"] == "person" and (moves := table["round"]["hand"]["moves"]):
                    thinking.create_task(self._lead(socket, step, random.choice(moves)))

    def _time(self, table: dict[str, Any], before: str, now: float) -> None:
        step = table["step"]
        if step in self._first_had:
            self._first_had.remove(step)
            if before in self._due:
                kind, due = self._due.pop(before)
                self.delays[kind].append(now - due)
            return
        self._first_had.add(step)
        round_ = table["round"]
        if table["waiting"] == "beat":
            chooses_a_lead = round_["lead_pile"] is not None and round_["hand_sizes"][round_["turn"]] > 1
            self._due[step] = "automatic", now + table["beat"] * (2 if chooses_a_lead else 1)

    async def _lead(self, socket: ClientConnection, step: str, move: str) -> None:
        await asyncio.sleep(random.uniform(0.5, 2))
        self._due[step] = "sent", time.perf_counter()
        await send(socket, "play", step=step, move=move)


async def measure(levels: list[str], seconds: float) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        process = psutil.Process(server.process.pid)
        try:
            tables, hosts = [BusyTable(level) for level in levels], [new_token() for _ in levels]
            seats = [[{"name": "North"}, {"bot": level}, {}, {"bot": level}] for level in levels]
            codes = list(map(server.new_table, hosts, seats))
            tasks = [asyncio.create_task(t.play(server, c, h)) for t, c, h in zip(tables, codes, hosts, strict=True)]
            await asyncio.sleep(10)
            for table in tables:
                table.delays = {kind: [] for kind in table.delays}
            gc.disable()  # A pause here would be put down to the server.
            busy, memory = sum(process.cpu_times()[:2]), 0
            for _ in range(int(seconds)):
                await asyncio.sleep(1)
                memory = max(memory, process.memory_info().rss)
            busy = sum(process.cpu_times()[:2]) - busy
            for task in tasks:
                if task.done():
                    raise RuntimeError("a table stopped") from task.exception()
                task.cancel()
        finally:
            gc.enable()
            server.kill()
    figures = {"memory": memory / 1e6, "cpu": busy / seconds, "moves": 0.0}
    for kind in ("sent", "automatic"):
        delays = [1000 * delay for table in tables for delay in table.delays[kind]]
        figures |= {kind: statistics.quantiles(delays, n=100, method="inclusive")[98]}
        figures["moves"] += len(delays) / seconds
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[500, 750, 1000])
    parser.add_argument("--experts", type=int, default=20, help="tables with expert bots, added in a last run")
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    runs = {"20": (["medium"] * 20, max(options.seconds / 3, 20))}
    runs |= {f"{tables:,}": (["medium"] * tables, options.seconds) for tables in options.tables}
    if options.experts:
        levels = ["medium"] * options.tables[0] + ["expert"] * options.experts
        runs[f"{options.tables[0]:,}, and {options.experts} with `expert`"] = levels, options.seconds
    print("| Tables | Moves a second | Sent move, 99th percentile | Against 20 tables ", end="")
    print("| Automatic move, 99th percentile | Memory | Cores used |\n|---|---|---|---|---|---|---|")
    few = None
    for name, (levels, seconds) in runs.items():
        got = asyncio.run(measure(levels, seconds))
        few = few or got["sent"]
        print(f"| {name} | {got['moves']:.0f} | {got['sent']:.1f} ms | {got['sent'] / few:.1f}× ", end="")
        print(f"| {got['automatic']:.1f} ms | {got['memory']:.0f} MB | {got['cpu']:.2f} |", flush=True)


if __name__ == "__main__":
    main()
