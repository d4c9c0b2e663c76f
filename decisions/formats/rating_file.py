"""The panel file of a question that rates each item, read and written without loss."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from decisions.formats.panel_parts import (
    check_keys,
    groups_from_json,
    heading_of,
    left_blank,
    panel_in,
    passing,
    rounds_and_changes,
    unread,
)
from decisions.formats.text import check_name
from decisions.method.errors import InputError, place
from decisions.method.panel import Answer
from decisions.method.rating.answers import check_answer, joined
from decisions.method.rating.rounds import RatingPanel, RatingRound
from decisions.method.rating.settings import ITEM_LENGTH, ITEMS
from decisions.words import later, number, shown

# These stay in force until a later round changes them; the rest describe one round.
_LASTING = ("alternatives", "settings", "groups")
_PASSING = ("number", "seats", "removed")
_BESIDE_SETTINGS = ("scale", "labels")
_TOP = ("kind", "title", *_BESIDE_SETTINGS, *_LASTING, "rounds", "changes", "notes")


def rating_panel_to_json(panel: RatingPanel) -> dict[str, Any]:
    first = panel.rounds[0]
    data: dict[str, Any] = {
        "kind": "rate",
        "title": panel.title,
        "scale": list(first.settings.scale),
        "alternatives": list(first.items),
        "settings": first.settings.as_json(),
        "groups": dict(first.groups),
        "rounds": [dict(given.answers) for given in panel.rounds],
    }
    changes = list(map(_change_json, (first, *panel.rounds), panel.rounds))
    if any(changes):
        data["changes"] = changes
    if panel.notes:
        data["notes"] = list(panel.notes)
    return data


def _change_json(before: RatingRound, given: RatingRound) -> dict[str, Any]:
    old, new = before.settings.as_json(), given.settings.as_json()
    change = {
        "alternatives": list(given.items) if given.items != before.items else None,
        "settings": {name: value for name, value in new.items() if value != old[name]} or None,
        "groups": dict(given.groups) if given.groups != before.groups else None,
        "number": given.number,
        "seats": given.seats,
        "asked": None if given.asked is None else list(given.asked),
        "removed": list(given.removed) or None,
    }
    return {name: value for name, value in change.items() if value is not None}


def rating_panel_from_json(data: Any) -> RatingPanel:
    """Read a panel file, or the panel in a meeting's record: its bytes, or its parsed value."""
    data = panel_in(data)
    title, notes = heading_of(data, _TOP)
    if data.get("kind") != "rate":
        raise InputError('a panel that rates items must have "kind": "rate"')
    with place("alternatives"):
        given = RatingRound(check_items(data["alternatives"]), {})
    given = _changed(given, {"settings": _settings(data), "groups": data.get("groups")})
    scale, played = list(given.settings.scale), []
    for count, answers, change in rounds_and_changes(data):
        with place(later("changes for round %(number)s", number=count)):
            given = _changed(given, change)
            if list(given.settings.scale) != scale:
                raise InputError("the scale is the same in every round")
        played.append(replace(given, answers=_answers(answers, given, count)))
        notes += left_blank(count, answers, played[-1].answers)
    if not any("ratings" in answer for each in played for answer in each.answers.values()):
        raise InputError("nobody in this panel rates an item")
    return RatingPanel(title, tuple(played), (*notes, *unread(data, _TOP)))


def _settings(data: Mapping[str, Any]) -> Any:
    settings = data.get("settings") or {}
    if not isinstance(settings, dict):
        return settings
    beside = {name: data[name] for name in _BESIDE_SETTINGS if data.get(name) is not None}
    for name, value in beside.items():
        if settings.get(name, value) != value:
            raise InputError("%(field)s is given twice, and the two differ", field=name)
    return settings | beside


def check_items(names: object) -> tuple[str, ...]:
    if not isinstance(names, list | tuple) or not names:
        raise InputError("there must be a list of items, not %(value)s", value=shown(names))
    if len(names) > ITEMS:
        raise InputError(
            "there are %(count)s items, over the limit of %(limit)s",
            count=number(len(names)),
            limit=ITEMS,
        )
    for at, name in enumerate(names):
        if not isinstance(name, str) or not name.strip() or len(name) > ITEM_LENGTH:
            raise InputError(
                "an item must be text of 1 to %(limit)s characters, not %(value)s",
                limit=ITEM_LENGTH,
                value=shown(name),
            )
        if name in names[:at]:
            raise InputError("the item %(name)s is listed twice", name=shown(name))
    return tuple(names)


def _changed(before: RatingRound, change: Any) -> RatingRound:
    if not isinstance(change, dict):
        raise InputError("must be an object, not %(value)s", value=shown(change))
    check_keys(change, (*_LASTING, *_PASSING, "asked"))
    change = {name: value for name, value in change.items() if value is not None}
    items = check_items(change["alternatives"]) if "alternatives" in change else before.items
    asked = None
    if "asked" in change:
        asked = () if change["asked"] == [] else check_items(change["asked"])
    for item in asked or ():
        if item not in items:
            raise InputError("there is no item %(item)s", item=shown(item))
    return RatingRound(
        items=items,
        answers={},
        settings=before.settings.changed(change.get("settings", {})),
        groups=groups_from_json(change["groups"]) if "groups" in change else before.groups,
        asked=asked,
        **{name: passing(name, change[name]) for name in _PASSING if name in change},
    )


def _answers(answers: Mapping[str, Any], given: RatingRound, count: int) -> dict[str, Answer]:
    checked, items, points = {}, frozenset(given.items), given.settings.points
    for expert, data in answers.items():
        with place(
            later("round %(number)s, expert %(expert)s", number=count, expert=shown(expert))
        ):
            check_name(expert, "an expert")
            if data is not None and (answer := joined({}, check_answer(data, items, points))):
                checked[expert] = answer
    return checked
