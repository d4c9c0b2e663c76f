"""A meeting's log in plain sentences, for the console and the report alike."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from decisions.charts.figure import in_quotes
from decisions.reports.terms import duration, round_kind_name, rule_name, rule_value, verdict_name
from decisions.words import _, later, later_plural, listed, ngettext

Detail = Mapping[str, Any]

# By event, or by the case of it that `_case` names. A plural goes by the entry's `count`.
_SENTENCES = {
    "meeting_created": later(
        "%(who)s created the meeting “%(title)s” with the options %(options)s."
    ),
    "meeting_edited": later(
        "%(who)s edited the question or briefing; the question reads “%(title)s”."
    ),
    "briefing_edited": later("%(who)s changed the briefing to “%(briefing)s”"),
    "drill_marked": later("%(who)s marked the meeting as a drill."),
    "drill_unmarked": later("%(who)s marked the meeting as real, and not a drill."),
    "round_opened": later("%(who)s opened round %(round)s (%(kind)s)."),
    "round_opened_timed": later("%(who)s opened round %(round)s (%(kind)s) for %(seconds)s."),
    "round_opened_past_limit": later(
        "%(who)s opened round %(round)s (%(kind)s), past the round limit."
    ),
    "round_opened_timed_past_limit": later(
        "%(who)s opened round %(round)s (%(kind)s) for %(seconds)s, past the round limit."
    ),
    "round_extended": later("%(who)s extended round %(round)s by %(seconds)s."),
    "time_given_back": later(
        "No answer could be saved for %(seconds)s; round %(round)s got that time back."
    ),
    "timer_lapsed": later(
        "The timer of round %(round)s ran out with no opinion given, so it stayed open."
    ),
    "round_closed": later(
        "Round %(round)s was closed by %(who)s, with %(answered)s of %(seats)s seats answered."
    ),
    "round_closed_by_moderator": later(
        "Round %(round)s was closed by a moderator, with %(answered)s of %(seats)s seats answered."
    ),
    "round_closed_by_deadline": later(
        "Round %(round)s closed at its deadline, with %(answered)s of %(seats)s seats answered."
    ),
    "round_closed_by_everyone": later(
        "Round %(round)s closed once all who were asked had answered, with %(answered)s of "
        "%(seats)s seats answered."
    ),
    "round_closed_by_decision": later(
        "Round %(round)s was closed by the decision, with %(answered)s of %(seats)s seats answered."
    ),
    "round_computed": later("Round %(round)s was computed; its verdict is “%(verdict)s”."),
    "round_voided": later("%(who)s voided round %(round)s: “%(reason)s”"),
    "round_overtaken": later(
        "Round %(round)s was voided, since it had no opinion in it at the decision."
    ),
    "update_posted": later("%(who)s posted an update: “%(text)s”"),
    "option_added": later("%(who)s added the option “%(option)s”."),
    "option_withdrawn": later("%(who)s withdrew the option “%(option)s”."),
    "option_renamed": later("%(who)s renamed the option “%(old)s” to “%(new)s”."),
    "option_described": later("%(who)s changed the description of “%(option)s” to “%(text)s”"),
    "settings_changed": later("%(who)s changed the rules: %(changes)s."),
    "recluster_asked": later("%(who)s asked for clusters and starting weights to be set afresh."),
    "fresh_look_asked": later("%(who)s asked for a fresh look at the whole question."),
    "penalty_waived": later("%(who)s waived the penalty of %(seat)s: “%(reason)s”"),
    "door_locked": later("%(who)s locked the door to newcomers."),
    "door_unlocked": later("%(who)s unlocked the door."),
    "screen_link_made": later(
        "%(who)s made a link for the projector, in place of any earlier one."
    ),
    "code_changed": later("%(who)s changed the join code."),
    "newcomers_removed": later_plural(
        "%(who)s removed %(count)s expert who had joined in the last %(seconds)s.",
        "%(who)s removed %(count)s experts who had joined in the last %(seconds)s.",
        0,
    ),
    "seats_invited": later_plural(
        "%(who)s invited %(count)s expert.", "%(who)s invited %(count)s experts.", 0
    ),
    "invitations_reissued": later_plural(
        "%(who)s issued new invitations for %(count)s expert.",
        "%(who)s issued new invitations for %(count)s experts.",
        0,
    ),
    "seat_admitted": later("%(who)s admitted %(seat)s."),
    "waiting_admitted": later_plural(
        "%(who)s let in %(count)s expert who had waited at the door.",
        "%(who)s let in %(count)s experts who had waited at the door.",
        0,
    ),
    "claim_confirmed": later("%(who)s confirmed that another browser belongs to %(seat)s."),
    "claims_refused": later_plural(
        "%(who)s refused the claims of %(count)s expert to a seat.",
        "%(who)s refused the claims of %(count)s experts to a seat.",
        0,
    ),
    "seat_merged": later("%(who)s merged %(seat)s into %(into)s, as one person."),
    "seat_told_apart": later("%(who)s said that %(seat)s is not the same person as a namesake."),
    "seat_left": later("%(seat)s left their seat."),
    "seat_removed": later("%(who)s removed %(seat)s."),
    "seat_reissued": later("%(who)s issued a new link for %(seat)s."),
    "answer_entered": later("%(who)s entered an answer for %(seat)s in round %(round)s."),
    "answers_imported": later_plural(
        "%(who)s imported %(count)s answer from “%(file)s”.",
        "%(who)s imported %(count)s answers from “%(file)s”.",
        0,
    ),
    "trust_imported": later_plural(
        "%(who)s imported %(count)s trust statement from “%(file)s”.",
        "%(who)s imported %(count)s trust statements from “%(file)s”.",
        0,
    ),
    "answers_imported_unnamed": later_plural(
        "%(who)s imported %(count)s answer from a file.",
        "%(who)s imported %(count)s answers from a file.",
        0,
    ),
    "trust_imported_unnamed": later_plural(
        "%(who)s imported %(count)s trust statement from a file.",
        "%(who)s imported %(count)s trust statements from a file.",
        0,
    ),
    "reason_hidden": later("%(who)s hid the reason that %(seat)s gave in round %(round)s."),
    "reason_shown": later("%(who)s showed again the reason that %(seat)s gave in round %(round)s."),
    "objection_raised": later("%(seat)s raised an objection."),
    "objection_noted": later("%(who)s noted the objection of %(seat)s."),
    "deputy_added": later("%(who)s made %(name)s a deputy."),
    "deputy_removed": later("%(who)s removed %(name)s as a deputy."),
    "chair_handed_over": later("%(who)s handed the chair to %(name)s."),
    "decision_recorded": later("%(who)s recorded the decision “%(choice)s”: “%(reason)s”"),
    "decision_without_reason": later("%(who)s recorded the decision “%(choice)s”."),
    "archived": later("%(who)s archived the meeting."),
    "unarchived": later("%(who)s took the meeting out of the archive."),
    "backup_restored": later(
        "The server was restored from a backup; anything after the backup is lost."
    ),
    "record_imported": later("%(who)s imported this record."),
}


def describe(entry: Mapping[str, Any], name_of: Callable[[str], str]) -> str:
    """One sentence for a log entry. `name_of` turns a seat's id into what the reader may see.

    The detail of an unknown event is left out, since it could name a seat.
    """
    event, detail = entry["event"], entry.get("detail") or {}
    who = entry.get("who") or _("The system")
    if not (sentence := _SENTENCES.get(_case(event, detail, entry.get("who")))):
        return _("%(who)s: %(event)s.", who=who, event=event.replace("_", " "))
    values = {name: _value(name, detail, name_of) for name in _blanks(sentence.text)}
    if sentence.plural:
        return ngettext(
            sentence.text, sentence.plural[0], detail.get("count", 0), who=who, **values
        )
    return _(sentence.text, who=who, **values)


def _case(event: str, detail: Detail, who: str | None) -> str:
    match event:
        case "meeting_edited" if "title" not in detail:
            return "briefing_edited"
        case "round_opened" if detail.get("past_max_rounds"):
            return (
                "round_opened_timed_past_limit"
                if detail.get("seconds")
                else "round_opened_past_limit"
            )
        case "round_opened" if detail.get("seconds"):
            return "round_opened_timed"
        case "round_closed" if detail.get("cause") in ("deadline", "everyone", "decision"):
            return f"round_closed_by_{detail['cause']}"
        case "round_closed" if not who:
            return "round_closed_by_moderator"
        case "round_voided" if not detail.get("reason"):
            return "round_overtaken"
        case "answers_imported" | "trust_imported" if "file" not in detail:
            return f"{event}_unnamed"
        case "decision_recorded" if not detail.get("reason"):
            return "decision_without_reason"
    return event


@cache
def _blanks(text: str) -> set[str]:
    """The values that a sentence takes from an entry's detail."""
    return set(re.findall(r"%\((\w+)\)s", text)) - {"who", "count"}


def _value(name: str, detail: Detail, name_of: Callable[[str], str]) -> str:
    value = detail.get(name)
    if name in ("seat", "into"):
        return name_of(value) if value else _("a seat")
    if value is None:
        return _("(not recorded)")
    match name:
        case "seconds":
            return duration(value)
        case "kind":
            return round_kind_name(value)
        case "verdict":
            return verdict_name(str(value))
        case "options":
            return listed(map(in_quotes, value), most=len(value))
        case "changes":
            return listed((_change(rule, *ends) for rule, ends in value.items()), most=len(value))
    return str(value)


def _change(rule: str, old: object, new: object) -> str:
    return _(
        "%(rule)s from %(old)s to %(new)s",
        rule=rule_name(rule),
        old=rule_value(old),
        new=rule_value(new),
    )


def why_voided(reason: str | None) -> str | None:
    return _("The decision was recorded before anyone gave an opinion.") if reason == "" else reason
