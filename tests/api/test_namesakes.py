"""One person, one voice: claims to a seat, likely doubles, merging and leaving."""

import json

import pytest

from tests.support.claims import browser_call, claim, confirm_all
from tests.support.clients import Caller, Expert
from tests.support.doubles import agreed_by_a_double
from tests.support.intruders import closing_code

BOATS, MEDICS, SCOUTS = ({"ranking": [name]} for name in ("Boats", "Medics", "Scouts"))
SURVEY = "name,Boats,Medics,Scouts\n" + "".join(f"Crew {n},1,2,3\n" for n in range(1, 5))


def counts(meeting, *names):
    return [meeting.state()["counts"][name] for name in names]


def doubles(meeting):
    return [
        [seat["id"] for seat in seats] for seats in meeting.call("GET", "/namesakes")["doubles"]
    ]


def merge(meeting, *experts):
    return meeting.call("POST", "/merge", {"seats": [expert.id for expert in experts]})["seat"]


def seat_of(expert):
    reply = expert.request("GET", "/state")
    return reply.json()["seat"]["id"] if reply.is_success else None


def is_asked(meeting, name):
    body = {"code": meeting.code, "name": name, "unless_taken": True}
    return Caller(meeting.url).request("POST", "/join", body).json().get("name_taken", False)


def upload(meeting, text):
    return meeting.call("POST", "/uploads/opinions", files={"file": ("survey.csv", text)})


def test_a_name_is_known_whatever_its_case_accents_spacing_and_order(meeting):
    for name in ("Géologue en chef", "Crew 12", "Sector 1 boat 2", "水文学家", "Brønd crew"):
        meeting.join(name)
    meeting.join("Simulated medic", simulated=True)
    alike = ["GEOLOGUE  en-chef", "Chef, géologue en", "crew12", "水文 学家", "Brond crew"]
    others = ["Crew 21", "Sector 2 boat 1", "Géologue adjoint", "Simulated medic"]
    assert [name for name in alike + others if is_asked(meeting, name)] == alike
    assert counts(meeting, "doubles") == [0]


def test_after_a_survey_or_a_copy_people_claim_their_seats_and_get_no_second(either_site):
    surveyed = either_site.moderator().create()
    upload(surveyed, SURVEY)
    for meeting in surveyed, either_site.moderator().create(roster_of=surveyed.id):
        phones = [claim(meeting, f"crew {n}") for n in range(1, 5)]
        assert counts(meeting, "seats", "claims") == [4, 4]
        assert [seat_of(phone) for phone in phones] == [None] * 4
        confirm_all(meeting)
        assert counts(meeting, "seats", "joined", "claims") == [4, 4, 0]
        if meeting is not surveyed:
            meeting.open()
        for phone in phones:
            with phone.socket() as socket:
                assert socket.answer("a", 1, MEDICS)["type"] == "saved"
        result = meeting.close()["result"]
        assert (result["verdict"], result["leader"], result["took_part"]) == ("agreed", "Medics", 4)


def test_a_claim_is_made_once_settled_once_and_ends_with_a_new_link_or_code(meeting):
    owner, other = meeting.join("Hydrologist"), meeting.join("Medic")
    first, _ = (claim(meeting, "Hydrologist", "k" * 20) for _ in range(2))
    rival = claim(meeting, "Hydrologist")
    listed = meeting.call("GET", "/namesakes")["claims"]
    assert [entry["contested"] for entry in listed] == [True, True]

    def settle(*seats):
        body = {"claims": {entry["id"]: seat for entry, seat in zip(listed, seats, strict=True)}}
        return meeting.request("POST", "/claims", body).status_code

    assert [settle(other.id, None), *(settle(owner.id, None) for _ in range(2))] == [409, 200, 200]
    assert settle(owner.id, owner.id) == 409
    assert [seat_of(expert) for expert in (owner, first, rival)] == [owner.id, owner.id, None]
    assert rival.call("GET", "/claim")["status"] == "refused"
    with first.socket() as socket:
        meeting.call("POST", f"/seats/{owner.id}/reissue")
        assert closing_code(socket) == 4403

    orphan = claim(meeting, "Medic")
    meeting.call("DELETE", f"/seats/{other.id}")
    assert orphan.call("GET", "/claim")["status"] == "refused"
    meeting.call("POST", "/seats", {"people": [{"name": "Engineer"}]})
    intruder = claim(meeting, "Engineer")
    confirm_all(meeting)
    with intruder.socket() as socket:
        meeting.call("POST", "/code", {"remove_minutes": 5})
        assert closing_code(socket) == 4403
    assert [seat_of(first), seat_of(intruder)] == [None, None]


def test_a_locked_door_tells_nobody_which_names_are_inside(meeting):
    inside = meeting.join("Hydrologist")
    meeting.call("PUT", "/door", {"locked": True})
    assert not is_asked(meeting, "Hydrologist")
    phones = [claim(meeting, name) for name in ("Hydrologist", "Stranger")]
    assert [phone.state()["step"] for phone in phones] == ["door", "door"]
    [seats] = doubles(meeting)
    assert meeting.call("POST", "/merge", {"seats": seats})["seat"] == inside.id
    assert phones[0].state()["step"] == "lobby"


