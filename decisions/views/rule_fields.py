"""Each kind's rules, and its named sets of them, as forms show them."""

from typing import Any

from decisions.kinds import KINDS, Kind
from decisions.method.rating.settings import PRESETS as SCALES
from decisions.words import later

_MAIN = {"winners", "backing_threshold", "quorum", "max_rounds"}
_WAYS_TO_CHOOSE = {
    "default": (
        later("Recommended"),
        later("Agreed when two thirds back the choice, and at least half take part."),
    ),
    "critical": (
        later("Critical decision"),
        later("Agreed when three quarters back the choice, and at least two thirds take part."),
    ),
    "paper": (
        later("The published method"),
        later("To the letter. It does not count heads, so it can call a divided room agreed."),
    ),
}


def _rows(kind: Kind) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "label": str(rule.label),
            "meaning": str(rule.meaning),
            "choices": rule.values.choices and {k: str(v) for k, v in rule.values.choices.items()},
            "groundwork": rule.groundwork,
            "main": kind.itemwise or name in _MAIN,
            "fixed": name in kind.fixed_settings,
        }
        for name, rule in kind.rows.items()
    ]


def _preset(kind: Kind, name: str) -> dict[str, Any]:
    """With only the settings that it sets."""
    settings = kind.rules(None, {"preset": name})
    if kind.itemwise:
        title, meaning = str(SCALES[name].title), ""
        sets = ["scale", "labels", "rule", "high", "low"]
    else:
        title, meaning = map(str, _WAYS_TO_CHOOSE[name])
        sets = [row for row in kind.rows if row != "winners"]
    chosen = {row: settings[row] for row in sets}
    return {"name": name, "title": title, "meaning": meaning, "settings": chosen}


def kind_forms() -> dict[str, dict[str, Any]]:
    """`usual` is what a new question starts from."""
    return {
        name: {
            "rows": _rows(KINDS[name]),
            "usual": KINDS[name].rules(None, {"preset": usual}),
            "presets": [_preset(KINDS[name], each) for each in KINDS[name].presets],
        }
        for name, usual in (("choose", "default"), ("rate", "agreement"))
    }
