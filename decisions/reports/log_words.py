"""A meeting's log in plain sentences, for the console and the report alike."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache
from typing import Any

from decisions.charts.figure import in_quotes
from decisions.reports.log_sentences import SENTENCES
from decisions.reports.terms import (
    duration,
    round_kind_name,
    rule_name,
    rule_value,
    verdict_name,
    when,
)
from decisions.words import _, listed, ngettext
from decisions.words.wording import language_name

Detail = Mapping[str, Any]


def describe(entry: Mapping[str, Any], name_of: Callable[[str], str]) -> str:
    """One sentence for a log entry. `name_of` turns a seat's id into what the reader may see.

    The detail of an unknown event is left out, since it could name a seat.
    """
    sentence = _sentence(entry, name_of)
    if position := entry.get("position"):
        return _("Question %(number)s: %(sentence)s", number=position, sentence=sentence)
    return sentence


def _sentence(entry: Mapping[str, Any], name_of: Callable[[str], str]) -> str:
    event, detail = entry["event"], entry.get("detail") or {}
    if "ordinal" in entry:
        detail = {**detail, "round": entry["ordinal"]}
    who = entry.get("who") or _("The system")
    if not (sentence := SENTENCES.get(_case(event, detail, entry.get("who")))):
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
        case "meeting_created" | "question_added" | "question_edited" if (
            detail.get("options") == []
        ):
            return f"{event}_empty"
        case "decision_recorded" if isinstance(detail.get("choice"), list):
            return "decision_of_several"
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
            return "round_overtaken_anonymous" if detail.get("anonymous") else "round_overtaken"
        case "timer_lapsed" if detail.get("anonymous"):
            return "timer_lapsed_anonymous"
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
        case "closes_at":
            return when(datetime.fromisoformat(value))
        case "kind":
            return round_kind_name(value)
        case "verdict":
            return verdict_name(str(value))
        case "options" | "titles" | "choice" if isinstance(value, list):
            return listed(map(in_quotes, value), most=len(value))
        case "language":
            return language_name(value)
        case "translations":
            return listed(_translation(*pair) for pair in value.items()) or _("(not recorded)")
        case "changes":
            return listed((_change(rule, *ends) for rule, ends in value.items()), most=len(value))
    return str(value)


def _translation(original: str, text: str) -> str:
    if not text:
        return _("%(original)s is no longer translated", original=in_quotes(original))
    return _("%(original)s reads %(text)s", original=in_quotes(original), text=in_quotes(text))


def _change(rule: str, old: object, new: object) -> str:
    return _(
        "%(rule)s from %(old)s to %(new)s",
        rule=rule_name(rule),
        old=rule_value(old, rule),
        new=rule_value(new, rule),
    )


def why_voided(reason: str | None, *, anonymous: bool = False) -> str | None:
    if reason == "" and anonymous:
        return _("The decision was recorded before three experts gave an opinion.")
    return _("The decision was recorded before anyone gave an opinion.") if reason == "" else reason
