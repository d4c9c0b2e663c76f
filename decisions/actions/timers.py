"""Rounds that end by themselves: at a deadline, or once everyone has answered.

A timer counts only time in which an answer could be saved. The sweep keeps stamping each timed
round, so a gap between stamps is an outage, whether the server was down, asleep or without its
database. A round is due only when a stamp has passed its deadline. A round that
closes at a set moment keeps it, unless the outage took its last stretch.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db.models import F, Q
from django.utils import timezone

from decisions.actions import rounds
from decisions.actions.change import Change, changing, writing
from decisions.errors import Conflict
from decisions.models import Meeting, Round
from decisions.state.agenda import ordinal
from decisions.state.quorum import closable, is_complete

STAMP_EVERY = timedelta(seconds=1)
OUTAGE = timedelta(seconds=3)
# What is left at least after an outage, since phones pause between their tries.
GRACE = timedelta(seconds=15)


def _give_back(change: Change, current: Round) -> None:
    now = timezone.now()
    away = now - current.watched_at
    if current.deadline and current.deadline > current.watched_at and away > OUTAGE:
        left = current.deadline - current.watched_at
        owed = now + max(min(left, away) if current.dated else left, GRACE)
        if owed > current.deadline:
            current.deadline = owed
            change.tell_room()
            seconds = round(away.total_seconds())
            change.log("time_given_back", round=current.number, seconds=seconds)
    current.watched_at = now
    current.save(update_fields=["deadline", "watched_at"])


def _still_open(change: Change, number: int) -> Round:
    current = rounds.numbered(change, number)
    if current.status != Round.Status.OPEN:
        raise Conflict("Round %(number)s has closed.", number=ordinal(current))
    return current


def move_closing(meeting_id: str, who: User, number: int, moment: datetime) -> None:
    """To an earlier or a later one, or for a round that had none."""
    with changing(meeting_id, who) as change:
        current = _still_open(change, number)
        rounds.note_closing(change, number, moment)
        current.deadline, current.dated, current.lapsed = moment, True, False
        current.watched_at = timezone.now()
        current.save(update_fields=["deadline", "dated", "lapsed", "watched_at"])
        change.tell_room()


def extend_round(meeting_id: str, who: User, number: int, seconds: int) -> None:
    """Add to the time left, or start a timer where there was none."""
    with changing(meeting_id, who) as change:
        current = _still_open(change, number)
        change.log("round_extended", round=number, seconds=seconds)
        _give_back(change, current)
        now = current.watched_at
        current.deadline = max(current.deadline or now, now) + timedelta(seconds=seconds)
        current.lapsed = False
        current.save(update_fields=["deadline", "lapsed"])
        change.tell_room()


def keep_time() -> None:
    now = timezone.now()
    timed = Round.objects.filter(status=Round.Status.OPEN, deadline__isnull=False)
    interrupted = Q(watched_at__lt=now - OUTAGE)
    for meeting_id in timed.filter(interrupted).values_list("meeting", flat=True):
        with changing(meeting_id, over=True) as change:
            if current := timed.filter(meeting=meeting_id).first():
                _give_back(change, current)
    unstamped = timed.filter(
        ~interrupted, Q(watched_at__lt=now - STAMP_EVERY) | Q(deadline__lt=now)
    )
    if unstamped.exists():
        with writing():
            unstamped.update(watched_at=now)


def _why_due(meeting: Meeting) -> str | None:
    current = meeting.question.round
    if current is None or current.status != Round.Status.OPEN:
        return None
    if current.deadline and current.deadline <= current.watched_at:
        return "deadline"
    complete = current.close_when_complete and is_complete(meeting, current)
    return "everyone" if complete and closable(meeting.question, current) else None


def close_due_rounds(answers_wait: Callable[[str, float], bool]) -> None:
    """A round stays open while, in its meeting, `answers_wait` that came before its deadline."""
    may_be_due = Q(deadline__lte=F("watched_at")) | Q(close_when_complete=True)
    found = Round.objects.filter(may_be_due, status=Round.Status.OPEN)
    for meeting_id, deadline in found.values_list("meeting", "deadline"):
        if (
            deadline
            and deadline < timezone.now()
            and answers_wait(meeting_id, deadline.timestamp())
        ):
            continue
        if not _why_due(Meeting.current(meeting_id)):
            continue
        with changing(meeting_id, over=True) as change:
            # It may have been extended or closed since it was found.
            current, cause = change.question.round, _why_due(change.meeting)
            if current is None or cause is None:
                change.discard()
            elif closable(change.question, current):
                rounds.close(change, current, cause)
            else:
                current.deadline, current.lapsed = None, True
                current.save(update_fields=["deadline", "lapsed"])
                change.tell_room()
                change.log("timer_lapsed", round=current.number)
