"""What the server benchmarks share: the real `comet serve` on loopback, and players that sit at its tables."""

import json
import secrets
import subprocess
import sys
from pathlib import Path
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

_START = """
from comet_cards import cli
from comet_cards.app.core import registry
registry.MAX_OPEN_TABLES *= 10
cli.main()
"""


class Server:
    def __init__(self, folder: Path) -> None:
        """The limit on open tables is lifted, so that the load can go past it."""
        command = [sys.executable, "-c", _START, "serve", "--port", "0", "--data-dir", str(folder)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.port = int(self.process.stdout.readline().rstrip("/\n").rpartition(":")[2])
        self._http = httpx.Client(base_url=f"http://127.0.0.1:{self.port}", trust_env=False, timeout=60)

    def client(self, token: str) -> httpx.Client:
        return httpx.Client(base_url=self._http.base_url, headers=_cookie(token), trust_env=False, timeout=300)

    def new_table(self, token: str, seats: list[dict[str, str]], pace: str = "normal") -> str:
        setup = {"rules": {"players": len(seats), "target": 10_000}, "seats": seats, "pace": pace}
        return str(self._http.post("/api/tables", json=setup, headers=_cookie(token)).raise_for_status().json()["code"])

    async def join(self, token: str, code: str) -> ClientConnection:
        url = f"ws://127.0.0.1:{self.port}/api/tables/{code}/socket"
        return await connect(url, additional_headers=_cookie(token), proxy=None, ping_interval=None, open_timeout=60)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self._http.close()


def new_token() -> str:
    return secrets.token_urlsafe(32)


async def send(socket: ClientConnection, kind: str, **fields: Any) -> None:
    await socket.send(json.dumps({"type": kind, **fields}))


def _cookie(token: str) -> dict[str, str]:
    return {"Cookie": f"comet_device={token}"}
