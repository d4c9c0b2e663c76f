"""Pictures of an expert's phone, from a seat in the drill."""

from scripts.screenshots.drill import running_drill
from tests.support.browser import PHONE, open_page
from tests.support.phone import Phone

SCREEN = {**PHONE, "viewport": {"width": 375, "height": 1080}, "device_scale_factor": 2}


def retake(browser, site, folder):
    page = open_page(browser, SCREEN, locale="en-GB")
    phone = Phone(page)

    def take(name):
        page.evaluate("scrollTo(0, 0)")
        page.mouse.move(0, 0)
        page.screenshot(path=folder / f"expert-{name}.png", animations="disabled")

    with running_drill(site, pace=0) as (meeting, simulated):

        def close():
            phone.saved()
            meeting.state(lambda state: state["answered"] > simulated)
            meeting.close()

        phone.join(site, meeting.code, "Hydrologist")
        meeting.open(seconds=300)
        phone.tap("Scouts", "Medics", "Boats")
        take("rank")
        phone.send()
        close()
        phone.at("result")
        take("result")
        meeting.open(seconds=300)
        phone.shows("Add a reason")
        take("advice")
        meeting.decide()
    page.context.close()
