"""A document as PDF/A, the form of PDF that archives accept."""

import re
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any

import orjson
import typst

from decisions.charts.figure import Chart, labelled, short
from decisions.charts.svg import drawing
from decisions.reports import fonts
from decisions.reports.document import (
    Block,
    Callout,
    Document,
    Quote,
    Section,
    Table,
    Text,
    fingerprint_line,
    own_way,
    printable,
)
from decisions.words import _, from_the_right, isolated, language
from decisions.words.catalogue import locale
from decisions.words.labels import text_width

CHART_WIDTH = 700
# The Latin letters that fit across a table.
_LINE = 110
_LONG_WORD = re.compile(r"[!-~]{24}(?=[!-~]{4})")


def to_pdf(document: Document) -> bytes:
    try:
        return _typeset(_as_json(document), ["a-2b"])
    except typst.TypstError as error:
        # PDF/A forbids characters that cannot be drawn, which is how we learn that there are some.
        if "PDF/A" not in error.message:
            raise
    if codes := fonts.stand_ins(data := _as_json(document)):
        notice = _(
            "No font on the computer that made this file has some of its signs, so each is given "
            "by its number, such as %(example)s. The HTML version shows them.",
            example=min(codes.values()),
        )
        noted = replace(document, opening=[Text(notice, "warning"), *document.opening])
        data = _as_json(noted).translate(codes)
    try:
        return _typeset(data, ["a-2b"])
    except typst.TypstError as error:
        if fonts.UNDRAWN in error.message:
            raise fonts.refusal() from None
    return _typeset(data, [])


def _typeset(data: str, standards: list[Any]) -> bytes:
    return typst.compile(
        (files("decisions.reports") / "templates/report.typ").read_bytes(),
        font_paths=fonts.installed(),
        sys_inputs={"document": data},
        pdf_standards=standards,
    )


def _as_json(document: Document) -> str:
    spoken = locale(language())
    data = {
        "language": {"lang": spoken.language, "region": spoken.territory},
        "from_right": from_the_right(),
        "name": printable(labelled(document.kind, document.title)),
        "kind": document.kind,
        "title": _texts(isolated(document.title)),
        "running_title": _texts(isolated(short(document.title, 80))),
        "subtitle": _texts(document.subtitle),
        "stamp": document.stamp,
        "fingerprint": fingerprint_line(document.fingerprint),
        "contents": _("Contents"),
        "page": _("%(page)s of %(pages)s", page="{1}", pages="{2}"),
        "date": {unit: getattr(document.date, unit) for unit in ("year", "month", "day")},
        "fonts": fonts.PREFERRED,
        "opening": [_block(block) for block in document.opening],
        "sections": list(map(_section, document.sections)),
    }
    return orjson.dumps(data).decode()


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
        block = replace(block, columns=_headings(block, rows))
        fields = _texts({"title": block.title, "columns": block.columns, "rows": rows}) | {
            "numeric": [kind == "number" for kind in block.kinds()],
            "widths": _widths(block, rows),
        }
    elif isinstance(block, Callout):
        fields = _texts(vars(block) | {"titles": list(map(isolated, block.titles))})
    elif isinstance(block, Quote):
        # The template sets these words from their own side.
        fields = {"text": _breakable(block.text), "source": _texts(block.source)}
    else:
        fields = _texts(vars(block))
    return {"type": type(block).__name__, **fields}


def _chart(chart: Chart) -> dict[str, Any]:
    """Typst sets the text itself: inside an SVG, it loses the letters of a second script."""
    drawn = drawing(chart)
    size = f'width="{CHART_WIDTH}" height="{drawn.height}"'
    return _texts({"title": chart.title, "reading": chart.reading}) | {
        "svg": f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{drawn.shapes}</svg>',
        "width": CHART_WIDTH,
        "keys": [[svg, printable(name)] for svg, name in drawn.keys],
        "labels": [
            vars(label) | {"text": printable(label.longer or label.text)} for label in drawn.labels
        ],
    }


def _lengths(table: Table, rows: list[list[str]]) -> list[int]:
    return [
        max(map(text_width, (*heading.split("\n"), *cells)))
        for heading, *cells in zip(table.columns, *rows, strict=True)
    ]


def _headings(table: Table, rows: list[list[str]]) -> Sequence[str]:
    """In a crowded table each takes two lines, sooner than squeeze the cells of another column."""
    if sum(min(length, _LINE // 3) + 3 for length in _lengths(table, rows)) <= _LINE:
        return table.columns

    def halved(heading: str) -> str:
        spaces = [at for at, letter in enumerate(heading) if letter == " "]
        at = min(spaces, key=lambda at: abs(at - len(heading) / 2), default=0)
        return f"{heading[:at]}\n{heading[at + 1 :]}" if at and len(heading) > 12 else heading

    return list(map(halved, table.columns))


def _widths(table: Table, rows: list[list[str]]) -> list[int | None]:
    """Each column's share of the page, or None for just what it needs, beside text that wraps."""
    if not table.title:
        # Such tables stand one under another, so their columns must line up.
        return [2, *[1] * (len(table.columns) - 1)]
    kinds = table.kinds()
    lengths = _lengths(table, rows)
    if "long" not in kinds:
        return [length + 5 for length in lengths]
    return [
        min(length, 70) if kind == "long" else None
        for kind, length in zip(kinds, lengths, strict=True)
    ]


def _texts(value: Any) -> Any:
    """All the strings in `value`, as they are to be printed."""
    if isinstance(value, dict):
        return {key: _texts(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_texts(item) for item in value]
    return _breakable(own_way(value))


def _breakable(text: str) -> str:
    """With room to break a word too long for a line. A SHA-256 has to survive being copied."""
    if re.fullmatch("[0-9a-f]{64}", text):
        return text
    return _LONG_WORD.sub("\\g<0>\u200b", printable(text))
