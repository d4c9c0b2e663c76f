"""The names under which this machine is reached."""

import socket

from decisions.addresses import lan_addresses


def allowed_hosts(extra: list[str]) -> list[str]:
    name = socket.gethostname().lower()
    return ["localhost", "127.0.0.1", "[::1]", name, f"{name}.local", *lan_addresses(), *extra]
