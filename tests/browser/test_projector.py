from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.clients import OPTIONS
from tests.support.pages import sign_in

SIZES = [(375, 700), (1920, 1080), (1024, 768), (1280, 720)]
CUT_OFF = """() => [...document.querySelectorAll("html, main, #stage, .column, .join")]
    .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
    .map((e) => e.className)"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("#stage :is(p, h2, h3, li)")]
    .map((part) => parseFloat(getComputedStyle(part).fontSize))) / innerHeight"""


def assert_fits(page, smallest=0.02):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")
        if width < height:
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate(CUT_OFF) in ([], [""])  # The page itself may scroll.
        else:
            assert page.evaluate(CUT_OFF) == []
            assert page.evaluate(SMALLEST_TEXT) >= smallest


def projector(meeting, new_page, **options):
    page = new_page(**options)
    page.goto(meeting.call("POST", "/screen-link")["link"])
    return page, page.locator("#stage")


def bars(page):
    return page.locator(".split-bar").evaluate_all("(all) => all.map((bar) => bar.ariaLabel)")


def split_room(meeting, options, reason=None):
    """Seven put the first option just ahead of the second, and five the other way about."""
    for number, expert in enumerate(meeting.seat(12)):
        top = options[:2] if number < 7 else options[1::-1]
        expert.answer({"ranking": top + options[2:], "reason": reason and reason(top[0])}, 1)


def test_the_projector_follows_a_meeting_and_shows_only_the_group(site, meeting, new_page):
    page, stage = projector(meeting, new_page)
    expect(stage).to_contain_text("Nobody has joined yet")
    expect(page.get_by_text(meeting.code)).to_be_visible()
    page.wait_for_function("() => document.querySelector('.join img').naturalWidth > 0")
    assert_accessible(page)

    meeting.open(seconds=600)
    split_room(meeting, ["Boats", "Medics", "Scouts"], lambda first: f"{first} <b>first</b>.")
    expect(stage).to_contain_text("12 of 12 have answered")
    expect(page.get_by_role("timer")).to_contain_text("9:")
    expect(stage).not_to_contain_text("%")
    assert_fits(page, 0.03)
    assert_accessible(page)

    headline = meeting.close()["result"]["headline"]
    expect(stage.get_by_role("heading", level=2)).to_have_text(headline)
    expect(page.locator(".ranking .name")).to_have_text(["Boats", "Medics", "Scouts"])
    expect(page.locator("h2 .option-name")).to_have_text(["Boats", "Medics"])
    assert bars(page) == ["Prefer Boats: 7 and Prefer this: 5", "Prefer Boats: 12"]
    expect(page.locator("#position")).to_be_hidden()
    expect(page.locator(".reasons li")).to_have_text(
        ["Boats <b>first</b>.", "Medics <b>first</b>."]
    )
    assert "Expert" not in page.content()
    assert_fits(page, 0.025)
    assert_accessible(page)

    meeting.open()
    expect(stage).to_contain_text("Boats or Medics?")
    meeting.call("POST", "/updates", {"text": "The bridge has closed."})
    expect(stage).to_contain_text("The bridge has closed.")
    meeting.decide("Medics", "The bridge stops the boats.")
    expect(stage).to_contain_text("The bridge stops the boats.")
    expect(stage).to_contain_text(headline)
    assert_accessible(page)
    assert page.errors == []

    meeting.call("POST", "/screen-link")
    expect(stage).to_contain_text("no longer connected")


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_later_round_shows_both_sides_until_one_is_withdrawn(site, new_page, preset):
    meeting = site.moderator().create(settings={"preset": preset})
    experts = meeting.seat(6)
    said = {"reason": "Medics would drown.", "about": {"against": "Medics"}}
    meeting.play(
        [(expert, {"ranking": ["Boats", "Medics", "Scouts"], **said}) for expert in experts[:3]]
        + [(e, {"ranking": ["Medics", "Boats", "Scouts"], "reason": "Lives."}) for e in experts[3:]]
    )
    page, stage = projector(meeting, new_page, color_scheme="dark")
    expect(page.locator(".place")).to_have_text(["1=", "1=", "3"])
    expect(stage).not_to_contain_text("0.")
    assert_accessible(page)

    meeting.open(closes_at=(datetime.now(UTC) + timedelta(days=10)).isoformat())
    expect(page.get_by_role("timer")).to_contain_text("Closes")
    expect(page.locator(".side")).to_have_text(
        ["BoatsNo reasons were given.", "MedicsForLives.AgainstMedics would drown."]
    )
    assert_fits(page)
    meeting.call("POST", "/options/withdraw", {"name": "Medics"})
    expect(stage).to_contain_text("revise or keep your answer")
    expect(stage).not_to_contain_text("Medics")