def test_a_key_gives_its_seat_only_under_its_name(meeting):
    first, second = (meeting.join(name, key="k" * 20) for name in ("Hydrologist", "Medic"))
    assert first.id != second.id
    kept = merge(meeting, first, second)
    assert meeting.join("medic", key="k" * 20).id == kept


def test_namesakes_are_likely_doubles_until_a_moderator_says_otherwise(meeting):
    first, second = meeting.join("Boat crew"), meeting.join("crew, BOAT")
    people = [{"name": "Medic", "email": f"{n}@example.org"} for n in range(2)]
    meeting.call("POST", "/seats", {"people": people})
    assert (doubles(meeting), counts(meeting, "doubles")) == ([[first.id, second.id]], [1])
    meeting.call("POST", "/tell-apart", {"seats": [first.id, second.id]})
    assert (doubles(meeting), counts(meeting, "doubles", "seats")) == ([], [0, 4])
    third = meeting.join("Boat crew")
    assert doubles(meeting) == [[first.id, second.id, third.id]]
    merge(meeting, first, third)
    assert doubles(meeting) == []


def test_a_merged_double_has_one_voice_and_all_that_the_person_said(either_site):
    meeting = either_site.moderator().create()
    first, *others = meeting.seat(5)
    second = meeting.join("Expert 1")
    first.call("PUT", "/trust", {others[0].id: 0.9, second.id: 1})
    second.call("PUT", "/trust", {others[1].id: 0.2})
    others[2].call("PUT", "/trust", {first.id: 0.7})
    first.call("POST", "/objections", {"text": "The weir is failing."})
    meeting.open()
    for expert, answer in zip(others, (BOATS, BOATS, MEDICS, MEDICS), strict=True):
        expert.answer(answer)
    for expert, answer in (first, SCOUTS), (second, BOATS):
        expert.call("PUT", "/rounds/1/answer?id=1", answer)

    kept = merge(meeting, first, second)
    assert merge(meeting, first, second) == kept == seat_of(first) == seat_of(second) == second.id
    assert first.state()["answer"] == BOATS
    assert meeting.request("POST", f"/seats/{first.id}/reissue").status_code == 409
    result = meeting.close()["result"]
    assert (result["leader"], result["backing"], result["seats"]) == ("Boats", 0.6, 5)
    record = meeting.record()
    assert sorted(record["panel"]["trust"]) == sorted(
        [[kept, others[0].id, 0.9], [kept, others[1].id, 0.2], [others[2].id, kept, 0.7]]
    )
    assert [objection["seat"] for objection in record["meeting"]["objections"]] == [kept]


def test_merging_keeps_the_newest_opinion_and_leaves_results_as_they_were(site, meeting):
    both, again, early, other = (meeting.join(name) for name in ("Pilot", "Pilot", "Diver", "Cook"))
    meeting.play([(again, BOATS), (both, SCOUTS), (early, MEDICS), (other, BOATS)])
    frozen = meeting.record()["analysis"]["rounds"][0]
    meeting.open(fresh_look=True)
    again.answer({"hold": True})
    late = meeting.join("Rescue diver")
    assert [merge(meeting, both, again), merge(meeting, late, early)] == [again.id, early.id]
    assert (meeting.state()["doubtful_seats"], counts(meeting, "seats")) == (1, [3])
    assert upload(meeting, "name,Boats,Medics,Scouts\nRescue diver,2,1,3\n")
    assert late.state()["answer"]["ranking"][0] == "Medics"
    assert is_asked(meeting, "Rescue diver")

    assert meeting.close()["doubtful_seats"] == 0
    record = meeting.record()
    assert record["analysis"]["rounds"][0] == frozen
    assert set(record["analysis"]["rounds"][1]["weights"]) == {again.id, early.id, other.id}
    meeting.decide()
    both.call("PUT", "/dissent", {"text": "Too slow."})
    other.call("PUT", "/dissent", {"text": "Too costly."})
    merge(meeting, again, other)
    record = meeting.record()
    assert [entry["text"] for entry in record["meeting"]["dissent"]] == ["Too slow.\n\nToo costly."]
    assert site.moderator().call("POST", "/records", files={"file": ("r.json", json.dumps(record))})


