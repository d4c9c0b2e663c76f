import csv
import io

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.pages import press, sign_in
from tests.support.site import ROOT


@pytest.fixture
def page(site, meeting, new_page):
    page = sign_in(new_page(PHONE), site)
    page.goto(f"{site.url}/meetings/{meeting.id}/import")
    return page


def paste(page, text):
    page.get_by_label("Or paste cells").fill(text)
    press(page, "Read it")


def test_a_survey_becomes_a_meeting_once_its_question_is_picked(site, new_page):
    page = sign_in(new_page(color_scheme="dark"), site)
    page.goto(f"{site.url}/meetings/import")
    page.get_by_label("Choose a file").set_input_files(ROOT / "docs/examples/survey.csv")
    page.get_by_label("Rate each site").check()
    assert_accessible(page)
    press(page, "Continue")
    expect(page.locator(".sample")).to_contain_text("School: 4")

    page.get_by_text("Read it another way").click()
    page.get_by_role("button", name="Rank the plans").click()
    expect(page.locator(".terms .chip")).to_have_text(["Evacuate", "Sandbag", "Shelter"])
    assert_accessible(page)
    page.get_by_label("The meeting’s question").fill("Which plan, after the survey?")
    press(page, "Create the meeting")
    expect(page.get_by_text("4 answers are in round 1.")).to_be_visible()
    newest = site.moderator().call("GET", "/meetings")[0]
    assert (newest["title"], newest["seats"]) == ("Which plan, after the survey?", 4)


def test_pasted_cells_change_nothing_until_every_doubt_is_settled(page, meeting):
    paste(page, "name\tBoats\tMedic\nAnn\t7\tlots\nBo\t2\t9")
    expect(page.locator("#outcome")).to_contain_text("row 2")
    expect(page.get_by_label("Or paste cells")).not_to_be_empty()

    paste(page, "name\tBoats\tMedic\nAnn\t7\t3\nBo\t2\t9")
    page.get_by_label("Worst, then best").fill("0,20")
    press(page, "Continue")
    page.get_by_label("Medic", exact=True).select_option(label="It is “Medics”")
    assert_accessible(page)
    press(page, "Continue")
    expect(page.get_by_role("heading", name="Check what was understood")).to_be_focused()
    expect(page.locator("li.warn")).to_contain_text("Scouts")
    assert_accessible(page)
    assert meeting.state()["round"] is None

    press(page, "Import")
    expect(page.get_by_text("2 answers are in round 1.")).to_be_visible()
    answer = meeting.call("GET", "/seats")["seats"][0]["answer"]
    assert answer == {
        "scores": {"Boats": 7, "Medics": 3},
        "scale": [0, 20],
        "among": ["Boats", "Medics"],
    }


def test_a_rosters_links_can_be_saved_and_printed_and_names_stay_text(page, meeting):
    page.get_by_label("Roster", exact=True).check()
    paste(page, "=1+1\nليلى\nExpert <b>3</b> here")
    press(page, "Import")
    with page.expect_download() as saving:
        press(page, "Save as CSV")
    assert_accessible(page)

    rows = list(csv.DictReader(io.StringIO(saving.value.path().read_text("utf-8-sig"))))
    assert [row["name"] for row in rows] == ["'=1+1", "ليلى", "Expert <b>3</b> here"]
    page.pdf()
    expect(page.locator(".slips code")).to_have_text([row["link"] for row in rows])
    page.goto(rows[1]["link"])
    page.wait_for_url(f"**/m/{meeting.id}")


def test_trust_that_names_a_stranger_says_so_and_can_seat_them(page, meeting):
    meeting.seat(2)
    page.get_by_label("Trust", exact=True).check()
    paste(page, "from,to,trust\nExpert 1,Expert 2,0.9\nExpert 1,Expert 3,0.4")
    expect(page.locator("li.warn")).to_contain_text("Expert 3")
    page.get_by_label("Give a seat to everyone who has none").check()
    expect(page.get_by_text("2 statements of trust are stored.")).to_be_visible()
    press(page, "Import")
    expect(page.get_by_role("heading", name="1 personal link")).to_be_visible()
