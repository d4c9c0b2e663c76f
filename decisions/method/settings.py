"""The rules of a question. Everything that is known of a setting stands in its one row here.

A version of the method is a set of these rules. When a release changes what the same input computes
to, it raises `METHOD_VERSION` and makes the change a setting whose `earlier` value plays as before.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from decisions.contracts.choose.criteria import Criterion
from decisions.method import limits
from decisions.method.setting_rows import SettingError, read_changes, row, rules_of
from decisions.method.setting_values import (
    CLUSTER_COUNT,
    CRITERIA,
    FACTOR,
    SCALE,
    SHARE,
    SWITCH,
    one_of,
    whole,
)
from decisions.method.variants import or_loaded
from decisions.words import later

METHOD_VERSION = 2
CLUSTERINGS = ("ptc-kmeans", "kmeans", "db-twd", "lsi-twd")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """In the order that forms and reports list them."""

    winners: int = row(
        1,
        whole(1, limits.ALTERNATIVES - 1),
        later("Options to choose"),
        later("How many of the options the room is to choose."),
        earlier={1: 1},
    )
    backing_threshold: float = row(
        2 / 3,
        SHARE,
        later("Backing needed"),
        later(
            "The share of experts who must prefer the leader to each other option; 0 turns it off."
        ),
        critical=3 / 4,
        paper=0.0,
    )
    quorum: float = row(
        0.5,
        SHARE,
        later("Quorum"),
        later("The share of seats that must take part."),
        critical=2 / 3,
    )
    max_rounds: int = row(
        5,
        whole(1, limits.ROUNDS),
        later("Round limit"),
        later("After this many rounds the decision is asked for."),
    )
    verdict_from: str = row(
        "heads",
        one_of({"heads": later("Heads"), "scores": later("Scores and thresholds")}),
        later("Verdict from"),
        later(
            "With heads, backing decides and advice changes no side. With scores, the thresholds "
            "must be met first, and the mean opinion orders the options."
        ),
        earlier={1: "scores"},
        paper="scores",
    )
    cluster_threshold: float = row(
        0.8,
        SHARE,
        later("Cluster threshold"),
        later("How close the opinions in each cluster must be for nobody to be advised."),
        critical=0.9,
    )
    group_threshold: float = row(
        0.8,
        SHARE,
        later("Group threshold"),
        later("How close the clusters must be to one another for nobody to be advised."),
        critical=0.9,
    )
    advice: str = row(
        "least-change",
        or_loaded(one_of({"least-change": later("Least change"), "halfway": later("Halfway")})),
        later("Advice"),
        later("How the changes asked of experts are worked out."),
        paper="halfway",
    )
    clustering: str = row(
        "ptc-kmeans",
        or_loaded(one_of({name: name for name in CLUSTERINGS})),
        later("Clustering"),
        later("How experts are grouped by opinion and trust."),
        groundwork=True,
    )
    clusters: int | str = row(
        "auto",
        CLUSTER_COUNT,
        later("Clusters"),
        later("How many there are; auto takes the elbow of the error curve."),
        groundwork=True,
    )
    cannot_link: float = row(
        0.15,
        SHARE,
        later("Cannot-link level"),
        later("Experts with less mutual trust are kept apart."),
        groundwork=True,
    )
    must_link: float = row(
        0.85,
        SHARE,
        later("Must-link level"),
        later("Experts with more mutual trust are kept together."),
        groundwork=True,
    )
    links_from: str = row(
        "stated",
        one_of({"stated": later("Stated"), "completed": later("Also second hand")}),
        later("Source of links"),
        later("Stated trust only, or also trust at second hand."),
        groundwork=True,
        paper="completed",
    )
    unknown_trust: float = row(
        0.5,
        SHARE,
        later("Unknown trust"),
        later("The least that unstated trust counts for in weights."),
        groundwork=True,
        paper=0.01,
    )
    weight_limit: float | None = row(
        3.0,
        FACTOR,
        later("Weight limit"),
        later("The factor by which trust can raise or lower a weight."),
        groundwork=True,
        paper=None,
    )
    penalties: bool = row(
        True,
        SWITCH,
        later("Penalties"),
        later("Whether the way that advice is met can lower a weight."),
    )
    refusal_threshold: float = row(
        0.5, SHARE, later("Shortfall limit"), later("The share of advice that may go unmet.")
    )
    sinking_threshold: float = row(
        1 / 3,
        SHARE,
        later("Demotion limit"),
        later("How far the leader may be marked down, unadvised."),
    )
    altruism: bool = row(
        True,
        SWITCH,
        later("Altruism"),
        later("Whether going further than asked can cover for a colleague."),
    )
    recovery: bool = row(
        True,
        SWITCH,
        later("Recovery"),
        later("Whether lost weight comes back in later rounds."),
        paper=False,
    )
    seed: int = row(
        0,
        whole(0, 2**32 - 1),
        later("Seed"),
        later("Fixes every random choice, so that results repeat."),
        groundwork=True,
    )
    criteria: tuple[Criterion, ...] = ()
    scale: tuple[int, int] = (1, 5)
    """On which criteria are rated."""
    method_version: int = METHOD_VERSION

    @property
    def by_heads(self) -> bool:
        return self.verdict_from == "heads"

    def as_json(self) -> dict[str, Any]:
        values = asdict(self)
        criteria, scale = values.pop("criteria"), values.pop("scale")
        return values | {"criteria": list(criteria), "scale": list(scale)} if criteria else values

    @classmethod
    def stored(cls, values: Mapping[str, Any]) -> "Settings":
        """From `as_json`, now or in an earlier release, which lacks the settings added since."""
        held: dict[str, Any] = {k: tuple(v) if type(v) is list else v for k, v in values.items()}
        return replace(preset("default", values["method_version"]), **held)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """These settings with `changes` applied. A `preset` goes first, wherever it is written.

        A preset or another `method_version` resets all but the winners and the criteria. Values
        may be JSON values or text as typed on a command line.
        """
        values = read_changes(changes, RULES, **_WITHOUT_ROWS)
        base, version = self, values.pop("method_version", self.method_version)
        if "preset" in values or version != self.method_version:
            asked = {name: getattr(self, name) for name in ("winners", "criteria", "scale")}
            base = replace(preset(values.pop("preset", "default"), version), **asked)
        settings = replace(base, **values)
        for name, rule in RULES.items():
            if version in rule.earlier and getattr(settings, name) != rule.earlier[version]:
                raise SettingError(
                    "setting %(setting)s cannot be changed under version %(version)s of the method",
                    {"setting": name},
                    RULES,
                    version=version,
                )
        if settings.cannot_link > settings.must_link:
            raise SettingError(
                "setting %(setting)s (%(value)g) must not be over %(other)s (%(limit)g)",
                {"setting": "cannot_link", "other": "must_link"},
                RULES,
                value=settings.cannot_link,
                limit=settings.must_link,
            )
        return settings


RULES = rules_of(Settings)
PRESET_NAMES = ("default", *dict.fromkeys(name for rule in RULES.values() for name in rule.presets))
_WITHOUT_ROWS = {
    "preset": one_of({name: name for name in PRESET_NAMES}),
    "criteria": CRITERIA,
    "scale": SCALE,
    "method_version": whole(1, METHOD_VERSION),
}


def preset(name: str, version: int = METHOD_VERSION) -> Settings:
    values = {}
    for setting, rule in RULES.items():
        if name in rule.presets:
            values[setting] = rule.presets[name]
        elif since := [last for last in rule.earlier if last >= version]:
            values[setting] = rule.earlier[min(since)]
    return Settings(method_version=version, **values)


PRESETS = {name: preset(name) for name in PRESET_NAMES}
