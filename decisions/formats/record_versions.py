"""The numbered formats of a record, and the step from each to the next.

A field that readers can do without needs nothing here. Any other change raises `VERSION` and adds a
step to `_UPGRADES`. A step meets a file that has not been checked yet, and computes nothing.
"""

import re
from collections.abc import Callable
from typing import Any

from decisions.method.errors import InputError
from decisions.method.settings import METHOD_VERSION
from decisions.words import shown

FORMAT = "lsgdm-record"
VERSION = 3

Json = dict[str, Any]


def _from_1(record: Json) -> None:
    """It had one kind of question, rules with no method version, and pseudonyms only as words."""
    record["question"] = {"number": 1, "kind": "choose"}
    meeting = _object(record.get("meeting"))
    for part in meeting, _object(record.get("panel")):
        if part.get("settings") is None:
            part["settings"] = {}
        _object(part["settings"])["method_version"] = record["method_version"]
    seats = list(map(_object, meeting["seats"])) if isinstance(meeting.get("seats"), list) else []
    found = [re.search(r" ([0-9]{1,9})$", str(seat.get("pseudonym"))) for seat in seats]
    numbers = [int(match[1]) for match in found if match]
    if len(set(numbers)) < len(seats):
        # Someone has reworded them.
        numbers = list(range(1, len(seats) + 1))
    for seat, number in zip(seats, numbers, strict=True):
        seat["alias"] = number


def _from_2(record: Json) -> None:
    """It held one question."""
    record["other_questions"] = []


def _object(value: Any) -> Json:
    """Anything else is left for the schema to refuse, by its place."""
    return value if isinstance(value, dict) else {}


_UPGRADES: dict[int, Callable[[Json], None]] = {1: _from_1, 2: _from_2}


def upgrade(record: Json) -> None:
    """Bring a parsed file to today's format, or refuse one that this release cannot play."""
    version, method = record.get("version"), record.get("method_version")
    for field, value in ("version", version), ("method_version", method):
        if type(value) is not int or value < 1:
            raise InputError(
                "%(field)s must be a whole number from 1, not %(value)s",
                field=field,
                value=shown(value),
            )
    if record["version"] > VERSION:
        raise InputError(
            "the record is in format %(version)s, and this release reads up to %(latest)s; "
            "it needs a later release",
            version=version,
            latest=VERSION,
        )
    if record["method_version"] > METHOD_VERSION:
        raise InputError(
            "the record was made with method version %(version)s, and this release has up to "
            "%(latest)s; it needs a later release",
            version=method,
            latest=METHOD_VERSION,
        )
    for step in range(record["version"], VERSION):
        _UPGRADES[step](record)
    record["version"] = VERSION
