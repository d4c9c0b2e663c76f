"""For moderators: the log in words, the reasons by name, and jobs."""

from typing import Any

from decisions.models import Job, Meeting
from decisions.reports.labels import UNLISTED
from decisions.reports.log_words import describe
from decisions.state import record
from decisions.state.paging import paged
from decisions.state.reasons import all_reasons
from decisions.state.room import Room
from decisions.state.roster import seat_names


def log(meeting: Meeting, page: int) -> dict[str, Any]:
    entries, position = paged(record.log_of(meeting)[::-1], page)
    names = seat_names(meeting.pk)

    def name_of(seat: str) -> str:
        here = record.imported_seat_id(meeting.pk, seat) if meeting.imported else seat
        return names.get(here, UNLISTED)

    return {**position, "entries": [{**e, "text": describe(e, name_of)} for e in entries]}


def reasons(meeting: Meeting, page: int, *, only_shown: bool) -> dict[str, Any]:
    read_out = {text for side in Room.of(meeting).facts["reasons"] for text in side["texts"]}
    listed = [
        {**reason, "shown": reason["text"] in read_out and not reason["hidden"]}
        for reason in all_reasons(meeting.question)
    ]
    found, position = paged([r for r in listed if r["shown"] or not only_shown], page)
    names = seat_names(meeting.pk)
    return {**position, "reasons": [{**r, "name": names[r["seat"]]} for r in found]}


def job(job: Job) -> dict[str, Any]:
    return {"id": job.pk, "status": job.status, "progress": job.progress, "error": job.error}
