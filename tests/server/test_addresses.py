"""Which address the QR code names, among the adapters that real machines have."""

from itertools import permutations

import ifaddr
import pytest

from comet_cards.cli.invitation import print_invitation
from comet_cards.server import addresses
from comet_cards.server.addresses import EVERYWHERE, Site

# The adapter that phones can reach comes first. On Windows, a name is a description and a friendly name.
MACHINES = {
    "macOS with a virtual machine": {"en0": "192.168.86.20", "bridge100": "192.168.64.1", "utun4": "10.8.0.2"},
    "macOS with Parallels": {"en1": "10.0.1.5", "vnic0": "10.211.55.2", "en5": "169.254.3.9"},
    "Windows with a tunnel": {
        "Intel(R) Wi-Fi 6 AX201 160MHz|WLAN": "10.0.0.23",
        "WireGuard Tunnel|home": "192.168.2.2",
        "Hyper-V Virtual Ethernet Adapter|vEthernet (WSL)": "172.20.16.1",
        "TAP-Windows Adapter V9|Ethernet 2": "192.168.3.6",
    },
    "Windows on a cable": {
        "Realtek PCIe GbE Family Controller|Ethernet": "192.168.178.30",
        "VirtualBox Host-Only Ethernet Adapter|Ethernet 3": "192.168.56.1",
        "Microsoft Wi-Fi Direct Virtual Adapter|Local Area Connection* 2": "192.168.137.1",
        "Some Unheard-of Adapter|office": "192.168.0.9",
    },
    "Linux with containers": {"wlp3s0": "10.0.0.7", "docker0": "172.17.0.1", "virbr0": "192.168.122.1"},
    "Linux on a bridge": {"br0": "192.168.1.7", "mpqemubr0": "192.168.0.1", "tailscale0": "100.64.0.7"},
    "a campus": {"eth0": "131.111.8.42", "wg0": "192.168.4.2"},
}


def pretend(monkeypatch, adapters, name="kitchen.local"):
    def adapter(names, address):
        description, _, friendly = names.partition("|")
        return ifaddr.Adapter(description, description, [ifaddr.IP(address, 24, friendly or description)])

    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*each) for each in [("lo", "127.0.0.1"), *adapters]])
    monkeypatch.setattr(addresses, "mdns_name", lambda: name)


@pytest.mark.parametrize("machine", MACHINES)
def test_real_wifi_and_ethernet_come_first_then_the_machines_name_then_the_rest(monkeypatch, machine):
    real, *others = (f"http://{address}:80/" for address in MACHINES[machine].values())
    for adapters in permutations(MACHINES[machine].items()):
        pretend(monkeypatch, adapters)
        first, second, *rest = Site(EVERYWHERE, 80).invitation_urls()
        assert (first, second, set(rest)) == (real, "http://kitchen.local:80/", set(others))


def test_the_name_that_is_offered_is_accepted_and_needs_a_network(monkeypatch):
    pretend(monkeypatch, [])
    assert Site(EVERYWHERE, 80).accepts_host("kitchen.local:80")
    assert Site(EVERYWHERE, 80).invitation_urls() == []


@pytest.mark.parametrize(("host", "name"), [("Kitchen.lan", "kitchen.local"), ("localhost", None), ("Zoë", None)])
def test_only_a_name_that_a_phone_can_look_up_is_offered(monkeypatch, host, name):
    monkeypatch.setattr(addresses.socket, "gethostname", lambda: host)
    monkeypatch.setattr(addresses.sys, "platform", "linux")
    assert addresses.mdns_name.__wrapped__() == name


def test_the_terminal_shows_one_qr_code_and_offers_the_other_addresses(capsys):
    print_invitation(["http://10.0.0.7:80/", "http://kitchen.local:80/", "http://172.17.0.1:80/"], "BCDFGH")
    above, _, below = capsys.readouterr().out.partition("█")
    assert above.split("\n")[1:3] == ["Phones join at http://10.0.0.7:80/", "The table's code is BCD FGH."]
    assert below.endswith("\n  http://kitchen.local:80/\n  http://172.17.0.1:80/\n")
