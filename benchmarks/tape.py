"""What a real Chromium sends, from scanning the code to a saved answer, heard on the wire.

It is recorded at each run, so the crowd that replays it cannot fall behind the pages.
"""

import socket
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from io import BufferedIOBase
from itertools import count
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from tests.support.browser import PHONE, chromium, open_page
from tests.support.clients import Meeting
from tests.support.phone import Phone
from tests.support.services import eventually

NAME, SEARCH = "Recorded Visitor", "simul"
COLLEAGUES = [f"Simulated colleague {number}" for number in (1, 2, 3)]


@dataclass
class Message:
    start: str
    headers: dict[str, str]
    body: bytes

    def header(self, name: str) -> str:
        return next((v for n, v in self.headers.items() if n.lower() == name), "")

    def __bytes__(self) -> bytes:
        lines = [self.start, *(f"{name}: {value}" for name, value in self.headers.items())]
        return "\r\n".join([*lines, "", ""]).encode() + self.body


@dataclass
class Step:
    stage: str
    """One of seat, trust and answer."""
    connection: int
    request: Message
    reply: Message | None = None

    def __post_init__(self) -> None:
        self.target = self.request.start.split()[1]
        self.is_socket = bool(self.request.header("upgrade"))
        self.is_held = "&after=" in self.target
        self.head = bytes(self.request).partition(b"\r\n\r\n")[0].decode()


@dataclass
class Tape:
    steps: list[Step] = field(default_factory=list)
    stage: str = "seat"
    host: str = ""
    cookie: str = ""
    token: str = ""
    seat: str = ""
    sent: list[Any] = field(default_factory=list)
    heard: list[Any] = field(default_factory=list)
    """The socket's messages."""

    def replies(self) -> dict[str, Any]:
        """For the peers to serve: headers and body by path, and the socket's first state."""
        found: dict[str, Any] = {"state": self.heard[0] if self.heard else ""}
        for step in self.steps:
            if reply := step.reply:
                kept = {name: reply.header(name) for name in ("content-type", "content-encoding")}
                found[urlsplit(step.target).path] = {n: v for n, v in kept.items() if v}, reply.body
        return found


def _read(stream: BufferedIOBase) -> Message:
    lines = list(iter(lambda: stream.readline().decode().strip(), ""))
    if not lines:
        raise ConnectionError
    message = Message(lines[0], dict(line.split(": ", 1) for line in lines[1:]), b"")
    message.body = stream.read(int(message.header("content-length") or 0))
    return message


def _pipe(source: BufferedIOBase, sink: socket.socket) -> None:
    with suppress(OSError, ValueError):
        while data := source.read1():
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def _listening_in(url: str, tape: Tape, *, sockets: bool) -> Iterator[str]:
    numbers, port = count(), urlsplit(url).port or 80

    class Relay(socketserver.StreamRequestHandler):
        def handle(self) -> None:
            number = next(numbers)
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
                replies = server.makefile("rb")
                while True:
                    step = Step(request=_read(self.rfile), stage=tape.stage, connection=number)
                    if step.is_socket and not sockets:
                        return None
                    tape.steps.append(step)
                    server.sendall(bytes(step.request))
                    if step.is_socket:
                        back = replies, self.connection
                        threading.Thread(target=_pipe, args=back, daemon=True).start()
                        return _pipe(self.rfile, server)
                    step.reply = _read(replies)
                    self.wfile.write(bytes(step.reply))

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        tape.host = f"127.0.0.1:{relay.server_address[1]}"
        try:
            yield f"http://{tape.host}"
        finally:
            relay.shutdown()


def record(meeting: Meeting, ranking: list[str], *, sockets: bool = True) -> Tape:
    """One expert joins an open round, searches for colleagues, ticks three, and answers."""
    tape = Tape()
    for name in COLLEAGUES:
        meeting.join(name, simulated=True)
    with chromium() as browser, _listening_in(meeting.url, tape, sockets=sockets) as url:
        page, site = open_page(browser, PHONE, service_workers="allow"), SimpleNamespace(url=url)
        page.on("websocket", lambda ws: ws.on("framesent", lambda text: tape.sent.append(text)))
        page.on("websocket", lambda ws: ws.on("framereceived", lambda t: tape.heard.append(t)))
        phone = Phone(page).join(site, meeting.code, NAME).at("first")
        phone.status("Not sent yet")
        eventually(lambda: sockets or any(step.is_held for step in tape.steps))
        tape.stage = "trust"
        page.wait_for_function("() => navigator.serviceWorker.ready.then(() => true)")
        phone.press("Colleagues I trust")
        page.get_by_role("checkbox").first.wait_for()
        with page.expect_response(lambda reply: f"search={SEARCH}" in reply.url):
            page.get_by_label("Search by name").fill(SEARCH)
        for name in COLLEAGUES:
            page.get_by_role("checkbox", name=name, exact=True).check()
            phone.shows("Saved.")
        phone.press("Done").tap(*ranking)
        tape.stage = "answer"
        phone.send().saved()
        tape.stage = "over"
        expert = phone.as_client(meeting)
    tape.steps = [step for step in tape.steps if step.stage != "over"]
    tape.cookie, tape.token, tape.seat = f"seat_{meeting.id}", expert.token, expert.id
    return tape
