import pytest

from decisions.formats.choices import ChoiceNeeded
from decisions.method.errors import InputError
from tests.support.files import answers, notes, read

RANKED = {"Ann": {"ranking": ["A", "B", "C"]}, "Bo": {"ranking": ["C", "A", "B"]}}
PAIRED = {
    "Ann": {"pairs": [["A", "B", 0.7], ["B", "C", 0.25]]},
    "Bo": {"pairs": [["A", "B", 1.0]]},
}


@pytest.mark.parametrize(
    "text",
    [
        "expert,A,B,C\nAnn,1,2,3\nBo,2,3,1",
        ",A,B,C\nAnn,1.0,2.0,3.0\nBo,2.0,3.0,1.0",
        "Fachkraft;A;B;C\nAnn;1;2;3\nBo;2;3;1",
        "A,B,C,Name\n1,2,3,Ann\n2,3,1,Bo",
        "Flood plans\nExported,3 May\n\n EXPERT , A , B , C \n,,,\nAnn,1,2,3\n\nBo,2,3,1\n",
        ",,\n,expert,A,B,C\n,Ann,1,2,3\n,Bo,2,3,1",
        "expert,team,A,B,C,Total,Notes\nAnn,North,1,2,3,6,\nBo,South,2,3,1,6,late\nMean,,1.5,2.5,2",
        "expert,A,B,C\n,-,-,-\nAnn,1,2,3\nexpert,A,B,C\nBo,2,3,1\nSource: the survey",
        "expert,Rank the plans,,\n,A,B,C\nAnn,1,2,3\nBo,2,3,1",
        "id,name,Rank the plans - A,Rank the plans - B,Rank the plans - C\n1,Ann,1,2,3\n2,Bo,2,3,1",
        "Code,Q1_1,Q1_2,Q1_3\nWho is this?,Rank - A,Rank - B,Rank - C\nAnn,1,2,3\nBo,2,3,1",
        "| expert | A | B | C |\n|:--|---|---|---|\n| Ann | 1 | 2 | 3 |\n| Bo | 2 | 3 | 1 |",
        "expert,ranking\nAnn,A > B > C\nBo,c>a>b",
        'expert,ranking\nAnn,"A, B, C"\nBo,"C, A, B"',
        "expert,First choice,3rd choice,2nd choice\nAnn,A,C,B\nBo,C,B,A",
        "expert,alternative,rank\nAnn,A,1\nAnn,B,2\nAnn,C,3\nBo,C,1\nBo,a,2\nbo,B,3",
    ],
)
def test_rankings_read_alike_in_every_layout(text):
    assert answers(text) == RANKED


@pytest.mark.parametrize(
    "text",
    [
        "expert,A vs B,B vs C\nAnn,0.7,0.25\nBo,1,",
        "Expert;A_vs_B;b_VS_C\nAnn;0,7;0,25\nBo;1;N/A",
        "expert,A vs. B,B versus C\nAnn,70%,25%\nBo,100%",
        "expert,a,b,preference\nAnn,A,B,0.7\nBo,A,B,1\nann,b,C,0.25\nAnn,A,A,0.5\nBo,B,C,",
        "Preference\tB\tA\tExpert\n0,7\tB\tA\tAnn\n0,25\tC\tB\tAnn\n1\tB\tA\tBo",
        "wer;links;rechts;Wert\nAnn;A;B;0,7\nAnn;B;C;0,25\nBo;A;B;1",
    ],
)
def test_pairs_read_alike_in_every_layout(text):
    assert answers(text) == PAIRED


@pytest.mark.parametrize("ranks", ["1,2,2,4", "1,2.5,2.5,4", "1,2,2,3"])
def test_ties_are_kept_however_they_are_numbered(ranks):
    given = answers(f"expert,A,B,C,D\ne1,{ranks}\ne2,1,2,3,4\ne3,,,2,1")
    assert given["e1"] == {"ranking": ["A", ["B", "C"], "D"]}
    assert given["e3"] == {"ranking": ["D", "C"]}


def test_alternatives_may_be_numbers_or_words_that_surveys_use():
    assert read("expert,Email,No,Post\ne1,1,2,3").alternatives == ("Email", "No", "Post")
    assert read("expert,2030,2040\ne1,1,2").alternatives == ("2030", "2040")
    assert read("expert,Status,Progress,None\ne1,1,2,3").alternatives == (
        "Status",
        "Progress",
        "None",
    )
    assert read("expert,Road - north,Road - south\ne1,1,2").alternatives[0] == "Road - north"


