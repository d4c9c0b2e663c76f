"""The exports of a meeting of several questions, about a dam at risk."""

import io
import re
from copy import deepcopy

import httpx
import openpyxl

from decisions.reports.exports import EXPORTS
from tests.reports.dam import DIALYSIS, DRAWDOWN, EVACUATE, GROUPS, ORDERS, ROAD, WAIT
from tests.reports.reading import csv_tables, pdf_text, text_of, words_in
from tests.support.services import eventually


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
