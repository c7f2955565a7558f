"""Going on sharing after a restart, if that comes soon and on the same network."""

import json
import time
from contextlib import suppress
from pathlib import Path

from comet_cards.server.addresses import network_addresses

RESTART_SECONDS = 3600


class SharingMemory:
    """Remembers the address at which phones were invited. It never follows a laptop onto another network."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "sharing.json"
        self._address: str | None = None

    def is_recent(self) -> bool:
        with suppress(OSError, ValueError, LookupError, TypeError):
            kept = json.loads(self._path.read_bytes())
            is_fresh = 0 <= time.time() - self._path.stat().st_mtime < RESTART_SECONDS
            return kept["version"] == 1 and is_fresh and kept["address"] in network_addresses()[:1]
        return False

    def begin(self) -> None:
        self._address = next(iter(network_addresses()), None)
        with suppress(OSError):
            self._path.write_text(json.dumps({"version": 1, "address": self._address}), encoding="utf-8")

    def renew(self) -> None:
        """Note that Comet is still running, if it is sharing."""
        if self._address:
            with suppress(OSError):
                self._path.touch()
