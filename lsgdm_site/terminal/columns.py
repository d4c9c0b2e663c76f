"""Aligned columns of plain text. There is no markup, so a name is only ever a name."""

import re
from collections.abc import Sequence

from decisions.words import short_labels
from decisions.words.labels import text_width
from lsgdm_site.cli import one_line

_WIDTH = 96
_NAME_WIDTH = 40
# A word or one wide character, with the punctuation that must stay on its line.
_WIDE = "\u3040-\u9fff"
_UNBROKEN = re.compile(f"[“（]*(?:[{_WIDE}]|[^ “（{_WIDE}]{{1,90}}|.)[”）、。，：；！？]* *")


def short(name: str) -> str:
    return short_labels([name], _NAME_WIDTH)[0]


def short_names(names: Sequence[str]) -> dict[str, str]:
    return dict(zip(names, short_labels(names, _NAME_WIDTH), strict=True))


def right(heading: object) -> str:
    return f">{heading}"


def bullets(lines: Sequence[str], heading: str = "") -> str:
    points = [paragraph(line, "- ") for line in lines]
    return "\n".join([heading, *points] if heading and points else points)


def paragraph(text: str, bullet: str = "") -> str:
    """`textwrap` would count a Chinese character as one column, and a clause as one word."""
    lines = [bullet]
    for piece in _UNBROKEN.findall(one_line(text)):
        if text_width(lines[-1] + piece.rstrip()) > _WIDTH and len(lines[-1]) > len(bullet):
            lines.append(" " * len(bullet))
        lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A heading that begins with ">" sets its column to the right. No rows make no table."""
    if not rows:
        return ""
    rights = [heading.startswith(">") for heading in headings]
    lines = [[one_line(heading.removeprefix(">")) for heading in headings]]
    lines += [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(text_width, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])

    def padded(cell: str, width: int, to_right: bool) -> str:
        gap = " " * (width - text_width(cell))
        return gap + cell if to_right else cell + gap

    return "\n".join("  ".join(map(padded, line, widths, rights)).rstrip() for line in lines)
