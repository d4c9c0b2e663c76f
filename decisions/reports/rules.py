"""A question's settings, as a reader who has not seen the method is shown them."""

from typing import Any

from decisions.method.settings import RULES


def rule_name(name: str) -> str:
    return str(RULES[name].label) if name in RULES else name


def rule_value(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return f"{round(value, 4):g}"
    return "none" if value is None else str(value)
