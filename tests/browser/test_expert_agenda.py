"""A phone follows the agenda by itself, and nothing that it holds lands in the wrong question."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.phone import seated

FIRST, DEPOT = "Which plan goes first?", "Which depot opens?"


def sitting(site):
    """The second question has the first one's options, so that a stray answer would fit it."""
    later = [
        {"title": DEPOT, "alternatives": ["Boats", "Medics", "Scouts"], "suggesting": True},
        {"title": "Who stays?", "alternatives": ["Crew 1", "Crew 2"]},
    ]
    return site.moderator().create(FIRST, suggesting=True, questions=later)


def test_what_waited_offline_across_a_change_of_question_is_told_and_stays_out_of_it(
    site, new_page
):
    meeting = sitting(site)
    meeting.open()
    (phone, expert), (slow, _) = (seated(new_page, site, meeting) for _ in range(2))
    slow.tap("Medics").because("No doctor.").press("Safety objection")
    slow.page.get_by_label("What is the danger?").fill("A gas leak.")
    phone.page.context.set_offline(True)
    phone.rank("Scouts", reason="No road.").shows("Not saved yet")
    phone.suggest("Pumps").shows("has not arrived yet").press("Close")
    phone.object("The weir is failing.").shows("has not been delivered").press("Close")
    meeting.join().rank("Boats")
    meeting.close()
    meeting.decide()
    meeting.open()
    phone.page.context.set_offline(False)

    phone.shows("Delivered.").shows("this suggestion was not taken")
    phone.shows(f"moved on from “{FIRST}” before your answer arrived").page.reload()
    phone.at("first").shows("Question 2 of 3").shows("None ranked yet").shows("Pumps")
    phone.unfold("See that answer").shows("No road.")
    expect(phone.button("Use it now")).to_have_count(0)
    assert_accessible(phone.page)
    slow.shows("The meeting has moved on:").press("Send to the moderator").shows("Delivered.")
    slow.press("Close").shows("filled in and not sent was not counted").shows("None ranked yet")
    expect(slow.page.get_by_label("Your reason")).to_have_value("")
    state = expert.state()
    assert (state["answer"], state["suggestions"]) == (None, [])
    assert [objection["question"] for objection in meeting.state()["objections"]] == [1, 1]

    phone.rank("Medics").saved().shows("before your answer arrived")
    for _ in range(2):
        phone.button("Got it").first.click()
    expect(phone.page.get_by_role("alert")).to_have_count(0)


def test_a_phone_hears_of_its_suggestions_its_objection_and_every_decision(site, new_page):
    meeting = sitting(site)
    phone, expert = seated(new_page, site, meeting)
    page = phone.page
    for text in ("pumps", "Wait"):
        phone.suggest(text).shows(f"{text} is with the moderator").press("Close")
    sets = meeting.call("GET", "/questions/1/suggestions")["alike"]
    ids = {each["text"]: each["id"] for alike in sets for each in alike["suggestions"]}
    meeting.call("POST", "/suggestions/accept", {"ids": [ids["pumps"]], "name": "Two pumps"})
    phone.shows("pumps is now an option, worded Two pumps")
    meeting.open()
    phone.at("first").object("The weir is failing.").shows("Delivered.").press("Close")
    meeting.call("POST", "/suggestions/decline", {"ids": [ids["Wait"]]})
    phone.shows("Wait was declined").button("Got it").click()
    [objection] = meeting.state()["objections"]
    meeting.call("PUT", f"/objections/{objection['id']}/response", {"text": "It is shored up."})
    phone.shows("has responded to your objection").page.reload()
    expect(page.get_by_text("It is shored up.")).to_be_in_viewport()
    phone.press("Got it").rank("Boats").saved()
    meeting.close()

    actions = [{"what": "Launch from the ford", "owner": "Crew 2", "time": "14:30"}]
    meeting.call("POST", "/decision", {"choice": "Boats", "reason": "Fast.", "actions": actions})
    meeting.call("PUT", "/questions/2/suggesting", {"suggesting": False})
    expect(phone.at("lobby").heading).to_have_text("Waiting for the first round")
    phone.shows("Question 2 of 3").unfold("Just decided: Boats").dissent("Too slow.")
    meeting.open()
    expect(phone.at("first").page.locator("#round")).to_have_text("Round 1")
    phone.rank("Medics").saved()
    meeting.close()
    phone.shows("Round 1 has closed")
    meeting.decide("Medics")
    meeting.call("PUT", "/questions/3/skipped", {"skipped": True})
    phone.at("over").shows("Decision: Boats").shows("Launch from the ford").shows("Crew 2 · 14:30")
    phone.shows("Decision: Medics").dissent("Too few.").shows("Too few.")
    assert_accessible(page)
    assert expert.state()["dissents"] == [
        {"question": 1, "text": "Too slow."},
        {"question": 2, "text": "Too few."},
    ]
