"""A document as PDF/A, the form of PDF that archives accept."""

import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

import orjson
import typst

from decisions.charts.figure import Chart, labelled, short
from decisions.charts.svg import drawing
from decisions.reports.document import (
    Block,
    Document,
    Section,
    Table,
    Text,
    fingerprint_line,
    printable,
)
from decisions.words import _, language, later
from decisions.words.catalogue import locale

# Typst looks through every other installed font for what these lack, and brings a serif itself.
FONTS = ("Noto Sans", "Segoe UI", "Helvetica Neue", "Arial", "Noto Sans Arabic", "DejaVu Sans")
CHART_WIDTH = 700
MISSING_FONT = later(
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
            notice = Text(str(MISSING_FONT), "warning")
            document = replace(document, opening=[notice, *document.opening])
        return _typeset(document, [])


@cache
def _installed_fonts() -> typst.Fonts:
    return typst.Fonts()


def _typeset(document: Document, standards: list[Any]) -> bytes:
    spoken = locale(language())
    data = {
        "language": {"lang": spoken.language, "region": spoken.territory},
        "name": printable(labelled(document.kind, document.title)),
        "kind": document.kind,
        "title": _texts(document.title),
        "running_title": _texts(short(document.title, 80)),
        "subtitle": _texts(document.subtitle),
        "stamp": document.stamp,
        "fingerprint": fingerprint_line(document.fingerprint),
        "contents": _("Contents"),
        "page": _("%(page)s of %(pages)s", page="{page}", pages="{pages}"),
        "date": {unit: getattr(document.date, unit) for unit in ("year", "month", "day")},
        "fonts": FONTS,
        "opening": [_block(block) for block in document.opening],
        "sections": list(map(_section, document.sections)),
    }
    return typst.compile(
        (files("decisions.reports") / "templates/report.typ").read_bytes(),
        font_paths=_installed_fonts(),
        sys_inputs={"document": orjson.dumps(data).decode()},
        pdf_standards=standards,
    )


def _section(section: Section) -> dict[str, Any]:
    return {
        "title": _texts(section.title),
        "blocks": list(map(_block, section.blocks)),
        "parts": list(map(_section, section.parts)),
    }


def _block(block: Block) -> dict[str, Any]:
    if isinstance(block, Chart):
        fields = _chart(block)
    elif isinstance(block, Table):
        rows = block.cells()
        fields = _texts({"title": block.title, "columns": block.columns, "rows": rows}) | {
            "numeric": [kind == "number" for kind in block.kinds()],
            "widths": _widths(block, rows),
        }
    else:
        fields = _texts(vars(block))
    return {"type": type(block).__name__, **fields}


def _chart(chart: Chart) -> dict[str, Any]:
    """Typst sets the text itself: inside an SVG, it loses the letters of a second script."""
    shapes, labels = drawing(chart)
    height = chart.figure["layout"]["height"]
    size = f'width="{CHART_WIDTH}" height="{height}"'
    return _texts({"title": chart.title, "reading": chart.reading}) | {
        "svg": f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{shapes}</svg>',
        "width": CHART_WIDTH,
        "labels": [
            vars(label) | {"text": printable(label.longer or label.text)} for label in labels
        ],
    }


def _widths(table: Table, rows: list[list[str]]) -> list[int | None]:
    """Each column's share of the page, or None for just what it needs, beside text that wraps."""
    if not table.title:
        # Such tables stand one under another, so their columns must line up.
        return [2, *[1] * (len(table.columns) - 1)]
    kinds = table.kinds()
    lengths = [max(map(len, column)) for column in zip(table.columns, *rows, strict=True)]
    if "long" not in kinds:
        return [length + 5 for length in lengths]
    return [
        min(length, 70) if kind == "long" else None
        for kind, length in zip(kinds, lengths, strict=True)
    ]


def _texts(value: Any) -> Any:
    """All the strings in `value`, printable, with room to break a word too long for a line."""
    if isinstance(value, dict):
        return {key: _texts(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_texts(item) for item in value]
    if re.fullmatch("[0-9a-f]{64}", value):
        # A SHA-256 fits a line, and has to survive being copied.
        return value
    return _LONG_WORD.sub("\\g<0>\u200b", printable(value))
