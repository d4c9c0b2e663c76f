"""A record as its reader is told it: with the moderator's texts in the reader's language."""

from typing import Any

from decisions.formats.record_questions import each_question
from decisions.formats.record_schema import Record
from decisions.kinds.places import Places
from decisions.reports.record import kind_of, with_its_file
from decisions.words import language

_OF_OPTIONS = "name", "description", "former_names", "section", "replaces"
_OF_DECISION = "choice", "reason", "recommended", "actions", "review"
# By field of `meeting`. What experts typed is in none of these places.
_IN_MEETING = {
    **{name: Places([name]) for name in ("title", "briefing", "groups")},
    **dict.fromkeys(("objections", "suggestions"), Places(["option"])),
    "options": Places(_OF_OPTIONS),
    "seats": Places(["group"]),
    "updates": Places(["text"]),
    "decision": Places(_OF_DECISION),
}
_OF_EVENTS = "title", "titles", "briefing", "option", "options", "old", "new", "section", "text"
_IN_LOG = Places([*_OF_EVENTS, *_OF_DECISION])


def for_reader(record: Record) -> Record:
    """Its file stays the original, whose fingerprint a report prints."""
    if not (wording := record["meeting"].get("translations", {}).get(language())):
        return record

    def question(one: Any) -> Any:
        kind, meeting = kind_of(one), dict(one["meeting"])
        groups = {seat["group"] for seat in meeting["seats"] if "group" in seat}
        meeting["original_groups"] = {
            wording.get(g, g): g for g in (*meeting.get("groups", ()), *groups)
        }
        for name in _IN_MEETING.keys() & meeting.keys():
            meeting[name] = _IN_MEETING[name].translated(meeting[name], wording, name)
        meeting["settings"] = kind.in_panel.translated(meeting["settings"], wording)
        meeting["rounds"] = [
            held
            | {"answers": kind.in_panel.translated(held.get("answers", {}), wording)}
            | {"set_aside": kind.in_panel.translated(held.get("set_aside", []), wording)}
            | {"reasons": Places(["option"]).translated(held.get("reasons", []), wording)}
            for held in meeting["rounds"]
        ]
        return one | {
            "meeting": meeting,
            "panel": kind.in_panel.translated(one["panel"], wording),
            "analysis": kind.in_analysis.translated(one["analysis"], wording),
        }

    # An entry about translations says what was given for what, so it keeps the originals.
    log = [
        entry if "translations" in entry["detail"] else _IN_LOG.translated(entry, wording)
        for entry in record["log"]
    ]
    return with_its_file(each_question(record, question) | {"log": log}, record)
