"""What the console and the projector see. Lists that grow with the room are fetched apart."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.utils import timezone

from decisions.models import Job, Meeting, Result
from decisions.state import agenda, record
from decisions.state.counts import seat_counts
from decisions.state.objections import objections
from decisions.state.room import Room, result_in_words

_PATIENCE = timedelta(seconds=3)


def screen_state(meeting: Meeting) -> dict[str, Any]:
    """Only the group: anyone in the hall can read it."""
    counts = seat_counts(meeting)
    return {
        **Room.of(meeting).common,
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


def moderator_state(meeting: Meeting) -> dict[str, Any]:
    room, counts = Room.of(meeting), seat_counts(meeting)
    computing = meeting.round and meeting.round.status == "computing"
    job = _job(meeting, Job.Kind.ROUND) if computing else None
    failed = job["id"] if job and job["status"] == Job.Status.FAILED else None
    people = dict(meeting.moderators.order_by("username").values_list("pk", "username"))
    results = Result.objects.filter(pk=meeting.result_id or 0)
    firm = results.values_list("insight__sentences", "insight__stability__unlikely_to_help")
    firmness, stalled = firm.first() or (None, False)
    state = {
        **room.common,
        "role": "moderator",
        "revision": meeting.revision,
        "code": meeting.code,
        "locked": meeting.locked,
        "imported": meeting.imported,
        "settings": meeting.stored_settings,
        "withdrawn": [option.name for option in meeting.options.all if option.withdrawn],
        "owner": people[meeting.owner_id],
        "chair": people[meeting.chair_id],
        "moderators": list(people.values()),
        "answered": counts["answered"],
        "counts": counts,
        "next": agenda.next_step(meeting, counts["seats"], failed),
        "pending": asdict(agenda.pending(meeting)),
        "job": job,
        "objections": objections(meeting),
        "flagged": int(room.result.conduct.flags.any(axis=1).sum()) if room.result else 0,
        "notes": list(room.result.notes) if room.result else [],
        "firmness": firmness,
        "firmness_job": _job(meeting, Job.Kind.INSIGHT) if room.result and not firmness else None,
        "stalled": bool(stalled),
    }
    if meeting.imported and (analysis := record.analysis_of(meeting)):
        state["result"] = result_in_words(analysis["rounds"][-1])
        state["firmness"] = analysis.get("insight", {}).get("sentences")
    return state
