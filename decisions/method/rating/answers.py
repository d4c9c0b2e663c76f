"""Checking and joining one expert's ratings. Plain Python, since it runs for every message."""

import difflib
from collections.abc import Collection, Mapping
from typing import Any

from decisions.method import limits
from decisions.method.errors import InputError
from decisions.method.panel import Answer
from decisions.method.rating.settings import ITEM_LENGTH
from decisions.words import shown

_FIELDS = "ratings", "comments"


def check_answer(data: Any, items: Collection[str], points: range) -> Answer:
    """`data` as a normalised answer, or InputError. It has only the fields that name an item."""
    if not isinstance(data, Mapping):
        raise InputError('an answer must be an object, such as {"ratings": {"A": 7}}')
    for field, given in data.items():
        if field not in _FIELDS:
            raise InputError(
                "an answer that rates items has no field %(field)s; it has ratings and comments",
                field=shown(field),
            )
        if given is not None and not isinstance(given, Mapping):
            raise InputError(
                "%(field)s must be an object, by item, not %(value)s",
                field=field,
                value=shown(given),
            )
        for item in given or ():
            if item not in items:
                raise _no_item(item, items)
    answer = {
        "ratings": {i: _rating(i, v, points) for i, v in (data.get("ratings") or {}).items()},
        "comments": {i: _comment(i, text) for i, text in (data.get("comments") or {}).items()},
    }
    return {field: given for field, given in answer.items() if given}


def _no_item(item: Any, items: Collection[str]) -> InputError:
    if close := difflib.get_close_matches(str(item)[:ITEM_LENGTH], list(items), n=1):
        return InputError(
            "there is no item %(item)s; did you mean %(close)s?",
            item=shown(item),
            close=shown(close[0]),
        )
    return InputError("there is no item %(item)s", item=shown(item))


def _rating(item: str, value: Any, points: range) -> int | None:
    if value is None:
        return None
    if type(value) not in (int, float) or value not in points:
        raise InputError(
            "the rating of %(item)s must be a whole number from %(low)s to %(high)s, or null for "
            "“cannot judge”, not %(value)s",
            item=shown(item),
            low=points[0],
            high=points[-1],
            value=shown(value),
        )
    return int(value)


def _comment(item: str, text: Any) -> str:
    if text is None:
        return ""
    if not isinstance(text, str) or len(text) > limits.REASON_LENGTH:
        raise InputError(
            "the comment on %(item)s must be text of at most %(limit)s characters",
            item=shown(item),
            limit=limits.REASON_LENGTH,
        )
    # A database takes neither NUL nor half a surrogate pair, and neither should cost the answer.
    return text.replace("\0", "").encode(errors="replace").decode().strip()


def renamed(answer: Answer, names: Mapping[str, str]) -> Answer:
    """Without whatever is about an item missing from `names`; empty if nothing is left."""
    return {
        field: kept
        for field, given in answer.items()
        if (kept := {names[item]: value for item, value in given.items() if item in names})
    }


def joined(earlier: Answer, later: Answer) -> Answer:
    """The later changes only the items that it names. An empty comment takes one back."""
    ratings, comments = (earlier.get(field, {}) | later.get(field, {}) for field in _FIELDS)
    answer = {"ratings": ratings, "comments": {i: text for i, text in comments.items() if text}}
    return {field: given for field, given in answer.items() if given}
