"""Giving and changing an opinion, while the options and the facts change under it."""

import random
import re
from itertools import combinations

from playwright.sync_api import expect

from decisions.method.opinions import contradictions
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.clients import OPTIONS
from tests.support.phone import seated

NARROW = {**PHONE, "viewport": {"width": 320, "height": 568}}
# Whether each of two touches in one place would go on to be a click.
TOUCH_TWICE = """(button) => {
    const touch = (target) => target.dispatchEvent(new TouchEvent("touchend", {
        bubbles: true, cancelable: true, changedTouches: [new Touch({identifier: 1, target})],
    }));
    const first = touch(button);
    button.click();
    return [first, touch(document.querySelector("button.option"))];
}"""
FIND_CONTRADICTIONS = """async (answers) => {
    const main = document.querySelector("script[src*='expert/main']").src;
    const { contradictions } = await import(new URL("../shared/contradictions.js", main));
    return answers.map(contradictions);
}"""


def test_a_ranking_can_be_undone_tied_reordered_withdrawn_and_voided(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting)
    phone.send().shows("Nothing is ranked yet")
    phone.tap("Boats", "Medics").press("Undo").tap("Scouts", "Medics").unfold("Make a tie")
    phone.press("Up one place: Scouts").press("Tie Medics with the one above").send().saved()
    phone.press("Add a reason").page.get_by_label("Your reason").fill("The road is gone.")
    phone.press("Send my reason").saved()
    ranking = ["Scouts", ["Boats", "Medics"]]
    given = {"ranking": ranking, "among": OPTIONS, "reason": "The road is gone."}
    given["about"] = {"for": "Scouts"}
    assert expert.state()["answer"] == given
    phone.press("Change my answer").status("Change not sent yet")
    phone.unfold("Cannot judge?").press("Abstain").saved().shows("You abstained")
    assert expert.state()["answer"] == {"abstain": True}
    meeting.call("POST", "/rounds/1/void", {"reason": "The question was misread."})
    phone.at("lobby").shows("The question was misread.")
    meeting.open()
    phone.at("first").status("Not sent yet")


def test_a_reason_is_for_the_first_choice_until_one_tap_says_otherwise(site, new_page):
    meeting = site.moderator().create(settings={"winners": 2})
    meeting.open()
    phone, expert = seated(new_page, site, meeting, NARROW)
    phone.shows("Choose two").tap("Scouts").because("Medics would drown.").shows("For Scouts")
    phone.press("Start again").tap("Boats", "Scouts").shows("For Boats").pick("Against Medics")
    assert_accessible(phone.page)
    phone.page.reload()
    phone.shows("Against Medics").send().saved().shows("Against Medics")
    assert expert.state()["answer"]["about"] == {"against": "Medics"}
    for other in meeting.seat(2):
        other.rank("Scouts", "Boats")
    meeting.close()
    phone.at("result").unfold("Reasons for and against")
    expect(phone.page.locator(".stand")).to_have_text(["Against MedicsMedics would drown."])
    expect(phone.page.locator(".last-winner")).to_contain_text("2Boats")


def test_criteria_are_rated_one_at_a_time_and_can_be_changed_in_a_later_round(site, new_page):
    criteria = [{"name": "Lives", "weight": 2}, {"name": "Cost"}]
    meeting = site.moderator().create(criteria=criteria)
    meeting.open()
    phone, expert = seated(new_page, site, meeting, NARROW)
    phone.shows("Criterion 1 of 2").rate(Boats=5, Medics=3)
    expect(phone.button("Send my answer")).to_be_hidden()
    assert_accessible(phone.page)
    phone.press("Next: Cost").rate(Boats=2, Medics=None, Scouts=4).page.reload()
    phone.shows("Criterion 2 of 2").send().shows("Rate Scouts on Lives").shows("Criterion 1 of 2")
    phone.rate(Scouts=1).send().saved()
    given = {"Lives": {"Boats": 5, "Medics": 3, "Scouts": 1}, "Cost": {"Boats": 2, "Scouts": 4}}
    assert expert.state()["answer"]["criteria"] == given

    meeting.call("POST", "/options", {"name": "Pumps"})
    phone.at("new").rate(Pumps=None).press("Next: Cost").rate(Pumps=None).send().saved()
    assert expert.state(lambda state: state["step"] == "answered")["answer"]["criteria"] == given
    meeting.call("POST", "/options/withdraw", {"name": "Pumps"})
    for other, boats in zip(meeting.seat(3), (5, 1, 1), strict=True):
        other.answer({"criteria": {"Lives": {"Boats": boats, "Medics": 3}}, "scale": [1, 5]})
    meeting.close()
    phone.at("result").unfold("Ratings by criterion")
    expect(phone.page.get_by_role("row", name="Medics")).to_have_text("Medics3–")
    meeting.open()
    phone.press(re.compile("^Change")).at("edit").rate(Medics=5).send().saved()
    given["Lives"]["Medics"] = 5
    assert expert.state()["answer"]["criteria"] == given


