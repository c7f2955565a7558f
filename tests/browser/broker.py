"""A real Mosquitto on this machine."""

import getpass
import os
import shutil
import socket
import subprocess
import time

CONFIGURATION = """
user {user}
listener {port} 127.0.0.1
protocol websockets
socket_domain ipv4
listener {plain_port} 127.0.0.1
allow_anonymous true
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Broker:
    """Pages reach it at `url`, and a test's own client at `plain_port`."""

    def __init__(self, folder):
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"ws://127.0.0.1:{self.port}/mqtt"
        self._configuration = folder / f"mosquitto-{self.port}.conf"
        self._configuration.write_text(
            CONFIGURATION.format(user=getpass.getuser(), port=self.port, plain_port=self.plain_port)
        )
        self.start()

    def start(self):
        program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        self.process = subprocess.Popen([program, "-c", self._configuration], stderr=subprocess.DEVNULL)
        while True:
            assert self.process.poll() is None
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.plain_port)) == 0:
                    return
            time.sleep(0.01)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
