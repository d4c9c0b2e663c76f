"""What a reader is shown for a stored code or value. An unknown code is shown as it is."""

from datetime import datetime
from typing import Any

from decisions.kinds import KINDS
from decisions.words import _, language, later, ngettext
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


def rule_name(name: str) -> str:
    return next((str(k.rows[name].label) for k in KINDS.values() if name in k.rows), name)


def rule_value(value: Any) -> str:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    match value:
        case [int(low), int(high)]:
            return _("%(low)s to %(high)s", low=low, high=high)
        case [*items] if all(isinstance(item, str) for item in items):
            return " · ".join(filter(None, items))
    if isinstance(value, float):
        return f"{round(value, 4):g}"
    return _("none") if value is None else str(value)


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    parts = []
    if hours:
        parts.append(ngettext("%(count)s hour", "%(count)s hours", hours))
    if minutes:
        parts.append(ngettext("%(count)s minute", "%(count)s minutes", minutes))
    if rest or not parts:
        parts.append(ngettext("%(count)s second", "%(count)s seconds", rest))
    return " ".join(parts)


def when(moment: datetime) -> str:
    date, time = _date(moment, "long"), f"{moment:%H:%M}"
    return _("%(date)s, %(time)s %(zone)s", date=date, time=time, zone=moment.tzname())


def day(moment: datetime) -> str:
    return _("%(date)s, %(zone)s", date=_date(moment, "medium"), zone=moment.tzname())


def _date(moment: datetime, length: str) -> str:
    from babel.dates import format_date

    return format_date(moment, length, locale(language()))
