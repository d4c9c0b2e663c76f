"""No page or call asks the database more because the room is larger."""

import pytest

from tests.support.claims import claim
from tests.support.pages import signed_in
from tests.support.routes import all_routes


def played(site, size):
    """Two rounds, with reasons, flags and an objection from every expert, and namesakes of many."""
    rules = {"clusters": 1, "cluster_threshold": 0.95, "verdict_from": "scores"}
    meeting = site.moderator().create(settings=rules)
    experts = meeting.seat(size)
    rankings = ["Boats", "Medics", "Scouts"], ["Medics", "Boats", "Scouts"], ["Boats", "Scouts"]
    for number, expert in enumerate(experts):
        expert.call("PUT", "/trust", {experts[number - 1].id: 0.8})
        expert.call("POST", "/objections", {"text": "Mind the weir."})
    meeting.play(
        (e, {"ranking": rankings[n % 3], "reason": f"R{n}"}) for n, e in enumerate(experts)
    )
    assert meeting.play((expert, {"hold": True}) for expert in experts)["flagged"]
    meeting.state(lambda state: state["firmness"])
    for number in range(1, size // 3 + 1):
        claim(meeting, f"Expert {number}")
        double = meeting.join(f"Expert {number}")
        if number % 2:
            meeting.call("POST", "/merge", {"seats": [experts[number - 1].id, double.id]})
    meeting.decide()
    return meeting, experts


def queries(work):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    with CaptureQueriesContext(connection) as captured:
        outcome = work()
    return len(captured), outcome


@pytest.fixture(scope="module")
def rooms(site, django_inside):
    return played(site, 6), played(site, 60)


def test_no_page_or_call_makes_more_queries_for_a_larger_room(site, rooms):
    from django.test import Client

    def counts(meeting, experts):
        client = Client(headers={"host": "localhost"})
        client.cookies["sessionid"] = signed_in(site).cookies["sessionid"]
        client.cookies[f"seat_{meeting.id}"] = experts[0].token
        parts = {"meeting_id": meeting.id, "seat_id": experts[0].id, "code": meeting.code}
        paths = [route.path for route in all_routes() if route.method == "GET"]
        paths = [p for p in paths if p.count("{") == sum(f"{{{name}}}" in p for name in parts)]
        found = {}
        for path in [*paths, "/api/meetings/{meeting_id}/state?as=seat"]:
            count, response = queries(lambda path=path: client.get(path.format(**parts)))
            found[path] = response.status_code, count
        return found

    small, large = (counts(*room) for room in rooms)
    assert sum(status == 200 for status, _ in small.values()) > 25
    assert large == small


def test_a_batch_of_answers_and_its_states_take_the_same_queries_at_any_size(site, django_inside):
    from decisions.actions.answers import Submission, save_answers
    from decisions.models import Meeting
    from decisions.state.seat import seat_states

    def counts(size):
        meeting = site.moderator().create()
        people = [{"name": f"Expert {number}"} for number in range(size)]
        seats = [ticket["seat"] for ticket in meeting.call("POST", "/seats", {"people": people})]
        meeting.open()
        batch = [Submission(seat, 1, {"ranking": ["Boats"]}, "first") for seat in seats]
        saving, outcomes = queries(lambda: save_answers(meeting.id, batch))
        reading, states = queries(lambda: list(seat_states(Meeting.current(meeting.id), {*seats})))
        assert (outcomes, len(states)) == ([None] * size, size)
        return saving, reading

    assert counts(3) == counts(300)


def test_the_migrations_match_the_models(site):
    site.run("makemigrations", "--check", "--dry-run")
