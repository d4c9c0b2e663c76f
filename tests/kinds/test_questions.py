"""A meeting holds questions, and a new kind of them needs no edit to actions, sockets or feed."""

import sys

from tests.support.site import ROOT, Site

BOATS = {"ranking": ["Boats", "Medics"]}


def test_a_question_of_another_kind_is_played_and_the_meeting_moves_on(tmp_path):
    with Site(tmp_path, [sys.executable, "-m", "tests.kinds.poll"], PYTHONPATH=str(ROOT)) as site:
        site.serve()
        then = {"title": "How?", "alternatives": BOATS["ranking"]}
        meeting = site.moderator().create("Go?", ["Go", "Wait"], kind="poll", questions=[then])
        first, *others = experts = meeting.seat(3)
        with first.socket() as socket:
            meeting.open(close_when_complete=True)
            assert socket.state(lambda state: state["round"])["step"] == "raise"
            assert socket.answer("a", 1, BOATS)["status"] == 422
            assert socket.answer("b", 1, {"hand": "Wait"})["type"] == "saved"
            for expert in others:
                expert.answer({"hand": "Go"})
            assert socket.state(lambda s: s["result"])["result"]["hands"] == {"Go": 2, "Wait": 1}
            assert meeting.state()["next"]["action"] == "decide"
            assert meeting.call("GET", "/seats")["seats"][0]["answer"] == {"hand": "Wait"}

            # Deciding closes this round, whose result then comes while the next question stands.
            meeting.open()
            first.answer({"hand": "Go"}, 2)
            meeting.decide("Go")
            moved = socket.state(lambda state: state["question"]["number"] == 2)
        assert (moved["step"], moved["result"], moved["decision"]) == ("lobby", None, None)
        assert moved["alternatives"] == BOATS["ranking"]

        assert meeting.open() == 3
        assert first.request("PUT", "/rounds/2/answer", BOATS).status_code == 409
        assert meeting.request("POST", "/rounds/1/void", {"reason": "Late."}).status_code == 409
        for expert in experts:
            expert.answer(BOATS)
        assert meeting.close()["result"]["leader"] == "Boats"
        meeting.decide()
        assert first.state()["step"] == "over"
        assert "Traceback" not in site.output()


def test_a_question_keeps_its_version_of_the_method(meeting):
    assert meeting.request("PATCH", "/settings", {"method_version": 3}).status_code == 422
    assert meeting.request("PATCH", "/settings", {"method_version": 1}).status_code == 409
    meeting.call("PATCH", "/settings", {"preset": "paper"})
    assert meeting.state()["settings"]["method_version"] == 2
