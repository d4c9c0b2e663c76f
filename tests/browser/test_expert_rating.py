"""Rating each item on a phone: saved in pieces, resumed anywhere, and asked again."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.phone import seated

FORD, DEPOT, CURFEW = ITEMS = ["Close the ford", "Move the depot", "constructor"]
NARROW = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}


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

    meeting.close()
    meeting.open(items=[DEPOT])
    phone.shows("Rate this item")
    expect(phone.item(DEPOT).get_by_role("radio", name="Cannot judge")).to_be_in_viewport(ratio=1)
    phone.rate({DEPOT: 4}).saved()
    meeting.close()
    meeting.decide([FORD])
    phone.at("over").unfold("Where the room stood").shows("Median")
