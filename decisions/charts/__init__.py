"""The charts of an analysis, each with its reading in words and the table behind it."""

from collections.abc import Callable
from typing import Literal

from decisions.charts import people, result
from decisions.charts.diagnostics import diagnostic_charts
from decisions.charts.figure import Chart, Json
from decisions.charts.opinion_map import opinion_map
from decisions.charts.trust_network import trust_network
from decisions.privacy import too_few

__all__ = ["Chart", "charts_for", "diagnostic_charts"]


def charts_for(
    analysis: Json,
    name_of: Callable[[str], str] = str,
    audience: Literal["moderator", "room"] = "moderator",
) -> dict[str, Chart]:
    """The charts of the latest round. `map`, `trust` and `chances` need the analysis's insight.

    The room is shown nothing about one expert, nor about a cluster or a round of fewer than three.
    """
    # Only the word itself opens the private view, so a slip errs on the side of confidence.
    private = audience == "moderator"
    rounds = [r for r in analysis["rounds"] if private or not too_few(r["counts"]["experts"])]
    if not rounds or rounds[-1] is not analysis["rounds"][-1]:
        return {}
    latest, insight = rounds[-1], analysis.get("insight")
    charts = {
        "ranking": result.ranking(latest),
        "backing": result.backing(latest),
        "consensus": result.consensus(rounds, private),
        "clusters": people.clusters(latest, insight, private),
        "map": insight and opinion_map(analysis, name_of if private else None),
        "trust": insight and trust_network(insight["trust_network"]),
        "weights": private and people.weights(latest, name_of),
        "chances": insight and result.chances(insight["resampling"]),
    }
    return {name: chart for name, chart in charts.items() if isinstance(chart, Chart)}
