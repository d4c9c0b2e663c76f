"""Timers, quorum, changes in mid-meeting, and the decision."""

import json

import pytest

from decisions.formats.panel_file import panel_from_json
from decisions.method.analysis import analysis_json
from decisions.method.rounds import play
from decisions.reports.record import first_difference, read_record
from tests.support.clients import Meeting

BOATS = {"ranking": ["Boats", "Medics", "Scouts"]}
SCOUTS = {"ranking": ["Scouts", "Medics", "Boats"]}


@pytest.fixture
def revising(site):
    """A meeting whose last expert has advice waiting."""
    meeting = site.moderator().create(
        settings={"clusters": 1, "cluster_threshold": 0.9, "verdict_from": "scores"}
    )
    experts = meeting.seat(5)
    state = meeting.play(zip(experts, [BOATS] * 4 + [SCOUTS], strict=True))
    assert state["next"]["kind"] == "revision"
    return meeting, experts


def test_the_server_closes_a_round_at_its_deadline_and_records_who_was_absent(meeting):
    present, frozen = meeting.seat(2)
    meeting.open(seconds=1)
    meeting.call("POST", "/rounds/1/extend", {"seconds": 2})
    present.answer(BOATS)
    meeting.closed()
    record = meeting.record()
    assert record["meeting"]["rounds"][0]["absent"] == [frozen.id]
    assert [e["detail"]["cause"] for e in record["log"] if "cause" in e["detail"]] == ["deadline"]


def test_a_round_can_close_itself_once_everyone_has_answered(meeting):
    experts = meeting.seat(2)
    meeting.open(close_when_complete=True)
    for expert in experts:
        expert.answer(BOATS)
    assert meeting.closed()["result"]["verdict"] == "agreed"


def test_a_first_round_with_no_answer_stays_open(meeting):
    meeting.join()
    meeting.open(seconds=1)
    assert meeting.request("POST", "/rounds/1/close").status_code == 409
    assert meeting.state(lambda s: s["round"]["deadline"] is None)["round"]["status"] == "open"
    assert meeting.request("POST", "/rounds").status_code == 409


def test_under_the_quorum_the_result_says_so_and_is_not_agreed(meeting):
    experts = meeting.seat(5)
    result = meeting.play((expert, BOATS) for expert in experts[:2])["result"]
    assert result["verdict"] != "agreed"
    assert "2 of 5" in result["headline"]
    assert meeting.play([(experts[2], BOATS)])["result"]["verdict"] == "agreed"


def test_nothing_of_a_round_is_shown_before_it_closes(meeting):
    early, late = meeting.seat(2)
    meeting.open()
    before = late.state()
    early.answer({**BOATS, "reason": "The road is shut."})
    assert late.state() == before
    assert meeting.state()["result"] is None
    assert meeting.call("GET", "/charts") == {}


def test_a_latecomer_lands_on_the_current_step(revising):
    meeting, _ = revising
    meeting.open()
    state = meeting.join("Late").state()
    assert (state["round"]["number"], state["step"]) == (2, "first")


def test_holding_is_flagged_with_its_evidence_and_can_be_waived(revising):
    meeting, experts = revising
    holder = experts[-1]
    meeting.play([(holder, {"hold": True, "reason": "We know too little."})])
    [flag] = meeting.call("GET", "/flags")["flags"]
    assert (flag["seat"], flag["reason"]) == (holder.id, "We know too little.")
    assert "refusal" in flag["flags"]
    assert all(line["after"] == line["before"] != line["advised"] for line in flag["evidence"])
    assert holder.state()["standing"]["value"] == pytest.approx(0.2)
    meeting.call("POST", f"/seats/{holder.id}/waive", {"reason": "They were right to wait."})
    meeting.play([])
    assert holder.state()["standing"]["value"] == 1


def test_the_round_after_an_update_is_a_fresh_look_in_which_nobody_is_judged(revising):
    meeting, experts = revising
    meeting.call("POST", "/updates", {"text": "The east road is open again."})
    meeting.open()
    state = experts[-1].state()
    assert (state["round"]["kind"], state["step"], state["advice"]) == ("fresh", "review", [])
    experts[-1].answer({"hold": True})
    assert meeting.close()["flagged"] == 0


def test_an_update_during_a_revision_excuses_everyone(revising):
    meeting, experts = revising
    meeting.open()
    meeting.call("POST", "/updates", {"text": "The east road is open again."})
    experts[-1].answer({"hold": True})
    state = meeting.close()
    assert (state["flagged"], state["next"]["kind"]) == (0, "fresh")


def test_a_rename_keeps_answers_even_those_still_on_their_way(meeting):
    early, late = meeting.seat(2)
    meeting.open()
    early.answer(BOATS)
    meeting.call("POST", "/options/rename", {"name": "Boats", "to": "Lifeboats"})
    late.answer(BOATS)
    assert early.state()["answer"]["ranking"][0] == "Lifeboats"
    assert meeting.close()["result"]["leader"] == "Lifeboats"


