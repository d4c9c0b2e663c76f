"""The cells of an .xlsx, .xls or .ods workbook, read in a process of their own.

Calamine is many times faster than openpyxl, but it aborts when memory runs out, as it can on a
tiny workbook with two cells far apart. That must not take a server with it, so this file is also
run as a script, under a cap on memory and time. It imports nothing of the project's.
"""

import io
import marshal
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

UNPACKED_BYTES = 256 * 2**20
CELLS = 10_000_000
_MEMORY_BYTES = 1536 * 2**20
_SECONDS = 120

# Each sheet's cells, then the numbers of its hidden rows, its hidden columns and its merged rows.
# A hidden sheet has None.
Sheets = dict[str, tuple[list[list[str]], list[int], list[int], list[int]] | None]
# What is wrong, and its figures.
Fault = tuple[Literal["cells", "time", "size", "damage"], dict[str, int]]

_TOO_LARGE: Fault = "cells", {"limit": CELLS}
_HIDDEN = rb'(?=[^>]*\bhidden="(?:1|true)")'
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row %b[^>]*?\br="(\d+)"' % _HIDDEN)
_HIDDEN_COLUMNS = re.compile(rb'<(?:\w+:)?col %b(?=[^>]*min="(\d+)")[^>]*max="(\d+)"' % _HIDDEN)
_UNCOMPUTED = re.compile(
    rb'(<c r="\w+"(?: s="\d+")?)(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)


def read_sheets(data: bytes) -> Sheets | Fault:
    """The rows of each visible sheet, from A1, or else what is wrong."""
    try:
        child = subprocess.run(
            [sys.executable, "-P", __file__], input=data, capture_output=True, timeout=_SECONDS
        )
    except subprocess.TimeoutExpired:
        return "time", {"limit": _SECONDS}
    if child.returncode == 1:
        raise RuntimeError(f"The workbook reader failed: {child.stderr.decode(errors='replace')}")
    sheets: Sheets | Fault = _TOO_LARGE if child.returncode else marshal.loads(child.stdout)
    return sheets


_figure = lru_cache(maxsize=2**16)("{:.15g}".format)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return _figure(cell)
    # An error such as #DIV/0! stays as its text, or it would pass for "no answer".
    return str(getattr(cell, "value", cell))


def _with_formulas_as_text(parts: dict[str, bytes], data: bytes) -> bytes:
    """Calamine gives a formula that was never computed as empty: as "no answer"."""
    if not any(b"<f>" in xml and _UNCOMPUTED.search(xml) for xml in parts.values()):
        return data
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as written:
        for name, xml in parts.items():
            written.writestr(name, _UNCOMPUTED.sub(rb'\1 t="str"><v>=\2</v></c>', xml))
    return copy.getvalue()


def _elements(xml: Any, path: str) -> list[tuple[Any, dict[str, str]]]:
    """With their attributes, whatever the namespaces."""
    from xml.etree.ElementTree import fromstring

    found = (fromstring(xml) if isinstance(xml, bytes) else xml).iterfind(path)
    return [(each, {k.rpartition("}")[2]: v for k, v in each.items()}) for each in found]


def _positioned(xml: Any, path: str, unit: str) -> Iterator[tuple[range, Any, dict[str, str]]]:
    """The rows, columns or cells of an .ods, each with the positions that it stands for."""
    at = 0
    for element, about in _elements(xml, path):
        yield range(at, at := at + int(about.get(f"number-{unit}-repeated", 1))), element, about


def _hidden_and_merged(parts: dict[str, bytes]) -> dict[str, tuple[list[Any], ...]]:
    """By sheet, what calamine does not say: hidden rows and columns, and an .ods's merged cells."""
    marks = b" hidden=", b"table:visibility=", b"-spanned"
    found: dict[str, tuple[list[Any], ...]] = {}
    if not any(mark in xml for xml in parts.values() for mark in marks):
        return found
    if "xl/workbook.xml" in parts:
        links = _elements(parts["xl/_rels/workbook.xml.rels"], "*")
        paths = {link["Id"]: "xl/" + link["Target"].removeprefix("/xl/") for _, link in links}
        for _, sheet in _elements(parts["xl/workbook.xml"], ".//{*}sheet"):
            xml = parts[paths[sheet["id"]]]
            columns = [
                n for a, b in _HIDDEN_COLUMNS.findall(xml) for n in range(int(a), int(b) + 1)
            ]
            found[sheet["name"]] = list(map(int, _HIDDEN_ROW.findall(xml))), columns, []
    for table, about in _elements(parts.get("content.xml", b"<none/>"), ".//{*}table"):
        rows = list(_positioned(table, ".//{*}table-row", "rows"))
        hidden = (
            [
                n + 1
                for run, _, a in each
                if a.get("visibility", "visible") != "visible"
                for n in run
            ]
            for each in (rows, _positioned(table, ".//{*}table-column", "columns"))
        )
        merged = []
        for span, cells, _ in rows:
            for run, _, cell in _positioned(cells, "*", "columns"):
                down, over = (int(cell.get(f"number-{n}-spanned", 1)) for n in ("rows", "columns"))
                if down * over > 1:
                    merged.append(((span[0], run[0]), (span[0] + down - 1, run[0] + over - 1)))
        found[about["name"]] = *hidden, merged
    return found


def _unmerge(rows: list[list[str]], ranges: Any) -> list[int]:
    """Copy each merged cell over its range, but for a title, which begins its row."""
    merged = set()
    for (top, left), (bottom, right) in ranges or ():
        if top < len(rows) and any(cell := rows[top][left : left + 1]):
            width = len(rows[top][left : right + 1]) if any(rows[top][:left]) else 1
            for row in rows[top : bottom + 1] if width > 1 or left == right else ():
                row[left : left + width] = cell * width
                merged.add(top + 1)
    return sorted(merged)


def _read(data: bytes) -> Sheets | Fault:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        parts = {}
        if data.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            if (unpacked := sum(part.file_size for part in archive.infolist())) > UNPACKED_BYTES:
                return "size", {"size": unpacked // 2**20, "limit": UNPACKED_BYTES // 2**20}
            parts = {name: archive.read(name) for name in archive.namelist()}
        book = CalamineWorkbook.from_filelike(io.BytesIO(_with_formulas_as_text(parts, data)))
        unsaid, cells = _hidden_and_merged(parts), 0
        sheets: Sheets = {}
        # Looking for merged cells takes a second pass over the sheet.
        merges = not parts or any(b"mergeCell" in xml for xml in parts.values())
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                sheets[about.name] = None
            elif about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=merges)
                last_row, last_column = sheet.end or (0, 0)
                if (cells := cells + (last_row + 1) * (last_column + 1)) > CELLS:
                    return _TOO_LARGE
                values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                rows = [list(map(_text, row)) for row in values]
                hidden, columns, merged = unsaid.get(about.name, ([], [], []))
                merged = _unmerge(rows, sheet.merged_cell_ranges if merges else merged)
                sheets[about.name] = rows, hidden, columns, merged
    except BaseException as error:
        if isinstance(error, MemoryError) or "Cell limit" in str(error):
            return _TOO_LARGE
        # Damage raises whatever zipfile, zlib or calamine happens on, Rust's panics included.
        return "damage", {}
    return sheets


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        allowed = resource.getrlimit(resource.RLIMIT_AS)[0]
        cap = _MEMORY_BYTES if allowed == resource.RLIM_INFINITY else min(allowed, _MEMORY_BYTES)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.stdout.buffer.write(marshal.dumps(_read(sys.stdin.buffer.read())))
