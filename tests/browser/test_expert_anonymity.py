"""What a phone says about who sees what is true of the question at hand."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.phone import Phone


def test_a_phone_says_of_each_question_whether_moderators_see_who_said_what(site, new_page):
    named = {"title": "Who stays?", "alternatives": ["Crew 1", "Crew 2"]}
    meeting = site.moderator().create(anonymous=True, suggesting=True, questions=[named])
    phone = Phone(new_page(PHONE))
    phone.page.goto(f"{site.url}/j/{meeting.code}")
    phone.shows("never shown which answer is yours").shows("Only those marked “Anonymous”")
    phone.join(site, meeting.code, "Hydrologist")
    expect(phone.page.locator(".question .badge")).to_have_text("Anonymous")
    expect(phone.page.get_by_role("button", name="trust")).to_have_count(0)
    phone.press("Suggest an option").shows("sees it, without your name").press("Close")
    phone.press("Safety objection").shows("at once, without your name").press("Close")
    meeting.open()
    phone.shows("never what you said").tap("Boats").shows("may read it, without your name").send()
    phone.saved().unfold("Who sees what").shows("Whoever runs the server can read its database")
    for expert in meeting.seat(2):
        expert.rank("Boats")
    meeting.close()
    meeting.decide()
    meeting.open()

    phone.shows("Moderators see your answer with your name").shows("Colleagues I trust")
    expect(phone.page.locator(".question .badge")).to_have_count(0)
    phone.press("Safety objection").shows("at once, with your name").press("Close")
    phone.unfold("Just decided").press("I disagree: record my dissent")
    phone.shows("Nobody sees your name").press("Close")

    meeting.call("PATCH", f"/seats/{phone.as_client(site).id}", {"email": "chair@example.org"})
    phone.shows("Whoever has it can read your anonymous answers").press("Got it")
    expect(phone.page.locator(".for-you")).to_have_count(0)


def test_someone_at_the_door_is_told_of_the_question_that_is_current(site, new_page):
    named = {"title": "Who stays?", "alternatives": ["Crew 1", "Crew 2"]}
    meeting = site.moderator().create(anonymous=True, questions=[named])
    meeting.call("PUT", "/door", {"locked": True})
    phone = Phone(new_page(PHONE)).join(site, meeting.code, "Hydrologist").at("door")
    phone.press("Safety objection").shows("at once, without your name").press("Close")
    meeting.decide()
    phone.shows("Who stays?").press("Safety objection").shows("at once, with your name")