def test_a_new_option_asks_only_for_what_is_new_and_is_not_ranked_last(meeting):
    placing, silent = meeting.seat(2)
    meeting.open()
    placing.answer(BOATS)
    silent.answer(BOATS)
    meeting.call("POST", "/options", {"name": "Helicopter"})
    assert (placing.state()["step"], placing.state()["unjudged"]) == ("new", ["Helicopter"])
    among = BOATS["ranking"]
    placing.answer({**BOATS, "among": among, "new": [["Helicopter", "Boats", 0.6]]})
    assert placing.state()["step"] == "answered"
    ranking = meeting.close()["result"]["ranking"]
    assert ranking[-1] == ["Scouts"]
    meeting.open()
    assert (silent.state()["unjudged"], placing.state()["unjudged"]) == (["Helicopter"], [])


def test_a_withdrawn_option_leaves_the_rest_of_each_answer(meeting):
    early, late = meeting.seat(2)
    meeting.open()
    early.answer(BOATS)
    meeting.call("POST", "/options/withdraw", {"name": "Boats"})
    assert late.request("PUT", "/rounds/1/answer", {"ranking": ["Boats"]}).status_code == 422
    late.answer(BOATS)
    assert meeting.close()["result"]["ranking"] == [["Medics"], ["Scouts"]]


def test_an_answer_only_about_withdrawn_options_is_asked_again_and_the_record_recomputes(site):
    meeting = site.moderator().create(alternatives=["A", "B", "C", "D"])
    answers = [
        {"ranking": ["C", "D"]},
        {"ranking": ["A"]},
        {"ranking": ["A", "C"], "among": ["A", "B", "C"]},
        {"pairs": [["A", "C", 0.9]], "reason": "A is quicker."},
        {"scores": {"A": 1, "D": 2}, "scale": [0, 2]},
    ]
    experts = meeting.seat(len(answers))
    meeting.open()
    for expert, answer in zip(experts, answers, strict=True):
        expert.answer(answer)
    for name in "AB":
        meeting.call("POST", "/options/withdraw", {"name": name})
    assert [expert.state()["step"] for expert in experts] == ["answered"] + ["first"] * 4
    meeting.close()
    record = read_record(meeting.request("GET", "/record").content)
    assert record["analysis"]["experts"] == [experts[0].id]
    assert first_difference(record) is None


def test_a_voided_round_is_run_again_and_the_record_keeps_both(meeting):
    expert = meeting.join()
    meeting.play([(expert, SCOUTS)])
    meeting.call("POST", "/rounds/1/void", {"reason": "The question was misread."})
    assert (meeting.state()["result"], expert.state()["step"]) == (None, "lobby")
    assert meeting.play([(expert, BOATS)])["result"]["leader"] == "Boats"
    record = meeting.record()
    assert record["panel"]["rounds"] == [{expert.id: BOATS}]
    assert record["meeting"]["rounds"][0]["answers"] == {expert.id: SCOUTS}


def test_a_tie_is_shown_and_a_person_breaks_it_with_a_reason(meeting):
    answers = BOATS, {"ranking": ["Medics", "Boats", "Scouts"]}
    result = meeting.play(zip(meeting.seat(2), answers, strict=True))["result"]
    assert (result["leader"], result["recommended"]) == (None, None)
    assert result["ranking"][0] == ["Boats", "Medics"]
    assert (
        meeting.request("POST", "/decision", {"choice": "Boats", "reason": " "}).status_code == 422
    )


def test_deciding_in_mid_round_counts_what_was_saved_and_keeps_the_verdict_that_stood(revising):
    meeting, experts = revising
    meeting.open()
    experts[-1].answer({"follow": 1})
    meeting.decide()
    state = meeting.closed()
    assert (state["decision"]["round"], state["decision"]["verdict"]) == (1, "open")
    assert meeting.record()["panel"]["rounds"][1] == {experts[-1].id: {"follow": 1}}
    assert meeting.request("POST", "/rounds").status_code == 409


def test_a_failed_computation_says_why_and_the_round_can_be_voided(site, meeting):
    expert = meeting.join()
    meeting.open()
    expert.answer(BOATS)
    site.overfill_trust(expert)
    meeting.call("POST", "/rounds/1/close")
    state = meeting.state(lambda state: state["next"]["action"] == "retry")
    assert "trust statements" in state["job"]["error"]
    meeting.call("POST", "/rounds/1/void", {"reason": "Too much trust."})
    site.overfill_trust(expert, over=False)
    assert meeting.play([(expert, BOATS)])["result"]["round"] == 2


