"""A document as PDF/A, the form of PDF that archives accept."""

import re
import textwrap
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

import orjson
import typst

from decisions.charts.figure import Chart, short
from decisions.charts.svg import to_svg
from decisions.reports.document import Block, Document, Table, Text, printable

# Typst looks through every other installed font for what these lack, and brings a serif itself.
FONTS = ("Noto Sans", "Segoe UI", "Helvetica Neue", "Arial", "DejaVu Sans", "Noto Sans Arabic")
CHART_WIDTH = "700"
MISSING_FONT = (
    "Some characters print as empty boxes, because no font on the computer that made this file "
    "has them. Install the Noto fonts there (on Debian or Ubuntu, the packages fonts-noto-core, "
    "fonts-noto-cjk and fonts-noto-color-emoji) and export again. The HTML version shows them."
)
_LONG_WORD = re.compile(r"[!-~]{24}(?=[!-~]{4})")


def to_pdf(document: Document) -> bytes:
    try:
        return _typeset(document, ["a-2b"])
    except typst.TypstError as error:
        # PDF/A forbids characters that cannot be drawn, which is how we learn that there are some.
        if "PDF/A" not in error.message:
            raise
        if "could not be displayed" in error.message:
            document = replace(document, opening=[Text(MISSING_FONT, "warning"), *document.opening])
        return _typeset(document, [])


@cache
def _installed_fonts() -> typst.Fonts:
    return typst.Fonts()


def _typeset(document: Document, standards: list[Any]) -> bytes:
    data = {
        "kind": document.kind,
        "title": _texts(document.title),
        "running_title": _texts(short(document.title, 80)),
        "subtitle": _texts(document.subtitle),
        "stamp": document.stamp,
        "fingerprint": document.fingerprint,
        "date": {unit: getattr(document.date, unit) for unit in ("year", "month", "day")},
        "fonts": FONTS,
        "opening": [_block(block) for block in document.opening],
        "sections": [
            {"title": section.title, "blocks": [_block(block) for block in section.blocks]}
            for section in document.sections
        ],
    }
    return typst.compile(
        (files("decisions.reports") / "templates/report.typ").read_bytes(),
        font_paths=_installed_fonts(),
        sys_inputs={"document": orjson.dumps(data).decode()},
        pdf_standards=standards,
    )


def _block(block: Block) -> dict[str, Any]:
    if isinstance(block, Chart):
        families = ", ".join(f"'{font}'" for font in FONTS)
        svg = to_svg(block, CHART_WIDTH, f'color="#14202b" font-family="{families}"')
        fields = _texts({"title": block.title, "reading": block.reading}) | {"svg": printable(svg)}
    elif isinstance(block, Table):
        rows = block.cells()
        fields = _texts({"title": block.title, "columns": block.columns, "rows": rows}) | {
            "numeric": block.numeric(),
            "widths": _widths(block, rows),
            "long": len(rows) > 8 or sum(len(cell) for row in rows for cell in row) > 1200,
        }
    else:
        fields = _texts(vars(block))
    return {"type": type(block).__name__, **fields}


def _widths(table: Table, rows: list[list[str]]) -> list[float]:
    """Each column's share of the page. Left to itself, Typst lets long text crush the figures."""
    widths = []
    for column, title in enumerate(table.columns):
        heading = textwrap.wrap(title, 12, break_long_words=False)
        longest = max(len(text) for text in (*heading, *(row[column] for row in rows), ""))
        widths.append(min(longest, 24) + min(max(longest - 24, 0), 150) * 0.3 + 3)
    return widths


def _texts(value: Any) -> Any:
    """All the strings in `value`, printable, with room to break a word too long for a line."""
    if isinstance(value, dict):
        return {key: _texts(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_texts(item) for item in value]
    return _LONG_WORD.sub("\\g<0>\u200b", printable(value))
