"""The names under which this machine is reached."""

import socket
from collections.abc import Iterator

from decisions.adapters import own_ips


class _Hosts(list[str]):
    """Django goes through it at each request, so a network that is joined later is let in too."""

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from own_ips()


def allowed_hosts(extra: list[str]) -> list[str]:
    name = socket.gethostname().lower()
    return _Hosts(["localhost", "127.0.0.1", "[::1]", name, f"{name}.local", *extra])
