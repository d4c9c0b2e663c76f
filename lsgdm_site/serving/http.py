"""Django behind a fixed pool of threads, and a bound on what a request may cost before that.

Django's own ASGI handler gives each request a new thread and database connection, so a burst of
a thousand phones exhausts the database. Here a request waits, whole, for its turn: in one of a
few threads, or, if it is of the kind that a crowd sends, on the loop.
"""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager, nullcontext, suppress
from functools import partial
from io import BytesIO
from os import SEEK_END
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.urls import ResolverMatch, resolve

from decisions.access import Credentials, moderator_of
from decisions.errors import DiskFull, Refusal, TooLarge, TooSlow, Unavailable
from decisions.languages import language_of
from decisions.live import bridge
from decisions.live.threads import in_thread, lagging, rush
from decisions.live.turns import Busy, Gate, Rank
from decisions.method import limits
from decisions.words import speaking
from lsgdm_site.serving import lanes

# Nearly every body is smaller than this, and is read from anyone with no questions asked.
SMALL_BYTES = 64 * 2**10
# Larger bodies from those who are not moderators, in memory at once. The rest wait unread.
LARGE_AT_ONCE = 64
# Only a moderator's body can be larger than this. It waits for its turn on disk.
IN_MEMORY_BYTES = 4 * 2**20
# For a whole body; a moderator's upload may take longer, if it never pauses for this long.
BODY_SECONDS = 60.0
# Views that go on in one pass of the loop. Sockets and new connections are seen to between passes.
AT_ONCE_ON_LOOP = 128
# A busy loop leaves threads little of the interpreter. When they need it, it pauses so long.
GIVE_WAY = 0.06

logger = logging.getLogger(__name__)


def _refusal(detail: str, status: int) -> JsonResponse:
    response = JsonResponse({"detail": detail}, status=status)
    response["Content-Length"] = len(response.content)
    response["X-Content-Type-Options"] = "nosniff"
    return response


def _store(body: IO[bytes], chunk: bytes) -> None:
    try:
        body.write(chunk)
        body.flush()
    except OSError as error:
        logger.warning("An upload could not be kept in the temporary folder: %s", error.strerror)
        raise DiskFull from None


def _discard(body: IO[bytes]) -> None:
    # Closing tries once more to write what a full disk has refused.
    with suppress(OSError):
        body.close()


class _Incoming:
    """A request's body as it arrives."""

    def __init__(self, receive: Any):
        self.receive, self.more = receive, True

    async def chunk(self) -> bytes:
        message = await self.receive()
        if message["type"] == "http.disconnect":
            raise RequestAborted
        self.more = message.get("more_body", False)
        return bytes(message.get("body", b""))


