"""Who has taken part in the open round, by the rules that its result will apply."""

import math
from datetime import datetime, timedelta
from itertools import islice
from typing import cast

import orjson
from django.db.models import Max
from django.utils import timezone

from decisions.contracts.meetings import Quorum
from decisions.kinds.parts import Stored
from decisions.method.opinions import TOLERANCE
from decisions.models import Meeting, Question, Round, Seat
from decisions.privacy.few import SMALLEST_SHOWN

# With the door open, those inside are everyone once nobody has joined for this long.
QUIET_DOOR = timedelta(minutes=1)


def _entitled(question: Question) -> dict[str, int]:
    """By seat, the last round that it answered."""
    seats = Seat.objects.filter(meeting=question.meeting_id, status__in=Seat.ENTITLED)
    return dict(seats.values_list("pk", "answered_round"))


def _counted_already(question: Question, current: Round) -> set[str]:
    """Who counts without answering: nothing is asked of them, or the last round was short."""
    result = question.latest_result()
    return question.kind.excused(result, current.kind) if result else set()


def not_asked(question: Question) -> set[str]:
    """The seats for which the open round does not wait. An anonymous one waits for all."""
    current, result = question.round, question.latest_result()
    if not question.anonymous and result and current and current.status == Round.Status.OPEN:
        return question.kind.not_asked(result, current.kind)
    return set()


def _abstaining(current: Round) -> set[str]:
    ever = current.answers.filter(abstains=True).values("seat")
    answers = current.answers.filter(seat__in=ever).order_by("id").values_list("seat", "abstains")
    return {seat for seat, at_last in dict(answers).items() if at_last}


def quorum(question: Question) -> Quorum:
    seats, current = _entitled(question), question.round
    answered: set[str] = set()
    abstained: set[str] = set()
    counted = 0
    is_open = bool(current and current.status == Round.Status.OPEN)
    if current and is_open:
        answered = {seat for seat, last in seats.items() if last == current.number}
        counted = len(answered)
    # As each answer came, these would tell something of it.
    if current and is_open and not question.anonymous:
        abstained = answered & _abstaining(current)
        counted = len((answered | (_counted_already(question, current) & seats.keys())) - abstained)
        if question.kind.itemwise:
            counted = question.kind.fewest_counted(
                question.asked(), current.latest_answers(), seats
            )
    return {
        "open": is_open,
        "seats": len(seats),
        "needed": math.ceil(question.settings["quorum"] * len(seats) - TOLERANCE),
        "counted": counted,
        "answered": len(answered),
        "abstained": len(abstained),
        "closable": bool(current and is_open and closable(question, current)),
    }


def closable(question: Question, current: Round) -> bool:
    """Whether anyone would hold an opinion at the close. Without, there is nothing to compute.

    An anonymous round needs three new ones: fewer could be read off the change in the result.
    """
    seats, asked = _entitled(question), question.asked()
    held = seats.keys() & (asked.result.experts if asked.result else ())
    if not question.anonymous and any(seats[seat] != current.number for seat in held):
        return True
    if question.anonymous and question.kind.itemwise:
        # A comment alone is no rating, and only finished lists give every item its three.
        held, seats = set(), {seat: last for seat, last in seats.items() if last == current.number}
    # The first answers nearly always settle it, so the rest are never read.
    latest_first = current.standing_answers.order_by("-id").values_list(
        "seat", "abstains", "body", "revision"
    )
    opinions = (
        seat in held
        or question.kind.gives_opinion(
            asked, Stored(orjson.loads(cast(str, body)), revision, False)
        )
        for seat, abstains, body, revision in latest_first.iterator(50)
        if seats.pop(seat, None) is not None and not abstains
    )
    needed = SMALLEST_SHOWN if question.anonymous else 1
    return len(list(islice(filter(None, opinions), needed))) == needed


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
    seats = _entitled(meeting.question)
    silent = {seat for seat, last in seats.items() if last != current.number}
    return (
        len(silent) < len(seats)
        and silent <= not_asked(meeting.question)
        and not more_may_come(meeting, current)
    )
