"""A sitting of several questions, from suggestions to orders."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.console import Console

BOATS, MEDICS = ["Boats", "Medics", "Scouts"], ["Medics", "Boats", "Scouts"]


def suggest(expert, *texts):
    for text in texts:
        expert.call("POST", "/suggestions", {"text": text})


def test_two_winners_are_ticked_and_the_decision_asks_about_an_objection(new_page, site):
    meeting = site.moderator().create(settings={"winners": 2})
    experts = meeting.seat(4)
    meeting.play((e, {"ranking": r}) for e, r in zip(experts, [BOATS, MEDICS] * 2, strict=True))
    console = Console(new_page()).visit(site, meeting.id).shows("The room agrees on")
    expect(console.page.locator(".order.leading bdi")).to_have_text(["Boats", "Medics"])
    expect(console.page.locator(".story li").first).to_contain_text(re.compile("for.*Boats.* and "))
    expect(console.page.get_by_role("link", name="Agenda")).to_have_count(0)
    for text in ("The road will flood.", "The ford is out."):
        experts[0].call("POST", "/objections", {"text": text})
    dialog = console.shows("2 objections").press("Record the decision").dialog
    expect(dialog.get_by_role("checkbox", checked=True)).to_have_count(2)
    console.fill(reason="Both are needed.")
    dialog.get_by_text("Actions, and when to review").click()
    console.fill(action="Launch six boats", owner="Fire", by="14:30", when="At dusk").accessible()
    dialog.get_by_role("listitem").filter(has_text="flood").get_by_role("button").click()
    console.fill(your="We clear it first.").accessible().submit("Send the response")
    responses = [each["response"] for each in experts[0].state()["objections"]]
    assert (responses[0]["text"], responses[1]) == ("We clear it first.", None)

    console.press("Record the decision").press("Record and end the meeting")
    expect(dialog.get_by_label("Decide without responding")).to_be_focused()
    assert meeting.state()["decision"] is None
    dialog.get_by_label("Decide without responding").check()
    console.press("Record and end the meeting").page.wait_for_url("**/report")
    decision = meeting.state()["decision"]
    assert (decision["choice"], decision["review"]) == (["Boats", "Medics"], "At dusk")
    assert decision["actions"] == [{"what": "Launch six boats", "owner": "Fire", "time": "14:30"}]

    console.page.go_back()
    console.shows("Launch six boats").press("Add an addendum").fill(outcomes="All were reached.")
    console.submit("Add the addendum").shows("All were reached.").accessible()


def test_an_agenda_is_added_to_edited_reordered_and_skipped(new_page, site, meeting):
    experts = meeting.seat(3)
    meeting.play((expert, {"ranking": BOATS}) for expert in experts)
    meeting.decide()
    console = Console(new_page()).visit(site, meeting.id)
    console.add_question("Which road?", "East", "West").shows("Question 2 of 2")
    console.shows("Question 1 was decided").go("Agenda").shows("It reaches the most people.")
    console.add_question("Who leads?", "Fire", "Police").press("Move up: Who leads?")
    expect(console.page.get_by_role("heading", level=1)).to_have_text("Who leads?")
    console.press("Edit: Which road?").dialog.get_by_role("textbox").first.fill("Which way out?")
    console.submit("Save").shows("Which way out?").accessible()

    console.go("Meeting").open_round(1)
    for expert in experts:
        expert.rank("Police", "Fire")
    assert "agrees on Police" in console.answered(3, 3).close_round(1)
    console.press("Record the decision").fill(reason="They are there.").submit("Record and move on")
    console.shows("Question 3 of 3").go("Agenda")
    expect(console.view.get_by_role("button", name="Edit")).to_have_count(1)
    console.press("Skip: Which way out?").go("Meeting").shows("The meeting is over.")
    console.go("Agenda").press("Bring back: Which way out?").go("Meeting").shows("Open round 1")
    assert meeting.state()["alternatives"] == ["East", "West"]
    assert console.page.errors == []


def test_suggestions_are_settled_singly_and_together_while_more_arrive(new_page, site):
    meeting = site.moderator().create(alternatives=[])
    first, second = meeting.seat(2)
    console = Console(new_page()).visit(site, meeting.id).shows("Gather the options")
    suggest(first, "Open the spillway", "Sandbags", "Pray", "Wait", "helos")
    suggest(second, "open the spillway now")
    rows = console.shows("6 suggestions are waiting").go("Suggestions").view.locator("li.offer")
    expect(rows).to_have_count(5)
    expect(rows.first.get_by_role("checkbox")).to_have_count(2)
    console.view.get_by_role("checkbox", name="Pray").check()
    suggest(second, "Evacuate the valley")
    console.shows("Show 1 new").accessible()
    expect(rows).to_have_count(5)
    console.press("Show 1 new").shows("Evacuate the valley")
    console.view.get_by_role("checkbox", name="Wait").check()
    console.shows("2 ticked").press("Decline these")
    expect(rows).to_have_count(4)
    console.press("Accept as one: Open the spillway")
    expect(rows).to_have_count(3)
    console.press("Reword: helos").fill(name="Helicopters").submit("Add the option")
    console.view.get_by_role("checkbox", name="Evacuate").check()
    console.press("Merge into…").dialog.get_by_role("combobox").select_option("Helicopters")
    console.submit("Merge").press("Accept: Sandbags").shows("None is waiting")
    assert meeting.state()["alternatives"] == ["Open the spillway", "Helicopters", "Sandbags"]
    fates = [each["status"] for each in first.state()["suggestions"]]
    assert fates == ["merged", "accepted", "declined", "declined", "accepted"]

    console.press("Stop taking suggestions").open_round(1).go("Change").press("Take suggestions")
    console.go("Suggestions")
    assert first.state()["suggesting"]


def test_criteria_and_groups_are_shown_and_ratings_can_be_entered(new_page, site):
    criteria = [{"name": "Lives", "weight": 3}, {"name": "Cost", "weight": 1}]
    meeting = site.moderator().create(alternatives=["Boats", "Medics"], criteria=criteria)
    *experts, radio = meeting.seat(9)
    meeting.call("POST", "/grouping", {"seats": [e.id for e in experts[:3]], "group": "Hydrology"})
    meeting.open()
    for at, expert in enumerate(experts):
        lives = {"Boats": 1, "Medics": 5} if at < 3 else {"Boats": 5, "Medics": 2}
        rated = {"Lives": lives, "Cost": {"Boats": 2, "Medics": 4}}
        expert.answer({"criteria": rated, "scale": [1, 5]})
    console = Console(new_page()).visit(site, meeting.id).go("People")
    console.press("Enter answer: Expert 9")
    expect(console.dialog.get_by_role("radio", name="Rates the options")).to_be_checked()
    for ratings, then in ((5, 2), "Next: Cost"), ((2, 4), "Save their answer"):
        for option, rating in zip(("Boats", "Medics"), ratings, strict=True):
            group = console.dialog.get_by_role("group", name=option)
            group.get_by_role("radio", name=str(rating)).check()
        console.press(then)
    console.shows("is saved").go("Meeting").close_round(1)
    assert radio.state()["answer"]["criteria"]["Lives"] == {"Boats": 5, "Medics": 2}

    console.shows("Hydrology differs: 3 of 3 prefer Medics to Boats.")
    expect(console.page.get_by_role("row", name="Hydrology")).to_contain_text("Medics")
    table = console.page.get_by_role("group", name="Options by criteria")
    expect(table.locator("tbody tr").first.locator("td")).to_have_text(
        ["Boats", "3.7", "2.0", "3.2"]
    )
    expect(table.get_by_role("columnheader", name="Lives")).to_contain_text("Most disputed")
    console.shows("If the weight of Lives went from 75%").accessible().go("Analysis")
    console.page.get_by_text("The order under other weights").click()
    expect(console.page.get_by_role("row", name="Cost alone")).to_contain_text("yes")
    assert console.page.errors == []


def test_a_disputed_pair_and_a_reason_against_are_entered(new_page, site, meeting):
    experts = meeting.seat(4)
    meeting.play((e, {"ranking": r}) for e, r in zip(experts, [BOATS, MEDICS] * 2, strict=True))
    console = Console(new_page()).visit(site, meeting.id).open_round(2).go("People")
    dialog = console.press("Enter answer: Expert 2").dialog
    dialog.get_by_role("radio", name="Boats is clearly better than Medics").check()
    dialog.get_by_role("radio", name="Keeps their answer").check()
    console.fill(their="They would drown.")
    dialog.get_by_label("The reason is").select_option(label="Against Medics")
    console.accessible().submit("Save their answer")
    assert meeting.close()["result"]["duels"][0]["heads"] == [3, 1]
    sides = console.go("Reasons").page.get_by_role("region", name="Both sides")
    expect(sides.get_by_role("heading", level=3)).to_have_text(["Against Medics"])


def test_a_long_round_closes_at_a_time_in_the_readers_zone(new_page, site, meeting):
    meeting.seat(1)
    page = new_page(timezone_id="Asia/Tokyo")
    console = Console(page).visit(site, meeting.id)
    day = (datetime.now(UTC) + timedelta(days=9)).date()
    page.get_by_text("Timer and other choices").click()
    page.get_by_label("Timer").select_option(label="Until a date and time")
    page.get_by_label("Closing time").fill(f"{day}T17:00")
    timer = console.open_round(1).stage.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^Closes .*(17|5):00.*GMT\+9"))
    assert meeting.state()["round"]["deadline"].startswith(f"{day}T08:00")
    expect(console.stage.get_by_role("button", name="Add a minute")).to_have_count(0)
    closing = console.press("Change the closing time").dialog.get_by_label("Closing time")
    expect(closing).to_have_value(f"{day}T17:00")
    closing.fill(f"{day}T12:30")
    console.accessible().submit("Set the closing time")
    assert meeting.state()["round"]["deadline"].startswith(f"{day}T03:30")
