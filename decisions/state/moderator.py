"""What the console and the projector see. Lists that grow with the room are fetched apart."""

from dataclasses import replace
from datetime import timedelta
from typing import cast
from weakref import WeakKeyDictionary

from django.utils import timezone

from decisions.contracts.console import (
    AnyModeratorState,
    AwaitedJob,
    Firmness,
    Overtaken,
)
from decisions.contracts.room import ScreenState
from decisions.models import Job, Meeting, Question, Result
from decisions.state import agenda, suggestions
from decisions.state.counts import seat_counts
from decisions.state.objections import objections, unanswered
from decisions.state.room import Room
from decisions.state.roster import name_lookup
from decisions.words import language

_PATIENCE = timedelta(seconds=3)
_said: WeakKeyDictionary[Room, dict[tuple[str, bool], Firmness]] = WeakKeyDictionary()


def screen_state(meeting: Meeting) -> ScreenState:
    """Only the group: anyone in the hall can read it."""
    counts = seat_counts(meeting)
    return {
        **Room.of(meeting).public(),
        "role": "screen",
        "revision": meeting.revision,
        "code": meeting.code,
        "locked": meeting.locked,
        "answered": counts["answered"],
        "counts": {
            "seats": counts["seats"],
            "joined": counts["joined"],
            "answered": counts["answered"],
            "not_asked": counts["not_asked"],
            "missing": counts["missing"],
        },
    }


def _job(meeting: Meeting, kind: str, **arguments: int) -> AwaitedJob | None:
    jobs = meeting.jobs.filter(kind=kind, **{f"arguments__{k}": v for k, v in arguments.items()})
    job = jobs.defer("output").order_by("created_at").last()
    if job is None:
        return None
    unattended = job.status == Job.Status.QUEUED and timezone.now() - job.created_at > _PATIENCE
    return {"id": job.pk, "status": job.status, "error": job.error, "unattended": unattended}


def _overtaken(question: Question) -> Overtaken | None:
    """Where a round had no result yet at the decision: its number, and the result that stood."""
    decision, last = question.decision, question.round
    if not decision or not last or last.voided is not None or last.number == decision["round"]:
        return None
    stood = question.result_of(decision["round"])
    seen = question.kind.view(replace(question.asked(), result=stood)).result() if stood else None
    return {"round": last.number, "seen": seen}


def _in_words(question: Question, room: Room) -> Firmness:
    """With what its kind adds. Kept: it reads much, and each answer builds a state anew."""
    stored = Result.objects.filter(pk=question.result_id or 0, insight__isnull=False)
    kept, key = (
        _said.setdefault(room, {}),
        (language(), bool(question.result_id) and stored.exists()),
    )
    if key not in kept:
        insight = stored.values_list("insight", flat=True).first()
        firmness, stalled = (None, False) if insight is None else room.view.firmness(insight)
        console = room.view.console(name_lookup(question.meeting_id))
        kept[key] = cast(Firmness, {**console, **Firmness(firmness=firmness, stalled=stalled)})
    return kept[key]


def moderator_state(meeting: Meeting) -> AnyModeratorState:
    question, room, counts = meeting.question, Room.of(meeting), seat_counts(meeting)
    latest = (each.round for each in reversed(room.questions.values()))
    computing = next((held for held in latest if held and held.status == "computing"), None)
    job = _job(meeting, Job.Kind.ROUND, round=computing.pk) if computing else None
    # An earlier question's failure does not hold up this one.
    in_the_way = meeting.decided or computing == question.round
    failed = job["id"] if job and job["status"] == Job.Status.FAILED and in_the_way else None
    raised = objections(meeting)
    people = dict(meeting.moderators.order_by("username").values_list("pk", "username"))
    with room.translating():
        said, overtaken = _in_words(question, room), _overtaken(question)
    common, pending = room.common(), agenda.pending(question)
    waived = pending.waived
    if question.anonymous:
        waived = [question.draw.label("waived", question.result_id, seat) for seat in waived]
    awaited = question.result_id and said["firmness"] is None
    return {
        **common,
        **said,
        "translations": room.translations_of(common, said, room.asked.settings, meeting.groups),
        "role": "moderator",
        "revision": meeting.revision,
        "code": meeting.code,
        "locked": meeting.locked,
        "imported": meeting.imported,
        "settings": room.asked.settings,
        "withdrawn": [option.name for option in question.options.all if option.withdrawn],
        "owner": people[meeting.owner_id],
        "chair": people[meeting.chair_id],
        "moderators": list(people.values()),
        "answered": counts["answered"],
        "counts": counts,
        "next": agenda.next_step(meeting, counts["seats"], failed),
        "pending": {"recluster": pending.recluster, "waived": waived},
        "job": job,
        "objections": raised,
        "unanswered_objections": unanswered(meeting) if raised else 0,
        "waiting_suggestions": 0 if room.over else suggestions.waiting(question).count(),
        "overtaken": overtaken,
        "firmness_job": _job(meeting, Job.Kind.INSIGHT, question=question.pk) if awaited else None,
    }
