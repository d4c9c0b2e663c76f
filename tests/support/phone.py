"""An expert's phone, worked by what its pages say."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import Expert


def seated(new_page, site, meeting, device=PHONE, prepare=lambda page: None):
    """A phone at a new seat, and the same seat as another device would have it."""
    page, expert = new_page(device), meeting.join("Hydrologist")
    prepare(page)
    return Phone(page).sit(site, expert), expert


def far_from_the_rest(meeting, expert):
    """Plays a first round in which `expert` is advised, and not only on the dispute."""
    others = meeting.seat(8)
    views = [["Boats", "Medics", "Scouts"]] * 5 + [["Medics", "Boats", "Scouts"]] * 3
    answers = [{"ranking": view} for view in [*views, ["Scouts", "Medics", "Boats"]]]
    answers[0]["reason"] = "Boats reach the most people before dark."
    answers[5]["reason"] = "The shelters have no doctor."
    meeting.call("PATCH", "/settings", {"clusters": 1})
    meeting.play(zip([*others, expert], answers, strict=True))
    return others


def as_question(page, number, state):
    """Tells a page with no socket that it is at this question."""

    def reply(route):
        now = state()
        route.fulfill(json={**now, "question": {**now["question"], "number": number}})

    page.route("**/state?*", reply)
    return page


class Phone:
    """Methods that send an answer return once it is sent; `saved` waits for the server's word."""

    def __init__(self, page):
        self.page = page

    @property
    def heading(self):
        return self.page.get_by_role("heading", level=1)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name):
        self.button(name).click()
        return self

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).click()
        return self

    def at(self, step):
        expect(self.page.locator("#seat")).to_have_attribute("data-screen", step)
        return self

    def shows(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)
        return self

    def status(self, text):
        expect(self.page.locator("#status")).to_have_text(text)
        return self

    def saved(self):
        expect(self.heading).to_have_text("Your answer is saved")
        return self

    def join(self, site, code, name):
        self.page.goto(f"{site.url}/j/{code}")
        self.page.get_by_label("Your name").fill(name)
        self.press("Join")
        self.page.locator("#seat[data-screen]").wait_for()
        return self

    def sit(self, site, expert):
        """Take up a seat that was made through the API, by its personal link."""
        self.page.goto(f"{site.url}/enter#{expert.token}")
        self.page.locator("#seat[data-screen]").wait_for()
        return self

    def as_client(self, site):
        """The same seat through the API, as another device would have it."""
        [cookie] = [c for c in self.page.context.cookies() if c["name"].startswith("seat_")]
        expert = Expert(site.url, cookie["name"].removeprefix("seat_"), None, cookie["value"])
        expert.id = expert.state()["seat"]["id"]
        return expert

    def option(self, name):
        label = self.page.get_by_text(name, exact=True)
        return self.page.locator("button.option").filter(has=label)

    def tap(self, *names):
        for name in names:
            self.option(name).click()
        return self

    def prefer(self, a, b, strength="clearly"):
        self.page.get_by_role("radio", name=f"{a} is {strength} better than {b}").check()
        return self

    def send(self, reason=""):
        if reason:
            self.because(reason)
        return self.press("Send my answer")

    def _within_reach(self, control):
        """Opens the fold that it is in, if that is shut."""
        control.wait_for(state="attached")
        if not control.is_visible():
            self.page.locator("details").filter(has=control).locator("summary").first.click()
        return control

    def because(self, reason):
        self._within_reach(self.page.get_by_label("Your reason")).fill(reason)
        return self

    def pick(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()
        return self

    def item(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def rate(self, items=(), /, **options):
        """Items, or options on the criterion that is showing. None is "cannot judge"."""
        for item, value in dict(items).items():
            self.item(item).locator(f"input[value='{json.dumps(value)}']").check()
        for option, value in options.items():
            name = "Cannot judge" if value is None else re.compile(rf"^{value}\b")
            self.page.get_by_role("group", name=option).get_by_role("radio", name=name).check()
        return self

    def comment(self, item, text):
        self.item(item).get_by_role("button", name="Comment", exact=True).click()
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Escape")
        return self

    def keep_rating(self, item):
        self.item(item).get_by_role("button", name="Keep my rating").click()
        return self

    def suggest(self, text):
        """Leaves the dialog open."""
        self.press(re.compile(r"^Suggest an (option|item)$"))
        self.page.get_by_label(re.compile(r"^Your (option|item)")).fill(text)
        return self.press("Send my suggestion")

    def rank(self, *names, reason=""):
        return self.tap(*names).send(reason)

    def rank_again(self, *names):
        return self.press("Change my answer").press("Start again").rank(*names)

    def accept(self):
        return self.press("Accept")

    def part_way(self):
        self._within_reach(self.page.locator("[data-key=part]")).click()
        return self

    def go_further(self):
        self._within_reach(self.page.locator("[data-key=further]")).click()
        return self

    def hold(self, reason):
        return self.because(reason).press("Keep")

    def keep(self):
        return self.press("Keep my answer")

    def trust(self, *names):
        self.press("Colleagues I trust")
        for name in names:
            self.page.get_by_role("checkbox", name=name, exact=True).check()
        expect(self.page.get_by_role("dialog")).to_contain_text("Saved.")
        return self.press("Done")

    def object(self, text):
        """Leaves the dialog open, where the page says whether it was delivered."""
        self.press("Safety objection")
        self.page.get_by_label("What is the danger?").fill(text)
        return self.press("Send to the moderator")

    def dissent(self, text):
        self.button("I disagree: record my dissent").first.click()
        self.page.get_by_role("dialog").get_by_label("Why do you disagree?").fill(text)
        return self.press("Record my dissent").shows("Your dissent is on record")
