"""A table's structure: where its headings end, which rows follow, and what each column holds."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise
from operator import itemgetter

from decisions.formats import headings
from decisions.formats.cells import DATE, is_missing, read_number
from decisions.formats.choices import Choices, runs_text
from decisions.formats.headings import word
from decisions.formats.tables import Table
from decisions.formats.text import count_words, key
from decisions.method.errors import InputError
from decisions.words import Message, _, later, shown

# Room for every pair of 50 alternatives. Of a wider table, only the chosen columns are looked at.
WIDEST = 2000
UNHEADED = later("%(cell)s has no heading above it: the row has too many cells")
# How a template says what its numbers are, in any language: [values=scores scale=0-10].
DECLARATION = re.compile(r"\[((?:values|scale)=[^\]]{1,60})\]")
_IMPORT_ID = re.compile(r"""\{ ?["']ImportId""", re.IGNORECASE)
_ROUND = r"(?P<question>(?:r|round|wave)[ _]?\d\d?)"
_STEMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<question>.*?) ?\[(?P<label>.+)\]",
        rf"{_ROUND} (?P<label>\w.*)",
        rf"(?P<label>.+?)(?: - |[ _.]\(?){_ROUND}\)?",
        r"(?P<question>.+?)(?: - |: |_|/|\.(?! ))(?P<label>.+)",
    )
]
_ADDRESS = re.compile(r"[^\s<>,;]+@[^\s<>,;]+")
_OTHER_DELIMITER = re.compile(r"[;,] ?[\d.]+ ?[;,] ?\d")


@dataclass(frozen=True, eq=False)
class Column:
    position: int
    heading: str
    question: str
    """What it shares with the other columns of a grid."""
    label: str
    """The rest of its heading."""
    cells: Sequence[str]
    is_blank: Callable[[str], bool]

    @cached_property
    def word(self) -> str:
        return word(self.heading)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.cells)

    @cached_property
    def filled(self) -> dict[str, int]:
        """How often each cell occurs, in order of appearance, without those that say nothing."""
        return {cell: n for cell, n in self.counts.items() if not self.is_blank(cell)}

    @cached_property
    def holds(self) -> str:
        """Some "numbers" or "addresses"; mostly "dates" or "text"; or "nothing"."""
        kinds: Counter[str] = Counter()
        for cell, count in islice(self.filled.items(), 200):
            kind = "addresses" if _ADDRESS.fullmatch(cell) else "text"
            kind = "dates" if DATE.match(cell) else "numbers" if read_number(cell) else kind
            kinds[kind] += count * (3 if kind in ("numbers", "addresses") else 1)
        return kinds.most_common(1)[0][0] if self.filled else "nothing"

    @cached_property
    def distinct(self) -> bool:
        return len(self.filled) == len(self.cells)

    @cached_property
    def serial(self) -> bool:
        """Whether it numbers the rows."""
        if not (self.distinct and all(c.isdecimal() and len(c) < 16 for c in self.cells)):
            return False
        steps = [int(below) - int(above) for above, below in pairwise(self.cells)]
        return len(steps) > 1 and min(steps) > 0 and (max(steps) == 1 or len(steps) > 10)

    @property
    def name(self) -> str:
        return f"{self.position + 1} ({self.label[:40]})" if self.label else str(self.position + 1)


@dataclass(frozen=True)
class Layout:
    table: Table
    header: int
    """The position in `table` of the first row of headings, or of the first row if it has none."""
    rows: Sequence[int]
    columns: Sequence[Column]
    """Those that have a heading or a cell."""
    title: str
    remarks: Sequence[str]
    """Rows that have a first cell and nothing more."""
    notes: Sequence[str]

    @cached_property
    def is_survey(self) -> bool:
        """A form's export, in which each column may be a question of its own."""
        return any(column.holds == "dates" for column in self.columns)

    def is_hidden(self, column: Column) -> bool:
        return column.position + 1 in self.table.hidden_columns

    def error(self, column: Column, cell: str, problem: Message) -> InputError:
        return self.table.error(self.rows[column.cells.index(cell)], column.position, problem)

    def find(self, words: frozenset[str]) -> Column | None:
        return next((column for column in self.columns if column.word in words), None)

    def check_headed(self) -> None:
        """A number past the headings means that a row has slipped, as by a bare decimal comma."""
        for column in self.columns[1:] if any(each.heading for each in self.columns) else ():
            if not column.heading and (cell := next(filter(read_number, column.filled), None)):
                raise self.error(column, cell, UNHEADED)


def blank_test(choices: Choices) -> Callable[[str], bool]:
    blank, keep = set(map(key, choices.blank)), set(map(key, (*choices.keep, *choices.words)))
    if not blank and not keep:
        return is_missing
    return lambda cell: key(cell) in blank or (key(cell) not in keep and is_missing(cell))


