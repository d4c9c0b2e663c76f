"""The sheets of an Excel workbook, read as a stream so that no file can exhaust memory."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from openpyxl import load_workbook

from decisions.formats.tables import CELLS, Table, build_table
from decisions.formats.text import decode, place, shown
from decisions.method.errors import InputError

UNPACKED_BYTES = 400 * 2**20


def read_sheets(data: bytes) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > UNPACKED_BYTES:
            raise InputError(
                f"the workbook unpacks to {unpacked // 2**20:,} MB, over the limit of "
                f"{UNPACKED_BYTES // 2**20} MB; save the sheet as CSV"
            )
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            tables = [_table(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except InputError:
        raise
    except Exception:
        # A damaged workbook raises whatever zipfile, zlib, the XML parser or openpyxl happens on.
        raise InputError("this is not an .xlsx workbook, or it is damaged") from None
    tables = [table for table in tables if table.rows]
    return [replace(tables[0], sheet="")] if len(tables) == 1 else tables


def _table(sheet: Any) -> Table:
    sheet.reset_dimensions()
    with place(f"sheet {shown(sheet.title)}"):
        return build_table(_texts(sheet.iter_rows(values_only=True)), sheet.title)


def _texts(rows: Iterable[tuple[Any, ...]]) -> Iterator[list[str]]:
    cells = 0
    for row in rows:
        cells += len(row)
        if cells > CELLS:
            raise InputError(f"the table is over the limit of {CELLS:,} cells")
        yield [
            "" if cell is None else decode(cell) if isinstance(cell, str) else str(cell)
            for cell in row
        ]
