"""The Celery app, and its worker."""

import threading
from typing import Any

from celery import Celery

# Our jobs manage their own database connections; Celery's Django fix-up would close the pool.
app = Celery("lsgdm", include=["decisions.tasks"], fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
# Without this, other threads would publish to Celery's default AMQP address.
app.set_default()

# Threads, so that a round never waits behind a report, and NumPy's work is not copied around.
WORKER_OPTIONS: dict[str, Any] = {
    "pool": "threads",
    "without_gossip": True,
    "without_mingle": True,
    "without_heartbeat": True,
}


def start_worker_thread() -> None:
    """Run a worker inside this process, for the embedded set-up."""

    def work() -> None:
        app.WorkController(concurrency=4, **WORKER_OPTIONS).start()

    threading.Thread(target=work, name="celery", daemon=True).start()
