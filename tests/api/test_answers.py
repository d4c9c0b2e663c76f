"""An acknowledged answer counts, once, and a bad one is told why."""

import json
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

BOATS, MEDICS = {"ranking": ["Boats", "Medics", "Scouts"]}, {"ranking": ["Medics", "Boats"]}


def counted(meeting, number=1):
    return meeting.record()["panel"]["rounds"][number - 1]


def test_the_latest_answer_counts_and_a_repeated_id_changes_nothing(either_site):
    meeting = either_site.moderator().create()
    expert = meeting.join()
    meeting.open()
    with expert.socket() as first, expert.socket() as second:
        assert first.answer("one", 1, BOATS)["type"] == "saved"
        assert second.answer("two", 1, MEDICS)["type"] == "saved"
        first.state(lambda state: state["answer"] == MEDICS)
        revision = expert.state()["revision"]
        assert first.answer("one", 1, BOATS)["type"] == "saved"
        expert.call("PUT", "/rounds/1/answer?id=one", BOATS)
    assert (expert.state()["answer"], expert.state()["revision"]) == (MEDICS, revision)
    assert meeting.close()["answered"] == 1
    assert counted(meeting) == {expert.id: MEDICS}


def test_an_answer_outlives_its_connection(meeting):
    expert = meeting.join()
    meeting.open()
    with expert.socket() as socket:
        socket.answer("one", 1, BOATS)
    with expert.socket() as socket:
        assert socket.state()["answer"] == BOATS


def test_after_the_close_a_new_answer_is_refused_and_a_saved_one_is_still_saved(meeting):
    expert = meeting.join()
    meeting.open()
    with expert.socket() as socket:
        socket.answer("one", 1, BOATS)
        meeting.close()
        assert socket.answer("one", 1, BOATS)["type"] == "saved"
        late = socket.answer("two", 1, MEDICS)
    assert (late["type"], late["id"]) == ("error", "two")
    assert "Round 1 is closed" in late["detail"]
    assert expert.request("PUT", "/rounds/1/answer", MEDICS).status_code == 409
    assert expert.request("PUT", "/rounds/2/answer", MEDICS).status_code == 409


def test_answers_that_race_the_close_are_in_the_result_exactly_when_acknowledged(either_site):
    meeting = either_site.moderator().create()
    experts = meeting.seat(40)
    meeting.open()
    experts[0].answer(BOATS)
    with ThreadPoolExecutor(12) as pool:
        replies, closes = [], []
        for number, expert in enumerate(experts):
            if expert is experts[-1]:
                # A close waits for what has arrived, which may be all the rest.
                wait(closes)
            replies.append(pool.submit(expert.request, "PUT", "/rounds/1/answer", BOATS))
            if number in (12, 13):
                closes.append(pool.submit(meeting.call, "POST", "/rounds/1/close"))
    statuses = [reply.result().status_code for reply in replies]
    assert set(statuses) == {200, 409}
    meeting.closed()
    saved = {e.id for e, status in zip(experts, statuses, strict=True) if status == 200}
    assert set(counted(meeting)) == saved | {experts[0].id}
    events = [entry["event"] for entry in meeting.record()["log"]]
    assert (events.count("round_closed"), events.count("round_computed")) == (1, 1)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"ranking": ["Boats", "Medcs"]}', "did you mean 'Medics'"),
        ('{"ranking": ["Boats", "Boats"]}', "twice"),
        ('{"pairs": [["Boats", "Medics", 1.5]]}', "from 0 to 1"),
        ('{"pairs": [["Boats", "Medics", NaN]]}', "NaN"),
        ('{"follow": 1}', "first answer"),
        ("{}", "empty"),
        ('{"ranking": ' + "[" * 500 + "]" * 500 + "}", "nested"),
        ('{"ranking": ', "not valid JSON"),
    ],
)
def test_a_bad_answer_is_told_its_cause_and_the_good_one_stays(meeting, body, cause):
    expert = meeting.join()
    meeting.open()
    expert.answer(BOATS)
    response = expert.request("PUT", "/rounds/1/answer", content=body)
    assert 400 <= response.status_code < 500
    assert cause in response.json()["detail"]
    with expert.socket() as socket:
        reply = socket.send(f'{{"type": "answer", "id": "x", "round": 1, "answer": {body}}}')
        assert cause in reply["detail"]
        assert socket.answer("y", 1, BOATS)["type"] == "saved"
    assert expert.state()["answer"] == BOATS


def test_one_bad_answer_does_not_spoil_its_batch(meeting):
    experts = meeting.seat(6)
    meeting.open()
    sockets = [expert.socket() for expert in experts]
    for number, socket in enumerate(sockets):
        answer = BOATS if number % 2 else {"ranking": ["Nothing"]}
        message = {"type": "answer", "id": "same", "round": 1, "answer": answer}
        socket.connection.send(json.dumps(message))
    replies = [s.next(lambda m: m["type"] in ("saved", "error"))["type"] for s in sockets]
    for socket in sockets:
        socket.connection.close()
    assert replies == ["error", "saved"] * 3


