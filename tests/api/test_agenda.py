"""Several questions in one sitting: the agenda, its decisions and what is said about them."""

import pytest

from tests.support.clients import InMeeting, Refused

WHEN = {"title": "When?", "alternatives": ["Now", "At dawn"]}
WHO = {"title": "Who leads?", "alternatives": ["Fire", "Police"]}
BOATS, NOW = {"ranking": ["Boats", "Medics"]}, {"ranking": ["Now", "At dawn"]}


def status(caller, *request, **options):
    return caller.request(*request, **options).status_code


def outline(caller):
    return [(each["number"], each["status"]) for each in caller.state()["agenda"]]


def log(meeting):
    return [entry["text"] for entry in reversed(meeting.call("GET", "/log")["entries"])]


def test_phones_move_on_and_a_late_answer_lands_in_no_other_question(either_site):
    meeting = either_site.moderator().create(questions=[WHEN])
    late, *others = experts = meeting.seat(4)
    meeting.open()
    with late.socket() as socket:
        for expert in others:
            expert.answer(BOATS, 1)
        assert socket.answer("early", 1, BOATS)["type"] == "saved"
        # It closes the round, whose result comes while the next question stands.
        meeting.decide()
        moved = socket.state(lambda state: state["question"]["number"] == 2)
        assert (moved["step"], moved["round"], moved["decision"]) == ("lobby", None, None)
        assert moved["agenda"][0]["decision"]["choice"] == "Boats"
        assert meeting.open() == 2
        refusal = socket.answer("late", 1, NOW)
        assert (refusal["status"], refusal["moved_on_from"]) == (409, 1)
        assert "Which plan goes first?" in refusal["detail"]
        assert socket.answer("early", 1, BOATS)["type"] == "saved"
    assert late.request("PUT", "/rounds/1/answer", NOW).json()["moved_on_from"] == 1
    state = late.state()
    assert (state["answer"], state["round"]["ordinal"]) == (None, 1)
    assert [each["rounds"] for each in state["agenda"]] == [[1], [2]]

    for expert in experts:
        expert.answer(NOW, 2)
    meeting.close()
    assert "Round 1 is closed" in late.request("PUT", "/rounds/2/answer", NOW).json()["detail"]
    meeting.decide("Now")
    assert late.state()["step"] == "over"
    assert meeting.call("POST", "/questions", WHO) == {"number": 3}
    assert (late.state()["step"], meeting.state()["next"]["action"]) == ("lobby", "open")
    meeting.state(lambda state: state["job"] is None)
    computed = sorted(text[:25] for text in log(meeting) if "was computed" in text)
    assert computed == ["Question 1: Round 1 was c", "Question 2: Round 1 was c"]
    [listed] = [
        m for m in either_site.moderator().call("GET", "/meetings") if m["id"] == meeting.id
    ]
    assert (listed["title"], listed["decision"]) == ("Which plan goes first?", None)
    assert (listed["position"], listed["questions"]) == (3, 3)


def test_only_questions_that_have_not_begun_are_rewritten_moved_or_skipped(site):
    meeting = site.moderator().create(questions=[WHEN, WHO])
    expert = meeting.join()
    meeting.call("PUT", "/agenda", {"order": [3, 1]})
    assert outline(expert) == [(3, "current"), (2, "waiting"), (1, "waiting")]
    meeting.call("PUT", "/questions/3/skipped", {"skipped": True})
    expert.call("POST", "/objections", {"text": "It is dark.", "option": "Now"})
    meeting.call("PUT", "/questions/2", {"title": "When, then?", "alternatives": ["Noon", "Dusk"]})
    assert expert.state()["alternatives"] == ["Noon", "Dusk"]
    assert meeting.state()["objections"][0]["option"] == "Now"

    meeting.open()
    assert status(meeting, "PUT", "/questions/2", WHEN) == 409
    assert status(meeting, "PUT", "/questions/2/skipped", {"skipped": True}) == 409
    for order, refusal in ([1, 2], 409), ([1, 3], 409), ([1, 1], 422), ([9], 404):
        assert status(meeting, "PUT", "/agenda", {"order": order}) == refusal
    meeting.call("PUT", "/questions/3/skipped", {"skipped": False})
    assert outline(expert) == [(2, "current"), (1, "waiting"), (3, "waiting")]

    meeting.call("POST", "/rounds/1/void", {"reason": "The wrong question."})
    for number in 2, 3:
        meeting.call("PUT", f"/questions/{number}/skipped", {"skipped": True})
    assert status(meeting, "PUT", "/questions/1/skipped", {"skipped": True}) == 409
    meeting.decide()
    assert (expert.state()["step"], meeting.state()["next"]["action"]) == ("over", "report")
    assert status(meeting, "POST", "/rounds") == 409
    expert.call("PUT", "/dissent", {"text": "No."})
    assert expert.state()["dissents"] == [{"question": 1, "text": "No."}]
    meeting.call("PUT", "/archive", {"archived": True})
    assert status(meeting, "POST", "/questions", WHO) == 409


