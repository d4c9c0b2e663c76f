"""What stands between the room and the web processes, and a console that keeps reconnecting."""

import asyncio
import json
import threading
from contextlib import suppress
from itertools import count

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException


class Background:
    """An event loop in a thread, so that a fault can be written as plain steps."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def start(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop)

    def close(self):
        async def cancel_all():
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        self.start(cancel_all()).result()
        self.loop.call_soon_threadsafe(self.loop.stop)


class Balancer:
    """Gives each connection to the next web process that takes it."""

    def __init__(self, background, ports):
        self.background, self.ports = background, ports
        self.turns, self.links = count(), set()
        self.server = background.start(asyncio.start_server(self._serve, "127.0.0.1", 0)).result()
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    def cut(self):
        """As when the hall's Wi-Fi drops."""
        self._on_links(lambda transport: transport.abort())

    def hold(self, count):
        """What this many clients send is still on its way, until `release` or `cut`."""
        self._on_links(lambda transport: transport.pause_reading(), count)

    def release(self):
        self._on_links(lambda transport: transport.resume_reading())

    def _on_links(self, act, count=None):
        async def in_the_loop():
            for link in list(self.links)[:count]:
                act(link.transport)

        self.background.start(in_the_loop()).result()

    def close(self):
        self.background.loop.call_soon_threadsafe(self.server.close)

    async def _serve(self, reader, writer):
        turn = next(self.turns) % len(self.ports)
        self.links.add(writer)
        for port in self.ports[turn:] + self.ports[:turn]:
            with suppress(OSError, asyncio.CancelledError):
                back, forth = await asyncio.open_connection("127.0.0.1", port)
                await asyncio.gather(_pipe(reader, forth), _pipe(back, writer))
                break
        self.links.discard(writer)
        writer.close()


async def _pipe(reader, writer):
    try:
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
                await writer.drain()
    finally:
        writer.close()


class Console:
    """What a moderator's page would be showing."""

    def __init__(self, background, url, meeting):
        self.state, self.problems, self.connected = None, [], False
        self.said = set()
        """All that it has said was wrong, since this was last cleared."""
        address = f"{url.replace('http', 'ws', 1)}/ws{meeting.prefix}"
        self.running = background.start(self._run(address, meeting.headers))

    async def _run(self, address, headers):
        while True:
            with suppress(OSError, EOFError, WebSocketException):
                async with connect(address, additional_headers=headers, proxy=None) as socket:
                    self.problems, self.connected = [], True
                    async for text in socket:
                        self._hear(json.loads(text))
            self.connected = False
            self.said.add("offline")
            await asyncio.sleep(0.2)

    def _hear(self, message):
        if message["type"] == "heartbeat":
            self.problems = message["problems"]
            self.said.update(self.problems)
            return
        self.state = message["state"]
        job = self.state["job"] or {}
        if job.get("unattended"):
            self.said.add("no worker")
        if job.get("status") == "failed":
            self.said.add("failed")
