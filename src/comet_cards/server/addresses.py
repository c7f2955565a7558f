"""Where this server can be reached, and so which Host and Origin it accepts."""

import ipaddress
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import urlsplit

import ifaddr

from comet_cards.game import CometError
from comet_cards.game.errors import quoted

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
# Linux and macOS give an adapter a short name, such as wlan0. Windows gives it a description and a friendly name.
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|veth|virbr|lx[cd]|cni|podman|vm|vbox|vnic|feth|awdl|llw|u?tun|tap|wg|ppp|ipsec|zt)"
    r"|virtual|hyper-v|vmware|tunnel|vpn|wireguard|tailscale|zerotier|hamachi|fortinet|loopback|bluetooth",
    re.IGNORECASE,
)
_PHYSICAL = re.compile(r"^(en|eth|wl)|ethernet|wi-?fi|wireless|wlan", re.IGNORECASE)
_RECHECK_SECONDS = 5


@dataclass(frozen=True, slots=True)
class PublicUrl:
    origin: str
    host: str
    path: str
    """The sub-path, with no slash at its end."""

    @classmethod
    def parse(cls, text: str) -> "PublicUrl":
        problem = CometError(f"--public-url must be like https://example.org/comet/, not {quoted(text)}")
        try:
            parts = urlsplit(text.strip())
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError as error:
            raise problem from error
        plain_path = all(letter.isascii() and (letter.isalnum() or letter in "/-._~") for letter in parts.path)
        if parts.scheme not in ("http", "https") or not host or parts.query or parts.fragment or not plain_path:
            raise problem
        usual_port = port in (None, 443 if parts.scheme == "https" else 80)
        return cls(
            f"{parts.scheme}://{_bracketed(host)}{'' if usual_port else f':{port}'}", host, parts.path.rstrip("/")
        )


@dataclass(slots=True)
class Site:
    host: str
    """The address that the server listens on."""
    port: int
    public: PublicUrl | None = None
    _own_names: set[str] = field(default_factory=set)
    _checked_at: float | None = None

    @property
    def local_url(self) -> str:
        host = "localhost" if self.host in (LOOPBACK, EVERYWHERE, "::") else _bracketed(self.host)
        return f"http://{host}:{self.port}/"

    @property
    def is_shared(self) -> bool:
        return self.public is not None or not is_loopback(self.host)

    def invitation_urls(self) -> list[str]:
        """The addresses that another device can use, the likeliest first."""
        if self.public:
            return [f"{self.public.origin}{self.public.path}/"]
        if self.host not in (EVERYWHERE, "::"):
            return [self.local_url] if self.is_shared else []
        hosts = network_addresses()
        if hosts and (name := mdns_name()):
            hosts.insert(1, name)  # Some browsers open a socket to a name, but not to a bare address.
        return [f"http://{host}:{self.port}/" for host in hosts]

    def accepts_host(self, header: str) -> bool:
        """Refusing other names keeps a web page from reaching the server through a name of its own."""
        name = host_name(header)
        if is_loopback(name) or name == self.host.lower() or (self.public and name == self.public.host):
            return True
        now = time.monotonic()
        if name not in self._own_names and (self._checked_at is None or now - self._checked_at > _RECHECK_SECONDS):
            self._own_names, self._checked_at = _own_names(), now
        return name in self._own_names

    def accepts_origin(self, origin: str, host_header: str) -> bool:
        return origin.lower() in (f"http://{host_header.lower()}", self.public and self.public.origin)


def host_name(header: str) -> str:
    if not all(letter.isascii() and (letter.isalnum() or letter in ".-_:[]") for letter in header):
        return ""
    try:
        return (urlsplit(f"//{header}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, with those of Wi-Fi and Ethernet before those of virtual machines and tunnels."""
    ranked = sorted(
        (_unlikeliness(ip.ip, (adapter.nice_name, ip.nice_name)), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_loopback(ip.ip)
    )
    return list(dict.fromkeys(address for _, address in ranked))


def _unlikeliness(address: str, adapter_names: tuple[str, ...]) -> tuple[bool, ...]:
    """The signs that phones cannot reach an address, the surest first."""
    parsed = ipaddress.ip_address(address)
    return (
        parsed.is_link_local,
        any(map(_VIRTUAL.search, adapter_names)),
        not any(map(_PHYSICAL.search, adapter_names)),
        not parsed.is_private,
        address.endswith(".1"),  # This machine is the router, as it is for its own virtual machines.
        not address.startswith("192.168."),
    )


@cache
def mdns_name() -> str | None:
    """The name that this machine announces on its network, such as kitchen.local."""
    name = socket.gethostname().partition(".")[0]
    if sys.platform == "darwin":  # There the host name may come from the router, and be another.
        with suppress(OSError, subprocess.SubprocessError):
            name = subprocess.check_output(["/usr/sbin/scutil", "--get", "LocalHostName"], text=True, timeout=1)
    name = name.strip().lower()
    return f"{name}.local" if re.fullmatch("[a-z0-9-]+", name) and name != "localhost" else None


def _own_names() -> set[str]:
    addresses = {
        ip.ip if isinstance(ip.ip, str) else ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips
    }
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    at_home = {f"{short}.{domain}" for domain in ("local", "lan", "home.arpa")}
    return addresses | at_home | {name, short, mdns_name() or name}


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
