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
    labelled,
    paragraph,
    scatter,
    series,
    short,
    style,
)
from decisions.words import _, exact_figure, later, ngettext, percent
from decisions.words import figure as rounded

_METHODS = {"ptc-kmeans": ("PTC-Kmeans", BLUE), "kmeans": ("K-means", GREY)}
_MEASURES = {
    "trust": later("Trust within clusters"),
    "cluster_consensus": later("Cluster consensus"),
    "group_consensus": later("Group consensus"),
    "change": later("Change needed"),
    "experts_advised": later("Experts advised"),
    "broken_links": later("Broken links"),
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
        series(_("Error"), counts, curve, style(0)),
        scatter([sse["elbow"]] * 2, [0, top], name=_("Elbow"), line=_CHOSEN),
    ]
    x = axis(0.5, len(curve) + 0.5, _("Clusters"), whole=True)
    return Chart(
        _("How many clusters?"),
        ngettext(
            "The error curve bends at %(count)s cluster; the meeting has %(used)s.",
            "The error curve bends at %(count)s clusters; the meeting has %(used)s.",
            sse["elbow"],
            used=sse["used"],
        ),
        figure(traces, x, axis(0, top, _("Sum of squared errors"))),
        [_("Clusters"), _("Sum of squared errors")],
        [list(row) for row in zip(counts, curve, strict=True)],
    )


def _links(links: Json) -> Chart:
    levels, most = links["thresholds"], max(*links["cannot"], *links["must"])
    top, low, high = max(most, 1) * 1.05, links["cannot_link"], links["must_link"]
    traces = [
        series(_("Cannot-links"), levels, links["cannot"], style(1) | {"size": 6}),
        series(_("Must-links"), levels, links["must"], style(0) | {"size": 6}),
        scatter(
            [low, low, None, high, high], [0, top, None, 0, top], name=_("In use"), line=_CHOSEN
        ),
    ]
    reading = _(
        "The links that each threshold would make; the meeting uses %(low)s and %(high)s.",
        low=exact_figure(low),
        high=exact_figure(high),
    )
    return Chart(
        _("Links by trust threshold"),
        reading if most else _("No trust was stated, so no threshold would make a link."),
        figure(traces, axis(0, 1, _("Trust threshold")), axis(0, top, _("Links"), whole=True)),
        [_("Threshold"), _("Cannot-links"), _("Must-links")],
        [list(row) for row in zip(levels, links["cannot"], links["must"], strict=True)],
    )


def _clusterings(clusterings: Json) -> Chart:
    rows: list[list[Any]] = [
        [str(measure), *(clusterings[method][key] for method in _METHODS)]
        for key, measure in _MEASURES.items()
    ]
    shown = [
        # Change has no ceiling, so its two bars are drawn against the larger.
        Bar(labelled(measure, name), value / max(1, *values), rounded(value), colour)
        for measure, *values in rows[:4]
        if None not in values
        for (name, colour), value in zip(_METHODS.values(), values, strict=True)
    ]
    reading = paragraph(
        *(
            ngettext(
                "%(method)s breaks %(count)s link and needs a total change of %(change)s.",
                "%(method)s breaks %(count)s links and needs a total change of %(change)s.",
                clusterings[method]["broken_links"],
                method=name,
                change=rounded(clusterings[method]["change"]),
            )
            for method, (name, _colour) in _METHODS.items()
        )
    )
    columns = [_("Measure"), *(name for name, _colour in _METHODS.values())]
    return Chart(_("PTC-Kmeans against K-means"), reading, bars(shown), columns, rows)


def _altruism(rounds: list[Json], name_of: Callable[[str], str]) -> Chart | None:
    """The round in which altruism spared the most; the table has them all."""
    if not rounds:
        return None
    chosen = max(rounds, key=lambda each: (each["spared"], each["round"]))
    experts = list(chosen["experts"].items())[: MOST_BARS // 2]
    shown = [
        Bar(label, weights[key], percent(weights[key], places=2), colour)
        for expert, weights in experts
        for name in [short(name_of(expert), 24)]
        for key, label, colour in (
            ("with", _("%(expert)s, with", expert=name), BLUE),
            ("without", _("%(expert)s, without", expert=name), GREY),
        )
    ]
    total = chosen["total"]
    reading = ngettext(
        "After round %(round)s, the %(count)s flagged expert held %(kind)s of the weight with "
        "altruism, and %(harsh)s without.",
        "After round %(round)s, the %(count)s flagged experts held %(kind)s of the weight with "
        "altruism, and %(harsh)s without.",
        chosen["flagged"],
        round=chosen["round"],
        kind=percent(total["with"], places=1),
        harsh=percent(total["without"], places=1),
    )
    rows = [
        [each["round"], name_of(expert), *(percent(weights[key], places=3) for key in total)]
        for each in rounds
        for expert, weights in each["experts"].items()
    ]
    return Chart(
        _("Weights with and without altruism"),
        reading,
        bars(shown, top=max(bar.value for bar in shown) * 1.1 or 1),
        [_("Round"), _("Expert"), _("At the start"), _("With altruism"), _("Without")],
        rows,
    )
