"""Choosing among the sheets of a workbook."""

from collections.abc import Callable
from typing import TypeVar

from decisions.formats.tables import Table, read_tables
from decisions.formats.text import key
from decisions.method.errors import InputError
from decisions.words import shown

Found = TypeVar("Found")


def on_sheets(data: bytes | str, sheet: str | None, find: Callable[[Table], Found]) -> list[Found]:
    """What `find` makes of each sheet that it can read, or of the one that is named."""
    tables = read_tables(data)
    if sheet and len(tables) > 1:
        names = [shown(table.sheet) for table in tables]
        tables = [table for table in tables if key(table.sheet) == key(sheet)]
        if not tables:
            raise InputError(
                "there is no sheet %(sheet)s; there are %(sheets)s",
                sheet=shown(sheet),
                sheets=names,
            )
    found, errors = [], []
    # A cover sheet or a list of codes is no reason to refuse the rest.
    for table in tables:
        try:
            found.append(find(table))
        except InputError as error:
            errors.append((len(table.rows) * table.width, error))
    if not found:
        raise max(errors, key=lambda failure: failure[0])[1]
    return found
