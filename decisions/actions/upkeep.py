"""Writes that concern the whole database, and no one meeting."""

from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.db.models import F, Min
from django.utils import timezone

from decisions.actions import throttle
from decisions.actions.change import Change, writing
from decisions.models import Failure, Job, Link, Meeting, Reason, Result, Round


def probe_database(write: bool) -> None:
    """Raise unless it answers. A full disk still lets it be read, so only a write shows that."""
    if write:
        with writing():
            Failure.objects.create(key="probe").delete()
    # A disk that is nearly full may take that trifle, and still refuse a round's result.
    if Job.objects.filter(status=Job.Status.QUEUED).exclude(error="").exists():
        raise OperationalError("a worker could not store its result")


def forget_expired() -> None:
    now = timezone.now()
    with writing():
        Session.objects.filter(expire_date__lte=now).delete()
        Link.objects.filter(expires_at__lte=now).delete()
        Failure.objects.filter(at__lte=now - throttle.WINDOW).delete()


def resume_after_restore(floor: int) -> None:
    """Amend a SQLite backup, so that nothing remembered from after it is taken for part of it.

    `floor` is above every revision and every id that has ever been given out.
    """
    with writing(), connection.cursor() as cursor:
        # Pages ignore a state that is older than the one they hold.
        Meeting.objects.update(revision=floor, room_revision=floor)
        # Each process keeps results by id, and a job under way holds the id of its round.
        shift = floor - (Result.objects.aggregate(first=Min("pk"))["first"] or 0)
        Result.objects.update(id=F("id") + shift)
        for model in (Meeting, Reason):
            model.objects.update(result=F("result") + shift)
        cursor.execute("UPDATE sqlite_sequence SET seq = max(seq, %s)", [floor])
        # A deadline that has passed since would close the round before anyone could answer again.
        Round.objects.filter(status=Round.Status.OPEN).update(deadline=None)
        # A link that has been used since must not work a second time.
        Link.objects.all().delete()
        for meeting in Meeting.objects.filter(decision__isnull=True, imported=False):
            Change(meeting, None).log("backup_restored")
