"""The WS paper's figures, and one page that shows them without a network."""

import math
from collections.abc import Mapping, Sequence

from decisions.charts.figure import Chart, axis, figure, inert, scatter, style
from decisions.method.similarity import LOW_TO_MEDIUM, MEDIUM_TO_HIGH, ws_memberships
from decisions.method.ws_experiments import SWAP_SIZES, Distributions, swapped

Curves = Mapping[str, Mapping[float, float]]

_COEFFICIENTS = {"ws": "WS", "spearman": "Spearman", "weighted": "r_w", "blest": "Blest"}
_DASHES = ("solid", "dash", "solid", "dot", "dashdot", "longdash")
_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>The WS experiments</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body {{ font: 1rem/1.5 system-ui, sans-serif; color: #1c2530; max-width: 72rem; margin: auto;
  padding: 1rem }}
main {{ display: grid; gap: 1rem 3rem;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 26rem), 1fr)) }}
section {{ min-width: 0 }}
h2 {{ font-size: 1.1rem; margin-bottom: 0 }}
p {{ margin: .25rem 0 }}
pre {{ overflow-x: auto }}
</style><script>{plotly}</script></head><body>
<h1>The WS experiments</h1>
<p>Recomputed from the formulas of Sa&#322;abun and Urbaniak (2020), <cite>A New Coefficient of
Rankings Similarity in Decision-Making Problems</cite>.</p>
<main>{sections}</main>
<h2>WS over all rankings of each size</h2><pre tabindex="0">{table}</pre>
</body></html>
"""


def experiment_charts(found: Sequence[Distributions]) -> list[Chart]:
    top_two = {size: swapped(size, 2) for size in SWAP_SIZES}
    corners = (0, *LOW_TO_MEDIUM, *MEDIUM_TO_HIGH, 1)
    return [
        _curves(
            "Swapping the top two",
            "The longer the ranking, the less it shows. r_w and Blest coincide.",
            {
                name: {size: getattr(similarity, field) for size, similarity in top_two.items()}
                for field, name in _COEFFICIENTS.items()
            },
            ("Items in the ranking", "Similarity"),
        ),
        _curves(
            "Swapping the best with a lower place",
            "The further the best item falls, the lower WS is.",
            {
                f"With place {place}": {size: swapped(size, place).ws for size in SWAP_SIZES}
                for place in range(2, 6)
            },
            ("Items in the ranking", "WS"),
        ),
        *(
            _curves(
                f"{name} over all rankings",
                reading,
                {f"{each.size} items": each.shares[field] for each in found},
                (name, "Share of rankings"),
                unit="%",
            )
            for field, name, reading in (
                ("kendall", "Kendall", "It is symmetric about 0."),
                ("spearman", "Spearman", "It is symmetric too, and takes more values."),
                ("ws", "WS", "It is not symmetric. Values are counted in bins of 0.04."),
            )
        ),
        _curves(
            "WS in words",
            "A value takes the term in which it has the largest membership.",
            {
                term.capitalize(): {value: ws_memberships(value)[term] for value in corners}
                for term in ws_memberships(0)
            },
            ("WS", "Membership"),
        ),
    ]


def experiments_page(charts: Sequence[Chart], table: str) -> str:
    from plotly.offline import get_plotlyjs

    config = {"displayModeBar": False, "showSendToCloud": False, "responsive": True}
    sections = [
        f"<section><h2>{inert(chart.title)}</h2><p>{inert(chart.reading)}</p>"
        + chart.plotly()
        .update_layout(title=None)
        .to_html(config, include_plotlyjs=False, full_html=False, div_id=f"figure-{number}")
        + "</section>"
        for number, chart in enumerate(charts, 1)
    ]
    return _PAGE.format(plotly=get_plotlyjs(), sections="\n".join(sections), table=inert(table))


def _curves(
    title: str, reading: str, curves: Curves, axes: tuple[str, str], unit: str = ""
) -> Chart:
    rows = [[name, x, y] for name, curve in curves.items() for x, y in curve.items()]
    xs = [x for curve in curves.values() for x in curve]
    ys = [y for curve in curves.values() for y in curve.values()]
    traces = [
        scatter(
            list(curve),
            list(curve.values()),
            name=name,
            line={"color": style(index)["color"], "width": 2, "dash": _DASHES[index]},
            hover=[f"{name}: {y:.4g} at {x:.4g}" for x, y in curve.items()],
        )
        for index, (name, curve) in enumerate(curves.items())
    ]
    x = axis(math.floor(min(xs)), math.ceil(max(xs)), axes[0])
    y = axis(0 if unit else min(ys) - 0.01, max(ys) * 1.05 if unit else 1.01, axes[1], unit=unit)
    return Chart(title, reading, figure(traces, x, y), ["Curve", *axes], rows)
