import pytest

from decisions.method.errors import InputError
from tests.support.files import answers, as_csv, notes, offered, read, workbook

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
        ",,\n,expert,A,B,C\n,Ann,1,2,3\n,Bo,2,3,1",
        "expert,team,A,B,C,Total,Notes\nAnn,North,1,2,3,6,\nBo,South,2,3,1,6,late\nMean,,1.5,2.5,2",
        "expert,A,B,C\n,-,-,-\nAnn,1,2,3\nexpert,A,B,C\nBo,2,3,1\nCy",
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
        "Flood panel\nexpert,a,b,preference\nAnn,A,B,0.7\nAnn,B,C,0.25\nBo,A,B,1",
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
    assert read("expert,Road - north,Road - south,Wait\ne1,1,2,3").alternatives[0] == "Road - north"


def test_a_first_column_of_numbers_is_told_from_an_alternative():
    assert read("A,B\n3,8\n5,2\n9,4", scale="0,10").alternatives == ("A", "B")
    assert list(answers("Lfd,A,B\n70,1,2\n8,2,1", name_column="1")) == ["70", "8"]
    assert list(answers("Lfd,A,B\n7,1,2\n8,2,1\n9,1,2", columns="2-3")) == ["7", "8", "9"]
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
    either = answers("expert,A or B?,A or C?,B or C?\ne1,A,A,C\ne2,B,A,No preference")
    assert either["e2"] == {"pairs": [["A", "B", 0], ["A", "C", 1], ["B", "C", 0.5]]}
    assert answers("expert,a,b,winner\ne1,A,B,B")["e1"] == {"pairs": [["A", "B", 0]]}
    given = answers("expert,A vs B,B vs C,A vs C\ne1,a,C,Equal")
    assert given["e1"] == {"pairs": [["A", "B", 1], ["B", "C", 0], ["A", "C", 0.5]]}


@pytest.mark.parametrize(
    "text",
    [
        "Flood plans\nExported,3 May\n\n EXPERT , A , B , C \n,,,\nAnn,1,2,3\n\nBo,2,3,1\n",
        "expert,Rank the plans,,\n,A,B,C\nAnn,1,2,3\nBo,2,3,1",
        "id,name,Rank the plans - A,Rank the plans - B,Rank the plans - C\n1,Ann,1,2,3\n2,Bo,2,3,1",
        "Code,Q1_1,Q1_2,Q1_3\nWho is this?,Rank - A,Rank - B,Rank - C\nAnn,1,2,3\nBo,2,3,1",
    ],
)
def test_titles_and_questions_are_told_from_the_options(text):
    assert answers(text, values="ranks") == RANKED


MATRICES = {
    "Ann": {"pairs": [["A", "B", 0.8], ["B", "A", 0.2], ["B", "C", 0.6], ["C", "B", 0.4]]},
    "Bo": {"pairs": [["A", "C", 0.9], ["C", "A", 0.1]]},
}
FIRST = [["A", 0.5, 0.8, "~"], ["B", 0.2, 0.5, 0.6], ["C", "", 0.4, 0.5]]
SECOND = [["A", 0.5, "", 0.9], ["B", "", 0.5, ""], ["C", 0.1, "-", 0.5]]
TOP = ["", "A", "B", "C"]


@pytest.mark.parametrize(
    "data",
    [
        as_csv([["Ann"], TOP, *FIRST, [], ["Bo"], TOP, *SECOND]),
        as_csv([["Ann", *TOP[1:]], *FIRST, ["Bo", *TOP[1:]], *SECOND]),
        as_csv(
            [["who", "row", *TOP[1:]], *(["Ann", *r] for r in FIRST), *(["Bo", *r] for r in SECOND)]
        ),
        as_csv(
            [
                ["who", *TOP[1:]],
                *(["Ann", *r[1:]] for r in FIRST),
                *(["Bo", *r[1:]] for r in SECOND),
            ]
        ),
        workbook(Cover=[["A survey"]], Ann=[TOP, *FIRST], Bo=[TOP, *SECOND]),
    ],
    ids=["titled", "corners", "named rows", "no side", "sheets"],
)
def test_a_matrix_for_each_expert_is_read_with_its_gaps(data):
    assert answers(data) == MATRICES


def test_matrices_without_names_are_numbered_and_may_hold_ratios():
    bare = answers(as_csv(row[1:] for row in (*FIRST, *SECOND)))
    assert bare["e2"] == {"pairs": [["1", "3", 0.9], ["3", "1", 0.1]]}
    given = answers(",A,B,C\nA,1,3,5\nB,1/3,1,\nC,1/5,,1")["e1"]["ratios"]
    assert given == [["A", "B", 3], ["A", "C", 5], ["B", "A", 1 / 3], ["C", "A", 0.2]]


def test_a_matrix_whose_two_directions_disagree_is_not_read_unasked():
    assert {"scale": "1,0"} in offered(",A,B,C\nA,,0.9,0.8\nB,0.9,,0.1\nC,0.7,0.2,")


def test_a_question_over_named_winners_may_ask_for_the_worse():
    text = "expert,Which is worse? [A vs B],Which is worse? [B vs C]\ne1,B,C"
    better, worse = (answers(text, **choices)["e1"]["pairs"] for choices in offered(text))
    assert (better, worse) == ([["A", "B", 0], ["B", "C", 0]], [["A", "B", 1], ["B", "C", 1]])


def test_ticks_may_be_read_as_a_tie_for_first():
    text = "expert,A,B,C\ne1,x,,x\ne2,,x,x\ne3,x,x,"
    [choices] = offered(text)
    assert answers(text, **choices)["e1"] == {"ranking": [["A", "C"]]}


