"""Who is online. It is a lease, so that a web process which dies takes nobody's word with it."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from django.db.models import Case, F, TextField, Value, When
from django.utils import timezone

from decisions.actions import seats
from decisions.actions.change import changing
from decisions.models import Seat

LEASE = timedelta(seconds=45)


def _language_in(here: Mapping[str, str]) -> Case:
    stated = {code: {s for s in here if here[s] == code} for code in set(here.values()) - {""}}
    cases = (When(pk__among=those, then=Value(code)) for code, those in stated.items())
    return Case(*cases, default=F("language"), output_field=TextField())


def record_presence(meeting_id: str, here: Mapping[str, str], gone: Collection[str]) -> None:
    """`here` has the language that each seat has stated. An empty one changes nothing."""
    with changing(meeting_id, over=True) as change:
        Seat.objects.filter(pk__among=gone).update(online_until=None)
        present = Seat.objects.filter(pk__among=here).exclude(status=Seat.Status.REMOVED)
        present.update(online_until=timezone.now() + LEASE, language=_language_in(here))
        seats.take_up(change, list(here))


def expire_presence() -> None:
    lapsed = Seat.objects.filter(online_until__lt=timezone.now())
    for meeting_id in set(lapsed.values_list("meeting", flat=True)):
        with changing(meeting_id, over=True):
            lapsed.filter(meeting=meeting_id).update(online_until=None)
