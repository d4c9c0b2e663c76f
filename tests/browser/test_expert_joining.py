"""From a code or a link to a seat, and what happens when the seat is lost."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.phone import Phone, seated

FIVE = ["Boats", "Medics", "Scouts", "Pumps", "Buses"]
COUNT_TAPS = """
addEventListener("pointerdown", () => sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1);
delete Crypto.prototype.randomUUID;  // As on plain HTTP.
"""


def seats(meeting):
    return meeting.call("GET", "/seats")["total"]


def test_a_latecomer_saves_a_ranking_of_five_in_under_a_dozen_taps_and_100_kb(site, new_page):
    meeting = site.moderator().create(alternatives=FIVE)
    meeting.open()
    page, requests = new_page(PHONE), []
    page.add_init_script(COUNT_TAPS)
    page.on("requestfinished", lambda request: requests.append((request.url, request.sizes())))
    phone = Phone(page)
    page.goto(f"{site.url}/j/{meeting.code}")
    phone.shows("Moderators see your answers, with your name")
    page.get_by_label("Your name").tap()
    page.keyboard.type("Hydrologist")
    phone.press("Join").at("first").rank(*reversed(FIVE)).saved()

    assert phone.as_client(site).state()["answer"] == {"ranking": FIVE[::-1], "among": FIVE}
    assert page.evaluate("sessionStorage.taps") == "8"
    assert 20_000 < sum(sizes["responseBodySize"] for _, sizes in requests) < 100_000
    assert [url for url, _ in requests if "plotly" in url or not url.startswith(site.url)] == []
    assert page.errors == []


def test_a_lost_reply_a_double_tap_and_a_second_scan_make_one_seat(site, meeting, new_page):
    page = new_page(PHONE)
    phone = Phone(page)

    def lose_the_reply(route):
        meeting.join("Hydrologist", key=route.request.post_data_json["key"])
        route.abort()

    page.route("**/api/join", lose_the_reply, times=1)
    page.goto(f"{site.url}/j/{meeting.code}")
    page.get_by_label("Your name").fill("Hydrologist")
    phone.press("Join").shows("The server cannot be reached")
    page.reload()
    expect(page.get_by_label("Your name")).to_have_value("Hydrologist")
    phone.button("Join").dblclick()
    phone.at("lobby")
    page.goto(f"{site.url}/j/{meeting.code}")
    page.get_by_role("link", name="Continue as Hydrologist").click()
    phone.at("lobby").shows("Seated as Hydrologist")
    assert seats(meeting) == 1


def test_a_wrong_code_or_a_blank_name_says_so_and_keeps_what_was_typed(site, meeting, new_page):
    site.forget_guesses()
    page = new_page(PHONE)
    phone = Phone(page)
    page.goto(site.url)
    page.get_by_label("Meeting code").fill("<b>1")
    phone.press("Continue").shows("No meeting has that code")
    expect(page.get_by_label("Meeting code")).to_have_value("<b>1")
    assert_accessible(page)
    page.get_by_label("Meeting code").fill(f"{meeting.code[:3]} {meeting.code[3:]}".lower())
    phone.press("Continue")
    page.get_by_label("Your name").fill("  ")
    phone.press("Join").shows("The name is empty")
    assert_accessible(page)
    assert seats(meeting) == 0


def test_a_personal_link_outlives_a_scanner_and_says_who_sees_what(site, meeting, new_page):
    [ticket] = meeting.call("POST", "/seats", {"people": [{"name": "Hydrologist"}]})
    meeting.open()
    scanner = new_page(java_script_enabled=False)
    scanner.goto(ticket["link"])
    assert meeting.call("GET", "/seats")["seats"][0]["status"] == "invited"
    for _ in range(2):
        page = new_page(PHONE)
        page.goto(ticket["link"])
        Phone(page).at("first").shows("Moderators see your answer with your name")
        assert ticket["token"] not in page.url
    assert seats(meeting) == 1


def test_a_lost_seat_says_what_to_do_and_a_new_link_restores_it(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting)
    phone.tap("Medics")
    meeting.call("DELETE", f"/seats/{expert.id}")
    phone.at("gone").shows("ask the moderator for a new personal link")
    assert_accessible(phone.page)
    assert phone.page.reload().status == 404
    phone.shows("ask the moderator for a new personal link")
    phone.page.goto(f"{site.url}/enter#{expert.token}")
    phone.shows("This link no longer works")
    phone.page.goto(meeting.call("POST", f"/seats/{expert.id}/reissue")["link"])
    phone.at("first").send().saved()
    assert phone.as_client(site).state()["answer"]["ranking"] == ["Medics"]
    meeting.call("POST", f"/seats/{expert.id}/reissue")
    phone.at("gone")


def test_an_objection_made_at_a_locked_door_arrives_once_let_in(site, meeting, new_page):
    meeting.call("PUT", "/door", {"locked": True})
    phone, expert = seated(new_page, site, meeting)
    phone.at("door")
    assert_accessible(phone.page)
    phone.object("The weir is failing.").shows("has not been delivered").press("Close")
    meeting.call("POST", f"/seats/{expert.id}/admit")
    phone.at("lobby").shows("Delivered.")
    assert [o["text"] for o in meeting.record()["meeting"]["objections"]] == [
        "The weir is failing."
    ]


def test_a_colleague_is_found_among_five_thousand_and_trusted(site, meeting, new_page):
    names = [*(f"Expert {number}" for number in range(4998)), "خبير السدود", "خبير السدود"]
    tickets = meeting.call("POST", "/seats", {"people": [{"name": name} for name in names]})
    phone, expert = seated(new_page, site, meeting)
    page = phone.page
    phone.press("Name colleagues I trust").shows("Type part of a name")
    page.get_by_label("Search by name").fill("السدود")
    expect(page.get_by_role("checkbox")).to_have_count(2)
    twin = tickets[-1]["seat"]
    page.get_by_role("checkbox", name=twin[-4:]).check()
    meeting.open()
    phone.shows("The meeting has moved on")
    page.get_by_role("combobox", name="How far you trust").select_option(label="Trust fully")
    expert.state(lambda state: state["trust"] == {twin: 1})
    phone.press("Done").at("first").press("Colleagues I trust")
    expect(page.get_by_role("checkbox")).to_have_count(31)
    page.get_by_role("checkbox", checked=True).click()
    expert.state(lambda state: state["trust"] == {})
