"""A meeting's rules as the fields of a form."""

from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from decisions.method.settings import CLUSTERINGS, Settings
from decisions.reports.rules import RULES


def rule_fields() -> list[dict[str, Any]]:
    switch = {"true": _("On"), "false": _("Off")}
    choices = {
        "advice": {"least-change": _("Least change"), "halfway": _("Halfway")},
        "clustering": {name: name for name in CLUSTERINGS},
        "links_from": {"stated": _("Stated"), "completed": _("Also second hand")},
        **{name: switch for name, value in Settings().as_json().items() if isinstance(value, bool)},
    }
    return [
        {"name": name, "label": _(label), "meaning": _(meaning), "choices": choices.get(name)}
        for name, (label, meaning) in RULES.items()
    ]


def typed_rules(rules: Settings) -> dict[str, str]:
    """Text that reads back as exactly these rules: two thirds is 2/3, and not 0.6667."""
    return {name: _typed(value) for name, value in rules.as_json().items()}


def _typed(value: Any) -> str:
    if not isinstance(value, float):
        return str(value).lower()
    fraction = Fraction(value).limit_denominator(100)
    recurring = round(value, 6) != value and float(fraction) == value
    return str(fraction) if recurring else repr(value).removesuffix(".0")
