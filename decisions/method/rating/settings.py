"""The rules of a question that rates each item. Each setting stands in its one row."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from decisions import texts
from decisions.method import limits
from decisions.method.setting_rows import SettingError, read_changes, row, rules_of
from decisions.method.setting_values import SHARE, SWITCH, Values, one_of, whole
from decisions.method.settings import METHOD_VERSION
from decisions.words import Message, later, plain_digits

ITEMS = 300
# A statement for a guideline is often longer than an option's name may be.
ITEM_LENGTH = 500
_POINT = whole(-1000, 1000)
_MOST_POINTS, LABEL_LENGTH = 11, 60
# Between them is a sign, or any language's word for "to".
_ENDS = re.compile(r"\[?(-?\d+)\s*(?:[-–~,:]|\.\.|[^\W\d_]{1,3}|\s)\s*(-?\d+)\]?")


def _scale(value: Any) -> list[int]:
    if isinstance(value, str):
        typed = _ENDS.fullmatch(plain_digits(value).strip())
        value = typed and typed.groups()
    if not isinstance(value, list | tuple):
        raise ValueError(value)
    low, high = map(_POINT.read, value)
    if not 0 < high - low < _MOST_POINTS:
        raise ValueError(value)
    return [low, high]


def _labels(value: Any) -> list[str] | None:
    if isinstance(value, str):
        value = [] if value.strip().lower() == "none" else value.split("|" if "|" in value else ",")
    if value is None:
        return None
    if not isinstance(value, list | tuple) or not all(isinstance(text, str) for text in value):
        raise ValueError(value)
    labels = [texts.printable(" ".join(text.split())) for text in value]
    if any(len(label) > LABEL_LENGTH for label in labels):
        raise ValueError(value)
    return labels if any(labels) else None


@dataclass(frozen=True, kw_only=True)
class RatingSettings:
    """In the order that forms and reports list them."""

    scale: Sequence[int] = row(
        (1, 9),
        Values(_scale, later("its lowest and highest whole number, with 2 to 11 points in all")),
        later("Scale"),
        later("The lowest and the highest rating. It is fixed once a round has opened."),
    )
    labels: Sequence[str] | None = row(
        None,
        Values(
            _labels,
            later("none or a text of up to %(most)s characters for each point", most=LABEL_LENGTH),
        ),
        later("Labels"),
        later("What each point of the scale is called, from the lowest up."),
    )
    rule: str = row(
        "share",
        one_of({"share": later("Share at each end"), "rand": later("RAND/UCLA")}),
        later("Rule"),
        later("Whether the shares at the ends decide, or the median and the spread."),
    )
    share: float = row(
        0.7,
        SHARE,
        later("Share needed"),
        later("The share that must rate an item high to accept it, or low to reject it."),
    )
    against: float = row(
        0.15,
        SHARE,
        later("Limit at the other end"),
        later("Fewer than this share may be at the other end. It is not tested on two points."),
    )
    high: int = row(7, _POINT, later("High from"), later("The lowest rating that counts as high."))
    low: int = row(3, _POINT, later("Low up to"), later("The highest rating that counts as low."))
    cannot_judge: str = row(
        "excluded",
        one_of({"excluded": later("Left out"), "counted": later("Counted")}),
        later("Cannot judge"),
        later("Whether shares are also of those who could not judge the item."),
    )
    quorum: float = row(
        0.5, SHARE, later("Quorum"), later("The share of seats that must rate an item.")
    )
    max_rounds: int = row(
        3,
        whole(1, limits.ROUNDS),
        later("Round limit"),
        later("After this many rounds the decision is asked for."),
    )
    show_groups: bool = row(
        False,
        SWITCH,
        later("Show groups"),
        later("Whether experts and the projector see how each group rated."),
    )
    method_version: int = METHOD_VERSION
    """Every version so far rates items in the same way."""

    @property
    def points(self) -> range:
        return range(self.scale[0], self.scale[1] + 1)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"scale": list(self.scale)}

    def changed(self, changes: Mapping[str, Any]) -> "RatingSettings":
        """A `preset` goes first, wherever it is written. Another scale has its own ends."""
        others = {"preset": _PRESET, "method_version": whole(1, METHOD_VERSION)}
        values = read_changes(changes, RULES, **others)
        base = self
        if "preset" in values:
            chosen = PRESETS[values.pop("preset")]
            labels = _labels(list(map(str, chosen.labels)))
            base = replace(base._on(chosen.scale), rule=chosen.rule, labels=labels)
        if values.get("scale", list(base.scale)) != list(base.scale):
            base = base._on(values["scale"])
        settings = replace(base, **values)
        settings._check()
        return settings

    def _on(self, scale: list[int]) -> "RatingSettings":
        inside = round((scale[1] - scale[0] + 1) / 3) - 1
        return replace(
            self, scale=scale, labels=None, low=scale[0] + inside, high=scale[1] - inside
        )

    def _check(self) -> None:
        lowest, highest = self.scale
        if self.labels and len(self.labels) != len(self.points):
            raise SettingError(
                "setting %(setting)s needs a text for each of %(points)s points, not %(given)s",
                {"setting": "labels"},
                RULES,
                points=len(self.points),
                given=len(self.labels),
            )
        if self.rule == "rand" and (lowest, highest) != (1, 9):
            raise SettingError(
                "setting %(setting)s can be rand only on a scale from 1 to 9",
                {"setting": "rule"},
                RULES,
            )
        for name, value in ("high", self.high), ("low", self.low):
            if value not in self.points:
                raise SettingError(
                    "setting %(setting)s must be from %(lowest)s to %(highest)s, not %(value)s",
                    {"setting": name},
                    RULES,
                    lowest=lowest,
                    highest=highest,
                    value=value,
                )
        if self.low >= self.high:
            raise SettingError(
                "setting %(setting)s (%(value)s) must be under %(other)s (%(limit)s)",
                {"setting": "low", "other": "high"},
                RULES,
                value=self.low,
                limit=self.high,
            )


@dataclass(frozen=True)
class Preset:
    """A scale with its labels and its rule. The other settings stay as they are."""

    title: Message
    scale: list[int]
    labels: list[Message | str]
    rule: str = "share"


def _three_of_nine(lowest: Message, middle: Message, highest: Message) -> list[Message | str]:
    return [lowest, "", "", "", middle, "", "", "", highest]


RULES = rules_of(RatingSettings)
PRESETS = {
    "go-no-go": Preset(later("Go or no-go"), [0, 1], [later("No-go"), later("Go")]),
    "agreement": Preset(
        later("Agreement, on 5 points"),
        [1, 5],
        [
            later("Strongly disagree"),
            later("Disagree"),
            later("Neither"),
            later("Agree"),
            later("Strongly agree"),
        ],
    ),
    "importance": Preset(
        later("Importance, on 9 points"),
        [1, 9],
        _three_of_nine(later("Not important"), later("Important, not critical"), later("Critical")),
    ),
    "rand": Preset(
        later("Appropriateness, by RAND/UCLA"),
        [1, 9],
        _three_of_nine(later("Inappropriate"), later("Uncertain"), later("Appropriate")),
        "rand",
    ),
}
_PRESET = one_of({name: preset.title for name, preset in PRESETS.items()})