def test_twelve_long_names_that_are_alike_all_show_and_stay_apart(site, new_page):
    options = [
        f"Build a temporary flood barrier along the {side} bank of the river, by {crew} engineers"
        for side in ("north", "south", "east", "west")
        for crew in ("army", "civil", "city")
    ]
    meeting = site.moderator().create(alternatives=options)
    meeting.open()
    split_room(meeting, options)
    meeting.close()
    page, _stage = projector(meeting, new_page)
    expect(page.locator("h2 .option-name")).to_have_text(meeting.state()["short_labels"][:2])
    assert_fits(page)
    assert len(set(page.locator(".ranking .name:visible").all_inner_texts())) == 12


def test_the_projector_follows_an_agenda_from_suggestions_to_every_decision(site, new_page):
    criteria = [{"name": "Lives", "weight": 3}, {"name": "Cost", "weight": 1}]
    meeting = site.moderator().create(
        "Which two do we fund?",
        [],
        criteria=criteria,
        suggesting=True,
        settings={"winners": 2},
        groups=["Fire", "Water"],
        questions=[{"title": "Who leads?", "alternatives": ["Yes", "No"]}, {"title": "When?"}],
    )
    page, stage = projector(meeting, new_page)
    expect(page.locator("#position")).to_have_text("Question 1 of 3")
    expect(stage).to_contain_text("Suggest options on your phone")
    fire, water = (
        [meeting.join(f"{group} {n}", group=group) for n in range(size)]
        for group, size in (("Fire", 7), ("Water", 3))
    )
    fire[0].call("POST", "/suggestions", {"text": "Not yet accepted"})
    for name in OPTIONS:
        meeting.call("POST", "/options", {"name": name})
    expect(page.locator(".options li")).to_have_text(OPTIONS)
    assert_fits(page)

    def rated(*lives):
        ratings = {"Lives": dict(zip(OPTIONS, lives, strict=True))}
        return {"criteria": ratings | {"Cost": dict.fromkeys(OPTIONS, 3)}, "scale": [1, 5]}

    meeting.play([(e, rated(5, 4, 1)) for e in fire] + [(e, rated(5, 1, 4)) for e in water])
    expect(page.locator(".leader .name")).to_have_text(["Boats", "Medics"])
    expect(page.locator("td.median")).to_have_text(["5", "3", "4", "3", "1", "3"])
    expect(stage).to_contain_text("Water differs: 3 of 3 prefer Scouts to Medics.")
    assert_fits(page)
    assert_accessible(page)

    meeting.decide(["Boats", "Medics"])
    expect(page.locator("#position")).to_have_text("Question 2 of 3")
    expect(stage).to_contain_text("Just decided: Boats and Medics")
    meeting.open()
    expect(page.locator(".step")).to_have_text("Round 1")
    assert_fits(page)
    for expert in fire + water:
        expert.rank(*(("Yes", "No") if expert in fire[1:] else ("No", "Yes")))
    meeting.close()
    expect(page.locator(".step")).to_have_text("Result of round 1")
    expect(page.locator("h2 .option-name")).to_have_text(["Yes", "No"])
    meeting.decide("Yes")
    meeting.call("PUT", "/questions/3/skipped", {"skipped": True})
    expect(page.locator(".chosen")).to_have_text(["Boats and Medics", "Yes"])
    expect(page.locator(".decisions li").last).to_have_text("3When?Skipped")
    assert_fits(page)
    assert_accessible(page)


@pytest.mark.parametrize("count", [5, 100])
def test_every_rated_item_shows_with_the_divided_first_and_one_can_be_taken_alone(
    site, new_page, count
):
    items = [f"Every crew should carry kit {n} on each call in the flood" for n in range(count)]
    patterns = [(7, 8, 8, 9, 9, 9), (1, 1, 2, 2, 3, 1), (4, 5, 5, 6, 7, 5), (9, 8, 7, 7, 8, 9)]
    ratings = {item: patterns[n % 4] for n, item in enumerate(items)}
    ratings |= dict.fromkeys(items[4::20], (1, 2, 2, 8, 9, 9))
    meeting = site.moderator().create("Which kit?", items, kind="rate", scale=[1, 9])
    comments = [{items[4]: "Too heavy."}, *[{}] * 4, {items[4]: "It saves lives."}]
    meeting.play(
        (expert, {"ratings": {item: ratings[item][at] for item in items}, "comments": comments[at]})
        for at, expert in enumerate(meeting.seat(6))
    )
    page, stage = projector(meeting, new_page)
    expect(stage.locator("h3")).to_have_text(["Divided", "Undecided", "Accepted", "Rejected"])
    assert_fits(page, 0.015)
    expect(page.locator(".split-bar:visible")).to_have_count(count)
    assert bars(page)[0] == "1: 1, 2: 2, 8: 1 and 9: 2"
    expect(page.locator(".items .name").first).to_be_visible()

    meeting.open(items=[items[4]])
    expect(page.locator(".item")).to_have_text(items[4])
    expect(page.locator(".reasons li")).to_have_text(["Too heavy.", "It saves lives."])
    expect(stage).to_contain_text("Before this vote: Divided")
    assert_fits(page)
    assert_accessible(page)
    meeting.join().answer({"ratings": {items[4]: 9}})
    meeting.close()
    expect(stage).to_contain_text("Anyone who did not vote keeps their earlier rating.")


