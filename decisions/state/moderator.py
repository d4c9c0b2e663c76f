"""What the console and the projector see. Lists that grow with the room are fetched apart."""

from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any
from weakref import WeakKeyDictionary

from django.utils import timezone

from decisions.models import Job, Meeting, Question, Result
from decisions.state import agenda
from decisions.state.counts import seat_counts
from decisions.state.objections import objections
from decisions.state.room import Room
from decisions.state.roster import name_lookup
from decisions.words import language

_PATIENCE = timedelta(seconds=3)
_said: WeakKeyDictionary[Room, dict[tuple[str, bool], dict[str, Any]]] = WeakKeyDictionary()


def screen_state(meeting: Meeting) -> dict[str, Any]:
    """Only the group: anyone in the hall can read it."""
    counts = seat_counts(meeting)
    return {
        **Room.of(meeting).public(),
        "role": "screen",
        "revision": meeting.revision,
        "code": meeting.code,
        "locked": meeting.locked,
        "answered": counts["answered"],
        "counts": {name: counts[name] for name in ("seats", "joined", "answered")},
    }


def _job(meeting: Meeting, kind: str) -> dict[str, Any] | None:
    job = meeting.jobs.filter(kind=kind).defer("output").order_by("created_at").last()
    if job is None:
        return None
    unattended = job.status == Job.Status.QUEUED and timezone.now() - job.created_at > _PATIENCE
    return {"id": job.pk, "status": job.status, "error": job.error, "unattended": unattended}


def _overtaken(question: Question) -> dict[str, Any] | None:
    """Where a round had no result yet at the decision: its number, and the result that stood."""
    decision, last = question.decision, question.round
    if not decision or not last or last.voided is not None or last.number == decision["round"]:
        return None
    stood = question.result_of(decision["round"])
    seen = stood and question.kind.view(replace(question.asked(), result=stood)).result()
    return {"round": last.number, "seen": seen}


def _in_words(question: Question, room: Room) -> dict[str, Any]:
    """Kept, since it reads much, and a console's state is built anew for each answer."""
    stored = Result.objects.filter(pk=question.result_id or 0, insight__isnull=False)
    kept, key = _said.setdefault(room, {}), (language(), stored.exists())
    if key not in kept:
        insight = stored.values_list("insight", flat=True).first()
        firmness, stalled = (None, False) if insight is None else room.view.firmness(insight)
        console = room.view.console(name_lookup(question.meeting_id))
        kept[key] = {**console, "firmness": firmness, "stalled": stalled}
    return kept[key]


def moderator_state(meeting: Meeting) -> dict[str, Any]:
    question, room, counts = meeting.question, Room.of(meeting), seat_counts(meeting)
    computing = question.round and question.round.status == "computing"
    job = _job(meeting, Job.Kind.ROUND) if computing else None
    failed = job["id"] if job and job["status"] == Job.Status.FAILED else None
    people = dict(meeting.moderators.order_by("username").values_list("pk", "username"))
    said = _in_words(question, room)
    awaited = question.result_id and said["firmness"] is None
    return {
        **room.common(),
        **said,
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
        "pending": asdict(agenda.pending(question)),
        "job": job,
        "objections": objections(meeting),
        "overtaken": _overtaken(question),
        "firmness_job": _job(meeting, Job.Kind.INSIGHT) if awaited else None,
    }
