"""Telling headings, items and notes apart in a list that has no column headings.

Only a list's own marks are dropped. Any other text is kept, or is reported as left out.
"""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from decisions.formats import headings
from decisions.formats.marks import BULLET, OTHER_COUNT, SIGN, TIGHT_END, follows
from decisions.formats.text import tidy
from decisions.words import Message

_BULLET = re.compile(rf"{BULLET}|[o§](?:\t|\s\s)\s*|\*\s+|[-+–—](?:\t\s*|\s+(?![\s\d$€£¥]))")
_NUMBER = re.compile(
    r"(?P<word>(?i:statement|item|recommendation|question) ?|[A-Z]{1,3}-?(?=\d))?[(（]?"
    r"(?P<count>\d{1,3}(?:\.\d{1,3}){0,3}[a-z]?|[ivx]{2,5}|[IVX]{2,5}|[A-Za-z]|"
    rf"{OTHER_COUNT})(?P<end>[.):]?\t|[.):]\s|{TIGHT_END}|\s[-–—]\s|\s)\s*(?=\S)"
)
_HEADING = re.compile(r"#{1,6}\s+(.+)|\*\*([^*]+)\*\*:?|(.+)[:：]")
_PART = re.compile(
    r"(?i:section|part|domain|theme|chapter|topic|sección|parte|tema|القسم|المحور) "
    r"(?:\d+|[A-Z]|[IVX]+)\b|第\w{1,3}(?:部分|章)"
)
_NOTE = re.compile(
    rf"(?i:(?:{'|'.join(sorted(headings.NOTE))})s?(?: notes?| summary)?)\s*(?:[:：]| [-–—] )\s*"
)
_LONG_WORD = re.compile(r"[^\W\d_]{6}")
_RULER = re.compile(r"[-=_*–—]{3,}")
_QUOTING = re.compile(r"(?:> ?)+")
_QUOTED = re.compile(r"(?:> ?)++(?:\d+[.)] |\D|$)")
_SIGN_OFF = re.compile(
    r"(?i:(?:many )?thanks|thank you|(?:best|kind|warm) (?:regards|wishes)|regards|best|cheers"
    r"|(?:yours )?sincerely)[,.!]?|--|Sent from my .+"
)
_FULL_STOPS = tuple(".?!;,。？！；，؟؛،")
_HEADING_LENGTH = 80
# How long a line is when mail or a page has wrapped it.
_WRAPPED = range(55, 101)


@dataclass(frozen=True)
class Row:
    where: Message
    cells: list[str]

    def cell(self, at: int) -> str:
        return tidy(self.cells[at]) if at < len(self.cells) else ""


@dataclass
class Entry:
    where: Message
    name: str
    note: str = ""
    section: str = ""


@dataclass
class _Line:
    where: Message
    whole: str
    text: str
    """Without its mark. Its cells are parted by tabs."""
    indent: int
    after_gap: bool
    mark: str = ""
    """The style of its bullet or number, which the lines of one level share."""

    @property
    def level(self) -> tuple[str, int]:
        return self.mark, self.indent

    @property
    def numbered(self) -> bool:
        return self.mark.endswith(("1", "a", "A"))

    @property
    def titular(self) -> bool:
        short = len(self.text) <= _HEADING_LENGTH and "\t" not in self.text
        return short and not self.text.endswith(_FULL_STOPS)


def read_outline(rows: list[Row]) -> tuple[list[Entry], list[str]]:
    """The items, and the lines round the list that were left out."""
    if filed := _by_section_column(rows):
        return filed, []
    lines = _lines(rows)
    _take_marks(lines)
    titles = _titles(lines)
    start, end = _extent(lines, titles)
    items: list[Entry] = []
    left_out = [line.whole for line in lines[:start]]
    section, unused, above = "", None, None
    for at in range(start, end):
        line = lines[at]
        if above and (label := _NOTE.match(line.text)):
            _add_note(items[-1], line.text[label.end() :])
        elif above and _NOTE.fullmatch(lines[at - 1].text) and not line.numbered:
            _add_note(items[-1], line.text)
        elif at in titles:
            left_out += [unused] if unused else []
            section, unused, above = titles[at], line.whole, None
        elif above and _continues(lines[at - 1], line, above):
            if items[-1].note:
                items[-1].note += f" {tidy(line.text)}"
            else:
                items[-1].name += f" {tidy(line.text)}"
        elif above and _is_under(above, line, lines[at + 1 : end]):
            _add_note(items[-1], line.text)
        else:
            name, *notes = line.text.split("\t")
            items.append(Entry(line.where, tidy(name), "", section))
            for note in notes:
                _add_note(items[-1], note)
            unused, above = None, line
    left_out += [unused] if unused else []
    return items, [tidy(text) for text in (*left_out, *(line.whole for line in lines[end:]))]


