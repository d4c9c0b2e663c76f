"""Changing a join code that has leaked."""

from playwright.sync_api import expect

from tests.support.console import Console
from tests.support.pages import sign_in


def test_a_new_code_reaches_the_console_and_the_projector(new_page, site, meeting):
    intruder = meeting.join("Intruder")
    console, screen = Console(new_page()).visit(site, meeting.id), sign_in(new_page(), site)
    screen.goto(f"{site.url}/screen/{meeting.id}")
    expect(screen.locator(".tally")).to_be_visible()

    console.press("Change the code").accessible()
    console.dialog.get_by_label("Also remove").select_option("5")
    with screen.expect_response(lambda response: "qr.svg?" in response.url and response.ok):
        console.press("Change the code")
    code = meeting.state(lambda state: state["code"] != meeting.code)["code"]
    expect(screen.locator(".code b")).to_have_text(code)
    expect(console.page.locator(".link code").first).to_contain_text(code)
    assert intruder.request("GET", "/state").status_code == 404
