"""The Celery app, and its worker."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery, signals
from django.conf import settings

# Our jobs manage their own database connections, which Celery's Django fix-up would close.
app = Celery("lsgdm", include=["decisions.tasks"], fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
# Without this, other threads would publish to Celery's default AMQP address.
app.set_default()

# Threads, so that NumPy's work is not copied around. `tasks` keeps most of them free for rounds.
WORKER_OPTIONS: dict[str, Any] = {
    "pool": "threads",
    "concurrency": 6,
    "without_gossip": True,
    "without_mingle": True,
    "without_heartbeat": True,
}


@signals.setup_logging.connect
def _keep_our_logging(**signal: Any) -> None:
    """Having any receiver stops Celery from setting up logging of its own."""


@contextmanager
def embedded_worker() -> Iterator[None]:
    """A worker inside this process, for the set-up without Redis."""
    worker = app.WorkController(**WORKER_OPTIONS)
    threading.Thread(target=worker.start, name="celery", daemon=True).start()
    try:
        yield
    finally:
        # Python waits for the jobs under way. The others stay in the database for the next start.
        if worker.consumer.task_consumer:
            worker.consumer.cancel_task_queue(settings.CELERY_TASK_DEFAULT_QUEUE)
