"""The load that `benchmarks.relay` puts on a broker: many tables, each sending a measured round's messages."""

import asyncio
import random
import socket
import time
from collections.abc import Iterator
from statistics import quantiles
from typing import NamedTuple

import psutil
from websockets.frames import Frame, Opcode

from tests.browser.broker import PUBLISH, Broker, dial, greeting, packet, packets, subscription

SECONDS = 6
_UPGRADE = (
    "GET /mqtt HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Protocol: mqtt\r\n\r\n"
)


class Message(NamedTuple):
    guest: int
    to_host: bool
    size: int


async def round_trips(url: str, count: int, pause: float = 0) -> list[float]:
    """The seconds that a tap's bytes take to reach another client, and a snapshot's bytes to come back."""
    async with dial(url) as guest, dial(url) as host:
        heard = {guest: packets(guest), host: packets(host)}
        for client, name in ((guest, "guest"), (host, "host")):
            await client.send(greeting(name) + subscription(f"comet/probe/{name}"))
            await anext(heard[client]), await anext(heard[client])
        seconds = []
        for _ in range(count):
            await asyncio.sleep(pause)
            began = time.monotonic()
            await guest.send(packet(PUBLISH, "comet/probe/host", bytes(290)))
            await anext(heard[host])
            await host.send(packet(PUBLISH, "comet/probe/guest", bytes(2082)))
            await anext(heard[guest])
            seconds.append(time.monotonic() - began)
        return seconds


class _Phone:
    """A bare socket that only counts what it is sent, since a whole client would cost more than the broker does."""

    def __init__(self, port: int, topic: str) -> None:
        self.topic, self.received, self.socket = topic, 0, socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(_UPGRADE.encode())

    def subscribe(self) -> None:
        self.socket.recv(4096)
        self.send(greeting(self.topic.replace("/", "x")) + subscription(self.topic))

    def await_subscription(self) -> None:
        heard = b""
        while b"\x90\x03" not in heard:
            heard += self.socket.recv(4096)
        asyncio.get_running_loop().add_reader(self.socket, self._read)

    def send(self, data: bytes) -> None:
        self.socket.sendall(Frame(Opcode.BINARY, data).serialize(mask=True))

    def close(self) -> None:
        asyncio.get_running_loop().remove_reader(self.socket)
        self.socket.close()

    def _read(self) -> None:
        self.received += len(self.socket.recv(65536))


def _table(port: int, number: int, messages: list[Message]) -> tuple[list[_Phone], Iterator[tuple[_Phone, bytes]]]:
    """Its phones, and without end who sends which packet, from a point of its own in the round."""
    names = ["host", *range(1 + max(message.guest for message in messages))]
    host, *guests = phones = [_Phone(port, f"comet/{number}/{name}") for name in names]

    def sent(start: int) -> Iterator[tuple[_Phone, bytes]]:
        while True:
            for guest, to_host, size in messages[start:]:
                sender, receiver = (guests[guest], host) if to_host else (host, guests[guest])
                yield sender, packet(PUBLISH, receiver.topic, bytes(size))
            start = 0

    return phones, sent(random.Random(number).randrange(len(messages)))


async def carry(broker: Broker, count: int, messages: list[Message], round_seconds: float) -> str:
    """Send each table's messages at an even pace, and say how the broker bore it."""
    process = psutil.Process(broker.process.pid)
    tables = [_table(broker.port, number, messages) for number in range(count)]
    phones = [phone for table, _ in tables for phone in table]
    for step in (_Phone.subscribe, _Phone.await_subscription):
        for phone in phones:
            step(phone)
    rate, sent, size = count * len(messages) / round_seconds, 0, 0
    probe = asyncio.create_task(round_trips(broker.url, 40, pause=SECONDS / 50))
    began, used = time.monotonic(), sum(process.cpu_times()[:2])
    while sent < rate * SECONDS:
        for _ in range(min(100, int(rate * (time.monotonic() - began)) - sent)):
            phone, data = next(tables[sent % count][1])
            phone.send(data)
            sent, size = sent + 1, size + len(data)
        await asyncio.sleep(0.001)
    seconds, used = time.monotonic() - began, sum(process.cpu_times()[:2]) - used
    slow = quantiles(await probe, n=20)[-1]
    await asyncio.sleep(0.5)
    delivered, memory = min(1, sum(phone.received for phone in phones) / size), process.memory_info().rss
    for phone in phones:
        phone.close()
    return (
        f"{count} tables: {sent / seconds:.0f} of {rate:.0f} messages a second sent and {delivered:.1%} delivered, "
        f"{used / seconds:.0%} of a core, {memory / 1e6:.0f} MB, 19 in 20 round trips within {1000 * slow:.0f} ms."
    )
