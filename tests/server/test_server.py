"""The server's own guards and limits, over real sockets."""

import json
import os
import re
import secrets
import signal
import socket
import subprocess
import sys

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from comet_cards import CometError
from comet_cards.api.socket import MAX_MESSAGE_BYTES, MESSAGE_BURST
from comet_cards.app.core.limits import NEW_TABLES_PER_MINUTE, WRONG_CODES_PER_MINUTE
from comet_cards.server import addresses
from comet_cards.server.addresses import PublicUrl
from comet_cards.server.asgi import PAGES
from comet_cards.server.guard import MAX_BODY_BYTES
from tests.browser.served import Served
from tests.helpers import comet

SOLO = {"rules": {"players": 2}, "seats": [{"name": "Me"}, {"bot": "easy"}], "starter": 0}


@pytest.fixture(scope="module")
def unhurried(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("data"), speed=0.01) as served:
        yield served


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("data")) as served:
        yield served


class Visitor:
    def __init__(self, server, **headers):
        self.headers = {"Cookie": f"comet_device={secrets.token_urlsafe(32)}", **headers}
        self.server, self.http = server, httpx.Client(base_url=server.url, headers=self.headers, trust_env=False)

    def table(self, setup=SOLO):
        return self.http.post("api/tables", json=setup).json()["code"]

    def socket(self, code, **options):
        url = f"ws://127.0.0.1:{self.server.port}/api/tables/{code}/socket"
        return connect(url, additional_headers=self.headers, proxy=None, **options)


def test_pages_come_with_a_strict_policy_and_health_answers(server):
    http = Visitor(server).http
    policy = http.get("/").headers["content-security-policy"]
    assert ("default-src 'none'" in policy, "unsafe" in policy, "*" in policy) == (True, False, False)
    assert http.get("healthz").status_code == 200


