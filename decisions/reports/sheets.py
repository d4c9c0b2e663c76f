"""Tables as an Excel workbook, or as CSV files that Excel opens correctly."""

import io
import zipfile
from collections.abc import Iterator, Sequence

from decisions.formats.tables import write_csv
from decisions.reports.document import Table

# Excel's limit on a cell, in which a letter beyond the basic plane, such as an emoji, counts twice.
_CELL = 32_767
# And on a sheet's rows under its heading, past which the writer drops them in silence.
_ROWS = 2**20 - 1


def to_workbook(tables: Sequence[Table]) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True}) as workbook:
        heading = workbook.add_format(
            {"bold": True, "font_color": "#ffffff", "bg_color": "#14202b", "text_wrap": True}
        )
        decimals = workbook.add_format({"num_format": "0.0000"})
        for table in (part for whole in tables for part in _within_rows(_within_cells(whole))):
            sheet = workbook.add_worksheet(table.title)
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
            for column, title in enumerate(table.columns):
                sample = (row[column] for row in table.rows[:50])
                longest = max((len(cell) for cell in sample if isinstance(cell, str)), default=0)
                sheet.set_column(column, column, min(max(longest, min(len(title), 20), 8), 80) + 4)
                sheet.write_string(0, column, title, heading)
            for line, row in enumerate(table.rows, 1):
                for column, value in enumerate(row):
                    # Never `write`, which would turn some text into formulas and links.
                    if isinstance(value, str):
                        sheet.write_string(line, column, _unmarked(value))
                    elif isinstance(value, bool):
                        sheet.write_boolean(line, column, value)
                    elif value is not None:
                        shown = decimals if isinstance(value, float) else None
                        sheet.write_number(line, column, value, shown)
    return file.getvalue()


def _within_rows(table: Table) -> Iterator[Table]:
    for part, start in enumerate(range(0, len(table.rows) or 1, _ROWS), 1):
        title = f"{table.title}, part {part}" if start else table.title
        yield Table(title, table.columns, table.rows[start : start + _ROWS])


def _within_cells(table: Table) -> Table:
    """Text that no cell can hold goes on in further columns, after the table's own."""
    columns, rows = list(table.columns), [list(row) for row in table.rows]
    for at, title in enumerate(table.columns):
        rests = {}
        for line, row in enumerate(rows):
            if isinstance(row[at], str) and len(row[at]) > _CELL // 2:
                row[at], *rests[line] = _pieces(row[at])
        for part in range(max(map(len, rests.values()), default=0)):
            columns.append(f"{title}, part {part + 2}")
            for line, row in enumerate(rows):
                rest = rests.get(line, [])
                row.append(rest[part] if part < len(rest) else None)
    return Table(table.title, columns, rows)


def _pieces(text: str) -> Iterator[str]:
    while text:
        # Cutting between the two halves of a letter leaves that letter to the next piece.
        piece = text[:_CELL].encode("utf-16-le")[: 2 * _CELL].decode("utf-16-le", "ignore")
        yield piece
        text = text[len(piece) :]


def to_csv_archive(tables: Sequence[Table]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for table in tables:
            archive.writestr(f"{table.title.lower().replace(' ', '-')}.csv", to_csv(table))
    return file.getvalue()


def to_csv(table: Table) -> bytes:
    rows = table.columns, *table.rows
    return write_csv([_unmarked(v) if isinstance(v, str) else v for v in row] for row in rows)


def _unmarked(text: str) -> str:
    """Without a sentence's marks of direction, which no script would expect in a name."""
    return text.replace("\u2068", "").replace("\u2069", "")
