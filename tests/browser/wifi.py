"""A home network of two machines. Each is a Linux network namespace, and neither has a way to any other network."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.browser.browsing import find_chromium

COMPUTER, PHONE = "192.168.86.20", "192.168.86.31"
_UNTIL_CLOSED = ["sh", "-c", "echo; exec cat"]


@dataclass(frozen=True)
class Machine:
    pid: int

    def command(self, *words):
        return ["nsenter", f"--target={self.pid}", "--user", "--net", "--preserve-credentials", *map(str, words)]

    def configure(self, *lines):
        ip = shutil.which("ip") or "/usr/sbin/ip"
        subprocess.run(self.command(ip, "-batch", "-"), input="\n".join(lines) + "\n", text=True, check=True)

    def browser(self, browser_type, folder):
        """Chromium on this machine. Playwright drives it through pipes, which need no network."""
        chromium = find_chromium() or browser_type.executable_path
        starter = folder / f"chromium-{self.pid}"
        starter.write_text(f'#!/bin/sh\nexec {" ".join(self.command(chromium))} "$@"\n')
        starter.chmod(0o755)
        return browser_type.launch(executable_path=starter, args=["--disable-gpu", "--no-proxy-server"])


@contextmanager
def home_network():
    """A computer and a phone on one Wi-Fi. The computer also has a virtual machine's bridge, which leads nowhere."""
    with ExitStack() as running:

        def machine(command):
            holder = subprocess.Popen([*command, *_UNTIL_CLOSED], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert running.enter_context(holder).stdout.readline(), "this system allows no network namespaces"
            return Machine(holder.pid)

        computer = machine(["unshare", "--map-root-user", "--net"])
        phone = machine(computer.command("unshare", "--net"))
        computer.configure(
            "link add name bridge100 type veth peer name guest",
            "address add 192.168.64.1/24 dev bridge100",
            f"link add name wlan0 type veth peer name wlan0 netns {phone.pid}",
            "link set bridge100 up",
        )
        for each, address in ((computer, COMPUTER), (phone, PHONE)):
            each.configure(f"address add {address}/24 dev wlan0", "link set wlan0 up", "link set lo up")
        yield computer, phone
