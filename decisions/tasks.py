"""The Celery tasks. What they are to do is in the database, so a message can be repeated."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from celery import shared_task
from django.conf import settings
from django.db import close_old_connections, connection

from decisions import child, heap
from decisions.actions import deleting, jobs, outbox, results
from decisions.errors import OUTAGE, Conflict, Interrupted, NotFound
from decisions.method.errors import InputError
from decisions.models import Job
from decisions.words import later, speaking
from decisions.words.catalogue import SOURCE

# A job that keeps killing its worker must not take the others down for ever.
ATTEMPTS = 20
# Files can take minutes. So few are made at once that a round always finds a thread free.
FILES = (Job.Kind.EXPORT, Job.Kind.DIAGNOSTICS, Job.Kind.RECORD)
FILES_AT_ONCE = 2

logger = logging.getLogger(__name__)
_room_for_files = threading.Semaphore(FILES_AT_ONCE)


@shared_task(name="decisions.run_job")
def run_job(job_id: str) -> None:
    close_old_connections()
    try:
        job = jobs.queued(job_id)
        if job and job.kind not in FILES:
            _run(job, results.work)
        elif job and _make_file(job):
            jobs.enqueue_next(*FILES)
    except OUTAGE as error:
        logger.warning("Job %s will be tried again, as the database failed: %s", job_id, error)
    except NotFound:
        logger.info("The meeting of job %s was deleted", job_id)


@shared_task(name="decisions.send_mail")
def send_mail() -> None:
    if not settings.MAIL_CONFIGURED:
        logger.warning("Mail is waiting, but this worker has no EMAIL_URL")
        return
    close_old_connections()
    try:
        if (turn := outbox.Turn()).take():
            with _leased(turn.renew):
                turn.send()
    except OUTAGE as error:
        logger.warning("Mail will be tried again, as the database failed: %s", error)


@contextmanager
def _if_free(room: threading.Semaphore) -> Iterator[bool]:
    """A job that finds no room stays queued, and takes up no thread meanwhile."""
    taken = room.acquire(blocking=False)
    try:
        yield taken
    finally:
        if taken:
            room.release()


def _make_file(job: Job) -> bool:
    """False if there was no room for it."""
    with _if_free(_room_for_files) as room:
        if not room:
            return False
        if not results.is_long(job):
            _run(job, results.work)
            return True
        with _if_free(child.turn) as turn:
            if turn:
                _run(job, partial(child.run, results.work))
            return turn


def _run(job: Job, work: Callable[[Job], bytes | None]) -> None:
    if not jobs.claim(job):
        return
    if job.attempts > ATTEMPTS:
        jobs.fail(
            job,
            later(
                "It was interrupted %(count)s times. The worker may be short of memory.",
                count=ATTEMPTS,
            ),
        )
        return
    started = time.perf_counter()
    try:
        with _leased(lambda: jobs.renew(job)), speaking(job.arguments.get("language", SOURCE)):
            output = work(job)
        jobs.finish(job, output)
    except OUTAGE:
        close_old_connections()
        with suppress(*OUTAGE):
            jobs.release(job)
        raise
    except NotFound:
        raise
    except (InputError, Conflict, Interrupted) as error:
        jobs.fail(job, error.message)
    except Exception as error:
        logger.exception("Job %s failed", job.pk)
        jobs.fail(
            job,
            later(
                "An unexpected %(error)s. The worker's log has the details.",
                error=type(error).__name__,
            ),
        )
    else:
        seconds = round(time.perf_counter() - started, 4)
        fields = {"job": job.pk, "kind": job.kind, "meeting": job.meeting_id, "seconds": seconds}
        logger.info("Job %s (%s) is done", job.pk, job.kind, extra={"fields": fields})
    # Not after a round: its advice is going out, and the firmness job follows anyway.
    if job.kind != Job.Kind.ROUND:
        deleting.tidy_memory()
        heap.give_back()


@contextmanager
def _leased(renew: Callable[[], object]) -> Iterator[None]:
    """Keep renewing the lease, so that only a dead worker's job is handed to another."""
    done = threading.Event()

    def keep() -> None:
        while not done.wait(jobs.LEASE.total_seconds() / 3):
            with suppress(*OUTAGE):
                renew()
            connection.close()

    threading.Thread(target=keep, name="lease", daemon=True).start()
    try:
        yield
    finally:
        done.set()
