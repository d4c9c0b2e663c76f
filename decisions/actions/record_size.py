"""Keeping a meeting's record small enough to import. No answer, close or decision is refused."""

from collections.abc import Collection, Sequence

from decisions.actions.change import Change
from decisions.errors import Conflict
from decisions.kinds.kind import mean_bytes
from decisions.method import limits
from decisions.models import Meeting, Round, Seat

# Beside each mention of an option, a record has at least so many bytes of something else.
_BESIDE_A_NAME = 3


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


def renamed(change: Change, before: Collection[str], after: Collection[str]) -> None:
    """The record calls an option by its latest name in every round, so a longer one swells it."""
    old, new = (mean_bytes(names) + _BESIDE_A_NAME for names in (before, after))
    if new <= old or not change.question.round:
        return
    change.save(record_bytes=change.meeting.record_bytes * new // old)
    if change.meeting.record_bytes > limits.PLANNED_RECORD_BYTES:
        raise Conflict(
            "So long a name could take the meeting's record past its limit of %(limit)s MB. "
            "Put the rest in the option's description.",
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
