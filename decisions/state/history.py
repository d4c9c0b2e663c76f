"""For moderators: the log in words, the reasons by name, and jobs."""

from typing import Any

from decisions.contracts.history import JobProgress, ListedReason, LogLine, LogPage, ReasonPage
from decisions.models import Job, Meeting
from decisions.reports.labels import UNLISTED
from decisions.reports.log_words import describe
from decisions.state import record
from decisions.state.authors import author
from decisions.state.paging import paged
from decisions.state.reasons import all_reasons
from decisions.state.room import Room
from decisions.state.roster import name_lookup, seat_names


def log(meeting: Meeting, page: int) -> LogPage:
    entries, position = paged(record.log_of(meeting)[::-1], page)
    names = seat_names(meeting.pk)

    def name_of(seat: str) -> str:
        here = record.imported_seat_id(meeting.pk, seat) if meeting.imported else seat
        return names.get(here) or str(UNLISTED)

    def line(entry: Any) -> LogLine:
        return {
            "at": entry["at"],
            "who": entry["who"],
            "event": entry["event"],
            "detail": entry["detail"],
            "question": entry.get("question"),
            "text": describe(entry, name_of),
        }

    return {**position, "entries": [line(entry) for entry in entries]}


def reasons(meeting: Meeting, page: int, *, only_shown: bool, about: str | None) -> ReasonPage:
    sides = Room.of(meeting).facts["reasons"]
    read_out = {text for side in sides for text in (*side["texts"], *side["against"]["texts"])}
    names = name_lookup(meeting.pk)
    listed: list[ListedReason] = [
        {
            **r,
            **author(meeting.question, r["seat"], names),
            "shown": r["text"] in read_out and not r["hidden"],
        }
        for r in all_reasons(meeting.question)
        if about in (None, r["side"])
    ]
    found, position = paged([r for r in listed if r["shown"] or not only_shown], page)
    return {**position, "reasons": found}


def job(job: Job) -> JobProgress:
    return {"id": job.pk, "status": job.status, "progress": job.progress, "error": job.error}