@contextmanager
def _while_sender_stays(receive: Any) -> Iterator[None]:
    """Once the body is read, the only message left to come is that its sender has gone."""
    task, gone = asyncio.current_task(), asyncio.ensure_future(receive())
    watching = [task] if task else []
    gone.add_done_callback(lambda _: [each.cancel() for each in watching])
    try:
        yield
    except asyncio.CancelledError:
        if task and gone.done() and not task.uncancel():
            raise RequestAborted from None
        raise
    finally:
        watching.clear()
        gone.cancel()


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pool = ThreadPoolExecutor(settings.HTTP_THREADS, "http")
        self.threads = Gate(settings.HTTP_THREADS, kept=settings.HTTP_THREADS // 4)
        self.passes = Gate(AT_ONCE_ON_LOOP, kept=8)
        self.moderating = 0
        self.large = asyncio.Semaphore(LARGE_AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        incoming = _Incoming(receive)
        try:
            async with AsyncExitStack() as held:
                body = await self._read(scope, incoming, held)
                async with lanes.answers_before_a_close(scope):
                    response = await self._in_turn(scope, body, receive)
        except RequestAborted:
            return
        except Refusal as refusal:
            with speaking(language_of(scope)):
                await self._refuse(refusal, incoming, send)
        else:
            await self.send_response(response, send)

    async def _in_turn(self, scope: Any, body: IO[bytes], receive: Any) -> HttpResponseBase:
        lane, loop = lanes.lane_of(scope), asyncio.get_running_loop()
        if lane.rank == Rank.NEWCOMER:
            rush.note_newcomer()

        async def next_pass(*, begun: bool = True) -> None:
            await self.passes.enter(lane.rank, begun=begun)
            if self.moderating or lagging():
                loop.call_later(GIVE_WAY, self.passes.leave)
            else:
                loop.call_soon(self.passes.leave)

        try:
            with nullcontext() if lane.outlives_sender else _while_sender_stays(receive):
                # Threads share the interpreter with the loop, so they too wait for a pass.
                await next_pass(begun=False)
                # A large body is slow to parse.
                if lane.on_loop and body.seek(0, SEEK_END) <= SMALL_BYTES:
                    body.seek(0)
                    # A copy, since Django closes it and the request may start again in a thread.
                    view = partial(self.respond, scope, BytesIO(body.read()))
                    with suppress(bridge.NeedsThread):
                        return await bridge.run(view, next_pass)
                await self.threads.enter(lane.rank)
        except Busy:
            return lanes.turned_away(scope, lane.rank)
        self.moderating += lane.rank == Rank.MODERATOR
        try:
            return await loop.run_in_executor(self.pool, self._respond_in_thread, scope, body)
        finally:
            self.moderating -= lane.rank == Rank.MODERATOR
            self.threads.leave()

    def _respond_in_thread(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        """With the signals by which Django looks after a thread's connection."""
        signals.request_started.send(sender=type(self), scope=scope)
        response = self.respond(scope, body)
        response.close()
        return response

    def respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        body.seek(0)
        try:
            request = self.request_class(scope, body)
        except (ValueError, LookupError):
            return _refusal("The request's address or Content-Type cannot be read.", 400)
        # Django would decode the query and forms by any codec that the request names.
        if request.encoding:
            request.encoding = "utf-8"
        response = self.get_response(request)
        # Each of these refers back to the request, which would stay until a full collection.
        for name in "user", "auser", "_messages":
            vars(request).pop(name, None)
        return response

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        request.resolver_match = lanes.route_of(request.path_info) or resolve(request.path_info)
        return request.resolver_match

    async def _read(self, scope: Any, incoming: _Incoming, held: AsyncExitStack) -> IO[bytes]:
        """The whole body, refused as soon as it is known to be more than its sender may send."""
        body = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        held.callback(_discard, body)
        headers = dict(scope["headers"])
        declared = int(headers.get(b"content-length", 0))
        upload = headers.get(b"content-type", b"").lower().startswith(b"multipart/form-data")
        moderator = None
        try:
            async with asyncio.timeout(BODY_SECONDS) as deadline:
                while True:
                    if (size := max(declared, body.tell())) > SMALL_BYTES:
                        if moderator is None:
                            moderator = await self._from_moderator(scope)
                        _check_size(size, scope["path"], moderator=moderator, upload=upload)
                    if not incoming.more:
                        break
                    before = body.tell()
                    _store(body, await incoming.chunk())
                    if moderator:
                        deadline.reschedule(asyncio.get_running_loop().time() + BODY_SECONDS)
                    elif incoming.more and before <= SMALL_BYTES < body.tell():
                        await held.enter_async_context(self.large)
        except TimeoutError:
            raise TooSlow(
                "The request took over %(limit)g seconds to arrive.", limit=BODY_SECONDS
            ) from None
        return body

    async def _from_moderator(self, scope: Any) -> bool:
        try:
            return bool(await in_thread(self.pool, moderator_of, Credentials.of_scope(scope)))
        except DatabaseError:
            raise Unavailable from None

    async def _refuse(self, refusal: Refusal, incoming: _Incoming, send: Any) -> None:
        """Reply at once, but discard what is still coming before hanging up.

        Closing on unread data resets the connection, and most clients then never see the reply.
        """
        response = _refusal(str(refusal), refusal.status)
        response["Connection"] = "close"

        async def send_unfinished(message: Any) -> None:
            await send({**message, "more_body": True})

        await self.send_response(response, send_unfinished)
        with suppress(TimeoutError, RequestAborted):
            async with asyncio.timeout(1 if isinstance(refusal, TooSlow) else BODY_SECONDS):
                while incoming.more:
                    await incoming.chunk()
        await send({"type": "http.response.body"})


def _check_size(size: int, path: str, *, moderator: bool, upload: bool) -> None:
    limit, framing = settings.MESSAGE_BYTES, 0
    if moderator and upload:
        limit = limits.RECORD_BYTES if path == "/api/records" else limits.FILE_BYTES
        framing = SMALL_BYTES
    elif moderator:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if size <= limit + framing:
        return
    if upload and not moderator:
        raise TooLarge(
            "The request is larger than the limit of %(limit)s MB. "
            "Only a moderator who is signed in can send a file.",
            limit=limit // 2**20,
        )
    raise TooLarge("The request is larger than the limit of %(limit)s MB.", limit=limit // 2**20)
