"""Charts, as a page draws them."""

from typing import Any

from typing_extensions import TypedDict


class ChartTable(TypedDict):
    columns: list[str]
    rows: list[list[Any]]


class DrawnChart(TypedDict):
    title: str
    reading: str
    """What to take from it, in one sentence."""
    figure: dict[str, Any]
    """As Plotly takes it."""
    table: ChartTable


Charts = dict[str, DrawnChart]
