"""The roster, the door, and answers that come by radio."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import Expert
from tests.support.console import STRICT, Console, divided_room


@pytest.fixture
def console(new_page, site, meeting):
    page = new_page(permissions=["clipboard-read"])
    return Console(page).visit(site, meeting.id).go("People")


def names(console):
    return console.page.locator(".roster .who button")


def test_a_lost_link_is_reissued_and_the_double_is_removed(console, site, meeting):
    lost, double = meeting.join("Expert 1"), meeting.join("Expert 1")
    meeting.open()
    lost.rank("Medics", "Boats", "Scouts", reason="Oxygen runs out at six.")

    console.press(f"Expert 1 ({lost.id[-4:]})")
    expect(console.dialog.locator("ol li")).to_have_text(["Medics", "Boats", "Scouts"])
    expect(console.dialog).to_contain_text("Oxygen runs out at six")
    console.accessible().press("New link").accessible().press("Make the link")
    expect(console.dialog).to_contain_text("shown only once")
    console.accessible().press(f"Copy link: Expert 1 ({lost.id[-4:]})")
    copied = console.page.evaluate("navigator.clipboard.readText()")
    assert copied == console.link()
    back = Expert(site.url, meeting.id, lost.id, copied.partition("#")[2])
    assert back.state()["answer"]["ranking"][0] == "Medics"
    assert lost.request("GET", "/state").status_code == 404

    console.press(f"Expert 1 ({double.id[-4:]})")
    expect(console.dialog).to_be_visible()
    console.press("Remove")
    expect(console.dialog).to_contain_text(f"Remove Expert 1 ({double.id[-4:]})?")
    console.accessible().submit("Remove them").answered(1, 1)
    console.page.get_by_label("Show").select_option(label="Removed")
    console.shows("removed").press(f"Expert 1 ({double.id[-4:]})")
    expect(console.dialog).to_be_visible()
    console.press("Bring them back").press("Make the link").link()
    console.answered(1, 2)


def test_behind_a_locked_door_newcomers_wait_to_be_admitted(console, meeting):
    console.press("Lock the door").shows("Door locked")
    expect(console.page.get_by_role("button", name="Unlock the door")).to_be_focused()
    first, second, third = meeting.seat(3)
    console.shows("3 waiting").press("Admit: Expert 1").shows("2 waiting").accessible()
    assert [expert.state()["step"] for expert in (first, second)] == ["lobby", "door"]
    console.press("Expert 2")
    expect(console.dialog).to_be_visible()
    console.submit("Admit").press("Unlock the door").shows("The door is open")
    assert [expert.state()["step"] for expert in (second, third)] == ["lobby", "lobby"]


def test_an_answer_by_radio_is_entered_and_marked_as_such(console, meeting):
    console.press("Add a person").fill(name="Boat crew 2").accessible().press("Add them").link()
    meeting.open()
    console.press("Enter answer: Boat crew 2")
    expect(console.dialog).to_be_visible()
    console.press("Save their answer")
    expect(console.dialog).to_contain_text("Nothing is ranked yet")
    for option in ("Scouts", "Boats"):
        console.dialog.locator("button.option", has_text=option).click()
    console.fill(their="Heard on channel 4.").accessible().page.reload()

    expect(console.dialog.get_by_label("Their reason")).to_have_value("Heard on channel 4.")
    console.submit("Save their answer").shows("Entered by a moderator").answered(1, 1)
    expect(console.page.locator(".roster .presence")).to_have_text("entered or imported")
    console.shows("0 invited, not come")
    assert meeting.close()["result"]["ranking"] == [["Scouts"], ["Boats"], ["Medics"]]
    assert len(meeting.record()["meeting"]["rounds"][0]["entered"]) == 1


def test_advice_can_be_read_out_and_accepted_by_radio(new_page, site):
    meeting = site.moderator().create(settings=STRICT)
    expert = divided_room(meeting)[4]
    meeting.open()
    console = Console(new_page(PHONE)).visit(site, meeting.id)
    console.press("Expert 5 offline")
    expect(console.dialog).to_contain_text("View after round 1")
    console.press("Enter their answer")
    expect(console.dialog).to_contain_text("From “Scouts is much better than Medics (1.00)” to")
    expect(console.dialog.get_by_role("radio", checked=True)).to_have_count(0)
    console.dialog.get_by_label("Accepts the advice").check()
    console.accessible().submit("Save their answer")
    assert (expert.state()["answer"], expert.state()["entered"]) == ({"follow": 1}, True)


def test_a_roster_of_thousands_is_paged_searched_and_left_alone_by_pushes(console, meeting):
    people = [{"name": f"Guest {number:04}"} for number in range(5000)]
    meeting.call("POST", "/seats", {"people": people})
    page = console.shows("Page 1 of 100 · 5,000 in all").page
    expect(names(console)).to_have_count(50)
    console.press("Next").shows("Guest 0050").press("Previous").shows("Guest 0000")

    names(console).nth(40).focus()
    scrolled = page.evaluate("scrollY")
    meeting.join("Zone commander")
    console.shows("5,001 in all")
    expect(names(console).nth(40)).to_be_focused()
    assert page.evaluate("scrollY") == scrolled > 0

    page.get_by_label("Search by name").fill("4999")
    expect(names(console)).to_have_text(["Guest 4999"])
    page.get_by_label("Search by name").fill("nobody")
    console.shows("No name here matches “nobody”")

    meeting.open()
    console.go("Meeting").page.get_by_role("link", name="See all 5,001").click()
    expect(page.get_by_label("Show")).to_have_value("missing")
    expect(names(console)).to_have_count(50)


def test_any_name_stays_text_and_fits_a_narrow_phone(new_page, site, meeting):
    awkward = ["<a href=x>link</a>", "=1+1", "W" * 200, "خبير الإنقاذ", "救援专家"]
    meeting.call("POST", "/seats", {"people": [{"name": name} for name in awkward]})
    meeting.open()
    narrow = {**PHONE, "viewport": {"width": 320, "height": 640}}
    page = new_page(narrow, color_scheme="dark", permissions=["clipboard-read"])
    console = Console(page).visit(site, meeting.id).shows("救援专家").accessible().go("People")
    expect(names(console)).to_have_text(awkward)
    console.accessible().press("New links for those who have not come").accessible()
    console.press("Make new links").press("Copy all, with names").accessible()
    rows = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert [row.split("\t")[0] for row in rows] == [re.sub("^=", "'=", name) for name in awkward]
    expect(page.locator("a[href=x]")).to_have_count(0)


def test_groups_are_picked_on_joining_set_for_several_and_filtered_by(
    console, site, meeting, new_page
):
    meeting.seat(3)
    console.press("Ask on joining").fill(groups="Fire\n<b>Water</b>").accessible()
    console.submit("Save the list")
    phone = new_page(PHONE)
    phone.goto(f"{site.url}/j/{meeting.code}")
    phone.get_by_label("Your name").fill("Hydrologist")
    phone.get_by_label("Your group").select_option(label="<b>Water</b>")
    phone.get_by_role("button", name="Join").click()
    console.shows("Hydrologist").press("Put people in a group")
    console.dialog.get_by_role("combobox", name="Group").fill("fire")
    console.dialog.get_by_label("Search by name").fill("expert")
    expect(console.dialog.get_by_role("checkbox")).to_have_count(3)
    console.press("Tick all of these").dialog.get_by_label("Expert 2").uncheck()
    console.accessible().submit("Set their group")
    choice = console.view.get_by_label("Group", exact=True)
    choice.select_option(label="Fire (2)")
    expect(names(console)).to_have_text(["Expert 1", "Expert 3"])
    choice.select_option(label="<b>Water</b> (1)")
    expect(names(console)).to_have_text(["Hydrologist"])


def test_with_no_mail_server_the_links_are_a_file_in_which_text_stays_text(console, meeting):
    people = [{"name": '=1+1, "Crew"', "email": "crew@example.org"}, {"name": "Médecin"}]
    meeting.call("POST", "/seats", {"people": people})
    console.press("New links for those who have not come").press("Make new links")
    with console.page.expect_download() as saved:
        console.press("Save for a mail merge")
    with saved.value.path().open(encoding="utf-8-sig") as file:
        first, second = csv.DictReader(file)
    assert (first["name"], first["email"]) == ('\'=1+1, "Crew"', "crew@example.org")
    assert second["name"] == "Médecin"
    assert Expert(meeting.url, meeting.id, None, second["link"].partition("#")[2]).state()
