"""Items to rate, with their headings and notes, as pasted from a document, a sheet or an email."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from decisions.formats import headings
from decisions.formats.outline import Entry, Row, read_outline
from decisions.formats.tables import is_workbook, read_table
from decisions.formats.text import check_count, check_length, decode, key, tidy
from decisions.method import limits
from decisions.method.errors import InputError, place
from decisions.method.rating.settings import ITEM_LENGTH, ITEMS
from decisions.words import later, number, shown

_LINES = 10 * ITEMS
_CHARACTERS = 2_000_000
# A sheet puts quotes round a cell that holds a line break or a quote.
_CELL = re.compile(r'(?:"((?:[^"\t]|""){1,5000}+)"(?=[\t\n])|([^\t\n]*))([\t\n])')


@dataclass(frozen=True)
class Items:
    items: list[Entry]
    left_out: list[str]


def read_items(data: bytes | str, filename: str = "") -> Items:
    with place(filename):
        rows = _rows(data, filename)
        headed = next(filter(None, (_headed(rows, at) for at in range(min(len(rows), 10)))), None)
        read = headed or Items(*read_outline(rows))
        if not read.items:
            raise InputError("there is no item in the list; give one on each line")
        check_count(len(read.items), ITEMS, "items")
        seen: dict[str, Entry] = {}
        for item in read.items:
            with place(item.where):
                _check(item)
                if seen.setdefault(key(item.name), item) is not item:
                    raise InputError("%(name)s is listed twice", name=shown(item.name))
    sections = list(dict.fromkeys(item.section for item in read.items))
    read.items.sort(key=lambda item: sections.index(item.section))
    return read


def _check(item: Entry) -> None:
    if len(item.name) > ITEM_LENGTH:
        raise InputError(
            "the item %(name)s is over %(limit)s characters; move some of it to a line beneath "
            "that begins with “Note:”",
            name=shown(item.name),
            limit=ITEM_LENGTH,
        )
    check_length(item.note, limits.REASON_LENGTH)
    check_length(item.section, limits.NAME_LENGTH)


def _rows(data: bytes | str, filename: str) -> list[Row]:
    if is_workbook(data) or filename.lower().endswith((".csv", ".tsv")):
        table = read_table(data)
        check_count(len(table.rows), _LINES, "lines")
        rows = [Row(table.where(at), cells) for at, cells in enumerate(table.rows)]
        # The commas in a single column of sentences are not a table's.
        if table.delimiter not in (",", ";") or not re.search("[,;] ", _unquoted(decode(data))):
            return rows
        if _headed(rows, 0):
            return rows
    text = "\n".join(decode(data).splitlines()) + "\n"
    check_count(text.count("\n"), _LINES, "lines")
    if len(text) > _CHARACTERS:
        raise InputError("the list is over %(limit)s characters", limit=number(_CHARACTERS))
    return list(_pasted(text))


def _unquoted(text: str) -> str:
    return "".join(text.split('"')[::2])


def _pasted(text: str) -> Iterator[Row]:
    line, cells = 1, []
    for quoted, plain, end in map(re.Match.groups, _CELL.finditer(text)):
        cells.append(quoted.replace('""', '"') if quoted else plain)
        if end == "\n":
            yield Row(later("line %(number)s", number=line), cells)
            line, cells = line + 1 + "".join(cells).count("\n"), []


def _headed(rows: list[Row], header: int) -> Items | None:
    """The items under that row, if it names a column of items and there is another beside it."""
    columns = partial(headings.columns_of, rows[header].cells)
    body = [row for row in rows[header + 1 :] if "".join(row.cells).strip()]
    if not columns(headings.ITEM) or sum(bool(cell.strip()) for cell in rows[header].cells) < 2:
        return None
    # Of "Item" and "Statement", one holds numbers.
    named = max(columns(headings.ITEM), key=lambda at: sum(len(row.cell(at)) for row in body))
    headings_at = columns(headings.SECTION)[:1]
    notes_at = [at for at in columns(headings.DESCRIPTION) if at != named]
    items, section = [], ""
    for row in body:
        said = [tidy(cell) for cell in row.cells if cell.strip()]
        # A merged cell says its heading once, and a heading may have a row to itself.
        section = next(filter(None, map(row.cell, headings_at)), section)
        if row.cell(named):
            note = "\n".join(filter(None, map(row.cell, notes_at)))
            items.append(Entry(row.where, row.cell(named), note, section))
        elif any(map(row.cell, notes_at)):
            raise InputError("there is a note, but no item").at(row.where)
        elif len(said) == 1 and not said[0].isdigit():
            section = said[0]
    above = (tidy(" ".join(row.cells)) for row in rows[:header])
    return Items(items, list(filter(None, above)))
