"""Reaching the database from the event loop, one call or one batch at a time."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from django.db import close_old_connections

from decisions.live import bridge
from decisions.live.turns import Busy

Item = TypeVar("Item")
Out = TypeVar("Out")
Key = tuple[str, ...]

# Writes have threads of their own, so an acknowledgement never waits behind a room's states.
READERS = ThreadPoolExecutor(3, "read")
WRITERS = ThreadPoolExecutor(3, "write")
# Large enough to share a commit, small enough that other meetings get their turn.
BATCH = 1000
# This many share a batch's fixed cost well enough.
FULL_ENOUGH = 100
LAG = 0.1

_begun: dict[object, float] = {}


async def in_thread(pool: ThreadPoolExecutor, work: Callable[..., Out], *arguments: Any) -> Out:
    def run() -> Out:
        try:
            return work(*arguments)
        finally:
            close_old_connections()

    _begun[run] = time.monotonic()
    try:
        return await asyncio.get_running_loop().run_in_executor(pool, run)
    finally:
        del _begun[run]


def lagging() -> bool:
    """Whether some call has been out for long. More requests would then only slow it further."""
    return time.monotonic() - next(iter(_begun.values()), math.inf) > LAG


class Rush:
    """Whether a hall is coming in: ten newcomers a second, for the last five seconds.

    They come one by one, so each would pay for batches of their own. Batches then wait to fill.
    """

    def __init__(self) -> None:
        self._latest = deque([float("-inf")], maxlen=50)

    def note_newcomer(self) -> None:
        self._latest.append(time.monotonic())

    def __bool__(self) -> bool:
        return time.monotonic() - self._latest[0] < 5


rush = Rush()


class Batcher(Generic[Item, Out]):
    """Whatever arrives while one batch is at the database forms the next.

    Each `key`, such as a meeting's id, has batches of its own, done by `work(*key, items)`. Where
    that gives an exception for an item, it is raised to whoever sent the item. Only in a rush does
    a batch wait to fill, for `gather` seconds. Past `most` waiting, more are refused.
    """

    def __init__(
        self,
        pool: ThreadPoolExecutor,
        work: Callable[..., Sequence[Out | Exception]],
        gather: float,
        most: int = 40 * BATCH,
    ):
        self.pool, self.work, self.gather, self.most = pool, work, gather, most
        self.waiting: dict[Key, list[tuple[Item, asyncio.Future[Out]]]] = {}
        self.tasks: dict[Key, asyncio.Task[None]] = {}

    def submit(self, item: Item, *key: str) -> asyncio.Future[Out]:
        """Cancelling the future withdraws an item whose batch has not begun."""
        future: asyncio.Future[Out] = asyncio.get_running_loop().create_future()
        if key not in self.tasks:
            self.waiting[key], self.tasks[key] = [], asyncio.create_task(self._drain(key))
        if len(self.waiting[key]) < self.most:
            self.waiting[key].append((item, future))
        else:
            future.set_exception(Busy())
        return future

    def ask(self, item: Item, *key: str) -> Out:
        """From a view. One that has a thread makes a batch of its own."""
        if bridge.on_loop():
            return bridge.wait(self.submit(item, *key))
        [out] = self.work(*key, [item])
        if isinstance(out, Exception):
            raise out
        return out

    async def _drain(self, key: Key) -> None:
        waiting = self.waiting[key]
        while waiting:
            if rush and len(waiting) < FULL_ENOUGH:
                await asyncio.sleep(self.gather)
            batch = [(item, future) for item, future in waiting[:BATCH] if not future.done()]
            del waiting[:BATCH]
            if batch:
                await self._settle(key, batch)
        del self.waiting[key], self.tasks[key]

    async def _settle(self, key: Key, batch: list[tuple[Item, asyncio.Future[Out]]]) -> None:
        try:
            outs = await in_thread(self.pool, self.work, *key, [item for item, _ in batch])
        except Exception as error:
            outs = [error] * len(batch)
        for (_, future), out in zip(batch, outs, strict=True):
            if future.done():
                continue
            if isinstance(out, Exception):
                future.set_exception(out)
            else:
                future.set_result(out)
