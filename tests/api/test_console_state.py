"""What the console reads beside the state."""

import pytest

from tests.reports.reading import words_in
from tests.support.console import STRICT, divided_room

RANKING = {"ranking": ["Boats", "Medics", "Scouts"]}


def assert_quorum_is_foreseen(meeting):
    quorum = meeting.call("GET", "/quorum")
    result = meeting.close()["result"]
    assert quorum["counted"] == result["took_part"]
    assert (quorum["counted"] >= quorum["needed"]) == result["quorate"]
    return quorum


def test_the_quorum_leaves_out_abstainers_and_carries_over_from_a_short_round(meeting):
    experts = meeting.seat(7)
    meeting.open()
    for expert in experts[:4]:
        expert.answer({"abstain": True})
    for expert in experts[:3]:
        expert.answer(RANKING)
    short = assert_quorum_is_foreseen(meeting)
    assert (short["counted"], short["needed"], short["abstained"]) == (3, 4, 1)
    assert not meeting.call("GET", "/quorum")["open"]

    meeting.open()
    experts[6].answer(RANKING)
    assert assert_quorum_is_foreseen(meeting)["counted"] == 4


@pytest.mark.parametrize("verdict_from", ["heads", "scores"])
def test_the_unadvised_count_towards_a_quorum_unless_the_round_asks_the_dispute(site, verdict_from):
    rules = {**STRICT, "group_threshold": 0.5, "verdict_from": verdict_from}
    meeting = site.moderator().create(settings=rules)
    experts = divided_room(meeting)
    meeting.open()
    unadvised = sum(not expert.state()["advice"] for expert in experts)
    assert 0 < unadvised < len(experts)
    assert assert_quorum_is_foreseen(meeting)["counted"] == unadvised * (verdict_from == "scores")


def test_one_seat_comes_with_its_advice_and_never_with_its_trust(site):
    meeting = site.moderator().create(settings=STRICT)
    experts = divided_room(meeting)
    experts[4].call("PUT", "/trust", {experts[0].id: 0.9})
    seat = meeting.request("GET", f"/seats/{experts[4].id}")
    assert seat.json()["advice"] == experts[4].state()["advice"] != []
    assert experts[0].id not in seat.text


@pytest.fixture
def twice_flagged(site):
    rules = {**STRICT, "cluster_threshold": 0.99, "verdict_from": "scores"}
    meeting = site.moderator().create(settings=rules)
    holder = divided_room(meeting)[4]
    for _ in range(2):
        meeting.play([(holder, {"hold": True})])
        meeting.call("PATCH", "/settings", {"quorum": 0})
    return meeting, holder


def test_only_the_latest_penalty_can_be_waived_and_it_stays_marked(twice_flagged):
    meeting, holder = twice_flagged

    def marks():
        flags = meeting.call("GET", "/flags")["flags"]
        return [(flag["round"], flag["waivable"], flag["waived"]) for flag in flags]

    assert marks() == [(3, True, False), (2, False, False)]
    meeting.call("POST", f"/seats/{holder.id}/waive", {"reason": "Sound."})
    assert marks() == [(3, False, True), (2, False, False)]
    meeting.play([])
    assert marks() == [(3, False, True), (2, True, False)]


def test_the_comparison_of_methods_names_experts(twice_flagged):
    meeting, holder = twice_flagged
    table = meeting.output(meeting.call("POST", "/diagnostics")).json()["charts"]["altruism"]
    assert "Expert 5" in str(table)
    assert holder.id not in str(table)


def test_a_decision_in_an_open_round_is_told_with_the_result_that_stood(meeting):
    experts = meeting.seat(6)
    meeting.play((expert, RANKING) for expert in experts[:3])
    assert meeting.state()["overtaken"] is None
    meeting.open()
    for expert in experts:
        expert.rank("Scouts", "Medics", "Boats")
    meeting.decide("Boats")
    state = meeting.closed()
    seen = state["overtaken"]["seen"]
    assert (state["overtaken"]["round"], state["result"]["leader"]) == (2, "Scouts")
    assert (seen["round"], seen["leader"], seen["verdict"]) == (1, "Boats", "agreed")
    for format in "brief.html", "report.html":
        text = words_in(meeting.export(format), format)
        assert "departs" not in text
        assert "3 of 3 prefer Boats to Medics (3 of 6 took part)" in text
        assert (
            "the decision closed it. Its result came afterwards: The room agrees on Scouts" in text
        )
    assert "did not answer" in text


def test_the_notes_on_a_round_name_experts(meeting):
    both_ways = {"pairs": [["Boats", "Medics", 0.9], ["Medics", "Boats", 0.9]]}
    [note] = meeting.play([(meeting.join("Hydrologist"), both_ways)])["notes"]
    assert note.endswith("in the answer of Hydrologist.")


def test_a_moderators_charts_tag_a_name_once_it_has_a_namesake(meeting):
    experts = meeting.seat(3)
    firsts = zip(experts, ("Boats", "Boats", "Medics"), strict=True)
    meeting.play((expert, {"ranking": [first]}) for expert, first in firsts)
    meeting.state(lambda state: state["firmness"])
    tagged = f"Expert 1 ({experts[0].id[-4:]})"
    assert tagged not in meeting.request("GET", "/charts").text
    meeting.join("Expert 1")
    assert tagged in meeting.request("GET", "/charts").text
