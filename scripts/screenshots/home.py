"""The form for a new meeting, the import page and the projector."""

from pathlib import Path

from playwright.sync_api import Browser

from decisions.simulation import drill
from scripts.screenshots.drill import running_drill
from tests.support.browser import open_page
from tests.support.pages import press, sign_in
from tests.support.site import ROOT, Site


def retake(browser: Browser, site: Site, folder: Path) -> None:
    page = sign_in(open_page(browser, {"viewport": {"width": 900, "height": 760}}), site, "chair")
    page.goto(f"{site.url}/meetings/new")
    page.get_by_label("Question").fill(
        "The river has broken its bank. Which rescue plan goes first?"
    )
    page.get_by_label("Options").fill("\n".join(map(": ".join, drill.OPTIONS.items())))
    page.get_by_label("Options").blur()
    page.wait_for_selector(".chip")
    page.screenshot(path=folder / "new-meeting.png", full_page=True)

    page.goto(f"{site.url}/meetings/import")
    page.get_by_label("Choose a file").set_input_files(ROOT / "docs/examples/survey.csv")
    page.get_by_label("Rank the plans").check()
    press(page, "Continue")
    page.get_by_role("button", name="Continue").wait_for(state="detached")
    page.locator("section.card", has=page.locator(".mapping")).screenshot(
        path=folder / "import.png"
    )

    with running_drill(site, pace=0) as (meeting, size):
        meeting.state(lambda state: state["counts"]["seats"] == size)
        meeting.open()
        meeting.state(lambda state: state["answered"] == size)
        meeting.close()
        page.set_viewport_size({"width": 1280, "height": 720})
        page.goto(f"{site.url}/screen/{meeting.id}")
        page.wait_for_selector(".reasons")
        page.screenshot(path=folder / "projector.png")
        meeting.decide()
    page.context.close()
