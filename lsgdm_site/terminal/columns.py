"""Aligned columns of plain text. There is no markup, so a name is only ever a name."""

import textwrap
import unicodedata
from collections.abc import Sequence

from lsgdm_site.cli import one_line

_WIDTH = 96
_NAME_WIDTH = 40


def _width(text: str) -> int:
    """Terminal cells: two for a Chinese character, none for a combining mark."""
    return sum(
        0 if unicodedata.category(c) == "Mn" else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def short(name: str) -> str:
    return name if len(name) <= _NAME_WIDTH else name[: _NAME_WIDTH - 1] + "…"


def paragraph(text: str, bullet: str = "") -> str:
    return textwrap.fill(
        one_line(text),
        _WIDTH,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_on_hyphens=False,
    )


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A heading that begins with ">" sets its column to the right."""
    right = [heading.startswith(">") for heading in headings]
    lines = [[one_line(heading.removeprefix(">")) for heading in headings]]
    lines += [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])

    def padded(cell: str, width: int, to_right: bool) -> str:
        gap = " " * (width - _width(cell))
        return gap + cell if to_right else cell + gap

    return "\n".join("  ".join(map(padded, line, widths, right)).rstrip() for line in lines)