def test_pairs_start_blank_and_a_blank_is_never_sent_as_equal(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting)
    page = phone.page
    page.get_by_label("Compare pairs").check()
    phone.press("Compare more pairs")
    expect(page.locator(".pair :checked")).to_have_count(0)
    phone.prefer("Boats", "Medics").send().shows("Compare Medics with Scouts too")
    page.get_by_role("radio", name="Boats and Scouts are equal").check()
    phone.button("Clear").last.click()
    phone.prefer("Medics", "Scouts", "slightly").send().saved()
    assert expert.state()["answer"] == {
        "pairs": [["Boats", "Medics", 0.8], ["Medics", "Scouts", 0.6]]
    }
    expect(page.get_by_text("Worth a second look?")).to_have_count(0)
    phone.press("Change my answer").press("Compare more pairs").prefer("Scouts", "Boats")
    phone.at("first").shows("Worth a second look?").prefer("Boats", "Scouts")
    expect(page.get_by_text("Worth a second look?")).to_have_count(0)
    phone.prefer("Scouts", "Boats").send()
    phone.saved().shows("Worth a second look?").shows("Boats against Scouts")


def test_the_phone_finds_the_contradictions_that_the_method_does(site, meeting, new_page):
    phone, _ = seated(new_page, site, meeting)
    draw, names = random.Random(1), list("ABCDEF")
    answers = [
        [[a, b, draw.choice([0, 0.2, 0.4, 0.5, 0.6, 0.8, 1])] for a, b in chosen]
        for size in [*range(1, 16)] * 20
        for chosen in [sorted(draw.sample(list(combinations(names, 2)), size))]
    ]
    found = phone.page.evaluate(FIND_CONTRADICTIONS, answers)
    expected = [contradictions({"pairs": pairs}, names) for pairs in answers]
    assert [[(a, b) for a, b, _ in pairs] for pairs in found] == expected
    assert 0 < sum(map(bool, expected)) < len(expected)


def test_the_browsers_back_leaves_a_form_before_it_leaves_the_meeting(site, meeting, new_page):
    meeting.open()
    phone, _ = seated(new_page, site, meeting, prepare=lambda page: page.goto(site.url))
    page, seat = phone.page, phone.page.url
    phone.rank("Boats").saved().press("Change my answer").at("first")
    page.go_back()
    phone.saved().press("Add a reason").at("reason").page.reload()
    phone.at("reason").page.go_back()
    phone.saved().rank_again("Medics").saved()
    page.evaluate("history.back()")
    expect(page).not_to_have_url(seat)


