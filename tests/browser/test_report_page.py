import hashlib
import json
import re

from playwright.sync_api import expect

from decisions.reports.exports import EXPORTS
from tests.support.browser import PHONE, assert_accessible
from tests.support.pages import sign_in

NAME = "<a href=x>Ann"


def saved(page, format, named=False):
    with page.expect_download(timeout=60_000) as saving:
        page.get_by_role("button", name=str(EXPORTS[format].title)).click()
    assert saving.value.suggested_filename.split("-", 2)[2] == "named-" * named + format
    return saving.value.path().read_bytes()


def test_the_report_and_its_files_have_names_only_when_asked(site, meeting, new_page):
    ann = meeting.join(NAME)
    meeting.play([(ann, {"ranking": ["Boats"]}), (meeting.join(), {"ranking": ["Medics"]})])
    meeting.decide()
    ann.call("PUT", "/dissent", {"text": "The bridge is too low."})
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/meetings/{meeting.id}/report")
    report = page.locator("#report body")

    expect(report.locator(".choice")).to_have_text("Boats")
    expect(report).to_contain_text("The bridge is too low.")
    expect(report).not_to_contain_text(NAME)
    assert_accessible(page)
    page.get_by_role("link", name="Minority report").click()
    expect(page.get_by_role("heading", name="Minority report")).to_be_in_viewport()
    files = {format: saved(page, format) for format in EXPORTS}
    assert files["brief.pdf"].startswith(b"%PDF")
    assert ann.id.encode() not in files["record.json"]
    expect(report).to_contain_text(hashlib.sha256(files["record.json"]).hexdigest())
    page.get_by_label("Language of the report").select_option("ar")
    expect(report).to_have_css("direction", "rtl")
    assert b'lang="ar"' in saved(page, "brief.html")
    page.get_by_label("Language of the report").select_option("en")

    page.get_by_label("Their names").check()
    expect(report).to_contain_text(NAME)
    assert json.loads(saved(page, "record.json", named=True)) == meeting.record(names=True)
    page.emulate_media(media="print")
    expect(page.locator("#downloads")).to_be_hidden()
    expect(report).to_be_visible()
    assert page.errors == []


def test_a_report_before_any_round_can_be_retried_after_a_lost_connection(site, meeting, new_page):
    page = sign_in(new_page(PHONE, color_scheme="dark"), site)
    page.route("**/exports", lambda route: route.abort(), times=1)
    page.goto(f"{site.url}/meetings/{meeting.id}/report")
    expect(page.get_by_text("The server cannot be reached.")).to_be_visible()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#report body")).to_contain_text("No decision has been recorded")
    assert_accessible(page)


def test_a_seats_brief_gives_no_answer_away_and_leads_back_to_the_seat(site, meeting, new_page):
    expert, _ = meeting.seat(2)
    meeting.play([(expert, {"ranking": ["Scouts", "Medics"], "reason": "Only they can get in."})])
    meeting.decide()
    page = new_page(PHONE)
    page.context.add_cookies(
        [{"name": f"seat_{meeting.id}", "value": expert.token, "url": site.url}]
    )
    page.goto(f"{site.url}/m/{meeting.id}")
    page.get_by_role("link", name="Read the brief").click()
    expect(page.get_by_text("only the moderators can see the result")).to_be_visible()
    assert not re.search(r"Scouts|Medics|get in|agreement|ranking|\d%", page.inner_text("body"))
    assert_accessible(page)
    page.get_by_role("link", name="Back to your seat").click()
    expect(page.get_by_role("link", name="Read the brief")).to_be_visible()
    assert b"Scouts" in meeting.export("brief.html")
