"""The exports of a meeting of several questions, about a dam at risk."""

import io
import re
from copy import deepcopy
from types import SimpleNamespace

import httpx
import openpyxl
import pytest

from decisions.reports.exports import EXPORTS
from decisions.reports.record import read_record
from tests.reports.reading import csv_tables, pdf_text, text_of, words_in
from tests.support.services import eventually

DRAWDOWN, EVACUATE, SANDBAGS = "Draw down the reservoir", "Evacuate the valley", "Sandbag the crest"
PLANS = [DRAWDOWN, EVACUATE, SANDBAGS, "Grout the seep", "Close the road", "Monitor"]
CRITERIA = [{"name": "Lives", "weight": 3}, {"name": "Cost", "weight": 1}]
MEASURES = ["Sound the sirens", "Cut the power", "Close the school"]
GROUPS = ["Fire"] * 4 + ["Police"] * 3 + ["Hydrology"] * 3 + ["Utility"] * 2 + ["Council"]
ROAD = "Drawdown will flood the only evacuation road."
WAIT = "The gates stay shut until the police report the road clear."
DIALYSIS = "Two homes in the valley need power for dialysis."
ORDERS = [
    {"what": "Clear the valley by the north road", "owner": "Police", "time": "15:00"},
    {"what": "Open gates 1 and 2 to a third", "owner": "Dam operator", "time": "Once it is clear"},
]


def rated(group):
    lives = [1, 5, 4, 3, 2, 2] if group == "Hydrology" else [5, 5, 3, 2, 2, 1]
    ratings = {"Lives": lives, "Cost": [3, 2, 4, 1, 4, 5]}
    answer = {"criteria": {c: dict(zip(PLANS, r, strict=True)) for c, r in ratings.items()}}
    against = {"reason": "The bank may slip.", "about": {"against": DRAWDOWN}}
    return answer | {"scale": [1, 5]} | (against if group == "Hydrology" else {})


@pytest.fixture(scope="module")
def dam(site):
    further = [
        {"title": "Where is the shelter?", "alternatives": ["School", "Sports hall"]},
        {"title": "Which measures start now?", "alternatives": MEASURES, "kind": "rate"},
        {"title": "Who briefs the press?"},
    ]
    further[1]["settings"] = {"preset": "go-no-go"}
    meeting = site.moderator().create(
        title="Which two actions do we fund?",
        alternatives=PLANS,
        criteria=CRITERIA,
        settings={"winners": 2},
        questions=further,
    )
    experts = dict(zip(meeting.seat(len(GROUPS)), GROUPS, strict=True))
    for group in set(GROUPS):
        seats = [expert.id for expert in experts if experts[expert] == group]
        meeting.call("POST", "/grouping", {"seats": seats, "group": group})
    first, second, *_ = experts
    meeting.call("PUT", "/questions/4/skipped", {"skipped": True})

    meeting.play((expert, rated(group)) for expert, group in experts.items())
    first.call("POST", "/objections", {"text": ROAD, "option": DRAWDOWN})
    [raised] = meeting.state()["objections"]
    meeting.call("PUT", f"/objections/{raised['id']}/response", {"text": WAIT})
    decided = {"choice": [DRAWDOWN, EVACUATE], "reason": "The seep has doubled since noon."}
    meeting.call("POST", "/decision", decided | {"actions": ORDERS, "review": "At 18:00"})
    second.call("PUT", "/dissent", {"text": "Too slow for the lower farms.", "question": 1})

    meeting.call("PUT", "/questions/2/suggesting", {"suggesting": True})
    first.call("POST", "/suggestions", {"text": "The old barracks"})
    [alike] = meeting.call("GET", "/questions/2/suggestions")["alike"]
    meeting.call("POST", "/suggestions/decline", {"ids": [alike["suggestions"][0]["id"]]})
    meeting.play(
        (expert, {"ranking": ["Sports hall" if group == "Utility" else "School"], "reason": "Dry."})
        for expert, group in experts.items()
    )
    opening = {"what": "Open the hall for 400", "owner": "Council", "time": "14:45"}
    moved = {"choice": "Sports hall", "reason": "The school has no generator."}
    meeting.call("POST", "/decision", moved | {"actions": [opening]})

    meeting.play(
        (expert, {"ratings": dict(zip(MEASURES, (1, int(group != "Police"), 0), strict=True))})
        for expert, group in experts.items()
    )
    second.call("POST", "/objections", {"text": DIALYSIS})
    meeting.call("POST", "/decision", {"choice": MEASURES[:2], "reason": "Both are quick."})
    meeting.call("POST", "/addenda", {"text": "The dam held.", "question": 1})
    named, unnamed = (read_record(meeting.export("record.json", names=n)) for n in (True, False))
    return SimpleNamespace(meeting=meeting, expert=first, named=named, unnamed=unnamed)


