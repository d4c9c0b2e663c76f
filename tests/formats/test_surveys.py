"""Exports laid out as each survey tool writes them."""

from datetime import date

import pytest

from tests.support.files import EXAMPLES, answers, as_csv, doubt, offered, read, workbook


def test_google_forms_grids_are_questions_of_their_own():
    data = (EXAMPLES / "survey.csv").read_bytes()
    assert offered(data)[:2] == [{"columns": "3-5"}, {"columns": "6-7", "scale": "1,5"}]
    ranks, scores = read(data, columns="3-5"), read(data, columns="6-7", scale="1,5")
    assert (ranks.panel.title, len(ranks.questions)) == ("Rank the plans", 2)
    assert ranks.panel.rounds[0].answers["Expert 3"] == {
        "ranking": ["Shelter", "Evacuate", "Sandbag"]
    }
    assert (scores.scale, scores.alternatives) == ((1, 5), ("School", "Stadium"))


def test_a_google_grid_may_have_places_for_rows():
    text = "Timestamp,Email Address,Plans [1st choice],Plans [2nd choice]\n1/2/2026,a@x.org,B,A"
    reading = read(text)
    assert reading.panel.rounds[0].answers == {"a@x.org": {"ranking": ["B", "A"]}}
    assert reading.emails == {"a@x.org": "a@x.org"}


def test_worded_ratings_are_scores_and_a_lone_question_is_not_an_alternative():
    text = (
        "Timestamp,Age,Years in post,It will work [A],It will work [B]\n"
        "1/2/2026,41,7,Strongly agree,disagree"
    )
    assert answers(text, scale="5,1")["e1"]["scores"] == {"A": 1, "B": 4}
    assert answers(text, scale="1,5") == {"e1": {"scale": [1, 5], "scores": {"A": 5, "B": 2}}}


def test_of_two_responses_under_one_name_either_or_both_may_count():
    text = "Timestamp,Your full name,A,B\n2026-03-02,Ann,1,2\n2026-03-03,Bo,1,2\n2026-03-04,ann,2,1"
    assert offered(text) == [{"repeats": "last"}, {"repeats": "first"}, {"repeats": "all"}]
    assert answers(text, repeats="last")["Ann"] == {"ranking": ["B", "A"]}
    assert answers(text, repeats="first")["Ann"] == {"ranking": ["A", "B"]}
    assert "left out" in " ".join(read(text, repeats="last").panel.notes)
    assert read(text, repeats="all").experts == ("Ann", "Bo", "Ann (2)")


def test_namesakes_are_told_apart_by_their_addresses():
    reading = read("name,Work address,A,B\nAnn,a@x.org,1,2\nAnn,b@x.org,2,1")
    assert reading.emails == {"Ann": "a@x.org", "Ann (2)": "b@x.org"}


def test_microsoft_forms_rankings_are_told_from_ticked_boxes():
    day = date(2026, 3, 2)
    rows = [
        ["ID", "Start time", "Completion time", "Email", "Name", "Skills", "Which first?"],
        [1, day, day, "anonymous", None, "Aid;Radio;", "Boats, large;Medics;Scouts;"],
        [2, day, day, "anonymous", None, "Aid;Radio;", "Scouts;Boats, large;Medics;"],
        [3, day, day, "anonymous", None, "Radio;", "Medics;Scouts;Boats, large;"],
    ]
    reading = read(workbook(hidden=["_1"], Sheet1=[], _1=[["code"]], Form1=rows), "f.xlsx")
    assert reading.panel.rounds[0].answers["2"] == {"ranking": ["Scouts", "Boats, large", "Medics"]}


QUALTRICS = [
    [
        "StartDate",
        "Status",
        "Progress",
        "ResponseId",
        "Q1_1",
        "Q1_4",
        "Q1_2",
        "Q1_2_TEXT",
        "Q2_1",
        "Q2_2",
        "Q3",
    ],
    ["Start Date", "Response Type", "Progress", "Response ID"]
    + [
        f"Which first?\n\nDrag them. - {name}"
        for name in ("A - north", "B", "Other", "Other - Text")
    ]
    + ["Rate from 0 to 10 - X", "Rate from 0 to 10 - Y", "Age"],
    [
        f'{{"ImportId":"{code}"}}'
        for code in [
            "startDate",
            "status",
            "progress",
            "_recordId",
            "QID1_1",
            "QID1_2",
            "QID1_3",
            "QID1_3_TEXT",
            "QID2_1",
            "QID2_2",
            "QID3",
        ]
    ],
    ["2026-03-02", "Survey Preview", 100, "R_0", 1, 2, 3, "", 1, 1, 30],
    ["2026-03-02", "IP Address", 100, "R_1", 2, 1, -99, "", 0, 7, 41],
    ["2026-03-02", "IP Address", 100, "R_2", 3, 2, 1, "Dig", 9, 9, 52],
    ["2026-03-02", "IP Address", 10, "R_3", "", "", "", "", "", "", ""],
]


@pytest.mark.parametrize("rows", [QUALTRICS, QUALTRICS[:2] + QUALTRICS[3:]], ids=["csv", "excel"])
def test_qualtrics_is_read_with_two_or_three_header_rows(rows):
    text = as_csv(rows)
    assert {choices["columns"] for choices in offered(text)} == {"5-7", "9-10"}
    expected = {
        "R_1": {"ranking": ["B", "A - north"]},
        "R_2": {"ranking": ["Other", "B", "A - north"]},
    }
    assert (
        answers(text, columns="5-7", values="ranks")
        == answers(text, columns="5-8", values="ranks")
        == expected
    )
    assert answers(text, columns="5-6", values="ranks")["R_2"] == {"ranking": ["B", "A - north"]}
    assert answers(text, columns="9-10", scale="0,10")["R_1"] == {
        "scale": [0, 10],
        "scores": {"X": 0, "Y": 7},
    }
    said = " ".join(read(text, columns="5-7", values="ranks").panel.notes)
    assert "preview" in said
    assert "R_3" in said


def test_surveymonkey_has_its_options_in_the_second_row():
    text = (
        "Respondent ID,Collector ID,Start Date,First Name,Last Name,Rank the years,,,Team,Why\n"
        ",,,,,2030,2040,2050,Response,Open-Ended Response\n"
        "1.18E+11,44,03/02/2026,Ann,Lee,2,3,1,North,\n"
        "1.18E+11,44,03/02/2026,Bo,Ng,1,N/A,2,South,\n"
    )
    assert answers(text, values="ranks") == {
        "Ann Lee": {"ranking": ["2050", "2030", "2040"]},
        "Bo Ng": {"ranking": ["2030", "2050"]},
    }


def test_a_workbook_with_two_panels_asks_for_the_sheet():
    data = workbook(
        Cover=[["Flood survey"]],
        May=[["expert", "A", "B"], ["e1", 1, 2]],
        June=[["expert", "A", "B"], ["e1", 2, "x"], ["e2", 2, 1]],
    )
    assert [choices["sheet"] for choices in offered(data)][:2] == ["May", "June"]
    assert "sheet 'June', row 2, column 3: 'x'" in str(doubt(data, sheet="june"))
