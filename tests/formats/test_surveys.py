"""Exports laid out as each survey tool writes them."""

import csv
import io
from datetime import date

import pytest

from decisions.formats.choices import ChoiceNeeded
from decisions.method.errors import InputError
from tests.support.files import EXAMPLES, answers, read, workbook


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def candidates(data, **choices):
    with pytest.raises(ChoiceNeeded) as raised:
        read(data, **choices)
    return [candidate.choices for candidate in raised.value.candidates]


def test_google_forms_grids_say_what_their_numbers_are():
    data = (EXAMPLES / "survey.csv").read_bytes()
    assert candidates(data) == [{"columns": "3-5"}, {"columns": "6-7"}]
    ranks, scores = read(data, columns="3-5"), read(data, columns="6-7")
    assert (ranks.source, ranks.panel.title, len(ranks.questions)) == (
        "Google Forms",
        "Rank the plans",
        2,
    )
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
    assert answers(text) == {"e1": {"scale": [1, 5], "scores": {"A": 5, "B": 2}}}


def test_two_responses_under_one_name_are_both_kept_with_a_note():
    reading = read("Timestamp,Name,Q [A],Q [B]\nt1,Ann,1,2\nt2,ann,2,1\nt3,,1,2")
    assert reading.experts == ("Ann", "ann (2)", "Response (3)")
    assert "2 responses" in " ".join(reading.panel.notes)


def test_microsoft_forms_rankings_are_told_from_ticked_boxes():
    day = date(2026, 3, 2)
    rows = [
        ["ID", "Start time", "Completion time", "Email", "Name", "Skills", "Which first?"],
        [1, day, day, "anonymous", None, "Aid;Radio;", "Boats, large;Medics;Scouts;"],
        [2, day, day, "anonymous", None, "Aid;Radio;", "Scouts;Boats, large;Medics;"],
        [3, day, day, "anonymous", None, "Radio;", "Medics;Scouts;Boats, large;"],
    ]
    reading = read(workbook(hidden=["_1"], Sheet1=[], _1=[["code"]], Form1=rows), "f.xlsx")
    assert reading.source == "Microsoft Forms"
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
    assert candidates(text) == [{"columns": "5-7"}, {"columns": "9-10"}]
    expected = {
        "R_1": {"ranking": ["B", "A - north"]},
        "R_2": {"ranking": ["Other", "B", "A - north"]},
    }
    assert answers(text, columns="5-7") == answers(text, columns="5-8") == expected
    assert answers(text, columns="5-6")["R_2"] == {"ranking": ["B", "A - north"]}
    assert answers(text, columns="9-10")["R_1"] == {"scale": [0, 10], "scores": {"X": 0, "Y": 7}}
    said = " ".join(read(text, columns="5-7").panel.notes)
    assert "preview" in said
    assert "R_3" in said
    with pytest.raises(InputError, match="span different questions: 5-7 and 9-10"):
        read(text, columns="5-10")


def test_surveymonkey_has_its_options_in_the_second_row():
    text = (
        "Respondent ID,Collector ID,Start Date,First Name,Last Name,Rank the years,,,Team,Why\n"
        ",,,,,2030,2040,2050,Response,Open-Ended Response\n"
        "1.18E+11,44,03/02/2026,Ann,Lee,2,3,1,North,\n"
        "1.18E+11,44,03/02/2026,Bo,Ng,1,N/A,2,South,\n"
    )
    assert read(text).source == "SurveyMonkey"
    assert answers(text) == {
        "Ann Lee": {"ranking": ["2050", "2030", "2040"]},
        "Bo Ng": {"ranking": ["2030", "2050"]},
    }


def test_a_workbook_with_two_panels_asks_for_the_sheet():
    data = workbook(
        Cover=[["Flood survey"]],
        May=[["expert", "A", "B"], ["e1", 1, 2]],
        June=[["expert", "A", "B"], ["e1", 2, "x"], ["e2", 2, 1]],
    )
    assert [choices["sheet"] for choices in candidates(data)] == ["May", "June"]
    with pytest.raises(InputError, match="sheet 'June', row 2, column 3: 'x'"):
        read(data, sheet="june")
