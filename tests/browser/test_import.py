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


def test_a_survey_becomes_a_meeting_and_keeps_its_title_through_another_question(site, new_page):
    page = sign_in(new_page(color_scheme="dark"), site)
    page.goto(f"{site.url}/meetings/import")
    page.get_by_label("Choose a file").set_input_files(ROOT / "docs/examples/survey.csv")
    page.get_by_label("scores from 1 to 5").check()
    assert_accessible(page)
    press(page, "Continue")
    expect(page.locator(".read-back")).to_have_text("Row 2 prefers School, then Stadium.")

    page.get_by_label("The meeting’s question").fill("Which plan, after the survey?")
    page.get_by_label("Question", exact=True).select_option(index=1)
    expect(page.locator(".read-back")).to_contain_text("Evacuate, then Shelter, then Sandbag")
    assert_accessible(page)
    press(page, "Create the meeting")
    expect(page.get_by_text("4 answers are in round 1.")).to_be_visible()
    newest = site.moderator().call("GET", "/meetings")[0]
    assert (newest["title"], newest["seats"]) == ("Which plan, after the survey?", 4)


def test_a_reversed_scale_a_name_column_and_a_roster_are_corrected_in_place(page, meeting):
    paste(
        page,
        "id,Signed by,Risk [Boats],Risk [Medics],Risk [Scouts]\n"
        "1,Crew 1,Very high,Low,Medium\n2,Crew 2,High,Very low,Low\n3,Crew 2,High,Low,Very low",
    )
    page.get_by_label("Boats wins").check()
    press(page, "Continue")
    said = page.locator(".read-back")
    expect(said).to_have_text("Row 2 prefers Boats, then Scouts, then Medics.")
    press(page, "Reverse the scale")
    expect(said).to_have_text("Row 2 prefers Medics, then Scouts, then Boats.")
    expect(page.get_by_role("button", name="Reverse the scale")).to_be_focused()

    page.get_by_label("Column 2: Signed by").select_option(label="Name")
    page.get_by_label("Keep each one's last row").check()
    press(page, "Continue")
    expect(page.locator(".confirm .chip")).to_have_text(["Crew 1", "Crew 2"])
    # The import is held to the meeting as it was shown.
    meeting.open()
    press(page, "Import")
    expect(page.get_by_text("the meeting had just changed")).to_be_visible()
    press(page, "Import")
    expect(page.get_by_text("2 answers are in round 1.")).to_be_visible()
    scores = meeting.call("GET", "/seats")["seats"][1]["answer"]["scores"]
    assert scores == {"Boats": 2, "Medics": 4, "Scouts": 5}

    page.goto(page.url + "?kind=roster")
    paste(
        page,
        "Unit,Called,Post,Agency\nNorth side,Crew 1,one@example.org,Fire\nSouth side,Crew 3,,Fire",
    )
    expect(said).to_have_text("The first person is North side, at one@example.org.")
    page.get_by_label("Column 2: Called").select_option(label="Name")
    expect(said).to_have_text("The first person is Crew 1, at one@example.org.")
    page.get_by_label("Column 4: Agency").focus()
    page.get_by_label("Column 4: Agency").select_option(label="Group")
    expect(page.locator("td.group select")).to_be_focused()
    assert_accessible(page)
    press(page, "Import")
    expect(page.get_by_text("1 seat gained an email address")).to_be_visible()
    seats = meeting.call("GET", "/seats")["seats"]
    assert [(seat["name"], seat["email"], seat["group"]) for seat in seats] == [
        ("Crew 1", "one@example.org", "Fire"),
        ("Crew 2", "", ""),
        ("Crew 3", "", "Fire"),
    ]


def test_pasted_cells_change_nothing_until_every_doubt_is_settled(page, meeting):
    paste(page, "name\tBoats\tMedic\nAnn\t7\tlots\nBo\t2\t9")
    expect(page.locator("#outcome")).to_contain_text("row 2")
    expect(page.get_by_label("Or paste cells")).not_to_be_empty()

    paste(page, "name\tBoats\tMedic\nAnn\t7\t3\nBo\t2\t9")
    page.get_by_label("Worst", exact=True).fill("0")
    page.get_by_label("Best", exact=True).fill("20")
    press(page, "Read it again")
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
