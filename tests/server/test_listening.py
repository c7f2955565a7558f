import asyncio
import os
import time

import pytest

from comet_cards.server import sharing
from comet_cards.server.listening import Acceptor, listen
from comet_cards.server.sharing import RESTART_SECONDS, SharingMemory


class Greeter(asyncio.Protocol):
    def connection_made(self, transport):
        transport.write(b"hello")
        transport.close()


@pytest.mark.parametrize("step", ["sock_accept", "connect_accepted_socket"])
def test_a_client_that_resets_while_it_is_accepted_closes_no_listener(room, monkeypatch, step):
    real = getattr(room.loop, step)

    async def reset_once(*arguments):
        monkeypatch.undo()
        accepted = await real(*arguments)
        accepted[0].close()
        raise ConnectionResetError(64, "The specified network name is no longer available")

    async def visit_twice():
        listener = listen("127.0.0.1", 0)
        acceptor = Acceptor(listener, Greeter)
        for _ in range(2):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            heard = await asyncio.wait_for(reader.read(), 20)
            writer.close()
        await acceptor.close()
        return heard

    monkeypatch.setattr(room.loop, step, reset_once)
    assert room.run(visit_twice()) == b"hello"


def test_a_connection_that_is_reset_as_it_closes_is_not_logged_and_other_errors_are(caplog):
    def fail(error):
        raise error

    async def serve():
        acceptor = Acceptor(listen("127.0.0.1", 0), asyncio.Protocol)
        for error in (ConnectionResetError(10054, "forcibly closed by the remote host"), KeyError("a bug")):
            asyncio.get_running_loop().call_soon(fail, error)  # As Windows's transport closes its socket.
        await acceptor.close()

    asyncio.run(serve())
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]


def test_sharing_goes_on_only_within_the_hour_and_on_the_same_network(tmp_path, monkeypatch):
    def restarted(*addresses):
        monkeypatch.setattr(sharing, "network_addresses", lambda: list(addresses))
        return SharingMemory(tmp_path)

    running = restarted("192.168.1.7")
    running.renew()
    assert not running.is_recent()
    running.begin()
    assert [restarted(*at).is_recent() for at in (["192.168.1.7"], ["192.168.1.8"], [])] == [True, False, False]
    os.utime(tmp_path / "sharing.json", (time.time() - RESTART_SECONDS,) * 2)
    assert not restarted("192.168.1.7").is_recent()
    running.renew()
    assert restarted("192.168.1.7").is_recent()
