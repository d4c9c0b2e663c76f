"""Draws this package's Plotly figures as SVG, for pages with no script and for print.

Horizontal positions are percentages, so a chart narrows on a phone while its text keeps its size.
No place depends on how wide a text is, since only what sets the text can know that.
"""

import html
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from decisions.charts.figure import FAINT, LEGEND_ROW, Chart, Json, labelled

# Outlines of markers with a radius of 1.
_CORNERS = {
    "square": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    "diamond": ((0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0)),
    "triangle-up": ((0, -1.2), (1.15, 0.8), (-1.15, 0.8)),
    "triangle-down": ((0, 1.2), (1.15, -0.8), (-1.15, -0.8)),
}
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_DASHES = {"solid": "none", "dash": "6 4", "dot": "2 3"}


@dataclass(frozen=True)
class _Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 2)


@dataclass(frozen=True)
class Label:
    """Plain text, centred on `y`, at `x` percent of the width."""

    x: float
    y: float
    text: str
    anchor: str = "left"
    size: int = 12
    longer: str = ""
    """The text less shortened, for a page that is wider than a phone."""


class Key(NamedTuple):
    """One entry of a legend."""

    svg: str
    name: str


@dataclass(frozen=True)
class Drawing:
    """A plot's shapes as SVG elements, with its text and its legend apart, for others to set."""

    height: int
    shapes: str
    labels: list[Label]
    keys: list[Key]


def to_svg(chart: Chart, legend: bool = True) -> str:
    """As wide as what holds it, with text in the colour and font of what surrounds it."""
    drawn = drawing(chart)
    keys = drawn.keys if legend else []
    top, plot = LEGEND_ROW * len(keys), drawn.shapes + "".join(map(_text, drawn.labels))
    if keys:
        plot = f'<svg y="{top}" overflow="visible">{plot}</svg>' + "".join(
            f'<g transform="translate(0 {LEGEND_ROW * row})">{key.svg}'
            f'<text x="23" y="13" font-size="12">{html.escape(key.name)}</text></g>'
            for row, key in enumerate(keys)
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="{top + drawn.height}" '
        f'fill="currentColor" direction="ltr" role="img" '
        f'aria-label="{html.escape(labelled(chart.title, chart.reading))}">{plot}</svg>'
    )


def _text(label: Label) -> str:
    return (
        f'<text x="{label.x}%" y="{label.y + label.size * 0.35:.1f}" font-size="{label.size}" '
        f'text-anchor="{_ANCHORS[label.anchor]}">{html.escape(label.text)}</text>'
    )


def drawing(chart: Chart) -> Drawing:
    traces, layout = chart.figure["data"], chart.figure["layout"]
    across, up = layout["xaxis"], layout["yaxis"]
    keys = [_key(trace) for trace in traces if trace["showlegend"]]
    height = layout["height"] - LEGEND_ROW * math.ceil(len(keys) / 2)
    top, bottom = 30 if up["visible"] else 8, height - (42 if across["visible"] else 8)
    left, right = (10, 98) if up["visible"] else (0, 100)
    x = _Scale(across["range"][0], across["range"][1], left, right)
    y = _Scale(up["range"][0], up["range"][1], bottom, top)
    parts = [*_axes(across, up, x, y), *_notes(layout["annotations"], x, y)]
    for trace in traces:
        parts += _bars(trace, x, y) if trace["type"] == "bar" else _scatter(trace, x, y)
    shapes = "".join(part for part in parts if isinstance(part, str))
    return Drawing(height, shapes, [part for part in parts if isinstance(part, Label)], keys)


def _notes(notes: list[Json], x: _Scale, y: _Scale) -> Iterator[Label]:
    for note in notes:
        text, longer = html.unescape(note["text"]), html.unescape(note.get("hovertext", ""))
        yield Label(x(note["x"]), y(note["y"]), text, note["xanchor"], 13, longer=longer)


