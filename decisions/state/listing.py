"""A moderator's meetings."""

from typing import cast

from django.contrib.auth.models import User
from django.db.models import Count, Q

from decisions.contracts.meetings import ListedMeeting
from decisions.contracts.question import RoundAt, RoundStatus
from decisions.models import Meeting, Round, Seat


def _at(latest: Round) -> RoundAt:
    return {"number": latest.number, "status": cast(RoundStatus, latest.status)}


def meetings_of(moderator: User, *, archived: bool = False) -> list[ListedMeeting]:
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
            "round": _at(meeting.question.round) if meeting.question.round else None,
            "decision": meeting.question.decision and meeting.question.decision["choice"],
        }
        for meeting in meetings
    ]


def moderator_names() -> list[str]:
    return list(User.objects.order_by("username").values_list("username", flat=True))
