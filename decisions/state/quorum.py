"""Who has taken part in the open round, by the rules that its result will apply."""

import math
from datetime import datetime, timedelta

import numpy as np
import orjson
from django.db.models import Max
from django.utils import timezone

from decisions.method.answers import renamed
from decisions.method.opinions import TOLERANCE
from decisions.method.panel import RoundInput
from decisions.method.room import gather
from decisions.method.rounds import counted_without_answering
from decisions.models import Meeting, Round, Seat

# With the door open, those inside are everyone once nobody has joined for this long.
QUIET_DOOR = timedelta(minutes=1)


def _entitled(meeting: Meeting) -> dict[str, int]:
    """By seat, the last round that it answered."""
    return dict(meeting.seats.filter(status__in=Seat.ENTITLED).values_list("pk", "answered_round"))


def counted_already(meeting: Meeting, current: Round) -> set[str]:
    """Who counts without answering: nothing is asked of them, or the last round was short."""
    result = meeting.latest_result()
    if result is None:
        return set()
    counted = counted_without_answering(result, current.kind)
    return {result.experts[row] for row in np.flatnonzero(counted)}


def quorum(meeting: Meeting) -> dict[str, int]:
    seats, current = _entitled(meeting), meeting.round
    answered: set[str] = set()
    abstained: set[str] = set()
    counted: set[str] = set()
    is_open = bool(current and current.status == Round.Status.OPEN)
    if current and is_open:
        answered = {seat for seat, last in seats.items() if last == current.number}
        ever = current.answers.filter(body__contains='"abstain"').values_list("seat", flat=True)
        latest = current.latest_answers(set(ever))
        abstained = {seat for seat in answered & latest.keys() if "abstain" in latest[seat][0]}
        counted = (answered | (counted_already(meeting, current) & seats.keys())) - abstained
    return {
        "open": is_open,
        "seats": len(seats),
        "needed": math.ceil(meeting.settings.quorum * len(seats) - TOLERANCE),
        "counted": len(counted),
        "answered": len(answered),
        "abstained": len(abstained),
    }


def has_an_opinion(meeting: Meeting, current: Round) -> bool:
    """Whether anyone would hold one at the close. Without, there is nothing to compute."""
    seats, result = _entitled(meeting), meeting.latest_result()
    held = seats.keys() & (result.experts if result else ())
    if any(seats[seat] != current.number for seat in held):
        return True
    offered = {option.key: option.key for option in meeting.options.offered}
    # The first answer nearly always settles it, so the rest are never read.
    for seat, body in current.answers.order_by("-id").values_list("seat", "body").iterator(50):
        if seats.pop(seat, None) is not None and "abstain" not in (answer := orjson.loads(body)):
            alone = RoundInput(tuple(offered), {seat: renamed(answer, offered)})
            if seat in held or gather(None, alone).experts:
                return True
    return False


def more_may_come(meeting: Meeting, current: Round) -> bool:
    """Whether it is too soon to take those who have a seat for the whole room."""
    if meeting.locked:
        return False
    seats = meeting.seats.filter(status__in=Seat.ENTITLED)
    # Only those who came with the code have an address. The invited were expected.
    newcomers = seats.filter(joined_at__gt=current.opened_at).exclude(address="")
    last: datetime | None = newcomers.aggregate(last=Max("joined_at"))["last"]
    if last is None:
        return seats.count() < 2
    return seats.count() < 3 or timezone.now() - last < QUIET_DOOR


def is_complete(meeting: Meeting, current: Round) -> bool:
    """Everyone of whom the round asks something has answered."""
    seats = _entitled(meeting)
    silent = {seat for seat, last in seats.items() if last != current.number}
    return (
        len(silent) < len(seats)
        and silent <= counted_already(meeting, current)
        and not more_may_come(meeting, current)
    )
