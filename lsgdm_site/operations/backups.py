"""Copies of the embedded database, taken and put back through SQLite while the server runs."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from decisions.method.errors import InputError
from lsgdm_site import startup

if TYPE_CHECKING:
    from decisions.actions.restoring import Restored, Rights

# More changes than a meeting can take between the start of a restore and its end.
_MARGIN = 1_000_000
_MEETINGS = "SELECT id FROM decisions_meeting"
_REVISIONS = "SELECT revision FROM decisions_meeting"
# The microsecond at which a database was made, which every copy of it shares.
_ORIGIN = "SELECT min(applied) FROM django_migrations"


def _live() -> Path:
    if connection.vendor != "sqlite":
        raise InputError(
            "DATABASE_URL names PostgreSQL; use its own pg_dump and pg_restore, then `lsgdm resume`"
        )
    return Path(str(settings.DATABASES["default"]["NAME"])).resolve()


def _open(path: Path) -> closing[sqlite3.Connection]:
    """Only a file that exists, where SQLite by itself would make one."""
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=30))


def _found(path: Path, query: str) -> set[Any]:
    """Nothing, where the file has no such table or cannot be read."""
    with suppress(sqlite3.Error), _open(path) as database:
        return {value for [value] in database.execute(query)}
    return set()


def _is_ours(path: Path) -> bool:
    return bool(_found(path, "SELECT count(*) FROM decisions_meeting"))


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


def back_up(target: Path) -> int:
    """Gives the number of meetings in the backup."""
    live, place = _live(), target.resolve()
    if not live.exists():
        raise InputError(f"there is no database at {live}; is LSGDM_DATA_DIR the server's?")
    with _failing_as(f"{target}: cannot make the backup"), _copy_of(live, place.parent) as draft:
        if not _found(draft, "SELECT id FROM auth_user"):
            raise InputError(f"the database at {live} is empty; is LSGDM_DATA_DIR the server's?")
        if objection := _loss_by_replacing(place, draft, live):
            raise InputError(f"{target}: {objection}; choose another name")
        os.replace(draft, place)
    return len(_found(place, _MEETINGS))


def _loss_by_replacing(target: Path, draft: Path, live: Path) -> str | None:
    if str(target) in (f"{live}{suffix}" for suffix in ("", "-wal", "-shm", "-journal")):
        return "it is part of the live database, and is not a backup"
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return None
    # A database that has served is in WAL mode, and a backup never is.
    if not (target.is_file() and _is_ours(target)) or "wal" in _found(
        target, "PRAGMA journal_mode"
    ):
        return "it exists and is not a backup"
    if _found(target, _ORIGIN) != _found(draft, _ORIGIN):
        return f"it is a backup of another database than {live}"
    deleted = _found(draft, "SELECT id FROM decisions_deletedmeeting")
    if _found(target, _MEETINGS) - _found(draft, _MEETINGS) - deleted:
        return f"it holds meetings that {live} has lost"
    return None


def restore(source: Path) -> tuple["Restored", Path | None]:
    """Also gives the file that keeps what was replaced, if there was anything."""
    live = _live()
    if not source.is_file():
        raise InputError(f"{source}: there is no such file")
    if not _is_ours(source):
        raise InputError(f"{source}: it cannot be read as a backup of Consensus Room")
    floor = _above(*_found(source, _REVISIONS), *_found(live, _REVISIONS))
    with (
        _failing_as(f"{source}: cannot be restored"),
        _copy_of(source, live.parent) as draft,
        # Windows cannot remove a draft that is still open.
        closing(connection),
    ):
        _use(draft)
        from decisions.actions import deleting, restoring

        replaced = _rights_in(live)
        _use(draft)
        restored = restoring.resume(floor, replaced)
        # It also leaves no trace of the meetings that stay deleted.
        connection.cursor().execute("VACUUM")
        connection.close()
        kept = (
            live.with_name(f"{deleting.KEPT_BY_RESTORE}{floor}.sqlite3") if live.exists() else None
        )
        hint = "; if it is damaged, stop the server, move it and its -wal file away, and try again"
        with _failing_as(f"cannot replace {live}", hint):
            if kept:
                _keep(live, kept)
            _overwrite(live, draft)
    return restored, kept


def resume_postgresql(replaced_name: str | None) -> "Restored":
    """Amend the database that pg_restore has filled. `replaced_name` is on the same server."""
    if connection.vendor != "postgresql":
        raise InputError("this follows pg_restore; for the embedded database, use `lsgdm restore`")
    name = connection.settings_dict["NAME"]
    if replaced_name == name:
        raise InputError(f"{name} is the restored database; name the one that it replaces")
    _use(replaced_name or name)
    from decisions.actions import restoring

    replaced = restoring.Rights.read() if replaced_name else None
    _use(name)
    return restoring.resume(_above(), replaced)


def _above(*revisions: int) -> int:
    """The database that is being replaced may be lost, so the clock stands in for it: no meeting
    averages a change every millisecond.
    """
    return max(int(time.time() * 1000), max(revisions, default=0) + _MARGIN)


def _use(database: Path | str) -> None:
    """Point this process's Django at another database, and bring that to this version."""
    connection.close()
    connection.settings_dict["NAME"] = database
    startup.open_database(new="refuse")


def _rights_in(live: Path) -> "Rights | None":
    """From a copy, since the live file may be an earlier version's. None if it cannot be read."""
    from decisions.actions.restoring import Rights

    if not _is_ours(live):
        return None
    with tempfile.TemporaryDirectory(prefix=".lsgdm-", dir=live.parent) as scratch:
        copy = Path(scratch) / "live.sqlite3"
        _overwrite(copy, live)
        with suppress(InputError, DatabaseError), closing(connection):
            _use(copy)
            return Rights.read()
    return None


def _keep(live: Path, kept: Path) -> None:
    try:
        _overwrite(kept, live)
    except BaseException:
        kept.unlink(missing_ok=True)
        raise


def _overwrite(target: Path, source: Path) -> None:
    """In one transaction, so whoever has `target` open sees all of the old or all of the new."""
    target.touch(0o600)
    with _open(source) as original, _open(target) as copy:
        original.backup(copy)
