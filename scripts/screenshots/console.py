"""Pictures of the console, from the drill with its simulated experts."""

from scripts.screenshots.drill import running_drill
from tests.support.browser import open_page
from tests.support.console import Console

WINDOW = {"viewport": {"width": 1200, "height": 972}}
# Long enough for answers to be seen arriving.
PACE = 6


def retake(browser, site, folder):
    with running_drill(site, PACE) as (meeting, size):
        _moderate(browser, site, folder, meeting, size)


def _moderate(browser, site, folder, meeting, size):
    page = open_page(browser, WINDOW)
    console = Console(page).visit(site, meeting.id, "chair").joined(size)

    def take(name, part=page):
        page.mouse.move(0, 0)
        part.screenshot(path=folder / f"{name}.png", animations="disabled")

    take("console-join", console.view.locator(".columns > *").first)
    page.get_by_text("Briefing and options").click()
    page.get_by_text("Timer and other choices").click()
    page.get_by_label("Timer").select_option(label="5 minutes")
    console.open_round(1).shows("is met")
    take("console-round", console.stage)
    console.answered(size, size).close_round(1)
    console.open_round(2).answered(size, size).close_round(2)
    console.go("Analysis").shows("panels drawn at random").chart("map")
    take("console-analysis", console.view.locator(".charts").first)
    console.go("Reasons").page.get_by_text("Evidence", exact=True).first.click()
    take("console-flags", page.get_by_role("region", name="Flags"))
    console.go("Meeting").shows("Cluster 1")
    page.evaluate("scrollTo(0, 0)")
    take("console")
    console.press("Record the decision")
    take("console-decision", console.dialog)
    meeting.decide()
    page.context.close()
