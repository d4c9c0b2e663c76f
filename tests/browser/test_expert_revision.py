"""What the page says an answer will mean is what the method then does."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.phone import far_from_the_rest, seated


@pytest.fixture
def advised(site, meeting, new_page):
    phone, expert = seated(new_page, site, meeting)
    others = far_from_the_rest(meeting, expert)
    return phone, expert, others


def revise(meeting, expert, act):
    """One revision round, which is then voided so that the next starts from the same advice."""
    number = meeting.open()
    act()
    meeting.close()
    standing = expert.state()["standing"]
    meeting.call("POST", f"/rounds/{number}/void", {"reason": "To try another answer."})
    return standing


def test_each_way_that_is_called_safe_keeps_the_standing_under_stricter_rules_too(meeting, advised):
    phone, expert, _ = advised
    for way in (phone.accept, phone.part_way, phone.go_further):
        standing = revise(meeting, expert, lambda way=way: way().saved())
        assert (standing["value"], standing["judged"]["flags"]) == (1, [])
    meeting.call("PATCH", "/settings", {"refusal_threshold": 0.2})
    standing = revise(meeting, expert, lambda: phone.part_way().saved().shows("80% of the way"))
    assert standing["judged"]["flags"] == []


def test_an_edit_is_told_beforehand_whether_it_goes_far_enough(meeting, advised):
    phone, expert, _ = advised

    def in_the_same_order():
        phone.press("Change").tap(*phone.page.locator(".card .order bdi").all_inner_texts())
        phone.shows("Your standing is safe").send().saved()

    def by_pair(a, b, strength, meaning):
        phone.press("Change").page.get_by_label("Compare pairs").check()
        phone.prefer(a, b, strength).shows(meaning).send().saved()

    assert revise(meeting, expert, in_the_same_order)["judged"]["flags"] == []
    short = revise(meeting, expert, lambda: by_pair("Scouts", "Boats", "much", "does not go far"))
    assert "refusal" in short["judged"]["flags"]


def test_a_side_on_the_dispute_is_sent_only_if_it_was_tapped(meeting, advised):
    phone, expert, _ = advised
    meeting.open()
    phone.at("advice").shows("Boats or Medics?").shows("For Boats").shows("For Medics")
    phone.accept().saved()
    assert expert.state()["answer"] == {"follow": 1}
    phone.press("Change my answer").prefer("Boats", "Medics").accept().saved()
    assert expert.state()["answer"] == {"follow": 1, "pairs": [["Boats", "Medics", 0.8]]}
    phone.press("Change my answer").go_further().saved().shows("You went further")
    assert ["Boats", "Medics", 0.8] in expert.state()["answer"]["pairs"]
    assert meeting.close()["result"]["duels"][0]["heads"] == [6, 3]
    assert expert.state()["standing"]["value"] == 1


def test_advice_on_the_dispute_alone_can_be_declined_with_no_word_of_a_cost(site, new_page):
    meeting = site.moderator().create(alternatives=["Boats", "Medics"], settings={"clusters": 1})
    phone, expert = seated(new_page, site, meeting)
    room = zip([expert, *meeting.seat(4)], ["Medics"] * 2 + ["Boats"] * 3, strict=True)
    meeting.play((who, {"ranking": [first]}) for who, first in room)
    meeting.open()
    expect(phone.at("advice").page.get_by_text("Keeping lowers")).to_have_count(0)
    phone.press("Keep").saved()
    meeting.close()
    assert expert.state()["standing"]["value"] == 1


def test_the_largest_change_comes_first(site, new_page):
    rules = {"clusters": 1, "advice": "halfway", "verdict_from": "scores"}
    meeting = site.moderator().create(settings=rules)
    phone, expert = seated(new_page, site, meeting)
    pairs = [("Boats", "Medics"), ("Boats", "Scouts"), ("Medics", "Scouts")]
    views = [(0.9, 1, 1)] * 3 + [(0.7, 0.5, 0)]
    answers = [{"pairs": [[*pair, p] for pair, p in zip(pairs, v, strict=True)]} for v in views]
    meeting.play(zip([*meeting.seat(3), expert], answers, strict=True))
    meeting.open()
    expect(phone.page.locator(".changes li")).to_have_text(
        [
            "Prefer Scouts to Medics less strongly",
            "Prefer Boats to Scouts",
            "Prefer Boats to Medics more strongly",
        ]
    )


def test_a_hold_that_misses_its_round_can_be_used_in_the_next(meeting, advised):
    phone, expert, _ = advised
    meeting.open()
    phone.at("advice").page.context.set_offline(True)
    phone.hold("I have seen the road.")
    meeting.close()
    meeting.open(fresh_look=True)
    phone.page.context.set_offline(False)
    phone.press("Use it now").saved().shows("You kept your answer")
    assert expert.state()["answer"]["reason"] == "I have seen the road."


def test_a_waived_penalty_is_explained(meeting, advised):
    phone, expert, _ = advised
    meeting.play([(expert, {"hold": True})])
    meeting.call("POST", f"/seats/{expert.id}/waive", {"reason": "They had seen the road."})
    meeting.play([(expert, {"follow": 1})])
    phone.unfold("Your standing: 100%").shows("The moderator undid your last penalty")


def test_holding_is_free_once_the_facts_change_and_the_page_says_so(meeting, advised):
    phone, expert, _ = advised

    def hold_after_an_update():
        phone.at("advice").shows("from 100% to 20%")
        meeting.call("POST", "/updates", {"text": "The north bridge is closed."})
        expect(phone.page.get_by_text("Keeping lowers")).to_have_count(0)
        phone.press("Keep").saved()

    assert revise(meeting, expert, hold_after_an_update)["value"] == 1


def test_someone_with_no_advice_covers_for_a_colleague_without_changing_sides(
    site, meeting, new_page
):
    phone, expert = seated(new_page, site, meeting)
    holder = meeting.join("Engineer")
    views = {expert: 0.95, holder: 0, **dict.fromkeys(meeting.seat(4), 0.8)}
    rules = {"clusters": 1, "cluster_threshold": 0.85, "verdict_from": "scores"}
    meeting.call("PATCH", "/settings", rules)
    meeting.play(
        (
            who,
            {"pairs": [["Boats", "Medics", p], ["Boats", "Scouts", p], ["Medics", "Scouts", 0.5]]},
        )
        for who, p in views.items()
    )
    meeting.open()
    phone.at("no-advice").unfold("Cover for a colleague").shows("you have named none yet")
    assert_accessible(phone.page)
    phone.trust("Engineer").go_further().saved().shows("You moved closer to your cluster")
    holder.answer({"hold": True})
    meeting.close()
    phone.unfold("Your standing").shows("you covered for 1 colleague")
    assert holder.state()["standing"]["judged"]["altruism"] > 0
    assert min(expert.state()["opinion"][0][1:]) > 0.5


def test_keeping_an_answer_in_a_fresh_look_counts_as_a_free_answer(meeting, advised):
    phone, expert, _ = advised
    meeting.open()
    phone.accept().saved()
    meeting.close()
    opinion = expert.state()["opinion"]
    meeting.call("POST", "/updates", {"text": "The north bridge is closed."})
    meeting.open()
    phone.at("review").shows("The north bridge is closed.").keep().shows("You kept your answer")
    phone.saved()
    said = {(a, b): p for a, b, p in expert.state()["answer"]["pairs"]}
    assert said == {
        ("Boats", "Medics"): opinion[0][1],
        ("Boats", "Scouts"): opinion[0][2],
        ("Medics", "Scouts"): opinion[1][2],
    }


def test_a_room_of_two_is_shown_no_result_and_can_take_every_step(site, new_page):
    meeting = site.moderator().create(settings={"clusters": 1, "cluster_threshold": 0.95})
    phone, expert = seated(new_page, site, meeting)
    other = meeting.join()
    views = ["Boats", "Medics", "Scouts"], ["Medics", "Boats", "Scouts"]
    answers = [{"ranking": view, "reason": f"{view[0]} are near."} for view in views]
    meeting.play(zip([expert, other], answers, strict=True))
    phone.at("result").shows("Round 1 has closed").shows("Too few answered")
    assert_accessible(phone.page)
    assert [expert.state()[part] for part in ("result", "group", "reasons")] == [None, None, []]
    meeting.open()
    other.answer({"follow": 1})
    phone.at("advice").accept().saved()
    assert meeting.close()["next"]["kind"] == "focus"
    meeting.open()
    phone.at("review").keep().saved().shows("You kept your answer")
    meeting.close()
    meeting.decide()
    phone.at("over").shows("Decision: Boats").unfold("Where the room").shows("Too few answered")


def test_a_result_that_came_after_the_decision_is_not_shown_as_its_ground(site, meeting, new_page):
    phone, expert = seated(new_page, site, meeting)
    room = [expert, *meeting.seat(2)]
    meeting.play((who, {"ranking": ["Boats"]}) for who in room)
    meeting.open(fresh_look=True)
    for who in room:
        who.rank("Medics")
    meeting.decide("Scouts")
    phone.unfold("Counted after the decision")
    phone.shows("Round 2 had no result yet when the decision was recorded")
    phone.shows("differs from Boats, which the room's answers in round 1 put forward")
    expect(phone.page.get_by_text("Where the room stood")).to_have_count(0)


def test_every_step_of_a_drill_is_accessible_at_320_px(site, new_page):
    meeting = site.moderator().create(drill=True, briefing="About 400 people are cut off.")
    narrow = {**PHONE, "viewport": {"width": 320, "height": 568}, "color_scheme": "dark"}
    phone, expert = seated(new_page, site, meeting, narrow)
    page = phone.page

    def check(step, *texts):
        phone.at(step).shows("Drill: this is practice")
        for text in texts:
            phone.shows(text)
        expect(phone.button("Safety objection")).to_be_in_viewport()
        assert_accessible(page)

    check("lobby", "Who sees what")
    others = far_from_the_rest(meeting, expert)
    check("result", "5 of 9 prefer Boats to Medics", "Where you stand")
    expect(page.get_by_text("onsensus is")).to_have_count(0)
    page.emulate_media(color_scheme="light")
    meeting.open(seconds=864_000)
    check("advice", "Closes ", "Boats reach the most people", "The shelters have no doctor.")
    phone.press("Change").page.get_by_label("Compare pairs").check()
    check("edit", "Advised:")
    phone.press("Back").press("Keep").keep()
    check("hold", "Say in a few words why")
    phone.because("I have seen the road.").keep().saved()
    check("answered")
    for dialog in ("Safety objection", "Colleagues I trust"):
        phone.press(dialog).page.get_by_role("dialog").locator("input, textarea").last.wait_for()
        assert_accessible(page)
        phone.press("Close")
    for other in others:
        other.answer({"follow": 1})
    meeting.close()
    phone.unfold("Your standing: 20%").shows("It fell from 100%. You kept your answer")
    meeting.open()
    check("focus", "Boats reach the most people before dark.")
    phone.prefer("Boats", "Medics").send().saved()
    meeting.close()
    phone.unfold("Your standing: 40%").shows("It rose from 20%")
    meeting.open(fresh_look=True)
    check("review")
    meeting.call("POST", "/options", {"name": "Pumps"})
    check("new")
    meeting.decide("Scouts")
    phone.dissent("Scouts are too slow.")
    check("over", "Decision: Scouts", "This differs from Boats", "Scouts are too slow.")
    page.get_by_role("link", name="Read the brief").click()
    phone.shows("1 expert recorded dissent")
    assert page.errors == []


def test_a_later_round_has_its_buttons_on_the_first_screen_however_long_the_reasons(site, new_page):
    meeting = site.moderator().create()
    phone, expert = seated(new_page, site, meeting)
    views = [["Boats", "Medics", "Scouts"]] * 5 + [["Medics", "Boats", "Scouts"]] * 3
    answers = [{"ranking": view} for view in [*views, ["Scouts", "Medics", "Boats"]]]
    stands = {0: "for Boats", 1: "against Medics", 5: "for Medics", 6: "against Boats"}
    for at, stand in stands.items():
        reason = f"The case {stand} rests on the road, which is under water by dusk. " * 4
        answers[at] |= {"reason": reason, "about": dict([stand.split()])}
    meeting.call("PATCH", "/settings", {"clusters": 1})
    meeting.play(zip([*meeting.seat(8), expert], answers, strict=True))
    meeting.open()
    phone.at("advice").shows("The case for Boats").shows("The case for Medics")
    expect(phone.button("Accept")).to_be_in_viewport(ratio=1)
    phone.unfold("All the reasons").shows("The case against Boats")
