"""An anonymous question, as its moderator. The walk over every route is in `test_privacy.py`."""

import json

import pytest

from decisions.reports.record import first_difference, read_record
from tests.kinds.test_rating import CURFEW, DEPOT, FORD, ITEMS, refusal
from tests.support.claims import claim
from tests.support.clients import OPTIONS, InMeeting, Meeting
from tests.support.pages import signed_in

KINDS = {"choose": OPTIONS, "rate": ITEMS}


def anonymous(site, kind="choose", **more):
    return site.moderator().create(alternatives=KINDS[kind], kind=kind, anonymous=True, **more)


def view(kind, n, **more):
    if kind == "rate":
        ratings = {FORD: 5, DEPOT: 1 + n % 2 * 8, CURFEW: 4 + n % 3}
        return {"ratings": ratings, "comments": {DEPOT: f"Reason {n}"}, **more}
    return {"ranking": OPTIONS[:: 1 - n % 2 * 2], "reason": f"Reason {n}", **more}


def play(meeting, kind, experts):
    return meeting.play((expert, view(kind, n)) for n, expert in enumerate(experts))


def imported(site, data):
    moderator = site.moderator()
    made = moderator.call("POST", "/records", files={"file": ("record.json", data)})
    return Meeting(site.url, moderator.token, made["id"], None)


def test_it_is_fixed_once_anyone_may_have_relied_on_it(site):
    meeting = site.moderator().create(suggesting=True)
    [listed] = meeting.call("GET", "/questions")
    named, hidden = listed["draft"], listed["draft"] | {"anonymous": True}
    meeting.call("PUT", "/questions/1", hidden)
    expert = meeting.join()
    assert expert.state()["anonymous"]
    assert meeting.call("GET", "/template")[0]["anonymous"]
    expert.call("POST", "/suggestions", {"text": "Rafts"})
    assert "stays anonymous" in refusal(meeting.call, "PUT", "/questions/1", named)
    meeting.call("POST", f"/rounds/{meeting.open()}/void", {"reason": "Too soon."})
    assert "fixed once a round" in refusal(meeting.call, "PUT", "/questions/1", named)
    meeting.call("PUT", "/questions/1", hidden | {"title": "Which now?"})
    assert meeting.state()["anonymous"]


def test_a_round_needs_three_opinions_of_the_experts_own(site):
    meeting = anonymous(site)
    first, second, third = experts = meeting.seat(3)
    meeting.open()
    entered = f"/seats/{third.id}/rounds/1/answer"
    assert "only its experts" in refusal(meeting.call, "PUT", entered, view("choose", 0))
    first.rank(*OPTIONS)
    second.rank(*OPTIONS)
    third.answer({"abstain": True})
    quorum = meeting.call("GET", "/quorum")
    assert (quorum["closable"], quorum["counted"], quorum["abstained"]) == (False, 3, 0)
    assert "three experts" in refusal(meeting.close)
    third.rank(*reversed(OPTIONS))
    meeting.close()

    # The opinions that stand do not make up the three.
    meeting.open(fresh_look=True)
    first.rank(*reversed(OPTIONS), reason="Only mine")
    assert "three experts" in refusal(meeting.close)
    meeting.decide()
    assert "before three experts" in experts[1].state()["round"]["voided"]
    assert "Only mine" not in json.dumps(meeting.record(names=True))


@pytest.mark.parametrize("kind", KINDS)
def test_where_nobody_stands_out_the_record_is_whole_and_verifies_and_imports(site, kind):
    meeting = anonymous(site, kind)
    experts = meeting.seat(7)
    experts[0].call("PUT", "/trust", {experts[1].id: 0.9})
    play(meeting, kind, experts[:6])
    play(meeting, kind, experts[:3])
    experts[0].call("POST", "/objections", {"text": "The ford is deep."})
    meeting.decide("Wait")
    for expert in experts[:2]:
        expert.call("PUT", "/dissent", {"text": "No."})
    for names in False, True:
        data = meeting.export("record.json", names=names)
        record = read_record(data)
        assert first_difference(record) is None
        assert record["analysis"]["experts"] == [f"anonymous-{n}" for n in range(1, 7)]
        assert not record["panel"].get("trust")
    again = imported(site, data)
    assert again.state()["result"] == meeting.state()["result"]
    assert again.state()["reasons"] == meeting.state()["reasons"]
    assert (again.state()["counts"]["seats"], again.state()["counts"]["dissenting"]) == (7, 2)
    assert first_difference(read_record(again.export("record.json"))) is None
    for format in "report.html", "tables.zip":
        assert again.export(format)


def missed_a_round(meeting, kind, experts):
    play(meeting, kind, experts)
    play(meeting, kind, experts[1:])


def missed_a_voided_round(meeting, kind, experts):
    missed_a_round(meeting, kind, experts)
    meeting.call("POST", "/rounds/2/void", {"reason": "Again."})


def is_in_a_small_group(meeting, kind, experts):
    meeting.call("POST", "/grouping", {"seats": [experts[0].id], "group": "Fire"})
    play(meeting, kind, experts)


def did_not_finish(meeting, kind, experts):
    meeting.play([*((e, view(kind, 0)) for e in experts[1:]), (experts[0], {"ratings": {FORD: 2}})])


@pytest.mark.parametrize(
    ("kind", "someone"),
    [
        ("choose", missed_a_voided_round),
        ("choose", is_in_a_small_group),
        ("rate", missed_a_round),
        ("rate", is_in_a_small_group),
        ("rate", did_not_finish),
    ],
)
def test_where_someone_stands_out_the_record_has_results_but_no_answers(site, kind, someone):
    meeting = anonymous(site, kind)
    someone(meeting, kind, meeting.seat(6))
    data = meeting.export("record.json", names=True)
    record = read_record(data)
    assert record["panel"] is None
    assert b"anonymous-" not in data
    assert record["analysis"]["rounds"][0]["counts"]["experts"] == 6
    assert record["meeting"]["rounds"][0]["reasons"]
    assert "to keep them anonymous" in first_difference(record)
    assert "to keep them anonymous" in refusal(imported, site, data)


