"""One socket: it is let in, is sent whole states, and may send answers and trust."""

import asyncio
import json
import re
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.http.request import split_domain_port, validate_host

from decisions.access import Claim, Credentials, Viewer, roles_for
from decisions.actions import throttle
from decisions.actions.answers import Statement, Submission, check_message_id
from decisions.actions.questions import MovedOn
from decisions.contracts.socket import ErrorMessage, SavedMessage
from decisions.errors import Forbidden, Refusal, Throttled, Unavailable
from decisions.formats.json_text import read_json
from decisions.languages import language_of
from decisions.live import batches
from decisions.live.hub import hub
from decisions.live.turns import Busy
from decisions.method.errors import InputError
from decisions.words import speaking
from decisions.words.catalogue import SOURCE

ROUTE = re.compile(r"/ws/meetings/([^/]+)/?")
# The close code that tells a page not to reconnect.
REVOKED = 4403
# One person's sockets in one meeting and process. Past these, their oldest is closed as CROWDED.
SOCKETS = {"seat": 20, "moderator": 200, "screen": 200}
CROWDED = 4429
# A message costs one write of its seat's allowance, and one more for each of these.
BYTES_PER_WRITE = 64 * 2**10
_sockets_of: dict[Viewer, list["MeetingConsumer"]] = {}


def _claim(scope: dict[str, Any]) -> Claim | None:
    route = ROUTE.fullmatch(scope["path"])
    credentials = Credentials.of_scope(scope)
    # A browser sends its cookies whichever site opens the socket.
    if route is None or (credentials.bearer is None and not _same_origin(scope)):
        return None
    query = scope["query_string"].decode("latin-1")
    wish = parse_qs(query).get("as", [None])[0] if query else None
    return Claim(route[1], credentials, roles_for(wish))


def _same_origin(scope: dict[str, Any]) -> bool:
    headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
    host, scheme = headers.get("host", ""), "https" if scope["scheme"] == "wss" else "http"
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return allowed and headers.get("origin") in (f"{scheme}://{host}", settings.PUBLIC_URL or 0)


class MeetingConsumer(AsyncWebsocketConsumer):
    claim: Claim
    viewer: Viewer
    language: str
    stated_language: str
    beat_due: float

    def __init__(self) -> None:
        super().__init__()
        # The revision of the last state that was handed to this socket.
        self.revision = -1
        self._unsent: dict[str, str] = {}
        self._sender: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop costs each socket a channel, and each message a task and a thread hop.

        The hub holds the one subscription, and the database is reached through batches.
        """
        self.scope, self.base_send = scope, send
        handlers = {
            "websocket.connect": self.websocket_connect,
            "websocket.receive": self.websocket_receive,
        }
        try:
            with suppress(StopConsumer, OSError):
                while handle := handlers.get((message := await receive())["type"]):
                    await handle(message)
        finally:
            if hasattr(self, "viewer"):
                self._leave()

    async def connect(self) -> None:
        claim = _claim(self.scope)
        try:
            viewer = await batches.door.submit(claim) if claim else None
        except (DatabaseError, Busy):
            await self.base_send(
                {"type": "websocket.http.response.start", "status": 503, "headers": []}
            )
            await self.base_send({"type": "websocket.http.response.body", "body": b""})
            raise StopConsumer from None
        if claim is None or viewer is None:
            await self.close()
            raise StopConsumer
        await self.accept()
        self.claim, self.viewer, self.stated_language = claim, viewer, language_of(self.scope)
        self.language = self.stated_language or SOURCE
        hub.join(self)
        own = _sockets_of.setdefault(viewer, [])
        own.append(self)
        if len(own) > SOCKETS[viewer.role]:
            own[0].revoke(CROWDED)
            own[0]._leave()

    def _leave(self) -> None:
        hub.leave(self)
        if self in (own := _sockets_of.get(self.viewer, [])):
            own.remove(self)
            if not own:
                del _sockets_of[self.viewer]

    def show(self, state: bytes) -> None:
        self.push("state", (b'{"type":"state","state":' + state + b"}").decode())

    def push(self, kind: str, text: str) -> None:
        """Only the newest of each kind is kept, so a client that stops reading costs little."""
        self._unsent[kind] = text
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_unsent())

    def revoke(self, code: int = REVOKED) -> None:
        self._unsent.clear()
        self.push("close", str(code))

    async def _send_unsent(self) -> None:
        # These are how a server says that the socket has gone.
        with suppress(OSError, RuntimeError):
            while self._unsent:
                kind = next(iter(self._unsent))
                text = self._unsent.pop(kind)
                await (self.close(int(text)) if kind == "close" else self.send(text))
        self._sender = None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message: Any = None
        refusal: Refusal | InputError | None = None
        reply: SavedMessage | ErrorMessage
        data = text_data or bytes_data or ""
        too_fast = await self._charge(1 + len(data) / BYTES_PER_WRITE)
        try:
            message = read_json(data)
            if too_fast:
                raise too_fast
            await self._store(message)
        except (InputError, Refusal) as error:
            refusal = too_fast or error
        except DatabaseError:
            refusal = Unavailable()
        if refusal:
            given = message.get("id") if isinstance(message, dict) else None
            with speaking(self.language):
                reply = {
                    "type": "error",
                    "id": given if isinstance(given, str | int) else None,
                    "detail": str(refusal),
                    "status": getattr(refusal, "status", 422),
                }
            if isinstance(refusal, MovedOn):
                reply["moved_on_from"] = refusal.number
        else:
            reply = {"type": "saved", "id": message["id"]}
        with suppress(RuntimeError):
            await self.send(json.dumps(reply))

    async def _charge(self, cost: float) -> Throttled | None:
        """A refusal must still be parsed, for its id. The pause keeps that off others' time."""
        try:
            throttle.spend(self.viewer.seat_id or self.viewer.meeting_id, cost)
        except Throttled as refusal:
            await asyncio.sleep(0.002 + (cost - 1) / throttle.PER_SECOND)
            return refusal
        return None

    def _store(self, message: Any) -> Awaitable[None]:
        if not isinstance(message, dict) or message.get("type") not in ("answer", "trust"):
            raise InputError('A message must have the "type" "answer" or "trust".')
        if self.viewer.role != "seat":
            raise Forbidden("Only a seat can answer.")
        meeting, seat, digest = (
            self.viewer.meeting_id,
            self.viewer.seat_id,
            self.viewer.token_digest,
        )
        if message["type"] == "trust":
            check_message_id(message.get("id"))
            trust = message.get("trust")
            if not isinstance(trust, dict) or {*map(type, trust.values())} - {int, float}:
                raise InputError("Trust must be an object of seats and numbers.")
            return batches.trust.submit(Statement(seat, trust, digest), meeting)
        if type(message.get("round")) is not int:
            raise InputError("An answer needs the number of its round.")
        id = check_message_id(message.get("id"))
        return hub.save(
            meeting, Submission(seat, message["round"], message.get("answer"), id, digest)
        )
