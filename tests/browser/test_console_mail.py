"""Mail and reminders, from the console to an expert's phone."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.console import Console
from tests.support.mail import link_in, mailbox
from tests.support.phone import Phone
from tests.support.site import Site


def test_a_bounce_is_shown_and_mended_and_a_reminder_leads_to_the_seat(new_page, tmp_path):
    with mailbox() as box, Site(tmp_path, EMAIL_URL=box.url, LSGDM_MAIL_PER_MINUTE="6000") as site:
        site.serve()
        meeting = site.moderator().create()
        console = Console(new_page()).visit(site, meeting.id).go("People").press("Add a person")
        expect(console.page.get_by_role("heading", name="Email")).to_have_count(0)
        console.fill(name="Medic", email="nobody@example.org").press("Add them")
        expect(console.dialog).to_contain_text("1 email is queued")
        console.submit("Close").shows("0 sent · 0 waiting · 1 failed").accessible()
        console.page.get_by_role("link", name="See who was not reached").click()
        console.press("Medic")
        expect(console.dialog).to_contain_text("550 No such mailbox")
        console.press("Group and email").fill(email="medic@example.org").submit("Save")
        console.press("Try those again").shows("1 sent · 0 waiting · 0 failed")

        console.press("Schedule reminders").accessible()
        console.dialog.get_by_label("When it opens").uncheck()
        console.dialog.get_by_label("4 hours before").check()
        console.submit("Save the schedule")
        assert meeting.call("GET", "/mail")["hours_before"] == [72, 24, 4]
        meeting.open(seconds=5 * 24 * 3600)
        console.shows("will be reminded").press("Remind those missing").submit("Send the reminder")
        reminder = box.to("medic@example.org", 2)[1]
        assert re.search(r"The round closes on .* UTC\.", reminder.get_content())
        page = new_page(PHONE)
        page.goto(link_in(reminder))
        Phone(page).at("first")
        console.go("Meeting").joined(1)
