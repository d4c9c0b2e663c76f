"""Groups on seats: given with an invitation, set by a moderator, or picked on joining."""

from tests.support.clients import Caller, Expert

BOATS = {"ranking": ["Boats", "Medics", "Scouts"]}


def groups(meeting, **params):
    seats = meeting.call("GET", "/seats", params=params)["seats"]
    return {seat["name"]: seat["group"] for seat in seats}


def test_a_group_comes_by_invitation_moderator_or_pick_and_is_spelt_one_way(either_site):
    meeting = either_site.moderator().create()
    people = [{"name": "Crew 1", "group": " fire "}, {"name": "Crew 2", "group": "FIRE"}]
    tickets = meeting.call("POST", "/seats", {"people": people})
    assert [ticket["group"] for ticket in tickets] == ["fire", "fire"]
    meeting.call("PUT", "/groups", {"groups": ["Water", "Fire", "", "water"]})
    experts = [meeting.join("Hydrologist", group="WATER"), *meeting.seat(3)]
    meeting.call("POST", "/grouping", {"seats": [experts[1].id, experts[2].id], "group": "Police"})
    meeting.call("PATCH", f"/seats/{experts[2].id}", {"group": "", "email": "two@example.org"})
    assert meeting.call("GET", "/groups") == {
        "listed": ["Water", "Fire"],
        "sizes": {"Fire": 2, "Police": 1, "Water": 1},
        "ungrouped": 2,
    }
    assert groups(meeting, group="Fire") == {"Crew 1": "Fire", "Crew 2": "Fire"}
    assert groups(meeting, group="") == {"Expert 2": "", "Expert 3": ""}
    assert meeting.call("GET", f"/seats/{experts[2].id}")["email"] == "two@example.org"
    log = meeting.request("GET", "/log").text
    assert "owner changed the group of 2 experts." in log
    assert "Police" not in log
    copy = either_site.moderator().create(roster_of=meeting.id)
    assert (groups(copy), copy.call("GET", "/groups")["listed"]) == (
        groups(meeting),
        ["Water", "Fire"],
    )


def test_a_group_that_is_unlisted_too_long_or_one_too_many_is_refused(site, meeting):
    def refusal(caller, method, path, body):
        response = caller.request(method, path, body)
        assert response.status_code == 422
        return response.json()["detail"]

    joining = {"code": meeting.code, "name": "Medic", "group": "Health"}
    assert "not among this meeting's groups" in refusal(Caller(site.url), "POST", "/join", joining)
    assert "limit is 100" in refusal(meeting, "PUT", "/groups", {"groups": ["x" * 101]})
    people = [{"name": f"Crew {n}", "group": f"Unit {n}"} for n in range(101)]
    assert "at most 100 groups" in refusal(meeting, "POST", "/seats", {"people": people})
    first, *_ = meeting.call("POST", "/seats", {"people": people[:100]})
    assert "at most 100 groups" in refusal(meeting, "PUT", "/groups", {"groups": ["Health"]})
    meeting.call("PATCH", f"/seats/{first['seat']}", {"group": "Health"})
    stranger = site.moderator().create().join()
    body = {"seats": [first["seat"], stranger.id], "group": "Unit 5"}
    assert meeting.request("POST", "/grouping", body).status_code == 404
    assert groups(meeting, group="Health") == {"Crew 0": "Health"}


def test_a_merge_keeps_the_group_that_the_roster_gave(meeting):
    meeting.call("PUT", "/groups", {"groups": ["Fire", "Water"]})
    [ticket] = meeting.call("POST", "/seats", {"people": [{"name": "Medic", "group": "Fire"}]})
    invited = Expert(meeting.url, meeting.id, ticket["seat"], ticket["token"])
    double = meeting.join("Medic", group="Water")
    double.answer(BOATS, meeting.open())
    assert meeting.call("POST", "/merge", {"seats": [invited.id, double.id]})["seat"] == double.id
    assert groups(meeting) == {"Medic": "Fire"}
