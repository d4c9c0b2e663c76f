"""With two moderators, or a lost reply: a write happens once, to the state that its sender saw."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Meeting

BOATS = {"ranking": ["Boats", "Medics", "Scouts"]}
CREW = {"people": [{"name": "Crew 2"}]}
DECISION = "POST", "/decision", {"choice": "Boats", "reason": "The room agrees."}
MINUTE = "POST", "/rounds/1/extend", {"seconds": 60}


@pytest.fixture
def deputy(site, meeting):
    token = site.token("deputy")
    meeting.call("POST", "/deputies", {"name": "deputy"})
    for expert in (meeting.seat(3), meeting.open())[0]:
        expert.answer(BOATS)
    return Meeting(site.url, token, meeting.id, meeting.code)


def as_seen_by(moderator):
    return {"headers": {"Seen-Revision": str(moderator.state()["revision"])}}


@pytest.mark.parametrize(
    ("chairs", "deputys"),
    [
        (MINUTE, MINUTE),
        (MINUTE, ("POST", "/rounds/1/close")),
        (("POST", "/seats", CREW), ("POST", "/seats", CREW)),
        (("PATCH", "", {"briefing": "Dusk at five."}), ("PATCH", "", {"briefing": "Dawn."})),
        (("PATCH", "/settings", {"quorum": 0.6}), ("PATCH", "/settings", {"quorum": 0.9})),
        (("POST", "/updates", {"text": "The road is open."}), DECISION),
        (("POST", "/rounds/1/close"), DECISION),
        (("POST", "/rounds/1/void", {"reason": "A false start."}), ("POST", "/rounds")),
        (("POST", "/options/rename", {"name": "Boats", "to": "Rafts"}), DECISION),
        (("POST", "/code"), ("POST", "/code")),
        (("POST", "/screen-link"), ("POST", "/screen-link")),
    ],
)
def test_a_write_is_refused_if_its_subject_changed_unseen(meeting, deputy, chairs, deputys):
    seen = as_seen_by(deputy)
    meeting.call(*chairs)
    meeting.state(lambda state: state["round"]["status"] != "computing")
    log = meeting.record()["log"]
    refused = deputy.request(*deputys, **seen)
    assert (refused.status_code, refused.json().get("stale")) == (409, True)
    assert meeting.record()["log"] == log
    deputy.call(*deputys, **as_seen_by(deputy))


def test_changes_to_other_subjects_and_answers_are_no_obstacle(meeting, deputy):
    seen = as_seen_by(deputy)
    meeting.join("Late").answer(BOATS)
    meeting.call("PATCH", "", {"briefing": "Dusk at five."})
    meeting.call("PATCH", "/settings", {"quorum": 0.6})
    deputy.call("PATCH", "", {"title": "Which plan now?"}, **seen)
    deputy.call("PATCH", "/settings", {"max_rounds": 3}, **seen)
    deputy.call("POST", "/rounds/1/close", **seen)
    state = meeting.closed()
    assert state["meeting"]["briefing"] == "Dusk at five."
    assert (state["settings"]["quorum"], state["settings"]["max_rounds"]) == (0.6, 3)


def test_working_down_a_list_need_not_wait_for_each_reply(site, meeting, deputy):
    site.token("second")
    meeting.call("POST", "/deputies", {"name": "second"})
    meeting.call("PUT", "/questions/1/suggesting", {"suggesting": True})
    for title in "Which road?", "Which hall?":
        meeting.call("POST", "/questions", {"title": title, "alternatives": ["East", "West"]})
    expert = meeting.join("Hydrologist")
    for text in "Pumps", "Sandbags", "Sirens":
        expert.call("POST", "/suggestions", {"text": text})
    waiting = meeting.call("GET", "/questions/1/suggestions")["alike"]
    ids = {one["text"]: {"ids": [one["id"]]} for each in waiting for one in each["suggestions"]}
    seen = as_seen_by(meeting)
    for text in "Pumps", "Sandbags":
        meeting.call("POST", "/suggestions/accept", ids[text], **seen)
    assert deputy.request("POST", "/suggestions/accept", ids["Sirens"], **seen).json()["stale"]
    for name in "deputy", "second":
        meeting.call("POST", "/deputies/remove", {"name": name}, **seen)
    for number in 2, 3:
        meeting.call("PUT", f"/questions/{number}/skipped", {"skipped": True}, **seen)
    state = meeting.state()
    assert state["alternatives"][3:] == ["Pumps", "Sandbags"]
    assert [line["status"] for line in state["agenda"]] == ["current", "skipped", "skipped"]


def test_a_decision_over_an_objection_that_came_unseen_is_refused(meeting):
    seen = as_seen_by(meeting)
    meeting.join("Hydrologist").call("POST", "/objections", {"text": "The bank will give way."})
    assert "Hydrologist raised an objection" in meeting.request(*DECISION, **seen).json()["detail"]


def test_a_repeat_of_a_key_changes_nothing(either_site):
    once = {"headers": {"Idempotency-Key": "the same"}}
    body = {"title": "Sent four times?", "alternatives": ["Yes", "No"]}

    def create(name):
        return either_site.moderator(name).call("POST", "/meetings", body, **once)

    first = create("owner")
    with ThreadPoolExecutor(4) as pool:
        either_site.token("deputy")
        others = {made["id"] for made in pool.map(create, ["deputy"] * 4)}
    assert create("owner") == first
    assert len(others - {first["id"]}) == 1

    meeting = Meeting(either_site.url, either_site.token("owner"), first["id"], first["code"])
    assert meeting.request("POST", "/seats", {"people": [{"name": ""}]}, **once).status_code == 422
    meeting.call("POST", "/seats", CREW, **once)
    again = meeting.request("POST", "/seats", CREW, **once)
    assert (again.status_code, again.json()["done"]) == (409, True)
    assert meeting.state()["counts"]["seats"] == 1


def test_the_log_says_what_was_changed_and_only_once(meeting):
    for _ in range(2):
        meeting.call("PATCH", "", {"drill": True})
        meeting.call("POST", "/recluster")
        meeting.call(
            "POST", "/options/rename", {"name": "Boats", "to": "Boats", "description": "Six"}
        )
    assert [entry["text"] for entry in meeting.call("GET", "/log")["entries"][:-1]] == [
        "owner changed the description of “Boats” to “Six”",
        "owner asked for clusters and starting weights to be set afresh.",
        "owner marked the meeting as a drill.",
    ]


def test_a_revision_that_is_no_number_is_refused(meeting):
    refused = meeting.request("POST", "/rounds", headers={"Seen-Revision": "latest"})
    assert (refused.status_code, meeting.state()["round"]) == (400, None)


def test_an_entered_answer_does_not_replace_one_that_its_expert_sent_unseen(meeting):
    expert, _ = meeting.join("Hydrologist"), meeting.open()
    seen = as_seen_by(meeting)
    expert.answer(BOATS)
    path = f"/seats/{expert.id}/rounds/1/answer"
    assert meeting.request("PUT", path, {"abstain": True}, **seen).json()["stale"]
    assert expert.state()["answer"] == BOATS
