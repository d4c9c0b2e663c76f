"""The tables and figures of Jiang 2023, section 5, for any panel. The numbers are the paper's."""

from itertools import combinations, pairwise
from typing import Any

import numpy as np

from decisions.charts import Chart, charts_for, diagnostic_charts
from decisions.method.attendance import carry
from decisions.method.library import Analysis
from decisions.method.result import RoundResult
from decisions.reports.document import Rows, Table

FIGURES = {
    "trust": "figure-3-trust",
    "consensus": "figure-4-consensus",
    "sse": "figure-5-sse",
    "links": "figure-6-links",
    "altruism": "figure-7-altruism",
}
_COMPARED = (
    *("trust", "broken_links", "cluster_consensus", "group_consensus"),
    *("change", "pairs_advised", "experts_advised"),
)


def tables(analysis: Analysis, diagnostics: dict[str, Any]) -> list[Table]:
    """Table 4 has every round's indices, which the paper prints as its tables 4 and 5."""
    rounds, clusterings = analysis.rounds, diagnostics["clusterings"]
    indices = "refusal", "drift", "sinking", "altruism", "factor"
    layouts = {
        "table-1-weights": (("round", "expert", "starting", "standing", "weight"), _weights),
        "table-2-consensus": (
            ("round", "expert", "cluster", "of expert", "of cluster", "of group"),
            _consensus,
        ),
        "table-4-indices": (("round", "expert", *indices), _indices),
    }
    made = [
        Table(name, columns, [row for result in rounds for row in rows(result)])
        for name, (columns, rows) in layouts.items()
    ]
    adjusted = [row for before, after in pairwise(rounds) for row in _adjustments(before, after)]
    compared = [[name, *(each[key] for key in _COMPARED)] for name, each in clusterings.items()]
    made += [
        Table(
            "table-3-advice", ("round", "expert", "a", "b", "before", "advised", "given"), adjusted
        ),
        Table("table-6-clusterings", ("clustering", *_COMPARED), compared),
    ]
    return sorted(made, key=lambda table: table.title)


def figures(analysis: Analysis, diagnostics: dict[str, Any]) -> dict[str, Chart]:
    """Without those that would have nothing to show."""
    charts = charts_for(analysis.as_json()) | diagnostic_charts(diagnostics)
    return {name: charts[key] for key, name in FIGURES.items() if key in charts}


def _by_expert(result: RoundResult, *columns: Any) -> Rows:
    for expert, *row in zip(result.experts, *(each.tolist() for each in columns), strict=True):
        yield [result.number, expert, *row]


def _weights(result: RoundResult) -> Rows:
    return _by_expert(result, result.starting_weights, result.standing, result.weights)


def _consensus(result: RoundResult) -> Rows:
    labels, consensus = result.clustering.labels, result.consensus
    group = np.full(len(labels), consensus.group)
    return _by_expert(result, labels + 1, consensus.experts, consensus.clusters[labels], group)


def _indices(result: RoundResult) -> Rows:
    done = result.conduct
    rows = _by_expert(result, done.refusal, done.drift, done.sinking, done.altruism, done.factor)
    return (row for row, judged in zip(rows, done.judged, strict=True) if judged)


def _adjustments(before: RoundResult, after: RoundResult) -> Rows:
    pairs = list(combinations(before.alternatives, 2))
    given = dict(
        zip(
            after.experts,
            carry(after.opinions, after.alternatives, before.alternatives),
            strict=True,
        )
    )
    for h, p in np.argwhere(~np.isnan(before.advice.values)).tolist():
        expert = before.experts[h]
        now = given[expert].item(p) if expert in given else np.nan
        old, advised = before.opinions.item(h, p), before.advice.values.item(h, p)
        yield [after.number, expert, *pairs[p], old, advised, None if np.isnan(now) else now]
