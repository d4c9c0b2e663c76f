"""A chart, and the few Plotly parts that all charts are made of.

Figures are plain dicts, since plotly's validation takes longer than computing a round. They use
only what `svg.py` can draw too, and set no text colour, so a page may be light or dark.
"""

import html
import itertools
import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from decisions.contracts.charts import DrawnChart
from decisions.words import (
    _,
    exact_figure,
    exact_percent,
    from_the_right,
    isolated,
    joined,
    listed,
    ngettext,
    number,
    short_labels,
)
from decisions.words.labels import text_width

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Json = dict[str, Any]

# Okabe and Ito's colours, which stay apart for colour-blind readers. Symbols differ as well.
BLUE, ORANGE, GREY = "#1f7ac4", "#e69f00", "#8793a0"
COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#9d8f00", "#8a63d2")
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down")
FAINT = "rgba(135,147,160,0.22)"
MARK = "#d55e00"

MOST_BARS = 15
# What fits across a phone, in Latin letters.
LABEL_WIDTH = 38
LEGEND_ROW = 20
# How many times as much fits across a printed page.
_WIDER = 2.4


@dataclass(frozen=True)
class Chart:
    title: str
    reading: str
    """What to take from the chart, in a sentence or two."""
    figure: Json
    columns: list[str]
    rows: list[list[Any]]
    """The figures behind the chart, for screen readers and for what the chart had to leave out."""

    def as_json(self) -> DrawnChart:
        return {
            "title": self.title,
            "reading": self.reading,
            "figure": self.figure,
            "table": {"columns": self.columns, "rows": self.rows},
        }

    def plotly(self) -> "Figure":
        from plotly.graph_objects import Figure

        return Figure(self.figure).update_layout(
            template="none",
            title={"text": inert(self.title), "x": 0.01},
            margin={"t": 48},
            height=self.figure["layout"]["height"] + 48,
        )


class Caption(NamedTuple):
    """A label that is short enough already, and its fuller form for where there is room."""

    text: str
    longer: str

    def within(self, words: Callable[[str], str]) -> "Caption":
        return Caption(words(self.text), words(self.longer))


@dataclass(frozen=True)
class Bar:
    label: str | Caption
    value: float
    text: str
    colour: str = BLUE


def inert(text: str) -> str:
    """Text as Plotly must be given it, or it would turn tags into links.

    A plot is laid out from the left in every language, so each text brings its own direction.
    """
    return html.escape(f"\u2067{text}\u2069" if text and from_the_right() else text, quote=False)


def short(label: str, width: int = LABEL_WIDTH) -> str:
    """Cut from the middle. Options, which must be told apart, take `captions` instead."""
    label = " ".join(label.split())
    if text_width(label) <= width:
        return label
    room = (width - 1) // 3
    start, end = _fitting(label, width - 1 - room), _fitting(label[::-1], room)[::-1]
    # Whole words, where that loses only a few letters more.
    return re.sub(r" \S{0,4}$", "", start) + "…" + re.sub(r"^\S{0,4} ", "", end)


def _fitting(text: str, width: int) -> str:
    widths = itertools.accumulate(map(text_width, text))
    return text[: sum(so_far <= width for so_far in widths)]


def captions(options: Sequence[str], width: int) -> dict[str, Caption]:
    """By name, for all of a question's options."""
    forms = short_labels(options, width), short_labels(options, round(width * _WIDER))
    return {
        name: Caption(*each).within(isolated) for name, *each in zip(options, *forms, strict=True)
    }


def _caption(text: str | Caption, width: int) -> Caption:
    if isinstance(text, Caption):
        return text
    return Caption(short(text, width), short(text, round(width * _WIDER)))


def style(index: int) -> Json:
    """The marker of a series or a cluster, the same in every chart."""
    colour = COLOURS[index] if index < len(COLOURS) else GREY
    return {"color": colour, "symbol": SYMBOLS[index % len(SYMBOLS)]}


