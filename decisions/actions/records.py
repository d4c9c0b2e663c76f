"""Bringing a record back as a read-only meeting, and releasing one whole.

An imported file is kept beside its rows, since it is exported as it came.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import orjson
from django.contrib.auth.models import User

from decisions import child, texts
from decisions.actions import chunks
from decisions.actions.change import Change, changing, writing
from decisions.actions.unpacking import Unpacked, question_from, save_rows, tidy
from decisions.formats.record_questions import alone, apart, each_question
from decisions.formats.record_schema import Record
from decisions.formats.record_versions import VERSION
from decisions.method.errors import InputError
from decisions.models import (
    ImportedRecord,
    Meeting,
)
from decisions.models.chunk import joined
from decisions.reports.record import (
    different_figure,
    first_difference,
    read_record,
    record_bytes,
)
from decisions.state.record import record_for_an_inquiry
from decisions.words import shown

logger = logging.getLogger(__name__)


def import_record(owner: User, data: bytes) -> Meeting:
    """Nobody can reach the meeting until the last write, which makes `owner` its moderator."""
    meeting = Meeting(imported=True, owner=owner, chair=owner, record_bytes=len(data))
    try:
        if meeting.large:
            meeting = child.run_in_turn(_store, meeting, data)
        else:
            _store(meeting, data)
        with writing():
            meeting.moderators.add(owner)
            Change(meeting, owner).log("record_imported")
    except Exception:
        with writing():
            Meeting.objects.filter(pk=meeting.pk).delete()
        raise
    return meeting


def _store(meeting: Meeting, data: bytes) -> Meeting:
    record = read_record(data)
    if difference := first_difference(record):
        raise InputError(
            "This record does not recompute, so it was not imported: %(difference)s",
            difference=difference,
        )
    source = record["meeting"]
    meeting.briefing = texts.printable(source["briefing"])
    meeting.groups = tidy(source.get("groups", []))
    meeting.drill, meeting.time_zone = source["drill"], source["time_zone"]
    # Before the lock is taken: playing the rounds again takes seconds in a large meeting.
    unpacked = [
        Unpacked(question_from(meeting, position, one), alone(one))
        for position, one in enumerate(apart(record), 1)
    ]
    kept = _kept(record)
    # A large one goes in by many short writes, between which other meetings have their turn.
    with nullcontext() if meeting.large else writing():
        meeting.save(force_insert=True)
        kept["record"] = chunks.for_a_column(meeting.pk, kept["record"])
        file = chunks.for_a_column(meeting.pk, data)
        ImportedRecord.objects.create(meeting=meeting, data=file, **kept)
        save_rows(meeting, record["meeting"], unpacked)
    # Without the rows that hang on it, which are not to be sent to another process.
    return Meeting.current(meeting.pk)


@contextmanager
def release_record(meeting_id: str) -> Iterator[bytes]:
    """For the operator. The log says so, unless what is done with the record fails."""
    if not Meeting.objects.filter(pk=meeting_id).exists():
        raise InputError("there is no meeting %(id)s", id=shown(meeting_id))
    yield record_bytes(record_for_an_inquiry(Meeting.current(meeting_id)))
    with changing(meeting_id, over=True) as change:
        if change.meeting.questions.exclude(lot="").exists():
            change.log("whole_record_released")


def upgrade_imported() -> None:
    earlier = ImportedRecord.objects.filter(format__lt=VERSION)
    for meeting_id in list(earlier.values_list("meeting", flat=True)):
        try:
            record = read_record(joined(earlier.get(meeting=meeting_id).data))
        except InputError as error:
            logger.warning("The imported meeting %s cannot be read: %s", meeting_id, error)
            continue
        question, unpacked = Meeting.current(meeting_id).question, None
        # The first release kept only the file, and gave such a meeting no rules.
        if not question.stored_settings:
            if different_figure(record):
                # Only the file then has the results: others must not pass for the room's.
                record = record | {"panel": None, "analysis": None}
            unpacked = Unpacked(question, record)
        with writing():
            if earlier.filter(meeting=meeting_id).update(**_kept(record)) and unpacked:
                save_rows(unpacked.meeting, record["meeting"], [unpacked])


def _kept(record: Record) -> dict[str, Any]:
    kept = each_question(record, lambda one: one | {"analysis": None})
    del kept["came_as"]
    return {"record": orjson.dumps(kept), "format": VERSION}
