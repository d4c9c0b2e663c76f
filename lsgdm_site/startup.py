"""What a command does before it touches meetings."""

import gc
import importlib
import logging
import os
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, Literal

import django
from django.conf import settings
from django.core import checks
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection, connections

from decisions.languages import check_catalogues
from decisions.method.errors import InputError
from decisions.words import listed, number
from lsgdm_site.configuration.checks import TAG
from lsgdm_site.serving import windows

_MIGRATION_LOCK = 0x6C7367646D
# Under the ten seconds after which Docker kills a process.
_SECONDS_TO_LEAVE = 8
# What a round and its charts would otherwise import while the room waits.
_NEEDED_BY_A_ROUND = ("method.insight", "charts", "tasks")
# With SciPy, which a process that leaves the computing to workers does without.
_NEEDED_TO_COMPUTE = ("method.communities.experts",)

logger = logging.getLogger(__name__)


def open_database(new: Literal["make", "mention", "refuse"] = "mention") -> None:
    """Set Django up and bring the database to this version. `new` is for when there is none yet."""
    # The data folder may be one that the machine's other users can enter.
    os.umask(0o077)
    check_catalogues()
    django.setup()
    logging.captureWarnings(True)
    try:
        with _in_turn():
            _migrate(new)
            # A database that is read-only refuses this, where one whose disk is full does not.
            connection.cursor().execute("DELETE FROM django_migrations WHERE id < 0")
    except (DatabaseError, sqlite3.Error) as error:
        raise unusable(error) from error
    finally:
        connections.close_all()


def unusable(error: Exception) -> InputError:
    # PostgreSQL's further lines may quote a row.
    cause = str(error).partition("\n")[0]
    if connection.vendor == "sqlite":
        hint = "check that this user can write to it and its folder, and that its disk has room"
    else:
        hint = "check DATABASE_URL, and that PostgreSQL is running and takes writes"
    return InputError(
        f"cannot use the database {connection.settings_dict['NAME']}: {cause}; {hint}"
    )


def _migrate(new: str) -> None:
    from django.db.migrations.loader import MigrationLoader

    from decisions.actions.upgrades import upgrade

    loader = MigrationLoader(connection)
    known, applied = set(loader.disk_migrations), set(loader.applied_migrations)
    if any(app == "decisions" for app, _ in applied - known):
        raise InputError("the data was written by a newer Consensus Room; upgrade this one")
    name = connection.settings_dict["NAME"]
    if not applied and new == "refuse":
        raise InputError(f"the database {name} holds nothing of Consensus Room")
    if known - applied:
        call_command("migrate", verbosity=0)
    # At every start, since one may have been cut short. It needs today's models and method.
    upgrade()
    if not applied and new == "mention":
        logger.warning(
            "Made a new, empty database, %s; if you meant one that exists, "
            "set LSGDM_DATA_DIR or DATABASE_URL as its server does",
            name,
        )


@contextmanager
def _in_turn() -> Iterator[None]:
    """Several processes may start at the same moment. Closing the connection ends a turn."""
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(settings.DATA_DIR / "starting.lock", timeout=600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield


def warn_of_mistakes() -> None:
    for mistake in checks.run_checks(tags=[TAG]):
        logger.warning("%s; %s", mistake.msg, mistake.hint)


def load_the_method(*, computes: bool = True) -> None:
    for name in _NEEDED_BY_A_ROUND + _NEEDED_TO_COMPUTE * computes:
        importlib.import_module(f"decisions.{name}")
    # Babel reads a language's conventions when it first words a list.
    listed([number(1), number(2)])


def leave_soon(**signal: Any) -> None:
    """Exit even if a job is long or a part hangs. What is unfinished is safe in the database."""
    timer = threading.Timer(_SECONDS_TO_LEAVE, os._exit, [0])
    timer.daemon = True
    timer.start()


def prepare_for_a_large_room() -> None:
    """Tune the process for thousands of sockets. Call it once everything is imported."""
    if sys.platform == "win32":
        windows.keep_accepting()
    else:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 10_240 if sys.platform == "darwin" else 65_536
        wanted = most if hard == resource.RLIM_INFINITY else min(hard, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    # A thread that computes must not keep the sockets waiting for the interpreter.
    sys.setswitchinterval(0.001)
    # Each socket is some hundred objects that live long; rescanning them stalls a burst.
    gc.freeze()
    gc.set_threshold(20_000, 2, 1000)
