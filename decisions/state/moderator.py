"""What the console and the projector see. Lists that grow with the room are fetched apart."""

from dataclasses import asdict
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.utils import timezone

from decisions.method.analysis import summary_json
from decisions.models import Job, Meeting, Result
from decisions.models.result import computed, named
from decisions.reports.labels import in_note
from decisions.state import agenda
from decisions.state.counts import seat_counts
from decisions.state.objections import objections
from decisions.state.room import Room, result_in_words
from decisions.state.roster import seat_names

_PATIENCE = timedelta(seconds=3)


def screen_state(meeting: Meeting) -> dict[str, Any]:
    """Only the group: anyone in the hall can read it."""
    counts = seat_counts(meeting)
    return {
        **Room.of(meeting).public,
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


@lru_cache(maxsize=64)
def _notes(meeting_id: str, notes: tuple[str, ...]) -> list[str]:
    """With names for seat ids. They are kept, since the state is built anew for each answer."""
    names = seat_names(meeting_id) if notes else {}
    return [in_note(note, names, names.__getitem__) for note in notes]


def _overtaken(meeting: Meeting, room: Room) -> dict[str, Any] | None:
    """Where a round had no result yet at the decision: its number, and the result that stood."""
    decision, last = meeting.decision, meeting.round
    if not decision or not last or last.voided is not None or last.number == decision["round"]:
        return None
    stood = meeting.results.filter(round__number=decision["round"] or 0).values_list("pk").first()
    seen = stood and summary_json(named(computed(meeting.pk, stood[0]), room.names))
    return {"round": last.number, "seen": seen and result_in_words(seen)}


def moderator_state(meeting: Meeting) -> dict[str, Any]:
    room, counts = Room.of(meeting), seat_counts(meeting)
    computing = meeting.round and meeting.round.status == "computing"
    job = _job(meeting, Job.Kind.ROUND) if computing else None
    failed = job["id"] if job and job["status"] == Job.Status.FAILED else None
    people = dict(meeting.moderators.order_by("username").values_list("pk", "username"))
    results = Result.objects.filter(pk=meeting.result_id or 0)
    firm = results.values_list("insight__sentences", "insight__stability__unlikely_to_help")
    firmness, stalled = firm.first() or (None, False)
    return {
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
        "notes": _notes(meeting.pk, room.result.notes if room.result else ()),
        "overtaken": _overtaken(meeting, room),
        "firmness": firmness,
        "firmness_job": _job(meeting, Job.Kind.INSIGHT) if room.result and not firmness else None,
        "stalled": bool(stalled),
    }
