"""The console of a question that rates each item."""

from playwright.sync_api import expect

from tests.support.console import Console

FORD, DEPOT, CURFEW, FUEL = ITEMS = [
    "Close the ford",
    "Move the depot",
    "Set a curfew",
    "Sell fuel",
]


def first_round(site, **more):
    """Each item gets a different verdict, and the depot sets one group against the other."""
    meeting = site.moderator().create(alternatives=ITEMS, kind="rate", **more)
    experts = meeting.seat(6)
    for group, members in ("Fire", experts[:3]), ("Police", experts[3:]):
        meeting.call("POST", "/grouping", {"seats": [e.id for e in members], "group": group})
    meeting.open()
    for n, expert in enumerate(experts):
        ratings = {FORD: 8, DEPOT: 9 if n < 3 else 1, CURFEW: 5 if n else None, FUEL: 2}
        said = {DEPOT: "It is dry there." if n < 3 else "The road is narrow.", CURFEW: "Maybe."}
        expert.answer({"ratings": ratings, "comments": said})
    meeting.close()
    return meeting, experts


def test_items_are_read_changed_and_decided(new_page, site):
    meeting, experts = first_round(site, suggesting=True)
    console = Console(new_page()).visit(site, meeting.id).shows("rates 2 of the 4 items")
    expect(console.view.locator(".bars button bdi")).to_have_text([DEPOT, CURFEW, FORD, FUEL])
    dialog = console.accessible().item(DEPOT).dialog
    expect(dialog.locator(".at-points strong")).to_have_text(list("300000003"))
    expect(dialog.locator(".bars .badge")).to_have_text(["Accepted", "Rejected"])
    said = ["The road is narrow."] * 3 + ["It is dry there."] * 3
    expect(dialog.locator(".quotes .typed")).to_have_text(said)
    console.accessible().press("Reword").fill(wording="Move the depot uphill").submit("Save")
    expect(console.items("No result yet")).to_have_text(["Move the depot uphill"])
    console.item(FORD).press("Reword").fill(wording="Shut the ford")
    dialog.get_by_label("keep the ratings").check()
    expect(console.submit("Save").items("Accepted")).to_have_text(["Shut the ford"])
    console.item(FUEL).submit("Reopen").shows("Reopened").shows("rates 3 of the 4 items")
    console.item(CURFEW).press("Drop").submit("Drop the item").shows("rates 2 of the 3 items")
    console.press("Add an item").fill(wording="Open the school")
    dialog.get_by_label("Section").fill("Shelter")
    console.accessible().submit("Add the item")
    experts[0].call("POST", "/suggestions", {"text": "Boil water"})
    console.go("Suggestions").shows("Items so far").press("Accept: Boil water")
    console.shows("None is waiting").go("Meeting").shows("rates 4 of the 5 items")
    console.go("Change").shows("Settled items stay settled")
    console.press(f"Bring back: {CURFEW}").go("Meeting")

    console.shows("rates 5 of the 6 items").open_round(2)
    experts[0].answer({"ratings": {FUEL: 3}})
    console.shows("1 more has begun").shows("Not every item has its quorum of 3").go(
        "People"
    ).shows("1 of 5 rated")
    console.press("Enter answer: Expert 1")
    expect(dialog.get_by_label(FUEL)).to_have_value("3")
    expect(console.press("Save their answer").dialog).to_contain_text("at least one rating")
    dialog.get_by_label("Boil water").select_option("Cannot judge")
    dialog.get_by_label("Open the school").select_option("7")
    console.accessible().submit("Save their answer").shows("3 of 5 rated")
    given = {FUEL: 3, "Boil water": None, "Open the school": 7}
    assert experts[0].state()["answer"]["ratings"] == given
    expect(console.press("Expert 1").dialog).to_contain_text("Boil water Cannot judge")

    console.submit("Close").go("Meeting").press("Record the decision")
    expect(dialog.get_by_role("checkbox", checked=True)).to_have_accessible_name(
        "Shut the ford Accepted"
    )
    dialog.get_by_label(FUEL).check()
    expect(dialog).to_contain_text("1 item that the room did not accept")
    console.fill(reason="Both are urgent.").press("Record and end the meeting")
    console.page.wait_for_url("**/report")
    # The suggestion, the school, and the curfew that was brought back.
    for text in "Moderators added 3 options.", "Reworded as “Move the depot uphill”.":
        expect(console.page.get_by_role("main")).to_contain_text(text)
    assert set(meeting.state()["decision"]["choice"]) == {"Shut the ford", FUEL}


def test_300_items_are_searched_asked_afresh_and_all_decided(new_page, site):
    items = [f"Statement {number}." for number in range(1, 301)]
    meeting = site.moderator().create(alternatives=items, kind="rate")
    experts = meeting.seat(3)
    meeting.play((expert, {"ratings": dict.fromkeys(items, 9)}) for expert in experts)
    console = Console(new_page()).visit(site, meeting.id).shows("Accepted: 300")
    console.view.get_by_role("searchbox").fill("ment 299")
    expect(console.items("Accepted")).to_have_text(["Statement 299."])
    console.open_round(2).shows("Everyone rates all 300 items")
    console.decide("All stand.")
    assert meeting.state()["decision"]["choice"] == items


def test_an_anonymous_question_says_who_answered_and_never_what(new_page, site):
    meeting, experts = first_round(site, anonymous=True)
    console = Console(new_page()).visit(site, meeting.id)
    expect(console.page.locator("#standing")).to_contain_text("Anonymous", use_inner_text=True)
    expect(console.item(DEPOT).dialog).to_contain_text("It is dry there.")
    expect(console.dialog).not_to_contain_text("Expert")
    console.submit("Vote on this again").shows("Round 2 is open")
    experts[0].answer({"ratings": {DEPOT: 9}})
    experts[0].call("POST", "/objections", {"text": "The bank is giving way."})
    console.shows("Anonymous safety objection").answered(1, 6).press("Close round 2")
    expect(console.dialog).to_contain_text("only once three experts have given an opinion")
    console.submit("Cancel").go("People").press("Expert 1")
    expect(console.dialog).to_contain_text("Answered")
    expect(console.page.get_by_role("button", name="Enter")).to_have_count(0)
    expect(console.press("New link").dialog).to_contain_text("can read its anonymous answers")
    meeting.decide(FORD)
    experts[1].call("PUT", "/dissent", {"text": "The depot was ignored."})
    console.submit("Cancel").go("Reasons").shows("The depot was ignored.").shows("Maybe.")
    expect(console.accessible().view).not_to_contain_text("Expert ")


def test_adopting_nothing_where_nothing_was_accepted_is_no_departure(new_page, site):
    meeting = site.moderator().create(alternatives=ITEMS, kind="rate")
    meeting.play((expert, {"ratings": dict.fromkeys(ITEMS, 1)}) for expert in meeting.seat(3))
    console = Console(new_page()).visit(site, meeting.id).decide("None will do.")
    assert meeting.state()["decision"]["choice"] == "No item is adopted"
    expect(console.page.get_by_role("main")).to_contain_text("and the decision names none.")
