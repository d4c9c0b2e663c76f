"""Seats simulated experts in a meeting, through the same API and socket as a phone."""

import asyncio
import contextlib
import random
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Any
from urllib.parse import quote, urlsplit

import httpx
import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from decisions.method.errors import InputError
from decisions.method.panel import Answer
from decisions.simulation.casts import Cast, simulated_name
from decisions.simulation.experts import Expert
from decisions.simulation.sight import sight_of

REQUESTS_AT_ONCE = 8
HANDSHAKES_AT_ONCE = 200
RESEND_SECONDS = 10.0
NO_SEAT = (401, 403, 404)
TRY_AGAIN = (429, 502, 503, 504)

# From the kind and the alternatives of the question that is current when they join.
Casting = Callable[[str, Sequence[str]], Cast]


@dataclass(frozen=True)
class Sent:
    seat: str
    round: int
    id: str
    answer: Answer


@dataclass
class Rehearsal:
    """What has happened so far. Pass one to `rehearse` to watch it fill."""

    meeting: str = ""
    seats: dict[str, str] = field(default_factory=dict)
    """Seat ids by expert's name."""
    tokens: dict[str, str] = field(default_factory=dict, repr=False)
    connected: int = 0
    states: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The latest that each seat was sent, by expert's name."""
    sent: int = 0
    """Answers written to a socket, repeats included."""
    acknowledged: list[Sent] = field(default_factory=list)
    """Only answers that the server said it had stored."""
    refused: list[tuple[Sent, str]] = field(default_factory=list)
    """Answers that the server turned down, each with its reason."""
    trust_refused: list[str] = field(default_factory=list)
    """The reason, for each expert whose trust was turned down."""
    remarks_refused: list[str] = field(default_factory=list)
    """The reason, for each suggestion or objection that was turned down."""
    removed: int = 0
    decided: bool = False
    """Every question on the agenda has been decided or skipped."""


async def rehearse(
    url: str,
    code: str,
    cast: Cast | Casting,
    *,
    pace: float = 3.0,
    time_limit: float | None = None,
    log: Rehearsal | None = None,
    first_group: str = "",
) -> Rehearsal:
    """Play the cast until the agenda ends, all are removed, or `time_limit` seconds pass.

    Each expert answers at a random moment within `pace` seconds of seeing a round open.
    `first_group` is that of the first expert, who joins before a `Casting` is called.
    """
    log = Rehearsal() if log is None else log
    address = _address(url)
    # A proxy from the environment could not reach a server on this computer.
    remote = urlsplit(address).hostname not in ("localhost", "127.0.0.1", "::1")
    async with httpx.AsyncClient(base_url=address, timeout=60, trust_env=remote) as http:
        venue = _Venue(http, address, code, pace, log, remote)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(time_limit):
                await venue.play(cast, first_group)
    return log


def _address(url: str) -> str:
    try:
        parts = httpx.URL(url if "://" in url else f"http://{url}")
        if parts.scheme in ("http", "https") and parts.host and (parts.port or 0) < 2**16:
            return str(parts).rstrip("/")
    except httpx.InvalidURL:
        pass
    raise InputError(f"{url!r:.80} is not a server's address, such as http://127.0.0.1:8000")


def _pauses() -> Iterator[float]:
    """Ever longer waits, scattered so that a restarted server is not met by all at once."""
    pause = 0.2
    while True:
        yield random.uniform(pause / 2, pause)
        pause = min(2 * pause, 4.0)


