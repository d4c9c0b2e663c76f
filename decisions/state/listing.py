"""A moderator's meetings."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Q

from decisions.models import Seat


def meetings_of(moderator: User, *, archived: bool = False) -> list[dict[str, Any]]:
    meetings = (
        moderator.meetings.filter(archived=archived)
        .select_related("round")
        .defer("round__terms")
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
            "round": meeting.round
            and {"number": meeting.round.number, "status": meeting.round.status},
            "decision": meeting.decision and meeting.decision["choice"],
        }
        for meeting in meetings
    ]


def moderator_names() -> list[str]:
    return list(User.objects.order_by("username").values_list("username", flat=True))
