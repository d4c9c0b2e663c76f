"""A bare uvicorn server. It gives the product's replies from memory, and checks and stores none."""

import os
import pickle
import sys
from pathlib import Path
from typing import Any

import uvicorn

from lsgdm_site.startup import prepare_for_a_large_room

REPLIES = pickle.loads(Path(os.environ["REPLIES"]).read_bytes())


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        headers, body = REPLIES.get(scope["path"], ({}, b"{}"))
        fields = [(name.encode(), value.encode()) for name, value in headers.items()]
        fields.append((b"content-length", b"%d" % len(body)))
        await send({"type": "http.response.start", "status": 200, "headers": fields})
        await send({"type": "http.response.body", "body": body})
        return
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": REPLIES["state"]})
    while (await receive())["type"] == "websocket.receive":
        await send({"type": "websocket.send", "text": '{"type":"saved"}'})


if __name__ == "__main__":
    prepare_for_a_large_room()
    uvicorn.run(
        application,
        port=int(sys.argv[1]),
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        lifespan="off",
        log_level="critical",
        backlog=8192,
        timeout_keep_alive=75,
    )
