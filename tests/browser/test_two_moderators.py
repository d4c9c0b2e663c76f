"""A chair and a deputy at work at once, and replies that get lost."""

import re
import time
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.support.console import Console

BOATS = {"ranking": ["Boats", "Medics", "Scouts"]}
SCOUTS = {"ranking": ["Scouts", "Medics", "Boats"]}


@pytest.fixture
def both(new_page, site, meeting):
    site.moderator("deputy")
    meeting.call("POST", "/deputies", {"name": "deputy"})
    return [Console(new_page()).visit(site, meeting.id, name) for name in ("owner", "deputy")]


def minutes_left(meeting):
    deadline = datetime.fromisoformat(meeting.state()["round"]["deadline"])
    return round((deadline.timestamp() - time.time()) / 60)


def press_late(console, text, old):
    """Click the button with `text` the moment that it replaces `old`, as a late finger does."""
    console.page.evaluate(
        """([text, old]) => { window.pressed = new Promise((done) => new MutationObserver((_, self) => {
          const found = [...document.querySelectorAll(".stage button")].find((b) => b.textContent.startsWith(text));
          if (!found || found === old) return;
          self.disconnect();
          found.click();
          done(found.ariaBusy);
        }).observe(document.body, { childList: true, subtree: true })); }""",  # noqa: E501
        [text, console.stage.get_by_role("button", name=old).element_handle()],
    )


def test_neither_erases_what_the_other_has_just_saved(both, meeting):
    chair, deputy = (console.go("Change").press("Edit the question") for console in both)
    chair.fill(briefing="Dusk at five.").submit("Save")
    deputy.fill(question="Which plan now?").submit("Save")
    saved = meeting.state()["meeting"]
    assert (saved["title"], saved["briefing"]) == ("Which plan now?", "Dusk at five.")

    for console in both:
        console.press("Rename: Boats")
    chair.fill(description="Six are ready.").submit("Save")
    deputy.fill(name="Rafts").press("Save")
    expect(deputy.dialog).to_contain_text("owner changed the description of “Boats” to “Six are")
    deputy.accessible().submit("Save")
    state = meeting.state()
    assert (state["alternatives"][0], state["descriptions"][0]) == ("Rafts", "Six are ready.")


def test_what_both_do_at_once_happens_once(both, meeting):
    chair, deputy = both
    experts = meeting.seat(4)
    chair.open_round(1)
    for console in both:
        console.press("Start a timer")
    chair.submit("Start the timer")
    deputy.press("Start the timer")
    expect(deputy.dialog).to_contain_text("owner extended round 1 by 5 minutes")
    deputy.submit("Cancel")

    press_late(deputy, "Add a minute", "Add a minute")
    chair.press("Add a minute").shows("A minute was added")
    assert deputy.page.evaluate("pressed") is None
    assert minutes_left(meeting) in (5, 6)

    for expert in experts:
        expert.answer(BOATS if expert in experts[:2] else SCOUTS)
    press_late(deputy, "Open round 2", "Close round 1")
    chair.close_round(1)
    assert deputy.page.evaluate("pressed") is None
    assert meeting.state()["round"]["number"] == 1
    deputy.open_round(2)


def test_a_write_whose_reply_was_lost_is_not_done_again(new_page, site, meeting):
    meeting.open(seconds=600)
    console = Console(new_page()).visit(site, meeting.id)
    console.page.route("**/extend", lambda route: (route.fetch(), route.abort()), times=1)
    console.press("Add a minute")
    expect(console.page.get_by_text("The server cannot be reached")).to_be_visible()
    console.press("Add a minute")
    expect(console.page.get_by_text("This had already gone through")).to_be_visible()
    assert [entry["event"] for entry in meeting.record()["log"]].count("round_extended") == 1

    # Once it has been undone, the same write is a new one.
    console.page.route("**/door", lambda route: (route.fetch(), route.abort()), times=1)
    console.go("People").press("Lock the door").press("Unlock the door").press("Lock the door")
    console.shows("Door locked").shows("The door is locked.")
    assert meeting.state()["locked"]


def test_errors_pass_and_the_decision_follows_the_result(both, meeting):
    chair, deputy = both
    experts = meeting.seat(3)
    chair.open_round(1).press("Close round 1")
    refusal = chair.page.get_by_text("Nobody has answered yet")
    expect(refusal).to_be_visible()
    for expert in experts:
        expert.answer(BOATS)
    expect(refusal).to_have_count(0)
    chair.close_round(1)

    meeting.open(fresh_look=True)
    deputy.shows("Round 2 is open").press("Record the decision").fill(reason="The room agrees.")
    expect(deputy.dialog.get_by_role("radio", name="Boats")).to_be_checked()
    for expert in experts:
        expert.answer(SCOUTS)
    chair.close_round(2)
    expect(deputy.dialog).to_contain_text("The room agrees on Scouts")
    expect(deputy.dialog.get_by_role("radio", checked=True)).to_have_count(0)
    deputy.dialog.get_by_role("radio", name="Scouts").check()
    deputy.press("Record and end the meeting")
    expect(deputy.dialog).to_contain_text("Round 2 was computed")
    deputy.press("Record and end the meeting")
    expect(deputy.page).to_have_url(re.compile("/report$"))
