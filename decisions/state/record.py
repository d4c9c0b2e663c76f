"""The record of a meeting, put together from its frozen results. Every export reads this."""

import re
from dataclasses import replace
from datetime import datetime
from typing import Any

import orjson

from decisions import tokens
from decisions.errors import Conflict
from decisions.formats.panel_file import panel_to_json
from decisions.method.analysis import analysis_json, overview_json, round_json
from decisions.method.answers import renamed
from decisions.method.panel import Panel
from decisions.method.result import METHOD_VERSION, RoundResult
from decisions.models import ImportedRecord, Meeting, Reason, Result, Round, Seat
from decisions.models.result import computed, named
from decisions.reports.record import FORMAT, VERSION, Record, seal
from decisions.reports.unnamed import keyed_by_lot, without_names


def _imported(meeting: Meeting) -> Record:
    record: Record = orjson.loads(ImportedRecord.objects.get(meeting=meeting).data)
    return record


def imported_seat_id(meeting_id: str, label: str) -> str:
    """The record's own id may be taken. Its end is kept, which is a namesake's tag in reports."""
    fresh = tokens.id_from(f"{meeting_id} {label}")
    return fresh[:-4] + label[-4:] if re.fullmatch("[a-z0-9]{12}", label) else fresh


def _counted(meeting: Meeting) -> Any:
    """Up to the result that `meeting` was read with, should another have come since."""
    results = Result.objects.filter(meeting=meeting, pk__lte=meeting.result_id or 0)
    return results.filter(round__voided=None).order_by("pk")


def results_of(meeting: Meeting) -> list[RoundResult]:
    names = meeting.options.names
    ids = _counted(meeting).values_list("pk", flat=True)
    return [named(computed(meeting.pk, pk), names) for pk in ids]


def panel_of(meeting: Meeting) -> Panel:
    if meeting.result_id is None:
        raise Conflict("No round has a result yet.")
    names = meeting.options.names
    stored = _counted(meeting).select_related("round").defer("frozen", "insight")
    rounds = (
        replace(
            given,
            alternatives=tuple(names[key] for key in given.alternatives),
            answers={seat: renamed(answer, names) for seat, answer in given.answers.items()},
        )
        for given in (result.given() for result in stored)
    )
    return Panel(meeting.title, tuple(rounds))


def insight_of(meeting: Meeting, *, wait: bool = True) -> dict[str, Any] | None:
    """The stored insight. Where its job has not run yet, `wait` works it out here."""
    latest = Result.objects.filter(pk=meeting.result_id or 0)
    insight: dict[str, Any] | None = latest.values_list("insight", flat=True).first()
    if insight is not None or not wait:
        return insight
    from decisions.method.insight import insight_json

    return insight_json(results_of(meeting), latest.defer("frozen").get().given().trust)


def analysis_of(meeting: Meeting, *, overview: bool = False) -> dict[str, Any] | None:
    """An `overview` is for charts: it leaves out the bulk, and waits for no insight."""
    if meeting.result_id is None:
        return None
    return analysis_json(
        results_of(meeting),
        insight=insight_of(meeting, wait=not overview),
        describe=overview_json if overview else round_json,
    )


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None


def log_of(meeting: Meeting) -> list[dict[str, Any]]:
    if meeting.imported:
        return list(_imported(meeting)["log"])
    return [
        {"at": _time(at), "who": who, "event": event, "detail": detail}
        for at, who, event, detail in meeting.log.values_list("at", "who", "event", "detail")
    ]


