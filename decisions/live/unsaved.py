"""Answers that have reached this process and wait for their turn. No close overtakes them."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from decisions.live.turns import PATIENCE, Rank

# By meeting, when each came.
_since: dict[str, dict[object, float]] = {}


@contextmanager
def answer(meeting_id: str) -> Iterator[None]:
    waiting, this = _since.setdefault(meeting_id, {}), object()
    waiting[this] = time.time()
    try:
        yield
    finally:
        del waiting[this]
        if not waiting:
            del _since[meeting_id]


def any_before(meeting_id: str, moment: float) -> bool:
    """Any thread may ask. Nothing is held up for longer than an answer may queue."""
    first = min(_since.get(meeting_id, {}).values(), default=moment)
    return first < moment > time.time() - PATIENCE[Rank.ANSWER]


async def all_so_far(meeting_id: str) -> None:
    now = time.time()
    while any_before(meeting_id, now):
        await asyncio.sleep(0.02)