def test_a_first_column_of_numbers_is_told_from_an_alternative():
    assert read("A,B\n3,8\n5,2\n9,4", scale="0,10").alternatives == ("A", "B")
    assert list(answers("Lfd,A,B\n70,1,2\n8,2,1", columns="2-3")) == ["70", "8"]
    assert list(answers("Lfd,A,B\n7,1,2\n8,2,1\n9,1,2")) == ["7", "8", "9"]
    assert read("A,B,C\n1,2,3\n2,3,1\n3,1,2").alternatives == ("A", "B", "C")


def test_ratios_are_known_by_their_reciprocals():
    given = answers("expert,A vs B,B vs C\ne1,3,1/5\ne2,1,9")
    assert given["e1"] == {"ratios": [["A", "B", 3], ["B", "C", 0.2]]}


def test_a_reversed_scale_says_that_low_is_best():
    pairs = answers("expert,A vs B,B vs C,A vs C\ne1,0,1,2", scale="2,0")["e1"]["pairs"]
    assert [p for _, _, p in pairs] == [1, 0.5, 0]
    scores = answers("expert,A,B\ne1,1,4", scale="5,1")["e1"]
    assert scores == {"scale": [1, 5], "scores": {"A": 5, "B": 2}}


def test_a_pair_may_be_answered_by_naming_its_winner():
    given = answers("expert,A vs B,B vs C,A vs C\ne1,a,C,Equal")
    assert given["e1"] == {"pairs": [["A", "B", 1], ["B", "C", 0], ["A", "C", 0.5]]}


@pytest.mark.parametrize(
    ("title", "scale"),
    [("Score each plan from 0 to 10", (0, 10)), ("Ratings (1 = poor, 7 = excellent)", (1, 7))],
)
def test_a_scale_that_the_file_states_needs_no_option(title, scale):
    reading = read(f'"{title}"\nexpert,A,B,C\ne1,1,2,3\ne2,2,1,3')
    assert (reading.values, reading.scale) == ("scores", scale)


