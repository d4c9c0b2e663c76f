"""A whole meeting through the documented calls, on both set-ups."""

import json

from tests.support.clients import OPTIONS

BOATS, MEDICS = ["Boats", "Medics", "Scouts"], ["Medics", "Boats", "Scouts"]


def test_a_meeting_runs_from_question_to_verified_record(either_site, tmp_path):
    meeting = either_site.moderator().create(settings={"clusters": 1, "cluster_threshold": 0.85})
    experts = meeting.seat(7)
    assert meeting.state()["round"] is None
    experts[0].call("PUT", "/trust", {experts[1].id: 0.9})

    rankings = [BOATS] * 4 + [MEDICS] * 2 + [["Scouts", "Medics", "Boats"]]
    first = meeting.play((e, {"ranking": r}) for e, r in zip(experts, rankings, strict=True))
    assert (first["result"]["verdict"], first["answered"]) == ("open", 7)
    assert first["next"] == {"action": "open", "round": 2, "kind": "revision"}
    advice = experts[-1].state()["advice"]
    assert advice == meeting.record()["analysis"]["rounds"][0]["advice"][experts[-1].id]

    second = meeting.play((expert, {"follow": 1}) for expert in experts)
    assert second["result"]["verdict"] == "split"
    assert second["result"]["backing"] == 4 / 7
    assert second["result"]["headline"].endswith("4 of 7 prefer Boats to Medics")

    third = meeting.play((e, {"pairs": [["Boats", "Medics", 0.8]]}) for e in experts)
    assert (third["result"]["verdict"], third["next"]["action"]) == ("agreed", "decide")
    meeting.decide()
    assert experts[0].state()["decision"]["verdict"] == "agreed"

    record = meeting.record()
    assert record["panel"]["alternatives"] == OPTIONS
    assert record["panel"]["trust"] == [[experts[0].id, experts[1].id, 0.9]]
    (tmp_path / "record.json").write_text(json.dumps(record))
    either_site.run("verify", tmp_path / "record.json")


def test_each_socket_is_pushed_its_own_advice(either_site):
    rules = {"clusters": 1, "cluster_threshold": 0.85, "backing_threshold": 0.9}
    meeting = either_site.moderator().create(settings=rules)
    *others, outlier = meeting.seat(6)
    with outlier.socket() as phone, meeting.socket() as console:
        assert phone.state()["step"] == "lobby"
        meeting.open()
        assert phone.state()["step"] == "first"
        assert phone.answer("a", 1, {"ranking": BOATS[::-1]}) == {"type": "saved", "id": "a"}
        for expert in others:
            expert.rank(*BOATS)
        console.state(lambda state: state["answered"] == 6)
        meeting.call("POST", "/rounds/1/close")
        pushed = phone.state(lambda state: state["result"])
        assert console.state(lambda state: state["firmness"])["result"]["leader"] == "Boats"
    assert pushed["advice"]
    assert pushed == outlier.state()
    assert others[0].state()["advice"] == []
    revisions = [m["state"]["revision"] for m in phone.heard if m["type"] == "state"]
    assert revisions == sorted(set(revisions))


def test_a_refused_setting_is_named_for_a_script_and_labelled_for_a_form(meeting):
    response = meeting.request("PATCH", "/settings", {"max_rounds": 0})
    assert response.status_code == 422
    assert response.json()["detail"].startswith("setting max_rounds must be a whole number")
    assert response.json()["labelled"].startswith("setting Round limit must be a whole number")
