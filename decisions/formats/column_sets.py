"""The questions in a table: which columns belong together, and in what shape."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, takewhile
from typing import Literal

from decisions.formats import headings
from decisions.formats.cells import read_number, read_ordinal
from decisions.formats.choices import Candidate, columns_text
from decisions.formats.layout import Column, Layout
from decisions.formats.text import key
from decisions.method.errors import InputError
from decisions.words import _, listed, shown

Shape = Literal["alternatives", "pairs", "long pairs", "long", "order", "places"]
SAYS_RANKS = re.compile(r"(?<![a-z])(rank(s|ed|ing|ings)?|order of|in order)(?![a-z])", re.I)

_VERSUS = re.compile(r"[ _](?:vs\.?|versus)[ _]", re.IGNORECASE)
_PREFIX = re.compile(r"(.+?)(?: - |: |_|\.)(.+)")


@dataclass(frozen=True)
class ColumnSet:
    shape: Shape
    text: str
    columns: tuple[Column, ...]
    labels: tuple[str, ...]
    """Each column's, without the question's own words."""
    offered: int
    """How many columns the question had, if only some were chosen."""
    sheet: str

    @property
    def candidate(self) -> Candidate:
        choices = {"columns": columns_text([column.position + 1 for column in self.columns])}
        text = self.text if len(self.text) <= 40 else self.text[:39] + "…"
        items = "" if self.shape == "order" else listed([name[:30] for name in self.labels], most=3)
        label = (
            _("%(question)s: %(labels)s", question=text, labels=items)
            if text and items
            else text or items
        )
        return Candidate(label, {"sheet": self.sheet} | choices if self.sheet else choices)


def split_pair(label: str) -> list[str] | None:
    names = [name.strip() for name in _VERSUS.split(label)]
    return names if len(names) == 2 and all(names) else None


def split_order(cell: str) -> list[list[str]]:
    """The places of "A;B;C;" or "A > B = C"."""
    if ">" in cell and ";" not in cell:
        places = [re.split("[=~]", place) for place in cell.split(">")]
    elif ";" in cell or "=" not in cell:
        places = [[name] for name in cell.split(";" if ";" in cell else ",")]
    else:
        places = [cell.split("=")]
    return [kept for place in places if (kept := [name.strip() for name in place if name.strip()])]


def find_column_sets(layout: Layout) -> list[ColumnSet]:
    """Every question that can be read as opinions, from left to right."""
    if long := _long(layout, layout.columns):
        return [long]
    names = names_column(layout)
    free = [c for c in layout.columns if c.label and not layout.is_record(c) and c is not names]
    orders = [column for column in free if _is_order(column)]
    questions = [_column_set(layout, "order", [column]) for column in orders]
    groups: dict[str, list[Column]] = {}
    for column in free:
        if column not in orders:
            groups.setdefault(column.group, []).append(column)
    for group, columns in groups.items():
        # Beside a grid, or anywhere in Qualtrics, a column on its own is a question on its own.
        alone = not group and (len(groups) > 1 or layout.source == "Qualtrics")
        questions += [q for q in _among(layout, columns) if not alone or q.shape != "alternatives"]
    return sorted(questions, key=lambda question: question.columns[0].position)


def chosen_column_set(
    layout: Layout, numbers: Sequence[int], found: Sequence[ColumnSet]
) -> ColumnSet:
    """The question in the columns that the user named."""
    if max(numbers) > layout.table.width:
        raise InputError(
            "there is no column %(column)s: the table has %(count)s",
            column=max(numbers),
            count=layout.table.width,
        )
    positions = {number - 1 for number in numbers}
    for question in found:
        if positions == {column.position for column in question.columns}:
            return question
    columns = [column for column in layout.columns if column.position in positions]
    if long := _long(layout, columns):
        return long
    if len(columns) == 1 and any(len(split_order(cell)) > 1 for cell in columns[0].filled):
        return _column_set(layout, "order", columns)
    if len(columns) > 1 and all(c.holds == "text" and "choice" in c.word for c in columns):
        return _column_set(layout, "places", columns)
    names = layout.find(headings.IDENTITY)
    inside = list(_among(layout, [c for c in columns if c.label and c is not names], whole=True))
    if len(inside) != 1:
        raise InputError(
            "columns %(columns)s (%(headings)s) do not hold one question's ranks, scores or pairs",
            columns=columns_text(numbers),
            headings=[shown(column.label) for column in columns],
        )
    [question] = inside
    spanned = [q for q in found if q.text and not set(q.columns).isdisjoint(question.columns)]
    if len(spanned) > 1 and spanned[0].columns[0].group:
        raise InputError(
            "columns %(columns)s span different questions: %(apart)s",
            columns=columns_text(numbers),
            apart=[q.candidate.choices["columns"] for q in spanned],
        )
    for whole in found:
        labels = dict(zip((c.position for c in whole.columns), whole.labels, strict=True))
        if all(column.position in labels for column in question.columns):
            kept = tuple(labels[column.position] for column in question.columns)
            return replace(question, text=whole.text, labels=kept, offered=whole.offered)
    return question


def names_column(layout: Layout) -> Column | None:
    """A first column that names the experts under a heading that we do not know."""
    first = layout.columns[0]
    if layout.source or layout.find(headings.IDENTITY) or layout.is_record(first):
        return None
    if not first.label:
        return first
    if first.group or split_pair(first.label) or read_ordinal(first.label) or _is_order(first):
        return None
    if first.holds != "numbers":
        return first if first.holds == "text" else None
    if len(first.cells) < 3 or not all(c.isdecimal() and len(c) < 16 for c in first.cells):
        return None
    # Serial numbers rise all the way down. So may a few ranks, but those complete their rows.
    steps = {int(below) - int(above) for above, below in pairwise(first.cells)}
    rising = steps == {1} or (min(steps) > 0 and len(first.cells) >= 10)
    ranks = {str(rank) for rank in range(1, len(layout.columns) + 1)}
    rows = zip(*(column.cells for column in layout.columns), strict=True)
    return first if rising and not all(set(row) == ranks for row in rows) else None


def _column_set(layout: Layout, shape: Shape, columns: Sequence[Column]) -> ColumnSet:
    labels = [column.label for column in columns]
    text = columns[0].question if len({column.question for column in columns}) == 1 else ""
    if shape == "order":
        text = labels[0]
    elif len(labels) > 1:
        same = takewhile(lambda letters: len(set(letters)) == 1, zip(*labels, strict=False))
        start = "".join(letters[0] for letters in same)
        shared = re.match(r"(.+)(?: - |: |(?<=[?.])\.|\? )", start)
        asks = shared and (
            text or shape == "pairs" or re.search(r"\?|rank|rat|scor", shared[0], re.I)
        )
        if shared and asks and all(len(label) > shared.end() for label in labels):
            text, labels = shared[1], [label[shared.end() :] for label in labels]
    return ColumnSet(shape, text, tuple(columns), tuple(labels), len(columns), layout.table.sheet)


def _long(layout: Layout, columns: Sequence[Column]) -> ColumnSet | None:
    def first(words: frozenset[str]) -> Column | None:
        return next((column for column in columns if column.word in words), None)

    a, b, alternative = map(first, (headings.FIRST, headings.SECOND, headings.ALTERNATIVE))
    value = first(frozenset(headings.VALUE))
    if a and b and value and (a.holds == "text" or value.word in ("preference", "ratio")):
        return _column_set(layout, "long pairs", [a, b, value])
    if alternative and value and alternative.holds == "text" and len(layout.columns) > 2:
        return _column_set(layout, "long", [alternative, value])
    # Under headings in any language: two columns that name the same things, then a number.
    if len(layout.columns) == 4 and len(columns) > 2:
        a, b, value = columns[-3:]
        if (a.holds, b.holds, value.holds) == ("text", "text", "numbers") and (
            a.filled.keys() & b.filled.keys()
        ):
            return _column_set(layout, "long pairs", [a, b, value])
    return None


def _is_order(column: Column) -> bool:
    """Ticked boxes are also written "A;B;", but only a ranking names every option each time."""
    cells = column.filled
    if column.holds != "text" or column.word in headings.REMARK:
        return False
    most = sum(cells.values()) / 2
    if sum(count for cell, count in cells.items() if ">" in cell) > most:
        return True
    said = SAYS_RANKS.search(column.label)
    sets: Counter[frozenset[str]] = Counter()
    for cell, count in cells.items():
        if ";" in cell or (said and "," in cell):
            sets[frozenset(key(name) for place in split_order(cell) for name in place)] += count
    if said:
        return sum(count for names, count in sets.items() if len(names) > 1) >= most
    return any(len(names) > 1 and count > most for names, count in sets.items()) and (
        len({len(names) for names in sets}) == 1
    )


def _among(layout: Layout, columns: list[Column], whole: bool = False) -> Iterator[ColumnSet]:
    """The questions in columns that the header does not tell apart. `whole` keeps them as one."""
    pairs = [column for column in columns if split_pair(column.label)]
    if pairs:
        # A mistyped heading such as "A v B" is reported by the reader, not left out.
        names = {key(name) for column in pairs[:1500] for name in split_pair(column.label) or ()}
        pairs = [c for c in columns if split_pair(c.label) or _names_two(c.label, names)]
        if len(pairs) * 2 >= sum(column.holds == "numbers" for column in columns):
            yield _column_set(layout, "pairs", pairs)
            return
    places = [
        column
        for column in columns
        if read_ordinal(column.label)
        and not (column.holds == "numbers" and column.word[:6] == "choice")
    ]
    if len(places) > 1:
        yield _column_set(
            layout, "places", sorted(places, key=lambda c: read_ordinal(c.label) or 0)
        )
        columns = [column for column in columns if column not in places]
    for kind in ("numbers", "ratings"):
        for run in _runs(columns, kind, apart=bool(layout.source) and not whole):
            for part in [run] if whole else _by_prefix(run):
                if len(part) > 1 and any(column.filled for column in part):
                    yield _column_set(layout, "alternatives", part)


def _names_two(label: str, names: set[str]) -> bool:
    words = re.split(r"([\W_]+)", key(label[:400]))
    cuts = range(1, len(words), 2)
    starts = any("".join(words[:cut]) in names for cut in cuts)
    return starts and any("".join(words[cut + 1 :]) in names for cut in cuts)


def _runs(columns: list[Column], kind: str, apart: bool) -> list[list[Column]]:
    """The columns of one kind. In a survey, another question between them sets them `apart`."""
    held = [column.position for column in columns if column.holds == kind]
    if not held:
        return []

    def belongs(column: Column) -> bool:
        between = held[0] < column.position < held[-1]
        if column.word in headings.SUMMARY or (
            column.word in headings.REMARK and column.holds != kind
        ):
            return False
        if column.holds == "nothing":
            return bool(column.group) or between or (not apart and column.position > held[0])
        # A column of numbers spoilt by text is kept, so that its first bad cell is reported.
        if column.holds == kind or kind != "numbers" or (apart and not column.group):
            return column.holds == kind
        numbers = sum(count for cell, count in column.filled.items() if read_number(cell))
        return numbers > (0 if between else sum(column.filled.values()) / 5)

    if not apart or columns[0].group:
        return [list(filter(belongs, columns))]
    return [list(run) for inside, run in groupby(columns, belongs) if inside]


def _by_prefix(columns: list[Column]) -> list[list[Column]]:
    """Split "Cost - Boats, Cost - Medics, Speed - Boats, Speed - Medics" into its questions."""
    matches = [_PREFIX.fullmatch(column.label[:500]) for column in columns]
    parts: dict[str, dict[str, Column]] = {}
    for column, match in zip(columns, matches, strict=True):
        if match:
            parts.setdefault(match[1], {})[match[2]] = column
    alike = len({tuple(part) for part in parts.values()}) == 1
    if not alike or not 1 < len(parts) < len(columns) == sum(map(len, parts.values())):
        return [columns]
    return [
        [replace(column, label=label, question=prefix) for label, column in part.items()]
        for prefix, part in parts.items()
    ]
