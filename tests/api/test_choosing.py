"""Several winners, criteria, reasons and withdrawals, in a live meeting."""

import json

from decisions.reports.record import first_difference, read_record

SIX = ["Boats", "Medics", "Scouts", "Drones", "Pumps", "Sandbags"]


def verifies(meeting):
    return first_difference(read_record(json.dumps(meeting.record()).encode())) is None


def test_two_of_six_are_agreed_in_one_round_whatever_their_order(site):
    meeting = site.moderator().create(alternatives=SIX, settings={"winners": 2})
    orders = [SIX] * 11 + [["Medics", "Boats", *SIX[:1:-1]]] * 11 + [SIX[::-1]] * 3
    state = meeting.play(zip(meeting.seat(25), ({"ranking": o} for o in orders), strict=True))
    result = state["result"]
    assert (result["verdict"], sorted(result["leaders"])) == ("agreed", ["Boats", "Medics"])
    assert "22 of 25 prefer" in result["headline"]
    meeting.call("POST", "/decision", {"choice": result["recommended"], "reason": "Agreed."})
    assert meeting.state()["decision"]["choice"] == result["leaders"]
    assert verifies(meeting)


def test_there_is_always_an_option_left_to_turn_down(site):
    moderator, body = site.moderator(), {"title": "Which?", "alternatives": SIX[:2]}
    refused = moderator.request("POST", "/meetings", body | {"settings": {"winners": 2}})
    assert refused.json()["detail"] == "Choosing 2 needs at least 3 options, and there are 2."
    meeting = moderator.create(settings={"winners": 2})
    assert meeting.request("PATCH", "/settings", {"winners": 3}).status_code == 422
    assert meeting.request("POST", "/options/withdraw", {"name": "Boats"}).status_code == 409
    gathering = moderator.create(alternatives=SIX[:2], settings={"winners": 2}, suggesting=True)
    gathering.seat(1)
    assert gathering.state()["next"]["action"] == "gather"
    assert "at least 3 options" in gathering.request("POST", "/rounds").json()["detail"]


def test_a_withdrawal_keeps_what_was_implied_whenever_the_answer_comes(site):
    meeting = site.moderator().create(alternatives=list("ABCDE"))
    early, offline, other = meeting.seat(3)
    chain = {"pairs": [["A", "B", 1], ["B", "C", 1], ["C", "D", 0.7], ["D", "E", 0.7]]}
    meeting.open()
    early.answer(chain)
    meeting.call("POST", "/options/withdraw", {"name": "B"})
    offline.answer(chain)
    other.rank(*"CADE")
    result = meeting.close()["result"]
    assert (result["leader"], result["duels"][0]["heads"]) == ("A", [2, 1])
    assert early.state()["opinion"] == offline.state()["opinion"]
    assert verifies(meeting)


def test_a_reason_stands_only_under_the_option_that_it_is_about(meeting):
    answers = [
        {"ranking": ["Scouts", "Medics", "Boats"], "reason": "Send scouts first."},
        {
            "ranking": ["Medics", "Boats"],
            "reason": "They would drown.",
            "about": {"against": "Boats"},
        },
        {"ranking": [["Medics", "Boats"]], "reason": "Either will do."},
        *[{"ranking": ["Boats", "Medics"]}] * 2,
    ]
    experts = meeting.seat(5)
    meeting.play(zip(experts, answers, strict=True))
    read = {s["option"]: (s["texts"], s["against"]["texts"]) for s in experts[0].state()["reasons"]}
    assert read == {
        "Boats": ([], ["They would drown."]),
        "Medics": ([], []),
        "Scouts": (["Send scouts first."], []),
    }


def test_a_reason_for_a_withdrawn_first_choice_does_not_pass_to_the_second(meeting):
    early, offline, other = meeting.seat(3)
    meeting.open()
    early.rank("Scouts", "Medics", "Boats", reason="Send scouts first. Medics would drown.")
    other.rank("Boats", "Scouts", "Medics", reason="Boats reach everyone.")
    meeting.call("POST", "/options/withdraw", {"name": "Scouts"})
    chain = [["Scouts", "Medics", 0.8], ["Medics", "Boats", 0.7]]
    offline.answer({"pairs": chain, "reason": "Scouts see most."})
    meeting.close()
    read = {side["option"]: side["texts"] for side in other.state()["reasons"]}
    assert read == {"Boats": ["Boats reach everyone."], "Medics": []}
    assert verifies(meeting)


def test_criteria_are_fixed_once_asked_and_the_room_sees_only_medians(site):
    meeting = site.moderator().create()
    meeting.call("PATCH", "/settings", {"criteria": [{"name": "Lives", "weight": 2}, "Cost"]})
    experts = meeting.seat(3)
    meeting.open()
    assert meeting.request("PATCH", "/settings", {"criteria": []}).status_code == 409
    wrong = {"criteria": {"Time": {"Boats": 1, "Medics": 2}}, "scale": [1, 5]}
    assert "no criterion" in experts[0].request("PUT", "/rounds/1/answer", wrong).json()["detail"]
    for expert, lives in zip(experts, (5, 5, 2), strict=True):
        cost = {"Boats": 1, "Scouts": 3 if lives == 2 else None}
        expert.answer(
            {"criteria": {"Lives": {"Boats": lives, "Medics": 1}, "Cost": cost}, "scale": [1, 5]}
        )
    assert meeting.close()["criteria"]["means"]["Lives"]["Boats"] == 4
    seen = experts[0].state()["result"]["criteria"]
    assert "means" not in seen
    assert [row["medians"] for row in seen["rows"]] == [
        {"Boats": 5, "Medics": 1, "Scouts": None},
        {"Boats": 1, "Medics": None, "Scouts": None},
    ]
    assert verifies(meeting)


def test_a_seat_is_not_shown_a_cluster_that_leaves_only_two_out(site):
    meeting = site.moderator().create(settings={"clusters": 2})
    experts = meeting.seat(9)
    orders = [SIX[:3]] * 6 + [SIX[2::-1]] * 3
    answers = [(expert, {"ranking": o}) for expert, o in zip(experts, orders, strict=True)]
    meeting.play(answers[:8])
    assert experts[0].state()["cluster"] is None
    meeting.play(answers)
    assert experts[0].state()["cluster"]["size"] == 6


def test_an_agreement_is_not_put_forward_under_rules_that_it_did_not_meet(meeting):
    meeting.play((expert, {"ranking": ["Boats", "Medics"]}) for expert in meeting.seat(3))
    assert meeting.state()["next"]["action"] == "decide"
    meeting.call("PATCH", "/settings", {"winners": 2})
    assert meeting.state()["next"]["action"] == "open"


def test_a_decision_takes_no_withdrawn_option_and_a_repeat_decides_nothing_more(meeting):
    meeting.call("POST", "/questions", {"title": "Evacuate?", "alternatives": ["Yes", "No"]})
    meeting.call("POST", "/options/withdraw", {"name": "Scouts"})
    assert (
        meeting.request("POST", "/decision", {"choice": ["Scouts"], "reason": "r"}).status_code
        == 422
    )
    statuses = [
        meeting.request("POST", "/decision", {"choice": "boats", "reason": "r"}) for _ in "12"
    ]
    assert [each.status_code for each in statuses] == [200, 409]
    assert meeting.state()["decision"] is None
