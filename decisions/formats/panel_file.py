"""The panel file: a whole meeting's input as JSON, read and written without loss."""

from collections.abc import Callable
from typing import Any

from decisions.formats.panel_parts import (
    COUNTS,
    EXPERT_LISTS,
    SWITCHES,
    check_keys,
    groups_from_json,
    heading_of,
    panel_in,
    passing,
    read_rounds,
    unread,
)
from decisions.formats.text import check_alternatives, check_count
from decisions.method import limits
from decisions.method.answers import check_answer, is_blank
from decisions.method.errors import InputError, place
from decisions.method.panel import Answer, Panel, RoundInput, Statement
from decisions.method.settings import Settings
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
        "trust": list(map(list, first.trust)),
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


def _change_json(before: RoundInput, given: RoundInput) -> dict[str, Any]:
    change: dict[str, Any] = {}
    if given.alternatives != before.alternatives:
        change["alternatives"] = list(given.alternatives)
    if given.settings != before.settings:
        change["settings"] = _settings_change(before.settings, given.settings)
    if given.trust is not before.trust and list(given.trust) != list(before.trust):
        change["trust"] = list(map(list, given.trust))
    if given.groups != before.groups:
        change["groups"] = dict(given.groups)
    for name in _PASSING:
        value = getattr(given, name)
        if value or (name in COUNTS and value is not None):
            change[name] = list(value) if name in EXPERT_LISTS else value
    return change


def _settings_change(before: Settings, after: Settings) -> dict[str, Any]:
    unstated: dict[str, Any] = {"criteria": []}
    old, new = unstated | before.as_json(), unstated | after.as_json()
    # Another version of the method resets every setting that is not given with it.
    kept = old if before.method_version == after.method_version else {}
    return {name: value for name, value in new.items() if name not in kept or value != kept[name]}


def panel_from_json(data: Any) -> Panel:
    """Read a panel file, or the panel in a meeting's record: its bytes, or its parsed value."""
    data = panel_in(data)
    title, notes = heading_of(data, _TOP)
    if data.get("kind") not in (None, "choose"):
        raise InputError("this takes a panel of choosing, not %(kind)s", kind=shown(data["kind"]))
    with place("alternatives"):
        given = RoundInput(check_alternatives(data["alternatives"]), {})
    given = _changed(given, {name: data.get(name) for name in ("settings", "trust", "groups")})
    given = _changed(given, {"settings": {name: data[name] for name in _ASKED if data.get(name)}})
    opinionated: set[str] = set()

    def checked(given: RoundInput, expert: str, said: Any) -> Answer | None:
        if is_blank(said):
            return None
        answer = check_answer(said, given.alternatives, first=expert not in opinionated)
        if "abstain" not in answer:
            opinionated.add(expert)
        return answer

    rounds, blanks = read_rounds(data, given, _changed, checked)
    return Panel(title, rounds, (*notes, *blanks, *unread(data, _TOP)))


def _changed(before: RoundInput, change: dict[str, Any]) -> RoundInput:
    check_keys(change, (*_LASTING, *_PASSING))
    fields: dict[str, Any] = {name: getattr(before, name) for name in _LASTING}
    readers: dict[str, Callable[[Any], Any]] = {
        "alternatives": check_alternatives,
        "settings": before.settings.changed,
        "trust": trust_from_json,
        "groups": groups_from_json,
    }
    for name, value in change.items():
        if value is not None:
            fields[name] = readers[name](value) if name in readers else passing(name, value)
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
        raise InputError(problem).at(later("trust, entry %(number)s", number=number))
    return tuple(statements)
