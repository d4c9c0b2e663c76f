"""Changing a meeting as it runs."""

import pytest
from playwright.sync_api import expect

from tests.support.console import Console, divided_room
from tests.support.phone import as_question


@pytest.fixture
def console(new_page, site, meeting):
    return Console(new_page()).visit(site, meeting.id).go("Change")


def test_changes_reach_the_room_and_the_log_says_who_made_them(console, meeting):
    expert = divided_room(meeting)[0]
    console.shows("Cluster afresh").accessible().press("Post an update")
    console.fill(what="The east road is open.").accessible().submit("Post the update")
    console.press("Edit the question").fill(question="Which plan now?", briefing="Dusk at five.")
    console.accessible().submit("Save")
    expect(console.page.get_by_role("heading", level=1)).to_have_text("Which plan now?")
    console.press("Cluster afresh").shows("Afresh at the next close")
    console.press("Mark as a drill").shows("Mark as real")

    console.press("Add an option").fill(name="boats", description="Kept").press("Add the option")
    expect(console.dialog).to_contain_text("There is already an option called “Boats”")
    console.accessible().fill(name="Drones").submit("Add the option")
    console.press("Rename: Medics").fill(name="Doctors").accessible().submit("Save")
    console.press("Withdraw: Scouts").accessible().submit("Withdraw the option")
    seen = expert.state()
    assert seen["alternatives"] == ["Boats", "Doctors", "Drones"]
    assert (seen["descriptions"][2], seen["meeting"]["drill"]) == ("Kept", True)
    console.press("Offer again: Scouts").shows("It is on offer again")

    console.go("Meeting").shows("The east road is open").shows("This is a fresh look")
    console.go("Log").shows("owner renamed the option “Medics” to “Doctors”").accessible()
    expect(console.view.locator("li time").first).to_be_visible()


def test_rules_are_changed_in_words_and_the_untouched_ones_stay_exact(console, meeting):
    console.press("Change the rules").dialog.get_by_text("Advice, clusters, trust").click()
    console.fill(group="90")
    console.dialog.get_by_label("Penalties", exact=True).select_option(label="Off")
    console.press("Save the rules")
    expect(console.dialog).to_contain_text("Group threshold must be a number from 0 to 1")
    meeting.call("PATCH", "/settings", {"quorum": 0.75})
    console.accessible().fill(group="0.9").submit("Save the rules").shows("from the next close")
    rules = meeting.state()["settings"]
    kept = [rules[name] for name in ("group_threshold", "penalties", "backing_threshold", "quorum")]
    assert kept == [0.9, False, 2 / 3, 0.75]

    for preset, limit in {"The published method": None, "Critical decision": 3}.items():
        console.press("Change the rules").press(preset).submit("Save the rules")
        assert meeting.state()["settings"]["weight_limit"] == limit


def test_the_rules_are_those_of_the_questions_kind(console, meeting):
    meeting.call("POST", "/questions", {"title": "Go?", "kind": "rate", "alternatives": ["Ford"]})
    meeting.decide()
    dialog = console.shows("Question 2 of 2").press("Change the rules").dialog
    expect(dialog.get_by_label("Backing needed")).to_have_count(0)
    console.press("Go or no-go").accessible().submit("Save the rules").shows("No-go · Go")
    [expert] = meeting.seat(1)
    console.go("Meeting").open_round(1)
    expert.answer({"ratings": {"Ford": 1}})
    console.answered(1, 1).close_round(1)
    console.go("Change").press("Change the rules")
    expect(dialog.get_by_label("Scale", exact=True)).to_have_count(0)
    console.fill(quorum="0.6").submit("Save the rules")
    assert meeting.state()["settings"]["labels"] == ["No-go", "Go"]
    assert console.page.errors == []


def test_only_a_rule_about_clusters_is_said_to_wait_for_clustering_afresh(console, meeting):
    divided_room(meeting)
    console.shows("Cluster afresh").press("Change the rules")
    console.dialog.get_by_text("Advice, clusters").click()
    console.dialog.get_by_label("Cannot-link level").fill("0.9")
    console.press("Save the rules")
    expect(console.dialog).to_contain_text("Cannot-link level (0.9) must not be over Must-link")
    console.dialog.get_by_label("Cannot-link level").fill("0.1")
    console.submit("Save the rules").shows("Saved. Press “Cluster afresh”")
    console.press("Change the rules").fill(quorum="0.6").submit("Save the rules")
    console.shows("The rules hold from the next close")


def test_what_is_typed_in_a_form_stays_with_its_question(new_page, site, meeting):
    page = new_page()
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    console = Console(page).visit(site, meeting.id).go("Change")
    console.press("Post an update").fill(what="The east road is open.")
    as_question(page, 2, meeting.state).reload()
    console.press("Post an update")
    expect(console.dialog.get_by_role("textbox")).to_have_value("")
    as_question(page, 1, meeting.state).reload()
    expect(console.dialog.get_by_role("textbox")).to_have_value("The east road is open.")


def test_the_chair_outlives_a_closed_tab_and_its_handover_is_logged(
    console, new_page, site, meeting
):
    site.moderator("deputy")
    console.press("Add a deputy")
    expect(console.dialog).to_be_visible()
    console.accessible().press("Invite a new moderator")
    assert "/welcome/" in console.link()
    console.press("Add a deputy").dialog.get_by_label("Moderator").select_option("deputy")
    console.submit("Add the deputy").shows("You have the chair").page.close()

    meeting.seat(1)
    deputy = Console(new_page()).visit(site, meeting.id, "deputy").shows("owner has the chair")
    deputy.go("Change").press("Take the chair").shows("You have the chair")
    expect(deputy.view.get_by_role("button", name="Delete the meeting")).to_have_count(0)
    deputy.go("Meeting").open_round(1).go("Log").shows("deputy handed the chair to deputy")
    deputy.go("Change").press("Hand over the chair: owner").shows("owner has the chair")

    Console(new_page()).visit(site, meeting.id).go("Change").press("Remove: deputy")
    deputy.shows("no longer yours to moderate")


def test_a_meeting_is_copied_archived_and_deleted(console, meeting):
    copy = console.page.get_by_role("link", name="Copy the meeting")
    expect(copy).to_have_attribute("href", f"/meetings/new?copy={meeting.id}")
    console.press("Archive the meeting").shows("This meeting is read-only")
    expect(console.view.get_by_role("button", name="Add an option")).to_have_count(0)
    console.press("Take it out of the archive").shows("Add an option")
    console.press("Delete the meeting").accessible().press("Delete it for good")
    console.page.wait_for_url("**/meetings")
    assert meeting.request("GET", "/state").status_code == 404
