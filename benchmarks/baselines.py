"""Timing the floor and the textbook app."""

import asyncio
import json
import os
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from benchmarks import crowd
from tests.support.services import Redis, eventually, free_port
from tests.support.site import ROOT

# Daphne and its one thread for the database lose connections that all come at once.
TEXTBOOK_CONNECTS_AT_ONCE = 50


@contextmanager
def _running(*arguments: str, **options: Any) -> Iterator[subprocess.Popen[str]]:
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(command, cwd=ROOT, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def _await_port(port: int) -> None:
    eventually(lambda: socket.create_connection(("127.0.0.1", port)), ignoring=[OSError]).close()


async def floor(messages: Sequence[bytes]) -> dict[str, float]:
    port = free_port()
    with _running("benchmarks.peers.floor", str(port), stderr=subprocess.DEVNULL):
        _await_port(port)
        phones = [crowd.Phone(f"ws://127.0.0.1:{port}/", {}) for _ in messages]
        connect = await crowd.connect_all(phones)
        trips = [await crowd.send_all(phones, messages, bool) for _ in range(5)]
        crowd.drop_all(phones)
    return {"connect": connect, "round trip": statistics.median(trips)}


async def textbook(answers: Sequence[Any], database_url: str) -> dict[str, float]:
    port, redis = free_port(), Redis().start()
    environment = {**os.environ, "DATABASE_URL": database_url, "REDIS_URL": redis.url}
    module = "benchmarks.peers.textbook"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    serve = "-v0", "-b", "127.0.0.1", "-p", str(port), f"{module}:application"
    try:
        with (
            _running(module, env=environment, **pipes) as worker,
            _running("daphne", *serve, env=environment),
        ):
            assert worker.stdin and worker.stdout
            print(len(answers), file=worker.stdin, flush=True)
            keys = json.loads(worker.stdout.readline())
            cookies = [{"Cookie": f"sessionid={key}"} for key in keys]
            _await_port(port)
            phones = [crowd.Phone(f"ws://127.0.0.1:{port}/", cookie) for cookie in cookies]
            times = {"connect": await crowd.connect_all(phones, bool, TEXTBOOK_CONNECTS_AT_ONCE)}
            calls = [
                crowd.Call("POST", "/answer", cookie, answer)
                for cookie, answer in zip(cookies, answers, strict=True)
            ]
            times["answers"] = await crowd.call_all(f"http://127.0.0.1:{port}", calls)
            arrivals = [phone.expect(bool) for phone in phones]
            start = time.perf_counter()
            print(file=worker.stdin, flush=True)
            times["delivery"] = await crowd.last_of(start, arrivals)
            crowd.drop_all(phones)
            await asyncio.sleep(0)
    finally:
        redis.stop()
    return times
