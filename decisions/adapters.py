"""This machine's network addresses as they are now, and which of them a phone can reach."""

import re
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address
from pathlib import Path
from typing import Literal

import ifaddr

# An internal address leads only to containers or virtual machines, or is link-local.
Kind = Literal["network", "vpn", "internal"]

# Unix's names begin with the driver's; Windows gives the product's name.
_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|gpd|cscotun|nordlynx|proton|ham\d)"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|anyconnect|pangp|fortinet|hamachi",
    re.IGNORECASE,
)
_GUESTS = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vnic|vboxnet|podman|cni|flannel|cali|lx[cd]br|incusbr|mpqemubr)"
    r"|^bridge1\d\d"
    r"|hyper-v|virtualbox|vmware",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str
    kind: Kind


@lru_cache(maxsize=1)
def _held(second: int) -> list[tuple[str, str, int]]:
    """Each IPv4 address with its adapter and prefix. A whole hall asks, so once for a `second`."""
    return [
        (ip.ip, adapter.nice_name, ip.network_prefix)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    ]


def own_ips() -> list[str]:
    return [ip for ip, _, _ in _held(int(time.monotonic()))]


def _routing_table() -> str:
    if sys.platform == "linux":
        return Path("/proc/net/route").read_text(errors="replace")
    command = ["netstat", "-rn"]
    return subprocess.run(command, capture_output=True, errors="replace", timeout=5).stdout


def default_routes() -> list[str]:
    """The adapters that have one, the preferred first. Windows names each by its address."""
    try:
        table = _routing_table()
    except (OSError, subprocess.TimeoutExpired):
        return []
    routes = []
    for line in table.splitlines():
        match line.split():
            case [adapter, "00000000", _, _, _, _, metric, "00000000", *_]:  # Linux
                routes.append((int(metric), adapter))
            case ["0.0.0.0", "0.0.0.0", _, ip, metric] if metric.isdecimal():  # Windows
                routes.append((int(metric), ip))
            case ["default", _, _, adapter, *_]:  # macOS and the BSDs, already in order
                routes.append((len(routes), adapter))
    return [adapter for _, adapter in sorted(routes)]


def _kind(ip: str, adapter: str, prefix: int, *, routed: bool) -> Kind:
    if IPv4Address(ip).is_link_local:
        return "internal"
    # A network of one address has no neighbours, whatever its tunnel is called.
    if _VPN.search(adapter) or prefix == 32:
        return "vpn"
    # A bridge that has the default route is how this machine itself is connected.
    return "internal" if _GUESTS.search(adapter) and not routed else "network"


def usable_addresses() -> list[Address]:
    """Those that another device might reach: the default route's first, and VPNs' last."""
    routes, found = default_routes(), []
    for ip, adapter, prefix in _held(int(time.monotonic())):
        place = next((n for n, name in enumerate(routes) if name in (adapter, ip)), len(routes))
        kind = _kind(ip, adapter, prefix, routed=place < len(routes))
        if kind != "internal":
            found.append(((kind == "vpn", place), Address(ip, adapter, kind)))
    return [address for _, address in sorted(found, key=lambda pair: pair[0])]
