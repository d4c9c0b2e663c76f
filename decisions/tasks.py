"""The one Celery task. What it is to do is in the database, so its message can be repeated."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from celery import shared_task
from django.db import InterfaceError, OperationalError, close_old_connections, connection

from decisions.actions import jobs
from decisions.actions.results import WORK
from decisions.errors import NotFound
from decisions.method.errors import InputError
from decisions.models import Job

# A job that keeps killing its worker must not take the others down for ever.
ATTEMPTS = 20

logger = logging.getLogger(__name__)


@shared_task(name="decisions.run_job")
def run_job(job_id: str) -> None:
    close_old_connections()
    try:
        if job := jobs.claim(job_id):
            _run(job)
    except (OperationalError, InterfaceError) as error:
        logger.warning("Job %s will be tried again, as the database failed: %s", job_id, error)
    except NotFound:
        logger.info("The meeting of job %s was deleted", job_id)
    finally:
        close_old_connections()


def _run(job: Job) -> None:
    if job.attempts > ATTEMPTS:
        jobs.fail(job, f"It was interrupted {ATTEMPTS} times. The worker may be short of memory.")
        return
    try:
        with _leased(job):
            output = WORK[job.kind](job, lambda share: jobs.renew(job, progress=share))
    except (OperationalError, InterfaceError, NotFound):
        raise
    except InputError as error:
        jobs.fail(job, str(error))
    except Exception as error:
        logger.exception("Job %s failed", job.pk)
        jobs.fail(job, f"An unexpected {type(error).__name__}. The worker's log has the details.")
    else:
        jobs.finish(job, output)


@contextmanager
def _leased(job: Job) -> Iterator[None]:
    """Keep renewing the lease, so that only a dead worker's job is handed to another."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(jobs.LEASE.total_seconds() / 3):
            with suppress(OperationalError, InterfaceError):
                jobs.renew(job)
            connection.close()

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        done.set()
