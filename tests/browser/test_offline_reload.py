"""Reloading the seat's page with no signal, on an origin that allows a service worker."""

import pytest
from playwright.sync_api import Error, expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.phone import Phone
from tests.support.reception import KEPT, signal_to
from tests.support.services import eventually
from tests.support.site import Site

UNCONFIRMED = "it may have moved on"


@pytest.fixture
def signal(site):
    with signal_to(site) as made:
        yield made


@pytest.fixture
def phone(new_page):
    return Phone(new_page(PHONE, service_workers="allow"))


def kept(phone, text):
    eventually(lambda: phone.page.evaluate(KEPT, text))
    return phone


def cut_off(page):
    """Its next pages arrive, but no state does. Reached by going back, they distrust their own."""
    page.add_init_script("""
      performance.getEntriesByType = () => [{ type: "back_forward" }];
      window.WebSocket = class { close() {} };
      const ask = fetch;
      window.fetch = (url, ...more) =>
        `${url}`.includes("/state") ? new Promise(() => {}) : ask(url, ...more);
    """)


def script(phone):
    return phone.page.locator("script[src]").get_attribute("src")


def test_the_answer_is_there_and_an_objection_waits_for_the_signal(signal, meeting, phone):
    page = phone.page
    meeting.open(seconds=600)
    phone.join(signal, meeting.code, "Hydrologist").rank("Medics", "Boats", "Scouts").saved()
    kept(phone, "ranking&quot;:[&quot;Medics")
    policy = page.request.get(page.url).headers["content-security-policy"]

    signal.fail()
    assert page.reload().headers["content-security-policy"] == policy
    phone.saved().shows(UNCONFIRMED).status("Offline: reconnecting").shows("Medics")
    expect(page.get_by_role("timer")).to_contain_text("9:")
    assert_accessible(page)
    phone.rank_again("Scouts", "Boats", "Medics").shows("Not saved yet")
    phone.object("The ford is under water.").shows("has not been delivered")

    signal.fail(hanging=True)
    page.reload()
    phone.shows(UNCONFIRMED).shows("Not saved yet")
    assert meeting.record()["meeting"]["objections"] == []
    # As signing in to moderate does, so the token in the copy no longer fits.
    page.context.add_cookies([{"name": "csrftoken", "value": "a" * 32, "url": signal.url}])
    signal.restore()
    phone.saved().shows("Delivered.")
    expect(page.locator("#unconfirmed")).to_be_hidden()
    assert [each["text"] for each in meeting.record()["meeting"]["objections"]] == [
        "The ford is under water."
    ]
    assert phone.as_client(signal).state()["answer"]["ranking"][0] == "Scouts"


def test_arrival_costs_one_more_request_once_the_task_shows(signal, meeting, phone):
    meeting.open()
    phone.page.add_init_script("""
      const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
      navigator.serviceWorker.register = (...all) => {
        window.shownThen = document.querySelector("#seat").dataset.screen;
        return register(...all);
      };""")
    kept(phone.join(signal, meeting.code, "Hydrologist"), "Hydrologist")
    assert phone.page.evaluate("shownThen") == phone.as_client(signal).state()["step"]
    files = [path for path in signal.asked if path.startswith("/static/")]
    assert len(files) == len(set(files)) and files[-1].endswith("/worker.js")


def test_no_copy_outlives_its_seat(site, signal, phone):
    page = phone.page

    def sit(name):
        meeting = site.moderator().create()
        expert = meeting.join(name)
        kept(phone.sit(signal, expert), name)
        return meeting, expert

    def nothing_is_kept(meeting):
        signal.fail()
        with pytest.raises(Error, match="ERR_FAILED"):
            page.goto(f"{signal.url}/m/{meeting.id}")
        page.wait_for_url("chrome-error://**")
        signal.restore()

    meeting, _ = sit("Leaver")
    page.get_by_role("link", name="Leave this seat").click()
    phone.press("Leave this seat").shows("Join a meeting")
    nothing_is_kept(meeting)

    meeting, expert = sit("Removed")
    meeting.call("DELETE", f"/seats/{expert.id}")
    phone.shows("has no seat")
    nothing_is_kept(meeting)

    meeting, _ = sit("Away")
    page.goto(signal.url)
    meeting.call("DELETE", "")
    page.goto(f"{signal.url}/m/{meeting.id}")
    nothing_is_kept(meeting)

    # The first window stays open, and the next person's never gets as far as their seat.
    meeting, _ = sit("First")
    second = page.context.new_page()
    cut_off(second)
    second.goto(f"{signal.url}/enter#{meeting.join('Second').token}")
    second.wait_for_url("**/m/*")
    meeting.call("POST", "/updates", {"text": "The river is rising."})
    phone.shows("The river is rising.")
    nothing_is_kept(meeting)

    meeting, _ = sit("Forgotten")
    page.context.clear_cookies()
    cut_off(page)
    page.goto(f"{signal.url}/j/{meeting.code}")
    page.get_by_label("Your name").fill("Next")
    phone.press("Join").shows("Finding your seat")
    nothing_is_kept(meeting)


def test_the_copy_keeps_its_language_and_gives_way_to_an_upgrade(tmp_path, phone):
    with Site(tmp_path) as site:
        site.serve()
        meeting = site.moderator().create()
        with signal_to(site) as signal:
            kept(phone.join(signal, meeting.code, "Hydrologist"), "Hydrologist")
            phone.page.get_by_label("Language").select_option("es")
            expect(phone.page.locator("html")).to_have_attribute("lang", "es")
            heading, before = (
                kept(phone.at("lobby"), 'lang="es" dir').heading.inner_text(),
                script(phone),
            )
            signal.fail()
            phone.page.reload()
            expect(phone.heading).to_have_text(heading)
            expect(phone.page.locator("#unconfirmed")).to_be_visible()

            # Another catalogue makes another release, as far as the pages' files go.
            site.webs[0].stop()
            (tmp_path / "de.po").write_text('msgid "Close"\nmsgstr "Schließen"\n', "utf-8")
            site.environment["LSGDM_TRANSLATIONS"] = str(tmp_path)
            site.serve()
            with phone.page.expect_event("load"):
                signal.restore()
            after = script(phone.at("lobby"))
            assert after != before
            kept(phone, after)
            signal.fail()
            phone.page.reload()
            assert script(phone.at("lobby")) == after
            assert len(phone.page.evaluate("caches.keys()")) == 1