@pytest.mark.parametrize("settled", ["not", "merged", "removed", "told apart", "counted again"])
def test_a_result_that_counts_a_doubtful_seat_is_not_offered_for_decision(meeting, settled):
    first, second = agreed_by_a_double(meeting)
    state = meeting.state()
    assert (state["result"]["verdict"], state["next"]["doubt"]) == ("agreed", "unsettled")
    if settled == "removed":
        meeting.call("DELETE", f"/seats/{second.id}")
    elif settled == "told apart":
        meeting.call("POST", "/tell-apart", {"seats": [first.id, second.id]})
        meeting.join("Expert 1")
    elif settled != "not":
        merge(meeting, first, second)
    if settled == "counted again":
        assert meeting.play([])["result"]["backing"] == 0.6

    step, doubt = {
        "not": ("open", "unsettled"),
        "merged": ("open", "gone"),
        "removed": ("open", "gone"),
        "told apart": ("decide", None),
        "counted again": ("open", None),
    }[settled]
    state = meeting.state()
    assert (state["next"]["action"], state["next"].get("doubt")) == (step, doubt)
    assert state["doubtful_seats"] == first.state()["doubtful_seats"] == bool(doubt)
    meeting.decide()
    assert meeting.record()["meeting"]["decision"].get("doubtful_seats", 0) == bool(doubt)


def test_a_longer_or_shorter_form_of_a_name_is_a_likely_double_but_not_within_a_list(meeting):
    listed = ["Medic", "Chief medic", "Crew 2", "Boat north", "Boat south"]
    meeting.call("POST", "/seats", {"people": [{"name": name} for name in listed]})
    for name in ("Crew 2 driver", "Driver", "Boat", "Pilots", "Pilot", "Dr. Hydrologist"):
        meeting.join(name)
    assert doubles(meeting) == []
    assert not any([is_asked(meeting, "Rescue pilot"), is_asked(meeting, "hydrologist")])
    groups = meeting.call("GET", "/namesakes")["doubles"]
    assert [[seat["name"] for seat in seats] for seats in groups] == [
        ["Dr. Hydrologist", "hydrologist"],
        ["Pilot", "Rescue pilot"],
    ]


def test_a_merged_seat_keeps_the_earlier_name_and_a_file_may_use_either(meeting):
    first, second = meeting.join("Géologue"), meeting.join("rock person")
    meeting.open()
    second.answer(BOATS)
    assert merge(meeting, first, second) == second.id
    assert second.state()["seat"]["name"] == "Géologue"
    for name in "Géologue", "rock person":
        upload(meeting, f"name,Boats,Medics,Scouts\n{name},2,1,3\n")
        assert counts(meeting, "seats", "answered") == [1, 1]


def test_voiding_a_round_after_a_merge_brings_back_the_persons_earlier_opinion(meeting):
    first, *others = meeting.seat(3)
    meeting.play((expert, BOATS) for expert in (first, *others))
    second = meeting.join("EXPERT 1")
    meeting.play([(second, MEDICS)])
    assert merge(meeting, first, second) == second.id
    meeting.call("POST", "/rounds/2/void", {"reason": "The briefing was wrong."})
    assert seat_of(first) == seat_of(second) == first.id
    assert second.state()["seat"]["name"] == "Expert 1"
    assert "merged EXPERT 1" in str(meeting.call("GET", "/log"))
    assert meeting.play([(others[0], BOATS)])["result"]["experts"] == 3


@pytest.mark.parametrize(
    ("second", "status"), [("same", 422), ("foreign", 404), ("simulated", 409)]
)
def test_what_cannot_be_merged_is_refused(site, meeting, second, status):
    first = meeting.join()
    elsewhere = site.moderator().create() if second == "foreign" else meeting
    other = first if second == "same" else elsewhere.join(simulated=True)
    assert meeting.request("POST", "/merge", {"seats": [first.id, other.id]}).status_code == status


def test_leaving_ends_one_browser_and_a_seat_that_nobody_holds_counts_only_with_an_answer(meeting):
    [ticket] = meeting.call("POST", "/seats", {"people": [{"name": "Listed"}]})
    answered, silent, tablet = meeting.seat(3)
    phone, borrowed, listed = (claim(meeting, n) for n in ("Expert 3", "Expert 3", "Listed"))
    confirm_all(meeting)
    meeting.open()
    answered.answer(BOATS)
    for expert in answered, silent, borrowed, tablet, listed:
        with expert.socket() as socket:
            expert.call("POST", "/leave")
            assert closing_code(socket) == 4403
        assert seat_of(expert) is None
    assert seat_of(phone) == tablet.id
    assert browser_call(meeting.url, "/enter", {"token": ticket["token"]}).status_code == 404
    assert counts(meeting, "seats", "answered") == [2, 1]

    back = claim(meeting, "Expert 1")
    confirm_all(meeting)
    assert back.state()["answer"] == BOATS


def test_a_personal_link_outlives_a_claim_to_its_seat(meeting):
    [ticket] = meeting.call("POST", "/seats", {"people": [{"name": "Listed"}]})
    borrowed = claim(meeting, "Listed")
    confirm_all(meeting)
    browser_call(meeting.url, "/enter", {"token": ticket["token"]}).raise_for_status()
    borrowed.call("POST", "/leave")
    assert seat_of(Expert(meeting.url, meeting.id, None, ticket["token"])) == ticket["seat"]