def scatter(
    x: Sequence[float | None],
    y: Sequence[float | None],
    *,
    name: str = "",
    marker: Json | None = None,
    line: Json | None = None,
    hover: Sequence[str] = (),
) -> Json:
    """Points, a line or both. None breaks the line; a name puts the trace in the legend."""
    parts = {"line": line, "marker": marker}
    trace = {
        "type": "scatter",
        "mode": "+".join(f"{part}s" for part, given in parts.items() if given),
        "x": [None if value is None else round(value, 4) for value in x],
        "y": [None if value is None else round(value, 4) for value in y],
        "name": inert(name),
        "showlegend": bool(name),
        "hoverinfo": "text" if hover else "skip",
        "cliponaxis": False,
        **{part: given for part, given in parts.items() if given},
    }
    return trace | ({"hovertext": [inert(text) for text in hover]} if hover else {})


def series(name: str, x: Sequence[float], y: Sequence[float | None], marker: Json) -> Json:
    """A line through marked points."""
    return scatter(
        x,
        y,
        name=name,
        marker={"size": 8, **marker},
        line={"color": marker["color"], "width": 2},
        hover=["" if value is None else labelled(name, number(round(value, 3))) for value in y],
    )


def columns(
    name: str, x: Sequence[float], y: Sequence[float], colour: str, hover: Sequence[str]
) -> Json:
    """Upright bars."""
    return {
        "type": "bar",
        "orientation": "v",
        "x": list(x),
        "y": [round(value, 4) for value in y],
        "width": 0.8,
        "name": inert(name),
        "showlegend": True,
        "marker": {"color": colour, "line": {"width": 0}},
        "hoverinfo": "text",
        "hovertext": [inert(text) for text in hover],
    }


def strips(
    lengths: Sequence[float],
    places: Sequence[float],
    colour: str | list[str],
    hover: Sequence[str] = (),
    name: str = "",
    thickness: float = 0.3,
) -> Json:
    """Level bars, at numbered places, since Plotly would merge two with the same label."""
    return {
        "type": "bar",
        "orientation": "h",
        "x": [round(length, 4) for length in lengths],
        "y": list(places),
        "width": thickness,
        "name": inert(name),
        "showlegend": bool(name),
        "marker": {"color": colour, "line": {"width": 0}},
        "hoverinfo": "text" if hover else "skip",
        "hovertext": [inert(text) for text in hover],
    }


def ticks(name: str, at: float, places: Sequence[float]) -> Json:
    """A mark across each of the `strips` at `places`."""
    ends = [end for place in places for end in (place - 0.2, place + 0.25, None)]
    return scatter([at] * len(ends), ends, name=name, line={"color": MARK, "width": 2})


def note(
    x: float, y: float, text: str | Caption, anchor: str = "center", width: int = LABEL_WIDTH
) -> Json:
    """Text on the plot, cut to `width` letters, with more of it on hovering."""
    brief, longer = map(inert, _caption(text, width))
    shown = {
        "x": round(x, 4),
        "y": round(y, 4),
        "text": brief,
        "xanchor": anchor,
        "showarrow": False,
        "borderpad": 0,
    }
    return shown | ({"hovertext": longer} if longer != brief else {})


def hidden_axis(low: float, high: float) -> Json:
    return {"range": [round(low, 4), round(high, 4)], "visible": False, "fixedrange": True}


def axis(low: float, high: float, title: str = "", whole: bool = False, unit: str = "") -> Json:
    """An axis with about five round ticks; `unit` "%" shows shares as percentages."""
    span = (high - low) or 1
    size = 10 ** math.floor(math.log10(span / 6))
    step = next(size * times for times in (1, 2, 5, 10) if span / (size * times) <= 6)
    step = max(step, 1) if whole else step
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ticks = [round(count * step, 10) for count in counts]
    return hidden_axis(low, low + span) | {
        "visible": True,
        "title": {"text": inert(title), "standoff": 6},
        "tickvals": ticks,
        "ticktext": [exact_percent(tick) if unit == "%" else _compact(tick) for tick in ticks],
        "gridcolor": FAINT,
        "zeroline": False,
        "automargin": True,
    }


