"""What the application refuses to exceed. docs/operators/hosting.md lists these."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from comet_cards.app.core.caller import Caller
from comet_cards.errors import LimitError, NotFoundError
from comet_cards.game.text import t

WRONG_CODES_PER_MINUTE = 10
NEW_TABLES_PER_MINUTE = 20
MAX_OPEN_TABLES = 1000
MAX_JOBS, MAX_JOBS_OF_ONE_CALLER = 256, 32
IDLE_SECONDS = 120
LOBBY_SECONDS = 24 * 3600

_ADDRESSES, _CODES_OF_ONE_ADDRESS = 10_000, 50


class TokenBucket:
    """Allows `burst` actions at once, and is refilled at `per_second`."""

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


class _Allowance:
    def __init__(self, now: Callable[[], float]) -> None:
        self.wrong_codes = TokenBucket(WRONG_CODES_PER_MINUTE / 60, WRONG_CODES_PER_MINUTE, now)
        self.creations = TokenBucket(NEW_TABLES_PER_MINUTE / 60, NEW_TABLES_PER_MINUTE, now)
        self.codes_tried: LRUCache[str, bool] = LRUCache(_CODES_OF_ONE_ADDRESS)


class RateLimits:
    """Limits each address to so many wrong codes and new things a minute."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._by_address: LRUCache[str, _Allowance] = LRUCache(_ADDRESSES)

    @contextmanager
    def trying_a_code(self, caller: Caller, code: str, is_own: Callable[[str], bool]) -> Iterator[None]:
        """Look something up by its code. Only a guess is limited: never a code tried before, or the device's own."""
        allowance = self._allowance(caller)
        is_guess = allowance.codes_tried.get(code) is None
        if is_guess and allowance.wrong_codes.left < 1 and not (caller.known_device and is_own(caller.device)):
            raise LimitError(t("too many wrong codes: wait a moment, then try again"))
        allowance.codes_tried[code] = True
        try:
            yield
        except NotFoundError:
            if is_guess:
                allowance.wrong_codes.spend()
            raise

    def count_creation(self, caller: Caller) -> None:
        if not caller.is_local and not self._allowance(caller).creations.spend():
            raise LimitError(
                t("too many new tables and pads: the limit is {limit} a minute", limit=NEW_TABLES_PER_MINUTE)
            )

    def _allowance(self, caller: Caller) -> _Allowance:
        if (allowance := self._by_address.get(caller.address)) is None:
            allowance = self._by_address[caller.address] = _Allowance(self._now)
        return allowance
