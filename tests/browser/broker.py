"""A real Mosquitto on this machine, set up as the manual says, and a wire to it that can be tapped."""

import asyncio
import os
import shutil
import socket
import subprocess
import threading
import time
from contextlib import suppress

from websockets import WebSocketException
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from tests.helpers import ROOT

RELAY = ROOT / "scripts" / "relay"
CONNECT, PUBLISH, SUBSCRIBE = 0x10, 0x30, 0x82
ID_BYTES = 18
"""A payload begins with the id of its conversation."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def packet(kind, *fields):
    """An MQTT 3.1.1 packet. A text is written after its length, and bytes as they are."""
    body = b"".join(len(part).to_bytes(2) + part.encode() if isinstance(part, str) else part for part in fields)
    head, left = [kind], len(body)
    while left > 127:
        head.append(left % 128 + 128)
        left //= 128
    return bytes([*head, left]) + body


def greeting(client_id):
    return packet(CONNECT, "MQTT", b"\x04\x02\x00\x3c", client_id)


def subscription(topic):
    return packet(SUBSCRIBE, b"\x00\x01", topic, b"\x00")


async def packets(websocket):
    """The kind and the body of each packet that arrives, however the WebSocket's frames divide them."""
    waiting = b""
    async for frame in websocket:
        waiting += frame
        while last := next((at for at in range(1, len(waiting)) if waiting[at] < 128), None):
            end = last + 1 + sum(byte % 128 << 7 * at for at, byte in enumerate(waiting[1 : last + 1]))
            if len(waiting) < end:
                break
            yield waiting[0], waiting[last + 1 : end]
            waiting = waiting[end:]


def published(body):
    """The topic and the payload."""
    end = 2 + int.from_bytes(body[:2])
    return body[2:end].decode(), body[end:]


def dial(url):
    return connect(url, subprotocols=["mqtt"], compression=None, proxy=None, ping_interval=None, close_timeout=0.1)


class Broker:
    """It reads the published configuration, with only its two ports changed."""

    def __init__(self, folder):
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"ws://127.0.0.1:{self.port}/mqtt"
        text = (RELAY / "mosquitto.conf").read_text(encoding="utf-8")
        for usual, port in ((9001, self.port), (9002, self.plain_port)):
            text = text.replace(f"listener {usual} ", f"listener {port} ")
        self._configuration = folder / f"mosquitto-{self.port}.conf"
        self._configuration.write_text(text, encoding="utf-8")
        self.start()

    def start(self):
        program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        self.process = subprocess.Popen([program, "-c", self._configuration], cwd=RELAY, stderr=subprocess.DEVNULL)
        await_port(self.process, self.port)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


def await_port(process, port):
    while True:
        assert process.poll() is None
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.01)


class Wire:
    """Stands between the pages and a broker, as a network or a dishonest relay would.

    `sent` has every packet that a page has sent. Each is held for `delay` seconds on its way in and on its way out.
    `tamper` is given each payload that the broker delivers, and returns those to deliver in its place.
    """

    def __init__(self, broker, delay=0):
        self.broker, self.delay, self.sent, self.tamper = broker, delay, [], None
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._server = self.run(self._serve())
        self.url = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/mqtt"

    @property
    def messages(self):
        return [published(body) for kind, body in self.sent[:] if kind == PUBLISH]

    def publish(self, messages):
        """Hand the broker these topics and payloads, as anyone could."""

        async def send():
            async with dial(self.broker.url) as websocket:
                await websocket.send(greeting("stranger"))
                replies = packets(websocket)
                await anext(replies)
                for message in messages:
                    await websocket.send(packet(PUBLISH, *message))
                await websocket.send(subscription("comet/all/sent"))
                await anext(replies)

        self.run(send())

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _serve(self):
        options = {"subprotocols": ["mqtt"], "compression": None, "ping_interval": None, "close_timeout": 0.1}
        return await serve(self._join, "127.0.0.1", 0, **options)

    async def _join(self, page):
        with suppress(OSError, WebSocketException, ExceptionGroup):
            async with dial(self.broker.url) as broker, asyncio.TaskGroup() as tasks:
                for source, sink, passed in ((page, broker, self._to_broker), (broker, page, self._to_page)):
                    held = asyncio.Queue()
                    tasks.create_task(self._take(source, passed, held))
                    tasks.create_task(self._give(held, sink))

    async def _take(self, source, passed, held):
        async for kind, body in packets(source):
            for each in passed(kind, body):
                held.put_nowait((time.monotonic() + self.delay, each))
        raise ConnectionResetError

    async def _give(self, held, sink):
        while True:
            due, data = await held.get()
            await asyncio.sleep(due - time.monotonic())
            await sink.send(data)

    def _to_broker(self, kind, body):
        self.sent.append((kind, body))
        return [packet(kind, body)]

    def _to_page(self, kind, body):
        if kind != PUBLISH or not (tamper := self.tamper):
            return [packet(kind, body)]
        topic, payload = published(body)
        return [packet(kind, topic, each) for each in tamper(topic, payload)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        async def close():
            self._server.close()
            await self._server.wait_closed()

        self.run(close())
        self._loop.call_soon_threadsafe(self._loop.stop)