def test_a_write_meant_for_one_question_is_not_done_to_the_next(site):
    meeting = site.moderator().create(questions=[WHEN, WHO])
    seen = {"Seen-Revision": str(meeting.state()["revision"])}
    meeting.decide()
    decision = {"choice": "Medics", "reason": "Sent twice."}
    for path, body in ("/decision", decision), ("/rounds", None), ("/options", {"name": "Rafts"}):
        assert meeting.request("POST", path, body, headers=seen).json()["stale"]
    assert status(meeting, "POST", "/decision", decision | {"question": 1}) == 409
    meeting.call("POST", "/updates", {"text": "It has stopped raining."}, headers=seen)
    meeting.call("PUT", "/questions/3", WHO | {"title": "Who?"}, headers=seen)
    assert outline(meeting) == [(1, "decided"), (2, "current"), (3, "waiting")]


def test_a_bad_question_is_refused_by_its_place_and_the_agenda_has_a_limit(site):
    moderator = site.moderator()
    with pytest.raises(Refused, match="question 3: kind must be one of"):
        moderator.create(questions=[WHEN, WHO | {"kind": "auction"}])
    assert status(moderator, "POST", "/meetings", {"alternatives": ["A", "B"]}) == 422
    full = moderator.create(questions=[WHEN] * 29)
    assert "at most 30 questions" in full.request("POST", "/questions", WHO).json()["detail"]


def test_a_past_meeting_is_a_template_at_the_current_method_version(site):
    moderator = site.moderator()
    described = WHEN | {"descriptions": {"Now": "In the dark."}, "settings": {"quorum": 0.9}}
    past = moderator.create(settings={"method_version": 1, "max_rounds": 7}, questions=[described])
    past.call("PUT", "/groups", {"groups": ["Fire", "Police"]})
    past.decide()
    made = moderator.call("POST", "/meetings", {"template": past.id})
    again = InMeeting(site.url, moderator.token, made["id"])
    first, second = (each["draft"] for each in again.call("GET", "/questions"))
    assert first["settings"] == moderator.create(settings={"max_rounds": 7}).state()["settings"]
    assert second == past.call("GET", "/questions")[1]["draft"]
    assert again.call("GET", "/groups")["listed"] == ["Fire", "Police"]
    assert status(site.moderator("outsider"), "POST", "/meetings", {"template": past.id}) == 404


