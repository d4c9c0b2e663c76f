"""The frame around every write to a meeting: one at a time, logged, and announced after commit."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import F

from decisions.actions import intent
from decisions.actions.distinct import require_distinct_in
from decisions.actions.nudge import nudge
from decisions.errors import Conflict
from decisions.models import LogEntry, Meeting, Question, Seat
from decisions.reports.log_sentences import OF_THE_MEETING
from decisions.state.wording import by_language

# SQLite has one writer and makes the others poll. Queueing here hands over at once instead.
_SQLITE_WRITER = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    turn = _SQLITE_WRITER if connection.vendor == "sqlite" else nullcontext()
    with turn, transaction.atomic():
        yield


@dataclass
class Change:
    meeting: Meeting
    who: User | None

    def __post_init__(self) -> None:
        if self.who:
            intent.require_first_time(self.meeting, self.who)

    @property
    def revision(self) -> int:
        return self.meeting.revision

    @property
    def question(self) -> Question:
        return self.meeting.question

    def log(self, event: str, about: Question | None = None, /, **detail: Any) -> None:
        """`about` is a question that the sender named. Otherwise they meant the current one."""
        if (about or self.question).anonymous and event not in OF_THE_MEETING:
            detail.pop("seat", None)
            detail["anonymous"] = True
        if self.who:
            intent.require_seen(self.meeting, self.who, event, detail, about)
        LogEntry.objects.create(
            meeting=self.meeting,
            revision=self.revision,
            who=self.who.username if self.who else None,
            event=event,
            question=(about or self.question).number,
            detail=detail,
        )

    def save(self, **fields: Any) -> None:
        for name, value in fields.items():
            setattr(self.meeting, name, value)
        self.meeting.save(update_fields=list(fields))

    def tell_room(self, **fields: Any) -> None:
        """Save `fields`, and have every seat's state sent again."""
        self.save(room_revision=self.revision, **fields)

    def save_question(self, question: Question | None = None, **fields: Any) -> None:
        """Save `fields` on the current question or another, and tell the room."""
        question = question or self.question
        for name, value in fields.items():
            setattr(question, name, value)
        if fields.keys() & {"stored_options", "stored_settings"}:
            require_distinct_in(by_language(self.meeting), question)
        question.save(update_fields=list(fields))
        self.tell_room()

    def tell_seats(self, seats: Collection[str], **fields: Any) -> None:
        """Save `fields` on these seats, and have their states sent again."""
        Seat.objects.filter(pk__among=seats).update(revision=self.revision, **fields)

    def discard(self) -> None:
        """There was nothing to do after all, so the revision stays as it was."""
        transaction.set_rollback(True)

    def require_undecided(self) -> None:
        if self.meeting.decided:
            raise Conflict("The decision has been recorded, so this meeting is over.")
        self.require_writable()

    def require_writable(self) -> None:
        if self.meeting.imported:
            raise Conflict("This meeting was imported from a record, and is read-only.")
        if self.meeting.archived:
            raise Conflict("This meeting is archived.")


@contextmanager
def changing(meeting_id: str, who: User | None = None, *, over: bool = False) -> Iterator[Change]:
    """Write to a meeting. `over` allows one that is decided, archived or imported.

    Raising the revision comes first because it locks the row, on every database. So an answer and
    a close happen one after the other, and whatever is read inside is still true at the commit.
    """
    with writing():
        Meeting.objects.filter(pk=meeting_id).update(revision=F("revision") + 1)
        change = Change(Meeting.current(meeting_id), who)
        if not over:
            change.require_undecided()
        transaction.on_commit(partial(nudge, meeting_id), robust=True)
        yield change
