"""What comes next in a meeting.

What a moderator has asked for and no result has used yet is read from the log, so voiding a round
brings it back by itself.
"""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from decisions.method.result import RoundKind
from decisions.models import Meeting, Round
from decisions.state.quorum import more_may_come

_NEW_FACTS = ("update_posted", "fresh_look_asked")
_NEW_OPTIONS = ("option_added", "option_withdrawn")


@dataclass(frozen=True)
class Pending:
    recluster: bool
    waived: list[str]


def last_counted(meeting: Meeting) -> tuple[int, int]:
    """The revisions at which the latest counted round opened and closed."""
    rounds = Round.objects.filter(result=meeting.result_id) if meeting.result_id else None
    if rounds is None:
        return 0, 0
    opened, closed = rounds.values_list("opened_revision", "closed_revision").get()
    return opened, closed or 0


def pending(meeting: Meeting) -> Pending:
    _, closed = last_counted(meeting)
    asked = meeting.log.filter(revision__gt=closed, event__in=("recluster_asked", "penalty_waived"))
    entries = list(asked.values_list("event", "detail"))
    return Pending(
        recluster=any(event == "recluster_asked" for event, _ in entries),
        waived=[detail["seat"] for event, detail in entries if event == "penalty_waived"],
    )


def facts_changed(meeting: Meeting, during: Round) -> bool:
    changes = meeting.log.filter(event__in=_NEW_FACTS + _NEW_OPTIONS)
    return changes.filter(revision__gt=during.opened_revision).exists()


def next_kind(meeting: Meeting) -> RoundKind:
    result = meeting.latest_result()
    if result is None:
        return "first"
    opened, closed = last_counted(meeting)
    # Some will have answered before an update that came while their round was open.
    update = Q(event="update_posted", revision__gt=opened)
    change = Q(event__in=_NEW_FACTS + _NEW_OPTIONS, revision__gt=closed)
    return "fresh" if meeting.log.filter(update | change).exists() else result.outcome.next_round


def next_step(meeting: Meeting, seats: int, failed_job: str | None) -> dict[str, Any]:
    """The one thing that the console should offer now."""
    current, result = meeting.round, meeting.latest_result()
    if failed_job:
        return {"action": "retry", "job": failed_job}
    if current and current.status == Round.Status.COMPUTING:
        return {"action": "wait"}
    if meeting.decision or meeting.imported or meeting.archived:
        return {"action": "report"}
    if current and current.status == Round.Status.OPEN:
        held = current.close_when_complete and more_may_come(meeting, current)
        return {"action": "close", "round": current.number, "more_may_come": held}
    if not seats:
        return {"action": "invite"}
    kind = next_kind(meeting)
    step = {"action": "open", "round": current.number + 1 if current else 1, "kind": kind}
    if result and result.outcome.decide and kind != "fresh":
        return {**step, "action": "decide", "why": result.outcome.decide}
    return step
