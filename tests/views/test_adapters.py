"""Which of a machine's addresses is offered to phones, from mocked adapters and routing tables."""

import ifaddr
import pytest

from decisions import adapters
from tests.support.adapters import adapters as mocked

LINUX = """\
Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
tun0 00000000 0100080A 0003 0 0 0 00000080 0 0 0
eth0 00000000 0100000A 0003 0 0 20100 00000000 0 0 0
wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
work 00000000 00000000 0001 0 0 50 00000000 0 0 0
docker0 000011AC 00000000 0001 0 0 0 0000FFFF 0 0 0
"""
MACOS = """\
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            192.168.1.1        UGScIg                en0
169.254            link#11            UCS                   en0      !
"""
WINDOWS = """\
Network Destination        Netmask          Gateway       Interface  Metric
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.5    281
          0.0.0.0          0.0.0.0      192.168.1.1    192.168.1.20     35
  Network Address          Netmask  Gateway Address  Metric
          0.0.0.0          0.0.0.0         10.0.0.1  Default
"""
WIFI = "192.168.1.20/24"
MACHINES = {
    "Linux": (
        LINUX,
        {"lo": "127.0.0.1/8", "docker0": "172.17.0.1/16", "eth0": "10.0.0.5/24"}
        | {"work": "10.9.0.2/32", "tun0": "10.8.0.2/24", "wlan0": WIFI, "usb0": "169.254.3.4/16"},
        ["192.168.1.20", "10.0.0.5", "10.9.0.2 vpn", "10.8.0.2 vpn"],
    ),
    "macOS": (
        MACOS,
        {"utun4": "10.8.0.2/24", "en5": "10.0.0.5/24", "vmnet8": "172.16.5.1/24", "en0": WIFI},
        ["192.168.1.20", "10.0.0.5", "10.8.0.2 vpn"],
    ),
    "Windows, on Wi-Fi through a virtual switch": (
        WINDOWS,
        {"TAP-Windows Adapter V9": "10.8.0.2/24", "Realtek PCIe GbE": "10.0.0.5/24"}
        | {"Hyper-V Virtual Ethernet Adapter": "172.20.0.1/20"}
        | {"Hyper-V Virtual Ethernet Adapter #2": WIFI},
        ["192.168.1.20", "10.0.0.5", "10.8.0.2 vpn"],
    ),
    "a hall with no way out": (
        "",
        {"tailscale0": "100.64.0.7/32", "podman0": "10.88.0.1/16", "wlan0": WIFI},
        ["192.168.1.20", "100.64.0.7 vpn"],
    ),
    "no network": (LINUX, {"wlan0": "169.254.3.4/16", "docker0": "172.17.0.1/16"}, []),
}


@pytest.mark.parametrize(("table", "addresses", "expected"), MACHINES.values(), ids=MACHINES)
def test_the_default_route_comes_first_and_a_vpn_last(monkeypatch, table, addresses, expected):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: mocked(addresses))
    monkeypatch.setattr(adapters, "_held", adapters._held.__wrapped__)
    monkeypatch.setattr(adapters, "_routing_table", lambda: table)
    found = adapters.usable_addresses()
    assert [f"{each.ip} {each.kind}".removesuffix(" network") for each in found] == expected
