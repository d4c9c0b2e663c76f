"""Opening, closing and voiding rounds, and recording the decision."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from decisions import texts
from decisions.actions import jobs
from decisions.actions.change import Change, changing
from decisions.errors import Conflict, NotFound
from decisions.method import limits
from decisions.models import Job, Meeting, Result, Round, Seat
from decisions.state import agenda

OPEN, COMPUTING, CLOSED = Round.Status.OPEN, Round.Status.COMPUTING, Round.Status.CLOSED


def _round(change: Change, number: int) -> Round:
    current = change.meeting.round
    if current is None or not 1 <= number <= current.number:
        raise NotFound(f"There is no round {number}.")
    return current if number == current.number else change.meeting.rounds.get(number=number)


def begin_round(
    change: Change,
    *,
    seconds: int | None = None,
    close_when_complete: bool = False,
    fresh_look: bool = False,
) -> int:
    meeting, last = change.meeting, change.meeting.round
    if last and last.status == OPEN:
        raise Conflict(f"Round {last.number} is still open. Close it first.")
    if last and last.status == COMPUTING:
        raise Conflict(f"Round {last.number} is still being computed.")
    number = last.number + 1 if last else 1
    if number > limits.ROUNDS:
        raise Conflict(f"A meeting takes at most {limits.ROUNDS} rounds.")
    result = meeting.latest_result()
    if fresh_look and result:
        change.log("fresh_look_asked")
    opened = meeting.rounds.create(
        number=number,
        kind=agenda.next_kind(meeting),
        deadline=timezone.now() + timedelta(seconds=seconds) if seconds else None,
        close_when_complete=close_when_complete,
        opened_revision=change.revision,
    )
    change.tell_room(round=opened)
    change.log(
        "round_opened",
        round=number,
        kind=opened.kind,
        seconds=seconds,
        past_max_rounds=bool(result and result.played >= meeting.settings.max_rounds),
    )
    return number


def open_round(meeting_id: str, who: User, **how: Any) -> int:
    with changing(meeting_id, who) as change:
        return begin_round(change, **how)


def extend_round(meeting_id: str, who: User, number: int, seconds: int) -> None:
    """Add to the time left, or start a timer where there was none."""
    with changing(meeting_id, who) as change:
        current, now = _round(change, number), timezone.now()
        if current.status != OPEN:
            raise Conflict(f"Round {number} has closed.")
        current.deadline = max(current.deadline or now, now) + timedelta(seconds=seconds)
        current.save(update_fields=["deadline"])
        change.tell_room()
        change.log("round_extended", round=number, seconds=seconds)


def _has_nothing_to_compute(change: Change, current: Round) -> bool:
    entitled = current.answers.filter(seat__status__in=Seat.ENTITLED)
    return change.meeting.result_id is None and not entitled.exists()


def _close(change: Change, current: Round, cause: str) -> None:
    """Fix the round's terms. Whatever changes from here on belongs to the next round."""
    meeting = change.meeting
    seats = list(meeting.seats.values_list("id", "status", "answered_round"))
    entitled = [(seat, last) for seat, status, last in seats if status in Seat.ENTITLED]
    absent = [seat for seat, last in entitled if last != current.number]
    pending = agenda.pending(meeting)
    terms: dict[str, Any] = {
        "number": current.number,
        "alternatives": [option.key for option in meeting.options.offered],
        "added": {option.key: option.added for option in meeting.options.offered},
        "settings": meeting.stored_settings,
        "seats": len(entitled),
        "absent": absent,
        "removed": [seat for seat, status, _ in seats if status == Seat.Status.REMOVED],
        "fresh_look": current.kind == "fresh",
        "excused": current.kind == "revision" and agenda.facts_changed(meeting, current),
        "recluster": pending.recluster,
        "waived": pending.waived,
    }
    meeting.rounds.filter(pk=current.pk, status=OPEN).update(
        status=COMPUTING, terms=terms, closed_at=timezone.now(), closed_revision=change.revision
    )
    change.tell_room()
    change.log(
        "round_closed",
        round=current.number,
        cause=cause,
        answered=len(entitled) - len(absent),
        seats=len(entitled),
    )
    jobs.create_job(change, Job.Kind.ROUND, round=current.pk)


