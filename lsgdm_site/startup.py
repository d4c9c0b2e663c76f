"""What a command does before it touches meetings."""

import gc
import sys

import django
from django.core.management import call_command
from django.db import DatabaseError, connection, connections

from decisions.method.errors import InputError

_MIGRATION_LOCK = 0x6C7367646D


def open_database() -> None:
    """Set Django up and bring the database to this version."""
    django.setup()
    try:
        if connection.vendor == "postgresql":
            _migrate_in_turn()
        else:
            call_command("migrate", verbosity=0)
    except DatabaseError as error:
        cause = " ".join(str(error).split())
        raise InputError(f"cannot open the database: {cause}") from error
    finally:
        connections.close_all()


def _migrate_in_turn() -> None:
    """Several web processes may start at the same moment."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            call_command("migrate", verbosity=0)
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def prepare_for_a_large_room() -> None:
    """Tune the process for thousands of sockets. Call it once everything is imported."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 10_240 if sys.platform == "darwin" else 65_536
        wanted = most if hard == resource.RLIM_INFINITY else min(hard, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    # A thread that computes must not keep the sockets waiting for the interpreter.
    sys.setswitchinterval(0.001)
    # Each socket is some hundred objects that live long; rescanning them stalls a burst.
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