def test_the_brief_gives_every_questions_orders_on_one_page(dam):
    text = pdf_text(EXPORTS["brief.pdf"].build(dam.unnamed))
    assert text.count("\f") == 1
    _top, funding, shelter, measures, press = re.split(r"Question \d: ", " ".join(text.split()))
    for expected in (
        f"{DRAWDOWN} {EVACUATE} The seep has doubled since noon.",
        *(" ".join(order.values()) for order in ORDERS),
        f"“{ROAD}” (about “{DRAWDOWN}”) Response {WAIT}",
        "10 of 13 prefer",
        "Hydrology differs: 3 of 3 prefer",
        "1 expert recorded dissent. “Too slow for the lower farms.”",
        "Review At 18:00",
        "The dam held.",
    ):
        assert funding.count(expected) == 1, expected
    assert "departs" not in funding + measures
    assert "departs from the ranking, which put School first" in shelter
    assert f"Safety objection, not answered: “{DIALYSIS}”" in measures
    assert "“Cut the power” (10 for, 3 against, of 13)" in measures
    assert "Police differs: alone, it would reject “Cut the power”" in measures
    assert "skipped" in press
    assert "%" not in text


def test_the_brief_counts_a_tie_tells_of_an_unjudged_option_and_blames_nobody_for_a_void(site):
    meeting = site.moderator().create(alternatives=["North road", "Ridge track"])
    experts = meeting.seat(4)
    meeting.play(
        (e, {"ranking": [["North road", "Ridge track"][n % 2]]}) for n, e in enumerate(experts)
    )
    assert "The tie 2 of 4 prefer “" in words_in(meeting.export("brief.pdf"), "brief.pdf")
    meeting.open()
    for expert in experts:
        expert.answer({"hold": True})
    meeting.call("POST", "/options", {"name": "Railway"})
    meeting.close()
    meeting.open()
    meeting.decide("North road")
    text = words_in(meeting.export("brief.pdf"), "brief.pdf")
    assert "4 experts had not judged an added option" in text
    assert "voided" not in text


def test_a_wordy_meeting_still_fits_one_page(dam):
    record = deepcopy(dam.unnamed)
    for question in record["other_questions"]:
        decision = question["meeting"]["decision"]
        decision["reason"] += " More rain is forecast, and crews cannot work after dark." * 2
        decision |= {"actions": ORDERS + ORDERS[:1], "review": "At once if the seep runs muddy"}
    assert pdf_text(EXPORTS["brief.pdf"].build(record)).count("\f") == 1


def test_small_groups_are_only_in_exports_with_names(dam):
    for name in "brief.html", "report.html", "tables.zip":
        assert "Utility" in text_of(dam.named, name)
        assert "Utility" not in text_of(dam.unnamed, name)


def test_a_seats_brief_has_the_orders_but_nothing_that_was_said_in_confidence(site, dam):
    def page():
        cookies = {f"seat_{dam.meeting.id}": dam.expert.token}
        reply = httpx.get(f"{site.url}/m/{dam.meeting.id}/brief", cookies=cookies)
        return reply.status_code == 200 and reply.content

    text = words_in(eventually(page), "brief.html")
    for told in ORDERS[0]["what"], "Hydrology differs", "1 was raised", "Cut the power":
        assert told in text
    for kept in ROAD, WAIT, DIALYSIS, "lower farms", "Utility", "Police differs":
        assert kept not in text


def test_the_report_tells_of_each_question_and_counts_its_rounds_from_one(dam):
    text = text_of(dam.named, "report.html")
    for expected in (
        "Who briefs the press? 0 skipped",
        "Lives (weight 3) · Cost (weight 1)",
        "Verdict from Heads",
        "The room disagrees most about Lives.",
        "Cost alone",
        f"Reasons against “{DRAWDOWN}” (3) The bank may slip.",
        "Reasons for School (11) Dry.",
        f"“{WAIT}”",
        "The old barracks",
        "It has not been answered.",
    ):
        assert expected in text
    assert not re.search(r"(?i)round [23]|\bdefer\b", text)
    assert "Under other weights" in text_of(dam.unnamed, "report.pdf")


def test_the_tables_say_which_question_each_row_is_about(dam):
    tables = csv_tables(EXPORTS["tables.zip"].build(dam.named))

    def cells(table, *columns):
        return [tuple(row[column] for column in columns) for row in tables[table]]

    assert cells("rounds", "question", "round", "accepted") == [
        ("1", "1", ""),
        ("2", "1", ""),
        ("3", "1", "2"),
    ]
    assert cells("agenda", "status") == [("decided",)] * 3 + [("skipped",)]
    assert cells("objections", "question", "response") == [("1", WAIT), ("3", "")]
    assert cells("actions", "question", "owner")[-1] == ("2", "Council")
    assert cells("suggestions", "text", "status") == [("The old barracks", "declined")]
    assert cells("addenda", "question", "text") == [("1", "The dam held.")]
    assert cells("answers", "against").count((DRAWDOWN,)) == 3
    assert ("Lives", EVACUATE, "5.0") in cells("criteria", "criterion", "option", "mean")
    assert list(tables["opinions-2"][0]) == ["expert", "School vs Sports hall"]
    assert len(tables["experts"]) == len(GROUPS)
    book = openpyxl.load_workbook(io.BytesIO(EXPORTS["workbook.xlsx"].build(dam.named)))
    assert ("decision", f"{DRAWDOWN}\n{EVACUATE}", 1) in book["Summary"].values
    assert b"Where is the shelter?" in EXPORTS["rankings.toc"].build(dam.named)
