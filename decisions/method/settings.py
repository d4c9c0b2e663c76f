"""The rules of a meeting."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from decisions.method import limits
from decisions.method.errors import InputError


@dataclass(frozen=True)
class Settings:
    clustering: str = "ptc-kmeans"
    clusters: int | str = "auto"
    cannot_link: float = 0.15
    must_link: float = 0.85
    links_from: str = "stated"
    unknown_trust: float = 0.5
    weight_limit: float | None = 3.0
    cluster_threshold: float = 0.8
    group_threshold: float = 0.8
    backing_threshold: float = 2 / 3
    advice: str = "least-change"
    refusal_threshold: float = 0.5
    sinking_threshold: float = 1 / 3
    penalties: bool = True
    altruism: bool = True
    recovery: bool = True
    quorum: float = 0.5
    max_rounds: int = 5
    seed: int = 0

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """These settings with `changes` applied. A `preset` goes first, wherever it is written.

        Values may be JSON values or text as typed on a command line.
        """
        if not isinstance(changes, Mapping):
            raise InputError("settings must be an object of names and values")
        base = self
        if "preset" in changes:
            base = PRESETS[_read("preset", changes["preset"], _choice(*PRESETS))]
        values = {
            name: _read(name, value, _reader(name))
            for name, value in changes.items()
            if name != "preset"
        }
        settings = replace(base, **values)
        if settings.cannot_link > settings.must_link:
            raise InputError(
                f"setting cannot_link ({settings.cannot_link:g}) must not be over "
                f"must_link ({settings.must_link:g})"
            )
        return settings


PRESETS = {
    "default": Settings(),
    "paper": Settings(
        links_from="completed",
        unknown_trust=0.01,
        weight_limit=None,
        backing_threshold=0.0,
        advice="halfway",
        recovery=False,
    ),
}
CLUSTERINGS = ("ptc-kmeans", "kmeans", "db-twd", "lsi-twd")

# What a setting expects, in words, and a function that raises ValueError for anything else.
Reader = tuple[str, Callable[[Any], Any]]


def _choice(*choices: str) -> Reader:
    return "one of " + ", ".join(choices), lambda value: choices[choices.index(_text(value))]


def _text(value: Any) -> str:
    return str(value).strip().lower()


def _number(value: Any, low: float, high: float) -> float:
    top, _, bottom = _text(value).partition("/")
    number = float(top) / float(bottom or 1)
    if not low <= number <= high:
        raise ValueError(value)
    return number


def _whole(value: Any, low: int, high: int) -> int:
    number = _number(value, low, high)
    if not number.is_integer():
        raise ValueError(value)
    return int(number)


_SHARE: Reader = "a number from 0 to 1", lambda value: _number(value, 0, 1)
_SWITCH: Reader = "true or false", lambda value: bool(("false", "true").index(_text(value)))
_READERS: dict[str, Reader] = {
    "clustering": _choice(*CLUSTERINGS),
    "clusters": (
        "auto or a whole number from 1 to 100",
        lambda value: "auto" if _text(value) == "auto" else _whole(value, 1, 100),
    ),
    "cannot_link": _SHARE,
    "must_link": _SHARE,
    "links_from": _choice("stated", "completed"),
    "unknown_trust": _SHARE,
    "weight_limit": (
        "none or a number of at least 1",
        lambda value: None if _text(value) == "none" else _number(value, 1, 1e9),
    ),
    "cluster_threshold": _SHARE,
    "group_threshold": _SHARE,
    "backing_threshold": _SHARE,
    "advice": _choice("least-change", "halfway"),
    "refusal_threshold": _SHARE,
    "sinking_threshold": _SHARE,
    "penalties": _SWITCH,
    "altruism": _SWITCH,
    "recovery": _SWITCH,
    "quorum": _SHARE,
    "max_rounds": (
        f"a whole number from 1 to {limits.ROUNDS}",
        lambda value: _whole(value, 1, limits.ROUNDS),
    ),
    "seed": ("a whole number from 0 to 4294967295", lambda value: _whole(value, 0, 2**32 - 1)),
}


def _reader(name: str) -> Reader:
    if name not in _READERS:
        close = difflib.get_close_matches(str(name), [*_READERS, "preset"], n=1)
        hint = f"did you mean {close[0]}?" if close else "there are " + ", ".join(_READERS)
        raise InputError(f"there is no setting {name!r:.60}; {hint}")
    return _READERS[name]


def _read(name: str, value: Any, reader: Reader) -> Any:
    expected, read = reader
    try:
        return read(value)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"setting {name} must be {expected}, not {value!r:.60}") from None
