"""Signing in, the account, the list of meetings and the form for a new one."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.clients import Caller, Meeting
from tests.support.intruders import invited
from tests.support.pages import PASSWORD, press, sign_in, signed_in
from tests.support.services import eventually

NARROW = {"viewport": {"width": 320, "height": 640}, "color_scheme": "dark"}


def created(page, site, moderator="owner"):
    """The console has tests of its own, and is slow to load."""
    page.route(re.compile(r"/meetings/\w{12}$"), lambda route: route.fulfill(body=""))
    press(page, "Create the meeting")
    page.wait_for_url(re.compile(r"/meetings/\w{12}"))
    return Meeting(site.url, site.token(moderator), re.search(r"/meetings/(\w+)", page.url)[1], "")


def test_a_moderator_signs_in_comes_back_changes_their_password_and_signs_out(site, new_page):
    elsewhere = signed_in(site, "traveller")
    page = new_page(NARROW)
    page.goto(f"{site.url}/account")
    page.get_by_label("Name").fill("Traveller")
    page.get_by_label("Password").fill("wrong")
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_have_text("That name and password do not match.")
    assert_accessible(page)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_role("heading", name="Account")).to_be_visible()

    page.get_by_label("New password").fill("quite another passphrase")
    press(page, "Save the password")
    expect(page.get_by_text("That is not your current password.")).to_be_visible()
    page.get_by_label("Current password").fill(PASSWORD)
    press(page, "Save the password")
    expect(page.get_by_text("Your password is saved.")).to_be_visible()
    assert elsewhere.get("/account").is_redirect

    press(page, "Create a token")
    script = Caller(site.url, page.get_by_label("Your new token").input_value())
    assert script.call("GET", "/meetings") == []
    assert_accessible(page)
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(0)
    assert script.request("GET", "/meetings").status_code == 401

    press(page, "Sign out")
    expect(page.get_by_text("You have signed out.")).to_be_visible()
    page.goto(f"{site.url}/meetings")
    expect(page.get_by_role("heading", name="Sign in to moderate")).to_be_visible()


def test_signing_out_from_a_tab_that_is_older_than_the_sign_in_signs_out(site, new_page):
    name, _ = invited(site)
    old = new_page()
    newer = old.context.new_page()
    for page in old, newer:
        page.context.clear_cookies(name="sessionid")
        page.goto(f"{site.url}/meetings")
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Sign in")
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    press(old, "Sign out")
    expect(old.get_by_text("You have signed out.")).to_be_visible()
    assert newer.request.get(f"{site.url}/api/meetings").status == 401


def test_a_pasted_question_and_its_options_make_a_meeting_with_the_default_rules(site, new_page):
    page = sign_in(new_page(timezone_id="Asia/Kolkata"), site)
    page.goto(f"{site.url}/meetings/new")
    page.get_by_label("Question").evaluate(
        """(input, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            input.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
        }""",
        "Which plan?\n1. Boats: east bank first\n2. <a href=x>\n3. 救援",
    )
    expect(page.locator(".chip")).to_have_text(["Boats east bank first", "<a href=x>", "救援"])
    assert_accessible(page)

    meeting = created(page, site)
    state = meeting.state()
    assert (state["meeting"]["title"], state["descriptions"][0]) == (
        "Which plan?",
        "east bank first",
    )
    assert state["settings"] == site.moderator().create().state()["settings"]
    assert meeting.record()["meeting"]["time_zone"] in ("Asia/Kolkata", "Asia/Calcutta")


def test_a_refused_meeting_keeps_what_was_typed_and_points_at_the_cause(site, new_page):
    page = sign_in(new_page(NARROW), site)
    page.goto(f"{site.url}/meetings/new")
    page.get_by_label("Question").fill("Which plan?")
    page.get_by_label("Options").fill("Boats\nboats")
    press(page, "Create the meeting")
    expect(page.get_by_role("alert")).to_contain_text("listed twice")
    page.get_by_label("Options").fill("Item\n- 5% budget\n+ 5% budget")
    expect(page.locator(".chip")).to_have_text(["Item", "- 5% budget", "+ 5% budget"])
    expect(page.get_by_text("listed twice")).to_have_count(0)

    page.get_by_text("Start from a file").click()
    listed = {"name": "plans.csv", "mimeType": "text/csv", "buffer": b"option,details\nA,x\nB,y"}
    page.get_by_label("A list to choose from").set_input_files(listed)
    expect(page.get_by_label("Options")).to_have_value("A: x\nB: y")
    rules = page.get_by_text("Rules, criteria and anonymity")
    rules.click()
    page.get_by_text("Single rules").click()
    page.get_by_label("The published method").check()
    page.get_by_label("Quorum").fill("60")
    rules.click()
    press(page, "Create the meeting")
    expect(page.get_by_role("alert")).to_contain_text("Quorum must be a number from 0 to 1")
    expect(page.get_by_label("Quorum")).to_be_focused()
    assert_accessible(page)

    page.get_by_label("Quorum").fill("3/5")
    paper = site.moderator().create(settings={"preset": "paper", "quorum": 0.6})
    assert created(page, site).state()["settings"] == paper.state()["settings"]


def test_a_copy_has_exactly_the_options_rules_and_roster_of_the_original(site, new_page):
    past = site.moderator().create(
        alternatives=["1. Route: north", "South - by sea"],
        descriptions={"South - by sea": "Two\nlines"},
        settings={"backing_threshold": 5 / 7, "weight_limit": None, "quorum": 0.123456789},
        time_zone="Pacific/Auckland",
    )
    past.join("Ann")
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/meetings/new?copy={past.id}")
    page.get_by_label("Give the same expert a seat").check()
    for language in "es", "en":
        with page.expect_navigation():
            page.locator("#language").select_option(language)

    copy = created(page, site)
    for part in "alternatives", "descriptions", "settings":
        assert copy.state()[part] == past.state()[part]
    assert copy.record()["meeting"]["time_zone"] == "Pacific/Auckland"
    assert [seat["name"] for seat in copy.call("GET", "/seats")["seats"]] == ["Ann"]


def test_a_scale_in_arabic_digits_has_a_label_for_each_point(site, new_page):
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/meetings/new")
    page.get_by_label("Rate each one").check()
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    page.get_by_label("Scale", exact=True).fill("١ إلى ٤")
    expect(page.locator(".points label")).to_have_text(["1", "2", "3", "4"])
    page.get_by_label("Question", exact=True).fill("Which measures?")
    assert created(page, site).state()["settings"]["scale"] == [1, 4]


def test_adding_a_line_to_a_copy_alters_no_other_option(site, new_page):
    names = ["Route: north", "South - by sea"]
    past = site.moderator().create(alternatives=names)
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/meetings/new?copy={past.id}")
    expect(page.locator(".chip")).to_have_text(names)
    page.get_by_label("Options").fill("\n".join([*names, "Wait: until dawn"]))
    assert created(page, site).state()["alternatives"] == [*names, "Wait"]


def test_an_agenda_is_written_reordered_and_held_again_from_the_list(site, new_page):
    page = sign_in(new_page(NARROW), site, "planner")
    page.goto(f"{site.url}/meetings/new")
    expect(
        page.locator("form :is(input, textarea, select):visible:not([type=radio])")
    ).to_have_count(3)
    page.get_by_label("Question").fill("Fund which?")
    page.get_by_label("Options").fill("Boats\nMedics\nScouts")
    page.get_by_label("How many to choose").fill("3")
    page.get_by_text("Rules, criteria and anonymity").click()
    page.get_by_label("Critical decision").check()
    for name, weight in ("Lives", "3"), ("lives", "1/3"):
        press(page, "Add a criterion")
        page.get_by_label("Criterion", exact=True).last.fill(name)
        page.get_by_label("Weight", exact=True).last.fill(weight)
    expect(page.get_by_text("Critical decision · 2 criteria")).to_be_visible()
    for title in "Gathered?", "Dropped?", " ":
        press(page, "Add another question")
        page.keyboard.type(title)
    sections = page.locator("#agenda section")
    sections.nth(2).get_by_role("button", name="Remove").click()
    press(page, "Put it back")
    expect(sections.nth(2).get_by_label("Question")).to_have_value("Dropped?")
    sections.nth(2).get_by_role("button", name="Remove").click()
    sections.last.get_by_role("button", name="Move up").click()
    page.get_by_text("Briefing, groups").click()
    page.get_by_label("Groups").fill("Fire\n\nfire\nHealth\n")

    for cause, field, mended in (
        ("a name of its own", page.get_by_label("Criterion", exact=True).last, "Low cost"),
        ("needs at least 4 options", sections.first.get_by_label("How many to choose"), "2"),
        ("The question is empty", sections.nth(1).get_by_label("Question"), "And then?"),
    ):
        press(page, "Create the meeting")
        expect(sections.get_by_role("alert")).to_contain_text(cause)
        field.fill(mended)
        expect(sections.get_by_role("alert")).to_have_count(0)
    assert_accessible(page)
    meeting = created(page, site, "planner")
    drafts = meeting.call("GET", "/template")
    assert [(each["title"], each["suggesting"]) for each in drafts] == [
        ("Fund which?", False),
        ("And then?", True),
        ("Gathered?", True),
    ]
    criteria = [{"name": "Lives", "weight": 3}, {"name": "Low cost", "weight": 1 / 3}]
    rules = {"preset": "critical", "winners": 2, "criteria": criteria}
    assert drafts[0]["settings"] == site.moderator().create(settings=rules).state()["settings"]

    meeting.code = site.moderator("planner").call("GET", "/meetings")[0]["code"]
    meeting.play([(meeting.join(group="Fire"), {"ranking": ["Boats", "Medics"]})])
    meeting.decide(["Boats", "Medics"])
    for name in "Wait", "Go":
        meeting.call("POST", "/options", {"name": name})
    meeting.open()
    page.goto(f"{site.url}/meetings")
    row = page.locator(".meetings li")
    expect(row).to_contain_text(re.compile(r"Fund which\?\s+Round 1 is open\s+Question 2 of 3"))
    expect(row.locator(".chip")).to_have_text(["Boats", "Medics"])
    assert_accessible(page)

    page.get_by_role("link", name="New meeting").click()
    page.get_by_text("Start from a file or a past meeting").click()
    page.get_by_role("link", name="Fund which?").click()
    expect(sections).to_have_count(3)
    copy = created(page, site, "planner")
    assert copy.call("GET", "/template") == meeting.call("GET", "/template")
    assert copy.call("GET", "/groups")["listed"] == ["Fire", "Health"]
    assert copy.call("GET", "/seats")["seats"] == []
    assert page.errors == []


def test_pasted_items_are_read_back_with_their_rule_and_copied_exactly(site, new_page):
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/meetings/new")
    page.get_by_label("Question").fill("Which measures?")
    pasted = "Dear all,\n\nRoads\n1.\tFord: close it\nEvidence: It rose\n2.\t<b>Depot</b>\n"
    page.get_by_label("Options").fill(pasted + "\nWater\n3.\t2. Mai is the start")
    page.get_by_label("Rate each one").check()
    read = ["Roads", "1Ford: close itIt rose", "2<b>Depot</b>", "Water", "32. Mai is the start"]
    expect(page.locator(".items-read > *")).to_have_text(read)
    expect(page.get_by_text("Left out: “Dear all,”")).to_be_visible()
    rule = page.locator(".in-words")
    expect(rule).to_contain_text("at least 70% rate it 4 or more")
    page.get_by_label("RAND/UCLA", exact=False).first.check()
    expect(rule).to_contain_text("a median of 6.5")

    page.get_by_text("Rules and anonymity").click()
    page.get_by_label("Show experts the results by group").check()
    page.get_by_text("Single rules").click()
    page.get_by_label("Scale", exact=True).fill("-1 to 1")
    page.get_by_label("Anonymous").check()
    with page.expect_request(lambda sent: '"anonymous":true' in (sent.post_data or "")):
        press(page, "Create the meeting")
    expect(page.get_by_label("Rule", exact=True)).to_be_focused()
    page.get_by_label("Anonymous").uncheck()
    page.get_by_label("Rule", exact=True).select_option("share")
    page.get_by_label("Label of -1").fill("No, never")
    page.get_by_label("Share needed").fill("2/3")
    expect(rule).to_contain_text("rate it 1 or more")
    assert_accessible(page)
    meeting = created(page, site)
    [draft] = meeting.call("GET", "/template")
    assert draft["alternatives"] == ["Ford: close it", "<b>Depot</b>", "2. Mai is the start"]
    assert draft["descriptions"] == {"Ford: close it": "It rose"}
    assert list(draft["sections"].values()) == ["Roads", "Roads", "Water"]
    own = {"scale": [-1, 1], "labels": ["No, never", "", ""], "share": 2 / 3, "show_groups": True}
    assert (
        draft["settings"] == site.moderator().create(kind="rate", settings=own).state()["settings"]
    )

    page.goto(f"{site.url}/meetings/new?copy={meeting.id}")
    items = page.get_by_label("Items", exact=True)
    items.fill(items.input_value() + "\nLaunch the boats")
    draft["alternatives"].append("Launch the boats")
    draft["sections"]["Launch the boats"] = "Water"
    assert created(page, site).call("GET", "/template") == [draft]
    assert page.errors == []


def test_trying_again_after_a_lost_reply_leads_to_the_one_meeting(site, new_page):
    def lose_the_reply(route):
        assert route.fetch().ok
        route.abort()

    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/meetings/new")
    page.route("**/api/meetings", lose_the_reply, times=1)
    page.get_by_label("Question").fill("Made once?")
    page.get_by_label("Options").fill("Boats\nMedics")
    press(page, "Create the meeting")
    expect(page.get_by_role("alert")).to_contain_text("The server")
    meeting = created(page, site)
    listed = site.moderator().call("GET", "/meetings")
    assert [each["id"] for each in listed if each["title"] == "Made once?"] == [meeting.id]


def test_an_outage_is_not_reported_after_it_has_passed(site, new_page):
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/meetings/new")
    page.route("**/api/**", lambda route: route.abort())
    page.get_by_label("Question").fill("Which plan?")
    page.get_by_label("Options").fill("Boats\nMedics")
    press(page, "Create the meeting")
    expect(page.get_by_text("The server cannot be reached.")).to_have_count(2)
    page.unroute("**/api/**")
    expect(page.get_by_role("alert")).to_have_text("The server is answering again. Try once more.")
    expect(page.locator(".chip")).to_have_text(["Boats", "Medics"])


def test_the_list_marks_drills_archives_and_takes_back_only_a_true_record(site, new_page):
    meeting = site.moderator("archivist").create("<a href=x> أي خطة؟", drill=True)
    meeting.play([(meeting.join(), {"ranking": ["Boats"]})])
    meeting.decide()
    page = sign_in(new_page(PHONE), site, "archivist")
    page.goto(f"{site.url}/meetings")
    row = page.locator(".meetings li")
    expect(row).to_contain_text(re.compile(r"<a href=x> أي خطة؟\s+Drill\s+Decided[\s\S]*Boats"))
    press(page, "Archive")
    page.get_by_role("link", name="Archive (1)").click()
    press(page, "Restore")
    expect(page.get_by_text("The archive is empty.")).to_be_visible()
    page.get_by_role("link", name="Back to meetings").click()

    def send(record):
        file = {"name": "record.json", "mimeType": "application/json", "buffer": record}
        page.get_by_label("A meeting’s record").set_input_files(file)
        press(page, "Check and import")

    page.get_by_text("Import a record").click()
    record = meeting.record()
    [answer] = record["panel"]["rounds"][0].values()
    answer["ranking"] = ["Scouts"]
    send(json.dumps(record).encode())
    expect(page.locator("#record [role=alert]")).to_contain_text("does not recompute")
    assert_accessible(page)

    held = []
    page.route("**/api/records", lambda route: held.append(route))
    send(meeting.export("record.json"))
    expect(page.locator("#record [role=status]")).to_contain_text("Recomputing every round")
    eventually(lambda: page.wait_for_timeout(10) or held)[0].continue_()
    expect(page.get_by_text("This record has pseudonyms only.")).to_be_visible()
    expect(page.locator("#report .callout").first).to_contain_text("Boats")
    page.goto(f"{site.url}/meetings")
    row.first.get_by_role("link", name="Copy").click()
    expect(page.get_by_label("Options")).to_have_value("Boats\nMedics\nScouts")


def test_the_api_page_works_with_nothing_from_another_host(site, new_page):
    page = new_page()
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{site.url}/api/docs")
    expect(page.get_by_text("Upload Opinions")).to_be_visible()
    assert_accessible(page)
    assert page.errors == []
    assert [url for url in fetched if not url.startswith((site.url, "data:"))] == []


def test_a_wrong_address_leads_on(site, new_page):
    page = new_page(NARROW)
    assert page.goto(f"{site.url}/nothing").status == 404
    expect(page.get_by_role("link", name="Join with a code")).to_have_attribute("href", "/")
    assert_accessible(page)
