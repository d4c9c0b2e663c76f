"""Whose answer each row of a table is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from decisions.formats import headings
from decisions.formats.cells import read_number
from decisions.formats.column_sets import ColumnSet, names_column
from decisions.formats.layout import Column, Layout
from decisions.formats.text import check_count, key, serial
from decisions.method import limits
from decisions.method.errors import InputError
from decisions.words import _, later, ngettext, shown


@dataclass(frozen=True)
class Respondents:
    names: Sequence[str]
    """One for each row."""
    rounds: Sequence[int]
    """One for each row, from 1."""
    columns: Sequence[Column] = ()
    emails: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def find_respondents(layout: Layout, question: ColumnSet) -> Respondents:
    rounds = _rounds(layout)
    long = question.shape in ("long", "long pairs")
    sources = _sources(layout, question, long)
    if not long:
        check_count(max(Counter(rounds).values()), limits.EXPERTS, "experts")
    if not sources:
        if long or max(rounds) > 1:
            raise InputError("no column is headed 'expert'").at(layout.table.where(layout.header))
        note = _("No column names the experts, so they are e1, e2, ... in the order of the rows.")
        return Respondents([f"e{row}" for row in range(1, len(rounds) + 1)], rounds, notes=(note,))

    def tells_apart(cells: Sequence[str]) -> bool:
        return (
            all(cells)
            and cells[0] != "anonymous"
            and (long or len(set(zip(map(key, cells), rounds, strict=True))) == len(cells))
        )

    # Anonymous forms fill every name with "anonymous", so the best column is not always there.
    column, cells = next((source for source in sources if tells_apart(source[1])), sources[0])
    notes = []
    if numbered := layout.find(headings.ROUND):
        notes.append(
            _("Column %(column)s was read as the number of the round.", column=numbered.name)
        )
    if column.word not in headings.IDENTITY and column.label and column.holds == "numbers":
        notes.append(
            _(
                "Column %(column)s was read as the experts' numbers, not as an opinion.",
                column=column.name,
            )
        )
    if layout.source and not long and not tells_apart(cells):
        cells, renamed = _numbered(cells)
        notes.append(
            ngettext(
                "Kept apart by a number, having no name or one used before: "
                "%(count)s response (%(names)s).",
                "Kept apart by a number, having no name or one used before: "
                "%(count)s responses (%(names)s).",
                len(renamed),
                names=renamed,
            )
        )
    names = _spelt_alike(layout, column, cells)
    if not long:
        _check_once(layout, column, names, rounds)
    email = layout.find(headings.EMAIL)
    addresses = zip(names, email.cells, strict=True) if email else ()
    emails = {name: address for name, address in addresses if "@" in address}
    return Respondents(names, rounds, [column], emails, tuple(notes))


def _sources(layout: Layout, question: ColumnSet, long: bool) -> list[tuple[Column, Sequence[str]]]:
    """The columns that could name the experts, best first, each with its names."""
    spare = [column for column in layout.columns if column not in question.columns]
    sources: list[tuple[Column, Sequence[str]]] = []
    for words in (headings.ROLE, headings.NAME, headings.FIRST_NAME, headings.EMAIL, headings.ID):
        for column in (column for column in spare if column.word in words and any(column.cells)):
            cells = column.cells
            if words is headings.FIRST_NAME and (last := layout.find(headings.LAST_NAME)):
                cells = [" ".join(parts).strip() for parts in zip(cells, last.cells, strict=True)]
            sources.append((column, cells))
    unnamed = spare[0] if long and spare else names_column(layout)
    first = layout.columns[0]
    if not (unnamed or first.group or layout.is_record(first)) and len(first.filled) == len(
        first.cells
    ):
        unnamed = first
    if not sources and unnamed in spare:
        sources.append((unnamed, unnamed.cells))
    return sources


def _rounds(layout: Layout) -> list[int]:
    column = layout.find(headings.ROUND)
    if column is None:
        return [1] * len(layout.rows)
    numbers = {}
    for cell in dict.fromkeys(column.cells):
        number = read_number(cell.lower().removeprefix("round").strip())
        if number is None or not number.value.is_integer():
            raise layout.error(
                column.cells.index(cell),
                column,
                later("%(cell)s is not the number of a round"),
                later("the empty cell is not the number of a round"),
            )
        numbers[cell] = number.value
    order = sorted(set(numbers.values()))
    check_count(len(order), limits.ROUNDS, "rounds")
    rounds = {cell: order.index(number) + 1 for cell, number in numbers.items()}
    return [rounds[cell] for cell in column.cells]


def _numbered(cells: Sequence[str]) -> tuple[list[str], list[str]]:
    """A survey cannot stop two people giving one name, or none."""
    names, renamed = [], []
    uses: Counter[str] = Counter()
    for row, cell in enumerate(cells, 1):
        uses[key(cell)] += 1
        name = cell if cell and uses[key(cell)] == 1 else f"{cell or 'Response'} ({row})"
        names.append(name)
        if name != cell:
            renamed.append(name)
    return names, renamed


def _spelt_alike(layout: Layout, column: Column, cells: Sequence[str]) -> list[str]:
    """Each name as it was first spelt."""
    first: dict[str, str] = {}
    spelling = {}
    for cell in dict.fromkeys(cells):
        if not 0 < len(cell) <= limits.NAME_LENGTH:
            limit = limits.NAME_LENGTH
            raise layout.error(
                cells.index(cell),
                column,
                later(
                    "%(cell)s should be an expert's name, of 1 to %(limit)s characters", limit=limit
                ),
                later(
                    "the empty cell should be an expert's name, of 1 to %(limit)s characters",
                    limit=limit,
                ),
            )
        spelling[cell] = first.setdefault(key(serial(cell)), serial(cell))
        check_count(len(first), limits.EXPERTS, "or more experts")
    return [spelling[cell] for cell in cells]


def _check_once(layout: Layout, column: Column, names: list[str], rounds: list[int]) -> None:
    seen: dict[tuple[str, int], int] = {}
    for row, who in enumerate(zip(names, rounds, strict=True)):
        if seen.setdefault(who, row) != row:
            raise InputError(
                "%(name)s has already answered in %(place)s; "
                "give each expert one row, or add a column 'round'",
                name=shown(who[0]),
                place=layout.where(seen[who]),
            ).at(layout.where(row, column))
