"""What the panel files of every kind of question have in common."""

import difflib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from types import NoneType
from typing import TYPE_CHECKING, Any, TypeVar

from decisions.formats import record_versions
from decisions.formats.json_text import read_json
from decisions.formats.text import check_count, check_name
from decisions.method import limits
from decisions.method.errors import InputError, place
from decisions.method.panel import Answer, RoundInput
from decisions.words import _, later, shown

if TYPE_CHECKING:
    from decisions.method.rating.rounds import RatingRound

Round = TypeVar("Round", RoundInput, "RatingRound")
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


def read_rounds(
    data: Mapping[str, Any],
    given: Round,
    changed: Callable[[Round, dict[str, Any]], Round],
    checked: Callable[[Round, str, Any], Answer | None],
) -> tuple[tuple[Round, ...], list[str]]:
    """The rounds, from what is `given` at first, and notes on the answers that said nothing."""
    rounds = data["rounds"]
    if not isinstance(rounds, list) or not rounds:
        raise InputError("rounds must be a list of at least one round")
    check_count(len(rounds), limits.ROUNDS, "rounds")
    changes = data.get("changes") or [{}] * len(rounds)
    if not isinstance(changes, list) or len(changes) != len(rounds):
        raise InputError(
            "changes must be a list with one object for each of %(count)s rounds", count=len(rounds)
        )
    played, notes, experts = [], [], set[str]()
    for number, (answers, change) in enumerate(zip(rounds, changes, strict=True), 1):
        if not isinstance(answers, dict):
            raise InputError(
                "round %(number)s must be an object of experts and their answers", number=number
            )
        experts.update(answers)
        check_count(len(experts), limits.EXPERTS, "experts")
        with place(later("changes for round %(number)s", number=number)):
            if not isinstance(change, dict):
                raise InputError("must be an object, not %(value)s", value=shown(change))
            given = changed(given, change)
        kept = {}
        for expert, said in answers.items():
            try:
                if answer := checked(given, check_name(expert, "an expert"), said):
                    kept[expert] = answer
            except InputError as error:
                where = later(
                    "round %(number)s, expert %(expert)s", number=number, expert=shown(expert)
                )
                raise error.at(where) from None
        played.append(replace(given, answers=kept))
        if blank := [shown(expert) for expert in answers if expert not in kept]:
            says = later("Round %(number)s: Answers with no opinion were left out: %(experts)s.")
            notes.append(_(says.text, number=number, experts=blank))
    return tuple(played), notes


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
