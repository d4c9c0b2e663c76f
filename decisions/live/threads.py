"""Reaching the database from the event loop, one call or one batch at a time."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from django.db import close_old_connections

Item = TypeVar("Item")
Out = TypeVar("Out")

# Writes have threads of their own, so an acknowledgement never waits behind a room's states.
READERS = ThreadPoolExecutor(3, "read")
WRITERS = ThreadPoolExecutor(3, "write")
# Large enough to share a commit, small enough that other meetings get their turn.
BATCH = 1000


async def in_thread(pool: ThreadPoolExecutor, work: Callable[..., Out], *arguments: Any) -> Out:
    def run() -> Out:
        try:
            return work(*arguments)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(pool, run)


class Batcher(Generic[Item, Out]):
    """Whatever arrives while one batch is at the database forms the next. Nothing waits to fill."""

    def __init__(self, pool: ThreadPoolExecutor, work: Callable[[list[Item]], Sequence[Out]]):
        self.pool, self.work = pool, work
        self.waiting: list[tuple[Item, asyncio.Future[Out]]] = []
        self.task: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Out]:
        future: asyncio.Future[Out] = asyncio.get_running_loop().create_future()
        self.waiting.append((item, future))
        if self.task is None:
            self.task = asyncio.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        while self.waiting:
            batch, self.waiting = self.waiting[:BATCH], self.waiting[BATCH:]
            try:
                outs = await in_thread(self.pool, self.work, [item for item, _ in batch])
            except Exception as error:
                for _, future in batch:
                    if not future.done():
                        future.set_exception(error)
            else:
                for (_, future), out in zip(batch, outs, strict=True):
                    if not future.done():
                        future.set_result(out)
        self.task = None
