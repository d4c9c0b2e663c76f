"""A second browser, a seat from a survey and a shared device: one person has one voice."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.claims import claim
from tests.support.console import Console
from tests.support.doubles import agreed_by_a_double
from tests.support.phone import Phone


def asked(page, site, meeting, name):
    page.goto(f"{site.url}/j/{meeting.code}")
    page.get_by_label("Your name").fill(name)
    return Phone(page).press("Join").shows("Is this you?")


def press(console, name):
    console.page.get_by_role("button", name=name).click()


def test_a_seat_from_a_survey_opens_only_once_a_moderator_confirms(site, meeting, new_page):
    survey = "name,Boats,Medics,Scouts\n" + "".join(f"Crew {n},2,3,1\n" for n in range(1, 5))
    meeting.call("POST", "/uploads/opinions", files={"file": ("survey.csv", survey)})
    console = Console(new_page()).visit(site, meeting.id)
    console.shows("4\nwith answers entered or imported")
    phone = asked(new_page(PHONE), site, meeting, "CREW1")
    assert_accessible(phone.page)
    phone.press("Yes, that is me").shows("Waiting for the moderator")
    assert_accessible(phone.page)
    assert "Scouts" not in phone.page.content()

    press(console.shows("Is it really them?").accessible(), "Refuse: CREW1")
    phone.shows("was not confirmed as yours").press("Join again")
    phone.page.get_by_label("Your name").fill("Crew 1")
    phone.press("Join").press("Yes, that is me").shows("Waiting for the moderator")
    for name in ("Crew 2", "Crew 3", "Crew 4", "Crew 4"):
        claim(meeting, name)
    press(console.shows("More than one browser asks"), "Confirm the 3 with no warning")
    phone.at("answered").shows("Scouts")
    console.answered(4, 4).joined(3)


def test_a_double_is_merged_before_the_close_and_loses_nothing_unsent(site, meeting, new_page):
    first, *others = meeting.seat(5)
    meeting.open()
    for expert, choice in zip(others, ("Boats", "Boats", "Medics", "Medics"), strict=True):
        expert.rank(choice)
    first.rank("Scouts")
    console = Console(new_page()).visit(site, meeting.id)
    phone = asked(new_page(PHONE), site, meeting, "expert 1").press("No, I am someone else")
    phone.at("first").page.context.set_offline(True)
    phone.rank("Boats", "Medics", "Scouts")

    console.shows("One person with two seats?").shows("they answered “No, I am someone else”")
    console.press("Close round 1")
    expect(console.dialog).to_contain_text("5 of 6 have taken part")
    console.accessible().dialog.get_by_role("button", name="Merge").click()
    expect(console.dialog).to_contain_text("5 of 5 have taken part")
    phone.page.context.set_offline(False)
    phone.shows("Your seat has another answer").press("Use the one that waited").send().saved()
    console.submit("Close it").shows("Result of round 1")
    result = meeting.state()["result"]
    assert (result["leader"], result["backing"]) == ("Boats", 0.6)


def test_seats_under_different_names_are_merged_and_namesakes_told_apart(site, meeting, new_page):
    experts = [meeting.join(name) for name in ("Pilot", "Helicopter", "Medic", "Medic")]
    meeting.play((expert, {"ranking": ["Boats"]}) for expert in experts)
    console = Console(new_page(PHONE)).visit(site, meeting.id).go("People")
    press(console.accessible(), "Different people")
    expect(console.page.get_by_text("One person with two seats?")).to_be_hidden()
    console.press("Pilot")
    console.dialog.get_by_role("button", name="Merge with…").click()
    console.dialog.get_by_role("radio", name="Helicopter").check()
    console.accessible().submit("Merge them").go("Meeting").shows("This result is in doubt")
    assert meeting.state()["counts"]["seats"] == 3


def test_the_console_asks_for_a_recount_and_not_a_decision_while_a_double_is_counted(
    site, meeting, new_page
):
    agreed_by_a_double(meeting)
    console = Console(new_page()).visit(site, meeting.id).shows("This result is in doubt")
    expect(console.stage).not_to_contain_text("Next: record the decision")
    console.accessible().press("Settle the doubles")
    expect(console.page.locator(".namesakes")).to_be_focused()
    press(console.shows("Merging cannot be undone"), "Merge: Expert 1")
    expect(console.stage.locator(".primary")).to_have_text("Open round 2")
    console.press("Record the decision")
    expect(console.dialog).to_contain_text("This result is in doubt: it counts 1 seat")
    console.submit("Cancel").open_round(2)
    assert "3 of 5 prefer" in console.close_round(2)
    expect(console.stage).not_to_contain_text("in doubt")


def test_the_room_is_told_while_its_result_is_in_doubt(site, meeting, new_page):
    phone = Phone(new_page(PHONE)).join(site, meeting.code, "Observer")
    first, second = agreed_by_a_double(meeting)
    screen = new_page()
    screen.goto(meeting.call("POST", "/screen-link")["link"])

    def everyone_reads(text, but_not):
        for page in phone.page, screen:
            expect(page.get_by_role("main")).to_contain_text(text)
            expect(page.get_by_role("main")).not_to_contain_text(but_not)

    everyone_reads("This result is in doubt", but_not="the decision")
    meeting.call("POST", "/tell-apart", {"seats": [first.id, second.id]})
    everyone_reads("the decision", but_not="in doubt")
    meeting.call("DELETE", f"/seats/{second.id}")
    everyone_reads("This result is in doubt", but_not="the decision")
    meeting.decide()
    everyone_reads("Recorded by", but_not="count again")
    everyone_reads("This result is in doubt", but_not="count again")


def test_adding_a_name_that_is_seated_asks_first(site, meeting, new_page):
    meeting.join("Boat crew")
    meeting.join("Crew 12")
    console = Console(new_page()).visit(site, meeting.id).go("People")
    console.press("Add a person").fill(name="Crew 1").press("Add them").link()
    console.press("Add a person").fill(name="crew, BOAT").press("Add them")
    expect(console.dialog).to_contain_text("This name already has a seat")
    assert meeting.state()["counts"]["seats"] == 3
    console.accessible().press("Add a different person").link()
    assert meeting.state(lambda state: not state["counts"]["doubles"])["counts"]["seats"] == 4

    claim(meeting, "Crew 1")
    expect(console.page.locator(".namesakes")).to_contain_text("invited, link not used")


def test_the_close_dialog_promises_no_result_from_abstentions(site, meeting, new_page):
    expert, *_ = meeting.seat(3)
    meeting.open()
    expert.answer({"abstain": True})
    console = Console(new_page()).visit(site, meeting.id).answered(1, 3).press("Close round 1")
    expect(console.dialog).to_contain_text("cannot be closed yet")
    expect(console.dialog).not_to_contain_text("You will get a result")
    expect(console.dialog.get_by_role("button", name="Close it")).to_be_disabled()
    expert.rank("Boats")
    expect(console.dialog).not_to_contain_text("nothing to compute")
    console.submit("Close it anyway").shows("Result of round 1")


def test_leaving_warns_of_an_answer_that_is_kept_for_the_next_round(site, meeting, new_page):
    meeting.open()
    meeting.join("Medic").rank("Boats")
    phone = Phone(new_page(PHONE)).join(site, meeting.code, "Hydrologist").at("first")
    phone.page.context.set_offline(True)
    phone.rank("Scouts")
    meeting.close()
    phone.page.context.set_offline(False)
    phone.shows("It is kept for the next round")
    phone.page.goto(f"{site.url}/m/{meeting.id}/leave")
    phone.shows("has not been counted. It would be lost").press("Leave anyway, and lose it")
    phone.shows("Join a meeting")


def test_leaving_warns_of_words_that_were_typed_and_not_sent(site, meeting, new_page):
    meeting.open()
    phone = Phone(new_page(PHONE)).join(site, meeting.code, "Hydrologist")
    seat = phone.page.url
    for text, button in ("The weir is", "Leave anyway, and lose it"), (" ", "Leave this seat"):
        phone.page.goto(seat)
        phone.press("Safety objection").page.get_by_label("What is the danger?").fill(text)
        phone.page.goto(f"{site.url}/m/{meeting.id}/leave")
        expect(phone.button(button)).to_be_enabled()
        expect(phone.page.get_by_text("typed and not sent")).to_be_visible(visible=text != " ")


def test_the_quorum_dialog_follows_the_room_and_goes_with_its_round(site, meeting, new_page):
    experts = meeting.seat(6)
    meeting.open()
    experts[0].rank("Boats")
    console = Console(new_page()).visit(site, meeting.id).answered(1, 6).press("Close round 1")
    expect(console.dialog).to_contain_text("Only 1 of 6 have taken part")
    for expert in experts[1:]:
        expert.rank("Boats")
    expect(console.dialog).to_contain_text("6 of 6 have taken part")
    expect(console.dialog).not_to_contain_text("without a quorum")
    meeting.close()
    expect(console.dialog).to_have_count(0)


def test_the_next_person_at_a_shared_device_finds_nothing_of_the_last(site, meeting, new_page):
    meeting.open()
    page = new_page(PHONE)
    phone = Phone(page).join(site, meeting.code, "Hydrologist")
    first = phone.rank("Scouts", reason="The weir is failing.").saved().as_client(site)
    page.route("**/objections*", lambda route: route.abort())
    phone.object("Nobody should cross.")

    page.goto(f"{site.url}/j/{meeting.code}")
    phone.shows("Continue as Hydrologist, or someone else?").shows("has not reached the server")
    assert "Scouts" not in page.content()
    assert_accessible(page)
    phone.press("Leave anyway, and lose it")
    expect(page.get_by_label("Your name")).to_have_value("")
    assert page.evaluate("Object.keys(localStorage)") == []
    assert first.request("GET", "/state").status_code == 404
    page.go_back()
    phone.shows("This browser has no seat")

    phone.join(site, meeting.code, "Medic").at("first").shows("Seated as Medic")
    assert meeting.state()["counts"]["seats"] == 2
    page.goto(f"{site.url}/m/{meeting.id}/leave")
    phone.shows("Leave the seat of Medic?").press("Leave this seat").shows("Join a meeting")
    result = meeting.close()["result"]
    assert (result["leader"], result["seats"]) == ("Scouts", 1)
