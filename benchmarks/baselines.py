"""Timing the floor and the textbook app."""

import asyncio
import json
import os
import pickle
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks import crowd
from benchmarks.tape import Tape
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


class Peer(NamedTuple):
    url: str
    process: psutil.Process
    worker: subprocess.Popen[str] | None = None
    sessions: Sequence[str] = ()

    def processor_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))


@contextmanager
def _on_disk(tape: Tape | None) -> Iterator[dict[str, str]]:
    """The environment of a peer that is to serve what the product did."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "tape")
        file.write_bytes(pickle.dumps(tape.replies() if tape else {}))
        yield {**os.environ, "REPLIES": str(file), "COOKIE": tape.cookie if tape else "sessionid"}


@contextmanager
def bare_server(tape: Tape) -> Iterator[Peer]:
    port = free_port()
    with (
        _on_disk(tape) as environment,
        _running("benchmarks.peers.bare", str(port), env=environment) as server,
    ):
        _await_port(port)
        yield Peer(f"http://127.0.0.1:{port}", psutil.Process(server.pid))


@contextmanager
def textbook_server(database_url: str, experts: int, tape: Tape | None = None) -> Iterator[Peer]:
    """With this many `experts` signed in."""
    port, redis = free_port(), Redis().start()
    module = "benchmarks.peers.textbook"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    serve = "-v0", "-b", "127.0.0.1", "-p", str(port), f"{module}:application"
    with ExitStack() as stack:
        stack.callback(redis.stop)
        environment = stack.enter_context(_on_disk(tape))
        environment |= {"DATABASE_URL": database_url, "REDIS_URL": redis.url}
        worker = stack.enter_context(_running(module, env=environment, **pipes))
        # Past its capacity it writes a traceback for each request.
        options = {"env": environment, "stderr": subprocess.DEVNULL if tape else None}
        server = stack.enter_context(_running("daphne", *serve, **options))
        assert worker.stdin and worker.stdout
        print(experts, file=worker.stdin, flush=True)
        sessions = json.loads(worker.stdout.readline())
        _await_port(port)
        yield Peer(f"http://127.0.0.1:{port}", psutil.Process(server.pid), worker, sessions)


async def textbook(answers: Sequence[Any], database_url: str) -> dict[str, float]:
    with textbook_server(database_url, len(answers)) as peer:
        assert peer.worker
        cookies = [{"Cookie": f"sessionid={key}"} for key in peer.sessions]
        phones = [crowd.Phone(f"ws{peer.url[4:]}/", cookie) for cookie in cookies]
        times = {"connect": await crowd.connect_all(phones, bool, TEXTBOOK_CONNECTS_AT_ONCE)}
        calls = [
            crowd.Call("POST", "/answer", cookie, answer)
            for cookie, answer in zip(cookies, answers, strict=True)
        ]
        times["answers"] = await crowd.call_all(peer.url, calls)
        arrivals = [phone.expect(bool) for phone in phones]
        start = time.perf_counter()
        print(file=peer.worker.stdin, flush=True)
        times["delivery"] = await crowd.last_of(start, arrivals)
        crowd.drop_all(phones)
        await asyncio.sleep(0)
    return times
