"""A meeting's rules as the fields of a form."""

from fractions import Fraction
from typing import Any

from decisions.method.settings import RULES, Settings


def rule_fields() -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "label": str(rule.label),
            "meaning": str(rule.meaning),
            "choices": rule.values.choices and {k: str(v) for k, v in rule.values.choices.items()},
            "groundwork": rule.groundwork,
        }
        for name, rule in RULES.items()
    ]


def typed_rules(rules: Settings) -> dict[str, str]:
    """Text that reads back as exactly these rules: two thirds is 2/3, and not 0.6667."""
    return {name: _typed(getattr(rules, name)) for name in RULES}


def _typed(value: Any) -> str:
    if not isinstance(value, float):
        return str(value).lower()
    fraction = Fraction(value).limit_denominator(100)
    recurring = round(value, 6) != value and float(fraction) == value
    return str(fraction) if recurring else repr(value).removesuffix(".0")
