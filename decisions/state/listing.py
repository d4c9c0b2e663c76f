"""A moderator's meetings."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import Count, Q

from decisions.contracts.meetings import ListedMeeting
from decisions.contracts.question import RoundAt, RoundStatus
from decisions.models import Meeting, Question, Round, Seat
from decisions.words import listed


def _at(latest: Round) -> RoundAt:
    return {"number": latest.number, "status": cast(RoundStatus, latest.status)}


def agendas_of(meeting_ids: Collection[str]) -> dict[str, list[Any]]:
    """By meeting: each question's `title`, `skipped`, `decision`, and rounds `held`."""
    agendas = defaultdict(list)
    questions = Question.objects.filter(meeting__pk__among=meeting_ids)
    counted = questions.annotate(held=Count("rounds")).order_by("position")
    for row in counted.values_list(
        "meeting_id", "title", "skipped", "decision", "held", named=True
    ):
        agendas[row.meeting_id].append(row)
    return agendas


def meetings_of(
    moderator: User, *, archived: bool = False, most: int | None = None
) -> list[ListedMeeting]:
    meetings = list(
        Meeting.with_questions()
        .filter(moderators=moderator, archived=archived)
        .annotate(seat_count=Count("seats", filter=Q(seats__status__in=Seat.ENTITLED)))
        .order_by("-created_at")[:most]
    )
    agendas = agendas_of([meeting.pk for meeting in meetings])

    def line(meeting: Meeting) -> ListedMeeting:
        agenda, current = agendas[meeting.pk], meeting.question
        taken = [row for row in agenda if not row.skipped] or agenda
        choice = taken[-1].decision["choice"] if meeting.decided and taken[-1].decision else None
        return {
            "id": meeting.pk,
            "title": taken[0].title,
            "code": meeting.code,
            "created_at": meeting.created_at,
            "drill": meeting.drill,
            "imported": meeting.imported,
            "seats": meeting.seat_count,  # type: ignore[attr-defined]
            "questions": len(agenda),
            "position": current.position,
            "round": _at(current.round) if current.round else None,
            "ordinal": agenda[current.position - 1].held,
            "decision": listed(choice) if isinstance(choice, list) else choice,
        }

    return list(map(line, meetings))


def moderator_names() -> list[str]:
    return list(User.objects.order_by("username").values_list("username", flat=True))
