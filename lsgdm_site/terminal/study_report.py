"""A study's findings as JSON, as tables, and as a page with charts."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from decisions.charts import figure as draw
from decisions.charts.figure import Chart
from decisions.reports.document import Document, Section, Table, Text
from decisions.simulation.figures import FIGURES, Estimate
from decisions.simulation.methods import METHODS
from decisions.simulation.study import Finding, Inquiry

Findings = Mapping[str, Sequence[Finding]]
CAVEAT = (
    "These experts are simulated. The figures show how each method treats the behaviour assumed "
    "of them, and not how people behave. Brackets and lines are 95% confidence intervals. "
    "Change and pairs are per expert, over a whole meeting; a change of 1 is one pair reversed."
)


def study_json(
    inquiries: Sequence[Inquiry], findings: Findings, meetings: int, seed: int
) -> dict[str, Any]:
    return {
        "meetings": meetings,
        "seed": seed,
        "questions": {
            inquiry.name: {
                "title": inquiry.title,
                "baseline": inquiry.baseline,
                "cases": [
                    asdict(finding)
                    | {"settings": case.settings.as_json(), "mix": case.mix, "traits": case.traits}
                    for case, finding in zip(inquiry.cases, findings[inquiry.name], strict=True)
                ],
            }
            for inquiry in inquiries
        },
    }


def tables(inquiry: Inquiry, findings: Sequence[Finding]) -> list[Table]:
    """A table per case, or a single one where there is only one method to show."""
    names = _measured(inquiry, findings)
    columns = [FIGURES[name].title for name in names]

    def cells(estimates: Mapping[str, Estimate | None]) -> list[str]:
        return [_figure(estimates[name], name) for name in names]

    if all(len(finding.methods) == 1 for finding in findings):
        (method,) = findings[0].methods
        rows = [[finding.case, *cells(finding.methods[method])] for finding in findings]
        return [Table(f"Method: {method}", ["Case", *columns], _stacked(rows))]
    result = []
    for finding in findings:
        rows = [[method, *cells(estimates)] for method, estimates in finding.methods.items()]
        if finding.against:
            against = [_against(finding.against[name], name) for name in names]
            rows.append([f"default against {inquiry.baseline}", *against])
        result.append(Table(finding.case, ["Method", *columns], _stacked(rows)))
    return result


def document(
    inquiries: Sequence[Inquiry], findings: Findings, subtitle: str, figures: bytes
) -> Document:
    sections = []
    for inquiry in inquiries:
        own = findings[inquiry.name]
        charts = [_chart(own, name) for name in _measured(inquiry, own) if not FIGURES[name].signed]
        sections.append(Section(inquiry.title, [*charts, *tables(inquiry, own)]))
    return Document(
        kind="Study",
        title="Simulated meetings",
        subtitle=subtitle,
        opening=[Text(CAVEAT)],
        sections=sections,
        date=datetime.now(UTC),
        fingerprint=hashlib.sha256(figures).hexdigest(),
        stamp="Simulated",
    )


def _stacked(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Each interval goes under its figure, which halves a table's width."""
    lines = []
    for label, *cells in rows:
        figures, _, intervals = zip(*(cell.partition(" (") for cell in cells), strict=True)
        lines.append([label, *figures])
        if any(intervals):
            lines.append(["", *(interval and f"({interval}" for interval in intervals)])
    return lines


def _measured(inquiry: Inquiry, findings: Sequence[Finding]) -> list[str]:
    every = [estimates for finding in findings for estimates in finding.methods.values()]
    return [name for name in inquiry.figures if any(each[name] for each in every)]


def _text(estimate: Estimate | None, share: bool, sign: str = "", unit: str = "%") -> str:
    if estimate is None:
        return "–"

    def number(value: float) -> str:
        return f"{100 * value:{sign}.1f}" if share else f"{value:{sign}.2f}"

    text = number(estimate.value) + (unit if share else "")
    if estimate.low is None or estimate.high is None:
        return text
    return f"{text} ({number(estimate.low)} to {number(estimate.high)})"


def _figure(estimate: Estimate | None, name: str) -> str:
    figure = FIGURES[name]
    return _against(estimate, name) if figure.signed else _text(estimate, figure.share)


def _against(estimate: Estimate | None, name: str) -> str:
    if estimate and FIGURES[name].against == "ratio":
        return "×" + _text(estimate, share=False)
    return _text(estimate, FIGURES[name].share, sign="+", unit=" points")


def _chart(findings: Sequence[Finding], name: str) -> Chart:
    """A point and its interval for each method, under each case's label."""
    figure = FIGURES[name]
    places: dict[str, list[tuple[float, Estimate]]] = {}
    notes, rows, place = [], [], 0.0
    for finding in findings:
        notes.append(draw.note(0, place, draw.short(finding.case, 46), "left"))
        place += 0.4
        for method, estimates in finding.methods.items():
            if estimate := estimates[name]:
                place += 1
                places.setdefault(method, []).append((place, estimate))
                rows.append([finding.case, method, _text(estimate, figure.share), estimate.count])
        place += 2
    traces = []
    for method, points in places.items():
        index = list(METHODS).index(method)
        marker = {"size": 8, **draw.style(index)}
        if index >= len(draw.SYMBOLS):
            marker["symbol"] += "-open"
        ends = [end for _, each in points for end in (each.low, each.high, None)]
        heights = [end for height, _ in points for end in (height, height, None)]
        traces.append(draw.scatter(ends, heights, line={"color": marker["color"], "width": 2}))
        values, at = [each.value for _, each in points], [height for height, _ in points]
        traces.append(draw.scatter(values, at, name=method, marker=marker))
    top = max(each.high or each.value for points in places.values() for _, each in points) or 1
    across = draw.axis(0, 1.07 * top, figure.title, unit="%" if figure.share else "")
    across["range"][0] = -0.03 * top
    return Chart(
        figure.title,
        "Lines are 95% intervals.",
        draw.figure(traces, across, draw.hidden_axis(place - 1, -1), int(50 + 12 * place), notes),
        ["Case", "Method", figure.title, "Counted"],
        rows,
    )
