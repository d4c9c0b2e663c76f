"""Answers that have reached this process and wait for their turn. No close overtakes them."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from decisions.live.turns import PATIENCE, Rank

# However long a crowd keeps coming, each connection is taken in within about so many seconds.
LONGEST_BACKLOG = 2.0

_behind = 0.0
# By meeting, the earliest that each may have come.
_since: dict[str, dict[object, float]] = {}


@contextmanager
def backlog() -> Iterator[None]:
    """While connections wait to be taken in. Any of them may hold an answer."""
    global _behind
    _behind = LONGEST_BACKLOG
    try:
        yield
    finally:
        _behind = 0.0


@contextmanager
def answer(meeting_id: str) -> Iterator[None]:
    waiting, this = _since.setdefault(meeting_id, {}), object()
    waiting[this] = time.time() - _behind
    try:
        yield
    finally:
        del waiting[this]
        if not waiting:
            del _since[meeting_id]


def any_before(meeting_id: str, moment: float) -> bool:
    """Any thread may ask. Nothing is held up for longer than an answer may queue."""
    now = time.time()
    first = min([now - _behind, *_since.get(meeting_id, {}).values()])
    return first < moment <= now < moment + PATIENCE[Rank.ANSWER]


async def all_so_far(meeting_id: str) -> None:
    now = time.time()
    # A backlog that came with this very request takes a few passes to be noticed.
    for _ in range(4):
        await asyncio.sleep(0)
    while any_before(meeting_id, now):
        await asyncio.sleep(0.02)
