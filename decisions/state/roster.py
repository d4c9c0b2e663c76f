"""Lists of people: the roster for moderators, and names to trust for experts."""

from collections import Counter
from typing import Any, Literal

import orjson
from django.db.models import Count, Q, QuerySet

from decisions import texts
from decisions.method.answers import renamed
from decisions.models import Meeting, Round, Seat
from decisions.state.paging import paged
from decisions.state.seat import seat_states

Show = Literal[
    "all", "missing", "answered", "online", "offline", "invited", "waiting", "removed", "dissenting"
]
COLLEAGUES = 30


def _matching(seats: QuerySet[Seat], search: str) -> QuerySet[Seat]:
    for word in texts.folded(search).split()[:5]:
        seats = seats.filter(sort_name__contains=word)
    return seats.order_by("sort_name", "number")


def _tags(meeting_id: str, seats: list[Seat]) -> dict[str, str]:
    """A few letters that tell apart those who share a name."""
    same = Seat.objects.filter(meeting=meeting_id, sort_name__in={s.sort_name for s in seats})
    counted = same.values_list("sort_name").annotate(seats=Count("pk")).filter(seats__gt=1)
    shared = {name for name, _ in counted}
    return {seat.pk: seat.pk[-4:] for seat in seats if seat.sort_name in shared}


def _counting(meeting: Meeting) -> Round | None:
    return meeting.round if meeting.round and meeting.round.voided is None else None


def roster(meeting: Meeting, show: Show = "all", search: str = "", page: int = 1) -> dict[str, Any]:
    current = _counting(meeting)
    entitled = Q(status__in=Seat.ENTITLED)
    answered = Q(answered_round=current.number if current else -1)
    filters = {
        "all": ~Q(status=Seat.Status.REMOVED),
        "missing": entitled & ~answered,
        "answered": entitled & answered,
        "online": entitled & Q(online_until__isnull=False),
        "offline": entitled & Q(online_until=None),
        "dissenting": Q(dissented_at__isnull=False),
    }
    found = _matching(meeting.seats.filter(filters.get(show, Q(status=show))), search)
    seats, position = paged(found, page)
    return {**position, "seats": _described(meeting, seats)}


def one_seat(meeting: Meeting, seat: Seat) -> dict[str, Any]:
    """Its line of the roster, with the opinion and advice that its own phone would show."""
    state = next(seat_states(meeting, [seat.pk]), None)
    own: dict[str, Any] = orjson.loads(state.json) if state else {}
    [line] = _described(meeting, [seat])
    return {**line, "preferences": own.get("opinion"), "advice": own.get("advice", [])}


def _described(meeting: Meeting, seats: list[Seat]) -> list[dict[str, Any]]:
    current = _counting(meeting)
    tags, names = _tags(meeting.pk, seats), meeting.options.names
    answers = current.latest_answers([seat.pk for seat in seats]) if current else {}
    result = meeting.latest_result()
    rows = {expert: row for row, expert in enumerate(result.experts)} if result else {}

    def describe(seat: Seat) -> dict[str, Any]:
        answer, row = answers.get(seat.pk), rows.get(seat.pk)
        standing = None
        if result and row is not None:
            standing = {
                "standing": result.standing[row].item(),
                "weight": result.weights[row].item(),
                "cluster": result.clustering.labels[row].item() + 1,
                "consensus": result.consensus.experts[row].item(),
            }
        return {
            "id": seat.pk,
            "name": seat.name,
            "tag": tags.get(seat.pk),
            "pseudonym": seat.pseudonym,
            "email": seat.email,
            "simulated": seat.simulated,
            "status": seat.status,
            "online": seat.online_until is not None,
            "answer": renamed(answer[0], names) if answer else None,
            "entered": bool(answer and answer[2]),
            "dissent": seat.dissent or None,
            "opinion": standing,
        }

    return [describe(seat) for seat in seats]


def colleagues(meeting_id: str, seat_id: str, search: str, chosen: list[str]) -> dict[str, Any]:
    """Names alone. `chosen` are those whom this seat has already rated."""
    others = Seat.objects.filter(meeting=meeting_id, status__in=Seat.ENTITLED).exclude(pk=seat_id)
    others = others.only("name", "sort_name")
    found = list(_matching(others, search)[: COLLEAGUES + 1])
    rated = list(_matching(others.filter(pk__in=chosen), ""))
    tags = _tags(meeting_id, found + rated)

    def listed(seats: list[Seat]) -> list[dict[str, Any]]:
        return [{"id": seat.pk, "name": seat.name, "tag": tags.get(seat.pk)} for seat in seats]

    return {
        "found": listed(found[:COLLEAGUES]),
        "more": len(found) > COLLEAGUES,
        "rated": listed(rated),
    }


def seat_names(meeting_id: str) -> dict[str, str]:
    """For moderators. Those who share a name carry the roster's tag."""
    rows = list(Seat.objects.filter(meeting=meeting_id).values_list("id", "name", "sort_name"))
    uses = Counter(sort_name for _, _, sort_name in rows)
    return {pk: f"{name} ({pk[-4:]})" if uses[key] > 1 else name for pk, name, key in rows}