def test_signed_ratios_run_whichever_way_is_declared():
    text = "id,A_B,A_C,B_C\n1,-4,1,2"
    assert answers(text, values="ratios", scale="9,-9")["1"] == {
        "ratios": [["A", "B", 4], ["A", "C", 1], ["B", "C", 0.5]]
    }
    assert answers(text, values="ratios", scale="-9,9")["1"]["ratios"][0] == ["A", "B", 0.25]


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("expert,criterion,A,B\nAnn,Cost,4,2\nAnn,Speed,1,5", {}),
        ("expert,option,Cost,Speed\nAnn,A,4,1\nAnn,B,2,5", {}),
        (
            "expert,criterion,option,score\nAnn,Cost,A,4\nAnn,Cost,B,2\nAnn,Speed,A,1\nAnn,Speed,B,5",
            {},
        ),
        ("name,Cost [A],Cost [B],Speed [A],Speed [B]\nAnn,4,2,1,5", {"columns": "2-5"}),
        ("Wer,Ziel,A,B\nAnn,Cost,4,2\nAnn,Speed,1,5", {"roles": "2=criterion"}),
    ],
)
def test_criteria_read_alike_in_every_layout(text, choices):
    [given] = read(text, scale="1,5", **choices).panel.rounds
    rated = {"Cost": {"A": 4, "B": 2}, "Speed": {"A": 1, "B": 5}}
    assert given.answers == {"Ann": {"scale": [1, 5], "criteria": rated}}
    assert [criterion["name"] for criterion in given.settings.criteria] == ["Cost", "Speed"]


def test_ratings_keep_cannot_judge_apart_from_unanswered_and_bring_their_groups():
    items = [f"Statement {n}" for n in range(60)]
    rows = [["expert", "Agency", *items], ["e1", "Fire", "unsure", "", *[2] * 58]]
    reading = read(as_csv(rows), values="ratings", scale="9,1", blank="unsure", group_column="2")
    [given] = reading.rated.rounds
    assert given.answers["e1"]["ratings"] == {items[0]: None, **dict.fromkeys(items[2:], 8)}
    assert (given.groups, list(given.settings.scale)) == ({"e1": "Fire"}, [1, 9])


def test_a_column_for_each_expert_is_read_across():
    assert answers("option,Ann,Bo\nA,1,2\nB,2,3\nC,3,1") == RANKED


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        (
            "T\n\nexpert,A,B,C\ne1,1,2,3\ne2,1,x,3\ne3,3,2,1",
            {},
            "row 5, column 3: 'x' is not a number",
        ),
        ("expert,A,B,C\ne1,1,2,x\ne2,1,2,3\ne3,1,2,y", {}, "row 2, column 4: 'x'"),
        ("expert,A,B,C\ne1,1,2,9", {"values": "ranks"}, "column 4: '9' is not a rank from 1 to 3"),
        ("expert,A,B\ne1,0,1", {"values": "ranks"}, "column 2: '0' is not a rank"),
        ("expert,A,B\ne1,11,2", {"scale": "0,10"}, "row 2, column 2: '11' is not on the scale"),
        ("expert,A,B\ne1,8/10,2", {"scale": "0,10"}, "'8/10' is not a number"),
        (
            "expert;A;B\ne1;1.250;900",
            {"scale": "0,2000"},
            "'1.250' could be a decimal or thousands",
        ),
        ("expert,A,a\ne1,1,2", {}, "row 1, column 3: 'a' is the heading of an earlier column"),
        ("expert,A vs B,B vs C\ne1,0,5,0,7", {}, "row 2, column 4: '0' has no heading"),
        ("expert,A,B,C\ne1,1,2,3\ne2;1;2;3", {}, "row 3, column 1: 'e2;1;2;3' is not split"),
        ("expert,A vs B,A v C,B vs C\ne1,1,1,1", {}, "column 3: 'A v C' should name two"),
        ("expert,A vs B,B vs C,A v C\ne1,1,1,1", {}, "column 4: 'A v C' should name two"),
        ("expert,a,b,preference\ne1,A,B,1.7", {}, "'1.7' .in row 2, column 4"),
        ("expert,a,b,preference\ne1,A,B,1\ne1,A,B,0", {}, "row 3: this contradicts what 'e1' said"),
        ("expert,a,b,preference\ne1,A,a,0.9", {}, "row 2, column 4: 'A' is compared with itself"),
        ("Ann,A>B>C\nBo,B>A>C", {}, "row 1, column 2: 'A>B>C' is a ranking"),
        ("e1,1,2,3\ne2,2,1,3", {}, "row 1: .* holds numbers where the headings should be"),
        ("name,email\ne1,a@x.org", {}, "no rankings, scores or pairs"),
        ("from,to,trust\ne1,e2,1", {}, "headings of trust"),
        ("expert,A,B\ne1,1,2", {"columns": "2-9"}, "no column 9"),
        ("expert,A,B\ne1,1,2", {"values": "ratios"}, "ranks, scores or ratings, not ratios"),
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
        ("expert,A,B\ne1,1,2\nAverage,1,2", "3 ('Average')"),
        ("expert,team,A,B\ne1,North,1,2", "not read: 2 (team)"),
        ("expert,A,B,C\ne1,1,2,", "nobody answered in them: columns 4 (C)"),
        (
            "expert,ranking\n" + "".join(f"e{n},A>B\n" for n in range(5)) + "e9,A>B>A",
            "keeps its better place: e9",
        ),
        ("expert,A,B\ne1,1,2\ne2,1,n/a", "Read as no answer: 'n/a'"),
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
