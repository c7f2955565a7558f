import json
import random
from typing import get_args

import pytest

from comet_cards.table.commands import handle
from comet_cards.table.messages import Command

FIELDS = {
    kind: [name for name in model.model_fields if name != "type"]
    for model in get_args(Command)
    for kind in get_args(model.model_fields["type"].annotation)
}
JUNK = [None, -1, 10**30, 1.5, "", "\x00", "\ud800", "<b>", [], {}, "x" * 300]


def any_message(table, rng):
    likely = {
        "name": ["B", "C", None],
        "seat": range(5),
        "bot": ["easy", None],
        "step": [table.step],
        "move": (table.round and table.round.hand and table.round.hand.moves) or ["KS"],
        "comet": ["ask", "save", "play", None],
        "pile": [0, 1, "ask"],
        "autoplay": [True, False],
        "moments": [True, False],
        "pace": ["fast", "fast", "tap"],
        "paused": [False, False, False, True],
        "request": [request.id for request in table.requests] or [0],
        "rules": [{"rounds": 2}, {"rounds": 1, "stock": 5}, {"sequences": 2, "rounds": 1}, {"stock": 99}],
        "hints": [True, False],
        "seated": [sum(seat.mine for seat in table.seats)],
        "agree": [True, False],
        "choosing": [True, False, False],
    }
    kind = rng.choice([*FIELDS, *["play"] * 6])
    fields = {name: rng.choice(JUNK if rng.random() < 0.1 else likely[name]) for name in FIELDS[kind]}
    text = json.dumps({"type": kind, **fields})
    return text[: rng.randrange(len(text))] if rng.random() < 0.03 else text


@pytest.mark.slow
def test_any_message_is_acted_on_or_refused_and_the_table_stays_whole(room):
    rng, phases = random.Random(1), set()
    for tables in range(6):
        clients = room.clients(
            "abct", room.create(["A", None, "bot:easy"], rules={"rounds": 1 + tables % 2}, hints=True)
        )
        for _ in range(700):
            client = rng.choice(clients)
            handle(client.live, client.watcher, any_message(client.table, rng))
            if rng.random() < 0.03:
                client.leave()
                clients[clients.index(client) - 1].send("stand_in", seat=rng.randrange(3))
                client.connect()
            room.clock.advance(1)
            phases.add(client.table.phase)
        assert room.stored(client.code) == client.live.table
        refusals = [message.text for client in clients for _, message in client.heard if message.type == "refused"]
        assert all(text and text.isprintable() and len(text) < 200 for text in refusals)
    assert phases == {"lobby", "playing", "round_over", "match_over"}
