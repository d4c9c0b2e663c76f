"""Where a table's headings end and its answers begin, and what each column is called."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import itemgetter

from decisions.formats import headings
from decisions.formats.cells import RATING_WORDS, is_missing, read_number, read_ordinal
from decisions.formats.headings import word
from decisions.formats.tables import Table
from decisions.method.errors import InputError
from decisions.words import Message, _, later, ngettext, shown

_TITLE_ROWS = 30
_KNOWN = headings.IDENTITY | headings.TIME | headings.FROM
_IMPORT_ID = re.compile(r"""\{ ?["']ImportId["']: ?["']([^"']*)""", re.IGNORECASE)
_CODE = re.compile(r"Q\d+[_.]\d+", re.IGNORECASE)
_GRID = re.compile(r"(.*?) ?\[(.+)\]")
_OTHER_DELIMITER = re.compile(r"[;,] ?[\d.]+ ?[;,] ?\d")
# The Status of Qualtrics' own previews, tests and spam, in words and as codes.
_NOT_RESPONSES = {"survey preview", "survey test", "spam", "1", "2", "8"}
UNHEADED = later("%(cell)s has no heading above it: the row has too many cells")


@dataclass(frozen=True, eq=False)
class Column:
    position: int
    heading: str
    """In the first header row."""
    label: str
    """What the column is about: an alternative, a pair or a place."""
    question: str
    group: str
    """Shared by the columns of one question, where the header shows that."""
    cells: Sequence[str]

    @cached_property
    def word(self) -> str:
        said = word(self.heading)
        if said in headings.ALSO_ALTERNATIVES and self.position and self.holds == "numbers":
            # Serial numbers never repeat, so a long column of them is still known for what it is.
            return said if len(self.filled) == len(self.cells) > 10 else ""
        return said

    @cached_property
    def filled(self) -> dict[str, int]:
        """How often each cell occurs, in order of appearance, without those that say nothing."""
        return {cell: count for cell, count in Counter(self.cells).items() if not is_missing(cell)}

    @cached_property
    def holds(self) -> str:
        """Mostly "numbers", "ratings" in words or "text"; or "nothing"."""
        kinds: Counter[str] = Counter()
        for cell, count in islice(self.filled.items(), 200):
            rating = cell.lower() in RATING_WORDS
            kinds["ratings" if rating else "numbers" if read_number(cell) else "text"] += count
        return max(("numbers", "ratings", "text"), key=kinds.__getitem__) if kinds else "nothing"

    @property
    def name(self) -> str:
        return f"{self.position + 1} ({self.label[:40]})" if self.label else str(self.position + 1)


@dataclass(frozen=True)
class Layout:
    table: Table
    source: str
    """The survey tool that wrote the table, if one did."""
    title: str
    header: int
    rows: Sequence[int]
    """The position in `table` of each row of answers."""
    columns: tuple[Column, ...]
    """Those that have a heading or a cell."""
    notes: tuple[str, ...]

    def where(self, row: int, column: Column | None = None) -> Message:
        return self.table.where(self.rows[row], None if column is None else column.position)

    def error(
        self, row: int, column: Column, problem: Message, empty: Message | None = None
    ) -> InputError:
        return self.table.error(self.rows[row], column.position, problem, empty)

    def find(self, words: frozenset[str]) -> Column | None:
        return next((column for column in self.columns if column.word in words), None)

    def is_record(self, column: Column) -> bool:
        """Whether a column says who answered and when, and not what they think."""
        if self.source and column.word in headings.SURVEY_RECORD:
            return True
        return column.word in headings.IDENTITY | headings.TIME | headings.ROUND


def filled_count(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def _is_number(cell: str) -> bool:
    number = read_number(cell)
    return number is not None and number.style not in ("ordinal", "labelled")


def find_header(table: Table) -> int:
    """The first row below any titles. It may turn out to hold data: callers check."""
    rows = table.rows[:_TITLE_ROWS]
    fullest = max(map(filled_count, rows))
    for position, row in enumerate(rows):
        count = filled_count(row)
        if row[0].startswith("# "):
            continue
        if count > 1 and any(word(cell) in _KNOWN for cell in row[:12]):
            return position
        following = rows[min(position + 1, len(rows) - 1)]
        if word(following[0]) in _KNOWN and not any(map(_is_number, following)):
            continue
        # A header may lack its corner. A title such as "Exported, 3 May" stops short of the end.
        last = max(column for column, cell in enumerate(row) if cell)
        reaches = not any(any(below[last + 1 :]) for below in rows[position + 1 : position + 3])
        if count > fullest * 2 / 3 or (count > 1 and reaches):
            return position
    return 0


def lay_out(table: Table) -> Layout:
    header = find_header(table)
    top = table.rows[header]
    named = [cell for cell in top if cell]
    if sum(map(_is_number, named)) * 2 >= len(named) and word(named[0]) not in _KNOWN:
        raise InputError(
            "%(cells)s holds numbers where the headings should be; "
            "begin with a row such as expert, Boats, Medics",
            cells=shown(", ".join(named)),
        ).at(table.where(header))
    if header and len(set(named)) < len(named) and any(table.rows[header - 1][1:]):
        # The same options under several questions, whose row looked like a title.
        header, depth = header - 1, 2
    else:
        depth = _depth(table.rows[header : header + 4])
    head = table.rows[header : header + depth]
    source = _source(head)
    rows, notes = _body(table, head, header + depth, source)
    if not rows:
        raise InputError("there are headings, but no rows under them").at(table.where(header))
    body = [table.rows[row] for row in rows]
    columns = []
    for position, (heading, label, question, group) in enumerate(_names(head, source)):
        cells = list(map(itemgetter(position), body))
        if label or any(cells):
            columns.append(Column(position, heading, label, question, group, cells))
    title = " ".join(cell for row in table.rows[:header] for cell in row if cell)
    return Layout(table, source, title.lstrip("# "), header, rows, tuple(columns), tuple(notes))


def _depth(rows: list[list[str]]) -> int:
    """How many of these rows are headings."""
    for depth, row in enumerate(rows[:3], 1):
        if any(map(_IMPORT_ID.match, row)):
            return depth
    if len(rows) < 2:
        return 1
    top, second = rows[:2]
    corner = next(column for column, pair in enumerate(zip(top, second, strict=True)) if any(pair))
    if word(second[corner]) in _KNOWN and not any(map(_is_number, second)):
        return 2 if second != top else 1
    if second[corner] and sum(bool(_CODE.fullmatch(cell)) for cell in top) < 2:
        return 1
    said = [column for column, cell in enumerate(second) if not is_missing(cell)]
    if "collectorid" in map(word, top):
        return 2
    if len(rows) < 3 or any(read_number(second[column]) for column in said):
        return 1
    above_numbers = [column for column in said if read_number(rows[2][column])]
    names = len({second[column] for column in above_numbers}) > 1
    return 2 if names or any(not top[column] for column in said) else 1


def _source(head: list[list[str]]) -> str:
    words = set(map(word, head[0]))
    if any(map(_IMPORT_ID.match, head[-1])) or (len(head) > 1 and "responseid" in words):
        return "Qualtrics"
    if "collectorid" in words:
        return "SurveyMonkey"
    if {"starttime", "completiontime"} <= words:
        return "Microsoft Forms"
    return "Google Forms" if word(head[0][0]) in headings.TIME - {"startdate", "starttime"} else ""


def _names(head: list[list[str]], source: str) -> list[tuple[str, str, str, str]]:
    """Each column's heading, label, question and group."""
    top = head[0]
    imports = [match[1] if (match := _IMPORT_ID.match(cell)) else "" for cell in head[-1]]
    second = head[1] if len(head) - any(imports) > 1 else None
    if second is None:
        grids = [_GRID.fullmatch(cell[:2000]) for cell in top]
        uses = Counter(grid[1] for grid in grids if grid)
        return [
            (cell, grid[2].strip(), grid[1], f"[{grid[1]}")
            if grid and uses[grid[1]] > 1
            else (cell, cell, "", "")
            for cell, grid in zip(top, grids, strict=True)
        ]
    names = []
    question = group = ""
    for position, (above, below, code) in enumerate(zip(top, second, imports, strict=True)):
        if source == "Qualtrics" or all(top):
            # Q3_1, Q3_2 are one question. Q3_2_TEXT and the display order Q3_DO_1 are not in it.
            group = re.sub(r"_\d+$", "", code or above) if "_" in (code or above) else ""
            question = re.sub(r"_\d+$", "", above) if group else ""
            group = "" if re.search("_(TEXT|DO)(_|$)", above, re.IGNORECASE) else group
        elif above:
            question, group = above, str(position)
        heading = below if word(below) in _KNOWN and word(above) not in _KNOWN else above
        label = above if word(below) in ("", "response", "openendedresponse") else below
        names.append((heading, label, question, group))
    uses = Counter(name[3] for name in names)
    return [name if uses[name[3]] > 1 else (*name[:2], "", "") for name in names]


def _body(
    table: Table, head: list[list[str]], start: int, source: str
) -> tuple[list[int], list[str]]:
    """The rows that hold answers, and notes on the others."""
    top = head[0]
    corner = next(c for c in range(table.width) if any(row[c] for row in table.rows[start - 1 :]))
    status = top.index("Status") if source == "Qualtrics" and "Status" in top else None
    # Under "First choice" or "Ranking", a row's only cell is an answer.
    lone_answers = read_ordinal(top[corner].rpartition("[")[2].rstrip("]")) or filled_count(top) < 2
    summaries = {
        cell
        for cell in set(map(itemgetter(corner), islice(table.rows, start, None)))
        if cell.lower() in headings.SUMMARY
    }
    rows, remarks, previews = [], [], 0
    for position, row in enumerate(islice(table.rows, start, None), start):
        first = row[corner]
        if row == top or (is_missing(first) and all(map(is_missing, row))):
            continue
        if status is not None and row[status].lower() in _NOT_RESPONSES:
            previews += 1
        elif first in summaries:
            remarks.append(shown(first))
        elif any(row[corner + 1 :]) or lone_answers or _is_number(first) or ">" in first:
            rows.append(position)
        elif _OTHER_DELIMITER.search(first):
            problem = later("%(cell)s is not split into cells as the other rows are")
            raise table.error(position, corner, problem)
        else:
            remarks.append(shown(first))
    notes = []
    if remarks:
        notes.append(_("Rows left out, as they hold no expert's answer: %(rows)s.", rows=remarks))
    if previews:
        notes.append(
            ngettext(
                "Left out as a preview, a test or spam: %(count)s response.",
                "Left out as a preview, a test or spam: %(count)s responses.",
                previews,
            )
        )
    return rows, notes