def _rounds(meeting: Meeting) -> list[dict[str, Any]]:
    names = meeting.options.names
    hidden = Reason.objects.filter(result__meeting=meeting, hidden=True).order_by("pk")
    hidden_in = list(hidden.values_list("result__round", "seat"))
    entered_in = set(meeting.rounds.filter(answers__entered=True).values_list("pk", flat=True))

    def describe(past: Round) -> dict[str, Any]:
        terms = past.terms or {}
        detailed = past.voided is not None or past.pk in entered_in or not terms
        answers = past.latest_answers() if detailed else {}
        described = {
            "number": past.number,
            "kind": past.kind,
            "opened_at": _time(past.opened_at),
            "closed_at": _time(past.closed_at),
            "voided": past.voided,
            "seats": terms.get("seats"),
            "answered": terms["seats"] - len(terms["absent"]) if terms else len(answers),
            "absent": sorted(terms.get("absent", ())),
            "entered": [seat for seat, (_, _, entered) in answers.items() if entered],
            "hidden": [seat for round_id, seat in hidden_in if round_id == past.pk],
        }
        if past.voided is not None:
            described["answers"] = {seat: renamed(a, names) for seat, (a, _, _) in answers.items()}
        return described

    return [describe(past) for past in meeting.rounds.order_by("number")]


def _meeting(meeting: Meeting, log: list[dict[str, Any]]) -> dict[str, Any]:
    seats = list(meeting.seats.defer("trust").order_by("alias"))
    people = dict(meeting.moderators.order_by("username").values_list("pk", "username"))
    names = meeting.options.names
    return {
        "id": meeting.pk,
        "title": meeting.title,
        "briefing": meeting.briefing,
        "drill": meeting.drill,
        "time_zone": meeting.time_zone,
        "created_at": _time(meeting.created_at),
        "owner": people.pop(meeting.owner_id),
        "deputies": list(people.values()),
        "settings": log[0]["detail"]["settings"],
        "options": [
            {
                "name": option.name,
                "description": option.description,
                "former_names": option.former_names,
                "withdrawn": option.withdrawn,
            }
            for option in meeting.options.all
        ],
        "seats": [
            {
                "id": seat.pk,
                "name": seat.name,
                "pseudonym": seat.pseudonym,
                "simulated": seat.simulated,
                "status": seat.status,
                "joined_at": _time(seat.joined_at),
                **({"merged_into": seat.merged_into_id} if seat.merged_into_id else {}),
                **({"left": True} if seat.left and seat.status == Seat.Status.REMOVED else {}),
            }
            for seat in seats
        ],
        "rounds": _rounds(meeting),
        "updates": [
            {"at": entry["at"], "text": entry["detail"]["text"]}
            for entry in log
            if entry["event"] == "update_posted"
        ],
        "objections": [
            {
                "at": _time(objection.at),
                "seat": objection.seat_id,
                "round": objection.round,
                "option": names.get(objection.option or ""),
                "text": objection.text,
            }
            for objection in meeting.objections.order_by("pk")
        ],
        "dissent": [
            {"at": _time(seat.dissented_at), "seat": seat.pk, "text": seat.dissent}
            for seat in seats
            if seat.dissent
        ],
        "decision": meeting.decision,
    }


def _whole(meeting: Meeting) -> Record:
    """With names and seat ids. Only an imported one is sealed already."""
    if meeting.imported:
        return _imported(meeting)
    log = log_of(meeting)
    versions = _counted(meeting).values_list("method_version", flat=True)
    return {
        "format": FORMAT,
        "version": VERSION,
        "method_version": min(versions, default=METHOD_VERSION),
        "panel": panel_to_json(panel_of(meeting)) if meeting.result_id else None,
        "analysis": analysis_of(meeting),
        "log": log,
        "meeting": _meeting(meeting, log),
    }


def has_names(meeting: Meeting) -> bool:
    return not meeting.imported or any("name" in s for s in _imported(meeting)["meeting"]["seats"])


def record_by_seat(meeting: Meeting, *, names: bool = False) -> Record:
    """For a moderator's scripts, which know the seats by their ids."""
    return seal(_whole(meeting) if names else without_names(_whole(meeting)))


def record_of(meeting: Meeting, *, names: bool = False) -> Record:
    """What exports are made from. Without `names` it is keyed afresh, by lot."""
    return seal(_whole(meeting)) if names else keyed_by_lot(_whole(meeting))
