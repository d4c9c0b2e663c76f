"""The cells of an Excel workbook, read in a process of their own.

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
from functools import lru_cache
from typing import Literal

UNPACKED_BYTES = 256 * 2**20
CELLS = 10_000_000
_MEMORY_BYTES = 1536 * 2**20
_SECONDS = 120

Sheets = dict[str, list[list[str]]]
# What is wrong, and its figures.
Fault = tuple[Literal["cells", "time", "size", "damage"], dict[str, int]]

_TOO_LARGE: Fault = "cells", {"limit": CELLS}
_ERROR_TYPE = b' t="e"'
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


@lru_cache(maxsize=2**16, typed=True)
def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _with_faults_as_text(archive: zipfile.ZipFile, data: bytes) -> bytes:
    """Calamine gives #DIV/0! and a formula that was never computed as empty: as "no answer"."""
    mended = {}
    for name in archive.namelist():
        if "worksheets/" in name:
            xml = archive.read(name)
            if _ERROR_TYPE in xml or (b"<f>" in xml and _UNCOMPUTED.search(xml)):
                xml = xml.replace(_ERROR_TYPE, b' t="str"')
                mended[name] = _UNCOMPUTED.sub(rb'\1 t="str"><v>=\2</v></c>', xml)
    if not mended:
        return data
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as written:
        for name in archive.namelist():
            written.writestr(name, mended.get(name) or archive.read(name))
    return copy.getvalue()


def _read(data: bytes) -> Sheets | Fault:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if (unpacked := sum(part.file_size for part in archive.infolist())) > UNPACKED_BYTES:
            return "size", {"size": unpacked // 2**20, "limit": UNPACKED_BYTES // 2**20}
        book = CalamineWorkbook.from_filelike(io.BytesIO(_with_faults_as_text(archive, data)))
        sheets, cells = {}, 0
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                last_row, last_column = sheet.end or (0, 0)
                if (cells := cells + (last_row + 1) * (last_column + 1)) > CELLS:
                    return _TOO_LARGE
                rows = sheet.to_python(skip_empty_area=False)
                sheets[about.name] = [list(map(_text, row)) for row in rows]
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
