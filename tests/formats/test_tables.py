import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from decisions.formats.cells import read_number
from decisions.formats.tables import read_table, read_tables
from decisions.method.errors import InputError
from decisions.words import later
from tests.support.files import answers, notes, workbook


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((encoding, "Peña, Müller") for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16")),
        ("utf-16-le", "José"),
        ("cp1252", "Ångström – €5"),
        ("gbk", "船只医疗队"),
        ("cp1250", "Małgorzata Wiśniewska"),
        ("cp1251", "Иван Петров"),
        ("cp1256", "ليلى حسن محمد"),
        ("big5", "陳大文"),
        ("utf-8", "Пами Пизати Café"),
    ],
)
def test_usual_encodings_give_the_same_names(encoding, name):
    data = f"expert;Boats\ne1;{name}".encode(encoding)
    assert read_table(data).rows == [["expert", "Boats"], ["e1", name]]


def test_an_accent_at_the_very_end_is_not_taken_for_broken_utf8():
    assert read_table("Ann\nJosé".encode("cp1252")).rows == [["Ann"], ["José"]]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Flood, March\nSite 1, north\nexpert;A;B\ne1;0,5;0,7", ["e1", "0,5", "0,7"]),
        ("who,ranking\ne1,A;B;C;\ne2,B;A;C;", ["e2", "B;A;C;"]),
        ("expert\tA, or not\tB\ne1\t0,5\t1", ["e1", "0,5", "1"]),
        ("expert;A;B\nLee, Ann;1;2\nNg, Bo;2;1", ["Ng, Bo", "2", "1"]),
        ('sep=;\r\nexpert;A\r\n"e;1" ; 2', ["e;1", "2"]),
        ("```csv\nexpert,A\ne1,2\n```\n", ["e1", "2"]),
        ("expert,A,B\re1,\xa01\u200b", ["e1", "1", ""]),
    ],
)
def test_cells_are_split_where_the_writer_meant(text, last):
    assert read_table(text).rows[-1] == last


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    table = read_table('Title\n\n"two\nlines",b\n,,\nc,d\n')
    assert table.numbers == [1, 3, 5]
    assert str(table.error(2, 1, later("%(cell)s is wrong"))) == "row 5, column 2: 'd' is wrong"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'expert,A\n"e1,1\ne2,2\n', "row 2, column 1: a quote is never closed"),
        (b"\n \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged"),
        (workbook(A=[[1]])[:900], "damaged"),
    ],
    ids=["quote", "empty", "picture", "xls", "cut short"],
)
def test_what_is_no_table_is_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_table(data)


def test_a_workbook_keeps_its_places_and_shows_its_faulty_cells():
    rows = [[], [None, "e1", 1, True, 0.1 + 0.2, "#DIV/0!", "=C2+1"]]
    [table] = read_tables(workbook(hidden=["Codes"], Empty=[], Codes=[["x"]], Form=rows))
    assert table.rows == [["", "e1", "1", "True", "0.3", "#DIV/0!", "=C2+1"]]
    assert table.numbers == [2]


@pytest.mark.parametrize(
    ("cell", "value"),
    {
        "0,75": 0.75,
        ".5": 0.5,
        "−3": -3,
        "1.5E-01": 0.15,
        "７": 7,
        "1 250,5": 1250.5,
        "1,250.5": 1250.5,
        "1/4": 0.25,
        "'1/4": 0.25,
        "½": 0.5,
        "2nd choice": 2,
        "Third": 3,
        "5 - Very good": 5,
        "Poor (1)": 1,
    }.items(),
)
def test_numbers_are_read_in_their_usual_spellings(cell, value):
    assert read_number(cell).value == value


@pytest.mark.parametrize(
    "cell", ["inf", "1e999", "1_000", "3-Jan", "2026-01-03", "1½", "1/0", "1-2", "2 or 3", "2²"]
)
def test_near_numbers_are_not_numbers(cell):
    assert read_number(cell) is None


def test_a_guessed_code_page_is_noted_and_can_be_overruled():
    data = "expert,A,B\nWałęsa,1,2".encode("iso8859-2")
    assert "give its encoding" in notes(data)
    assert list(answers(data, encoding="latin2")) == ["Wałęsa"]
    with pytest.raises(InputError, match="encoding must be a name"):
        answers(data, encoding="zip")


def test_hidden_rows_are_left_out_and_merged_cells_filled_in_with_notes():
    rows = [["expert", "option", "rank"], ["Test", "A", 2], ["Ann", "A", 1], [None, "B", 2]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Form=rows)))
    book.active.row_dimensions[2].hidden = True
    book.active.merge_cells("A3:A4")
    book.save(file := io.BytesIO())
    assert answers(file.getvalue()) == {"Ann": {"ranking": ["A", "B"]}}
    assert "Hidden rows were left out: 2." in notes(file.getvalue())
    assert "merged" in notes(file.getvalue())
    assert list(answers(file.getvalue(), rows="2-4")) == ["Test", "Ann"]


def test_a_hidden_column_holds_no_answers_unless_it_is_asked_for():
    rows = [["expert", "A", "Dropped", "B"], ["Ann", "2", "1", "3"]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Form=rows)))
    book.active.column_dimensions["C"].hidden = True
    book.save(file := io.BytesIO())
    columns = '<table:table-column table:number-columns-repeated="2"/><table:table-column%s/>'
    for data in file.getvalue(), as_ods(rows, hidden=0, columns=columns % HIDE):
        assert answers(data, values="ranks") == {"Ann": {"ranking": ["A", "B"]}}
        assert "Hidden columns were left out: 3 (Dropped)." in notes(data, values="ranks")
        assert "Hidden columns that were read: 3 (Dropped)." in notes(data, columns="2-4")


HIDE = ' table:visibility="collapse"'
ROWS = [["expert", "A", "B"], ["Test", "2", "1"], ["Ann", "1", "2"]]


def as_ods(rows, hidden, columns=""):
    cell = '<table:table-cell office:value-type="string"><text:p>%s</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row{HIDE * (n == hidden)}>{''.join(cell % c for c in row)}</table:table-row>"
        for n, row in enumerate(rows, 1)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Form">{columns}{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def test_an_ods_workbook_is_read_without_its_hidden_rows():
    assert answers(as_ods(ROWS, hidden=2)) == {"Ann": {"ranking": ["A", "B"]}}


def test_an_xls_workbook_is_read():
    data = (Path(__file__).parent / "ranks.xls").read_bytes()
    assert answers(data)["Ann"] == {"ranking": ["A", "B"]}
    assert "Hidden rows and columns were read too" in notes(data)
