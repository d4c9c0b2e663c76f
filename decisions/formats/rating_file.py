"""The panel file of a question that rates each item, read and written without loss."""

from collections.abc import Mapping
from typing import Any

from decisions.formats.panel_parts import (
    check_keys,
    groups_from_json,
    heading_of,
    panel_in,
    passing,
    read_rounds,
    unread,
)
from decisions.formats.text import check_count
from decisions.method.errors import InputError, place
from decisions.method.panel import Answer
from decisions.method.rating.answers import check_answer, joined
from decisions.method.rating.rounds import RatingPanel, RatingRound
from decisions.method.rating.settings import ITEM_LENGTH, ITEMS
from decisions.words import shown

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
    scale = list(given.settings.scale)

    def changed(before: RatingRound, change: dict[str, Any]) -> RatingRound:
        after = _changed(before, change)
        if list(after.settings.scale) != scale:
            raise InputError("the scale is the same in every round")
        return after

    def checked(given: RatingRound, _expert: str, said: Any) -> Answer | None:
        if said is None:
            return None
        return joined({}, check_answer(said, frozenset(given.items), given.settings.points))

    played, blanks = read_rounds(data, given, changed, checked)
    if not any("ratings" in answer for each in played for answer in each.answers.values()):
        raise InputError("nobody in this panel rates an item")
    return RatingPanel(title, played, (*notes, *blanks, *unread(data, _TOP)))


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
    check_count(len(names), ITEMS, "items")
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


def _changed(before: RatingRound, change: dict[str, Any]) -> RatingRound:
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
