"""A CSV file, a workbook or pasted cells, as rows of text that know where they came from."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from decisions.formats.text import check_size, decode, encoding_of, tidy
from decisions.method import limits
from decisions.method.errors import InputError
from decisions.words import Message, _, later, number, shown

# Room for the largest panel to give every pair, and for the longest list of trust.
CELLS = 25_000_000
ROWS = 3_000_000
COLUMNS = 2**14

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 200
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
# What is left of "0,5;0,7" when it is cut at its commas.
_TORN_DECIMALS = re.compile(r"\d+ ?[;\t] ?-?\d+")
# CSV has no type for text, so an apostrophe keeps a spreadsheet from running these as formulas.
_FORMULAS = ("=", "+", "-", "@")
_GUARDED = tuple(f"'{start}" for start in _FORMULAS)
_END = "\0"
_XLS = b"\xd0\xcf\x11\xe0"
_WORKBOOK_FAULTS = {
    "cells": later(
        "the workbook is over the limit of %(limit)s cells, counting the empty ones between; "
        "delete any stray cell far from the table, or save the sheet as CSV"
    ),
    "time": later("the workbook took over %(limit)s s to read; save the sheet as CSV"),
    "size": later(
        "the workbook unpacks to %(size)s MB, over the limit of %(limit)s MB; save the sheet as CSV"
    ),
    "damage": later("this workbook is damaged or has a password; save it afresh, or as CSV"),
}


@dataclass(frozen=True)
class Table:
    """Rows of equal length, with no blank row and no stray space. An empty cell is ""."""

    rows: list[list[str]]
    numbers: list[int]
    """Each row's number from 1, as a spreadsheet shows it. A column's is its position plus 1."""
    sheet: str = ""
    delimiter: str = ""
    """Empty for a workbook."""
    hidden: frozenset[int] = frozenset()
    """The numbers of the rows that a spreadsheet does not show."""
    hidden_columns: frozenset[int] = frozenset()
    notes: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    def where(self, row: int, column: int | None = None) -> Message:
        """The place of `rows[row][column]`."""
        at = {"sheet": shown(self.sheet), "row": self.numbers[row]}
        if column is None:
            if self.sheet:
                return later("sheet %(sheet)s, row %(row)s", **at)
            return later("row %(row)s", **at)
        if self.sheet:
            return later("sheet %(sheet)s, row %(row)s, column %(column)s", column=column + 1, **at)
        return later("row %(row)s, column %(column)s", column=column + 1, **at)

    def error(self, row: int, column: int, problem: Message) -> InputError:
        """An error at a cell, which `problem` quotes as `%(cell)s`."""
        cell = shown(self.rows[row][column])
        return InputError(problem.text, cell=cell, **problem.values).at(self.where(row, column))


def is_workbook(data: bytes | str) -> bool:
    return isinstance(data, bytes) and data.startswith((b"PK\x03\x04", _XLS))


def read_tables(data: bytes | str, encoding: str | None = None) -> list[Table]:
    """The one table of a text, or each sheet of a workbook that is visible and holds something."""
    check_size(data)
    if isinstance(data, str):
        tables = [_from_text(decode(data))]
    elif is_workbook(data):
        tables = _from_workbook(data)
    else:
        found = encoding or encoding_of(data)
        tables = [_from_text(decode(data, found))]
        if not encoding and not found.lower().startswith(("utf", "ascii")):
            note = _(
                "The text was taken for %(name)s; if names are garbled, give its encoding.",
                name=found,
            )
            tables = [replace(tables[0], notes=(note,))]
    tables = [table for table in tables if table.rows]
    if not tables:
        raise InputError("the file is empty")
    return tables


def read_table(data: bytes | str, encoding: str | None = None) -> Table:
    """The table of a text, or of a workbook that has only one."""
    first, *others = read_tables(data, encoding)
    if others:
        raise InputError(
            "the workbook has several sheets (%(sheets)s); keep only the one to read",
            sheets=[shown(table.sheet) for table in (first, *others)],
        )
    return first


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULAS) else cell


class _Tidied(dict[str, str]):
    """Most cells repeat, so each spelling is tidied, and held in memory, once."""

    def __missing__(self, cell: str) -> str:
        text = tidy(cell if cell.isascii() else decode(cell))
        self[cell] = text = text[1:] if text.startswith(_GUARDED) else text
        return text


def _build(records: Iterable[Sequence[str]], sheet: str = "", delimiter: str = "") -> Table:
    tidied = _Tidied().__getitem__
    rows: list[list[str]] = []
    numbers: list[int] = []
    width = 0
    for line, record in enumerate(records, 1):
        if line > ROWS:
            raise InputError("the table is over the limit of %(limit)s rows", limit=number(ROWS))
        if len(record) > COLUMNS:
            raise InputError(
                "row %(row)s is over the limit of %(limit)s columns",
                row=line,
                limit=number(COLUMNS),
            )
        if not any(record) or not any(row := list(map(tidied, record))):
            continue
        while len(row) > width and not row[-1]:
            row.pop()
        width = max(width, len(row))
        rows.append(row)
        numbers.append(line)
        if width * len(rows) > CELLS:
            raise InputError(
                "row %(row)s: the table is over the limit of %(limit)s cells",
                row=line,
                limit=number(CELLS),
            )
    for row in rows:
        if len(row) < width:
            row += [""] * (width - len(row))
    return Table(rows, numbers, sheet, delimiter)


def _from_workbook(data: bytes) -> list[Table]:
    from decisions.formats.workbook import read_sheets

    sheets = read_sheets(data)
    if isinstance(sheets, tuple):
        fault, figures = sheets
        raise InputError(
            _WORKBOOK_FAULTS[fault].text, **{name: number(value) for name, value in figures.items()}
        )
    filled = {name: sheet for name, sheet in sheets.items() if sheet and any(map(any, sheet[0]))}
    unseen = [shown(name) for name, sheet in sheets.items() if not sheet]
    tables = []
    for name, (rows, hidden, columns, merged) in filled.items():
        filled_in = _("A merged cell counts wherever it lies, from rows %(rows)s.", rows=merged)
        unknown = _("Hidden rows and columns were read too: .xls does not show which they are.")
        notes = (filled_in,) * bool(merged) + (unknown,) * data.startswith(_XLS)
        notes += (_("Hidden sheets were left out: %(sheets)s.", sheets=unseen),) * bool(unseen)
        # Messages name the sheet only where there is more than one.
        table = replace(_build(rows, name if len(filled) > 1 else ""), notes=notes)
        tables.append(replace(table, hidden=frozenset(hidden), hidden_columns=frozenset(columns)))
    return tables


def _from_text(text: str) -> Table:
    if hint := _EXCEL_HINT.match(text):
        delimiter, text = hint[1], text[hint.end() - 1 :]
        if delimiter not in _DELIMITERS:
            raise InputError(
                "row 1: %(mark)s cannot separate cells; use , ; or a tab", mark=shown(delimiter)
            )
    else:
        sample = text[: limits.FILE_BYTES // 64]
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(sample, candidate))
    return _build(_records(text, delimiter), delimiter=delimiter)


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _fit(sample: str, delimiter: str) -> float:
    """How evenly a delimiter cuts the first rows.

    `csv.Sniffer` is misled by title rows, decimal commas and rankings written "A;B;C" in one cell.
    """
    if delimiter not in sample:
        return 0
    try:
        rows = [row for row in islice(_split(sample, delimiter), _SAMPLE_ROWS) if len(row) > 1]
    except csv.Error:
        return 0.1
    rows = [row for row in rows if not any(map(_TORN_DECIMALS.fullmatch, row))]
    commonest = max(Counter(map(len, rows)).values(), default=0)
    return len(rows) + commonest / 2


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """Rows as written. A mark after the text shows whether a stray quote swallowed the end."""
    row = 0
    try:
        for row, record in enumerate(_split(f"{text}\n{_END}", delimiter), 1):
            if record == [_END]:
                return
            if record and record[-1].endswith(_END):
                raise InputError(
                    "row %(row)s, column %(column)s: a quote is never closed",
                    row=row,
                    column=len(record),
                )
            yield record
    except csv.Error:
        raise InputError(
            "row %(row)s: a cell is over %(limit)s characters, or a quote is never closed",
            row=row + 1,
            limit=number(csv.field_size_limit()),
        ) from None
