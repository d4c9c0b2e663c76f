"""Letting days pass. The stored times move back, which to the server is its clock moving on."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import psycopg

_OF_A_MEETING = {
    "decisions_round": ("opened_at", "deadline"),
    "decisions_mailing": ("quiet_until",),
    "decisions_mail": ("at", "due_at"),
}


def let_pass(site, meeting, **length):
    """For one meeting, with no outage. `length` is as for a timedelta, such as `days=2`."""
    seconds = int(timedelta(**length).total_seconds())
    if url := site.environment.get("DATABASE_URL"):
        database, earlier = psycopg.connect(url), f"{{0}} - interval '{seconds} seconds'"
    else:
        database = sqlite3.connect(site.data / "meetings.sqlite3", timeout=30)
        earlier = f"strftime('%Y-%m-%d %H:%M:%f', {{0}}, '-{seconds} seconds')"
    with closing(database):
        database.execute(
            "UPDATE decisions_meeting SET revision = revision + 1, room_revision = revision + 1 "
            f"WHERE id = '{meeting.id}'"
        )
        for table, columns in _OF_A_MEETING.items():
            moved = ", ".join(f"{column} = {earlier.format(column)}" for column in columns)
            database.execute(f"UPDATE {table} SET {moved} WHERE meeting_id = '{meeting.id}'")
        database.commit()
