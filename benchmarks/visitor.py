"""One of a crowd, who sends a tape's requests as their own: same headers, same connections."""

import asyncio
import math
import random
import re
import secrets
import time
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import orjson

from benchmarks import crowd
from benchmarks.hall import is_saved
from benchmarks.tape import NAME, SEARCH, Step, Tape
from tests.support.clients import Meeting

_LENGTH = re.compile(rb"\r\n[Cc]ontent-[Ll]ength: (\d+)")
_RETRY_AFTER = re.compile(rb"\r\nretry-after: (\d+)")
_RANDOM_ID = re.compile(rb"\b[0-9a-f]{32}\b")
_HANDSHAKE = ("host", "connection", "upgrade", "sec-websocket-")


class Reply(NamedTuple):
    head: bytes
    body: bytes


class Failed(Exception):
    """The server gave something that a page would show as an error."""


class Connection(asyncio.Protocol):
    reply: asyncio.Future[Reply] | None = None

    def connection_made(self, transport: Any) -> None:
        self.transport, self.data = transport, bytearray()

    def ask(self, request: bytes) -> asyncio.Future[Reply]:
        self.reply = asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self.reply

    def data_received(self, data: bytes) -> None:
        self.data += data
        start = self.data.find(b"\r\n\r\n") + 4
        length = _LENGTH.search(self.data, 0, start)
        if length and len(self.data) >= start + int(length[1]):
            if self.reply and not self.reply.done():
                self.reply.set_result(Reply(bytes(self.data[:start]), bytes(self.data[start:])))
            self.data = bytearray()

    def connection_lost(self, exc: Exception | None) -> None:
        if self.reply and not self.reply.done():
            self.reply.set_exception(Failed("the connection was closed"))


def made_up_names(count: int, chance: random.Random) -> list[str]:
    """All different. Many share a word, as real names do, so the server has them to compare."""
    syllables = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]
    given, family = (
        ["".join(chance.choices(syllables, k=length)).title() for _ in range(many)]
        for length, many in ((2, 400), (3, count))
    )
    names: set[str] = set()
    while len(names) < count:
        names.add(f"{chance.choice(given)} {chance.choice(family)}")
    return chance.sample(sorted(names), count)


class Visitor:
    def __init__(self, url: str, tape: Tape, name: str = "", token: str = "", seat: str = ""):
        self.address, self.tape, self.name = urlsplit(url), tape, name
        self.token, self.seat = token or tape.token, seat or tape.seat
        self.connections: dict[int, Connection] = {}
        self.socket: crowd.Phone | None = None
        self.turned_away: Counter[str] = Counter()

    def _own(self, text: str) -> str:
        for recorded, own in (
            (self.tape.host, self.address.netloc),
            (self.tape.token, self.token),
            (self.tape.seat, self.seat),
            (f"search={SEARCH}", f"search={self.name[-5:]}"),
        ):
            text = text.replace(recorded, own)
        return text

    async def request(self, step: Step, body: bytes | None = None, after: int = 0) -> Reply:
        """As the pages do, it comes back when a busy server says to."""
        head = self._own(step.head).encode()
        if body is None and (body := step.request.body):
            body = _RANDOM_ID.sub(secrets.token_hex(16).encode(), body)
            body = body.replace(NAME.encode(), self.name.encode())
        if body:
            head = _LENGTH.sub(b"\r\nContent-Length: %d" % len(body), head)
        if step.is_held:
            head = re.sub(rb"&after=\d+", b"&after=%d" % after, head)
        # A held poll keeps its connection to itself.
        number = -1 if step.is_held else step.connection
        while True:
            if number not in self.connections or self.connections[number].transport.is_closing():
                _, self.connections[number] = await asyncio.get_running_loop().create_connection(
                    Connection, self.address.hostname or "", self.address.port or 80
                )
            reply = await self.connections[number].ask(head + b"\r\n\r\n" + body)
            if reply.head.startswith(b"HTTP/1.1 200"):
                return reply
            if not (pause := _RETRY_AFTER.search(reply.head)):
                raise Failed(f"{step.request.start}: {reply.head[:12]!r}")
            self.turned_away[step.request.start.split()[0]] += 1
            await asyncio.sleep(int(pause[1]))

    async def replay(self, stage: str) -> None:
        for step in (step for step in self.tape.steps if step.stage == stage):
            if step.is_socket:
                headers = {
                    name: self._own(value)
                    for name, value in step.request.headers.items()
                    if not name.lower().startswith(_HANDSHAKE)
                }
                self.socket = crowd.Phone(f"ws://{self.address.netloc}{step.target}", headers)
                await self.socket.connect()
            elif step.target == "/api/join":
                joined = orjson.loads((await self.request(step)).body)
                self.token, self.seat = joined["token"], joined["seat"]
            elif not step.is_held:
                await self.request(step)

    async def say(self, message: bytes) -> float:
        """Seconds until the socket acknowledges it."""
        assert self.socket
        sent, saved = time.perf_counter(), self.socket.expect(is_saved)
        self.socket.send(message)
        return await saved - sent

    def hang_up(self) -> None:
        """All but its socket."""
        for connection in self.connections.values():
            connection.transport.abort()
        self.connections.clear()


def percentile(seconds: Sequence[float], share: float, among: int = 0) -> float:
    """Those of `among` who have no time never finished."""
    at = math.ceil(share * (among or len(seconds))) - 1
    return sorted(seconds)[at] if 0 <= at < len(seconds) else math.inf


async def console_call(meeting: Meeting, method: str, path: str) -> float:
    """On a new connection, which is the harder case, and not held up by the crowd's own loop."""
    call = crowd.Call(method, f"/api/meetings/{meeting.id}{path}", meeting.headers)
    return await asyncio.to_thread(lambda: asyncio.run(crowd.call_all(meeting.url, [call])))


async def keep_calling(meeting: Meeting, times: list[float], every: float) -> None:
    while True:
        started = time.perf_counter()
        times.append(await console_call(meeting, "GET", "/state"))
        await asyncio.sleep(started + every - time.perf_counter())
