"""Options from the room."""

import itertools

from decisions.alike import leaders
from tests.support.clients import InMeeting


def suggest(expert, text, **more):
    return expert.request("POST", "/suggestions", {"text": text, **more})


def waiting(meeting, **params):
    return meeting.call("GET", "/questions/1/suggestions", params=params)


def ids(meeting):
    return {s["text"]: s["id"] for each in waiting(meeting)["alike"] for s in each["suggestions"]}


def outcomes(expert):
    return [(each["status"], each["option"]) for each in expert.state()["suggestions"]]


def test_nobody_sees_a_suggestion_until_it_is_accepted_and_its_author_learns(either_site):
    meeting = either_site.moderator().create(alternatives=[], questions=[{"title": "And then?"}])
    first, second, other = meeting.seat(3)
    screen = InMeeting(meeting.url, meeting.call("POST", "/screen-link")["token"], meeting.id)
    for text in "Open the spillway", "evacuate vally", "Pray", "Sandbags", "Wait":
        for _ in range(2):
            assert suggest(first, text, id=text).is_success
    for text in "open spillways!", "Bags of sand":
        suggest(second, text)
    state = meeting.state()
    assert (state["waiting_suggestions"], state["next"]["action"]) == (7, "gather")
    assert "spillway" not in str([other.state(), screen.state()])
    together = [each["text"] for each in waiting(meeting)["alike"][0]["suggestions"]]
    assert together == ["Open the spillway", "open spillways!"]

    known = ids(meeting)

    def settle(how, *texts, **more):
        body = {"ids": [known[text] for text in texts], **more}
        return meeting.request("POST", f"/suggestions/{how}", body).status_code

    assert settle("accept", *together, name="Draw down") == 200
    assert settle("accept", "evacuate vally", name="Evacuate the valley") == 200
    assert settle("decline", "Pray", "Sandbags") == 200
    meeting.open()
    with first.socket() as socket:
        assert settle("accept", "Sandbags") == 200
        socket.state(lambda state: state["round"]["added"] == ["Sandbags"])
    assert settle("merge", "Bags of sand", into="Rafts") == 422
    assert settle("merge", "Bags of sand", into="Sandbags") == 200
    assert settle("decline", "Wait", "Sandbags") == 409
    assert other.state()["alternatives"] == ["Draw down", "Evacuate the valley", "Sandbags"]
    assert outcomes(second) == [("merged", "Draw down"), ("merged", "Sandbags")]
    suggest(other, "Evacuate valley")
    assert "Evacuate the valley" in [each["option"] for each in waiting(meeting)["alike"]]

    meeting.decide("Sandbags")
    assert outcomes(first)[1:] == [
        ("accepted", "Evacuate the valley"),
        ("declined", None),
        ("accepted", "Sandbags"),
        ("lapsed", None),
    ]
    assert suggest(first, "Wait", id="Wait", question=1).is_success
    assert suggest(first, "Too late", id="late", question=1).json()["moved_on_from"] == 1
    assert meeting.state()["waiting_suggestions"] == 0
    assert settle("accept", "Wait") == 404


def test_suggesting_is_off_for_a_question_with_options_and_has_limits(meeting):
    expert = meeting.join()
    assert (expert.state()["suggesting"], suggest(expert, "Rafts").status_code) == (False, 409)
    meeting.call("PUT", "/questions/1/suggesting", {"suggesting": True})
    assert [suggest(expert, text).status_code for text in (" ", "x" * 201)] == [422, 422]
    assert all(suggest(expert, f"Plan {number}").is_success for number in range(20))
    assert "20 suggestions" in suggest(expert, "One more").json()["detail"]
    meeting.call("DELETE", f"/seats/{expert.id}")
    assert waiting(meeting)["total"] == 0


def test_hundreds_come_in_pages_and_are_settled_at_once(site, django_inside):
    from decisions.models import Question

    meeting = site.moderator().create(alternatives=[])
    expert = meeting.join()
    words = ["".join(each) * 2 for each in itertools.permutations("abcdef", 3)][:100]
    said = Question.objects.get(meeting=meeting.id).suggestions
    said.bulk_create(
        said.model(question=said.instance, seat_id=expert.id, text=word) for word in words * 5
    )
    pages = [waiting(meeting, page=page) for page in range(1, waiting(meeting)["pages"] + 1)]
    found = [s["id"] for page in pages for each in page["alike"] for s in each["suggestions"]]
    assert len(set(found)) == 500
    assert len(pages[0]["alike"]) <= 50
    meeting.call("POST", "/suggestions/decline", {"ids": found})
    assert meeting.state()["waiting_suggestions"] == 0


def test_likeness_goes_by_wording_in_any_script():
    new = [
        "Close teh bridge",
        "疏散下游村庄",
        "立即疏散下游村庄",
        "Close schools",
        "SEND BOATS.",
        "?",
    ]
    assert leaders(["Close the bridge", "Send boats"], new) == [0, 3, 3, 5, 1, 7]


def test_a_merged_seat_keeps_its_suggestions_and_their_ids(site):
    meeting = site.moderator().create(alternatives=[])
    doubles = [meeting.join("Medic"), meeting.join("Medic")]
    for expert, text in zip(doubles, ("Rafts", "Ropes"), strict=True):
        suggest(expert, text, id=text)
    meeting.call("POST", "/merge", {"seats": [expert.id for expert in doubles]})
    assert suggest(doubles[1], "Ropes", id="Ropes").is_success
    assert (len(outcomes(doubles[1])), meeting.state()["waiting_suggestions"]) == (2, 2)