def _key(trace: Json) -> Key:
    sample = f'<path d="M0 9h18" {_stroke(trace["line"])}/>' if "line" in trace else ""
    if "marker" in trace:
        sample += _symbol({"symbol": "square", **trace["marker"], "opacity": 1}, 9, 9, 9)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="18" height="18">{sample}</svg>'
    return Key(svg, html.unescape(trace["name"]))


def _axes(across: Json, up: Json, x: _Scale, y: _Scale) -> Iterator[str | Label]:
    if up["visible"]:
        yield Label(0, y.end - 16, html.unescape(up["title"]["text"]))
        for value, text in zip(up["tickvals"], up["ticktext"], strict=True):
            yield _line(x.start, y(value), x.end, y(value), f'stroke="{FAINT}"')
            yield Label(x.start - 1.5, y(value), text, "right")
    if across["visible"]:
        title = html.unescape(across["title"]["text"])
        yield Label((x.start + x.end) / 2, y.start + 32, title, "center")
        for value, text in zip(across["tickvals"], across["ticktext"], strict=True):
            yield Label(x(value), y.start + 14, html.unescape(text), "center")


def _bars(trace: Json, x: _Scale, y: _Scale) -> Iterator[str]:
    half = trace["width"] / 2
    for across, up, colour in zip(
        trace["x"], trace["y"], _each(trace["marker"]["color"]), strict=False
    ):
        if trace["orientation"] == "h":
            sides, ends = (0, across), (up - half, up + half)
        else:
            sides, ends = (across - half, across + half), (0, up)
        (left, right), (top, bottom) = sorted(map(x, sides)), sorted(map(y, ends))
        yield (
            f'<rect x="{left}%" y="{top}" width="{right - left:.2f}%" height="{bottom - top:.1f}" '
            f'fill="{colour}"/>'
        )


def _scatter(trace: Json, x: _Scale, y: _Scale) -> Iterator[str]:
    points = [
        None if None in point else (x(point[0]), y(point[1]))
        for point in zip(trace["x"], trace["y"], strict=True)
    ]
    if "line" in trace:
        yield f"<g {_stroke(trace['line'])}>"
        yield from (_line(*a, *b) for a, b in itertools.pairwise(points) if a and b)
        yield "</g>"
    if marker := trace.get("marker"):
        for point, size in zip(points, _each(marker["size"]), strict=False):
            if point:
                # Only an element that has an x of its own can be placed by percentage.
                yield f'<svg x="{point[0]}%" y="{point[1]}" overflow="visible">'
                yield f"{_symbol(marker, size)}</svg>"


def _symbol(marker: Json, size: float, x: float = 0, y: float = 0) -> str:
    shape, radius = marker["symbol"].removesuffix("-open"), size / 2
    paint = f'fill="{marker["color"]}"'
    if shape != marker["symbol"]:
        paint = f'fill="none" stroke="{marker["color"]}" stroke-width="1.5"'
    if marker.get("opacity", 1) < 1:
        paint += f' fill-opacity="{marker["opacity"]}"'
    if shape == "circle":
        return f'<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>'
    corners = " ".join(f"{x + a * radius:.1f},{y + b * radius:.1f}" for a, b in _CORNERS[shape])
    return f'<polygon points="{corners}" {paint}/>'


def _stroke(line: Json) -> str:
    return (
        f'stroke="{line["color"]}" stroke-width="{line["width"]}" '
        f'stroke-dasharray="{_DASHES[line.get("dash", "solid")]}"'
    )


def _line(x1: float, y1: float, x2: float, y2: float, stroke: str = "") -> str:
    return f'<line x1="{x1}%" y1="{y1}" x2="{x2}%" y2="{y2}" {stroke}/>'


def _each(value: Any) -> Iterator[Any]:
    """Plotly takes one value for all points, or a list with one for each."""
    return iter(value) if isinstance(value, list) else itertools.repeat(value)
