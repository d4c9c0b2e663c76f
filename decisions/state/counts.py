"""How many are in the room, and how many have answered."""

from collections import Counter

from django.db.models import Count, Q

from decisions.contracts.console import SeatCounts
from decisions.models import Meeting, Round, Seat, SeatClaim
from decisions.state.namesakes import doubled, people
from decisions.state.quorum import not_asked

# Those who have used no link, told apart by whether a moderator has brought in their answer.
NOT_COME = Q(status=Seat.Status.INVITED, answered_round=0)
ENTERED = Q(status=Seat.Status.INVITED, answered_round__gt=0)


def seat_counts(meeting: Meeting) -> SeatCounts:
    """From one plain grouping: a console asks for each answer, and filters are slow to compile."""
    current = meeting.question.round
    number = current.number if current and current.voided is None else -1
    groups = meeting.seats.values_list("status", "answered_round", "doubted")
    counts: Counter[str] = Counter()
    for status, last, doubted, size, online in groups.annotate(Count("pk"), Count("online_until")):
        invited = "entered" if last else "invited"
        counts[invited if status == Seat.Status.INVITED else status] += size
        counts["doubted"] += size * doubted
        if status in Seat.ENTITLED:
            counts.update(seats=size, online=online, answered=size * (last == number))
    spared = []
    if unasked := not_asked(meeting.question):
        seats = meeting.seats.filter(pk__among=unasked, status__in=Seat.ENTITLED)
        spared = list(seats.values_list("answered_round", flat=True))
    begun = 0
    if current and current.asks is not None and current.status == Round.Status.OPEN:
        partly = meeting.seats.filter(status__in=Seat.ENTITLED).exclude(answered_round=number)
        begun = partly.filter(pk__in=current.standing_answers.values("seat")).count()
    return {
        "seats": counts["seats"],
        "invited": counts["invited"],
        "entered": counts["entered"],
        "joined": counts[Seat.Status.SEATED],
        "waiting": counts[Seat.Status.WAITING],
        "online": counts["online"],
        "answered": counts["answered"],
        "begun": begun,
        "not_asked": len(spared),
        "missing": counts["seats"] - counts["answered"] - (len(spared) - spared.count(number)),
        "dissenting": meeting.question.dissent.count() if meeting.decided else 0,
        "claims": meeting.claims.filter(SeatClaim.WAITING).count(),
        "doubles": doubled(people(meeting.pk)).count() if counts["doubted"] else 0,
    }
