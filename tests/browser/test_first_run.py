"""What needs a server of its own: the links that it prints at first, and mail."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.mail import link_in, mailbox
from tests.support.pages import PASSWORD, press, sign_in, visitor
from tests.support.site import Site


@pytest.fixture(scope="module")
def new_site(tmp_path_factory):
    with mailbox() as mail, Site(tmp_path_factory.mktemp("drill"), EMAIL_URL=mail.url) as site:
        site.mail = mail
        site.serve("--demo")
        yield site


def printed(site, purpose):
    return re.search(rf"http\S+/welcome/{purpose}#\w+", site.output())[0]


def welcome(page, name, password):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    press(page, "Create the account")


def test_the_set_up_link_makes_a_moderator_who_invites_and_helps_others(tmp_path, new_page):
    with Site(tmp_path) as site:
        site.serve()
        first = new_page(PHONE)
        first.goto(f"{site.url}/meetings")
        expect(first.get_by_text("Create the first moderator")).to_be_visible()
        assert_accessible(first)

        first.goto(printed(site, "set-up"))
        first.reload()
        welcome(first, "Duty officer", "too short")
        expect(first.get_by_role("alert")).to_contain_text("at least 12 characters")
        expect(first.get_by_label("Password", exact=True)).to_have_value("too short")
        assert_accessible(first)
        first.get_by_label("Password", exact=True).fill(PASSWORD)
        press(first, "Create the account")
        expect(first.get_by_text("From a question to a recorded decision")).to_be_visible()
        assert_accessible(first)

        second = new_page()
        second.goto(printed(site, "set-up"))
        expect(second.get_by_role("heading", name="This link no longer works")).to_be_focused()
        assert_accessible(second)

        first.get_by_role("link", name="Account").click()
        press(first, "Make an invitation link")
        second.goto(first.get_by_label("Send this link to one person").input_value())
        welcome(second, "duty officer", PASSWORD)
        expect(second.get_by_role("alert")).to_contain_text("already a moderator")
        welcome(second, "Deputy", PASSWORD)
        second.wait_for_url("**/meetings")

        first.reload()
        press(first, "Make a password link")
        second.goto(first.get_by_label("Send this link to Deputy").input_value())
        assert_accessible(first)
        expect(second.get_by_label("Your name")).to_have_value("Deputy")
        second.get_by_label("Password", exact=True).fill("another long passphrase")
        press(second, "Set the password")
        second.wait_for_url("**/meetings")
        signing_in = {"name": "deputy", "password": "another long passphrase"}
        assert visitor(site.url).post("/sign-in", data=signing_in).is_redirect


def test_the_drills_link_leads_to_its_console_and_its_moderator_can_set_a_password(
    new_site, new_page
):
    page = new_page()
    page.goto(printed(new_site, "sign-in"))
    page.wait_for_url(re.compile(r"/meetings/\w{12}"))
    page.get_by_role("link", name="Meetings", exact=True).click()
    page.get_by_role("link", name="Set a password").click()
    expect(page.get_by_label("Current password")).to_be_hidden()
    page.get_by_label("New password").fill(PASSWORD)
    press(page, "Save the password")
    expect(page.get_by_text("Your password is saved.")).to_be_visible()

    # That ends the set-up link, so somebody must still be able to reset passwords.
    new_site.token("colleague")
    page.reload()
    expect(page.get_by_role("heading", name="Reset a password")).to_be_visible()


def test_a_rosters_links_are_emailed_and_those_with_no_address_come_first(new_site, new_page):
    meeting = new_site.moderator().create()
    page = sign_in(new_page(), new_site)
    page.goto(f"{new_site.url}/meetings/{meeting.id}/import?kind=roster")
    page.get_by_label("Or paste cells").fill("Ann <ann@example.org>\nBo <nobody@example.org>\nCy")
    press(page, "Read it")
    expect(page.get_by_label("Email 2 personal links now")).to_be_checked()
    assert new_site.mail.messages == []
    press(page, "Import")

    expect(page.get_by_text("2 emails are queued")).to_be_visible()
    expect(page.locator(".personal b")).to_have_text(["Cy", "Ann", "Bo"])
    [message] = new_site.mail.to("ann@example.org", 1)
    page.goto(link_in(message))
    page.wait_for_url(f"**/m/{meeting.id}")


def test_a_server_reached_by_an_unknown_name_says_how_to_allow_it(new_site):
    reply = visitor(new_site.url).get("/sign-in", headers={"Host": "room.invalid"})
    assert reply.status_code == 400
    assert "LSGDM_ALLOWED_HOSTS" in reply.text
