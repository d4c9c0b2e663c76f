"""The panel file: a whole meeting's input as JSON, read and written without loss."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from decisions.formats.panel_parts import (
    COUNTS,
    EXPERT_LISTS,
    SWITCHES,
    check_keys,
    groups_from_json,
    heading_of,
    left_blank,
    panel_in,
    passing,
    rounds_and_changes,
    unread,
)
from decisions.formats.text import check_alternatives, check_count, check_name
from decisions.method import limits
from decisions.method.answers import check_answer, is_blank
from decisions.method.errors import InputError, place
from decisions.method.panel import Answer, Panel, RoundInput, Statement
from decisions.words import later, shown

# These stay in force until a later round changes them; the rest describe one round.
_LASTING = ("alternatives", "settings", "trust", "groups")
_PASSING = (*COUNTS, *SWITCHES, *EXPERT_LISTS)
_ASKED = ("criteria", "scale")
_TOP = ("title", "kind", *_LASTING, *_ASKED, "rounds", "changes", "notes")


def panel_to_json(panel: Panel) -> dict[str, Any]:
    first = panel.rounds[0]
    data: dict[str, Any] = {
        "title": panel.title,
        "alternatives": list(first.alternatives),
        "settings": first.settings.as_json(),
        "trust": _trust_json(first.trust),
        "rounds": [dict(given.answers) for given in panel.rounds],
    }
    if first.groups:
        data["groups"] = dict(first.groups)
    changes = list(map(_change_json, (first, *panel.rounds), panel.rounds))
    if any(changes):
        data["changes"] = changes
    if panel.notes:
        data["notes"] = list(panel.notes)
    return data


def _trust_json(trust: Sequence[Statement]) -> list[list[Any]]:
    return list(map(list, trust))


def _change_json(before: RoundInput, given: RoundInput) -> dict[str, Any]:
    change: dict[str, Any] = {}
    if given.alternatives != before.alternatives:
        change["alternatives"] = list(given.alternatives)
    if given.settings != before.settings:
        old = before.settings.as_json()
        change["settings"] = {k: v for k, v in given.settings.as_json().items() if v != old[k]}
    if given.trust is not before.trust and list(given.trust) != list(before.trust):
        change["trust"] = _trust_json(given.trust)
    if given.groups != before.groups:
        change["groups"] = dict(given.groups)
    for name in _PASSING:
        value = getattr(given, name)
        if value or (name in COUNTS and value is not None):
            change[name] = list(value) if name in EXPERT_LISTS else value
    return change


def panel_from_json(data: Any) -> Panel:
    """Read a panel file, or the panel in a meeting's record: its bytes, or its parsed value."""
    data = panel_in(data)
    title, notes = heading_of(data, _TOP)
    if data.get("kind") not in (None, "choose"):
        raise InputError("this takes a panel of choosing, not %(kind)s", kind=shown(data["kind"]))
    rounds, blanks = _rounds(data)
    return Panel(title, rounds, (*notes, *blanks, *unread(data, _TOP)))


def _rounds(data: Mapping[str, Any]) -> tuple[tuple[RoundInput, ...], list[str]]:
    """The rounds, and notes on the blank answers that were left out of them."""
    with place("alternatives"):
        given = RoundInput(check_alternatives(data["alternatives"]), {})
    given = _changed(given, {name: data.get(name) for name in ("settings", "trust", "groups")})
    given = _changed(given, {"settings": {name: data[name] for name in _ASKED if data.get(name)}})
    opinionated: set[str] = set()
    played, notes = [], []
    for number, answers, change in rounds_and_changes(data):
        with place(later("changes for round %(number)s", number=number)):
            given = _changed(given, change)
        checked = _answers(answers, given.alternatives, opinionated, number)
        played.append(replace(given, answers=checked))
        notes += left_blank(number, answers, checked)
    return tuple(played), notes


def _answers(
    answers: Mapping[str, Any], alternatives: tuple[str, ...], opinionated: set[str], number: int
) -> dict[str, Answer]:
    """Check a round's answers, and bring `opinionated` up to date."""
    checked = {}
    try:
        for expert, data in answers.items():
            check_name(expert, "an expert")
            if is_blank(data):
                continue
            answer = checked[expert] = check_answer(
                data, alternatives, first=expert not in opinionated
            )
            if "abstain" not in answer:
                opinionated.add(expert)
    except InputError as error:
        raise InputError(
            "round %(number)s, expert %(expert)s: %(problem)s",
            number=number,
            expert=shown(expert),
            problem=error.message,
        ) from None
    return checked


def _changed(before: RoundInput, change: Any) -> RoundInput:
    if not isinstance(change, dict):
        raise InputError("must be an object, not %(value)s", value=shown(change))
    check_keys(change, (*_LASTING, *_PASSING))
    fields: dict[str, Any] = {name: getattr(before, name) for name in _LASTING}
    for name, value in change.items():
        if value is None:
            continue
        if name == "alternatives":
            fields[name] = check_alternatives(value)
        elif name == "settings":
            fields[name] = before.settings.changed(value)
        elif name == "trust":
            fields[name] = trust_from_json(value)
        elif name == "groups":
            fields[name] = groups_from_json(value)
        else:
            fields[name] = passing(name, value)
    return RoundInput(answers={}, **fields)


def trust_from_json(entries: Any) -> tuple[Statement, ...]:
    if not isinstance(entries, list):
        raise InputError(
            "trust must be a list of [from, to, value], not %(value)s", value=shown(entries)
        )
    check_count(len(entries), limits.TRUST_STATEMENTS, "statements of trust")
    stated: dict[tuple[str, str], float] = {}
    statements = []
    for number, entry in enumerate(entries, 1):
        source, target, value = entry if type(entry) is list and len(entry) == 3 else (0, 0, 0)
        if type(source) is not str or type(target) is not str or type(value) not in (float, int):
            problem = later('%(entry)s must be ["from", "to", number]', entry=shown(entry))
        elif not 0 <= value <= 1:
            problem = later("%(entry)s must have a value from 0 to 1", entry=shown(entry))
        elif stated.setdefault((source, target), value) != value:
            problem = later(
                "%(entry)s contradicts the earlier %(earlier)g",
                entry=shown(entry),
                earlier=stated[source, target],
            )
        else:
            statements.append((source, target, float(value)))
            continue
        with place(later("trust, entry %(number)s", number=number)):
            raise InputError(problem)
    return tuple(statements)
