"""What a crowd does at once comes out as if each had come alone, and a poll waits for news."""

import random
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.site.test_queries import queries
from tests.support.clients import Expert
from tests.support.services import eventually

NAMES = ["Fire chief", "chief, fire", "Firechief", "Deputy fire chief", "Fire", "Medic", "Crew 2"]
NAMES += ["Chief medic", "Crew 2 driver", "Scout", "Senior scout", "Junior scout", "Pilot"]


@pytest.mark.parametrize("locked", [False, True])
def test_a_batch_of_joins_is_the_same_joins_one_by_one(site, django_inside, monkeypatch, locked):
    from decisions.actions import joining, seats
    from decisions.models import Seat

    monkeypatch.setattr(joining, "AT_THE_DOOR", 9)
    monkeypatch.setattr(seats.limits, "EXPERTS", 16)

    def outcome(batches):
        meeting = site.moderator().create(groups=["Fire"])
        meeting.call("DELETE", f"/seats/{meeting.join('Pilot').id}")
        meeting.join("Senior scout")
        meeting.call("PUT", "/door", {"locked": locked})
        given = [e for batch in batches for e in joining.join_all(meeting.id, meeting.code, batch)]
        made = Seat.objects.filter(meeting=meeting.id).order_by("number")
        numbers = dict(made.values_list("pk", "number"))
        assert len(set(made.values_list("alias"))) == len(numbers)
        fields = "name", "name_key", "doubted", "status", "group", "simulated"
        told = [str(g) if isinstance(g, Exception) else numbers[g.seat_id] for g in given]
        return told, list(made.values_list(*fields))

    refusals = set()
    for chance in map(random.Random, range(3)):
        crowd = [
            joining.Newcomer(
                chance.choice(NAMES),
                "an address",
                key=chance.choice([None, "one key", "another key"]),
                group=chance.choice(["", "", "fire", "Police"]),
                simulated=chance.random() < 0.2,
                unless_taken=chance.random() < 0.5,
            )
            for _ in range(45)
        ]
        together = outcome([crowd])
        assert together == outcome([[newcomer] for newcomer in crowd])
        refusals |= {told for told in together[0] if isinstance(told, str)}
    assert len(refusals) == (2 if locked else 3)


def test_joins_trust_and_searches_take_no_more_queries_for_a_crowd(site, django_inside):
    from decisions.actions import answers, joining
    from decisions.state.directory import Search, colleagues

    def counts(size):
        meeting = site.moderator().create()
        meeting.call("POST", "/seats", {"people": [{"name": f"Crew {n}"} for n in range(600)]})
        crowd = [joining.Newcomer(f"Medic {'a' * n}x", "", key=str(n)) for n in range(size)]
        joins, entries = queries(lambda: joining.join_all(meeting.id, meeting.code, crowd))
        ids = [entry.seat_id for entry in entries]
        stated = [answers.Statement(own, {ids[0]: 1}) for own in ids[1:]]
        wrong = answers.Statement(ids[0], {"nobody": 1})
        trust, refused = queries(lambda: answers.save_trust(meeting.id, [*stated, wrong]))
        assert [bool(refusal) for refusal in refused] == [False] * len(stated) + [True]
        searches, found = queries(lambda: colleagues(meeting.id, [Search(s, "med") for s in ids]))
        assert [len(each["rated"]) for each in found] == [0] + [1] * len(stated)
        return joins, trust, searches

    # On SQLite, Django inserts some forty seats a statement.
    assert counts(5) == counts(30)


def test_a_poll_is_kept_until_its_seat_has_news_or_is_removed(either_site):
    meeting = either_site.moderator().create()
    [ticket] = meeting.call("POST", "/seats", {"people": [{"name": "Invited"}]})
    expert, other = Expert(meeting.url, meeting.id, ticket["seat"], ticket["token"]), meeting.join()

    def poll(after):
        return expert.request("GET", "/state", params={"after": after})

    seen = eventually(lambda: (s := poll(-1).json())["seat"]["status"] == "seated" and s)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(poll, seen["revision"])
        other.call("PUT", "/trust", {expert.id: 1})
        meeting.state(lambda state: state["counts"]["online"] == 1)
        meeting.open()
        seen = waiting.result().json()
        assert seen["step"] == "first"
        waiting = pool.submit(poll, seen["revision"])
        meeting.call("DELETE", f"/seats/{expert.id}")
        assert waiting.result().status_code == 404


def test_a_poll_is_answered_in_its_readers_language(meeting):
    expert = meeting.join()
    meeting.call("PATCH", "/translations", {"language": "es", "texts": {"Boats": "Barcos"}})
    state = expert.call("GET", "/state", params={"after": -1, "language": "es"})
    assert state["translations"] == {"Boats": "Barcos"}


def test_a_session_is_never_read_on_the_loop(site, meeting):
    session = ("Cookie", "sessionid=" + "a" * 32)
    for other in ("Authorization", "Bearer nobody"), ("Cookie", "language=es"):
        page = httpx.get(f"{site.url}/m/{meeting.id}", headers=[session, other], trust_env=False)
        assert page.status_code == 404


def test_trust_by_socket_is_checked_as_trust_by_http_is(meeting):
    expert, other = meeting.seat(2)
    wrong = [None, [], {other.id: True}, {other.id: "1"}, {other.id: 10**400}, {"nobody": 1}]
    with expert.socket() as socket:
        for trust in wrong:
            assert socket.send({"type": "trust", "id": "a", "trust": trust})["status"] == 422
            assert expert.request("PUT", "/trust", trust).status_code == 422
        stated = {"type": "trust", "id": "a", "trust": {other.id: 1, expert.id: 0.5}}
        assert socket.send(stated) == {"type": "saved", "id": "a"}
    assert expert.state()["trust"] == {other.id: 1}


def test_a_page_made_for_many_has_each_readers_own_language_and_token(site, meeting):
    def visit(tongue):
        with httpx.Client(base_url=site.url, verify=False, trust_env=False, timeout=60) as client:
            page = client.get(f"/j/{meeting.code}", headers={"Accept-Language": tongue}).text
            [token] = re.findall(r'name="csrf-token" content="(\w+)"', page)
            body = {"code": meeting.code, "name": "Medic", "remember": True}
            joined = client.post("/api/join", json=body, headers={"X-CSRFToken": token})
            return re.findall(r'<html lang="(\w+)"', page)[0], joined.status_code

    tongues = ["en", "es", "ar"] * 6
    with ThreadPoolExecutor(len(tongues)) as pool:
        assert list(pool.map(visit, tongues)) == [(tongue, 200) for tongue in tongues]