@pytest.mark.parametrize(
    ("text", "choice", "first"),
    [
        ("expert,A,B,C\ne1,3,3,2\ne2,2,3,3", "values", {"values": "ranks"}),
        ("expert,A,B,C\ne1,8,3,5", "scale", {"scale": "1,9"}),
        ("Points given\nexpert,A,B,C\ne1,1,2,3", "values", {"values": "ranks"}),
        ("Rank them (1 = worst)\nexpert,A,B,C\ne1,1,2,3", "values", {"values": "ranks"}),
        ("Rank them (3 = best)\nexpert,A,B,C\ne1,1,2,3", "values", {"values": "ranks"}),
        ("Rate 1-5 where 1 is best\nexpert,A,B\ne1,4,4", "scale", {"scale": "5,1"}),
        ("expert,A vs B,B vs C\ne1,0,2\ne2,1,2", "scale", {"scale": "0,2"}),
        ("expert,A vs B,B vs C\ne1,0.5,7\ne2,0.2,0.25", "values", {"values": "ratios"}),
        ("expert,A vs B,B vs C\ne1,1/3,1/2", "values", {"values": "ratios"}),
        ("expert,Cost - A,Cost - B,Speed - A,Speed - B\ne1,1,2,2,1", "columns", {"columns": "2-3"}),
    ],
)
def test_what_could_mean_two_things_is_asked_and_every_candidate_works(text, choice, first):
    with pytest.raises(ChoiceNeeded) as raised:
        read(text)
    assert (raised.value.choice, raised.value.candidates[0].choices) == (choice, first)
    for candidate in raised.value.candidates:
        assert read(text, **candidate.choices).experts[0] == "e1"


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        ("T\n\nexpert,A,B,C\ne1,1,2,3\ne2,1,x,3", {}, "row 5, column 3: 'x' is not a number"),
        ("expert,A,B,C\ne1,1,2,x\ne2,1,2,3\ne3,1,2,y", {}, "row 2, column 4: 'x'"),
        ("expert,A,B,C\ne1,1,2,9", {"values": "ranks"}, "column 4: '9' is not a rank from 1 to 3"),
        ("expert,A,B\ne1,0,1", {"values": "ranks"}, "column 2: '0' is not a rank"),
        ("expert,A,B\ne1,11,2", {"scale": "0,10"}, "row 2, column 2: '11' is not on the scale"),
        ("expert,A,B\ne1,8/10,2", {"scale": "0,10"}, "'8/10' is a fraction"),
        (
            "expert;A;B\ne1;1.250;900",
            {"scale": "0,2000"},
            "'1.250' could be a decimal or thousands",
        ),
        ("expert,A,B\ne1,1,2\nE1,2,1", {}, "row 3, column 1: 'e1' has already answered in row 2"),
        ("expert,A,B\ne1,1,2\n,2,1", {}, "row 3, column 1: the empty cell"),
        ("expert,A,a\ne1,1,2", {}, "row 1, column 3: 'a' is the heading of an earlier column"),
        ("expert,A vs B,B vs C\ne1,0,5,0,7", {}, "row 2, column 4: '0' has no heading"),
        ("expert,A,B,C\ne1,1,2,3\ne2;1;2;3", {}, "row 3, column 1: 'e2;1;2;3' is not split"),
        ("expert,A vs B,A v C,B vs C\ne1,1,1,1", {}, "column 3: 'A v C' should name two"),
        ("expert,A vs B,B vs C,A v C\ne1,1,1,1", {}, "column 4: 'A v C' should name two"),
        ("expert,a,b,preference\ne1,A,B,1.7", {}, "row 2, column 4: '1.7' is not a preference"),
        ("expert,a,b,preference\ne1,A,B,1\ne1,A,B,0", {}, "row 3, column 4: '0' contradicts"),
        ("expert,a,b,preference\ne1,A,a,0.9", {}, "row 2, column 3: 'a' is compared with itself"),
        ("expert,ranking\ne1,A>B>A", {}, "row 2, column 2: 'A>B>A' names an alternative twice"),
        ("who,q\ne1,A;B;C\ne2,B;A;C\ne3,A;Bx;C", {}, "row 4, column 2: 'A;Bx;C' has 'Bx'"),
        ("Ann,A>B>C\nBo,B>A>C", {}, "row 1, column 2: 'A>B>C' is a ranking"),
        ("e1,1,2,3\ne2,2,1,3", {}, "row 1: .* holds numbers where the headings should be"),
        ("option,Ann,Bo\nA,1,2\nB,2,1", {}, "transpose"),
        ("from,to,trust\ne1,e2,1", {}, "headings of trust"),
        ("expert,A,B\ne1,1,2", {"columns": "2-9"}, "no column 9"),
        ("expert,A,B\ne1,1,2", {"values": "ratios"}, "ranks or scores, not ratios"),
        ("expert,A,B\ne1,1,2", {"values": "ranks", "scale": "1,2"}, "ranks have no scale"),
    ],
)
def test_what_is_wrong_is_named_with_its_place(text, choices, message):
    with pytest.raises(InputError, match=f"^f.csv: .*{message}"):
        read(text, **choices)


def test_other_cells_show_whether_a_mark_separates_thousands():
    given = answers("expert;A;B\ne1;1.250;12,5", scale="0,2000")
    assert given["e1"]["scores"] == {"A": 1250, "B": 12.5}


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("expert,A,B\ne1,1,2\ne2,n/a,n/a", "no answer, or only one score: e2"),
        ("expert,A,B\ne1,1,2\nAverage,1,2", "Rows left out, as they hold no expert's answer"),
        ("expert,team,A,B\ne1,North,1,2", "not read: 2 (team)"),
        ("expert,A,B,C\ne1,1,2,", "nobody judged them: C"),
        ("expert,A,B\ne1,1,2", "read as ranks"),
        ("who,1st,2nd\n1,Boats,Medics\n2,Boats,Medics\n3,Medics,Boats\n4,Boat,Medics", "'Boat'"),
    ],
)
def test_nothing_is_left_out_or_concluded_in_silence(text, note):
    assert note in notes(text)


def test_a_column_of_rounds_makes_a_meeting_with_reasons():
    text = "round,expert,A,B,reason\n2,e1,2,1,The road is open\n1,e1,1,2,\n1,e2,2,1,"
    first, second = read(text).panel.rounds
    assert list(first.answers) == ["e1", "e2"]
    assert second.answers == {"e1": {"ranking": ["B", "A"], "reason": "The road is open"}}
