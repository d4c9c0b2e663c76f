import pytest

from decisions.formats.choices import ChoiceNeeded, Choices
from decisions.formats.trust import read_trust, with_trust
from decisions.method.errors import InputError
from tests.support.files import read, workbook

STATED = {("a", "b", 0.9), ("b", "c", 0.25), ("c", "a", 0.0)}


def trust(data, **choices):
    return read_trust(data, "t.csv", Choices.from_text(choices), zip("abc", "abc", strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "from,to,trust\na,b,0.9\nb,c,0.25\nc,a,0\na,a,1\na,b,0.9",
        "Trust in May\n\nTrust;To;From;Notes\n0,9;b;a;\n0,25;c;B;late\n0;A;c;\n;c;a;",
        "von,an,Wert\na,b,90%\nb,c,25%\nc,a,0%",
        "a\tb\t0.9\nb\tc\t0.25\nc\ta\t0",
        "source,target,year,weight\na,b,2026,0.9\nb,c,2026,0.25\nc,a,2026,0",
        ",a,b,c\na,x,0.9,\nb,,1,0.25\nc,0,,-",
        "from;a;b;c;Total\nc;0;;;0\nA;;0,9;;0,9\nb;;;0,25;0,25\nTotal;0;0,9;0,25;",
        "a,b,c\n1,0.9,\n,1,0.25\n0,,1",
        "1,0.9,\n,1,0.25\n0,,1",
        '[["a", "b", 0.9], ["b", "c", 0.25], ["c", "a", 0]]',
    ],
)
def test_lists_and_matrices_give_the_same_statements(text):
    assert set(trust(text).statements) == STATED


def test_a_matrix_of_numbered_experts_is_not_a_list():
    assert trust("id,1,2\n1,,0.3\n2,0.6,").statements == (("1", "2", 0.3), ("2", "1", 0.6))


@pytest.mark.parametrize("header", ["source,target\n", ""])
def test_a_list_without_values_is_full_trust_and_says_so(header):
    reading = trust(header + "1,2\n2,1.0")
    assert reading.statements == (("1", "2", 1), ("2", "1", 1))
    assert "full trust" in reading.notes[-1]


def test_the_column_and_the_scale_are_asked_for_together():
    text = "source,target,may,june\na,b,1,5\nb,a,2,2\na,c,3,"
    with pytest.raises(ChoiceNeeded) as raised:
        trust(text)
    choices = {"trust_column": "4", "trust_scale": "1,5"}
    assert choices in [candidate.choices for candidate in raised.value.candidates]
    assert trust(text, **choices).statements == (("a", "b", 1), ("b", "a", 0.25))


@pytest.mark.parametrize(
    ("cells", "choices"),
    [
        (("5", "2", "1"), {"trust_scale": "1,5"}),
        (("Fully", "A bit", "No"), {"trust_words": "No=0,A bit=1,Fully=4"}),
    ],
)
def test_a_forms_grid_is_a_matrix(cells, choices):
    text = (
        "Timestamp,Your name,Do you trust [a],Do you trust [b],Do you trust [c]\n"
        "2026-03-02,A,,{},\n2026-03-02,b,,me,{}\n2026-03-02,c,{},,".format(*cells)
    )
    assert set(trust(text, **choices).statements) == {
        ("a", "b", 1),
        ("b", "c", 0.25),
        ("c", "a", 0),
    }


@pytest.mark.parametrize(
    "text",
    [
        "Your name,Whom do you trust?\na,b; c\nb,c",
        "name,First colleague,Second colleague\na,b,c\nb,C,",
        'Timestamp,Your name,Whom do you ask?\n2026-03-02,a,"b, c"\n2026-03-02,b,c',
    ],
)
def test_nominations_are_full_trust(text):
    assert trust(text).statements == (("a", "b", 1), ("a", "c", 1), ("b", "c", 1))


def test_roles_that_do_not_fit_together_are_refused():
    with pytest.raises(InputError, match="too many columns say what is judged"):
        trust("from,to,criterion,trust\na,b,Cost,1")


def test_a_columns_number_goes_before_a_heading_that_is_that_number():
    assert trust("from,to,4,x\na,b,0.5,0.25", trust_column="4").statements == (("a", "b", 0.25),)


def test_distrust_is_not_taken_for_trust():
    assert trust("name,Most trusted,Least trusted\na,b,c").statements == (("a", "b", 1),)
    with pytest.raises(InputError, match="neither from, to, trust"):
        trust("name,Whom do you distrust?\na,b")
    with pytest.raises(ChoiceNeeded) as raised:
        trust("from,to,distrust\na,b,0.75")
    assert {"trust_scale": "1,0"} in [way.choices for way in raised.value.candidates]


def test_a_scale_may_run_from_distrust_below_zero():
    assert trust("from,to,trust\na,b,-5", trust_scale="-10,10").statements == (("a", "b", 0.25),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from,to,trust\na,b,0.5\nb,a,1.2", "'1.2' .in row 3, column 3"),
        ("from,to,level\na,b,low", "which word is best"),
        ("from,to,trust\na,b,0.5\nA,b,0.6", "row 3: this contradicts"),
        ("from,to,trust\na,,0.5", "row 2, column 2: the empty cell should hold a name"),
        ("from,to,trust\na,b,0,5", "row 2, column 4: '5' has no heading"),
        (",a,b\na,,1\nb,1,\nA,,0", "more than one row for 'a'"),
        ("expert,X,Y,Z\ne1,1,2,3", "neither from, to, trust nor a matrix"),
        ("1,0.5\n0.3,1", "names"),
    ],
)
def test_wrong_trust_is_named_with_its_place(text, message):
    with pytest.raises(InputError, match=f"^t.csv: .*{message}"):
        trust(text)


def test_trust_finds_experts_by_any_case_or_by_address_in_the_same_workbook():
    data = workbook(
        Ranks=[["name", "email", "A", "B"], ["Ann", "a@x.org", 1, 2], ["Bo", "b@x.org", 2, 1]],
        Trust=[["from", "to", "trust"], ["ANN", "B@x.org", 0.5], ["Bo", "Cy", 1]],
    )
    panel = with_trust(read(data), data, "t.xlsx", Choices())
    assert panel.rounds[0].trust == (("Ann", "Bo", 0.5), ("Bo", "Cy", 1))
