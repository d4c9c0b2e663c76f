"""The floor: a bare `websockets` server that greets and acknowledges, and stores nothing."""

import asyncio
import sys
from contextlib import suppress

import uvloop
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from lsgdm_site.startup import prepare_for_a_large_room


async def acknowledge(socket: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        await socket.send("x" * 1024)
        async for _ in socket:
            await socket.send('{"type":"saved"}')


async def main(port: int) -> None:
    async with serve(acknowledge, "127.0.0.1", port, compression=None, backlog=8192):
        await asyncio.Future()


if __name__ == "__main__":
    prepare_for_a_large_room()
    uvloop.run(main(int(sys.argv[1])))
