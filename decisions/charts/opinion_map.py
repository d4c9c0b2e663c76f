"""Where experts and clusters stand, and how they moved from round to round."""

from collections.abc import Callable, Sequence

from decisions.charts.figure import (
    COLOURS,
    FAINT,
    GREY,
    LABEL_WIDTH,
    Caption,
    Chart,
    Json,
    captions,
    cluster_name,
    figure,
    hidden_axis,
    note,
    paragraph,
    scatter,
    short,
    style,
)
from decisions.charts.people import shown_clusters
from decisions.words import _, from_the_right, number
from decisions.words.labels import text_width

Point = Sequence[float]

# With more experts than this, their own trails would hide the clusters'.
_FEW = 40


def opinion_map(analysis: Json, name_of: Callable[[str], str]) -> Chart | None:
    plane, latest = analysis["insight"]["map"], analysis["rounds"][-1]
    across, up = plane["axes"]
    if not across["share"]:
        return None
    clusters = shown_clusters(latest)
    traces = _experts(plane, clusters[: len(COLOURS)], name_of)
    rows = []
    for k in clusters[: len(COLOURS)]:
        path = _path(analysis, k)
        traces += _centre(k, [point for _round, point in path])
        rows += [[cluster_name(k), held, *point] for held, point in path]

    x = _extent(traces, "x", 0.1)
    # A second axis that shows next to nothing is not stretched to look like much.
    y = _extent(traces, "y", (x[1] - x[0]) / 3)
    middle = sum(x) / 2, sum(y) / 2
    cross = scatter(
        [*x, None, middle[0], middle[0]],
        [middle[1], middle[1], None, *y],
        line={"color": FAINT, "width": 1},
    )
    line = (y[1] - y[0]) * 0.08
    labels = captions(latest["alternatives"], LABEL_WIDTH - 2)

    def towards(arrow: str, option: str) -> Caption:
        label = labels.get(option, Caption(short(option), option))
        # The arrow keeps to its side of the map, whichever way the words run.
        if from_the_right():
            arrow = "\u2066" + arrow.format("\u2068{}\u2069") + "\u2069"
        return label.within(arrow.format)

    left, right = towards("← {}", across["low"]), towards("{} →", across["high"])
    # Two long names take a line each, where side by side they would have to be cut to nothing.
    last = 1.6 + (text_width(left.text + right.text) > LABEL_WIDTH)
    notes = [
        note(x[0], y[0] - 1.6 * line, left, "left"),
        note(x[1], y[0] - last * line, right, "right"),
    ]
    if up["share"]:
        notes.append(note(middle[0], y[1] + line / 2, towards("↑ {}", up["high"])))
        notes.append(note(middle[0], y[0] - line / 2, towards("↓ {}", up["low"])))

    reading = _("Nearby marks have similar opinions, and large ones are the centres of clusters.")
    if len(plane["rounds"]) > 1:
        reading = _(
            "Nearby marks have similar opinions, and large ones are the centres of clusters, "
            "with trails from where they began."
        )
    if (some := len(plane["experts"])) < plane["of"]:
        sample = _(
            "The map shows %(some)s of %(all)s experts.", some=number(some), all=number(plane["of"])
        )
        reading = paragraph(reading, sample)
    heights = hidden_axis(y[0] - (last + 0.5) * line, y[1] + line)
    drawn = figure([cross, *traces], hidden_axis(*x), heights, 320, notes)
    return Chart(
        _("Map of opinions"),
        reading,
        drawn,
        [_("Centre"), _("Round"), _("Horizontal"), _("Vertical")],
        rows,
    )


def _experts(plane: Json, coloured: Sequence[int], name_of: Callable[[str], str]) -> list[Json]:
    first, last = plane["rounds"][0]["points"], plane["rounds"][-1]["points"]
    few = len(last) <= _FEW
    traces = []
    if few:
        moves = [(a, b) for a, b in zip(first, last, strict=True) if a and a != b]
        x, y = ([end for a, b in moves for end in (a[i], b[i], None)] for i in (0, 1))
        traces.append(scatter(x, y, line={"color": "rgba(135,147,160,0.45)", "width": 1}))
    members: dict[int | None, list[int]] = {}
    for at, k in enumerate(plane["clusters"]):
        members.setdefault(k if k in coloured else None, []).append(at)
    for k, those in members.items():
        marker = {"color": GREY, "symbol": "circle"} if k is None else style(k)
        traces.append(
            scatter(
                [last[at][0] for at in those],
                [last[at][1] for at in those],
                name=_("Other clusters") if k is None else "",
                marker=marker | {"size": 8 if few else 5, "opacity": 0.7 if few else 0.45},
                hover=[short(name_of(plane["experts"][at])) for at in those],
            )
        )
    return traces


def _path(analysis: Json, k: int) -> list[tuple[int, Point]]:
    """A cluster's centre in each round that had any of its present members."""
    members = set(analysis["rounds"][-1]["clusters"][k])
    return [
        (placed["round"], placed["centres"][k])
        for placed, each in zip(
            analysis["insight"]["map"]["rounds"], analysis["rounds"], strict=True
        )
        if members.intersection(each["weights"])
    ]


def _centre(k: int, path: Sequence[Point]) -> list[Json]:
    marker, name = style(k), cluster_name(k)
    x, y = [point[0] for point in path], [point[1] for point in path]
    began = marker | {"symbol": f"{marker['symbol']}-open", "size": 11}
    return [
        scatter(x, y, line={"color": marker["color"], "width": 2.5}),
        scatter(x[:1], y[:1], marker=began, hover=[_("%(cluster)s, at first", cluster=name)]),
        scatter(x[-1:], y[-1:], name=name, marker=marker | {"size": 16}, hover=[name]),
    ]


def _extent(traces: Sequence[Json], side: str, least: float) -> tuple[float, float]:
    values = [value for trace in traces for value in trace[side] if value is not None]
    middle = (min(values) + max(values)) / 2
    reach = max(max(values) - min(values), least) * 0.58
    return middle - reach, middle + reach
