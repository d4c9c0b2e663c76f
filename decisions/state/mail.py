"""What became of a meeting's mail, and when more will go."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, Max, QuerySet

from decisions.contracts.mail import MailState, SeatMail
from decisions.models import Meeting, Round, Seat
from decisions.models.mail import Mail, Mailing
from decisions.state.quorum import not_asked
from decisions.words import Message

# A round with less time than this left is a live one, and mails nobody by itself.
LONG = timedelta(hours=6)


def mailing_of(meeting_id: str) -> Mailing:
    return Mailing.objects.filter(pk=meeting_id).first() or Mailing(pk=meeting_id)


def open_round(meeting: Meeting) -> Round | None:
    current = meeting.question.round
    return current if current and current.status == Round.Status.OPEN else None


def to_remind(meeting: Meeting) -> QuerySet[Seat]:
    if (current := open_round(meeting)) is None:
        return meeting.seats.none()
    seats = meeting.seats.filter(status__in=Seat.ENTITLED, left=False).exclude(email="")
    seats = seats.exclude(answered_round=current.number)
    return seats.exclude(pk__among=not_asked(meeting.question))


def next_reminder(mailing: Mailing, current: Round | None) -> datetime | None:
    if not (current and current.deadline and current.number == mailing.long_round):
        return None
    moments = (current.deadline - timedelta(hours=hours) for hours in mailing.hours_before)
    return min((moment for moment in moments if moment > mailing.quiet_until), default=None)


def _worded(problem: dict[str, object] | None) -> str:
    return str(Message.from_json(problem)) if problem else ""


def _latest(meeting_id: str) -> QuerySet[Mail]:
    """Each seat's newest."""
    mail = Mail.objects.filter(meeting=meeting_id).exclude(seat__status=Seat.Status.REMOVED)
    return Mail.objects.filter(pk__in=mail.values("seat").annotate(last=Max("pk")).values("last"))


def failed(meeting_id: str) -> QuerySet[Mail]:
    return _latest(meeting_id).filter(status=Mail.Status.FAILED)


def mail_of(seat_ids: Collection[str]) -> dict[str, SeatMail]:
    return {
        mail.seat_id: {
            "purpose": mail.purpose,
            "status": mail.status,
            "at": mail.at,
            "problem": _worded(mail.problem),
        }
        for mail in Mail.objects.filter(seat__among=seat_ids).order_by("pk")
    }


def mail_state(meeting: Meeting) -> MailState:
    mailing = mailing_of(meeting.pk)
    counts = Counter(dict(_latest(meeting.pk).values_list("status").annotate(Count("pk"))))
    delayed = meeting.mail.filter(status=Mail.Status.QUEUED, problem__isnull=False)
    return {
        "configured": settings.MAIL_CONFIGURED,
        "per_minute": settings.MAIL_PER_MINUTE,
        "addressed": meeting.seats.filter(status__in=Seat.ENTITLED).exclude(email="").count(),
        "queued": counts[Mail.Status.QUEUED],
        "sent": counts[Mail.Status.SENT],
        "failed": counts[Mail.Status.FAILED],
        "delay": _worded(delayed.order_by("due_at").values_list("problem", flat=True).last()),
        "to_remind": to_remind(meeting).count(),
        "on_opening": mailing.on_opening,
        "hours_before": mailing.hours_before,
        "long_hours": LONG // timedelta(hours=1),
        "next_reminder": next_reminder(mailing, open_round(meeting)),
    }
