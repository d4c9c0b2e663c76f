"""How many are in the room, and how many have answered."""

from django.db.models import Count, Q

from decisions.models import Meeting, Seat


def seat_counts(meeting: Meeting) -> dict[str, int]:
    entitled = Q(status__in=Seat.ENTITLED)
    current = meeting.round
    answered = Q(answered_round=current.number if current and current.voided is None else -1)
    counts = meeting.seats.aggregate(
        seats=Count("status", filter=entitled),
        invited=Count("status", filter=Q(status=Seat.Status.INVITED)),
        joined=Count("status", filter=Q(status=Seat.Status.SEATED)),
        waiting=Count("status", filter=Q(status=Seat.Status.WAITING)),
        online=Count("online_until", filter=entitled),
        answered=Count("status", filter=entitled & answered),
        dissenting=Count("dissented_at"),
    )
    return {**counts, "missing": counts["seats"] - counts["answered"]}