def test_the_operator_can_give_an_inquiry_the_whole_record_and_the_log_says_so(site, tmp_path):
    meeting = anonymous(site, "rate")
    experts = meeting.seat(4)
    missed_a_round(meeting, "rate", experts)
    site.run("record", meeting.id, str(file := tmp_path / "record.json"))
    record = read_record(file.read_bytes())
    assert first_difference(record) is None
    assert list(map(len, record["panel"]["rounds"])) == [4, 3]
    assert not any(expert.id in file.read_text() for expert in experts)
    assert "operator took the whole record" in meeting.call("GET", "/log")["entries"][0]["text"]


def test_moderators_get_no_group_or_item_of_one_or_two(site):
    meeting = anonymous(site, "rate")
    experts = meeting.seat(7)
    for group, members in ("Fire", experts[:3]), ("Health", experts[3:]):
        meeting.call("POST", "/grouping", {"seats": [e.id for e in members], "group": group})
    state = meeting.play(
        (expert, {"ratings": {FORD: 8, DEPOT: 7 if n else None, CURFEW: None if n else 2}})
        for n, expert in enumerate(experts)
    )
    assert (state["few"], list(state["result"]["items"])) == ({}, [FORD, DEPOT])
    shown = [[bool(counts) for counts in group["counts"]] for group in state["by_group"]]
    assert shown == [[True, False, False]] * 2
    [result] = meeting.record(names=True)["analysis"]["rounds"]
    assert (result["items"][CURFEW]["median"], any(result["items"][CURFEW]["counts"])) == (None, 0)
    assert [list(group["items"]) for group in result["groups"].values()] == [[FORD]] * 2
    meeting.play((expert, {"ratings": {CURFEW: 8}}) for expert in experts)
    assert '<td class="short">under 3 → 8</td>' in meeting.export("report.html").decode()


def test_removing_a_seat_takes_none_of_its_words_from_any_list(site):
    meeting = anonymous(site, suggesting=True)
    experts = meeting.seat(3)
    experts[0].call("POST", "/suggestions", {"text": "Rafts"})
    before = play(meeting, "choose", experts)
    meeting.call("DELETE", f"/seats/{experts[0].id}")
    after = meeting.state()
    assert (after["reasons"], after["waiting_suggestions"]) == (before["reasons"], 1)


def test_each_new_way_into_a_seat_is_told_to_its_expert_and_logged(site):
    meeting = anonymous(site)
    linked, claimed, mailed, merged, double, untouched = meeting.seat(6)
    ticket = meeting.call("POST", f"/seats/{linked.id}/reissue")
    claim(meeting, "Expert 2")
    [waiting] = meeting.call("GET", "/namesakes")["claims"]
    meeting.call("POST", "/claims", {"claims": {waiting["id"]: claimed.id}})
    meeting.call("PATCH", f"/seats/{mailed.id}", {"email": "chair@example.org"})
    meeting.call("POST", "/merge", {"seats": [merged.id, double.id]})
    for expert in InMeeting(site.url, ticket["token"], meeting.id), claimed, mailed, merged, double:
        assert expert.state()["handed_over"]
    assert untouched.state()["handed_over"] is None
    log = meeting.call("GET", "/log")["entries"]
    assert sum("anonymous answers can be read" in line["text"] for line in log) == 4


def test_it_shares_a_record_with_a_named_question_and_no_label_with_it(site):
    meeting = site.moderator().create()
    experts = meeting.seat(4)
    play(meeting, "choose", experts)
    meeting.decide()
    criteria = [{"name": "Cost"}, {"name": "Reach"}]
    question = {"title": "Then?", "alternatives": OPTIONS, "criteria": criteria, "anonymous": True}
    meeting.call("POST", "/questions", question)
    cost = {"Cost": dict(zip(OPTIONS, (1, 3, 5), strict=True))}
    only_one = {"criteria": cost | {"Reach": {"Boats": 2}}, "scale": [1, 5]}
    others = ((expert, {"criteria": cost, "scale": [1, 5]}) for expert in experts[1:])
    state = meeting.play([(experts[0], only_one), *others])
    assert state["criteria"]["means"]["Reach"]["Boats"] is None
    meeting.decide()
    record = read_record(meeting.export("record.json"))
    [named] = record["other_questions"]
    assert (record["panel"], len(named["panel"]["rounds"][0])) == (None, 4)
    assert "All else agrees" in first_difference(record)
    assert "own answers are left out" in meeting.export("report.html", names=True).decode()
    assert experts[0].http.get(f"{site.url}/m/{meeting.id}/brief").is_success


def test_a_list_closes_only_once_three_have_finished_it(site):
    meeting = site.moderator().create(kind="rate", alternatives=["X", "Y"], anonymous=True)
    experts = meeting.seat(3)
    meeting.open()
    for expert in experts:
        expert.answer({"ratings": {"X": 5}})
    for expert in experts:
        assert meeting.request("POST", "/rounds/1/close").status_code == 409
        expert.answer({"ratings": {"Y": 1}})
    assert meeting.close()["result"]["items"]["Y"]["counts"][0] == 3


def test_the_page_of_exports_says_when_a_question_is_anonymous(site, meeting):
    pages = (signed_in(site).get(f"/meetings/{m.id}/report") for m in (anonymous(site), meeting))
    assert ["anonymous question" in page.raise_for_status().text for page in pages] == [True, False]
