"""What one person with the join code can do is bounded, and a moderator can undo it."""

import json
from contextlib import ExitStack

import pytest

from tests.support.clients import Caller, Expert, Refused
from tests.support.intruders import closing_code

BOATS, SCOUTS = {"ranking": ["Boats", "Medics"]}, {"ranking": ["Scouts"]}


def test_a_new_code_shuts_the_old_out_and_can_remove_those_who_came_with_it(either_site):
    meeting = either_site.moderator().create()
    [ticket] = meeting.call("POST", "/seats", {"people": [{"name": "Invited"}]})
    invited = Expert(meeting.url, meeting.id, ticket["seat"], ticket["token"])
    intruders = meeting.seat(3)
    meeting.open()
    for expert in invited, *intruders:
        expert.answer(BOATS if expert is invited else SCOUTS)
    assert meeting.call("POST", "/code")["removed"] == 0
    # Other tests of this server may have used up the allowance of wrong codes.
    with pytest.raises(Refused, match=r"404|429"):
        meeting.join()
    with intruders[0].socket() as socket:
        changed = meeting.call("POST", "/code", {"remove_minutes": 5})
        assert closing_code(socket) == 4403
    assert (changed["removed"], meeting.state()["code"]) == (3, changed["code"])
    assert meeting.close()["result"]["leader"] == "Boats"
    assert Caller(meeting.url).call("POST", "/join", {"code": changed["code"], "name": "Late"})
    assert "removed 3 experts who had joined in the last 5 minutes" in str(
        meeting.call("GET", "/log")
    )


def test_whoever_was_in_the_queue_with_the_old_code_is_shut_out_too(meeting, django_inside):
    from decisions.actions import joining
    from decisions.errors import NotFound

    meeting.join("Medic")
    meeting.call("POST", "/code")
    intruder = joining.Newcomer("Medic", "an address", key="a key")
    with pytest.raises(NotFound, match="No meeting has that code"):
        joining.join_all(meeting.id, meeting.code, [intruder])
    with pytest.raises(NotFound, match="No meeting has that code"):
        joining.claim(meeting.id, meeting.code, intruder)


def test_seats_are_bounded_at_the_door_and_in_all_and_removed_ones_make_room(
    meeting, django_inside, monkeypatch
):
    from decisions.actions import joining, seats
    from decisions.errors import Conflict

    monkeypatch.setattr(joining, "AT_THE_DOOR", 2)
    monkeypatch.setattr(seats.limits, "EXPERTS", 5)

    def join():
        [entry] = joining.join_all(
            meeting.id, meeting.code, [joining.Newcomer("Intruder", "an address")]
        )
        if isinstance(entry, Conflict):
            raise entry
        return entry.seat_id

    counted = meeting.join()
    meeting.play([(counted, BOATS)])
    meeting.call("PUT", "/door", {"locked": True})
    waiting, _ = join(), join()
    with pytest.raises(Conflict, match="waiting at the door"):
        join()
    meeting.call("PUT", "/door", {"locked": False})
    join(), join()
    meeting.call("DELETE", f"/seats/{counted.id}")
    with pytest.raises(Conflict, match="at most 5 seats"):
        join()
    meeting.call("DELETE", f"/seats/{waiting}")
    join()


def test_a_seat_keeps_its_newest_twenty_sockets(meeting):
    expert = meeting.join()
    meeting.open()
    with ExitStack() as stack:
        sockets = [stack.enter_context(expert.socket()) for _ in range(21)]
        assert closing_code(sockets[0]) == 4429
        assert {socket.answer("a", 1, BOATS)["type"] for socket in sockets[1:]} == {"saved"}


def test_a_seat_cannot_store_answers_without_end(meeting, django_inside):
    from decisions.actions.answers import Submission, save_answers

    noisy, quiet = meeting.seat(2)
    meeting.open()
    batch = [Submission(noisy.id, 1, BOATS, str(number)) for number in range(1000)]
    assert save_answers(meeting.id, batch) == [None] * 1000
    with noisy.socket() as socket:
        assert "too often" in socket.answer("one more", 1, SCOUTS)["detail"]
        assert socket.answer("999", 1, BOATS)["type"] == "saved"
    quiet.answer(SCOUTS)
    meeting.call("PUT", f"/seats/{noisy.id}/rounds/1/answer", BOATS)
    meeting.close()
    meeting.play([(noisy, SCOUTS)])


@pytest.mark.parametrize(
    ("message", "within"), [(json.dumps("x" * 10**6), 150), ("{", 5000)], ids=["large", "broken"]
)
def test_large_and_unreadable_messages_use_up_a_seats_allowance(meeting, message, within):
    with meeting.join().socket() as socket:
        assert any(socket.send(message)["status"] == 429 for _ in range(within))


def test_a_seat_raises_twenty_objections(meeting):
    expert = meeting.join()
    replies = [expert.request("POST", "/objections", {"text": str(n)}) for n in range(21)]
    assert [reply.status_code for reply in replies] == [200] * 20 + [429]
