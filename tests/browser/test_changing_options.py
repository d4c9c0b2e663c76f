"""A change of options is told to whoever is answering, and puts no words in their mouth."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.clients import OPTIONS
from tests.support.console import Console
from tests.support.phone import seated

SHORT = {**PHONE, "viewport": {"width": 375, "height": 500}}


def add(meeting, name):
    meeting.call("POST", "/options", {"name": name})


def rename(meeting, name, to):
    meeting.call("POST", "/options/rename", {"name": name, "to": to})


def withdraw(meeting, name):
    meeting.call("POST", "/options/withdraw", {"name": name})


def test_an_added_option_goes_last_only_if_the_expert_puts_it_there(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting, SHORT)
    page = phone.tap("Medics", "Scouts").page
    page.get_by_label("Your reason").fill("The road is gone.")
    add(meeting, "Pumps")
    phone.press("The options have changed: see how").shows("“Pumps” was added.")
    assert_accessible(page)
    page.reload()
    phone.shows("“Pumps” was added.").send().at("new").status("Earlier answer saved")
    given = {"ranking": ["Medics", "Scouts"], "among": OPTIONS, "reason": "The road is gone."}
    given["about"] = {"for": "Medics"}
    assert expert.state()["answer"] == given

    phone.prefer("Pumps", "Medics").send().saved().press("Change my answer")
    phone.shows("You said: Pumps is clearly better than Medics").tap("Boats").send().saved()
    given |= {"ranking": ["Medics", "Scouts", "Boats"], "new": [["Pumps", "Medics", 0.8]]}
    assert expert.state()["answer"] == given
    phone.press("Change my answer").tap("Pumps").send().saved()
    answer = expert.state()["answer"]
    assert (answer["ranking"][-1], "new" in answer) == ("Pumps", False)


def test_renames_and_withdrawals_are_told_and_an_option_offered_again_is_new(
    site, meeting, new_page
):
    meeting.open()
    phone, expert = seated(new_page, site, meeting)
    top = phone.tap("Scouts", "Medics").option("Boats").bounding_box()["y"]
    rename(meeting, "Medics", "Doctors")
    assert abs(phone.shows("Doctors").option("Boats").bounding_box()["y"] - top) < 2
    withdraw(meeting, "Scouts")
    phone.shows("“Medics” is now called “Doctors”.").shows("“Scouts” was withdrawn").tap("Boats")
    add(meeting, "Scouts")
    phone.shows("it stays unjudged and does not go last").send().at("new")
    assert expert.state()["answer"] == {
        "ranking": ["Doctors", "Boats"],
        "among": ["Boats", "Doctors"],
    }


def test_pairs_sent_without_signal_leave_an_added_option_to_be_asked(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting)
    page = phone.page
    page.get_by_label("Compare pairs").check()
    page.context.set_offline(True)
    phone.prefer("Boats", "Medics").prefer("Medics", "Scouts").send().shows("Not saved yet")
    add(meeting, "Pumps")
    page.context.set_offline(False)
    phone.at("new").status("Earlier answer saved")
    assert expert.state()["answer"]["among"] == OPTIONS
    phone.prefer("Pumps", "Boats").send().saved().press("Change my answer")
    expect(page.get_by_role("radio", name="Pumps is clearly better than Boats")).to_be_checked()


def test_pairs_that_waited_across_a_withdrawal_keep_what_they_implied(site, new_page):
    meeting = site.moderator().create(alternatives=list("ABCDE"))
    meeting.open()
    phone, expert = seated(new_page, site, meeting)
    phone.page.get_by_label("Compare pairs").check()
    phone.page.context.set_offline(True)
    phone.prefer("A", "B", "much").prefer("B", "C", "much").prefer("C", "D").prefer("D", "E")
    phone.send().shows("Not saved yet")
    withdraw(meeting, "B")
    phone.page.context.set_offline(False)
    phone.saved().shows("with a withdrawn option").press("Add a reason").because("It is nearest.")
    phone.shows("For A").press("Send my reason").saved().press("Change my answer").send().saved()
    meeting.join().rank("A", "C", "D", "E")
    meeting.join().rank("C", "A", "D", "E")
    assert meeting.close()["result"]["duels"][0] == {
        "pair": ["A", "C"],
        "heads": [2, 1],
        "undecided": 0,
    }
    assert expert.state()["opinion"][0][1] == 1


def test_a_focus_round_drops_the_reasons_about_a_withdrawn_option(site, new_page):
    rules = {"cluster_threshold": 0.1, "group_threshold": 0.1}
    meeting = site.moderator().create(alternatives=[*OPTIONS, "Pumps"], settings=rules)
    phone, expert = seated(new_page, site, meeting)
    views = [OPTIONS, OPTIONS, ["Boats", "Scouts", "Medics"]]
    views += [["Medics", "Scouts", "Boats"], ["Scouts", "Medics", "Boats"]]
    answers = [{"ranking": view, "reason": f"{view[0]} are near."} for view in views]
    meeting.play(zip([expert, *meeting.seat(4)], answers, strict=True))
    meeting.open()
    phone.at("focus").shows("For Boats")
    [(_, gone), (_, second)] = expert.state()["round"]["focus"]
    withdraw(meeting, gone)
    phone.shows(f"“{gone}” was withdrawn").at("focus").shows("this pair is asked instead")
    expect(phone.page.get_by_text(f"{gone} are near.")).to_have_count(0)
    withdraw(meeting, second)
    phone.at("review").keep().saved().shows("You kept your answer")


def test_an_answer_being_entered_keeps_to_its_options_through_a_reload(site, meeting, new_page):
    expert = meeting.join("Crew 2")
    meeting.open()
    console = Console(new_page()).visit(site, meeting.id).go("People")
    console.press("Enter answer: Crew 2")
    for option in ("Scouts", "Boats"):
        console.dialog.locator("button.option", has_text=option).click()
    rename(meeting, "Scouts", "Drones")
    add(meeting, "Pumps")
    told = re.compile("“Scouts” is now called “Drones”.*“Pumps” was added")
    expect(console.dialog).to_contain_text(told)
    console.accessible().page.reload()
    expect(console.dialog).to_contain_text(told)
    console.submit("Save their answer")
    state = expert.state()
    assert (state["answer"]["ranking"], state["unjudged"]) == (["Drones", "Boats"], ["Pumps"])

    unaware = meeting.join("Crew 3")
    console.press("Enter answer: Crew 3").dialog.locator("button.option", has_text="Boats").click()
    console.submit("Save their answer")
    assert unaware.state()["unjudged"] == ["Pumps"]
