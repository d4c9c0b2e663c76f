"""What a process keeps of its meetings, so as not to make it again. It is bound in bytes."""

import gc
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable
from typing import Any, NamedTuple, TypeVar

from decisions import heap

T = TypeVar("T")

BYTES = 128 * 2**20
# What was used this lately stays even past the bound, or two large rooms would displace each other.
IN_USE_SECONDS = 5.0


class _Entry(NamedTuple):
    value: Any
    size: int
    used: float


# By meeting and key, with what was used longest ago first.
_entries: OrderedDict[tuple[str, Hashable], _Entry] = OrderedDict()
_total = 0
_lock = threading.RLock()


def get(meeting_id: str, key: Hashable, *, passing: bool = False) -> Any:
    """None if it is not kept. What is only read in `passing` does not count as used."""
    with _lock:
        if (entry := _entries.get((meeting_id, key))) is None:
            return None
        if not passing:
            _entries[meeting_id, key] = _Entry(entry.value, entry.size, time.monotonic())
            _entries.move_to_end((meeting_id, key))
        return entry.value


def put(meeting_id: str, key: Hashable, value: object, size: int, *, passing: bool = False) -> None:
    """What is only read in `passing` is kept where there is room, and displaces nothing."""
    global _total
    with _lock:
        if passing and _total + size > BYTES:
            return
        _drop((meeting_id, key))
        _entries[meeting_id, key] = _Entry(value, size, time.monotonic())
        _total += size
        trim()


def made(
    meeting_id: str,
    key: Hashable,
    make: Callable[[], T],
    weigh: Callable[[T], int],
    *,
    passing: bool = False,
) -> T:
    value: T = get(meeting_id, key, passing=passing)
    if value is None:
        value = make()
        put(meeting_id, key, value, weigh(value), passing=passing)
    return value


def size_of(meeting_id: str, key: Hashable) -> int:
    with _lock:
        return entry.size if (entry := _entries.get((meeting_id, key))) else 0


def _drop(place: tuple[str, Hashable]) -> None:
    global _total
    if entry := _entries.pop(place, None):
        _total -= entry.size


def trim() -> None:
    idle = time.monotonic() - IN_USE_SECONDS
    with _lock:
        while _total > BYTES and _entries[oldest := next(iter(_entries))].used <= idle:
            _drop(oldest)


def meetings() -> set[str]:
    with _lock:
        return {meeting_id for meeting_id, _ in _entries}


def forget(meeting_ids: Collection[str]) -> None:
    with _lock:
        for place in [place for place in _entries if place[0] in meeting_ids]:
            _drop(place)
    gc.collect()
    heap.give_back()
