"""How near the open round is to its quorum, by the rule that its result will apply."""

import math

import numpy as np

from decisions.method.opinions import TOLERANCE
from decisions.method.rounds import counted_without_answering
from decisions.models import Meeting, Round, Seat


def _counted_already(meeting: Meeting, current: Round) -> set[str]:
    """Who counts without answering: nothing is asked of them, or the last round was short."""
    result = meeting.latest_result()
    if result is None:
        return set()
    counted = counted_without_answering(result, current.kind)
    return {result.experts[row] for row in np.flatnonzero(counted)}


def quorum(meeting: Meeting) -> dict[str, int]:
    seats = dict(meeting.seats.filter(status__in=Seat.ENTITLED).values_list("pk", "answered_round"))
    current = meeting.round
    answered: set[str] = set()
    abstained: set[str] = set()
    counted: set[str] = set()
    is_open = bool(current and current.status == Round.Status.OPEN)
    if current and is_open:
        answered = {seat for seat, last in seats.items() if last == current.number}
        ever = current.answers.filter(body__contains='"abstain"').values_list("seat", flat=True)
        latest = current.latest_answers(set(ever))
        abstained = {seat for seat in answered & latest.keys() if "abstain" in latest[seat][0]}
        counted = (answered | (_counted_already(meeting, current) & seats.keys())) - abstained
    return {
        "open": is_open,
        "seats": len(seats),
        "needed": math.ceil(meeting.settings.quorum * len(seats) - TOLERANCE),
        "counted": len(counted),
        "answered": len(answered),
        "abstained": len(abstained),
    }
