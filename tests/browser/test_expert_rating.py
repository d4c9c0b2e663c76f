"""Rating each item on a phone: saved in pieces, resumed anywhere, and asked again."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible
from tests.support.phone import Phone, seated

FORD, DEPOT, CURFEW = ITEMS = ["Close the ford", "Move the depot", "constructor"]
NARROW = {"viewport": {"width": 320, "height": 568}, "has_touch": True}


def test_a_list_is_rated_and_what_is_unsettled_is_asked_again_with_the_rooms_view(site, new_page):
    meeting = site.moderator().create(
        alternatives=ITEMS,
        kind="rate",
        descriptions={FORD: "It flooded twice."},
        sections={FORD: "Roads", DEPOT: "Stores", CURFEW: "Stores"},
        settings={"preset": "agreement", "show_groups": True},
        groups=["Field", "Office"],
    )
    others = [meeting.join(f"Crew {n}", group=["Field", "Office"][n // 4]) for n in range(8)]
    meeting.open()
    phone, expert = seated(new_page, site, meeting)
    phone.at("rate").shows("Roads").shows("It flooded twice.").shows("0 of 3 saved")
    phone.rate({FORD: 5, DEPOT: 2}).comment(DEPOT, "The road is narrow.").shows("2 of 3 saved")
    phone.rate({CURFEW: None}).saved()
    assert expert.state()["answer"] == {
        "ratings": {FORD: 5, DEPOT: 2, CURFEW: None},
        "comments": {DEPOT: "The road is narrow."},
    }
    for n, other in enumerate(others):
        ratings = {FORD: 5, DEPOT: 5 if n < 4 else 1, CURFEW: 3}
        other.answer({"ratings": ratings, "comments": {DEPOT: "" if n else "It is dry there."}})
    headline = meeting.close()["result"]["headline"]

    expect(phone.at("result").heading).to_have_text(headline)
    verdicts = phone.page.locator("#seat h2")
    expect(verdicts).to_have_text(["Divided 1", "Undecided 1", "Accepted 1"])
    meeting.open()
    phone.at("rate").shows("It is dry there.").shows("The road is narrow.").shows("Office")
    expect(phone.item(FORD)).to_have_count(0)
    expect(phone.page.locator(".item :checked")).to_have_count(0)
    assert_accessible(phone.page)
    phone.keep_rating(DEPOT).keep_rating(CURFEW).saved()
    assert expert.state()["answer"] == {"ratings": {DEPOT: 2, CURFEW: None}}
    meeting.call("POST", "/options/rename", {"name": CURFEW, "to": "Set a curfew"})
    phone.shows("“constructor” now reads “Set a curfew”, and is rated afresh.")

    meeting.close()
    meeting.open(items=[DEPOT])
    phone.shows("Rate this item")
    expect(phone.item(DEPOT).get_by_role("radio", name="Cannot judge")).to_be_in_viewport(ratio=1)
    phone.rate({DEPOT: 4}).saved()
    meeting.close()
    expect(phone.at("result").page.locator(".just-voted")).to_contain_text(f"Divided{DEPOT}")
    meeting.decide([FORD])
    phone.at("over").unfold("Where the room stood").shows("Median")


def test_a_long_list_waits_offline_and_resumes_by_keyboard_on_another_device(site, new_page):
    items = [f"Statement {n} should be in the guideline" for n in range(100)]
    labels = ["Useless", *[""] * 4, "Helpful", *[""] * 4, "Essential"]
    meeting = site.moderator().create(alternatives=items, kind="rate", scale=[0, 10], labels=labels)
    meeting.open(closes_at=(datetime.now(UTC) + timedelta(days=10)).isoformat())
    phone, expert = seated(new_page, site, meeting, NARROW)
    phone.shows("Closes ").rate({items[0]: 3}).shows("1 of 100 saved")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 320
    assert phone.item(items[0]).get_by_role("radio").first.bounding_box()["width"] >= 24
    phone.page.context.set_offline(True)
    phone.rate({items[1]: 1, items[2]: 2}).comment(items[2], "No trial.")
    phone.shows("1 of 100 saved. 2 wait on this device.")
    expect(phone.item(items[1])).to_contain_text("Not saved")
    address = phone.page.url
    phone.page.goto("about:blank")

    laptop = Phone(new_page(DESKTOP)).sit(site, expert).shows("1 of 100 saved")
    laptop.page.keyboard.type("9x1017c")
    laptop.page.keyboard.type("Only 2 trials.")
    laptop.page.keyboard.press("Escape")
    said = {items[0]: 3, items[1]: 9, items[2]: None, items[3]: 10, items[4]: 1, items[5]: 7}
    whole = {"ratings": said, "comments": {items[6]: "Only 2 trials."}}
    expert.state(lambda state: state["answer"] == whole)

    # The laptop's ratings are the newer. The comment that waited is contested by nothing.
    phone.page.context.set_offline(False)
    phone.page.goto(address)
    phone.shows("what waited here for them does not").shows("6 of 100 saved")
    whole["comments"][items[2]] = "No trial."
    expert.state(lambda state: state["answer"] == whole)
    phone.press("Use the one that waited").press("Next unrated")
    expect(phone.item(items[6])).to_be_focused()
    said |= {items[1]: 1, items[2]: 2}
    expert.state(lambda state: state["answer"] == whole)
    laptop.page.keyboard.type("5" * 94)
    laptop.saved().shows("All 100 saved")
    assert expert.state()["answer"]["ratings"] == said | dict.fromkeys(items[6:], 5)


def test_ratings_that_miss_their_round_or_question_are_told_and_counted_nowhere(site, new_page):
    question = {"alternatives": ITEMS, "kind": "rate", "settings": {"preset": "go-no-go"}}
    meeting = site.moderator().create(**question, questions=[{"title": "Tomorrow?", **question}])
    phone, expert = seated(new_page, site, meeting, NARROW)
    phone.shows("The items").suggest("x" * 500).shows("x" * 500 + " is with the moderator")
    phone.press("Close")
    meeting.open()
    phone.rate({FORD: 1}).shows("1 of 3 saved")
    phone.page.context.set_offline(True)
    phone.rate({DEPOT: 0, CURFEW: 1})
    meeting.close()
    meeting.open(fresh_look=True)
    phone.page.context.set_offline(False)
    phone.shows("Round 1 closed before part of your answer arrived").shows("0 of 3 saved")
    assert expert.state()["answer"] is None
    phone.rate({DEPOT: 1}).press("Use it now").shows("2 of 3 saved")
    assert expert.state()["answer"] == {"ratings": {DEPOT: 1, CURFEW: 1}}

    # An item is reworded under a comment, which is not lost, sent unasked or read as keys.
    meeting.call("POST", "/options", {"name": "Ration"})
    phone.item("Ration").get_by_role("button", name="Comment").click()
    phone.page.keyboard.type("For ")
    meeting.call("POST", "/options/rename", {"name": "Ration", "to": "Ration fuel"})
    phone.shows("Save this comment for the new wording")
    assert "comments" not in expert.state()["answer"]
    phone.page.keyboard.type("10 days")
    expert.state(lambda state: state["answer"].get("comments") == {"Ration fuel": "For 10 days"})
    expect(phone.page.locator(".item :checked")).to_have_count(2)
    phone.shows("The items have changed").status("Saved").shows("2 of 4 saved")
    phone.page.context.set_offline(True)
    phone.comment(FORD, "It has flooded.").rate({FORD: 0})
    meeting.close()
    meeting.decide([*ITEMS, "Ration fuel"])
    meeting.open()
    phone.page.context.set_offline(False)
    phone.shows("so that part was not counted").unfold("See that answer").shows("It has flooded.")
    phone.shows("Question 2 of 2").shows("0 of 3 saved").shows("Just decided: 4 adopted")
    assert expert.state()["answer"] is None
