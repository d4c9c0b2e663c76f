"""Files for the readers' tests."""

import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from decisions.formats.choices import ChoiceNeeded, Choices
from decisions.formats.read import read_file

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"


def read(data, name="f.csv", **choices):
    return read_file(data, name, Choices.from_text(choices))


def answers(data, name="f.csv", **choices):
    return dict(read(data, name, **choices).panel.rounds[-1].answers)


def doubt(data, **choices):
    with pytest.raises(ChoiceNeeded) as raised:
        read(data, **choices)
    return raised.value


def offered(data, **choices):
    return [candidate.choices for candidate in doubt(data, **choices).candidates]


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def notes(data, **choices):
    return " ".join(read(data, **choices).panel.notes)


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_sheet(*chunks):
    """A workbook whose sheet is this XML, written as a stream."""
    original = zipfile.ZipFile(io.BytesIO(workbook(Sheet=[[1]])))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in original.namelist():
            with copy.open(name, "w") as part:
                if "worksheets/" not in name:
                    part.write(original.read(name))
                    continue
                for chunk in (b"<worksheet><sheetData>", *chunks, b"</sheetData></worksheet>"):
                    part.write(chunk)
    return file.getvalue()
