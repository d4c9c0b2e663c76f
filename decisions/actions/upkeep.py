"""Writes that concern the whole database, and no one meeting."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone

from decisions.actions import throttle
from decisions.actions.change import writing
from decisions.models import Failure, Job, Link, Meeting


def probe_database(write: bool) -> None:
    """Raise unless it answers. A full disk still lets it be read, so only a write shows that."""
    if write:
        with writing():
            Failure.objects.create(key="probe").delete()
    # A disk that is nearly full may take that trifle, and still refuse a round's result.
    if Job.objects.filter(status=Job.Status.QUEUED).filter(problem__isnull=False).exists():
        raise OperationalError("a worker could not store its result")


def forget_expired() -> None:
    now = timezone.now()
    with writing():
        Session.objects.filter(expire_date__lte=now).delete()
        Link.objects.filter(expires_at__lte=now).delete()
        Failure.objects.filter(at__lte=now - throttle.WINDOW).delete()
        # What an import had written when its server stopped.
        begun = Meeting.objects.filter(imported=True, created_at__lte=now - timedelta(hours=1))
        begun.filter(moderators=None).delete()
