"""The console says what is wrong, and loses nothing meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.support.console import Console
from tests.support.pages import PASSWORD
from tests.support.services import Postgres, Redis
from tests.support.site import Site


def test_offline_it_says_so_keeps_what_was_typed_and_catches_up(new_page, site, meeting):
    console = Console(new_page()).visit(site, meeting.id).shows("Connected")
    console.press("Post an update").fill(what="The bridge is closed.")
    console.page.context.set_offline(True)
    console.shows("may be out of date").press("Post the update")
    expect(console.dialog).to_contain_text("The server cannot be reached")
    meeting.seat(2)
    console.page.context.set_offline(False)
    console.submit("Post the update").joined(2).shows("The bridge is closed").shows("Connected")


def test_it_works_by_polling_where_sockets_are_blocked(new_page, site, meeting):
    page = new_page()
    page.route_web_socket("**/ws/**", lambda socket: None)
    [expert] = meeting.seat(1)
    console = Console(page).visit(site, meeting.id).shows("Updating every few seconds")
    console.open_round(1)
    expert.rank("Boats", "Medics", "Scouts")
    assert "Boats" in console.close_round(1)


def test_signing_in_again_brings_back_the_form_that_was_being_filled(new_page, site, meeting):
    console = Console(new_page()).visit(site, meeting.id).go("Change")
    page = console.page
    console.press("Record the decision").fill(reason="A long, careful reason.")
    console.dialog.get_by_role("radio", name="Medics").check()
    page.context.clear_cookies(name="sessionid")
    console.press("Record and end the meeting")
    console.dialog.get_by_role("link", name="Sign in again").click()
    page.get_by_label("Name").fill("owner")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()

    expect(console.dialog.get_by_label("Reason")).to_have_value("A long, careful reason.")
    console.press("Record and end the meeting").page.wait_for_url("**/report")
    assert meeting.state()["decision"]["choice"] == "Medics"


def test_a_failed_computation_shows_its_cause_and_can_be_retried_or_voided(new_page, site, meeting):
    experts = meeting.seat(2)
    meeting.open()
    for expert in experts:
        expert.rank("Boats", "Medics", "Scouts")
    site.overfill_trust(experts[0])
    meeting.call("POST", "/rounds/1/close")
    cause = meeting.state(lambda state: state["next"]["action"] == "retry")["job"]["error"]
    console = Console(new_page()).visit(site, meeting.id).shows("could not be worked out")
    expect(console.stage).to_contain_text(cause)
    console.shows("held up").accessible()
    with console.page.expect_response("**/retry") as retried:
        console.press("Try again")
    assert retried.value.ok
    console.shows("could not be worked out").press("Void this round").fill(reason="Too much trust.")
    console.submit("Void the round").shows("Open round 2")


@pytest.fixture
def parts(tmp_path):
    """A scaled site with no worker yet, whose database and broker are this test's to stop."""
    database, broker = Postgres().start(), Redis().start()
    settings = {
        "DATABASE_URL": database.new_database(),
        "REDIS_URL": broker.url,
        "EMAIL_URL": f"filemail:///{tmp_path / 'mail'}",
    }
    try:
        with Site(tmp_path, **settings) as site:
            site.serve()
            yield site, database, broker
    finally:
        broker.stop()
        database.remove()


def test_it_names_a_missing_worker_broker_or_database_until_each_is_back(new_page, parts):
    site, database, broker = parts
    meeting = site.moderator().create()
    console = Console(new_page()).visit(site, meeting.id).go("People").press("Add a person")
    console.fill(name="Expert 1", email="expert@example.org").press("Add them")
    expect(console.dialog).to_contain_text("1 email is queued")
    console.submit("Close").go("Meeting").open_round(1)
    meeting.join("Expert 2").rank("Boats", "Medics", "Scouts")
    console.press("Close round 1").shows("No worker has taken this round").accessible()

    broker.stop()
    console.shows("cannot reach Redis")
    broker.start()
    database.stop()
    console.shows("cannot use its database")
    database.start()
    site.work()
    console.shows("Result of round 1")
    expect(console.page.locator("#trouble")).to_be_hidden()
