"""Joining, invitations, the door and the roster."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.claims import browser_call
from tests.support.clients import Caller, Expert

BOATS = {"ranking": ["Boats", "Medics", "Scouts"]}


def invite(meeting, *names):
    tickets = meeting.call("POST", "/seats", {"people": [{"name": name} for name in names]})
    return [Expert(meeting.url, meeting.id, ticket["seat"], ticket["token"]) for ticket in tickets]


def names(meeting, **params):
    return [seat["name"] for seat in meeting.call("GET", "/seats", params=params)["seats"]]


def from_address(site, address):
    """Every address in 127.0.0.0/8 is this machine, and the server tells them apart."""
    caller = Caller(site.url)
    caller.http = httpx.Client(
        transport=httpx.HTTPTransport(local_address=address, verify=False), timeout=60
    )
    return caller


def test_ninety_join_at_once_from_one_network_each_twice_and_make_ninety_seats(either_site):
    meeting = either_site.moderator().create()
    hall = from_address(either_site, "127.0.0.9")

    def join(number):
        body = {"code": meeting.code, "name": "Same name", "key": f"{number // 2:032}"}
        return hall.call("POST", "/join", body)["seat"]

    with ThreadPoolExecutor(30) as pool:
        seats = list(pool.map(join, range(180)))
    assert seats[::2] == seats[1::2]
    assert len(set(seats)) == meeting.state()["counts"]["seats"] == 90


def test_a_code_is_found_however_it_is_typed(meeting):
    typed = f" {meeting.code[:3].lower()}-{meeting.code[3:]} "
    ticket = Caller(meeting.url).call("POST", "/join", {"code": typed, "name": "Hydrologist"})
    assert ticket["meeting"] == meeting.id


def test_guessing_codes_is_throttled_without_locking_out_the_hall(site):
    ours, theirs = site.moderator().create(), site.moderator().create()
    hall = from_address(site, "127.0.0.10")

    def join(code):
        return hall.request("POST", "/join", {"code": code, "name": "Expert"}).status_code

    assert join(ours.code) == 200
    assert [join(f"WRONG{guess}") for guess in range(32)] == [404] * 30 + [429] * 2
    assert join(theirs.code) == 429
    assert join(ours.code) == 200


def test_seats_are_counted_not_connections(meeting):
    expert = meeting.join()
    meeting.open()
    for number in range(3):
        with expert.socket() as socket:
            socket.answer(str(number), 1, BOATS)
    assert meeting.close()["counts"]["seats"] == 1
    assert meeting.record()["analysis"]["experts"] == [expert.id]


def test_invited_joined_online_and_answered_are_separate(meeting):
    invite(meeting, "Invited")
    here, left = meeting.join("Here"), meeting.join("Left")
    meeting.open()
    with here.socket():
        with left.socket() as socket:
            socket.answer("a", 1, BOATS)
            meeting.state(lambda state: state["counts"]["online"] == 2)
        counts = meeting.state(lambda state: state["counts"]["online"] == 1)["counts"]
        assert names(meeting, show="online") == ["Here"]
    assert [counts[name] for name in ("seats", "invited", "joined", "answered")] == [3, 1, 2, 1]
    assert names(meeting, show="missing") == ["Here", "Invited"]


def test_a_reissued_link_keeps_the_seat_and_ends_the_old_one(either_site):
    meeting = either_site.moderator().create()
    expert = meeting.join()
    meeting.open()
    expert.answer(BOATS)
    with expert.socket() as socket:
        socket.state()
        token = meeting.call("POST", f"/seats/{expert.id}/reissue")["token"]
        with pytest.raises(ConnectionClosed):
            socket.state(lambda state: False)
    assert expert.request("GET", "/state").status_code == 404
    assert Expert(meeting.url, meeting.id, expert.id, token).state()["answer"] == BOATS


def test_a_removed_seat_is_cut_off_and_no_longer_counts(meeting):
    kept, double = meeting.seat(2)
    meeting.play([(kept, BOATS), (double, {"ranking": ["Scouts"]})])
    with double.socket() as socket:
        socket.state()
        meeting.call("DELETE", f"/seats/{double.id}")
        with pytest.raises(ConnectionClosed):
            socket.state(lambda state: False)
    with pytest.raises(InvalidStatus):
        double.socket()
    meeting.play([(kept, BOATS)])
    assert list(meeting.record()["analysis"]["rounds"][1]["weights"]) == [kept.id]


def test_behind_a_locked_door_a_newcomer_sees_nothing_until_admitted(meeting):
    meeting.play([(meeting.join("Inside"), {**BOATS, "reason": "The road is shut."})])
    meeting.call("PUT", "/door", {"locked": True})
    meeting.open()
    late = meeting.join("Late")
    state = late.state()
    assert (state["step"], state["result"], state["reasons"]) == ("door", None, [])
    assert late.request("PUT", "/rounds/2/answer", BOATS).status_code == 409
    assert late.request("GET", "/colleagues").status_code == 409
    meeting.call("POST", f"/seats/{late.id}/admit")
    assert late.state()["step"] == "first"


def test_unlocking_the_door_lets_in_those_who_wait(meeting):
    meeting.call("PUT", "/door", {"locked": True})
    with meeting.join().socket() as socket:
        assert socket.state()["step"] == "door"
        meeting.call("PUT", "/door", {"locked": False})
        assert meeting.state()["counts"]["waiting"] == 0
        assert socket.state()["step"] == "lobby"


def test_a_link_that_is_first_used_in_the_archive_changes_no_seat(site, meeting):
    [expert] = invite(meeting, "Hydrologist")
    meeting.call("PUT", "/archive", {"archived": True})
    before = meeting.record(names=True)
    browser_call(site.url, "/enter", {"token": expert.token}).raise_for_status()
    with expert.socket():
        meeting.state(lambda state: state["counts"]["online"])
    assert meeting.record(names=True) == before


def test_a_radio_answer_counts_and_is_marked_as_entered(meeting):
    [radio] = invite(meeting, "Boat crew")
    meeting.open()
    meeting.call("PUT", f"/seats/{radio.id}/rounds/1/answer", BOATS)
    assert meeting.close()["result"]["leader"] == "Boats"
    assert meeting.record()["meeting"]["rounds"][0]["entered"] == [radio.id]
    counts = meeting.state()["counts"]
    assert (counts["invited"], counts["entered"]) == (0, 1)
    assert (names(meeting, show="invited"), names(meeting, show="entered")) == ([], ["Boat crew"])


def test_the_roster_is_paged_and_found_without_case_or_accents(meeting):
    invite(meeting, "Géologue", "水文学家", "水文学家", *(f"Crew {n}" for n in range(60)))
    page = meeting.call("GET", "/seats", params={"page": 2})
    assert (page["total"], page["pages"], len(page["seats"])) == (63, 2, 13)
    assert names(meeting, search="crew 2")[:3] == ["Crew 2", "Crew 12", "Crew 20"]
    assert names(meeting, search="GEOL") == ["Géologue"]
    twins = meeting.call("GET", "/seats", params={"search": "水文"})["seats"]
    assert len({seat["tag"] for seat in twins}) == 2


def test_a_copied_roster_gets_links_of_its_own(site, meeting):
    expert = meeting.join("Hydrologist")
    copy = site.moderator().create(roster_of=meeting.id)
    [ticket] = copy.call("POST", "/invitations")
    assert Expert(site.url, copy.id, ticket["seat"], ticket["token"]).state()["step"] == "lobby"
    assert (ticket["name"], ticket["seat"] != expert.id) == ("Hydrologist", True)
    body = {"title": "Theirs", "alternatives": ["A", "B"], "roster_of": meeting.id}
    assert site.moderator("outsider").request("POST", "/meetings", body).status_code == 404