def test_an_answer_needs_only_the_keyboard_and_each_step_takes_the_focus(site, meeting, new_page):
    phone, expert = seated(new_page, site, meeting, DESKTOP)
    page = phone.page
    meeting.open()
    expect(phone.at("first").heading).to_be_focused()
    for key in ["Tab", "Tab", "Tab", "Space", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("Scouts is in place 2")
    expect(page.get_by_role("button", name="Medics , place 1", pressed=True)).to_be_visible()
    assert expert.state()["answer"] is None
    for key in ["Tab"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    expect(phone.saved().heading).to_be_focused()
    assert expert.state()["answer"]["ranking"] == ["Medics", "Scouts"]


def test_a_double_tap_sends_one_answer_and_presses_nothing_else(site, meeting, new_page):
    meeting.open()
    sent = []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))

    phone, _ = seated(new_page, site, meeting, prepare=listen)
    phone.tap("Boats").button("Send my answer").dblclick()
    phone.saved().press("Change my answer")
    # The second tap lands on whichever button the next screen has under the finger.
    phone.button("Send my answer").dispatch_event("click", {"detail": 1})
    phone.saved().button("Change my answer").dispatch_event("click", {"detail": 2})
    assert phone.page.locator("#seat").get_attribute("data-screen") == "answered"
    assert len(sent) == 2
    assert phone.button("Change my answer").evaluate(TOUCH_TWICE) == [True, False]


def test_pushes_leave_the_form_its_focus_and_its_place_alone(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting, NARROW)
    page = phone.page
    phone.tap("Medics", "Boats")
    reason = page.get_by_label("Your reason")
    reason.click()
    page.keyboard.type("The road")
    top = reason.bounding_box()["y"]
    meeting.call("POST", "/updates", {"text": "The north bridge is closed."})
    phone.shows("New update from the moderator")
    meeting.call("POST", "/options/rename", {"name": "Medics", "to": "Doctors"})
    expect(phone.option("Doctors")).to_have_attribute("aria-pressed", "true")
    page.keyboard.type(" is gone.")
    assert abs(reason.bounding_box()["y"] - top) < 2
    phone.press("New update from the moderator: read it")
    expect(page.locator(".update")).to_be_in_viewport()
    phone.send().saved()
    answer = expert.state()["answer"]
    assert (answer["ranking"], answer["reason"]) == (["Doctors", "Boats"], "The road is gone.")


def test_a_new_option_asks_only_about_itself(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting)
    phone.rank("Medics", "Scouts", reason="The road is gone.").saved()
    meeting.call("POST", "/options", {"name": "Pumps", "description": "Two are on their way."})
    phone.at("new").shows("Two are on their way.")
    expect(phone.page.locator(".pair")).to_have_count(1)
    expect(phone.page.get_by_label("Your reason")).to_have_value("The road is gone.")
    phone.send().shows("Say which is better, Pumps or Medics")
    phone.prefer("Pumps", "Medics").send().saved()
    assert meeting.close()["result"]["ranking"] == [["Pumps"], ["Medics"], ["Scouts"], ["Boats"]]

    meeting.call("POST", "/options", {"name": "Buses"})
    meeting.open()
    phone.at("new").prefer("Pumps", "Buses").send().saved()
    assert expert.state()["answer"] == {"hold": True, "new": [["Buses", "Pumps", 0.2]]}


def test_forty_awkward_options_fit_a_narrow_phone_and_stay_text(site, new_page):
    names = ["<a href=x>Boats</a>", "救援船队" * 20, "قوارب الإنقاذ", "W" * 200, "__proto__"]
    names += [f"Plan {number}" for number in range(35)]
    descriptions = dict.fromkeys(names[:8], "<img src=x> A long description. " * 40)
    meeting = site.moderator().create(alternatives=names, descriptions=descriptions)
    meeting.open()
    phone, expert = seated(new_page, site, meeting, NARROW)
    page = phone.page
    phone.tap(names[3], names[2], names[1], "Plan 34").unfold("Make a tie").unfold("About <a")
    assert_accessible(page)
    phone.send().saved()
    for other in meeting.seat(3):
        other.rank(*reversed(names))
    rules = {"cluster_threshold": 0.97, "clusters": 1, "backing_threshold": 0.9}
    meeting.call("PATCH", "/settings", rules)
    meeting.close()
    meeting.open()
    phone.at("advice").unfold("Cover for a colleague")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    expect(page.locator("#seat a:not(.leave), #seat img")).to_have_count(0)
    phone.go_further().saved().shows("You went further than the advice")
    meeting.close()
    assert expert.state()["standing"]["judged"]["flags"] == []
