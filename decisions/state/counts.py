"""How many are in the room, and how many have answered."""

from typing import cast

from django.db.models import Count, Q

from decisions.contracts.console import SeatCounts
from decisions.models import Meeting, Seat, SeatClaim
from decisions.state.namesakes import doubled, people
from decisions.state.quorum import not_asked

# Those who have used no link, told apart by whether a moderator has brought in their answer.
NOT_COME = Q(status=Seat.Status.INVITED, answered_round=0)
ENTERED = Q(status=Seat.Status.INVITED, answered_round__gt=0)


def seat_counts(meeting: Meeting) -> SeatCounts:
    entitled = Q(status__in=Seat.ENTITLED)
    current = meeting.question.round
    answered = Q(answered_round=current.number if current and current.voided is None else -1)
    spared = Q(pk__among=not_asked(meeting.question))
    counts = meeting.seats.aggregate(
        seats=Count("status", filter=entitled),
        invited=Count("status", filter=NOT_COME),
        entered=Count("status", filter=ENTERED),
        joined=Count("status", filter=Q(status=Seat.Status.SEATED)),
        waiting=Count("status", filter=Q(status=Seat.Status.WAITING)),
        online=Count("online_until", filter=entitled),
        answered=Count("status", filter=entitled & answered),
        not_asked=Count("status", filter=entitled & spared),
        missing=Count("status", filter=entitled & ~answered & ~spared),
        any_doubted=Count("status", filter=Q(doubted=True)),
    )
    doubted = counts.pop("any_doubted")
    return {
        **cast(SeatCounts, counts),
        "dissenting": meeting.question.dissent.count() if meeting.decided else 0,
        "claims": meeting.claims.filter(SeatClaim.WAITING).count(),
        "doubles": doubled(people(meeting.pk)).count() if doubted else 0,
    }
