"""Gathering a room, and running rounds up to the decision."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients import InMeeting
from tests.support.console import STRICT, Console, divided_room

BOATS, MEDICS = ["Boats", "Medics", "Scouts"], ["Medics", "Boats", "Scouts"]


@pytest.fixture
def console(new_page, site, meeting):
    page = new_page(permissions=["clipboard-read"])
    return Console(page).visit(site, meeting.id)


def rankings(experts, *orders):
    return [(expert, {"ranking": order}) for expert, order in zip(experts, orders, strict=True)]


def test_an_empty_room_shows_every_way_in(console, site, meeting):
    page = console.page
    console.shows("Bring the experts in").shows("Phones cannot open this link").accessible()
    assert console.code == meeting.code
    assert page.get_by_role("img", name="QR code").evaluate("image => image.naturalWidth") > 0
    assert not page.evaluate("Boolean(window.Plotly)")

    console.press("Copy link").shows("Link copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"{site.url}/j/{meeting.code}"
    for name, path in {
        "Take a seat yourself": f"/j/{meeting.code}",
        "Open the projector": f"/screen/{meeting.id}",
        "Show the code on the projector": f"/screen/{meeting.id}",
    }.items():
        expect(page.get_by_role("link", name=name)).to_have_attribute("href", path)

    console.press("Projector on another computer").accessible().press("Make the link")
    token = console.link().partition("#")[2]
    assert InMeeting(site.url, token, meeting.id).state()["role"] == "screen"

    console.press("Change the code").accessible().submit("Change the code")
    code = meeting.state()["code"]
    assert console.shows(f"/j/{code}").code == code != meeting.code

    console.open_round(1).press("Close round 1").shows("Nobody has answered yet")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("Nobody has answered yet")).to_have_count(0)


def test_a_live_list_says_whom_to_chase_and_a_round_closes_without_them(console, meeting):
    first, second, frozen = meeting.seat(3)
    console.joined(3).open_round(1)
    missing = console.page.get_by_role("region", name="Still to answer").get_by_role("button")
    expect(missing).to_have_text([re.compile(f"Expert {n}") for n in (1, 2, 3)])

    first.rank(*BOATS)
    console.answered(1, 3).shows("The quorum of 2 is not met yet").press("Close round 1")
    expect(console.dialog).to_contain_text("Only 1 of 3 have taken part, and the quorum is 2")
    console.accessible().submit("Cancel")
    expect(console.page.get_by_role("button", name="Close round 1")).to_be_focused()

    console.page.route("**/quorum", lambda route: route.abort())
    second.rank(*BOATS)
    assert "not met" not in console.answered(2, 3).stage.inner_text()
    console.page.unroute("**/quorum")
    expect(missing).to_have_text([re.compile("Expert 3.*offline")])
    console.shows("The quorum of 2 is met").accessible()
    assert console.close_round(1).startswith("The room agrees on Boats")
    expect(console.page.locator("#announcer")).to_contain_text("The room agrees on Boats")
    expect(console.stage).to_be_focused()
    assert meeting.record()["meeting"]["rounds"][0]["absent"] == [frozen.id]

    expect(console.stage.locator(".primary")).to_have_text("Record the decision")
    console.decide("Nothing else reaches the care home.")
    assert meeting.state()["decision"]["choice"] == "Boats"


def test_a_round_closed_under_the_quorum_is_never_called_agreed(console, meeting):
    expert, *_ = meeting.seat(3)
    console.joined(3).open_round(1)
    expert.rank(*BOATS)
    console.answered(1, 3).press("Close round 1")
    expect(console.dialog).to_be_visible()
    console.submit("Close it anyway").shows("Too few took part (1 of 3)").shows(
        "cannot count as agreed"
    )


def test_invited_joined_online_and_answered_are_counted_apart(console, meeting):
    experts = meeting.seat(3)
    meeting.call("POST", "/seats", {"people": [{"name": f"Guest {n}"} for n in range(4)]})
    meeting.open()
    experts[2].answer({"ranking": BOATS}, round=1)
    figures = console.page.locator(".figures a")
    with experts[0].socket():
        with experts[1].socket():
            expect(figures).to_have_text(
                ["3 joined", "2 online now", "1 answered", "4 invited, not come"]
            )
        expect(figures.nth(1)).to_have_text("1 online now")
        figures.nth(1).click()
        expect(console.page.locator(".roster li")).to_have_text([re.compile("Expert 1")])


def test_a_timer_can_be_set_and_extended_and_a_full_round_closes_itself(console, meeting):
    [expert] = meeting.seat(1)
    page = console.joined(1).page
    page.get_by_text("Timer and other choices").click()
    page.get_by_label("Timer").select_option(label="5 minutes")
    page.get_by_label("Close once everyone has answered").check()
    late = meeting.join("A latecomer, whose arrival must not reset the form")
    console.joined(2).accessible().open_round(1)
    timer = console.stage.get_by_role("timer")
    expect(timer).to_have_text(re.compile("^(5:0|4:)"))
    console.press("Add a minute")
    expect(timer).to_have_text(re.compile("^(6:0|5:[2-5])"))

    expert.rank(*BOATS)
    late.rank(*BOATS)
    console.shows("Result of round 1")

    page.get_by_text("Timer and other choices").click()
    page.get_by_label("Timer").select_option(label="No timer")
    page.get_by_label("Make it a fresh look").check()
    console.open_round(2).shows("This is a fresh look").press("Start a timer")
    console.accessible().submit("Start the timer")
    expect(timer).to_have_text(re.compile("^(5:0|4:)"))
    console.go("Change").press("Add time").dialog.get_by_label("How long").select_option("3600")
    console.submit("Add the time")
    expect(page.locator("#standing").get_by_role("timer")).to_have_text(re.compile("^1:0[345]:"))


def test_a_revision_round_lists_and_counts_only_those_who_are_asked(site, new_page):
    meeting = site.moderator().create(
        settings={**STRICT, "group_threshold": 0.5, "verdict_from": "scores"}
    )
    experts = divided_room(meeting)
    meeting.open(close_when_complete=True)
    advised = [expert for expert in experts if expert.state()["advice"]]
    assert 0 < len(advised) < len(experts)
    next(expert for expert in experts if expert not in advised).answer({"hold": True})
    console = Console(new_page()).visit(site, meeting.id)
    console.shows(f"0 of the {len(advised)} asked have answered")
    expect(console.page.locator("#standing")).to_contain_text(f"0 of the {len(advised)} asked")
    console.shows("It closes once all who are asked have answered.")
    console.accessible()
    chased = console.page.get_by_role("region", name="Still to answer").get_by_role("button")
    expect(chased).to_contain_text([expert.state()["seat"]["name"] for expert in advised])
    expect(chased).to_have_count(len(advised))
    console.page.goto(meeting.call("POST", "/screen-link")["link"])
    expect(console.page.locator(".tally")).to_contain_text(f"0 of the {len(advised)} asked")


def test_a_misread_round_is_voided_and_run_again_and_the_record_keeps_both(console, meeting):
    experts = meeting.seat(2)
    meeting.play(rankings(experts, MEDICS, MEDICS))
    console.shows("The room agrees on Medics").go("Change").press("Void round 1").accessible()
    console.fill(reason="The room read it as cheapest first.").submit("Void the round")
    console.shows("Round 1 was voided").shows("cheapest first")
    expect(console.view).not_to_contain_text("agrees on Medics", use_inner_text=True)

    console.open_round(2)
    for expert in experts:
        expert.rank(*BOATS)
    assert "agrees on Boats" in console.answered(2, 2).close_round(2)
    voided = [played["voided"] for played in meeting.record()["meeting"]["rounds"]]
    assert voided == ["The room read it as cheapest first.", None]


def test_a_tie_is_shown_as_a_tie_and_a_person_breaks_it_with_a_reason(console, meeting):
    meeting.play(rankings(meeting.seat(2), BOATS, MEDICS))
    dialog = console.shows("Boats and Medics are tied").press("Record the decision").dialog
    expect(dialog.get_by_role("radio", name="Tied")).to_have_count(2)
    expect(dialog.get_by_role("radio", checked=True)).to_have_count(0)
    expect(dialog).to_contain_text("The room has not agreed")

    dialog.get_by_role("radio", name="Scouts").check()
    expect(dialog).to_contain_text("This departs from the room’s order")
    dialog.get_by_role("radio", name="Medics").check()
    expect(dialog).not_to_contain_text("departs")
    console.fill(reason="  ").press("Record and end the meeting")
    expect(dialog).to_contain_text("The reason for the decision is empty")
    console.accessible().fill(reason="The care home needs oxygen.")
    console.press("Record and end the meeting").page.wait_for_url("**/report")
    assert meeting.state()["decision"]["choice"] == "Medics"


def test_in_deadlock_the_decision_comes_first_and_going_on_second(console, meeting):
    experts = meeting.seat(5)
    meeting.play(rankings(experts, BOATS, BOATS, BOATS, MEDICS, MEDICS))
    console.open_round(2).shows("Boats against Medics")
    for expert in experts:
        expert.answer({"hold": True})
    assert "still split" in console.answered(5, 5).close_round(2)
    buttons = console.stage.get_by_role("button")
    expect(buttons).to_have_text(["Record the decision", "Open round 3 anyway"])

    console.open_round(3).press("Record the decision")
    expect(console.dialog.get_by_role("radio", name="Boats Put forward")).to_be_checked()
    expect(console.dialog).to_contain_text("Round 3 is still open")
    console.dialog.get_by_role("radio", name="Another course").check()
    console.fill(the="Boats, with a medic in each", reason="It answers both sides.")
    console.press("Record and end the meeting").page.wait_for_url("**/report")
    assert meeting.state()["decision"]["choice"] == "Boats, with a medic in each"


def test_a_decided_meeting_is_read_only_and_shows_dissent(console, meeting):
    experts = meeting.seat(2)
    meeting.play(rankings(experts, BOATS, BOATS))
    meeting.decide()
    experts[1].call("PUT", "/dissent", {"text": "The current is too fast."})
    console.shows("It reaches the most people").accessible()
    expect(console.stage.get_by_role("button")).to_have_text(["Add a question", "Add an addendum"])
    console.page.get_by_role("link", name="1 expert has recorded dissent").click()
    console.shows("The current is too fast").go("People")
    expect(console.view.get_by_role("button")).to_have_text(["Expert 1", "Expert 2"])
    expect(console.go("Change").view.get_by_role("button")).to_have_text(
        ["Add a deputy", "Add a question", "Translate", "Archive the meeting", "Delete the meeting"]
    )
