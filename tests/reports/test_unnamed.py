"""An export without names."""

import json
import re

import pytest

from decisions.kinds.choose.recorded import analysis_of, panel_of
from decisions.method.panel import Panel, RoundInput
from decisions.method.rounds import play
from decisions.reports.exports import EXPORTS
from decisions.reports.facts import Minutes
from decisions.reports.from_panel import record_of_panel
from decisions.reports.record import first_difference, read_record, record_bytes, unnamed
from tests.released.frozen import archive
from tests.reports.reading import csv_tables, words_in
from tests.support.clients import Meeting


def by_pseudonym(record):
    """What the room saw, in a form that owes nothing to ids or their order."""
    who = {seat["id"]: seat["pseudonym"] for seat in record["meeting"]["seats"]}
    return [
        {
            **{name: each[name] for name in ("scores", "collective", "verdict", "backing")},
            **{
                name: {who[seat]: value for seat, value in each[name].items()}
                for name in ("weights", "advice", "conduct")
            },
            "clusters": [set(map(who.get, members)) for members in each["clusters"]],
        }
        for each in record["analysis"]["rounds"]
    ]


def test_it_has_new_keys_everywhere_and_the_very_same_results(record):
    detail = {"seat": "seat01", "into": "seat02", "others": [{"seat": "seat03"}]}
    record["log"].append(record["log"][-1] | {"event": "a_later_event", "detail": detail})
    data = record_bytes(unnamed(record))
    assert not re.search(rb"seat\d\d", data)
    assert first_difference(keyed := read_record(data)) is None
    assert by_pseudonym(keyed) == by_pseudonym(record)
    assert keyed["analysis"]["insight"]["sentences"] == record["analysis"]["insight"]["sentences"]
    assert record_bytes(unnamed(record)) == record_bytes(unnamed(keyed)) == data


@pytest.mark.parametrize("orders", [["ABC", "CBA"], ["CBA", "ABC"], ["ABC", "BCA", "CAB"]])
def test_camps_that_mirror_each_other_keep_their_clusters_but_not_their_order(orders):
    answers = {
        f"row {row:02}": {"ranking": list(order), "reason": f"Row {row:02}"}
        for row, order in enumerate(orders * 6)
    }
    record = record_of_panel(Panel("T", (RoundInput(tuple("ABC"), answers),)))
    keyed = read_record(record_bytes(unnamed(record)))
    assert first_difference(keyed) is None
    assert by_pseudonym(keyed) == by_pseudonym(record)
    answered = keyed["analysis"]["rounds"][0]["answered"]
    rows = [keyed["panel"]["rounds"][0][seat]["reason"] for seat in answered]
    assert answered == sorted(answered)
    assert rows != sorted(rows)


def test_results_that_this_release_computes_otherwise_are_keyed_all_the_same(record):
    record["analysis"]["rounds"][1]["collective"][0][1] += 0.01
    record["meeting"]["seats"].reverse()
    keyed = unnamed(record)
    assert not re.search(rb"seat\d\d", record_bytes(keyed))
    assert by_pseudonym(keyed) == by_pseudonym(record)
    assert all(each["answered"] == sorted(each["answered"]) for each in keyed["analysis"]["rounds"])
    assert EXPORTS["report.html"].build(keyed)


