"""A Delphi from its first mail to its verified record: two rounds over days, then a live vote."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import Expert
from tests.support.clock import let_pass
from tests.support.console import Console
from tests.support.mail import link_in, mailbox, token_in
from tests.support.phone import Phone
from tests.support.site import Site

FORD, DEPOT, CURFEW = ITEMS = ["Close the ford", "Move the depot", "Set a curfew"]
MINE, *OTHERS = EMAILS = [f"crew{number}@example.org" for number in range(6)]


@pytest.fixture
def post(tmp_path):
    with mailbox() as box, Site(tmp_path, EMAIL_URL=box.url, LSGDM_MAIL_PER_MINUTE="6000") as site:
        site.start(1, 0)
        yield site, box
        assert "Traceback" not in site.output()


def open_for_ten_days(console, number):
    console.view.get_by_text("Timer and other choices").click()
    console.view.get_by_label("Timer", exact=True).select_option("Until a date and time")
    closes = datetime.now(UTC) + timedelta(days=10)
    console.view.get_by_label("Closing time").fill(f"{closes:%Y-%m-%dT%H:%M}")
    console.open_round(number).shows("Remind those missing")


def test_two_rounds_by_mail_then_a_live_vote_the_report_and_verify(post, new_page, tmp_path):
    site, box = post
    meeting = site.moderator().create("Which measures stand?", ITEMS, kind="rate")
    people = [{"name": f"Crew {n}", "email": email} for n, email in enumerate(EMAILS)]
    meeting.call("POST", "/seats", {"people": people})
    console = Console(new_page(timezone_id="UTC")).visit(site, meeting.id)

    def phone_from(message):
        page = new_page(PHONE)
        page.goto(link_in(message))
        return Phone(page).at("rate")

    open_for_ten_days(console, 1)
    others = [Expert(site.url, meeting.id, None, token_in(box.to(to, 1)[0])) for to in OTHERS]
    for n, expert in enumerate(others):
        ratings = {FORD: 8, DEPOT: 9 if n < 2 else 1, CURFEW: 5}
        expert.answer({"ratings": ratings, "comments": {DEPOT: "Dry." if n < 2 else "Too far."}})
    first = phone_from(box.to(MINE, 1)[0]).rate({FORD: 9, DEPOT: 8})
    console.answered(5, 6).shows("1 more has begun")
    first.as_client(site).state(lambda seat: seat["remaining"] == 1)

    # The reminder's link opens the unfinished list on another device, and the first still works.
    let_pass(site, meeting, days=7, minutes=1)
    reminder = box.to(MINE, 2)[1]
    assert reminder["Subject"] == "Reminder: Which measures stand?"
    phone_from(reminder).rate({CURFEW: 4})
    console.answered(6, 6)
    assert first.as_client(site).state()["answer"]["ratings"] == {FORD: 9, DEPOT: 8, CURFEW: 4}
    assert [len(box.to(email)) for email in OTHERS] == [1] * 5
    let_pass(site, meeting, days=3)
    console.shows("Result of round 1").shows("rates 2 of the 3 items")
    for verdict, item in ("Accepted", FORD), ("Divided", DEPOT), ("Undecided", CURFEW):
        expect(console.items(verdict)).to_have_text([item])

    open_for_ten_days(console, 2)
    phone = phone_from(box.to(MINE, 3)[2]).shows("Too far.")
    expect(phone.item(FORD)).to_have_count(0)
    phone.rate({DEPOT: 8, CURFEW: 2})
    for n, expert in enumerate(others):
        expert.answer({"ratings": {DEPOT: 9 if n < 2 else 2, CURFEW: 2}})
    console.answered(6, 6)
    let_pass(site, meeting, days=10)
    expect(console.shows("Result of round 2").items("Rejected")).to_have_text([CURFEW])

    console.item(DEPOT).submit("Vote on this again").shows(f"Everyone rates one item: {DEPOT}")
    expect(phone.item(CURFEW)).to_have_count(0)
    phone.at("rate").rate({DEPOT: 9})
    for expert in others:
        expert.answer({"ratings": {DEPOT: 8}})
    assert console.answered(6, 6).close_round(3).startswith("3 items: 2 accepted and 1 rejected")
    expect(console.view.get_by_role("region", name="Just voted on")).to_contain_text("Accepted")
    assert [len(box.to(email)) for email in EMAILS] == [3, 2, 2, 2, 2, 2]

    report = console.decide("The panel settled every item.").page.get_by_role("main")
    for text in "The panel settled every item.", "Too far.", *ITEMS:
        expect(report).to_contain_text(text)
    phone.at("over").shows("The panel settled every item.")
    record = meeting.record()
    assert meeting.state()["decision"]["choice"] == [FORD, DEPOT]
    verdicts = [played["items"][DEPOT]["verdict"] for played in record["analysis"]["rounds"]]
    assert verdicts == ["divided", "divided", "accepted"]
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert site.run("verify", str(tmp_path / "record.json")).returncode == 0
