"""What a report says, apart from how it looks. `page` sets it as HTML and `pdf` for print.

Every string is plain text, and is never read as markup.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from decisions.charts.figure import Chart
from decisions.words import Message, _, figure, from_the_right, isolated, later_plural, number
from decisions.words.labels import text_width

# Control characters, which XML forbids, and the overrides that could reverse a whole sentence.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\ufeff\ufffe\uffff]")
_FIGURE = re.compile(r"[-+−]?\d[\d.,\s%٪\u200e\u200f]*|–")
_SHORT = 22

Rows = Iterator[list[Any]]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Text:
    text: str
    tone: Literal["body", "lead", "aside", "warning"] = "body"


@dataclass(frozen=True)
class Points:
    items: Sequence[str]


@dataclass(frozen=True)
class Terms:
    """Short labels, each with its value."""

    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Callout:
    label: str
    titles: Sequence[str]
    lines: Sequence[str]
    source: str = ""


@dataclass(frozen=True)
class Quote:
    text: str
    source: str


@dataclass(frozen=True)
class Table:
    title: str
    """Empty where the first column's name says enough."""
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def without_blank_columns(self) -> "Table":
        kept = [
            at
            for at in range(len(self.columns))
            if any(row[at] not in ("", None) for row in self.rows)
        ] or [0]
        rows = [[row[at] for at in kept] for row in self.rows]
        return Table(self.title, [self.columns[at] for at in kept], rows)

    def cells(self) -> list[list[str]]:
        return [[cell_text(value) for value in row] for row in self.rows]

    def kinds(self) -> list[str]:
        """For each column: "number" is set flush right, "short" on one line, and "long" wraps."""
        cells, kinds = self.cells(), []
        for at in range(len(self.columns)):
            texts = [row[at] for row in cells]
            if at and all(map(_FIGURE.fullmatch, texts)):
                kinds.append("number")
            else:
                kinds.append(
                    "long" if any(text_width(text) > _SHORT for text in texts) else "short"
                )
        return kinds


Block = Heading | Text | Points | Terms | Callout | Quote | Table | Chart


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    parts: Sequence["Section"] = ()


@dataclass(frozen=True)
class Document:
    kind: str
    title: str
    subtitle: str
    opening: Sequence[Block]
    sections: Sequence[Section]
    """With none, the document is set close, to fit one page if it legibly can."""
    date: datetime
    """Of the last thing that happened, so that the same record gives the same file."""
    fingerprint: str
    stamp: str
    """Printed on every page, such as "Drill"."""
    way_back: str = ""
    """The address of the reader's seat, where the site itself shows the page."""


def left_out(how_many: Message) -> list[Text]:
    """A report may shorten a list, but never in silence."""
    assert how_many.plural
    return [Text(str(how_many), "aside")] if how_many.plural[1] > 0 else []


def more_in(sheet: str, count: int) -> list[Text]:
    return left_out(
        later_plural(
            "The workbook's sheet “%(sheet)s” has %(count)s more of these.",
            "The workbook's sheet “%(sheet)s” has %(count)s more of these.",
            count,
            sheet=sheet,
        )
    )


def as_sentence(text: str) -> str:
    """A headline or a list, with the language's full stop."""
    return _("%(text)s.", text=text)


def fingerprint_line(fingerprint: str) -> str:
    return _("SHA-256 of the record: %(digest)s", digest=fingerprint)


def cell_text(value: Any) -> str:
    if value is None:
        return "–"
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, float):
        return figure(value, places=3)
    return number(value) if isinstance(value, int) else str(value)


def own_way(text: str) -> str:
    """A line that is all in a script of the other direction keeps its own order of punctuation."""
    if text.isalnum() or isolated(text) == text:
        return text
    ours = {"R", "AL"} if from_the_right() else {"L"}
    return "\n".join(
        isolated(line)
        if ours.isdisjoint(map(unicodedata.bidirectional, line)) and "\u2068" not in line
        else line
        for line in text.split("\n")
    )


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)
