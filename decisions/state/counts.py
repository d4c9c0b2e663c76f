"""How many are in the room, and how many have answered."""

from django.db.models import Count, Q

from decisions.models import Meeting, Seat, SeatClaim
from decisions.state.namesakes import counted_twice, doubled_keys

# Those who have used no link, told apart by whether a moderator has brought in their answer.
NOT_COME = Q(status=Seat.Status.INVITED, answered_round=0)
ENTERED = Q(status=Seat.Status.INVITED, answered_round__gt=0)


def seat_counts(meeting: Meeting) -> dict[str, int]:
    entitled = Q(status__in=Seat.ENTITLED)
    current = meeting.question.round
    answered = Q(answered_round=current.number if current and current.voided is None else -1)
    counts = meeting.seats.aggregate(
        seats=Count("status", filter=entitled),
        invited=Count("status", filter=NOT_COME),
        entered=Count("status", filter=ENTERED),
        joined=Count("status", filter=Q(status=Seat.Status.SEATED)),
        waiting=Count("status", filter=Q(status=Seat.Status.WAITING)),
        online=Count("online_until", filter=entitled),
        answered=Count("status", filter=entitled & answered),
        any_doubted=Count("status", filter=Q(doubted=True)),
        any_merged=Count("merged_into"),
    )
    doubted, merged = counts.pop("any_doubted"), counts.pop("any_merged")
    return {
        **counts,
        "missing": counts["seats"] - counts["answered"],
        "dissenting": meeting.question.dissent.count() if meeting.decided else 0,
        "claims": meeting.claims.filter(SeatClaim.WAITING).count(),
        "doubles": doubled_keys(meeting).count() if doubted else 0,
        "counted_twice": len(counted_twice(meeting)) if merged else 0,
    }
