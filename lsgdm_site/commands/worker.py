"""`lsgdm worker`: compute rounds and reports, taking them from Redis."""

import argparse

from decisions.method.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=int, default=4, help="jobs at once (default: 4)")


def run(args: argparse.Namespace) -> int:
    import django
    from django.conf import settings

    if not settings.REDIS_URL:
        raise InputError("REDIS_URL is not set; without Redis, `lsgdm serve` has its own worker")
    django.setup()

    from lsgdm_site.celery import WORKER_OPTIONS, app

    worker = app.Worker(concurrency=args.threads, quiet=True, **WORKER_OPTIONS)
    worker.start()
    return int(worker.exitcode or 0)
