"""What the room is not to see: hidden words, a removed person's, and one or two answers."""

import json

import pytest

from tests.support.clients import InMeeting

BOATS = {"ranking": ["Boats", "Medics", "Scouts"]}
MEDICS = {"ranking": ["Medics", "Boats", "Scouts"]}


@pytest.fixture
def projector(site, meeting):
    return InMeeting(site.url, meeting.call("POST", "/screen-link")["token"], meeting.id)


def read_out(*readers):
    return {text for r in readers for side in r.state()["reasons"] for text in side["texts"]}


def test_hidden_words_stay_hidden_whoever_says_them_and_when(meeting, projector):
    experts = meeting.seat(4)
    said = [
        "Only a fool sends medics!",
        "only a fool  sends medics",
        "The ford is deep.",
        "Wounds.",
    ]
    answers = [{**a, "reason": r} for a, r in zip([BOATS] * 3 + [MEDICS], said, strict=True)]
    for _ in range(2):
        meeting.play(zip(experts, answers, strict=True))
    listed = meeting.call("GET", "/reasons")["reasons"]
    rude = next(reason["id"] for reason in listed if reason["text"] == said[0])
    meeting.call("PUT", f"/reasons/{rude}", {"hidden": True})
    assert read_out(projector, experts[3]) == set(said[2:])
    meeting.play(zip(experts, answers, strict=True))
    assert read_out(projector, experts[3]) == set(said[2:])

    meeting.call("DELETE", f"/seats/{experts[2].id}")
    assert read_out(projector, experts[3]) == {"Wounds."}
    meeting.call("PUT", f"/reasons/{rude}", {"hidden": False})
    assert read_out(projector) == {*said[:2], "Wounds."}


def test_the_room_is_shown_nothing_from_fewer_than_three(meeting, projector):
    experts = meeting.seat(3)
    for count in (1, 2):
        answer = {"ranking": ["Scouts", "Boats", "Medics"], "reason": "My own words."}
        assert meeting.play([(experts[count - 1], answer)])["result"]["leader"] == "Scouts"
        for state in (projector.state(), experts[2].state()):
            assert (state["result"], state.get("group")) == (None, None)
            assert state["withheld"] == {"round": count}
            assert "My own words" not in json.dumps(state)
        assert projector.call("GET", "/charts") == {}
    meeting.open()
    experts[2].answer(BOATS)
    meeting.decide("Another course")
    state = projector.state(lambda state: state["result"])
    assert (state["withheld"], state["decision"]["recommended"]) == (None, None)


def test_a_pseudonym_does_not_tell_who_came_late(either_site):
    meeting = either_site.moderator().create()
    for first in (0, 50):
        crew = [{"name": f"Crew {first + number}"} for number in range(50)]
        late = {seat["seat"] for seat in meeting.call("POST", "/seats", {"people": crew})}
    seats = meeting.record()["meeting"]["seats"]
    long = {seat["id"] for seat in seats if len(seat["pseudonym"].split()[-1]) == 3}
    # By lot it is 25, with a standard deviation of 2.5.
    assert 8 < len(long & late) < 42
