"""What uvicorn's connections lack: limits on a request's head, and thrift with a crowd."""

import asyncio
import socket
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from decisions.live import unsaved
from decisions.live.hub import hub

HEAD_BYTES = 64 * 2**10
HEAD_SECONDS = 30.0
ACCEPTED_AT_ONCE = 256


class _Paired:
    """uvicorn writes a reply's head and its body apart. Each write costs a packet and a wake-up."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop):
        self.transport, self.loop = transport, loop
        self.held: list[bytes] = []

    def write(self, data: bytes) -> None:
        self.held.append(data)
        if len(self.held) > 1:
            self._flush()
        else:
            self.loop.call_soon(self._flush)

    def _flush(self) -> None:
        held, self.held = self.held, []
        if held and not self.transport.is_closing():
            self.transport.writelines(held)

    def __getattr__(self, name: str) -> Any:
        self._flush()
        return getattr(self.transport, name)


class Connection(HttpToolsProtocol):
    """It counts bytes and time since the parser last had something to hand to the application."""

    listener: socket.socket | None = None
    _taking_in: ClassVar[asyncio.Task[None] | None] = None
    _unparsed = 0
    _patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._replies: Any = _Paired(transport, self.loop)
        self._wait()
        if not Connection._taking_in and (waiting := self._accepted()):
            Connection._taking_in = self.loop.create_task(self._take_in(waiting))

    def _accepted(self) -> list[socket.socket]:
        """In each pass uvloop accepts one. A moderator would wait behind the crowd, unranked."""
        found: list[socket.socket] = []
        with suppress(OSError):
            while self.listener and len(found) < ACCEPTED_AT_ONCE:
                found.append(self.listener.accept()[0])
        return found

    async def _take_in(self, waiting: list[socket.socket]) -> None:
        another = partial(type(self), self.config, self.server_state, self.app_state)
        try:
            with unsaved.backlog():
                while waiting:
                    taken = (self.loop.connect_accepted_socket(another, each) for each in waiting)
                    # By the time that they are connected, what they had sent has been read.
                    await asyncio.gather(*taken, return_exceptions=True)
                    waiting = self._accepted()
        finally:
            Connection._taking_in = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._progressed()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        # As uvicorn does when a connection is lost, since the two hold each other.
        self.parser = None  # type: ignore[assignment]

    def shutdown(self) -> None:
        hub.end_polls()
        super().shutdown()

    def data_received(self, data: bytes) -> None:
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > HEAD_BYTES:
            self.send_400_response(f"A request's headers take at most {HEAD_BYTES // 2**10} KB.")
        elif self._unparsed:
            self._wait()

    def on_headers_complete(self) -> None:
        self._progressed()
        super().on_headers_complete()
        if self.cycle:
            self.cycle.transport = self._replies

    def on_body(self, body: bytes) -> None:
        self._progressed()
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._progressed()
        super().on_message_complete()

    def _wait(self) -> None:
        if self._patience is None:
            self._patience = self.loop.call_later(HEAD_SECONDS, self.transport.close)

    def _progressed(self) -> None:
        self._unparsed = 0
        if self._patience:
            self._patience.cancel()
            self._patience = None
