"""The panel file: a whole meeting's input as JSON, read and written without loss."""

import difflib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from types import NoneType
from typing import Any

from decisions.formats import record_versions
from decisions.formats.json_text import read_json
from decisions.formats.text import check_alternatives, check_count, check_name
from decisions.method import limits
from decisions.method.answers import check_answer, is_blank
from decisions.method.errors import InputError, place
from decisions.method.panel import Answer, Panel, RoundInput, Statement
from decisions.words import _, later, shown

# These stay in force until a later round changes them; the rest describe one round.
_LASTING = ("alternatives", "settings", "trust", "groups")
_COUNTS = ("number", "seats")
_SWITCHES = ("fresh_look", "excused", "recluster")
_EXPERT_LISTS = ("waived", "removed")
_PASSING = (*_COUNTS, *_SWITCHES, *_EXPERT_LISTS)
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
        if value or (name in _COUNTS and value is not None):
            change[name] = list(value) if name in _EXPERT_LISTS else value
    return change


def panel_from_json(data: Any) -> Panel:
    """Read a panel file, or the panel in a meeting's record: its bytes, or its parsed value."""
    if isinstance(data, bytes):
        data = read_json(data)
    if isinstance(data, dict) and "panel" in data and "rounds" not in data:
        if data.get("format") == record_versions.FORMAT:
            record_versions.upgrade(data)
        data = data["panel"]
    if not isinstance(data, dict):
        raise InputError('a panel file is one object, with "alternatives" and "rounds"')
    for name in ("alternatives", "rounds"):
        if name not in data:
            _check_keys(data, _TOP)
            raise InputError('the panel has no "%(field)s"', field=name)
    if data.get("kind") not in (None, "choose"):
        raise InputError("this takes a panel of choosing, not %(kind)s", kind=shown(data["kind"]))
    title, notes = data.get("title") or "", data.get("notes") or []
    if not isinstance(title, str):
        raise InputError("title must be text, not %(value)s", value=shown(title))
    if not isinstance(notes, list) or not all(isinstance(note, str) for note in notes):
        raise InputError("notes must be a list of texts")
    rounds, blanks = _rounds(data)
    return Panel(title, rounds, (*notes, *blanks, *_unread(data)))


def _unread(data: Mapping[str, Any]) -> list[str]:
    """A script's own fields may stay, but not what looks like a slip for one of ours."""
    others = [name for name in data if name not in _TOP]
    _check_keys([name for name in others if _nearest(name, set(_TOP) - set(data))], _TOP)
    return [_("The field %(field)s was not read.", field=shown(name)) for name in others]


def _nearest(name: str, known: Collection[str]) -> list[str]:
    return difflib.get_close_matches(name[:40].lower(), list(known), n=1, cutoff=0.75)


def _check_keys(names: Collection[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            if close := _nearest(name, known):
                raise InputError(
                    'there is no field %(field)s; did you mean "%(close)s"?',
                    field=shown(name),
                    close=close[0],
                )
            raise InputError(
                "there is no field %(field)s; there are %(all)s",
                field=shown(name),
                all=", ".join(known),
            )


def _rounds(data: Mapping[str, Any]) -> tuple[tuple[RoundInput, ...], list[str]]:
    """The rounds, and notes on the blank answers that were left out of them."""
    rounds = data["rounds"]
    if not isinstance(rounds, list) or not rounds:
        raise InputError("rounds must be a list of at least one round")
    check_count(len(rounds), limits.ROUNDS, "rounds")
    changes = data.get("changes") or [{}] * len(rounds)
    if not isinstance(changes, list) or len(changes) != len(rounds):
        raise InputError(
            "changes must be a list with one object for each of %(count)s rounds", count=len(rounds)
        )
    with place("alternatives"):
        given = RoundInput(check_alternatives(data["alternatives"]), {})
    given = _changed(given, {name: data.get(name) for name in ("settings", "trust", "groups")})
    given = _changed(given, {"settings": {name: data[name] for name in _ASKED if data.get(name)}})
    experts: set[str] = set()
    opinionated: set[str] = set()
    played, notes = [], []
    for number, (answers, change) in enumerate(zip(rounds, changes, strict=True), 1):
        with place(later("changes for round %(number)s", number=number)):
            given = _changed(given, change)
        if not isinstance(answers, dict):
            raise InputError(
                "round %(number)s must be an object of experts and their answers", number=number
            )
        experts.update(answers)
        check_count(len(experts), limits.EXPERTS, "experts")
        checked = _answers(answers, given.alternatives, opinionated, number)
        played.append(replace(given, answers=checked))
        if blank := [shown(expert) for expert in answers if expert not in checked]:
            notes.append(
                _(
                    "Round %(number)s: Answers with no opinion were left out: %(experts)s.",
                    number=number,
                    experts=blank,
                )
            )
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
    _check_keys(change, (*_LASTING, *_PASSING))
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
            fields[name] = _passing(name, value)
    return RoundInput(answers={}, **fields)


def _passing(name: str, value: Any) -> Any:
    if name in _COUNTS:
        wrong = later("%(field)s must be a whole number, not %(value)s")
        right = type(value) is int and 0 <= value < 2**31
    elif name in _SWITCHES:
        wrong = later("%(field)s must be true or false, not %(value)s")
        right = isinstance(value, bool)
    else:
        wrong = later("%(field)s must be a list of experts, not %(value)s")
        right = isinstance(value, list) and all(isinstance(expert, str) for expert in value)
    if not right:
        raise InputError(wrong.text, field=name, value=shown(value))
    return tuple(value) if name in _EXPERT_LISTS else value


def groups_from_json(groups: Any) -> dict[str, str]:
    if not isinstance(groups, dict) or not all(type(g) in (str, NoneType) for g in groups.values()):
        raise InputError('groups must be an object of experts and names, such as {"e1": "Fire"}')
    named = {expert: group.strip() for expert, group in groups.items() if group and group.strip()}
    names = set(named.values())
    if len(names) > limits.GROUPS or max(map(len, names), default=0) > limits.NAME_LENGTH:
        raise InputError(
            "there can be up to %(most)s groups, with names of up to %(length)s characters",
            most=limits.GROUPS,
            length=limits.NAME_LENGTH,
        )
    return named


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
