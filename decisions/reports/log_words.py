"""A meeting's log in plain sentences, for the console and the report alike."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from decisions.formats.text import counted
from decisions.reports.rules import rule_name, rule_value
from decisions.words import _

ROUND_KINDS = {
    "first": "first opinions",
    "revision": "revision",
    "focus": "focus",
    "fresh": "fresh look",
    "extra": "further answers",
}

_SENTENCES = {
    "meeting_created": "{who} created the meeting “{title}” with the options {options}.",
    "meeting_edited": "{who} edited the question or briefing; the question reads “{title}”.",
    "briefing_edited": "{who} changed the briefing to “{briefing}”",
    "drill_marked": "{who} marked the meeting as a drill.",
    "drill_unmarked": "{who} marked the meeting as real, and not a drill.",
    "round_opened": "{who} opened round {round} ({kind}){limit}{past_max_rounds}.",
    "round_extended": "{who} extended round {round} by {seconds}.",
    "time_given_back": "No answer could be saved for {seconds}; round {round} got that time back.",
    "timer_lapsed": "The timer of round {round} ran out with no opinion given, so it stayed open.",
    "round_closed": "Round {round} {cause}, with {answered} of {seats} seats answered.",
    "round_computed": "Round {round} was computed; its verdict is “{verdict}”.",
    "round_voided": "{who} voided round {round}: “{reason}”",
    "round_overtaken": "Round {round} was voided, since it had no opinion in it at the decision.",
    "update_posted": "{who} posted an update: “{text}”",
    "option_added": "{who} added the option “{option}”.",
    "option_withdrawn": "{who} withdrew the option “{option}”.",
    "option_renamed": "{who} renamed the option “{old}” to “{new}”.",
    "option_described": "{who} changed the description of “{option}” to “{text}”",
    "settings_changed": "{who} changed the rules: {changes}.",
    "recluster_asked": "{who} asked for clusters and starting weights to be set afresh.",
    "fresh_look_asked": "{who} asked for a fresh look at the whole question.",
    "penalty_waived": "{who} waived the penalty of {seat}: “{reason}”",
    "door_locked": "{who} locked the door to newcomers.",
    "door_unlocked": "{who} unlocked the door.",
    "screen_link_made": "{who} made a link for the projector, in place of any earlier one.",
    "code_changed": "{who} changed the join code.",
    "newcomers_removed": "{who} removed {people} who had joined in the last {seconds}.",
    "seats_invited": "{who} invited {people}.",
    "invitations_reissued": "{who} issued new invitations for {people}.",
    "seat_admitted": "{who} admitted {seat}.",
    "waiting_admitted": "{who} let in {people} who had waited at the door.",
    "claim_confirmed": "{who} confirmed that another browser belongs to {seat}.",
    "claims_refused": "{who} refused the claims of {people} to a seat.",
    "seat_merged": "{who} merged {seat} into {into}, as one person.",
    "seat_told_apart": "{who} said that {seat} is not the same person as a namesake.",
    "seat_left": "{seat} left their seat.",
    "seat_removed": "{who} removed {seat}.",
    "seat_reissued": "{who} issued a new link for {seat}.",
    "answer_entered": "{who} entered an answer for {seat} in round {round}.",
    "answers_imported": "{who} imported {answers} from “{file}”.",
    "trust_imported": "{who} imported {statements} from “{file}”.",
    "answers_imported_unnamed": "{who} imported {answers} from a file.",
    "trust_imported_unnamed": "{who} imported {statements} from a file.",
    "reason_hidden": "{who} hid the reason that {seat} gave in round {round}.",
    "reason_shown": "{who} showed again the reason that {seat} gave in round {round}.",
    "objection_raised": "{seat} raised an objection.",
    "objection_noted": "{who} noted the objection of {seat}.",
    "deputy_added": "{who} made {name} a deputy.",
    "deputy_removed": "{who} removed {name} as a deputy.",
    "chair_handed_over": "{who} handed the chair to {name}.",
    "decision_recorded": "{who} recorded the decision “{choice}”{because}",
    "archived": "{who} archived the meeting.",
    "unarchived": "{who} took the meeting out of the archive.",
    "backup_restored": "The server was restored from a backup; anything after the backup is lost.",
    "record_imported": "{who} imported this record.",
}
_CAUSES = {
    "deadline": "closed at its deadline",
    "everyone": "closed once everyone had answered",
    "decision": "was closed by the decision",
}


def describe(entry: Mapping[str, Any], name_of: Callable[[str], str]) -> str:
    """One sentence for a log entry. `name_of` turns a seat's id into what the reader may see.

    The detail of an unknown event is left out, since it could name a seat.
    """
    event, detail = entry["event"], entry.get("detail") or {}
    who = entry.get("who") or "The system"
    if event == "meeting_edited" and "title" not in detail:
        event = "briefing_edited"
    if event == "round_voided" and not detail.get("reason"):
        event = "round_overtaken"
    if event in ("answers_imported", "trust_imported") and "file" not in detail:
        event += "_unnamed"
    if event not in _SENTENCES:
        return f"{who}: {event.replace('_', ' ')}."
    fields = defaultdict(lambda: "(not recorded)", detail)
    count, seconds, reason = detail.get("count", 0), detail.get("seconds"), detail.get("reason")
    fields.update(
        who=who,
        seat=name_of(detail["seat"]) if detail.get("seat") else "a seat",
        into=name_of(detail["into"]) if detail.get("into") else "a seat",
        options=", ".join(f"“{option}”" for option in detail.get("options", ())),
        kind=ROUND_KINDS.get(fields["kind"], fields["kind"]),
        seconds=duration(seconds or 0),
        limit=f" for {duration(seconds)}" if seconds else "",
        past_max_rounds=", past the round limit" if detail.get("past_max_rounds") else "",
        cause=_CAUSES.get(fields["cause"], f"was closed by {entry.get('who') or 'a moderator'}"),
        changes="; ".join(
            f"{rule_name(name).lower()} from {rule_value(old)} to {rule_value(new)}"
            for name, (old, new) in detail.get("changes", {}).items()
        ),
        people=counted(count, "expert"),
        answers=counted(count, "answer"),
        statements=counted(count, "trust statement"),
        because=f": “{reason}”" if reason else ".",
    )
    return _SENTENCES[event].format_map(fields)


def duration(seconds: float) -> str:
    hours, rest = divmod(round(seconds), 3600)
    parts = zip((hours, *divmod(rest, 60)), ("hour", "minute", "second"), strict=True)
    return " ".join(counted(count, unit) for count, unit in parts if count) or "0 seconds"


def why_voided(reason: str | None) -> str | None:
    return _("The decision was recorded before anyone gave an opinion.") if reason == "" else reason
