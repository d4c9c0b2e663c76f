"""Who goes first, and who is turned away, when more is asked than can be done."""

import asyncio
from collections import OrderedDict
from enum import IntEnum

from decisions.errors import Refusal


class Rank(IntEnum):
    MODERATOR = 0
    SAFETY = 1
    ANSWER = 2
    SEATED = 3
    JOINING = 4
    """Has typed a name. Finishing those who have begun wastes the least."""
    NEWCOMER = 5


# Seconds in the queue, after which a refusal serves its sender better than more waiting.
PATIENCE = {
    Rank.MODERATOR: 100,
    Rank.SAFETY: 30,
    Rank.ANSWER: 12,
    Rank.SEATED: 8,
    Rank.JOINING: 5,
    Rank.NEWCOMER: 1,
}
# Of each rank: one request from every seat of the largest meeting.
LONGEST_QUEUE = 20_000


class Busy(Refusal):
    status = 503

    def __init__(self) -> None:
        super().__init__("The server is busy. Nothing was saved; try again in a moment.")

    def extra(self) -> dict[str, bool]:
        return {"busy": True}


class Gate:
    """A few `places`, given by rank and then in order. The last `kept` are for safety and above."""

    def __init__(self, places: int, kept: int = 0):
        self.free, self.kept = places, kept
        # Two to a rank: work that has begun, and work that has not.
        self._queues: list[OrderedDict[asyncio.Future[bool], None]] = [
            OrderedDict() for _ in range(2 * len(Rank))
        ]

    def _has_place(self, rank: int) -> bool:
        return self.free > (self.kept if rank > Rank.SAFETY else 0)

    async def enter(self, rank: Rank, *, begun: bool = False) -> None:
        """Work that has `begun` may have been saved, so it is never refused."""
        if self._has_place(rank):
            self.free -= 1
            return
        queue = self._queues[2 * rank + (not begun)]
        if not begun and len(queue) >= LONGEST_QUEUE:
            raise Busy
        loop = asyncio.get_running_loop()
        let_in: asyncio.Future[bool] = loop.create_future()
        queue[let_in] = None
        timer = None if begun else loop.call_later(PATIENCE[rank], _settle, let_in, False)
        try:
            if not await let_in:
                raise Busy
        except asyncio.CancelledError:
            if not let_in.cancelled() and let_in.result():
                self.leave()
            raise
        finally:
            queue.pop(let_in, None)
            if timer:
                timer.cancel()

    def leave(self) -> None:
        self.free += 1
        for at, queue in enumerate(self._queues):
            while queue and self._has_place(at // 2):
                self.free -= _settle(queue.popitem(last=False)[0], True)


def _settle(future: asyncio.Future[bool], result: bool) -> bool:
    if pending := not future.done():
        future.set_result(result)
    return pending
