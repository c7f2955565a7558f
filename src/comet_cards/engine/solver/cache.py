"""The tables that all threads share, under one cap on memory."""

import sys
import threading

from comet_cards.engine.solver.errors import TooLargeError
from comet_cards.engine.solver.tablebase import Lead, Shape, Tablebase

MEGABYTE = 1_000_000
MEMORY_LIMIT = 80 * MEGABYTE
KEPT_MEMORY = 16 * MEGABYTE if sys.platform == "emscripten" else MEMORY_LIMIT
"""A browser never gives memory back, so there old tables make room sooner. The same positions are refused."""
MAX_TABLES = 256


class TablebaseCache:
    """Keeps the tables used last. Those being filled count against the limit too, and wait their turn for room.

    A kept table is read only under the lock, so the memory of one that is dropped is free at once.
    """

    def __init__(self, limit: int = MEMORY_LIMIT) -> None:
        self.limit = limit
        self._tables: list[Tablebase] = []
        self._reserved = 0
        self._lock = threading.Condition()
        self._queue = threading.Lock()

    def check_room(self, lead: Lead) -> None:
        """Refuse a lead whose own table could never fit, whatever happens to be kept."""
        shape = Shape(lead)
        if shape.memory > self.limit:
            raise TooLargeError(
                f"this position has too many gaps to solve: its cards fall into {len(shape.masks)} separate stretches, "
                f"which would take {-(-shape.memory // MEGABYTE):,} MB, and the limit is {self.limit // MEGABYTE} MB"
            )

    def lead_values(self, lead: Lead) -> list[int]:
        """The value of leading each of the leader's cards, from the lowest bit up."""
        return self._look_up(lead) or self._fill(lead)

    def clear(self) -> None:
        with self._lock:
            self._tables.clear()

    def _look_up(self, lead: Lead) -> list[int] | None:
        with self._lock:
            for place in reversed(range(len(self._tables))):
                if self._tables[place].covers(lead):
                    self._tables.append(self._tables.pop(place))
                    return self._tables[-1].lead_values(lead)
        return None

    def _fill(self, lead: Lead) -> list[int]:
        self.check_room(lead)
        shape = Shape(lead)
        self._reserve(shape.memory)
        filled = []
        try:
            filled.append(Tablebase(lead, shape))
            return filled[0].lead_values(lead)
        finally:
            with self._lock:
                self._tables += filled
                filled.clear()
                del self._tables[:-MAX_TABLES]
                self._reserved -= shape.memory
                self._lock.notify()

    def _reserve(self, memory: int) -> None:
        with self._queue, self._lock:  # One waits at a time, so small tables cannot keep a large one out for ever.
            self._lock.wait_for(lambda: self._reserved + memory <= self.limit)
            kept = sum(table.memory for table in self._tables)
            while kept and kept + self._reserved + memory > min(self.limit, KEPT_MEMORY):
                kept -= self._tables.pop(0).memory
            self._reserved += memory


TABLES = TablebaseCache()
