"""What a reader is shown for a stored code or value. An unknown code is shown as it is."""

from datetime import datetime
from typing import Any

from decisions.kinds import KINDS
from decisions.method.setting_rows import Rule
from decisions.words import _, exact_figure, isolated, language, later, ngettext
from decisions.words.catalogue import locale

_ROUND_KINDS = {
    "first": later("first opinions"),
    "revision": later("revision"),
    "focus": later("focus"),
    "fresh": later("fresh look"),
    "again": later("unsettled items"),
    "chosen": later("chosen items"),
    "extra": later("further answers"),
}
_VERDICTS = {"agreed": later("agreed"), "split": later("split"), "open": later("open")}


def round_kind_name(kind: str) -> str:
    return str(_ROUND_KINDS.get(kind, kind))


def verdict_name(verdict: str) -> str:
    return str(_VERDICTS.get(verdict, verdict))


def _rows(name: str) -> list[Rule]:
    return [kind.rows[name] for kind in KINDS.values() if name in kind.rows]


def rule_name(name: str) -> str:
    unlisted = _("Criteria") if name == "criteria" else name
    return next((str(row.label) for row in _rows(name)), unlisted)


def rule_value(value: Any, name: str = "") -> str:
    """With the rule's `name`, a choice is called what the forms call it."""
    for choices in (row.values.choices or {} for row in _rows(name)):
        if isinstance(value, str) and value in choices:
            return str(choices[value])
    if isinstance(value, bool):
        return _("on") if value else _("off")
    match value:
        case []:
            return _("none")
        case [dict(), *_rest]:
            return " · ".join(map(_criterion, value))
        case [int(low), int(high)]:
            return _("%(low)s to %(high)s", low=low, high=high)
        case [*items] if all(isinstance(item, str) for item in items):
            return " · ".join(isolated(item) for item in items if item)
    if isinstance(value, float):
        return exact_figure(round(value, 4))
    return _("none") if value is None else str(value)


def _criterion(criterion: Any) -> str:
    match criterion:
        case {"name": name, "weight": weight}:
            return _("%(name)s (weight %(weight)s)", name=isolated(name), weight=rule_value(weight))
    return str(criterion)


def duration(seconds: float) -> str:
    from babel.lists import format_list

    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    parts = []
    if hours:
        parts.append(ngettext("%(count)s hour", "%(count)s hours", hours))
    if minutes:
        parts.append(ngettext("%(count)s minute", "%(count)s minutes", minutes))
    if rest or not parts:
        parts.append(ngettext("%(count)s second", "%(count)s seconds", rest))
    return format_list(parts, "unit-narrow", locale(language()))


def when(moment: datetime) -> str:
    date, time = _date(moment, "long"), f"{moment:%H:%M}"
    return _("%(date)s, %(time)s %(zone)s", date=date, time=time, zone=moment.tzname())


def day(moment: datetime) -> str:
    return _("%(date)s, %(zone)s", date=_date(moment, "medium"), zone=moment.tzname())


def _date(moment: datetime, length: str) -> str:
    from babel.dates import format_date

    return format_date(moment, length, locale(language()))
