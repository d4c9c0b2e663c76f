from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.pages import sign_in

SIZES = [(1920, 1080), (1024, 768)]
CUT_OFF = """() => [...document.querySelectorAll("html, main, #stage, .column, .join")]
    .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
    .map((e) => e.className)"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("#stage :is(p, h2, h3, li)")]
    .map((part) => parseFloat(getComputedStyle(part).fontSize))) / innerHeight"""


def assert_fits(page, smallest=0.02):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.evaluate(CUT_OFF) == []
        assert page.evaluate(SMALLEST_TEXT) >= smallest


def split_room(meeting, options, reason=None):
    """Seven put the first option just ahead of the second, and five the other way about."""
    for number, expert in enumerate(meeting.seat(12)):
        top = options[:2] if number < 7 else options[1::-1]
        expert.answer({"ranking": top + options[2:], "reason": reason and reason(top[0])}, 1)


def test_the_projector_follows_a_meeting_and_shows_only_the_group(site, meeting, new_page):
    page = new_page()
    page.goto(meeting.call("POST", "/screen-link")["link"])
    stage = page.locator("#stage")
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
    expect(page.locator(".reasons li")).to_have_text(
        ["Boats <b>first</b>.", "Medics <b>first</b>."]
    )
    assert "Expert" not in page.content()
    assert_fits(page, 0.03)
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


def test_the_projector_rounds_as_the_charts_do_and_drops_a_withdrawn_dispute(meeting, new_page):
    def pairs(boats):
        return [["Boats", "Medics", boats], ["Boats", "Scouts", 0.75], ["Medics", "Scouts", 0.75]]

    meeting.play(
        (expert, {"pairs": pairs(boats), "reason": "It is faster."})
        for expert, boats in zip(meeting.seat(4), (0.5625, 0.4375) * 2, strict=True)
    )
    page = new_page()
    page.goto(meeting.call("POST", "/screen-link")["link"])
    assert meeting.state()["result"]["scores"]["Boats"] == 0.625
    expect(page.locator(".score")).to_have_text(["0.62", "0.62", "0.25"])

    meeting.open()
    stage = page.locator("#stage")
    expect(stage).to_contain_text("For Medics")
    meeting.call("POST", "/options/withdraw", {"name": "Medics"})
    expect(stage).to_contain_text("revise or keep your answer")
    expect(stage).not_to_contain_text("Medics")


def test_without_reasons_the_projector_charts_the_leaders_backing(site, meeting, new_page):
    meeting.open()
    split_room(meeting, ["Boats", "Medics", "Scouts"])
    meeting.close()
    page = sign_in(new_page(color_scheme="dark"), site)
    with page.expect_request("**/charts?as=screen"):
        page.goto(f"{site.url}/screen/{meeting.id}")
    expect(page.locator(".plot")).to_contain_text("58%")
    assert_fits(page)
    assert_accessible(page)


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
    expect(page.locator(".ranking li").nth(1)).to_be_visible()
    assert_fits(page, 0.013)

    meeting.decide(options[1], "It reaches the most people. " * 70)
    expect(page.locator(".choice")).to_be_visible()
    assert_fits(page, 0.013)
