"""The life of a job. A worker holds one on a short lease; the sweep takes back any that lapses."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from decisions.access import access_job
from decisions.actions.broker import courier
from decisions.actions.change import Change, changing, writing
from decisions.errors import Conflict, Throttled
from decisions.models import Job
from decisions.words import Message, language, later

LEASE = timedelta(seconds=6)
REQUEUE_AFTER = timedelta(seconds=3)
KEEP_OUTPUT = timedelta(hours=1)
PENDING_PER_MEETING = 20


def _enqueue_on_commit(job_id: str) -> None:
    transaction.on_commit(partial(courier.enqueue, job_id), robust=True)


def create_job(change: Change, kind: str, *, after: float = 0, **arguments: Any) -> Job:
    """`after` is seconds to hold it back for; the sweep then enqueues it."""
    wait = timedelta(seconds=after) if after else REQUEUE_AFTER
    job = change.meeting.jobs.create(kind=kind, arguments=arguments, due_at=timezone.now() + wait)
    if not after:
        _enqueue_on_commit(job.pk)
    return job


def request_job(meeting_id: str, who: User | None, kind: str, **arguments: Any) -> Job:
    """A job that somebody asked for, and whose output they will fetch."""
    with changing(meeting_id, who, over=True) as change:
        jobs = change.meeting.jobs
        if jobs.filter(status__in=Job.PENDING).count() >= PENDING_PER_MEETING:
            raise Throttled("Several files are being made already. Wait for those first.")
        return create_job(change, kind, **{"language": language(), **arguments})


def queued(job_id: str) -> Job | None:
    return Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).first()


def claim(job: Job) -> bool:
    """False where another delivery of its message got there first."""
    now = timezone.now()
    # By now its console says that no worker has it, and must be told otherwise.
    late = now - job.created_at > REQUEUE_AFTER
    with changing(job.meeting_id, over=True) if late else writing():
        claimed = Job.objects.filter(pk=job.pk, status=Job.Status.QUEUED).update(
            status=Job.Status.RUNNING, due_at=now + LEASE, attempts=F("attempts") + 1, problem=None
        )
    job.attempts += 1
    return bool(claimed)


def release(job: Job) -> None:
    """Give it back to the sweep. It was not the job's fault, so the attempt does not count."""
    with writing():
        Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING).update(
            status=Job.Status.QUEUED,
            due_at=timezone.now() + REQUEUE_AFTER,
            attempts=job.attempts - 1,
            problem=later("The database would not take its result.").as_json(),
        )


def enqueue_next(*kinds: str) -> None:
    """The longest waiting, now that a worker has room for it."""
    waiting = Job.objects.filter(kind__in=kinds, status=Job.Status.QUEUED).order_by("created_at")
    if job_id := waiting.values_list("pk", flat=True).first():
        courier.enqueue(job_id)


def renew(job: Job, **fields: Any) -> None:
    with writing():
        Job.objects.filter(pk=job.pk, status__in=Job.PENDING).update(
            status=Job.Status.RUNNING, due_at=timezone.now() + LEASE, **fields
        )


def finish(job: Job, output: bytes | None) -> None:
    with writing():
        jobs = Job.objects.filter(pk=job.pk)
        if output is None:
            jobs.delete()
        else:
            due = timezone.now() + KEEP_OUTPUT
            jobs.update(status=Job.Status.DONE, progress=1, output=output, due_at=due)


def fail(job: Job, problem: Message) -> None:
    with changing(job.meeting_id, over=True):
        # Another worker may have taken it over, and finished.
        pending = Job.objects.filter(pk=job.pk, status__in=Job.PENDING)
        pending.update(status=Job.Status.FAILED, problem=problem.as_json())


def retry(meeting_id: str, who: User, job_id: str) -> None:
    with changing(meeting_id, who, over=True) as change:
        if access_job(meeting_id, job_id).status != Job.Status.FAILED:
            raise Conflict("Only a job that failed can be tried again.")
        change.meeting.jobs.filter(pk=job_id).update(
            status=Job.Status.QUEUED, problem=None, attempts=0, due_at=timezone.now()
        )


def sweep_jobs() -> None:
    """Enqueue what no worker has, and drop outputs that have been kept long enough."""
    now = timezone.now()
    due = Job.objects.filter(status__in=[*Job.PENDING, Job.Status.DONE], due_at__lte=now)
    for job_id, meeting_id, status in due.values_list("pk", "meeting", "status"):
        # As a change to the meeting, so that its console learns that no worker has the job.
        with changing(meeting_id, over=True) as change:
            if status == Job.Status.DONE:
                due.filter(pk=job_id).delete()
            elif due.filter(pk=job_id).update(
                status=Job.Status.QUEUED, due_at=now + REQUEUE_AFTER, problem=None
            ):
                _enqueue_on_commit(job_id)
            else:
                change.discard()
