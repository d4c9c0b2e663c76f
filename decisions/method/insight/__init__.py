"""What a result rests on, and what else the answers show. None of it changes a result."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from decisions.contracts.choose.insight import InsightFigures
from decisions.method.analysis import overview_json
from decisions.method.errors import InputError
from decisions.method.insight import camps, firmness, likeness
from decisions.method.insight.diagnostics import diagnostics_json
from decisions.method.insight.opinion_map import opinion_map
from decisions.method.insight.sensitivity import sensitivity
from decisions.method.insight.sentences import sentences
from decisions.method.insight.trust_network import trust_network
from decisions.method.panel import Statement
from decisions.method.result import RoundResult
from decisions.method.trust import index_trust
from decisions.words.wording import translated

__all__ = ["diagnostics_json", "insight_figures", "insight_json", "sentences", "worded_insight"]


def insight_json(results: Sequence[RoundResult], trust: Sequence[Statement] = ()) -> dict[str, Any]:
    return worded_insight(insight_figures(results, trust), results[-1])


def worded_insight(figures: dict[str, Any], latest: RoundResult) -> dict[str, Any]:
    return {**figures, "sentences": sentences(figures, overview_json(latest), translated)}


def insight_figures(results: Sequence[RoundResult], trust: Sequence[Statement]) -> dict[str, Any]:
    """How firm the latest round's result is, as JSON values. Clusters are numbered from 0."""
    if not results:
        raise InputError("no round has been played, so there is no result to look into")
    latest = results[-1]
    order = firmness.drawing_order(latest)
    figures: InsightFigures = {
        "round": latest.number,
        "other_rankings": firmness.other_rankings(latest),
        "resampling": firmness.resampling(latest, order),
        "fewest_changes": firmness.fewest_changes(latest, order),
        "dividing_pairs": camps.dividing_pairs(latest),
        "camps": camps.camps(latest),
        "common_ground": camps.common_ground(latest),
        "similarity": likeness.to_the_group(latest),
        "stability": likeness.stability(results),
        "map": opinion_map(results, order),
        "trust_network": trust_network(latest, index_trust(trust, latest.experts)[0]),
    }
    if len(latest.settings.criteria) > 1 and not np.isnan(latest.ratings).all():
        figures["sensitivity"] = sensitivity(latest)
    return dict(figures)