def _compact(tick: float) -> str:
    if tick >= 1e6:
        return _("%(millions)sM", millions=number(tick / 1e6))
    if tick >= 1e3:
        return _("%(thousands)sk", thousands=number(tick / 1e3))
    return exact_figure(tick)


def figure(
    traces: list[Json], x: Json, y: Json, height: int = 260, notes: Sequence[Json] = ()
) -> Json:
    keys = sum(trace["showlegend"] for trace in traces)
    start = {"x": 1, "xanchor": "right"} if from_the_right() else {"x": 0}
    layout = {
        "height": height + LEGEND_ROW * math.ceil(keys / 2),
        "xaxis": x | {"showgrid": False},
        "yaxis": y,
        "annotations": list(notes),
        "margin": {"l": 4, "r": 4, "t": 8, "b": 8},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "barmode": "overlay",
        "hovermode": "closest",
        "dragmode": False,
        "showlegend": bool(keys),
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", **start},
    }
    return {"data": traces, "layout": layout}


def rows_figure(traces: list[Json], top: float, y: Json, height: int, notes: list[Json]) -> Json:
    """Level bars from 0 to `top`, which grow the way that their labels are read."""
    if not from_the_right():
        return figure(traces, hidden_axis(0, top), y, height, notes)
    other = {"left": "right", "right": "left"}
    notes = [each | {"xanchor": other[each["xanchor"]]} for each in notes]
    return figure(traces, hidden_axis(top, 0), y, height, notes)


def bars(rows: Sequence[Bar], top: float = 1) -> Json:
    """Bars from 0 to `top`, each under its label, which leaves a phone's whole width to both."""
    rows = rows[:MOST_BARS]
    places = range(len(rows))
    hover = [labelled(_caption(row.label, LABEL_WIDTH).longer, row.text) for row in rows]
    traces = [
        strips([top] * len(rows), places, FAINT, hover),
        strips([row.value for row in rows], places, [row.colour for row in rows], hover),
    ]
    notes = [
        note(x, place - 0.44, text, anchor, LABEL_WIDTH + 4 - text_width(row.text))
        for place, row in enumerate(rows)
        for x, text, anchor in (
            (0, row.label, "left"),
            (top, row.text, "right"),
        )
    ]
    y = hidden_axis(len(rows) - 0.7, -0.7)
    return rows_figure(traces, top, y, 16 + 40 * len(rows), notes)


def first_of(count: int) -> str:
    """The last sentence of a reading, where `bars` left some out."""
    if count <= MOST_BARS:
        return ""
    return _("The chart shows the first %(most)s of %(all)s.", most=MOST_BARS, all=number(count))


def paragraph(*sentences: str | None) -> str:
    """Whole sentences, one after another, without those that are empty."""
    return joined(filter(None, sentences))


def labelled(label: str, value: str) -> str:
    return _("%(label)s: %(value)s", label=label, value=value)


def cluster_name(index: int) -> str:
    return _("Cluster %(number)s", number=index + 1)


def head_count(experts: int) -> str:
    return ngettext("%(count)s expert", "%(count)s experts", experts)


def named(options: Sequence[str]) -> str:
    """Options as a sentence lists them, however many they are."""
    if len(options) > 3:
        return ngettext("%(count)s option", "%(count)s options", len(options))
    return listed(map(quoted, options))


def in_quotes(text: str) -> str:
    return _("“%(text)s”", text=isolated(text))


def quoted(option: str) -> str:
    """Several words, or a script with no capitals, would run into the sentence around them."""
    caseless = any(unicodedata.category(letter) == "Lo" for letter in option)
    return in_quotes(option) if caseless or len(option.split()) > 1 else isolated(option)


def several(options: Sequence[str]) -> str:
    """Options as a table's cell lists them."""
    if len(options) == 1:
        return options[0]
    return listed(map(quoted, options), most=4 if len(options) > 5 else 5)
