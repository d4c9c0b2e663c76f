"""`lsgdm worker`: compute rounds and reports, taking them from Redis."""

import argparse
import threading
import warnings

from decisions import heap
from decisions.method.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It reads DATABASE_URL and REDIS_URL. Start one for each core that you spare."


def run(args: argparse.Namespace) -> int:
    from celery import signals
    from django.conf import settings

    from lsgdm_site import startup

    if not settings.REDIS_URL:
        raise InputError("REDIS_URL is not set; without Redis, `lsgdm serve` has its own worker")
    heap.share_one_heap()
    startup.open_database()
    startup.warn_of_mistakes()
    startup.load_the_method()

    from lsgdm_site.celery import WORKER_OPTIONS, app
    from lsgdm_site.operations import health

    signals.worker_ready.connect(health.announce_worker)
    asked_to_stop = threading.Event()
    signals.worker_shutting_down.connect(startup.leave_soon)
    signals.worker_shutting_down.connect(lambda **signal: asked_to_stop.set(), weak=False)
    # It is about pickled messages, which we do not accept, and names an option that we lack.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    worker = app.Worker(quiet=True, **WORKER_OPTIONS)
    worker.start()
    # Celery counts Ctrl-C as a failure.
    return 0 if asked_to_stop.is_set() else int(worker.exitcode or 0)
