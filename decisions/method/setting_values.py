"""The values that a setting can take, as JSON or as typed."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from decisions.contracts.choose.criteria import Criterion
from decisions.method import limits
from decisions.texts import printable
from decisions.words import Message, later, plain_digits

# Not 1,500, which is a thousand times more to some readers than to others.
_DECIMAL_COMMA = re.compile(r"^(?![1-9]\d*,\d{3}$)(\d+),(\d+)$")


@dataclass(frozen=True)
class Values:
    read: Callable[[Any], Any]
    """It raises ValueError for anything else."""
    expected: Message
    choices: Mapping[str, Message | str] | None = None
    """Each one's name for a reader, where there are few enough to list."""


def _text(value: Any) -> str:
    return plain_digits(str(value)).strip().lower()


def _number(value: Any, low: float, high: float) -> float:
    top, _, bottom = _DECIMAL_COMMA.sub(r"\1.\2", _text(value)).partition("/")
    number = float(top) / float(bottom or 1)
    if not low <= number <= high:
        raise ValueError(value)
    return number


def one_of(choices: Mapping[str, Message | str]) -> Values:
    names = list(choices)
    expected = later("one of %(choices)s", choices=", ".join(names))
    return Values(lambda value: names[names.index(_text(value))], expected, choices)


def whole(low: int, high: int) -> Values:
    def read(value: Any) -> int:
        if not (number := _number(value, low, high)).is_integer():
            raise ValueError(value)
        return int(number)

    return Values(read, later("a whole number from %(low)s to %(high)s", low=low, high=high))


def _criterion(value: Any) -> Criterion:
    fields = value if isinstance(value, Mapping) else {"name": value}
    name, weight = fields.get("name"), _number(fields.get("weight", 1), 0.001, 1000)
    if not isinstance(name, str) or fields.keys() - {"name", "weight"}:
        raise ValueError(value)
    if not 0 < len(name := " ".join(printable(name).split())) <= limits.NAME_LENGTH:
        raise ValueError(value)
    return {"name": name, "weight": weight}


def _criteria(value: Any) -> tuple[Criterion, ...]:
    if not isinstance(value, list | tuple) or len(value) > limits.CRITERIA:
        raise ValueError(value)
    criteria = tuple(map(_criterion, value))
    if len({each["name"].casefold() for each in criteria}) < len(criteria):
        raise ValueError(value)
    return criteria


def _scale(value: Any) -> tuple[int, int]:
    ends = value if isinstance(value, list | tuple) else _text(value).split(",")
    low, high = map(whole(-100, 100).read, ends)
    if not 1 <= high - low <= 10:
        raise ValueError(value)
    return low, high


CRITERIA = Values(
    _criteria,
    later(
        'a list of up to %(most)s, such as {"name": "Cost", "weight": 2}, with different names '
        "and weights from 0.001 to 1000",
        most=limits.CRITERIA,
    ),
)
SCALE = Values(_scale, later("two whole numbers that make 2 to 11 points, such as [1, 5]"))
SHARE = Values(lambda value: _number(value, 0, 1), later("a number from 0 to 1"))
SWITCH = Values(
    lambda value: bool(("false", "true").index(_text(value))),
    later("true or false"),
    {"true": later("On"), "false": later("Off")},
)
CLUSTER_COUNT = Values(
    lambda value: "auto" if _text(value) == "auto" else whole(1, 100).read(value),
    later("auto or a whole number from 1 to 100"),
)
FACTOR = Values(
    lambda value: None if _text(value) == "none" else _number(value, 1, 1e9),
    later("none or a number of at least 1"),
)