def is_value(cell: str) -> bool:
    found = read_number(cell)
    return found.style not in ("ordinal", "labelled") if found else bool(DATE.match(cell))


def find_header(table: Table) -> int:
    """The first row below any titles. It may turn out to hold data: callers check."""
    rows = table.rows[:30]
    counts = [len(row) - row.count("") for row in rows]
    for position, (row, count) in enumerate(zip(rows, counts, strict=True)):
        if row[0].startswith("# "):
            continue
        if count > 1 and any(word(cell) in headings.KNOWN for cell in row[:12]):
            return position
        following = rows[min(position + 1, len(rows) - 1)]
        if word(following[0]) in headings.KNOWN and not any(map(is_value, following)):
            continue
        # A header may lack its corner. A title such as "Exported, 3 May" stops short of the end.
        last = max(column for column, cell in enumerate(row) if cell)
        reaches = not any(any(below[last + 1 :]) for below in rows[position + 1 : position + 3])
        if count > max(counts) * 2 / 3 or (count > 1 and reaches):
            return position
    return 0


def _head(table: Table) -> range:
    """The rows of headings."""
    header = find_header(table)
    if table.width == 1:
        # Titles and the heading have no word that the rankings go on repeating.
        words = [set(re.findall(r"\w+", cell)) for [cell] in table.rows[:30]]
        uses = Counter(each for row in words for each in row)
        rankings = (at for at, row in enumerate(words) if row and all(uses[w] > 1 for w in row))
        header = max(next(rankings, 0) - 1, 0)
    top, *below = table.rows[header : header + 4]
    named = [cell for cell in top if not is_missing(cell)] or ["0"]
    # Ballots with no headings name the same things as the row below.
    ballot = (
        below
        and table.width > 1
        and below[0] != top
        and len(set(named) & set(below[0])) * 3 >= len(named) * 2 > 2
        and not any(map(read_number, below[-1]))
    )
    data = ballot or sum(map(is_value, named)) * 2 >= len(named)
    if data and word(named[0]) not in headings.KNOWN:
        return range(header, header)
    if header and len(set(named)) < len(named) and any(table.rows[header - 1][1:]):
        # The same options under several questions, whose row looked like a title.
        return range(header - 1, header + 1)
    for depth, row in enumerate(below[:2], 2):
        if any(map(_IMPORT_ID.match, row)):
            return range(header, header + depth)
    if len(below) < 2 or below[0] == top:
        return range(header, header + 1)
    cells = [trio for trio in zip(top, *below[:2], strict=True) if any(trio)]
    spans = len(set(named)) < len(named) or any(second and not first for first, second, _ in cells)
    captions = [second for _, second, third in cells if is_value(third) and not is_missing(second)]
    two = (spans and cells[0][1] in ("", cells[0][0])) or (
        len(set(captions)) == len(captions) > 1
        and not any(map(read_number, captions))
        and not any(map(headings.NO_ANSWER.search, captions))
        and not any(map(is_value, below[0]))
    )
    return range(header, header + 1 + two)


def _headings(head: list[list[str]], width: int) -> list[tuple[str, str, str]]:
    """Each column's heading, question and label."""
    top, *rest = [row for row in head if not any(map(_IMPORT_ID.match, row))] or [[""] * width]
    found, question = [], ""
    for above, below in zip(top, rest[0] if rest else top, strict=True):
        if not rest:
            forms = () if is_value(above) or "_vs_" in above.lower() else _STEMS
            stem = next(filter(None, (form.fullmatch(above[:2000]) for form in forms)), None)
            parts = (stem["question"] or "[]", stem["label"].strip()) if stem else ("", above)
            found.append((above, *parts))
        elif word(below) in ("", "response", "openendedresponse"):
            found.append((above, "", above))
        else:
            # Q3_1 and Q3_2 are one question, and so are the columns under one heading.
            question = re.sub(r"_\d+$", "", above) or question
            found.append((above if word(above) in headings.KNOWN else below, question, below))
    sizes = Counter(question for _, question, _ in found if question)
    grids = {question for question, size in sizes.items() if size > 1}
    if not rest and len(grids) == 1 and "[" not in "".join(top):
        # In "Road - north, Road - south, Wait" the stem is part of two names.
        grids = {question for question in grids if count_words(question) > 2}
    return [each if each[1] in grids else (each[0], "", each[0]) for each in found]


