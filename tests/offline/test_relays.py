"""What `--relay` takes, and what the published Mosquitto configuration lets through."""

import asyncio
import random
import re
from contextlib import suppress

import pytest
from websockets import ConnectionClosed

from scripts.static_site.build import write_index
from scripts.static_site.relays import origin_of, parse_relay
from scripts.static_site.tools import BuildError
from tests.browser.broker import PUBLISH, Broker, dial, greeting, packet, packets, published, subscription


@pytest.mark.parametrize(
    ("text", "relay"),
    [
        (" WSS://Broker.example:8884/mqtt\r\n", {"url": "wss://broker.example:8884/mqtt"}),
        ("ws://localhost:9001", {"url": "ws://localhost:9001/"}),
        ("wss://ann@bücher.example", {"url": "wss://xn--bcher-kva.example/", "username": "ann"}),
        ("wss://ann:#a/b@c:d%25@b.example/m", {"url": "wss://b.example/m", "username": "ann", "password": "#a/b@c:d%"}),
    ],
)
def test_a_relay_is_read_with_its_credentials(text, relay):
    assert parse_relay(text) == relay


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mqtts://ann:hidden@b.example:8883", "WebSocket address"),
        ("b.example:8884", "WebSocket address"),
        ("wss://b.example;script-src", "WebSocket address"),
        ("ws://ann:hidden@b.example", "needs wss://"),
        ("wss://ann:hidden@b.example:port", "cannot be read"),
        ("wss://ann:hidden.b.example", "cannot be read"),
    ],
)
def test_what_is_not_a_relay_is_refused_without_its_password(text, cause):
    with pytest.raises(BuildError, match=cause) as refusal:
        parse_relay(text)
    assert "hidden" not in str(refusal.value)


def test_any_text_is_refused_or_adds_one_plain_origin_to_the_content_policy():
    rng, origins = random.Random(1), set()
    for _ in range(2000):
        text = list("wss://ann:hidden@b.example:8884/mqtt")
        for at in rng.sample(range(30), rng.randint(1, 3)):
            text[at : at + rng.randint(0, 2)] = rng.choice([*"@:/[]%#?;* '\"\n\\.é℀\0", "", "99999"])
        with suppress(BuildError):
            origins.add(origin_of(parse_relay("".join(text))))
    assert len(origins) > 20
    assert [origin for origin in origins if not re.fullmatch(r"wss://[a-z\d.-]+(:\d+)?", origin)] == []


def test_a_site_may_connect_only_to_the_relays_that_it_names(tmp_path):
    write_index(tmp_path, [])
    assert "connect-src 'self'\"" in (tmp_path / "index.html").read_text(encoding="utf-8")
    (tmp_path / "js").mkdir()
    write_index(tmp_path, [parse_relay('wss://ann:"><b>@a.example:1/m'), parse_relay("wss://b.example")])
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "connect-src 'self' wss://a.example:1 wss://b.example\"" in page
    assert "<b>" not in page


async def delivered(url, *sent):
    """The topics that reach a listener to everything, who comes before these packets, and one who comes after."""

    async def join(name):
        websocket = await dial(url)
        await websocket.send(greeting(name) + subscription("#"))
        heard = packets(websocket)
        await anext(heard), await anext(heard)
        return websocket, heard

    async def topics(websocket, heard):
        found = []
        async with websocket:
            while (topic := published((await anext(heard))[1])[0]) != "comet/the/end":
                found.append(topic)
        return found

    early = await join("early")
    for data in sent:
        sender, heard = await join("sender")
        with suppress(ConnectionClosed):
            await sender.send(data + subscription("comet/all/sent"))
            async for kind, _ in heard:
                if kind != PUBLISH:
                    break
        await sender.close()
    late = await join("late")
    await late[0].send(packet(PUBLISH, "comet/the/end"))
    return await topics(*early), await topics(*late)


def test_the_broker_carries_only_comets_topics_and_keeps_nothing(tmp_path):
    sent = [
        packet(PUBLISH, "comet/a/host", bytes(4000)),
        packet(PUBLISH, "comet/too/long", bytes(600_000)),
        packet(PUBLISH, "other/a/host", b"x"),
        packet(PUBLISH, "comet/a/b/c", b"x"),
        packet(PUBLISH | 1, "comet/a/retained", b"x"),
    ]
    with Broker(tmp_path) as broker:
        assert asyncio.run(asyncio.wait_for(delivered(broker.url, *sent), 20)) == (["comet/a/host"], [])