def _add_note(item: Entry, text: str) -> None:
    item.note = "\n".join(filter(None, (item.note, tidy(text))))


def _lines(rows: list[Row]) -> list[_Line]:
    texts = ["\t".join(row.cells).replace("\xa0", " ").rstrip() for row in rows]
    # Lines such as "> 65 years" are not a quoted email.
    if sum(bool(_QUOTED.match(text)) for text in texts) > 1:
        texts = [text[m.end() :] if (m := _QUOTING.match(text)) else text for text in texts]
    lines: list[_Line] = []
    gap = True
    for row, text in zip(rows, texts, strict=True):
        bare = text.lstrip()
        if _RULER.fullmatch(bare) and not gap:
            lines[-1].text = f"# {lines[-1].text}" if lines[-1].after_gap else lines[-1].text
        if bare and not _RULER.fullmatch(bare):
            indent = len(text[: -len(bare)].expandtabs(4))
            lines.append(_Line(row.where, bare, bare, indent, gap))
        gap = not bare or bool(_RULER.fullmatch(bare))
    return lines


def _by_section_column(rows: list[Row]) -> list[Entry] | None:
    """If the first column after any numbers repeats itself, or is merged down."""
    rows = [row for row in rows if "".join(row.cells).strip()]
    at = int(all(_is_mark(row.cell(0)) for row in rows))
    firsts = [row.cell(at) for row in rows if row.cell(at)]
    if not firsts or any(map(_is_mark, firsts)) or not all(row.cell(at + 1) for row in rows):
        return None
    if len(set(firsts)) == len(rows):
        return None
    items, section = [], ""
    for row in rows:
        section = row.cell(at) or section
        name, *notes = (tidy(cell) for cell in row.cells[at + 1 :] if cell.strip())
        items.append(Entry(row.where, name, "\n".join(notes), section))
    return items


def _is_mark(cell: str) -> bool:
    found = _BULLET.match(f"{cell}\tx") or _NUMBER.match(f"{cell}\tx")
    return found is not None and found.end() > len(cell)


def _take_marks(lines: list[_Line]) -> None:
    """Starts such as "1.5 mg", "E. coli" and "- 5%" stay, unless the list bears them out."""
    doubtful = defaultdict(list)
    for line in lines:
        if bullet := _BULLET.match(line.text):
            line.mark, line.text = line.text[0], line.text[bullet.end() :] or line.text
        elif found := _NUMBER.match(line.text):
            count, end = found["count"], found["end"]
            shape = re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", re.sub(r"\d+[a-z]?", "1", count)))
            # Each script's count, bare or in wide brackets, is a level of its own.
            shape = shape if shape.isascii() else f"{unicodedata.name(count[0])[:3]}a"
            style = f"{(found['word'] or '').strip().lower()[3:]}{'（' * (end == '）')}{shape}"
            worded = len(found["word"] or "") > 4 and shape[0] == "1" and end != " "
            plain = shape == "1" and not found["word"] and end.startswith(tuple(".)、．）"))
            if (end.endswith("\t") and (shape[0] == "1" or end != "\t")) or plain or worded:
                line.mark, line.text = style, line.text[found.end() :]
            elif end != " " or (shape[0] == "1" and line.text[found.end()].isupper()):
                doubtful[style].append((line, found))
    marks = {line.mark for line in lines}
    for line in lines:
        if not line.mark and line.text[0] in marks and (sign := SIGN.match(line.text)):
            line.mark, line.text = line.text[0], line.text[sign.end() :]
    for style, alike in doubtful.items():
        counts = [found["count"] for _, found in alike]
        borne_out = len(counts) > 1 and 2 * sum(map(follows, pairwise(counts))) >= len(counts) - 1
        if borne_out or (counts == ["一"] and alike[0][1]["end"] in "、）"):
            for line, found in alike:
                line.mark, line.text = style, line.text[found.end() :]


