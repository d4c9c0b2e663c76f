"""Limits on a request's head, which uvicorn would otherwise collect and wait for without end."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from decisions.live.hub import hub

HEAD_BYTES = 64 * 2**10
HEAD_SECONDS = 30.0


class Connection(HttpToolsProtocol):
    """It counts bytes and time since the parser last had something to hand to the application."""

    _unparsed = 0
    _patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait()

    def connection_lost(self, exc: Exception | None) -> None:
        self._progressed()
        super().connection_lost(exc)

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
