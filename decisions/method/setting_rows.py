"""A setting as one row of a kind's settings, and reading values by their rows."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from decisions.method.errors import InputError
from decisions.method.setting_values import Values
from decisions.words import Message, shown


@dataclass(frozen=True)
class Rule:
    values: Values
    label: Message
    meaning: Message
    groundwork: bool
    """It takes effect only when clusters and starting weights are set."""
    earlier: Mapping[int, Any]
    """Its default up to and including each of these versions of the method."""
    presets: Mapping[str, Any]
    """Its value in each preset that departs from the default."""


def row(
    default: Any,
    values: Values,
    label: Message,
    meaning: Message,
    *,
    groundwork: bool = False,
    earlier: Mapping[int, Any] | None = None,
    **presets: Any,
) -> Any:
    rule = Rule(values, label, meaning, groundwork, earlier or {}, presets)
    return field(default=default, metadata={"rule": rule})


def rules_of(settings: type) -> dict[str, Rule]:
    return {f.name: f.metadata["rule"] for f in fields(settings) if f.metadata}


class SettingError(InputError):
    """It calls settings by the names that scripts use, and `labelled` by those that forms do."""

    def __init__(
        self, text: str, settings: Mapping[str, str], rules: Mapping[str, Rule], /, **values: Any
    ):
        super().__init__(text, **settings, **values)
        labels = {k: rules[name].label if name in rules else name for k, name in settings.items()}
        self.setting = settings["setting"]
        self.labelled = Message(text, {**labels, **values})

    def extra(self) -> dict[str, str]:
        return {"labelled": str(self.labelled), "setting": self.setting}


def read_changes(changes: Any, rules: Mapping[str, Rule], **others: Values) -> dict[str, Any]:
    """From JSON values or typed text. `others` are names that have no row."""
    if not isinstance(changes, Mapping):
        raise InputError("settings must be an object of names and values")
    known = {name: rule.values for name, rule in rules.items()} | others
    return {name: _read(name, value, known, rules) for name, value in changes.items()}


def _read(name: str, value: Any, known: Mapping[str, Values], rules: Mapping[str, Rule]) -> Any:
    if name not in known:
        if close := difflib.get_close_matches(str(name), known, n=1):
            raise InputError(
                "there is no setting %(name)s; did you mean %(close)s?",
                name=shown(name),
                close=close,
            )
        raise InputError(
            "there is no setting %(name)s; there are %(all)s",
            name=shown(name),
            all=", ".join(rules),
        )
    try:
        return known[name].read(value)
    except (ValueError, ZeroDivisionError):
        raise SettingError(
            "setting %(setting)s must be %(expected)s, not %(value)s",
            {"setting": name},
            rules,
            expected=known[name].expected,
            value=shown(value),
        ) from None
