"""A program written against release 1.0's routes and socket keeps working: every status and field is still there.

The sample is what `walk` found on that release.
"""

import json
import time
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.browser.served import Served

SAMPLE = Path(__file__).parent / "samples" / "routes-1.0.json"
RULES = {"players": 2, "rounds": 1}


def fields(value, path=""):
    if isinstance(value, dict):
        return {path} | {found for key, item in value.items() for found in fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {path} | {found for item in value for found in fields(item, f"{path}[]")}
    return {path}


def play(url, cookie, code, found):
    with connect(f"ws{url[4:]}api/tables/{code}/socket", additional_headers={"Cookie": cookie}, proxy=None) as link:
        while (message := json.loads(link.recv(timeout=60)))["table"]["phase"] == "playing":
            table = message["table"]
            found.setdefault("socket", set()).update(each for each in fields(message) if ".runs." not in each)
            if table["waiting"] == "person":
                link.send(
                    json.dumps({"type": "play", "step": table["step"], "move": table["round"]["hand"]["moves"][0]})
                )
        found["socket"] |= fields(message)
        return message["table"]["match"]["id"]


def walk(url):
    http, found = httpx.Client(base_url=f"{url}api/", trust_env=False, timeout=60), {}

    def call(route, body=None, **names):
        method, path = route.split()
        sent = {"content": body} if isinstance(body, bytes) else {"json": body}
        answer = http.request(method, path.format(**names), **sent)
        value = answer.json() if answer.content and "json" in answer.headers["content-type"] else answer.content
        found[route] = {f"status {answer.status_code}", *fields(value)}
        return value

    call("POST welcome")
    call("POST rules", RULES)
    call("GET invitation?page=t/B")
    setup = {"rules": RULES, "seats": [{"name": "Me"}, {"bot": "easy"}], "starter": 0, "pace": "fast", "autoplay": True}
    code = call("POST tables", setup)["code"]
    match = play(url, f"comet_device={http.cookies['comet_device']}", code, found)
    call("GET games")
    call("GET matches/nothing/record")
    record = call("GET matches/{match}/record", match=match)
    call("GET reviews/{match}", match=call("POST reviews", json.dumps(record).encode())["id"])
    call("GET reviews/{match}/rounds/1/seats/0/replay", match=match)
    for _ in range(1000):
        if call("GET reviews/{match}/rounds/1/seats/0/review", match=match):
            break
        time.sleep(0.2)
    call("POST results/review")
    call("GET results")
    call("POST reviews/{match}/rounds/1/seats/0/practice", {"after_moves": 0}, match=match)
    call("POST tutorial", {"moves": []})
    call("GET puzzles")
    call("POST puzzles/1", {"moves": []})
    call("POST disputes", RULES)
    setup, entered = {"rules": RULES, "names": ["A", "B"], "starter": 0}, {"winner": 0, "hands": ["", "KH"]}
    pad = call("POST pads", setup)["code"]
    call("POST pads/{pad}/sum", entered, pad=pad)
    call("POST pads/{pad}/rounds/0?revision=1", entered, pad=pad)
    call("POST pads/{pad}/starter?revision=1", {"starter": 1}, pad=pad)
    call("POST pads/{pad}/starter?revision=2", {"starter": 1}, pad=pad)
    call("POST pads/{pad}/setup?revision=3", setup, pad=pad)
    call("GET pads/{pad}", pad=pad)
    call("GET pads/{pad}/news?revision=1", pad=pad)
    call("POST pads/import?rules={rules}", call("GET pads/{pad}/sheet", pad=pad), rules='{"stock": 3}')
    call("GET pads")
    call("POST pads/{pad}/rounds/0/remove?revision=4", pad=pad)
    call("POST pads/{pad}/delete?revision=5", pad=pad)
    return {route: sorted(each for each in paths if each and ".runs." not in each) for route, paths in found.items()}


@pytest.mark.slow
def test_every_released_route_answers_with_all_its_fields(tmp_path):
    with Served(tmp_path) as served:
        found = walk(served.url)
    released = json.loads(SAMPLE.read_text(encoding="utf-8"))
    lost = {route: missing for route, paths in released.items() if (missing := set(paths) - set(found[route]))}
    assert (lost, len(released) > 25) == ({}, True)
