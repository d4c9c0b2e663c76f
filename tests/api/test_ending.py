"""A round ends fairly: not during an outage, not before the room is in, and not on nothing."""

import signal
import time
from datetime import datetime

import pytest

from tests.support.clients import Meeting
from tests.support.site import Site

BOATS = {"ranking": ["Boats", "Medics", "Scouts"]}
SCOUTS = {"ranking": ["Scouts", "Medics", "Boats"]}
ABSTAIN = {"abstain": True}


def logged(meeting, event):
    return [entry["detail"] for entry in meeting.record()["log"] if entry["event"] == event]


def after_a_sweep(site):
    """Another meeting's round closing itself shows that the sweep has looked at every round."""
    other = site.moderator().create()
    experts = other.seat(2)
    other.open(close_when_complete=True)
    for expert in experts:
        expert.answer(BOATS)
    other.closed()


@pytest.mark.parametrize("outage", ["killed", "asleep"])
def test_time_in_which_nobody_could_answer_is_given_back(tmp_path, outage):
    with Site(tmp_path) as site:
        web = site.serve()
        meeting = site.moderator().create()
        experts = meeting.seat(6)
        meeting.open()
        for expert in experts[:3]:
            expert.answer(BOATS, 1)
        meeting.call("POST", "/rounds/1/extend", {"seconds": 3})
        web.process.send_signal(signal.SIGKILL if outage == "killed" else signal.SIGSTOP)
        time.sleep(4)
        web.start() if outage == "killed" else web.process.send_signal(signal.SIGCONT)

        def moved(state):
            return datetime.fromisoformat(state["round"]["deadline"]).timestamp() > time.time()

        meeting.state(lambda state: state["round"]["status"] != "open" or moved(state))
        for expert in experts[3:]:
            expert.answer(SCOUTS, 1)
        assert meeting.close()["result"]["verdict"] != "agreed"
        assert sum(entry["seconds"] for entry in logged(meeting, "time_given_back")) >= 4


def test_the_first_to_join_and_answer_are_not_everyone(site, meeting):
    meeting.open(close_when_complete=True)
    for name in ("First", "Second", "Third"):
        meeting.join(name).answer(BOATS, 1)
        after_a_sweep(site)
        assert meeting.state()["next"] == {"action": "close", "round": 1, "more_may_come": True}
    meeting.call("PUT", "/door", {"locked": True})
    assert meeting.closed()["result"]["took_part"] == 3


def test_a_round_that_asks_no_dispute_waits_only_for_those_who_have_advice(site):
    rules = {"clusters": 1, "cluster_threshold": 0.9, "verdict_from": "scores"}
    meeting = site.moderator().create(settings=rules)
    experts = meeting.seat(5)
    meeting.play(zip(experts, [BOATS] * 4 + [SCOUTS], strict=True))
    meeting.open(close_when_complete=True)
    after_a_sweep(site)
    advised = [expert for expert in experts if expert.state()["advice"]]
    assert 0 < len(advised) < 5
    for expert in advised:
        expert.answer({"follow": 1}, 2)
    assert meeting.closed()["result"]["round"] == 2


def test_the_headline_says_when_seats_were_missing(meeting):
    result = meeting.play((expert, BOATS) for expert in meeting.seat(6)[:3])["result"]
    assert result["verdict"] == "agreed"
    assert "3 of 6" in result["headline"]


def test_a_round_of_abstentions_stays_open_and_its_lapsed_timer_is_logged(meeting):
    experts = meeting.seat(3)
    meeting.open(close_when_complete=True)
    for expert in experts:
        expert.answer(BOATS if expert is experts[0] else ABSTAIN, 1)
        expert.answer(ABSTAIN, 1)
    refused = meeting.request("POST", "/rounds/1/close")
    assert (refused.status_code, "opinion" in refused.json()["detail"]) == (409, True)
    meeting.call("POST", "/rounds/1/extend", {"seconds": 1})
    assert meeting.state(lambda state: state["round"]["lapsed"])["round"]["status"] == "open"
    assert logged(meeting, "timer_lapsed") == [{"round": 1}]
    meeting.decide()
    assert meeting.state()["round"]["voided"]


@pytest.mark.parametrize("loss", ["abstain", "remove", "withdraw"])
def test_no_round_closes_once_every_opinion_has_gone(site, loss):
    meeting: Meeting = site.moderator().create(alternatives=["Boats", "Medics", "Scouts", "Drones"])
    [expert] = meeting.seat(1)
    if loss != "withdraw":
        meeting.play([(expert, BOATS)])
    number = meeting.open()
    if loss == "abstain":
        expert.answer(ABSTAIN)
    elif loss == "remove":
        meeting.call("DELETE", f"/seats/{expert.id}")
    else:
        expert.answer({"ranking": ["Drones"], "reason": "They see furthest."})
        meeting.call("POST", "/options/withdraw", {"name": "Drones"})
    assert meeting.request("POST", f"/rounds/{number}/close").status_code == 409
    meeting.join("Late").answer(BOATS)
    assert meeting.close()["result"]["leader"] == "Boats"


def test_a_round_that_asks_everyone_again_waits_for_everyone(site, meeting):
    experts = meeting.seat(3)
    meeting.play((expert, BOATS) for expert in experts)
    meeting.open(close_when_complete=True)
    for expert in experts:
        after_a_sweep(site)
        expert.answer(SCOUTS, 2)
    assert meeting.closed()["result"]["leader"] == "Scouts"


def test_a_ranking_with_one_known_option_left_is_no_opinion(site):
    meeting = site.moderator().create(alternatives=["Boats", "Medics"])
    expert, _ = meeting.join(), meeting.open()
    expert.rank("Boats", "Medics")
    meeting.call("POST", "/options", {"name": "Scouts"})
    meeting.call("POST", "/options/withdraw", {"name": "Medics"})
    assert meeting.request("POST", "/rounds/1/close").status_code == 409