def test_an_objection_reaches_the_console_at_once_and_dissent_reaches_the_record(meeting):
    expert = meeting.join("Bridge engineer")
    with meeting.socket() as console:
        for _ in range(2):
            expert.call("POST", "/objections", {"text": "The bridge will go.", "option": "Boats"})
        [objection] = console.state(lambda state: state["objections"])["objections"]
    assert (objection["name"], objection["option"]) == ("Bridge engineer", "Boats")
    meeting.decide()
    expert.call("PUT", "/dissent", {"text": "I still object."})
    recorded = meeting.record()["meeting"]
    assert [len(recorded["objections"]), recorded["dissent"][0]["text"]] == [1, "I still object."]


def test_both_sides_reasons_are_shown_until_one_is_hidden(meeting):
    first, second, third = meeting.seat(3)
    medics = {"ranking": ["Medics", "Boats", "Scouts"], "reason": "Treat first."}
    meeting.play([(first, {**BOATS, "reason": "Move first."}), (second, medics), (third, BOATS)])

    def shown():
        return {side["option"]: side["texts"] for side in third.state()["reasons"]}

    assert shown() == {"Boats": ["Move first."], "Medics": ["Treat first."]}
    [reason] = (r for r in meeting.call("GET", "/reasons")["reasons"] if r["side"] == "Medics")
    meeting.call("PUT", f"/reasons/{reason['id']}", {"hidden": True})
    assert shown() == {"Boats": ["Move first."], "Medics": []}


def test_a_deputy_takes_the_chair_and_it_is_logged(site, meeting):
    deputy = Meeting(site.url, site.token("deputy"), meeting.id, meeting.code)
    assert deputy.request("GET", "/state").status_code == 404
    meeting.call("POST", "/deputies", {"name": "deputy"})
    deputy.call("PUT", "/chair", {"name": "deputy"})
    assert (deputy.open(), meeting.state()["chair"]) == (1, "deputy")
    entry = meeting.record()["log"][-2]
    assert (entry["who"], entry["event"]) == ("deputy", "chair_handed_over")
    assert deputy.request("DELETE", "").status_code == 403


def test_a_deleted_meeting_is_gone_for_everyone(either_site):
    meeting = either_site.moderator().create()
    expert = meeting.join()
    meeting.play([(expert, {**BOATS, "reason": "Move first."})])
    meeting.call("DELETE", "")
    assert [c.request("GET", "/state").status_code for c in (meeting, expert)] == [404, 404]


def test_a_meeting_full_of_changes_exports_verifies_and_imports(site, revising, tmp_path):
    meeting, experts = revising
    meeting.play([(experts[0], SCOUTS)])
    meeting.call("POST", "/rounds/2/void", {"reason": "The slide was wrong."})
    late = meeting.join("Late")
    late.call("PUT", "/trust", {experts[0].id: 0.9})
    meeting.play([(experts[-1], {"hold": True}), (late, BOATS)])
    meeting.call("POST", f"/seats/{experts[-1].id}/waive", {"reason": "Fair to hold."})
    meeting.call("POST", "/options", {"name": "Helicopter"})
    meeting.call("POST", "/options/rename", {"name": "Medics", "to": "=1+1"})
    meeting.call("PATCH", "/settings", {"group_threshold": 0.85})
    meeting.call("POST", "/recluster")
    meeting.call("DELETE", f"/seats/{experts[1].id}")
    new = {"pairs": [["Helicopter", "Boats", 0.3]]}
    meeting.play([(experts[0], new), (experts[2], {"abstain": True}), (late, new)])
    meeting.decide()

    exported, path = meeting.export("record.json"), tmp_path / "record.json"
    path.write_bytes(exported)
    site.run("verify", path)
    analysed = json.loads(site.run("analyse", path, "--json").stdout)
    assert analysed["rounds"][-1]["scores"] == pytest.approx(meeting.state()["result"]["scores"])

    inquiry = site.moderator("outsider")
    made = inquiry.call("POST", "/records", files={"file": exported})
    imported = Meeting(site.url, inquiry.token, made["id"], "")
    assert imported.export("record.json") == exported
    assert imported.state()["result"]["headline"] == meeting.state()["result"]["headline"]
    assert imported.request("POST", "/rounds").status_code == 409

    record = json.loads(exported)
    record["panel"]["rounds"][0][experts[0].id] = {"ranking": ["Scouts", "Boats"]}
    path.write_text(json.dumps(record))
    assert site.run("verify", path, check=False).returncode == 1
    assert inquiry.request("POST", "/records", files={"file": path.read_bytes()}).status_code == 422


def test_the_records_panel_replays_to_its_analysis_in_the_same_order(meeting):
    meeting.play(zip(meeting.seat(8), [BOATS, SCOUTS] * 4, strict=True))
    record = meeting.record()
    replayed = analysis_json(play(panel_from_json(record["panel"])))
    assert replayed["experts"] == record["analysis"]["experts"]
    assert replayed["rounds"] == record["analysis"]["rounds"]
