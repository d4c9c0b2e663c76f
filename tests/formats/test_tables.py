import pytest

from decisions.formats.cells import read_number
from decisions.formats.tables import read_table, read_tables
from decisions.method.errors import InputError
from decisions.words import later
from tests.support.files import workbook


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((encoding, "Peña, Müller") for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16")),
        ("utf-16-le", "José"),
        ("cp1252", "Ångström – €5"),
        ("gbk", "船只医疗队"),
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
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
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
