"""Advice and flags, when the question is anonymous."""

from playwright.sync_api import expect

from tests.support.console import STRICT, Console, divided_room


def test_advice_is_counted_and_a_flag_is_waived_with_no_name(new_page, site):
    meeting = site.moderator().create(settings=STRICT, anonymous=True)
    experts = divided_room(meeting)
    console = Console(new_page()).visit(site, meeting.id)
    expect(console.view.locator(".story")).to_contain_text("To be advised next: ")
    expect(console.view.locator(".story")).not_to_contain_text("Expert ")
    meeting.play((expert, {"hold": True, "reason": "The river is rising."}) for expert in experts)
    console.shows("Flagged: ").go("Reasons").shows("Stayed short of the advice.")
    expect(console.view).not_to_contain_text("Expert ")
    console.view.get_by_role("button", name="Waive").first.click()
    expect(console.dialog).to_contain_text("Waive this penalty")
    console.fill(reason="It is rising.").submit("Waive the penalty").shows("Waived")

    console.go("Analysis").chart("ranking")
    console.shows("What each cluster could live with")

    screen = console.page
    screen.goto(f"{site.url}/screen/{meeting.id}")
    expect(screen.locator("header").get_by_text("Anonymous")).to_be_visible()
