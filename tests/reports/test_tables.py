import codecs
import io
import zipfile

import openpyxl
import orjson
import pytest
from python_calamine import CalamineWorkbook

from decisions.formats.choices import Choices
from decisions.formats.read import read_panel
from decisions.method.errors import InputError
from decisions.method.panel import Panel, RoundInput
from decisions.reports import sheets
from decisions.reports.document import Table
from decisions.reports.exports import EXPORTS
from decisions.reports.from_panel import record_of_panel
from tests.reports.reading import csv_tables, text_of


def workbook(record):
    return openpyxl.load_workbook(io.BytesIO(EXPORTS["workbook.xlsx"].build(record)))


def test_the_report_and_the_tables_show_the_frozen_figure_not_a_new_one(record):
    record["analysis"]["rounds"][-1]["scores"]["Boats"] = 0.987
    assert "0.987" in text_of(record, "report.html")
    assert (4, 1, "Boats", 0.987) in workbook(record)["Ranking"].values
    row = {"round": "4", "place": "1", "option": "Boats", "score": "0.987"}
    assert row in csv_tables(EXPORTS["tables.zip"].build(record))["ranking"]


def test_results_that_this_release_computes_otherwise_are_not_mixed_with_new_ones(record):
    record["analysis"]["rounds"][1]["collective"][0][1] += 0.01
    assert "What altruism changed cannot be worked out" in text_of(record, "report.html")
    tables = csv_tables(EXPORTS["tables.zip"].build(record))
    assert (tables["opinions"], len(tables["ranking"])) == ([], 10)
    assert "opinions is empty" in str(tables["summary"])
    with pytest.raises(InputError, match="computes the meeting differently"):
        EXPORTS["rankings.toc"].build(record)


def test_the_tables_hold_every_answer_weight_and_entry(record):
    tables = csv_tables(EXPORTS["tables.zip"].build(record))
    assert [row["status"] for row in tables["rounds"]] == [
        "counted",
        "voided",
        "counted",
        "counted",
    ]
    assert len(tables["answers"]) == sum(map(len, record["panel"]["rounds"])) + 1
    notes = {(row["expert"], row["round"]): row["note"] for row in tables["answers"]}
    assert notes["Expert 1 (simulated)", "2"] == "in a voided round"
    assert notes["Expert 16", "4"] == "reason hidden by a moderator"
    weights = [float(row["weight"]) for row in tables["standing"] if row["round"] == "4"]
    assert (len(weights), sum(weights)) == (16, pytest.approx(1))
    assert len(tables["opinions"]) == 16
    assert len(tables["log"]) == len(record["log"])
    assert tables["log"][0]["time"] == "2030-06-03 09:00:00+01:00"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "{=1+1}", "https://example.org"])
def test_no_text_becomes_a_formula_or_a_link(sealed, text):
    record = orjson.loads(sealed.replace(b"Boats", text.encode()))
    cells = [cell for sheet in workbook(record) for row in sheet.iter_rows() for cell in row]
    assert any(cell.value == text for cell in cells)
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    tables = csv_tables(EXPORTS["tables.zip"].build(record))
    assert tables["ranking"][0]["option"].removeprefix("'") == text
    texts = [text for rows in tables.values() for row in rows for text in (*row, *row.values())]
    assert not any(text.startswith(tuple("=+-@")) for text in texts)


@pytest.mark.parametrize("text", ["<r>R&D first</r>", "<r><t>y</r>", "_x0041_", "bell \a"])
def test_text_that_looks_like_the_workbooks_own_markup_leaves_it_readable(record, text):
    record["meeting"]["dissent"][0]["text"] = text
    book = CalamineWorkbook.from_filelike(io.BytesIO(EXPORTS["workbook.xlsx"].build(record)))
    assert book.get_sheet_by_name("Dissent", load_merged_cells=False).to_python()[1][2] == text


def test_text_too_long_for_a_cell_goes_on_in_the_next(record):
    text = "🌊" * 20_000 + "x" * 30_000
    record["meeting"]["dissent"].append(record["meeting"]["dissent"][0] | {"text": text})
    columns, short, long = workbook(record)["Dissent"].values
    assert columns[2:] == ("text", "text, part 2", "text, part 3")
    assert short[2:] == ("The shelter is still not ready.", None, None)
    assert "".join(long[2:]) == text
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in long) == 32_767


def test_rows_too_many_for_a_sheet_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(sheets, "_ROWS", 2)
    data = sheets.to_workbook([Table("Log", ["n"], [[n] for n in range(5)])])
    assert {sheet.title: list(sheet.values) for sheet in openpyxl.open(io.BytesIO(data))} == {
        "Log": [("n",), (0,), (1,)],
        "Log, part 2": [("n",), (2,), (3,)],
        "Log, part 3": [("n",), (4,)],
    }


def test_csv_is_marked_as_utf8_so_that_excel_reads_arabic_and_greek(record):
    text = 'لا أوافق, "Διαφωνώ"\nثانية'
    record["meeting"]["dissent"][0]["text"] = text
    data = EXPORTS["tables.zip"].build(record)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert all(archive.read(name).startswith(codecs.BOM_UTF8) for name in archive.namelist())
    assert csv_tables(data)["dissent"][0]["text"] == text
    assert workbook(record)["Dissent"]["C2"].value == text


@pytest.mark.parametrize("last", [["C", "B", "A"], [["B", "C"], "A"]])
def test_the_rankings_read_back_as_they_were_given(last):
    rankings = [["A", "C", "B"], ["A", "C", "B"], last]
    answers = {f"e{h}": {"ranking": ranking} for h, ranking in enumerate(rankings)}
    data = EXPORTS["rankings.toc"].build(
        record_of_panel(Panel("T", (RoundInput(tuple("ABC"), answers),)))
    )
    assert b"# FILE NAME: rankings.toc\n" in data
    assert b"# DATA TYPE: toc\n" in data
    read = read_panel(data, "rankings.toc", Choices()).rounds[0].answers
    assert [answer["ranking"] for answer in read.values()] == rankings