def lay_out(table: Table, choices: Choices, head: range | None = None) -> Layout:
    head = _head(table) if head is None else head
    if choices.rows is not None:
        wanted = set(choices.rows)
        rows = [row for row, number in enumerate(table.numbers) if number in wanted]
        if rows and head and rows[0] <= head.start:
            rows = [row for row in rows if row >= head.stop]
        elif rows:
            head = range(head.start, min(head.stop, rows[0]))
        remarks: list[str] = []
        notes = []
        if others := [number for number in table.numbers[head.stop :] if number not in wanted]:
            notes.append(_("Rows that were not read: %(rows)s.", rows=runs_text(others)))
    else:
        rows, remarks, notes = _body(table, head)
    if not rows:
        raise InputError("there are headings, but no rows under them").at(table.where(head.start))
    _check_order(table, head)
    body, is_blank = [table.rows[row] for row in rows], blank_test(choices)
    titles = _headings(table.rows[head.start : head.stop], table.width)
    chosen = table.width > WIDEST and choices.columns and {*range(1, 31), *choices.columns}
    columns = [
        Column(at, heading, question, label, cells, is_blank)
        for at, (heading, question, label) in enumerate(titles)
        if not chosen or at + 1 in chosen
        if any(cells := list(map(itemgetter(at), body))) or heading
    ]
    title = " ".join(cell for row in table.rows[: head.start] for cell in row if cell).lstrip("# ")
    return Layout(table, head.start, rows, columns, title, remarks, [*table.notes, *notes])


def _check_order(table: Table, head: range) -> None:
    """A table pasted under another may have its columns in another order."""
    top = table.rows[head.start][1:]
    if len(head) != 1 or len(names := set(top) - {""}) < 2 or any(map(read_number, names)):
        return
    for at, row in enumerate(table.rows):
        if (row[1] in names or row[-1] in names) and row[1:] != top and set(row[1:]) == set(top):
            problem = later("these are the headings again, in another order; give all rows one")
            raise InputError(problem).at(table.where(at))


def lay_out_all(table: Table, choices: Choices, header: int) -> Layout:
    """For a list of names, in which no row is a remark or a total. `header` is -1 for none."""
    top = table.rows[header] if header >= 0 else None
    under = islice(zip(table.numbers, table.rows, strict=True), header + 1, None)
    rows = choices.rows or tuple(n for n, row in under if row != top and n not in table.hidden)
    return lay_out(table, replace(choices, rows=rows), range(max(header, 0), header + 1))


def _body(table: Table, head: range) -> tuple[list[int], list[str], list[str]]:
    """The rows that hold answers, the remarks among them, and notes on what is left out."""
    top = table.rows[head.start]
    corner = next(c for c in range(table.width) if any(row[c] for row in table.rows[head.start :]))
    firsts = set(map(itemgetter(corner), table.rows[head.stop :]))
    summaries = {cell for cell in firsts if cell.lower().strip(":.") in headings.SUMMARY}
    tests = {at: headings.TESTS[c] for at, c in enumerate(top) if c in headings.TESTS and head[1:]}
    # Where the first column holds answers, a row's only cell is one.
    some = table.rows[head.stop : head.stop + 200]
    lone = sum(not any(row[corner + 1 :]) for row in some)
    answers = (
        headings.place(top[corner])
        or word(top[corner]) in headings.RANKS
        or lone * 3 > len(some) * 2
    )
    beside = {cell for row in some for cell in row[corner + 1 :]}
    # Nearly every row is full and begins with a name, which is quick to see.
    plain = not (tests or table.hidden or summaries)
    unusual = {top[corner], *(cell for cell in firsts if is_missing(cell))}
    rows, remarks, left = [], [], list[int]()
    for position, row in enumerate(islice(table.rows, head.stop, None), head.stop):
        first = row[corner]
        if plain and first not in unusual and row[-1]:
            rows.append(position)
            continue
        if (head and row == top) or (is_missing(first) and all(map(is_missing, row))):
            continue
        weak = left and word(first) in headings.MAYBE_SUMMARY and left[-1] == position - 1
        test = any(row[at].lower() in marks for at, marks in tests.items())
        if weak or test or first in summaries:
            left.append(position)
        elif table.numbers[position] in table.hidden:
            continue
        elif (
            any(row[corner + 1 :]) or answers or first in beside or is_value(first) or ">" in first
        ):
            rows.append(position)
        elif _OTHER_DELIMITER.search(first):
            problem = later("%(cell)s is not split into cells as the other rows are")
            raise table.error(position, corner, problem)
        else:
            remarks.append(first)
            left.append(position)
    notes = []
    if hidden := [number for number in table.numbers[head.stop :] if number in table.hidden]:
        notes.append(_("Hidden rows were left out: %(rows)s.", rows=runs_text(hidden)))
    if left:
        said = [f"{table.numbers[row]} ({shown(table.rows[row][corner])})" for row in left]
        notes.append(
            _("Rows left out as summaries, remarks, previews or tests: %(rows)s.", rows=said)
        )
    return rows, remarks, notes
