"""A moderator's meetings."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Q

from decisions.models import Meeting, Seat


def meetings_of(moderator: User, *, archived: bool = False) -> list[dict[str, Any]]:
    meetings = (
        Meeting.with_questions()
        .filter(moderators=moderator, archived=archived)
        .annotate(seat_count=Count("seats", filter=Q(seats__status__in=Seat.ENTITLED)))
        .order_by("-created_at")
    )
    return [
        {
            "id": meeting.pk,
            "title": meeting.title,
            "code": meeting.code,
            "created_at": meeting.created_at,
            "drill": meeting.drill,
            "imported": meeting.imported,
            "seats": meeting.seat_count,
            "round": meeting.question.round
            and {"number": meeting.question.round.number, "status": meeting.question.round.status},
            "decision": meeting.question.decision and meeting.question.decision["choice"],
        }
        for meeting in meetings
    ]


def moderator_names() -> list[str]:
    return list(User.objects.order_by("username").values_list("username", flat=True))
