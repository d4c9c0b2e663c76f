"""Thousands of clients in one process, light enough that the server is what gets measured.

The product, the textbook app and the floor are all driven by this same code.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

PATIENCE = 120
Wanted = Callable[[bytes], bool]


class Phone(asyncio.Protocol):
    """One socket. It notes when a wanted message comes, and parses none while the clock runs."""

    def __init__(self, url: str, headers: dict[str, str]):
        self.url, self.headers = urlsplit(url), headers
        self.wanted: Wanted = bool
        self.found = b""
        self.arrival: asyncio.Future[float] | None = None

    def expect(self, wanted: Wanted) -> asyncio.Future[float]:
        self.wanted, self.arrival = wanted, asyncio.get_running_loop().create_future()
        return self.arrival

    async def connect(self, wanted: Wanted = bool) -> float:
        """Gives the time of the first wanted message."""
        self.socket = ClientProtocol(parse_uri(self.url.geturl()), max_size=None)
        arrival = self.expect(wanted)
        assert self.url.hostname and self.url.port
        loop = asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(
            lambda: self, self.url.hostname, self.url.port
        )
        request = self.socket.connect()
        request.headers.update(self.headers)
        self.socket.send_request(request)
        self._flush()
        return await arrival

    def send(self, message: bytes) -> None:
        self.socket.send_text(message)
        self._flush()

    def _flush(self) -> None:
        self.transport.writelines(self.socket.data_to_send())

    def data_received(self, data: bytes) -> None:
        self.socket.receive_data(data)
        for event in self.socket.events_received():
            if not isinstance(event, Frame):
                continue
            if event.opcode is not Opcode.TEXT:
                self._flush()
            elif self.arrival and not self.arrival.done() and self.wanted(bytes(event.data)):
                self.found = bytes(event.data)
                self.arrival.set_result(time.perf_counter())


async def last_of(start: float, arrivals: Sequence[Awaitable[float]]) -> float:
    """Seconds from `start` to the last arrival. It is an error if any never comes."""
    async with asyncio.timeout(PATIENCE):
        return max(await asyncio.gather(*arrivals)) - start


async def connect_all(phones: Sequence[Phone], wanted: Wanted = bool, at_once: int = 0) -> float:
    turn = asyncio.Semaphore(at_once or len(phones))

    async def connect(phone: Phone) -> float:
        async with turn:
            return await phone.connect(wanted)

    return await last_of(time.perf_counter(), [connect(phone) for phone in phones])


async def send_all(phones: Sequence[Phone], messages: Sequence[bytes], wanted: Wanted) -> float:
    arrivals = [phone.expect(wanted) for phone in phones]
    start = time.perf_counter()
    for phone, message in zip(phones, messages, strict=True):
        phone.send(message)
    return await last_of(start, arrivals)


def drop_all(phones: Sequence[Phone]) -> None:
    for phone in phones:
        phone.transport.abort()


class Call(NamedTuple):
    method: str
    path: str
    headers: dict[str, str]
    body: Any = None


async def call_all(url: str, calls: Sequence[Call], at_once: int = 16) -> float:
    """Seconds for these HTTP calls, on kept-alive connections. Each must give 200."""
    address, waiting = urlsplit(url), iter(calls)

    async def lane() -> float:
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        for call in waiting:
            body = b"" if call.body is None else orjson.dumps(call.body)
            headers = {"Host": address.netloc, "Content-Length": len(body), **call.headers}
            lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
            writer.write(f"{call.method} {call.path} HTTP/1.1\r\n{lines}\r\n".encode() + body)
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            assert head.startswith(b"http/1.1 200"), head
            await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        writer.close()
        return time.perf_counter()

    return await last_of(time.perf_counter(), [lane() for _ in range(min(at_once, len(calls)))])
