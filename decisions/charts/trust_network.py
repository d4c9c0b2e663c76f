"""Trust within and between clusters, and the experts who bridge them."""

import itertools
import math

from decisions.charts.figure import (
    GREY,
    MARK,
    Chart,
    Json,
    figure,
    hidden_axis,
    note,
    scatter,
    style,
)
from decisions.formats.text import counted

MOST_NODES = 8
# With more clusters than this, figures on the lines would run into each other.
_LABELLED = 3


def trust_network(network: Json) -> Chart | None:
    nodes = network["nodes"]
    if not nodes:
        return None
    names = [
        f"Cluster {node['clusters'][0] + 1}" if len(node["clusters"]) == 1 else "Small clusters"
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
                    note(sum(x) * 0.68, sum(y) / 2 + (0 if sum(x) else -0.2), f"{trust:.2f}")
                )
        if (a, b) in bridges:
            if trust is None:
                traces.append(scatter(x, y, line={"color": GREY, "width": 1, "dash": "dot"}))
            # Off the middle, where the lines across the ring all meet.
            crossings[0.6 * x[0] + 0.4 * x[1], 0.6 * y[0] + 0.4 * y[1]] = bridges[a, b]
    if crossings:
        x, y = zip(*crossings, strict=True)
        marker = {"color": MARK, "symbol": "diamond", "size": 12}
        hover = [counted(count, "bridge") for count in crossings.values()]
        name = f"Bridges: {counted(sum(bridges.values()), 'expert')}"
        traces.append(scatter(x, y, name=name, marker=marker, hover=hover))

    for at, (across, up) in spots.items():
        node, inside = nodes[at], links.get((at, at))
        colour = style(node["clusters"][0])["color"] if len(node["clusters"]) == 1 else GREY
        size = round(12 + 22 * math.sqrt(node["size"] / max(each["size"] for each in nodes)))
        marker = {"color": colour, "symbol": "circle", "size": size}
        hover = [f"{names[at]}: {counted(node['size'], 'expert')}"]
        traces.append(scatter([across], [up], marker=marker, hover=hover))
        lines = [names[at], *([f"{inside['trust']:.2f} within"] if inside else [])]
        top = up + 0.2 + 0.18 * len(lines) if up > 0 else up - 0.38
        notes += [note(across, top - 0.18 * row, text) for row, text in enumerate(lines)]

    heights = [up for _, up in spots.values()]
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
    columns = ["From", "In", "Statements", "Mean trust", "Bridges"]
    return Chart("Trust network", _reading(network), drawn, columns, rows)


def _ring(count: int) -> list[tuple[float, float]]:
    """Places on a circle, with a level side at the bottom."""
    if count == 1:
        return [(0, 0)]
    angles = (math.pi * (2 * at + 1) / count for at in range(count))
    return [(round(-math.sin(angle), 3), round(-math.cos(angle), 3)) for angle in angles]


def _mean(links: list[Json]) -> float | None:
    count = sum(link["statements"] for link in links)
    return sum(link["trust"] * link["statements"] for link in links) / count if count else None


def _reading(network: Json) -> str:
    means = {
        where: _mean([link for link in network["links"] if (link["from"] == link["to"]) == inside])
        for where, inside in (("within clusters", True), ("between clusters", False))
    }
    known = [f"{mean:.2f} {where}" for where, mean in means.items() if mean is not None]
    reading = f"Stated trust averages {' and '.join(known)}, on a scale from 0 to 1"
    if not network["statements"]:
        reading = "Nobody stated any trust"
    elif not known:
        reading = "Too few stated trust to show it without giving one of them away"
    if bridging := sum(bridge["experts"] for bridge in network["bridges"]):
        reading += f", with {counted(bridging, 'expert')} bridging two clusters"
    if len(network["nodes"]) > MOST_NODES:
        reading += f" (the chart shows the {MOST_NODES} largest clusters)"
    return f"{reading}."
