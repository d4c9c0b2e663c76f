"""The report and the workbook of a question that rates each item."""

import io
import re

import pytest
from openpyxl import load_workbook

from decisions.formats.choices import ChoiceNeeded
from decisions.method.rating.rounds import RatingPanel, RatingRound
from decisions.reports.exports import EXPORTS
from decisions.reports.from_panel import record_of_panel
from decisions.reports.record import unnamed
from decisions.words import speaking
from tests.kinds.test_rating import CURFEW, DEPOT, FORD, first_round, rate
from tests.support.files import read

AT_TEN = "Set a curfew <b>at ten</b>"


def rows_of(html):
    rows = re.findall(r"<tr>(.*?)</tr>", html.decode())
    return [re.findall(r"<td[^>]*>(.*?)</td>", row) for row in rows]


def test_two_rounds_are_reported_by_item_round_and_group_with_one_rating_a_cell(site):
    meeting, experts = first_round(site)
    for expert, group in zip(experts, ["Fire"] * 3 + ["Police"] * 3, strict=True):
        meeting.call("PATCH", f"/seats/{expert.id}", {"group": group})
    meeting.close()
    meeting.call("POST", "/options/rename", {"name": CURFEW, "to": AT_TEN})
    meeting.open()
    for expert, depot in zip(experts[1:], [9, 9, 8, 8, 7], strict=True):
        rate(expert, {DEPOT: depot, AT_TEN: None if depot == 7 else 2})
    meeting.close()

    rows = rows_of(meeting.export("report.html"))
    assert [
        "2",
        "6",
        "3 · 0 · 0 · 0 · 0 · 0 · 0 · 0 · 3",
        "5 (1–9)",
        "50% / 50%",
        "divided",
    ] in rows
    assert [
        "2",
        "Police",
        "3 · 0 · 0 · 0 · 0 · 0 · 0 · 0 · 0",
        "1 (1–1)",
        "100% / 0%",
        "rejected",
    ] in rows
    assert not [row for row in rows if row[:2] == ["3b", "Fire"]], "only two of them rated it"
    assert ["3. Set a curfew", "3b. Set a curfew &lt;b&gt;at ten&lt;/b&gt;"] in rows
    # Of round 2: the flow of items, response and attrition, and the depot's stability.
    assert ["2", "0", "1", "1", "1", "1", "0", "0", "0"] in rows
    assert ["2", "6", "5", "5", "83%", "1", "17%"] in rows
    assert ["2", "2", "5 → 8.5", "3 of 5", "60%", "no"] in rows
    assert meeting.export("report.pdf").startswith(b"%PDF")

    data = meeting.export("workbook.xlsx", names=True)
    workbook = load_workbook(io.BytesIO(data))
    given, final = (list(workbook[name].values) for name in ("Ratings", "Final ratings"))
    assert given[0] == ("expert", "round", FORD, DEPOT, CURFEW, AT_TEN)
    assert ("Expert 6", 2, None, 7, None, "cannot judge") in given
    assert ("Expert 1", "Fire", 1, 8, 9, None) in final

    as_ratings = {"values": "ratings", "scale": "1,9"}
    again = read(data, "f.xlsx", sheet="Ratings", **as_ratings).rated.rounds[1]
    assert again.answers["Expert 6"]["ratings"] == {DEPOT: 7, AT_TEN: None}
    with pytest.raises(ChoiceNeeded, match="opinions in column 3"):
        read(data, "f.xlsx", sheet="Final ratings", **as_ratings)


def test_of_two_groups_of_one_size_the_same_is_left_out_in_every_language():
    """With both, the one rating from Health could be had by subtraction."""
    groups = {f"{group} {n}": group for group in ("Fire", "Police", "Health") for n in range(3)}
    answers = {expert: {"ratings": {FORD: 8}} for expert in groups}
    answers["Health 1"] = answers["Health 2"] = {"ratings": {FORD: None}}
    record = unnamed(
        record_of_panel(RatingPanel("", (RatingRound((FORD,), answers, groups=groups),)))
    )
    record["meeting"]["translations"] = {"es": {"Fire": "Rescate", "Police": "Guardia"}}
    for language, shown in ("en", "Fire"), ("es", "Rescate"):
        with speaking(language):
            rows = rows_of(EXPORTS["report.html"].build(record))
        assert [row[1] for row in rows if row[:1] == ["1"] and " · " in row[2]][-1:] == [shown]