async def _together(jobs: Sequence[Any]) -> list[Any]:
    """Await all, and let the first failure end the rest and come out as itself."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(job) for job in jobs]
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [task.result() for task in tasks]


class _JoinPage(HTMLParser):
    """The list of groups, which a newcomer is shown only on this page."""

    def __init__(self, page: str):
        super().__init__()
        self.groups: list[str] = []
        self.select: str | None = None
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "select":
            self.select = dict(attrs).get("id")
        elif tag == "option" and self.select == "group" and (group := dict(attrs).get("value")):
            self.groups.append(group)


@dataclass
class _Venue:
    http: httpx.AsyncClient
    address: str
    code: str
    pace: float
    log: Rehearsal
    remote: bool
    groups: Sequence[str] = ()
    requests: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(REQUESTS_AT_ONCE))
    handshakes: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(HANDSHAKES_AT_ONCE)
    )

    async def play(self, cast: Cast | Casting, first_group: str) -> None:
        page = await self.call("GET", f"/j/{quote(self.code, safe='')}")
        self.groups = _JoinPage(page.text).groups
        # Only a seat may read the alternatives, so one joins before the cast is made.
        if callable(cast):
            tokens = [await self.join(0, simulated_name(0), first_group)]
            cast = await self._make(cast, tokens[0])
        else:
            tokens = [await self.join(0, cast.experts[0].name, cast.experts[0].group)]
        others = enumerate(cast.experts[1:], 1)
        tokens += await _together([self.join(at, one.name, one.group) for at, one in others])
        seats = [_Player(self, *pair) for pair in zip(cast.fresh_experts(), tokens, strict=True)]
        await _together([seat.play() for seat in seats])

    async def _make(self, cast: Casting, token: str) -> Cast:
        state = self.read(await self.state(token))
        try:
            if not state["agenda"]:
                raise InputError("the meeting's door is locked")
            return cast(state["question"]["kind"], state["alternatives"])
        except InputError as error:
            raise InputError(
                "%(problem)s; %(name)s had to join to learn this, and can be removed",
                problem=error.message,
                name=simulated_name(0),
            ) from None

    async def join(self, position: int, name: str, group: str) -> str:
        """In their own group if it is listed. The others share out the list."""
        # With a key, a request whose reply was lost can be repeated without making a second seat.
        body = {"code": self.code, "name": name, "simulated": True, "key": uuid.uuid4().hex}
        if self.groups:
            listed = {each.casefold(): each for each in self.groups}
            body["group"] = listed.get(group.casefold(), self.groups[position % len(self.groups)])
        joined = self.read(await self.call("POST", "/api/join", body=body))
        self.log.meeting = str(joined["meeting"])
        self.log.seats[name] = str(joined["seat"])
        self.log.tokens[name] = str(joined["token"])
        return self.log.tokens[name]

    async def state(self, token: str) -> httpx.Response:
        return await self.call("GET", f"/api/meetings/{self.log.meeting}/state", token)

    async def call(
        self, method: str, path: str, token: str = "", body: Any = None
    ) -> httpx.Response:
        """Make a request. Once the server has been reached, wait out its absences."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        pauses = _pauses()
        while True:
            try:
                async with self.requests:
                    reply = await self.http.request(method, path, json=body, headers=headers)
                if not self.log.seats or reply.status_code not in TRY_AGAIN:
                    return reply
            except httpx.TransportError as error:
                if not self.log.seats:
                    raise InputError(
                        "no server answers at %(address)s (%(cause)s); start one with "
                        "`lsgdm serve`, or give its address with --url",
                        address=self.address,
                        cause=error,
                    ) from None
            await asyncio.sleep(next(pauses))

    def read(self, reply: httpx.Response) -> Any:
        try:
            if reply.is_success:
                return reply.json()
            cause = reply.json()["detail"]
        except (ValueError, KeyError, TypeError):
            cause = f"the reply (status {reply.status_code}) is not Consensus Room's"
        raise InputError(f"{reply.url}: {cause}")


