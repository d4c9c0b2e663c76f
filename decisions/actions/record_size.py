"""Keeping a meeting's record small enough to import. No answer, close or decision is refused."""

from collections.abc import Sequence

from decisions.errors import Conflict
from decisions.method import limits
from decisions.models import Meeting, Round, Seat


def _seats_that_fit(meeting: Meeting, asks: Sequence[str] | None) -> int:
    question = meeting.question
    names = [o.name for o in question.options.offered if asks is None or o.key in asks]
    spare = max(0, limits.PLANNED_RECORD_BYTES - meeting.record_bytes)
    return spare // question.kind.most_recorded(names)


def _seats_taken(meeting: Meeting) -> int:
    """With those at the door, who may be let in at any moment."""
    return meeting.seats.exclude(status=Seat.Status.REMOVED).count()


def require_room(meeting: Meeting, asks: Sequence[str] | None) -> None:
    """For a round about these options' keys, or about every option."""
    if _seats_taken(meeting) > _seats_that_fit(meeting, asks):
        raise Conflict(
            "With so many seats and options, this round could take the meeting's record past its "
            "limit of %(limit)s MB. Withdraw some options, record the decision, or go on in a new "
            "meeting.",
            limit=limits.PLANNED_RECORD_BYTES // 2**20,
        )


def most_seats(meeting: Meeting) -> int:
    """While a round is open, whoever comes may answer it."""
    current = meeting.question.round
    if current and current.status == Round.Status.OPEN:
        return min(limits.EXPERTS, _seats_that_fit(meeting, current.asks))
    return limits.EXPERTS


def room_for(meeting: Meeting, count: int) -> int:
    """How many of `count` latecomers fit."""
    most = most_seats(meeting)
    if meeting.seats_made + count <= most:
        return count
    return max(0, min(count, most - _seats_taken(meeting)))