@pytest.mark.parametrize(
    ("trust", "cause"),
    [({"nobody": 0.5}, "no seat 'nobody'"), ({"a\0": 1}, "no seat"), ({"a": 2}, "from 0 to 1")],
)
def test_bad_trust_is_told_its_cause(either_site, trust, cause):
    response = either_site.moderator().create().join().request("PUT", "/trust", trust)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_trust_cannot_name_a_seat_of_another_meeting(site, meeting):
    stranger = site.moderator().create().join()
    assert meeting.join().request("PUT", "/trust", {stranger.id: 1}).status_code == 422


def test_an_expert_is_pointed_to_their_own_circular_answers(meeting):
    expert = meeting.join()
    meeting.open()
    pairs = [["Boats", "Medics", 0.9], ["Medics", "Scouts", 0.9], ["Scouts", "Boats", 0.9]]
    expert.answer({"pairs": pairs})
    assert expert.state()["contradictions"]
    expert.answer({"pairs": pairs[:2]})
    assert expert.state()["contradictions"] == []


def test_a_seat_that_floods_is_slowed_and_its_neighbour_is_not(meeting):
    noisy, quiet = meeting.seat(2)
    meeting.open()
    with noisy.socket() as socket:
        replies = (socket.send({"type": "nonsense"}) for _ in range(5000))
        assert any(reply["status"] == 429 for reply in replies)
    quiet.answer(BOATS)
    assert meeting.state()["answered"] == 1


def test_a_body_past_the_limit_is_refused(meeting):
    response = meeting.join().request("PUT", "/trust", content=b" " * (2**20 + 1))
    assert response.status_code == 413
    assert "1 MB" in response.json()["detail"]


def test_an_option_added_during_the_round_is_unjudged_until_an_answer_speaks_of_it(meeting):
    forms = [
        BOATS,
        {"pairs": [["Boats", "Medics", 1], ["Medics", "Scouts", 1]]},
        {"ratios": [["Boats", "Medics", 9], ["Medics", "Scouts", 9]]},
        {"scores": {"Boats": 9, "Medics": 5, "Scouts": 1}, "scale": [0, 10]},
    ]
    before, after = meeting.seat(4), meeting.seat(4)
    by_socket, by_radio, naming, listing = meeting.seat(4)
    meeting.open()
    for expert, answer in zip(before, forms, strict=True):
        expert.answer(answer)
    meeting.call("POST", "/options", {"name": "Pumps"})
    for expert, answer in zip(after, forms, strict=True):
        expert.answer(answer)
    with by_socket.socket() as socket:
        socket.answer("one", 1, BOATS)
    meeting.call("PUT", f"/seats/{by_radio.id}/rounds/1/answer", BOATS)
    naming.rank("Pumps")
    listing.rank("Boats", among=["Boats", "Medics", "Scouts", "Pumps"])
    room = [*before, *after, by_socket, by_radio, naming, listing]
    unjudged = [["Pumps"]] * 10 + [[], []]
    assert [expert.state()["unjudged"] for expert in room] == unjudged
    meeting.close()
    assert [expert.state()["unjudged"] for expert in room] == unjudged

    meeting.open(fresh_look=True)
    by_socket.rank("Boats")
    assert by_socket.state()["unjudged"] == []


def test_an_objections_retry_changes_nothing_and_its_repeat_arrives_again(meeting):
    expert, namesake = meeting.join("Crew"), meeting.join("Crew")

    def unread(**more):
        expert.call("POST", "/objections", {"text": "The weir.", **more})
        return [o for o in meeting.state()["objections"] if not o["noted"]]

    def read(objection):
        meeting.call("POST", f"/objections/{objection['id']}/note")

    [first] = unread()
    assert unread() == [first]
    read(first)
    read(*unread())
    read(*unread(id="one"))
    assert unread(id="one") == []
    assert [len(unread(id=id)) for id in ("two", "three")] == [1, 2]
    namesake.call("POST", "/objections", {"text": "The weir."})
    assert len({objection["name"] for objection in meeting.state()["objections"]}) == 2
    meeting.call("PUT", "/archive", {"archived": True})
    assert len(unread(id="three")) == 3


def test_a_write_that_was_meant_for_another_seat_is_refused(meeting):
    first, second = meeting.seat(2)
    meeting.open()
    writes = [
        ("PUT", "/rounds/1/answer", BOATS),
        ("PUT", "/trust", {}),
        ("POST", "/objections", {"text": "The weir."}),
        ("PUT", "/dissent", {"text": "Too slow."}),
        ("DELETE", "/dissent"),
    ]
    statuses = {second.request(*w, params={"seat": first.id}).status_code for w in writes}
    assert statuses == {403}