@dataclass
class _Player:
    venue: _Venue
    expert: Expert
    token: str
    question: int = 0
    remarked: set[str] = field(default_factory=set)
    """The ids of the suggestions and objections that they have sent."""
    considered: int = 0
    """The latest round that they have made up their mind about."""
    waiting: dict[str, tuple[float, Sent]] = field(default_factory=dict)
    """Answers not yet acknowledged, by id, with when each is next sent."""

    async def play(self) -> None:
        venue, log = self.venue, self.venue.log
        if self.expert.trust:
            trust = {log.seats[name]: value for name, value in self.expert.trust.items()}
            reply = await venue.call("PUT", f"/api/meetings/{log.meeting}/trust", self.token, trust)
            try:
                venue.read(reply)
            except InputError as error:
                # The moderator may already have removed a colleague. The rest goes on.
                log.trust_refused.append(str(error))
        pauses = _pauses()
        while True:
            try:
                async with await self._connect() as socket:
                    log.connected += 1
                    pauses = _pauses()
                    try:
                        return await self._converse(socket)
                    finally:
                        log.connected -= 1
            except InvalidStatus:
                if (await venue.state(self.token)).status_code in NO_SEAT:
                    log.removed += 1
                    return None
            except (OSError, EOFError, WebSocketException):
                pass
            await asyncio.sleep(next(pauses))

    async def _connect(self) -> ClientConnection:
        venue = self.venue
        async with venue.handshakes:
            return await connect(
                f"ws{venue.address.removeprefix('http')}/ws/meetings/{venue.log.meeting}",
                additional_headers={"Authorization": f"Bearer {self.token}"},
                compression=None,
                proxy=venue.remote or None,
                open_timeout=30,
                ping_timeout=60,
                close_timeout=1,
                max_size=None,
            )

    async def _converse(self, socket: ClientConnection) -> None:
        """Return once the agenda has ended and the fate of every answer is known."""
        now = asyncio.get_running_loop().time
        # Whatever the last connection left unacknowledged goes again, under the same id.
        self.waiting = {key: (now(), sent) for key, (_, sent) in self.waiting.items()}
        decided = False
        while self.waiting or not decided:
            due = min((when for when, _ in self.waiting.values()), default=None)
            try:
                async with asyncio.timeout_at(due):
                    message = orjson.loads(await socket.recv())
            except TimeoutError:
                await self._send_due(socket, now())
                continue
            if message["type"] == "state":
                state = self.venue.log.states[self.expert.name] = message["state"]
                statuses = {question["status"] for question in state["agenda"]}
                decided = bool(statuses) and statuses <= {"decided", "skipped"}
                self.venue.log.decided |= decided
                self._consider(state, now())
                await self._remark(state)
            elif message.get("id") in self.waiting:
                self._settle(message)

    def _consider(self, state: dict[str, Any], now: float) -> None:
        current = state["round"]
        if not current or current["status"] != "open" or current["number"] <= self.considered:
            return
        self.considered = current["number"]
        if state["question"]["number"] != self.question:
            self.question, self.expert = state["question"]["number"], self.expert.afresh()
        answer = self.expert.answer(sight_of(state))
        if answer is not None:
            seat = self.venue.log.seats[self.expert.name]
            sent = Sent(seat, self.considered, uuid.uuid4().hex, answer)
            self.waiting[sent.id] = now + random.uniform(0, self.venue.pace), sent

    async def _remark(self, state: dict[str, Any]) -> None:
        """Suggest when the room is asked to, and object once an option is being judged."""
        question = state["question"]["number"]
        if state["suggesting"] and self.expert.suggestion:
            await self._say("suggestions", f"{question}", question, text=self.expert.suggestion)
        if self.question == question and state["step"] != "over":
            for at, (option, text) in enumerate(self.expert.objections.items()):
                if option in state["alternatives"]:
                    await self._say("objections", f"on-{at}", question, text=text, option=option)

    async def _say(self, what: str, key: str, question: int, **body: str) -> None:
        venue, id = self.venue, f"{what}-{key}"
        if id not in self.remarked:
            self.remarked.add(id)
            path, said = f"/api/meetings/{venue.log.meeting}/{what}", {"question": question, **body}
            try:
                venue.read(await venue.call("POST", path, self.token, {"id": id, **said}))
            except InputError as error:
                venue.log.remarks_refused.append(str(error))

    async def _send_due(self, socket: ClientConnection, now: float) -> None:
        for when, sent in list(self.waiting.values()):
            if when <= now:
                self.waiting[sent.id] = now + RESEND_SECONDS, sent
                message = {"id": sent.id, "round": sent.round, "answer": sent.answer}
                await socket.send(orjson.dumps({"type": "answer", **message}), text=True)
                self.venue.log.sent += 1

    def _settle(self, message: dict[str, Any]) -> None:
        if message["type"] == "saved":
            self.venue.log.acknowledged.append(self.waiting.pop(message["id"])[1])
        elif message.get("status") not in TRY_AGAIN:
            self.venue.log.refused.append((self.waiting.pop(message["id"])[1], message["detail"]))
