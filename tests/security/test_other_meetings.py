"""Ids from one meeting are of no use in another, and pseudonyms name nobody."""

import io
import zipfile

from tests.support.intruders import closing_code
from tests.support.routes import all_routes

BOATS = {"ranking": ["Boats", "Medics"], "reason": "The road is shut."}


def eventful(moderator):
    """A meeting with one of everything that has an id."""
    meeting = moderator.create()
    expert = meeting.join()
    expert.call("POST", "/objections", {"text": "Mind the weir."})
    meeting.play([(expert, BOATS)])
    meeting.state(lambda state: state["firmness"])
    job = meeting.call("POST", "/exports", {"format": "record.json"})
    meeting.output(job)
    meeting.open()
    ids = {
        "seat_id": expert.id,
        "job_id": job["id"],
        "reason_id": meeting.call("GET", "/reasons")["reasons"][0]["id"],
        "objection_id": meeting.state()["objections"][0]["id"],
    }
    return meeting, expert, ids


def test_a_moderator_cannot_reach_anothers_ids_through_a_meeting_of_their_own(site, django_inside):
    theirs, their_expert, ids = eventful(site.moderator())
    ours, our_expert, _ = eventful(outsider := site.moderator("outsider"))
    before = theirs.record(names=True)
    bodies = {"answer": BOATS, "waive": {"reason": "Why not"}, "{reason_id}": {"hidden": True}}
    bodies |= {"{seat_id}": {"group": "Fire"}, "response": {"text": "Seen to."}}
    routes = [route for route in all_routes() if any(name in route.path for name in ids)]
    assert len(routes) >= 11
    for method, path, *_ in routes:
        mixed = path.removeprefix("/api").format(meeting_id=ours.id, number=2, **ids)
        response = outsider.request(method, mixed, bodies.get(path.rpartition("/")[2]))
        assert response.status_code == 404, (path, response.text)
    assert our_expert.request("PUT", "/trust", {their_expert.id: 1}).status_code == 422
    assert theirs.id not in [listed["id"] for listed in outsider.call("GET", "/meetings")]
    assert theirs.record(names=True) == before


def test_a_deputy_who_is_removed_loses_the_meeting_and_its_socket(site, meeting):
    deputy = type(meeting)(site.url, site.token("outsider"), meeting.id, meeting.code)
    meeting.call("POST", "/deputies", {"name": "outsider"})
    assert deputy.request("DELETE", "").status_code == 403
    with deputy.socket() as socket:
        socket.state()
        meeting.call("POST", "/deputies/remove", {"name": "outsider"})
        assert closing_code(socket) == 4403
    assert deputy.request("GET", "/record").status_code == 404


def test_a_report_under_pseudonyms_gives_away_no_order_time_or_seat_id(meeting):
    invited = meeting.call("POST", "/seats", {"people": [{"name": f"I{n}"} for n in range(40)]})
    joined = meeting.seat(20)
    meeting.play((expert, {**BOATS, "reason": f"R{n}"}) for n, expert in enumerate(joined))
    arrivals = [ticket["seat"] for ticket in invited] + [expert.id for expert in joined]
    seats = meeting.record()["meeting"]["seats"]
    number = {seat["id"]: int(seat["pseudonym"].removeprefix("Expert ")) for seat in seats}
    assert len(set(number.values())) == 60
    assert list(number.values()) == sorted(number.values())
    for group in arrivals[:40], arrivals[40:]:
        assert sorted(group, key=number.get) != group
    assert {seat["joined_at"] for seat in seats} == {None}
    assert any(seat["joined_at"] for seat in meeting.record(names=True)["meeting"]["seats"])

    # Experts learn colleagues' seat ids, with names, in order to state trust.
    with zipfile.ZipFile(io.BytesIO(meeting.export("tables.zip"))) as tables:
        text = b"".join([*map(tables.read, tables.namelist()), meeting.export("report.html")])
    assert [seat for seat in arrivals if seat.encode() in text] == []
    # Nor do rows come in the order of answering, or of seat ids.
    with zipfile.ZipFile(io.BytesIO(meeting.export("tables.zip"))) as tables:
        for name in (name for name in tables.namelist() if "answers" in name or "standing" in name):
            rows = tables.read(name).decode()
            listed = sorted(arrivals[40:], key=lambda seat: rows.index(f"Expert {number[seat]},"))
            assert listed == sorted(arrivals[40:], key=number.get), name
