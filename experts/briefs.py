"""The decision brief for a whole room, which asks for it in the same few seconds."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass

from decisions.models import Meeting
from decisions.reports.exports import EXPORTS
from decisions.state.record import record_of

_KEPT = 16
# How long a request waits for another's build. Requests are few at once, and answers need them too.
_PATIENCE = 2.0
# Each dissent changes the record. While they come in, building takes at most a tenth of the time.
_REST_PER_SECOND_BUILT = 9
_FREE_SECONDS = 2.0


@dataclass(frozen=True)
class _Built:
    page: bytes
    revision: int
    rest_until: float


_built: OrderedDict[str, _Built] = OrderedDict()
_building = threading.Lock()


def _good_enough(meeting: Meeting) -> bytes | None:
    """A copy may lag behind dissent, but never behind the room, where a reason may be hidden."""
    built = _built.get(meeting.pk)
    if built is None or built.revision < meeting.room_revision:
        return None
    current = built.revision >= meeting.revision or time.monotonic() < built.rest_until
    return built.page if current else None


def brief_of(meeting: Meeting) -> bytes | None:
    """The brief as a page, under pseudonyms; None while another request is still building one."""
    if page := _good_enough(meeting):
        return page
    if not _building.acquire(timeout=_PATIENCE):
        return None
    try:
        return _good_enough(meeting) or _build(meeting)
    finally:
        _building.release()


def _build(meeting: Meeting) -> bytes:
    started = time.monotonic()
    page = EXPORTS["brief.html"].build(record_of(meeting))
    now = time.monotonic()
    rest = max(0, now - started - _FREE_SECONDS) * _REST_PER_SECOND_BUILT
    _built[meeting.pk] = _Built(page, meeting.revision, now + rest)
    _built.move_to_end(meeting.pk)
    if len(_built) > _KEPT:
        _built.popitem(last=False)
    return page
