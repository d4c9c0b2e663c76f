"""What the panel files of every kind of question have in common."""

import difflib
from collections.abc import Collection, Iterator, Mapping, Sequence
from types import NoneType
from typing import Any

from decisions.formats import record_versions
from decisions.formats.json_text import read_json
from decisions.formats.text import check_count
from decisions.method import limits
from decisions.method.errors import InputError
from decisions.words import _, later, shown

COUNTS = ("number", "seats")
SWITCHES = ("fresh_look", "excused", "recluster")
EXPERT_LISTS = ("waived", "removed")


def panel_in(data: Any) -> dict[str, Any]:
    """From a panel file or a meeting's record: its bytes, or its parsed value."""
    if isinstance(data, bytes):
        data = read_json(data)
    if isinstance(data, dict) and "panel" in data and "rounds" not in data:
        if data.get("format") == record_versions.FORMAT:
            record_versions.upgrade(data)
        data = data["panel"]
    if not isinstance(data, dict):
        raise InputError('a panel file is one object, with "alternatives" and "rounds"')
    return data


def heading_of(data: Mapping[str, Any], top: Sequence[str]) -> tuple[str, list[str]]:
    """The title and the notes of a panel that has all that it must, of the fields in `top`."""
    for name in ("alternatives", "rounds"):
        if name not in data:
            check_keys(data, top)
            raise InputError('the panel has no "%(field)s"', field=name)
    title, notes = data.get("title") or "", data.get("notes") or []
    if not isinstance(title, str):
        raise InputError("title must be text, not %(value)s", value=shown(title))
    if not isinstance(notes, list) or not all(isinstance(note, str) for note in notes):
        raise InputError("notes must be a list of texts")
    return title, list(notes)


def unread(data: Mapping[str, Any], top: Sequence[str]) -> list[str]:
    """A script's own fields may stay, but not what looks like a slip for one of ours."""
    others = [name for name in data if name not in top]
    check_keys([name for name in others if _nearest(name, set(top) - set(data))], top)
    return [_("The field %(field)s was not read.", field=shown(name)) for name in others]


def _nearest(name: str, known: Collection[str]) -> list[str]:
    return difflib.get_close_matches(name[:40].lower(), list(known), n=1, cutoff=0.75)


def check_keys(names: Collection[str], known: Sequence[str]) -> None:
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


def rounds_and_changes(data: Mapping[str, Any]) -> Iterator[tuple[int, dict[str, Any], Any]]:
    """Each round's number from 1, its answers by expert, and what changed for it."""
    rounds = data["rounds"]
    if not isinstance(rounds, list) or not rounds:
        raise InputError("rounds must be a list of at least one round")
    check_count(len(rounds), limits.ROUNDS, "rounds")
    changes = data.get("changes") or [{}] * len(rounds)
    if not isinstance(changes, list) or len(changes) != len(rounds):
        raise InputError(
            "changes must be a list with one object for each of %(count)s rounds", count=len(rounds)
        )
    experts: set[str] = set()
    for number, (answers, change) in enumerate(zip(rounds, changes, strict=True), 1):
        if not isinstance(answers, dict):
            raise InputError(
                "round %(number)s must be an object of experts and their answers", number=number
            )
        experts.update(answers)
        check_count(len(experts), limits.EXPERTS, "experts")
        yield number, answers, change


def left_blank(number: int, given: Collection[str], kept: Collection[str]) -> list[str]:
    """A note on the experts whose answers in a round said nothing."""
    if not (blank := [shown(expert) for expert in given if expert not in kept]):
        return []
    return [
        _(
            "Round %(number)s: Answers with no opinion were left out: %(experts)s.",
            number=number,
            experts=blank,
        )
    ]


def passing(name: str, value: Any) -> Any:
    """A field of `changes` that describes one round."""
    if name in COUNTS:
        wrong = later("%(field)s must be a whole number, not %(value)s")
        right = type(value) is int and 0 <= value < 2**31
    elif name in SWITCHES:
        wrong = later("%(field)s must be true or false, not %(value)s")
        right = isinstance(value, bool)
    else:
        wrong = later("%(field)s must be a list of experts, not %(value)s")
        right = isinstance(value, list) and all(isinstance(expert, str) for expert in value)
    if not right:
        raise InputError(wrong.text, field=name, value=shown(value))
    return tuple(value) if name in EXPERT_LISTS else value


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
