"""Who is online. It is a lease, so that a web process which dies takes nobody's word with it."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from decisions.actions import seats
from decisions.actions.change import changing
from decisions.models import Seat

LEASE = timedelta(seconds=45)


def record_presence(meeting_id: str, here: Collection[str], gone: Collection[str]) -> None:
    with changing(meeting_id, over=True) as change:
        Seat.objects.filter(pk__among=gone).update(online_until=None)
        present = Seat.objects.filter(pk__among=here).exclude(status=Seat.Status.REMOVED)
        present.update(online_until=timezone.now() + LEASE)
        seats.take_up(change, list(here))


def expire_presence() -> None:
    lapsed = Seat.objects.filter(online_until__lt=timezone.now())
    for meeting_id in set(lapsed.values_list("meeting", flat=True)):
        with changing(meeting_id, over=True):
            lapsed.filter(meeting=meeting_id).update(online_until=None)
