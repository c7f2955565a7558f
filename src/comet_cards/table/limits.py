"""What the server refuses to exceed. docs/hosts/hosting.md lists these for hosts."""

from collections.abc import Callable

MAX_MESSAGE_BYTES = 4096
MESSAGES_PER_SECOND = 20
MESSAGE_BURST = 40
WRONG_CODES_PER_MINUTE = 10
NEW_TABLES_PER_MINUTE = 20
MAX_OPEN_TABLES = 1000
MAX_WATCHERS = 40
MAX_BACKLOG = 128
IDLE_SECONDS = 120
LOBBY_SECONDS = 24 * 3600


class Allowance:
    """A token bucket: `burst` actions at once, refilled at `per_second`."""

    def __init__(self, per_second: float, burst: int, now: Callable[[], float]) -> None:
        self._per_second, self._burst, self._now = per_second, burst, now
        self._left, self._counted_at = float(burst), now()

    @property
    def left(self) -> float:
        now = self._now()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._left

    def spend(self) -> bool:
        if self.left < 1:
            return False
        self._left -= 1
        return True


class Allowances:
    """So many actions a minute for each client address. The oldest address is forgotten when there are too many."""

    _MAX_ADDRESSES = 10_000

    def __init__(self, per_minute: int, now: Callable[[], float]) -> None:
        self._per_minute, self._now = per_minute, now
        self._by_address: dict[str, Allowance] = {}

    def __getitem__(self, address: str) -> Allowance:
        if address not in self._by_address:
            if len(self._by_address) >= self._MAX_ADDRESSES:
                del self._by_address[next(iter(self._by_address))]
            self._by_address[address] = Allowance(self._per_minute / 60, self._per_minute, self._now)
        return self._by_address[address]
