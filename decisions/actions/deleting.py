"""Deleting a meeting for good: from the database, and from wherever else the server keeps it."""

import logging
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

from django.contrib.auth.models import User
from django.db import connection, transaction

from decisions import kept
from decisions.actions.change import changing
from decisions.errors import Forbidden
from decisions.models import Answer, DeletedMeeting

# Each restore keeps what it replaced beside the database, under a name that begins so.
KEPT_BY_RESTORE = "before-restore-"

logger = logging.getLogger(__name__)


def delete_meeting(meeting_id: str, who: User) -> None:
    with changing(meeting_id, who, over=True) as change:
        if change.meeting.owner_id != who.pk:
            raise Forbidden("Only the moderator who created a meeting can delete it.")
        # One statement for the bulk, which Django would otherwise delete seat by seat.
        Answer.objects.filter(round__meeting=meeting_id).delete()
        change.meeting.delete()
        DeletedMeeting.objects.create(pk=meeting_id)
        transaction.on_commit(partial(kept.forget, [meeting_id]))
        if connection.vendor == "sqlite":
            transaction.on_commit(partial(_leave_no_trace, meeting_id))


def tidy_memory() -> None:
    """Of what this process keeps, drop what is past the bound, or another process has deleted."""
    kept.trim()
    if held := kept.meetings():
        deleted = DeletedMeeting.objects.filter(pk__among=held).values_list("pk", flat=True)
        if gone := set(deleted):
            kept.forget(gone)


def _leave_no_trace(meeting_id: str) -> None:
    live = Path(connection.settings_dict["NAME"])
    for file in (live, *live.parent.glob(f"{KEPT_BY_RESTORE}*.sqlite3")):
        try:
            _scrub(file, meeting_id)
        except sqlite3.Error as error:
            logger.warning("Traces of a deleted meeting may remain in %s: %s", file, error)


def _scrub(file: Path, meeting_id: str) -> None:
    """In SQL that fits any version's tables, since an earlier one may have written the file."""
    with closing(sqlite3.connect(file, timeout=30)) as database:
        with database:
            if database.execute("DELETE FROM decisions_meeting WHERE id=?", [meeting_id]).rowcount:
                while orphans := database.execute("PRAGMA foreign_key_check").fetchall():
                    for table, row, *_ in orphans:
                        database.execute(f'DELETE FROM "{table}" WHERE rowid=?', [row])
        # Even with secure_delete, rows that once moved between pages leave copies behind.
        database.execute("VACUUM")
        [blocked, *_] = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if blocked:
            raise sqlite3.OperationalError("another program is reading it")
