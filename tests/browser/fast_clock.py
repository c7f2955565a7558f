"""The clock of both hosts under test. It also runs in the browser, so it imports only the standard library."""

import asyncio


class FastClock:
    def __init__(self, speed):
        self.loop, self.speed = asyncio.get_running_loop(), speed

    def time(self):
        return self.loop.time() * self.speed

    def call_later(self, delay, callback):
        return self.loop.call_later(delay / self.speed, callback)
