"""Keeping the server open on Windows.

Its event loop has no limit on sockets, but closes the listening one for good when a client goes
away while being accepted (https://github.com/python/cpython/issues/93821). Phones do that.
"""

import asyncio
from collections.abc import Awaitable, Callable
from socket import socket
from typing import Any

Accept = Callable[[Any, socket], Awaitable[Any]]

# ERROR_NETNAME_DELETED and ERROR_SEM_TIMEOUT, for which Python has no class.
_CLIENT_GONE = (64, 121)


def persistent(accept: Accept) -> Accept:
    async def next_client(proactor: Any, listener: socket) -> Any:
        while True:
            try:
                return await accept(proactor, listener)
            except OSError as error:
                gone = getattr(error, "winerror", None) in _CLIENT_GONE
                if not (gone or isinstance(error, ConnectionError)):
                    raise

    return lambda proactor, listener: asyncio.ensure_future(next_client(proactor, listener))


def keep_accepting() -> None:
    if proactor := getattr(asyncio, "IocpProactor", None):
        proactor.accept = persistent(proactor.accept)