def _titles(lines: list[_Line]) -> dict[int, str]:
    """The headings, by their lines' positions."""
    titles: dict[int, str] = {}
    unpunctuated, levels = {}, _heading_levels(lines)
    for at, (line, below) in enumerate(pairwise(lines)):
        if _NOTE.match(line.text) or (_NOTE.match(below.text) and line.text[0] != "#"):
            continue
        above, fellows = lines[at - 1], bool(line.mark) and line.level == below.level
        outer = below.indent > line.indent or below.mark not in ("", line.mark)
        wrapped = above.mark and not line.mark and line.text[0].islower() and not line.after_gap
        if fellows or wrapped:
            continue
        if (said := _HEADING.fullmatch(line.text)) and "\t" not in line.text:
            if not line.mark or outer:
                titles[at] = tidy(said[1] or said[2] or said[3]).strip("*")
        elif not line.titular:
            continue
        elif line.mark:
            if line.level in levels:
                titles[at] = tidy(line.text)
        elif _announced(line, below) or (outer and _leads(above, line, headed=bool(titles))):
            titles[at] = tidy(line.text)
        elif line.after_gap and below.text.endswith(_FULL_STOPS):
            unpunctuated[at] = tidy(line.text)
    # Among sentences, short lines with no full stop are headings if the list begins with one.
    return titles | unpunctuated if 0 in unpunctuated and len(unpunctuated) > 1 else titles


def _announced(line: _Line, below: _Line) -> bool:
    """As "Section 2", or in capitals and longer than most abbreviations, which may be items."""
    loud = line.text.isupper() and not below.text.isupper()
    return bool(_PART.match(line.text) or (loud and _LONG_WORD.search(line.text)))


def _leads(above: _Line, line: _Line, *, headed: bool) -> bool:
    """Whether a line with no mark belongs to what follows it, and is no note on what is above."""
    return line.after_gap or (line.indent <= above.indent and (headed or not above.mark))


def _heading_levels(lines: list[_Line]) -> set[tuple[str, int]]:
    """The marked levels at which every line is short, and has a lower level beneath it."""
    order = list(dict.fromkeys(line.level for line in lines if line.mark))
    ranks = {level: rank for rank, level in enumerate(order)}
    items = {
        line.level
        for line, below in pairwise([*lines, *lines[-1:]])
        if ranks.get(below.level, -1) <= ranks.get(line.level, -1)
        or below.indent < line.indent
        or not line.titular
    }
    return ranks.keys() - items


def _extent(lines: list[_Line], titles: dict[int, str]) -> tuple[int, int]:
    """Where the list starts and ends, inside any letter."""
    marked = [at for at, line in enumerate(lines) if line.mark]
    start = marked[0] if len(marked) > 1 and marked[0] <= len(marked) + 3 else 0
    while start - 1 in titles:
        start -= 1
    if not start and lines and not lines[0].mark and lines[0].text.endswith(tuple(",，،")):
        start = int(len(lines) > 1 and lines[1].after_gap)
    rest = range(max([start, *marked]) + 1, len(lines))
    ends = (at for at in rest if lines[at].after_gap and _SIGN_OFF.fullmatch(lines[at].text))
    return start, next(ends, len(lines))


def _continues(before: _Line, line: _Line, item: _Line) -> bool:
    """A line that a mail program or a PDF broke."""
    if line.mark or line.after_gap or "\t" in before.text + line.text:
        return False
    if len(before.whole) not in _WRAPPED or before.text.endswith(tuple(".?!。")):
        return False
    mid_sentence = line.text.split()[0].islower() and not item.text[0].islower()
    return mid_sentence or (bool(item.mark) and (item.numbered or line.indent > item.indent))


def _is_under(item: _Line, line: _Line, rest: list[_Line]) -> bool:
    """Whether a line is a note on the item above."""
    if line.mark:
        return not line.numbered and (item.numbered or line.indent > item.indent + 1)
    between = any(each.mark == item.mark for each in rest)
    return line.indent > item.indent + 1 or (item.numbered and (between or not line.after_gap))