def close_round(meeting_id: str, who: User, number: int) -> None:
    """Safe to repeat."""
    with changing(meeting_id, who, over=True) as change:
        current = _round(change, number)
        if current.status != OPEN:
            change.discard()
        elif _has_nothing_to_compute(change, current):
            raise Conflict("Nobody has answered yet, so there is nothing to compute.")
        else:
            _close(change, current, "moderator")


def close_due_rounds() -> None:
    """Those past their deadline, and those that were to close once everyone had answered."""
    seats = Seat.objects.filter(meeting=OuterRef("meeting"), status__in=Seat.ENTITLED)
    complete = Exists(seats) & ~Exists(seats.exclude(answered_round=OuterRef("number")))
    overdue = Q(deadline__lte=timezone.now())
    due = Round.objects.filter(overdue | Q(complete, close_when_complete=True), status=OPEN)
    for meeting_id in due.values_list("meeting", flat=True):
        with changing(meeting_id, over=True) as change:
            # It may have been extended or closed since it was found.
            current = due.filter(meeting=meeting_id).first()
            if current is None:
                change.discard()
            elif _has_nothing_to_compute(change, current):
                due.filter(pk=current.pk).update(deadline=None)
                change.tell_room()
            else:
                late = current.deadline and current.deadline <= timezone.now()
                _close(change, current, "deadline" if late else "everyone")


def _void(change: Change, voided: Round, reason: str) -> None:
    meeting = change.meeting
    meeting.rounds.filter(pk=voided.pk).update(
        voided=reason, status=CLOSED, closed_at=voided.closed_at or timezone.now()
    )
    meeting.jobs.filter(kind=Job.Kind.ROUND).delete()
    counted = Result.objects.filter(meeting=meeting, round__voided=None).order_by("round__number")
    change.tell_room(result_id=counted.values_list("pk", flat=True).last())
    change.log("round_voided", round=voided.number, reason=reason)
    if meeting.result_id:
        jobs.create_job(change, Job.Kind.INSIGHT)


def void_round(meeting_id: str, who: User, number: int, reason: str) -> None:
    """The meeting goes back to where it stood before that round. The record keeps both."""
    reason = texts.paragraph(reason, "The reason for voiding")
    with changing(meeting_id, who) as change:
        voided = _round(change, number)
        if voided.voided is not None:
            change.discard()
        elif change.meeting.rounds.filter(number__gt=number, voided=None).exists():
            raise Conflict(f"Later rounds build on round {number}. Void those first.")
        else:
            _void(change, voided, reason)


def _standing_verdict(meeting: Meeting) -> dict[str, Any]:
    result = meeting.latest_result()
    if result is None:
        return {"round": None, "verdict": None, "recommended": None}
    best = result.outcome.recommended
    return {
        "round": result.number,
        "verdict": result.outcome.verdict,
        "recommended": None if best is None else meeting.options.names[result.alternatives[best]],
    }


def record_decision(meeting_id: str, who: User, choice: str, reason: str) -> None:
    """At any time. An open round is closed first, so that no saved answer goes uncounted."""
    choice = texts.line(choice, "The decision")
    reason = texts.paragraph(reason, "The reason for the decision")
    with changing(meeting_id, who) as change:
        meeting, current = change.meeting, change.meeting.round
        option = meeting.options.named(choice)
        decision = {
            "choice": option.name if option else choice,
            "reason": reason,
            "by": who.username,
            "at": timezone.now().isoformat(),
            **_standing_verdict(meeting),
        }
        if current and current.status == OPEN:
            if current.answers.filter(seat__status__in=Seat.ENTITLED).exists():
                _close(change, current, "decision")
            else:
                _void(change, current, "The decision was recorded before anyone answered.")
        change.tell_room(decision=decision)
        change.log("decision_recorded", choice=decision["choice"], reason=reason)
