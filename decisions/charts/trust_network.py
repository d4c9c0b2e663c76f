"""Trust within and between clusters, and the experts who bridge them."""

import itertools
import math

from decisions.charts.figure import (
    GREY,
    MARK,
    Chart,
    Json,
    cluster_name,
    figure,
    head_count,
    hidden_axis,
    labelled,
    note,
    paragraph,
    scatter,
    style,
)
from decisions.words import _, ngettext
from decisions.words import figure as rounded

MOST_NODES = 8
# With more clusters than this, figures on the lines would run into each other.
_LABELLED = 3


def trust_network(network: Json) -> Chart | None:
    nodes = network["nodes"]
    if len(nodes) < 2 or not (network["links"] or network["bridges"]):
        return None
    names = [
        cluster_name(node["clusters"][0]) if len(node["clusters"]) == 1 else _("Small clusters")
        for node in nodes
    ]
    largest = sorted(sorted(range(len(nodes)), key=lambda at: -nodes[at]["size"])[:MOST_NODES])
    spots = dict(zip(largest, _ring(len(largest)), strict=True))
    links = {(link["from"], link["to"]): link for link in network["links"]}
    bridges = {tuple(bridge["between"]): bridge["experts"] for bridge in network["bridges"]}

    traces, notes, crossings = [], [], {}
    for a, b in itertools.combinations(largest, 2):
        x, y = zip(spots[a], spots[b], strict=True)
        trust = _mean([links[ends] for ends in ((a, b), (b, a)) if ends in links])
        if trust is not None:
            line = {"color": "rgba(135,147,160,0.6)", "width": round(0.5 + 7 * trust**2, 1)}
            traces.append(scatter(x, y, line=line))
            if len(spots) <= _LABELLED:
                notes.append(
                    note(sum(x) * 0.68, sum(y) / 2 + (0 if sum(x) else -0.2), rounded(trust))
                )
        if (a, b) in bridges:
            if trust is None:
                traces.append(scatter(x, y, line={"color": GREY, "width": 1, "dash": "dot"}))
            # Off the middle, where the lines across the ring all meet.
            crossings[0.6 * x[0] + 0.4 * x[1], 0.6 * y[0] + 0.4 * y[1]] = bridges[a, b]
    if crossings:
        x, y = zip(*crossings, strict=True)
        marker = {"color": MARK, "symbol": "diamond", "size": 12}
        hover = [
            ngettext("%(count)s bridge", "%(count)s bridges", count) for count in crossings.values()
        ]
        name = ngettext(
            "Bridges: %(count)s expert", "Bridges: %(count)s experts", sum(bridges.values())
        )
        traces.append(scatter(x, y, name=name, marker=marker, hover=hover))

    for at, (across, up) in spots.items():
        node, inside = nodes[at], links.get((at, at))
        colour = style(node["clusters"][0])["color"] if len(node["clusters"]) == 1 else GREY
        size = round(12 + 22 * math.sqrt(node["size"] / max(each["size"] for each in nodes)))
        marker = {"color": colour, "symbol": "circle", "size": size}
        hover = [labelled(names[at], head_count(node["size"]))]
        traces.append(scatter([across], [up], marker=marker, hover=hover))
        lines = [names[at]]
        if inside:
            lines.append(_("%(trust)s within", trust=rounded(inside["trust"])))
        top = up + 0.2 + 0.18 * len(lines) if up > 0 else up - 0.38
        notes += [note(across, top - 0.18 * row, text) for row, text in enumerate(lines)]

    heights = [up for _across, up in spots.values()]
    low, high = min(heights) - 0.72, max(heights) + (0.72 if max(heights) > 0 else 0.3)
    drawn = figure(
        traces, hidden_axis(-1.4, 1.4), hidden_axis(low, high), round(16 + 90 * (high - low)), notes
    )
    rows = [
        [
            names[a],
            names[b],
            link["statements"],
            link["trust"],
            bridges.get((min(a, b), max(a, b)), 0),
        ]
        for (a, b), link in links.items()
    ]
    rows += [
        [names[a], names[b], None, None, count]
        for (a, b), count in bridges.items()
        if (a, b) not in links and (b, a) not in links
    ]
    columns = [_("From"), _("In"), _("Statements"), _("Mean trust"), _("Bridges")]
    return Chart(_("Trust network"), _reading(network), drawn, columns, rows)


def _ring(count: int) -> list[tuple[float, float]]:
    """Places on a circle, with a level side at the bottom."""
    angles = (math.pi * (2 * at + 1) / count for at in range(count))
    return [(round(-math.sin(angle), 3), round(-math.cos(angle), 3)) for angle in angles]


def _mean(links: list[Json]) -> float | None:
    count = sum(link["statements"] for link in links)
    return sum(link["trust"] * link["statements"] for link in links) / count if count else None


def _reading(network: Json) -> str:
    sentences = [_averages(network)]
    if bridging := sum(bridge["experts"] for bridge in network["bridges"]):
        sentences.append(
            ngettext(
                "%(count)s expert bridges two clusters.",
                "%(count)s experts bridge two clusters.",
                bridging,
            )
        )
    if len(network["nodes"]) > MOST_NODES:
        sentences.append(_("The chart shows the %(most)s largest clusters.", most=MOST_NODES))
    return paragraph(*sentences)


def _averages(network: Json) -> str:
    within, between = (
        _mean([link for link in network["links"] if (link["from"] == link["to"]) == inside])
        for inside in (True, False)
    )
    if within is not None and between is not None:
        return _(
            "Stated trust averages %(within)s within clusters and %(between)s between clusters, "
            "on a scale from 0 to 1.",
            within=rounded(within),
            between=rounded(between),
        )
    if within is not None:
        return _(
            "Stated trust averages %(within)s within clusters, on a scale from 0 to 1.",
            within=rounded(within),
        )
    if between is not None:
        return _(
            "Stated trust averages %(between)s between clusters, on a scale from 0 to 1.",
            between=rounded(between),
        )
    return _("Too few stated trust to show it without giving one of them away.")