def test_a_meetings_exports_tell_neither_who_is_who_nor_who_came_first(site, meeting):
    rows = "".join(f"Crew {row},1,2,3,Row {row:02}\n" for row in range(14))
    survey = f"expert,Boats,Medics,Scouts,reason\n{rows}".encode()
    meeting.call("POST", "/uploads/opinions", files={"file": ("Crew leader.csv", survey)})
    meeting.call("PUT", "/door", {"locked": True})
    namesakes = [meeting.join("Medic"), meeting.join("medic")]
    for expert in namesakes:
        meeting.call("POST", f"/seats/{expert.id}/admit")
        meeting.call("PUT", f"/seats/{expert.id}/rounds/1/answer", {"ranking": ["Medics"]})
    namesakes[0].call("PUT", "/trust", {namesakes[1].id: 0.9})
    meeting.close()

    by_seat, exported = meeting.record(), meeting.export("record.json")
    roster = meeting.call("GET", "/seats")["seats"]
    assert {seat["id"] for seat in roster} == set(by_seat["panel"]["rounds"][0])
    assert not any(seat["id"].encode() in exported for seat in roster)
    assert "Crew" not in json.dumps(by_seat) + exported.decode()
    keyed = json.loads(exported)
    assert by_pseudonym(keyed) == by_pseudonym(by_seat)
    assert keyed["analysis"]["experts"] == sorted(keyed["analysis"]["experts"])
    [held] = keyed["meeting"]["rounds"]
    assert (held["entered"], held["entered_count"]) == ([], 16)
    assert {seat["status"] for seat in keyed["meeting"]["seats"]} == {"seated"}
    assert Minutes(keyed).statuses == {"seated": 2, "entered": 14}
    assert not any(entry["detail"].get("seat") for entry in keyed["log"])
    made = site.moderator().call("POST", "/records", files={"file": exported})
    assert Meeting(site.url, meeting.token, made["id"], "").export("record.json") == exported

    report = words_in(meeting.export("report.html"), "report.html")
    assert "2 seated and 14 whose answers a moderator entered or imported" in report
    assert "16 experts had their answer entered" in report
    assert not re.search("Crew|never joined", report)
    tables = csv_tables(meeting.export("tables.zip"))
    assert "entered" not in str(tables["answers"] + tables["experts"])
    named = csv_tables(meeting.export("tables.zip", names=True))
    assert sum(row["status"] == "entered" for row in named["experts"]) == 14
    tagged = {f"{seat['name']} ({seat['tag']})" for seat in roster if seat["tag"]}
    assert len(tagged) == 2
    assert tagged < {row["expert"] for row in named["answers"]}
    assert "Crew leader.csv" in str(named["log"])


def test_merged_and_left_seats_are_not_called_removed(site, meeting):
    experts = [meeting.join(name) for name in ("Medic", "Medic", "Pilot", "Diver")]
    meeting.join("Visitor").call("POST", "/leave")
    meeting.play((expert, {"ranking": ["Boats"]}) for expert in experts)
    kept = meeting.call("POST", "/merge", {"seats": [expert.id for expert in experts[:2]]})
    [double] = [expert.id for expert in experts[:2] if expert.id not in kept.values()]

    report = words_in(meeting.export("report.html", names=True), "report.html")
    assert "3 seated and 1 who left without answering Doubles 1 seat merged" in report
    assert f"merged later: Medic ({double[-4:]})." in report
    assert "This result counts 1 seat that" in words_in(meeting.export("brief.html"), ".html")
    exported = meeting.export("record.json")
    assert not any(expert.id.encode() in exported for expert in experts)
    assert b"merged_into" not in exported
    [merge] = Minutes(json.loads(exported)).questions[0].logged("seat_merged")
    assert (merge["detail"]["seat"], merge["detail"]["into"]) == (None, None)
    made = site.moderator().call("POST", "/records", files={"file": exported})
    imported = Meeting(site.url, meeting.token, made["id"], "")
    statuses = [row["status"] for row in csv_tables(imported.export("tables.zip"))["experts"]]
    assert sorted(statuses) == ["left", "merged", "seated", "seated", "seated"]
    assert "This result counts 1 seat that" in words_in(imported.export("brief.html"), ".html")
    named = meeting.export("record.json", names=True)
    made = site.moderator().call("POST", "/records", files={"file": named})
    imported = Meeting(site.url, meeting.token, made["id"], "")
    gone = imported.call("GET", "/seats", params={"show": "removed"})["seats"]
    assert sorted(bool(seat["merged"]) for seat in gone) == [False, True]


def test_reports_point_at_nobody_whom_the_room_saw():
    named = read_record(archive("sqlite")["records/eventful-named.json"])
    panel = panel_of(named["panel"], named["analysis"])
    named["analysis"] = analysis_of(panel, play(panel), ())
    for record, points in (named, True), (unnamed(named), False):
        [facts] = Minutes(record).questions
        [removal] = facts.logged("seat_removed")
        assert bool(removal["detail"]["seat"]) == points
        assert any(held["entered"] for held in facts.meeting["rounds"]) == points
        assert ("entered" in map(facts.minutes.seat_status, facts.seats)) == points
        assert facts.minutes.statuses["entered"] == 3