def test_a_decision_of_several_options_carries_orders_dissent_and_addenda(site):
    meeting = site.moderator().create(questions=[WHEN])
    expert = meeting.join()
    action = {"what": "Launch", "owner": "Coastguard", "time": "14:30"}
    body = {"choice": ["medics", "Boats"], "reason": "Both.", "actions": [action], "review": "Dusk"}
    assert status(meeting, "POST", "/addenda", {"text": "Too soon."}) == 409
    for bad in {"choice": []}, {"choice": ["Rafts"]}, {"actions": [action | {"owner": " "}]}:
        assert status(meeting, "POST", "/decision", body | bad) == 422
    meeting.call("POST", "/decision", body)
    decided = expert.state()["agenda"][0]["decision"]
    assert {name: decided[name] for name in body} == body | {"choice": ["Medics", "Boats"]}
    assert "the decision for “Medics” and “Boats”" in log(meeting)[-2]

    assert status(expert, "PUT", "/dissent", {"text": "No."}) == 409
    expert.call("PUT", "/dissent", {"text": "No.", "question": 1})
    state = expert.state()
    assert (state["dissent"], state["dissents"]) == (None, [{"question": 1, "text": "No."}])
    assert meeting.call("GET", "/questions")[0]["dissent"][0]["text"] == "No."
    expert.call("DELETE", "/dissent?question=1")
    assert expert.state()["dissents"] == []

    meeting.call("PUT", "/archive", {"archived": True})
    meeting.call("POST", "/addenda", {"text": "All were saved.", "question": 1})
    assert [each["text"] for each in meeting.call("GET", "/addenda")] == ["All were saved."]


def test_only_its_author_sees_an_objection_and_the_response(site):
    meeting = site.moderator().create(questions=[WHEN])
    author, other = meeting.seat(2)
    objection = {"text": "Mind the weir.", "option": "Boats", "id": "one"}
    author.call("POST", "/objections", objection)
    [raised] = meeting.state()["objections"]
    meeting.call("POST", f"/objections/{raised['id']}/note")
    assert meeting.state()["unanswered_objections"] == 1
    with author.socket() as socket:
        meeting.call("PUT", f"/objections/{raised['id']}/response", {"text": "It is boomed off."})
        [own] = socket.state(lambda state: state["objections"][0]["response"])["objections"]
    assert (own["id"], own["response"]["text"]) == ("one", "It is boomed off.")
    assert (meeting.state()["unanswered_objections"], other.state()["objections"]) == (0, [])

    meeting.decide()
    author.call("POST", "/objections", objection)
    author.call("POST", "/objections", objection | {"id": "two", "question": 1})
    raised = meeting.state()["objections"]
    assert [(each["question"], each["option"]) for each in raised] == [(1, "Boats")] * 2


def test_an_update_stays_heard_in_the_next_question(site):
    meeting = site.moderator().create(questions=[WHEN])
    meeting.call("POST", "/updates", {"text": "The bridge is shut."})
    meeting.play([(meeting.join(), BOATS)])
    meeting.decide()
    assert [update["pending"] for update in meeting.state()["updates"]] == [False]


@pytest.mark.parametrize("version", [1, 2])
def test_the_papers_rules_and_a_rating_question_come_through_a_template_and_a_record(site, version):
    moderator, items = site.moderator(), ["Close the ford", "Move the depot"]
    rating = {"title": "Which measures?", "kind": "rate", "alternatives": items, "scale": [1, 3]}
    rating |= {"labels": ["No", "Unsure", "Yes"], "sections": dict.fromkeys(items, "Roads")}
    criteria = WHEN | {"criteria": [{"name": "Lives", "weight": 2}, {"name": "Cost"}]}
    paper = {"preset": "paper", "method_version": version}
    past = moderator.create(settings=paper, questions=[rating, criteria])
    experts = past.seat(3)
    past.decide()
    assert past.state()["suggesting"]
    past.play((expert, {"ratings": dict.fromkeys(items, 3)}) for expert in experts)
    past.decide(items)
    made = moderator.call("POST", "/records", files={"file": past.export("record.json")})
    imported = InMeeting(site.url, moderator.token, made["id"])
    assert imported.call("GET", "/record?question=2")["meeting"]["decision"]["recommended"] == items

    made = moderator.call("POST", "/meetings", {"template": imported.meeting_id})
    first, *rest = InMeeting(site.url, moderator.token, made["id"]).call("GET", "/questions")
    today = moderator.create(settings={"preset": "paper"}).state()["settings"]
    assert first["draft"]["settings"] == today
    assert rest == past.call("GET", "/questions")[1:]
