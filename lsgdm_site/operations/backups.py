"""Copies of the embedded database, taken and put back through SQLite while the server runs."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings

from decisions.method.errors import InputError
from lsgdm_site import startup

# More changes than a meeting can take between the start of a restore and its end.
_MARGIN = 1_000_000


def _live() -> Path:
    database = settings.DATABASES["default"]
    if not str(database["ENGINE"]).endswith("sqlite3"):
        raise InputError("DATABASE_URL names PostgreSQL; use its own pg_dump and pg_restore")
    return Path(str(database["NAME"]))


def _open(path: Path) -> closing[sqlite3.Connection]:
    """Only a file that exists, where SQLite by itself would make one."""
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=30))


def _highest_revision(path: Path) -> int | None:
    """None where the file holds no meetings' database."""
    with suppress(sqlite3.Error), _open(path) as database:
        [revision] = database.execute("SELECT max(revision) FROM decisions_meeting").fetchone()
        return int(revision or 0)
    return None


@contextmanager
def _copy_of(source: Path, folder: Path) -> Iterator[Path]:
    """A checked copy as of one moment, in one file that only this user can read."""
    with tempfile.TemporaryDirectory(prefix=".lsgdm-", dir=folder) as scratch:
        draft = Path(scratch) / "copy.sqlite3"
        draft.touch(0o600)
        with _open(source) as original, _open(draft) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise InputError(f"{source}: the database is damaged")
        yield draft


@contextmanager
def _failing_as(what: str, hint: str = "") -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"{what}: {getattr(error, 'strerror', None) or error}{hint}") from None


def back_up(target: Path) -> None:
    live = _live()
    if not live.exists():
        raise InputError(f"there is no database at {live}; is LSGDM_DATA_DIR the server's?")
    with _failing_as(f"{target}: cannot make the backup"):
        taken = target.exists() and target.stat().st_size
        if taken and (target.samefile(live) or _highest_revision(target) is None):
            raise InputError(f"{target}: it exists and is not a backup; choose another name")
        with _copy_of(live, target.parent) as draft:
            os.replace(draft, target)


def restore(source: Path) -> Path | None:
    """Gives the file that keeps what was replaced, if there was anything."""
    live = _live()
    if not source.is_file():
        raise InputError(f"{source}: there is no such file")
    if (backed_up := _highest_revision(source)) is None:
        raise InputError(f"{source}: it cannot be read as a backup of Consensus Room")
    # The database that is being replaced may be lost, so the clock stands in for it: no meeting
    # averages a change every millisecond.
    floor = max(int(time.time() * 1000), max(backed_up, _highest_revision(live) or 0) + _MARGIN)
    with _failing_as(f"{source}: cannot be restored"), _copy_of(source, live.parent) as draft:
        _prepare(draft, floor)
        kept = None
        hint = "; if it is damaged, stop the server, move it and its -wal file away, and try again"
        with _failing_as(f"cannot replace {live}", hint):
            if live.exists():
                kept = live.with_name(f"before-restore-{floor}.sqlite3")
                kept.touch(0o600)
                _overwrite(kept, live)
            live.touch(0o600)
            _overwrite(live, draft)
    return kept


def _overwrite(target: Path, source: Path) -> None:
    """In one transaction, so whoever has `target` open sees all of the old or all of the new."""
    with _open(source) as original, _open(target) as copy:
        original.backup(copy)


def _prepare(draft: Path, floor: int) -> None:
    """Point this process's Django at the copy, to migrate and amend it before anyone sees it."""
    from django.db import connections

    connections["default"].settings_dict["NAME"] = draft
    startup.open_database()

    from decisions.actions import upkeep

    upkeep.resume_after_restore(floor)
    connections.close_all()
