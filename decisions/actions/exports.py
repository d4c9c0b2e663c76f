"""The record that an export is made from.

Every report prints the SHA-256 of the whole record, and keying one by lot plays every round again.
So a large meeting's bulk, which is its panels and analyses, is made once and stored. What people
said and did since is read afresh around it.
"""

import hashlib
import zlib
from collections.abc import Iterable
from datetime import timedelta
from functools import cache, partial
from typing import Any

import orjson
from django.utils import timezone

from decisions.actions import chunks, jobs
from decisions.actions.change import changing
from decisions.formats.record_questions import apart
from decisions.formats.record_schema import Json, Record
from decisions.formats.record_versions import VERSION
from decisions.models import Chunk, Job, Meeting
from decisions.models.chunk import each_chunk, joined
from decisions.privacy import unnamed
from decisions.reports.record import file_pieces, kind_of, seal
from decisions.reports.spelling import Spelled, pieces
from decisions.state.record import Frame, holding, record_of
from decisions.words import speaking
from decisions.words.catalogue import SOURCE

KEEP = timedelta(days=1)
# No export begins on a bulk that is so near its end.
_LAST_HOUR = timedelta(hours=1)
_RETRY_AFTER = timedelta(minutes=2)


class _Bulk:
    def __init__(self, meeting: Meeting, *, names: bool) -> None:
        self.meeting_id, self.frame = meeting.pk, Frame(meeting)
        self.by_lot = not (names or self.frame.record.get("keyed_by_lot"))
        made_from = [
            VERSION,
            [(q.pk, q.position, q.title, q.result_id, q.options.names) for q in self.frame.agenda],
            self.by_lot and unnamed.drawn_from(self.frame.record, kind_of),
        ]
        self.name = hashlib.sha256(orjson.dumps(made_from)).hexdigest()

    def index(self) -> Json | None:
        """Where its parts are, if it is stored."""
        lasting = Chunk.objects.filter(
            meeting=self.meeting_id, name=self.name, until__gt=timezone.now() + _LAST_HOUR
        )
        found = lasting.values_list("compressed", flat=True).first()
        return None if found is None else orjson.loads(zlib.decompress(found))

    @speaking(SOURCE)
    def store(self) -> Json:
        whole, drawing, until = self.frame.whole(), None, timezone.now() + KEEP
        if self.by_lot:
            drawing, whole = unnamed.drawn(whole, kind_of)

        def stored(data: Iterable[bytes]) -> str:
            return chunks.chunked(self.meeting_id, data, until).decode()

        def spelled(part: Json | None) -> list[str] | None:
            return [stored(pieces(part)), stored(pieces(part, digested=True))] if part else None

        def question(one: Record) -> Json:
            kind, panel, analysis = kind_of(one), one["panel"], one["analysis"]
            read = [panel, analysis and kind.for_reports(analysis)]
            outline = [None, analysis and kind.without_experts(analysis)]
            return {
                "number": one["question"]["number"],
                "spelled": [spelled(panel), spelled(analysis)],
                # Unsorted, since a report lists things in the order that they have here.
                "read": stored([orjson.dumps(read)]),
                "outline": stored([orjson.dumps(outline)]),
            }

        index = {
            "drawing": drawing and [drawing.lot, sorted(drawing.groups)],
            "questions": list(map(question, apart(whole))),
        }
        chunks.put(self.meeting_id, self.name, orjson.dumps(index), until)
        return index

    @speaking(SOURCE)
    def record(self, index: Json, *, outline: bool) -> Record:
        def spelled(both: list[str] | None) -> Any:
            return both and Spelled(*(partial(each_chunk, each.encode()) for each in both))

        def parts(stored: str) -> Any:
            return orjson.loads(joined(stored.encode()))

        frame, listed = self.frame, {each["number"]: each for each in index["questions"]}
        record = frame.with_reasons(
            {n for n, each in listed.items() if each["spelled"][1] and not each["spelled"][0]}
        )
        if self.by_lot:
            lot, groups = index["drawing"]
            record = unnamed.under(unnamed.Drawing(lot, set(groups)), record)
        file = holding(record, lambda number: map(spelled, listed[number]["spelled"]))
        sealed = cache(lambda: file if "came_as" in file and not self.by_lot else seal(file))
        read = holding(record, lambda n: parts(listed[n]["outline" if outline else "read"]))
        return read | {"came_as": lambda: file_pieces(sealed())}


def _in_bulk(meeting: Meeting) -> bool:
    """The pseudonyms of a file that never was a meeting are drawn from its very answers."""
    return meeting.large and (
        not meeting.imported or Frame(meeting).record["meeting"]["created_at"] is not None
    )


def record_for(meeting: Meeting, *, names: bool = False, outline: bool = False) -> Record:
    """Its file is the whole record, but it may hold only what reports read.

    An `outline` has only what the brief reads: no panel, and nothing of any one expert's results.
    """
    if not _in_bulk(meeting):
        return record_of(meeting, names=names)
    bulk = _Bulk(meeting, names=names)
    return bulk.record(bulk.index() or bulk.store(), outline=outline)


def is_ready(meeting: Meeting) -> bool:
    """Whether the bulk that its seats' brief needs is stored."""
    return _in_bulk(meeting) and _Bulk(meeting, names=False).index() is not None


def outline_if_ready(meeting: Meeting) -> Record | None:
    """Without names, for a request. Otherwise a worker prepares it, unless one has just failed."""
    if not _in_bulk(meeting):
        return record_of(meeting)
    asked = meeting.jobs.filter(kind=Job.Kind.RECORD)
    if asked.filter(status__in=Job.PENDING).exists():
        return None
    bulk = _Bulk(meeting, names=False)
    if index := bulk.index():
        return bulk.record(index, outline=True)
    if not asked.filter(due_at__gt=timezone.now() - _RETRY_AFTER).exists():
        with changing(meeting.pk, over=True) as change:
            jobs.create_job(change, Job.Kind.RECORD)
    return None