def test_only_the_machines_own_names_are_accepted_as_host(server):
    http = Visitor(server).http
    own = ["localhost:1", "[::1]:1", socket.gethostname().upper(), *addresses.network_addresses()]
    assert {http.get("healthz", headers={"Host": host}).status_code for host in own} == {200}
    others = ["other.example", "localhost.other.example", "other.example@localhost", "localhost;x", "["]
    assert {http.get("healthz", headers={"Host": host}).status_code for host in others} == {400}


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_another_origin_is_refused(server, origin):
    visitor = Visitor(server)
    assert visitor.http.post("api/tables", json=SOLO, headers={"Origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        visitor.socket(visitor.table(), origin=origin).recv()


def test_only_the_servers_own_machine_is_offered_to_invite_phones(server):
    assert Visitor(server).http.get("api/invitation?page=t/B").json()["may_share"]
    forwarded = Visitor(server, **{"X-Forwarded-For": "127.0.0.9"}).http
    assert not forwarded.get("api/invitation?page=t/B").json()["may_share"]
    assert forwarded.post("api/share").status_code == 403


def test_a_bad_request_gets_its_cause(server):
    http = Visitor(server).http
    for setup, cause in [
        (SOLO | {"rules": {"players": 2, "sequences": 2}}, "two sequences need four or five players"),
        (SOLO | {"seats": [{"name": "\x1b"}, {}]}, "blank"),
        (SOLO | {"pace": "warp"}, "pace"),
    ]:
        answer = http.post("api/tables", json=setup)
        assert (answer.status_code, cause in answer.json()["error"]) == (400, True)
    chunks = iter([b" " * MAX_BODY_BYTES, b"  "])
    assert http.post("api/tables", content=chunks, headers={"Content-Type": "application/json"}).status_code == 413
    assert "cookie" in httpx.post(f"{server.url}api/tables", json=SOLO, trust_env=False).json()["error"]


def test_a_download_holds_no_unfinished_round(server):
    visitor = Visitor(server)
    visitor.table()
    (game,) = visitor.http.get("api/games").json()
    answer = visitor.http.get(f"api/matches/{game['id']}/record")
    assert (answer.status_code, answer.json()) == (404, {"error": "no round of that match is finished yet"})
    assert Visitor(server).http.get("api/games").json() == []


def test_a_socket_is_closed_past_the_size_limit(unhurried):
    visitor = Visitor(unhurried)
    with visitor.socket(visitor.table()) as link:
        link.send("x" * (MAX_MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed) as closed:
            list(link)
    assert closed.value.rcvd.code == 1009


def test_a_socket_past_the_rate_limit_is_slowed_down_and_stays_open(unhurried):
    visitor = Visitor(unhurried)
    with visitor.socket(visitor.table(), max_queue=None, close_timeout=0) as link:
        for _ in range(MESSAGE_BURST + 20):
            link.send('{"type": "ping"}')
        kinds = [json.loads(link.recv(timeout=20))["type"] for _ in range(1 + MESSAGE_BURST)]
        assert kinds.count("pong") == MESSAGE_BURST
        with pytest.raises(TimeoutError):
            [link.recv(timeout=0.3) for _ in range(20)]


def test_guessing_codes_and_opening_tables_are_limited_for_each_address(unhurried):
    guesser, other = (Visitor(unhurried, **{"X-Forwarded-For": f"127.0.0.{last}"}) for last in (7, 8))
    code = other.table()

    def answer(visitor, code):
        with visitor.socket(code) as link:
            return json.loads(link.recv()).get("text")

    assert {answer(guesser, f"ZZZZ{guess}") for guess in range(WRONG_CODES_PER_MINUTE)} == {"no table has that code"}
    assert "too many wrong codes" in answer(guesser, code)
    assert answer(other, code) is None
    other.headers["X-Forwarded-For"] = guesser.headers["X-Forwarded-For"]
    assert answer(other, code) is None
    statuses = [guesser.http.post("api/tables", json=SOLO).status_code for _ in range(NEW_TABLES_PER_MINUTE + 1)]
    assert statuses == [200] * NEW_TABLES_PER_MINUTE + [429]


@pytest.mark.slow
def test_a_client_that_stops_reading_is_dropped_and_holds_up_nobody(tmp_path):
    with Served(tmp_path, speed=1e6) as served:
        player, sleeper = Visitor(served), Visitor(served)
        code = player.table()
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", served.port))
        with sleeper.socket(code, sock=narrow, max_queue=1, close_timeout=0), player.socket(code) as link:
            for count in range(5000):
                if not json.loads(link.recv(timeout=20))["table"]["spectators"]:
                    break
                link.send(json.dumps({"type": "pace", "pace": ("slow", "fast")[count % 2]}))
            assert 100 < count < 4999


@pytest.mark.slow
def test_searching_bots_play_a_round_on_the_server(server):
    visitor = Visitor(server)
    setup = {"rules": {"players": 3}, "seats": [{"bot": "expert"}, {"bot": "hard"}, {"bot": "expert"}], "pace": "slow"}
    waits = []
    with visitor.socket(visitor.table(setup)) as link:
        while (table := json.loads(link.recv(timeout=200))["table"])["phase"] == "playing":
            waits.append(table["waiting"])
    assert (table["phase"], set(waits) - {"warming"}) == ("round_over", {"beat"})


@pytest.mark.slow
def test_a_port_in_use_gets_a_helpful_message(server, tmp_path):
    result = comet("serve", "--port", server.port, "--data-dir", tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert f"port {server.port} is in use" in result.stderr
    assert f"--port {server.port + 1}" in result.stderr


@pytest.mark.slow
def test_share_shows_a_link_a_qr_code_and_a_short_code_and_ctrl_c_ends_quietly(tmp_path):
    arguments = ["serve", "--share", "--port", "0", "--data-dir", tmp_path, "--public-url", "https://cards.example/c"]
    command = [sys.executable, "-X", "utf8", "-m", "comet_cards", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        lines = [process.stdout.readline() for _ in range(8)]
        port = lines[0].rstrip("/\n").rpartition(":")[2]
        status = httpx.get(f"http://127.0.0.2:{port}/c/healthz", trust_env=False, timeout=60).status_code
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode, status) == ("", 0, 200)
    code = lines[3].strip().removeprefix("Phones join at https://cards.example/c/#/t/")
    assert lines[4] == f"The table's code is {code[:3]} {code[3:]}.\n"
    assert "█" in lines[7]


@pytest.mark.slow
def test_comet_with_no_command_opens_the_table_on_loopback_alone(tmp_path):
    command = [sys.executable, "-m", "comet_cards", "--port", "0", "--data-dir", tmp_path]
    environment = {**os.environ, "BROWSER": "echo opened %s"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            said, _, opened = (process.stdout.readline().split()[-1] for _ in range(3))
            assert opened == said
            assert "<title>Comet</title>" in httpx.get(opened, trust_env=False, timeout=60).text
            with socket.socket() as probe:
                assert probe.connect_ex(("127.0.0.2", httpx.URL(opened).port)) != 0
        finally:
            process.send_signal(signal.SIGINT)


def test_a_public_url_is_read_as_a_browser_would_send_it():
    assert PublicUrl.parse("HTTPS://Cards.Example:443/comet/") == PublicUrl(
        "https://cards.example", "cards.example", "/comet"
    )
    for text in ("cards.example", "ftp://cards.example", "http://cards.example:x", "http://cards.example/?a=b", ""):
        with pytest.raises(CometError, match="--public-url must be like"):
            PublicUrl.parse(text)


def test_a_style_sheet_that_loads_later_restyles_no_class_of_the_first_page():
    def classes(paths):
        return {name for path in paths for name in re.findall(r"^(\.[\w-]+) \{", path.read_text("utf-8"), re.MULTILINE)}

    sheets, page = list((PAGES / "css").glob("*.css")), (PAGES / "index.html").read_text("utf-8")
    later = classes(sheet for sheet in sheets if f"css/{sheet.name}" not in page)
    assert later
    assert later & classes(sheet for sheet in sheets if f"css/{sheet.name}" in page) == set()
