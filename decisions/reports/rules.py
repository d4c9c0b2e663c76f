"""The settings of a meeting, named and explained for a reader who has not seen the method."""

from typing import Any

RULES = {
    "cluster_threshold": ("Cluster threshold", "How close the opinions in each cluster must be."),
    "group_threshold": ("Group threshold", "How close the clusters must be to one another."),
    "backing_threshold": (
        "Backing needed",
        "The share of experts who must prefer the leader to each other option; 0 turns it off.",
    ),
    "quorum": ("Quorum", "The share of seats that must take part."),
    "max_rounds": ("Round limit", "After this many rounds the decision is asked for."),
    "advice": ("Advice", "How the changes asked of experts are worked out."),
    "clustering": ("Clustering", "How experts are grouped by opinion and trust."),
    "clusters": ("Clusters", "How many there are; auto takes the elbow of the error curve."),
    "cannot_link": ("Cannot-link level", "Experts with less mutual trust are kept apart."),
    "must_link": ("Must-link level", "Experts with more mutual trust are kept together."),
    "links_from": ("Source of links", "Stated trust only, or also trust at second hand."),
    "unknown_trust": ("Unknown trust", "The least that unstated trust counts for in weights."),
    "weight_limit": ("Weight limit", "The factor by which trust can raise or lower a weight."),
    "penalties": ("Penalties", "Whether the way that advice is met can lower a weight."),
    "refusal_threshold": ("Shortfall limit", "The share of advice that may go unmet."),
    "sinking_threshold": ("Demotion limit", "How far the leader may be marked down, unadvised."),
    "altruism": ("Altruism", "Whether going further than asked can cover for a colleague."),
    "recovery": ("Recovery", "Whether lost weight comes back in later rounds."),
    "seed": ("Seed", "Fixes every random choice, so that results repeat."),
}


def rule_name(name: str) -> str:
    return RULES[name][0] if name in RULES else name


def rule_value(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return f"{round(value, 4):g}"
    return "none" if value is None else str(value)
