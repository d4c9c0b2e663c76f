"""The moderator's console, as a page object."""

import re

from playwright.sync_api import expect

from tests.support.pages import sign_in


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
        return self.page.locator(".code").inner_text()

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
            self.dialog.get_by_label(re.compile(f"^{label}", re.IGNORECASE)).fill(text)
        return self

    def submit(self, name):
        """Press the dialog's button, and wait until the server has taken it."""
        self.press(name)
        expect(self.dialog).to_have_count(0)
        return self

    def shows(self, text):
        expect(self.page.get_by_role("main")).to_contain_text(text, use_inner_text=True)
        return self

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

    def chart(self, name):
        """The chart, once Plotly has drawn it."""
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
