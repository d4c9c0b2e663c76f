"""Putting mail to experts in the queue. `outbox` sends it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import QuerySet
from django.utils import timezone

from decisions.actions.change import Change, changing
from decisions.errors import Conflict
from decisions.models import Seat
from decisions.models.mail import Mail, Mailing
from decisions.state.mail import failed
from decisions.words import later

QUEUED, FAILED = Mail.Status.QUEUED, Mail.Status.FAILED
MALFORMED = later("This is not an email address.")


@dataclass(frozen=True)
class Sender:
    """What a worker cannot know of the moderator on whose behalf it writes."""

    site_url: str
    language: str


def require_mail() -> None:
    if not settings.MAIL_CONFIGURED:
        raise Conflict("This server sends no mail. Whoever runs it can set EMAIL_URL.")


def note_sender(change: Change, sender: Sender, **fields: Any) -> Mailing:
    fields |= {"site_url": sender.site_url, "language": sender.language}
    return Mailing.objects.update_or_create(meeting=change.meeting, defaults=fields)[0]


def is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return True


def queue(change: Change, seats: QuerySet[Seat], purpose: str, round: int = 0) -> set[str]:
    """Gives the seats to which one is on its way. Nobody gets two at once about the same thing."""
    waiting = set(
        change.meeting.mail.filter(status=QUEUED, round=round).values_list("seat", flat=True)
    )
    addresses = dict(seats.exclude(email="").order_by("number").values_list("pk", "email"))
    valid = {seat for seat, address in addresses.items() if is_address(address)}
    fresh = [seat for seat in addresses if seat not in waiting]
    Mail.objects.bulk_create(
        Mail(
            meeting_id=change.meeting.pk,
            seat_id=seat,
            purpose=purpose,
            round=round,
            place=place,
            **({} if seat in valid else {"status": FAILED, "problem": MALFORMED.as_json()}),
        )
        for place, seat in enumerate(fresh)
    )
    return valid


def send_links(
    meeting_id: str, sender: Sender, seat_ids: Collection[str], purpose: str
) -> set[str]:
    """Gives the seats to which one is on its way.

    Even with none to send, the sender is noted, for the mail of a long round.
    """
    if not settings.MAIL_CONFIGURED:
        return set()
    with changing(meeting_id, over=True) as change:
        note_sender(change, sender)
        return queue(change, change.meeting.seats.filter(pk__among=seat_ids), purpose)


def retry(meeting_id: str, who: User, sender: Sender) -> int:
    """Queue again what failed, to each seat's address as it now is. It cancels no link."""
    require_mail()
    with changing(meeting_id, who, over=True) as change:
        note_sender(change, sender)
        now, again = timezone.now(), failed(meeting_id)
        if count := again.update(status=QUEUED, at=now, due_at=now, attempts=0, problem=None):
            change.log("mail_retried", count=count)
        return count
