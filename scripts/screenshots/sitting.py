"""The README's picture: a sitting's agenda, over its console and one expert's phone."""

from base64 import b64encode
from pathlib import Path
from string import Template

from playwright.sync_api import Browser, Page

from decisions.simulation import drill
from scripts.screenshots.drill import running_drill
from tests.support.browser import PHONE, open_page
from tests.support.console import Console
from tests.support.phone import Phone
from tests.support.site import ROOT, Site

HEIGHT = 760
SHARP = {"device_scale_factor": 1.5}
SHELTER = "Where should the second shelter be?"
AGENDA = {
    drill.TITLE: "Choose one",
    drill.FOLLOW_UP: "Rate each",
    SHELTER: "Gather options from the room",
}


def retake(browser: Browser, site: Site, folder: Path) -> None:
    wide, narrow = ({"viewport": {"width": width, "height": HEIGHT}} for width in (720, 375))
    console = Console(open_page(browser, wide | SHARP))
    phone = Phone(open_page(browser, PHONE | narrow | SHARP))
    with running_drill(site, pace=0) as (meeting, simulated):
        rated = {"title": drill.FOLLOW_UP, "alternatives": list(drill.MEASURES), "kind": "rate"}
        later = [meeting.call("POST", "/questions", each) for each in (rated, {"title": SHELTER})]
        phone.join(site, meeting.code, "Hydrologist")
        meeting.open()
        phone.rank("Scouts", "Medics", "Boats").saved()
        meeting.state(lambda state: state["answered"] > simulated)
        meeting.close()
        console.visit(site, meeting.id, "chair").page.get_by_text("Mark as read").first.click()
        console.page.get_by_text("Marked as read").first.wait_for()
        console.page.reload()
        console.shows("Result of round 1").shows("Connected")
        shots = {"console": _shot(console.page)}
        meeting.open(seconds=300)
        shots["phone"] = _shot(phone.shows("Advice for you").page)
        for question in later:
            meeting.call("PUT", f"/questions/{question['number']}/skipped", {"skipped": True})
        meeting.decide()
    frame = open_page(browser, **SHARP)
    frame.set_content(_framed(shots))
    frame.locator("body").screenshot(path=folder / "sitting.png", omit_background=True)
    for page in console.page, phone.page, frame:
        page.context.close()


def _shot(page: Page) -> str:
    page.evaluate("scrollTo(0, 0)")
    page.mouse.move(0, 0)
    return b64encode(page.screenshot(animations="disabled")).decode()


def _framed(shots: dict[str, str]) -> str:
    agenda = "".join(
        f"<li><small>Question {position} · {how}</small>{title}</li>"
        for position, (title, how) in enumerate(AGENDA.items(), 1)
    )
    tokens = (ROOT / "static/css/tokens.css").read_text("utf-8")
    frame = Template(Path(__file__).with_suffix(".html").read_text("utf-8"))
    return frame.substitute(shots, agenda=agenda, tokens=tokens, height=HEIGHT)
