"""The comparisons of Jiang 2023, section 5.3, drawn from `insight.diagnostics_json`."""

from collections.abc import Callable
from typing import Any

from decisions.charts.figure import (
    BLUE,
    GREY,
    MARK,
    MOST_BARS,
    Bar,
    Chart,
    Json,
    axis,
    bars,
    figure,
    scatter,
    series,
    short,
    style,
)
from decisions.formats.text import counted

_METHODS = {"ptc-kmeans": ("PTC-Kmeans", BLUE), "kmeans": ("K-means", GREY)}
_MEASURES = {
    "trust": "Trust within clusters",
    "cluster_consensus": "Cluster consensus",
    "group_consensus": "Group consensus",
    "change": "Change needed",
    "experts_advised": "Experts advised",
    "broken_links": "Broken links",
}
_CHOSEN = {"color": MARK, "width": 1.5, "dash": "dash"}


def diagnostic_charts(diagnostics: Json, name_of: Callable[[str], str] = str) -> dict[str, Chart]:
    """`sse`, `links`, `clusterings`, and `altruism` where some round flagged an expert."""
    charts = {
        "sse": _sse(diagnostics["sse"]),
        "links": _links(diagnostics["links"]),
        "clusterings": _clusterings(diagnostics["clusterings"]),
        "altruism": _altruism(diagnostics["altruism"], name_of),
    }
    return {name: chart for name, chart in charts.items() if chart}


def _sse(sse: Json) -> Chart | None:
    if not (curve := sse["curve"]):
        return None
    counts, top = list(range(1, len(curve) + 1)), max(curve) * 1.05 or 1
    traces = [
        series("Error", counts, curve, style(0)),
        scatter([sse["elbow"]] * 2, [0, top], name="Elbow", line=_CHOSEN),
    ]
    x = axis(0.5, len(curve) + 0.5, "Clusters", whole=True)
    elbow = counted(sse["elbow"], "cluster")
    return Chart(
        "How many clusters?",
        f"The error curve bends at {elbow}; the meeting has {sse['used']}.",
        figure(traces, x, axis(0, top, "Sum of squared errors")),
        ["Clusters", "Sum of squared errors"],
        [list(row) for row in zip(counts, curve, strict=True)],
    )


def _links(links: Json) -> Chart:
    levels, most = links["thresholds"], max(*links["cannot"], *links["must"])
    top, low, high = max(most, 1) * 1.05, links["cannot_link"], links["must_link"]
    traces = [
        series("Cannot-links", levels, links["cannot"], style(1) | {"size": 6}),
        series("Must-links", levels, links["must"], style(0) | {"size": 6}),
        scatter([low, low, None, high, high], [0, top, None, 0, top], name="In use", line=_CHOSEN),
    ]
    reading = f"The links that each threshold would make; the meeting uses {low:g} and {high:g}."
    return Chart(
        "Links by trust threshold",
        reading if most else "No trust was stated, so no threshold would make a link.",
        figure(traces, axis(0, 1, "Trust threshold"), axis(0, top, "Links", whole=True)),
        ["Threshold", "Cannot-links", "Must-links"],
        [list(row) for row in zip(levels, links["cannot"], links["must"], strict=True)],
    )


def _clusterings(clusterings: Json) -> Chart:
    rows: list[list[Any]] = [
        [measure, *(clusterings[method][key] for method in _METHODS)]
        for key, measure in _MEASURES.items()
    ]
    shown = [
        # Change has no ceiling, so its two bars are drawn against the larger.
        Bar(f"{measure}: {name}", value / max(1, *values), f"{value:,.2f}", colour)
        for measure, *values in rows[:4]
        if None not in values
        for (name, colour), value in zip(_METHODS.values(), values, strict=True)
    ]
    ptc, plain = (clusterings[method] for method in _METHODS)
    reading = (
        f"PTC-Kmeans breaks {counted(ptc['broken_links'], 'link')} and needs a total change of "
        f"{ptc['change']:,.2f}; K-means breaks {plain['broken_links']:,} and needs "
        f"{plain['change']:,.2f}."
    )
    columns = ["Measure", *(name for name, _ in _METHODS.values())]
    return Chart("PTC-Kmeans against K-means", reading, bars(shown), columns, rows)


def _altruism(rounds: list[Json], name_of: Callable[[str], str]) -> Chart | None:
    """The round in which altruism spared the most; the table has them all."""
    if not rounds:
        return None
    chosen = max(rounds, key=lambda each: (each["spared"], each["round"]))
    experts = list(chosen["experts"].items())[: MOST_BARS // 2]
    shown = [
        Bar(
            f"{short(name_of(expert), 24)}, {key}",
            weights[key],
            f"{weights[key] * 100:.3g}%",
            colour,
        )
        for expert, weights in experts
        for key, colour in (("with", BLUE), ("without", GREY))
    ]
    total = chosen["total"]
    reading = (
        f"After round {chosen['round']}, the {counted(chosen['flagged'], 'flagged expert')} held "
        f"{total['with']:.1%} of the weight with altruism, and {total['without']:.1%} without."
    )
    rows = [
        [each["round"], name_of(expert), *(f"{weights[key]:.3%}" for key in total)]
        for each in rounds
        for expert, weights in each["experts"].items()
    ]
    return Chart(
        "Weights with and without altruism",
        reading,
        bars(shown, top=max(bar.value for bar in shown) * 1.1 or 1),
        ["Round", "Expert", "At the start", "With altruism", "Without"],
        rows,
    )
