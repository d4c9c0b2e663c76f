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
    """The charts of the latest round, without any that would have nothing to show.

    `map`, `trust` and `chances` need the analysis's insight. The room is shown only `ranking`,
    which counts heads: the others draw means, which an extreme answer can tilt.
    """
    rounds, insight = analysis["rounds"], analysis.get("insight")
    if not rounds:
        return {}
    latest = rounds[-1]
    # Only the word itself opens the private view, so a slip errs on the side of confidence.
    if audience != "moderator":
        return {} if too_few(latest["counts"]["experts"]) else {"ranking": result.ranking(latest)}
    charts = {
        "ranking": result.ranking(latest, with_scores=True),
        "consensus": result.consensus(rounds),
        "clusters": people.clusters(latest, insight),
        "map": insight and opinion_map(analysis, name_of),
        "trust": insight and trust_network(insight["trust_network"]),
        "weights": people.weights(latest, name_of),
        "chances": insight and result.chances(latest, insight["resampling"]),
    }
    return {name: chart for name, chart in charts.items() if isinstance(chart, Chart)}