def test_a_chart_downloads_as_svg(site, meeting, new_page):
    meeting.open()
    split_room(meeting, OPTIONS)
    meeting.close()
    page = sign_in(new_page(color_scheme="dark"), site)
    page.goto(f"{site.url}/meetings/{meeting.id}#analysis")
    with page.expect_download() as download:
        page.locator("[data-chart=ranking]:visible").get_by_text("Download as SVG").click()
    assert download.value.suggested_filename == "Ranking.svg"
    texts = set(ElementTree.parse(download.value.path()).getroot().itertext())
    assert {"Ranking", "2. Medics", "7 to 5"} <= texts


def test_a_result_from_too_few_is_withheld_and_the_hall_is_told_why(site, meeting, new_page):
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/screen/{meeting.id}")
    stage = page.locator("#stage")
    meeting.play([(meeting.join(), {"ranking": ["Medics"], "reason": "Mine alone."})])
    expect(stage).to_contain_text("Round 1 has closedToo few answered to show a result")
    expect(stage).not_to_contain_text("Mine alone.")
    assert_fits(page)
    assert_accessible(page)
    meeting.call("POST", f"/rounds/{meeting.open()}/void", {"reason": "Opened too soon."})
    expect(stage).to_contain_text("Round 2 was set aside. Round 1 stands")


def test_a_round_counted_after_the_decision_is_not_shown_as_its_ground(site, meeting, new_page):
    experts = meeting.seat(3)
    meeting.play((expert, {"ranking": ["Boats"]}) for expert in experts)
    meeting.open()
    for expert in experts:
        expert.rank("Scouts")
    meeting.decide()
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/screen/{meeting.id}")
    expect(page.get_by_text("Round 2 was counted after the decision")).to_be_visible()
    expect(page.get_by_text("The decision was made on the result of round 1.")).to_be_visible()
    assert_fits(page)


def test_a_round_that_fails_to_compute_does_not_strand_the_projector(site, meeting, new_page):
    page = sign_in(new_page(), site)
    page.clock.install()
    page.goto(f"{site.url}/screen/{meeting.id}")
    stage, experts = page.locator("#stage"), meeting.seat(3)
    site.overfill_trust(experts[0])
    meeting.open()
    for expert in experts:
        expert.rank("Boats")
    meeting.call("POST", "/rounds/1/close")
    meeting.state(lambda state: state["next"]["action"] == "retry")
    expect(stage).to_contain_text("Working out the result")
    page.clock.fast_forward(15_000)
    expect(stage).to_contain_text("The result is held up")
    assert_fits(page)

    meeting.call("POST", "/rounds/1/void", {"reason": "It failed."})
    expect(stage).to_contain_text("Round 1 was set aside. Wait for the next.")
    site.overfill_trust(experts[0], over=False)
    meeting.play((expert, {"ranking": ["Boats"]}) for expert in experts)
    expect(stage).to_contain_text("Result of round 2")


def test_thirty_long_options_fit_and_what_is_left_out_is_counted(site, new_page):
    options = [f"Plan {number} 救援 {'by the long road ' * 10}home" for number in range(30)]
    meeting = site.moderator().create("Which plan? " * 40, options, briefing="It rains. " * 500)
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/screen/{meeting.id}")
    expect(page.locator(".more")).to_be_visible()
    assert_fits(page)
    expect(page.locator(".more")).to_have_text(
        f"and {30 - page.locator('li:visible').count()} more"
    )

    meeting.open(seconds=7200)
    split_room(meeting, options, lambda first: first * 9)
    meeting.close()
    meeting.call("POST", "/updates", {"text": "The bridge has closed. " * 80})
    expect(page.locator(".update")).to_be_visible()
    expect(page.locator(".ranking tr").nth(1)).to_be_visible()
    assert_fits(page, 0.013)

    meeting.decide(options[1], "It reaches the most people. " * 70)
    expect(page.locator(".choice")).to_be_visible()
    assert_fits(page, 0.013)
