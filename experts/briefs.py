"""The decision brief for a whole room, which asks for it in the same few seconds."""

import threading
import time
from dataclasses import dataclass

from django.urls import reverse

from decisions import kept
from decisions.actions import exports
from decisions.models import Meeting, Seat
from decisions.reports.brief import for_seats
from decisions.reports.facts import Minutes
from decisions.reports.page import to_html
from decisions.reports.translated import for_reader
from decisions.words import language

# How long a request waits for another's build. Requests are few at once, and answers need them too.
_PATIENCE = 2.0
# Each dissent changes the record. Following other people's takes at most a tenth of the time.
_REST_PER_SECOND_BUILT = 9


@dataclass(frozen=True)
class _Built:
    page: bytes
    revision: int
    rest_until: float


_building = threading.Lock()


def _good_enough(meeting: Meeting, reader: Seat) -> bytes | None:
    """A copy may lag behind others' dissent, but not the reader's own, nor a change to the room."""
    built: _Built | None = kept.get(meeting.pk, ("brief", language()))
    if built is None or built.revision < max(meeting.room_revision, reader.revision):
        return None
    current = built.revision >= meeting.revision or time.monotonic() < built.rest_until
    return built.page if current else None


def brief_of(meeting: Meeting, reader: Seat) -> bytes | None:
    """The brief as a page, under pseudonyms; None while it is being made elsewhere."""
    if page := _good_enough(meeting, reader):
        return page
    if not _building.acquire(timeout=_PATIENCE):
        return None
    try:
        return _good_enough(meeting, reader) or _build(meeting)
    finally:
        _building.release()


def _build(meeting: Meeting) -> bytes | None:
    started = time.monotonic()
    if (record := exports.outline_if_ready(meeting)) is None:
        return None
    page = to_html(for_seats(Minutes(for_reader(record)), reverse("seat", args=[meeting.pk])))
    now = time.monotonic()
    rest = (now - started) * _REST_PER_SECOND_BUILT
    built = _Built(page, meeting.revision, now + rest)
    kept.put(meeting.pk, ("brief", language()), built, len(page))
    return page
