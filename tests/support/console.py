"""The moderator's console, as a page object."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.pages import sign_in

# Two camps that are far apart, one of them with a member who is far from the rest of it.
_CAMPS = [(0.9, 0.9, 0.6)] * 4 + [(1.0, 0.1, 0.0)] + [(0.1, 0.6, 0.9)] * 3
STRICT = {"clusters": 2, "cluster_threshold": 0.9, "group_threshold": 0.9}


def divided_room(meeting):
    """Seats eight experts and plays a first round that leaves a STRICT meeting open."""
    experts = meeting.seat(len(_CAMPS))
    pairs = [("Boats", "Medics"), ("Boats", "Scouts"), ("Medics", "Scouts")]
    meeting.play(
        (
            expert,
            {
                "pairs": [[*pair, p] for pair, p in zip(pairs, values, strict=True)],
                "reason": f"Reason {number}",
            },
        )
        for number, (expert, values) in enumerate(zip(experts, _CAMPS, strict=True), 1)
    )
    return experts


class Console:
    def __init__(self, page):
        self.page = page
        self.stage = page.locator(".stage")
        self.dialog = page.get_by_role("dialog")
        self.view = page.locator(".view:not([hidden])")

    def visit(self, site, meeting_id, name="owner"):
        sign_in(self.page, site, name).goto(f"{site.url}/meetings/{meeting_id}")
        expect(self.stage).to_be_visible()
        return self

    @property
    def code(self):
        return self.page.locator(".code").first.text_content()

    def go(self, view):
        self.page.get_by_role("navigation", name="Console").get_by_role("link", name=view).click()
        expect(self.page.get_by_role("region", name=view, exact=True).first).to_be_visible()
        return self

    def press(self, name):
        """Press a button of the open dialog, or else of the view on show."""
        within = self.dialog if self.dialog.count() else self.view
        within.get_by_role("button", name=name, exact=True).click()
        return self

    def fill(self, **fields):
        """Fill the dialog's fields, each named by the start of its label."""
        for label, text in fields.items():
            name = re.compile(f"^{label}", re.IGNORECASE)
            self.dialog.get_by_role("textbox", name=name).fill(text)
        return self

    def submit(self, name):
        """Press the dialog's button, and wait until the server has taken it."""
        self.press(name)
        expect(self.dialog).to_have_count(0)
        return self

    def shows(self, text):
        expect(self.page.get_by_role("main")).to_contain_text(text, use_inner_text=True)
        return self

    def accessible(self):
        assert_accessible(self.page)
        return self

    def link(self):
        """The personal link that the dialog shows. It closes the dialog."""
        link = self.dialog.locator(".link code").first.inner_text()
        self.submit("Close")
        return link

    def joined(self, count):
        expect(self.page.get_by_role("link", name=f"{count:,} joined", exact=True)).to_be_visible()
        return self

    def open_round(self, number):
        self.stage.get_by_role("button", name=re.compile(rf"^Open round {number}\b")).click()
        return self.shows(f"Round {number} is open")

    def answered(self, count, seats):
        return self.shows(f": {count:,} of {seats:,} answered")

    def close_round(self, number):
        """Gives the result's headline."""
        self.press(f"Close round {number}").shows(f"Result of round {number}")
        return self.stage.locator(".headline").first.inner_text()

    def add_question(self, title, *options):
        self.press("Add a question").fill(question=title, options="\n".join(options))
        return self.submit("Add the question")

    def items(self, verdict):
        """The wordings of the items that are listed under a verdict."""
        listed = self.view.get_by_role("region", name=verdict, exact=True)
        return listed.locator("button > span > bdi")

    def item(self, name):
        """Open a rated item."""
        self.view.get_by_role("region", name="The items").get_by_role("button", name=name).click()
        expect(self.dialog.locator(".wording")).to_have_text(name)
        return self

    def chart(self, name):
        """A chart of the analysis, once Plotly has drawn it."""
        card = self.view.locator(f"[data-chart={name}]")
        card.scroll_into_view_if_needed()
        expect(card.locator(".main-svg").first).to_be_visible()
        return card

    def decide(self, reason, choice=None):
        """Record the decision (what is put forward, unless `choice`), and land on the report."""
        self.press("Record the decision")
        if choice:
            self.dialog.get_by_role("radio", name=choice).check()
        self.fill(reason=reason).press("Record and end the meeting")
        self.page.wait_for_url("**/report")
        return self
