"""What a moderator reads after a round: charts, firmness, flags, reasons and objections."""

import pytest
from playwright.sync_api import expect

from tests.reports.eventful import GOLDEN, UPDATE
from tests.support.browser import PHONE
from tests.support.console import STRICT, Console, divided_room


@pytest.fixture
def meeting(site):
    return site.moderator().create(settings=STRICT)


@pytest.fixture
def experts(meeting):
    return divided_room(meeting)


def test_every_chart_is_drawn_with_its_table_and_follows_names_and_theme(
    new_page, site, meeting, experts
):
    experts[0].call("PUT", "/trust", {experts[1].id: 0.9})
    meeting.play((expert, {"follow": 1}) for expert in experts)
    meeting.state(lambda state: state["firmness"])
    page = new_page()
    fetched = []
    page.on("request", lambda request: "/charts?" in request.url and fetched.append(request))
    console = Console(page).visit(site, meeting.id)
    expect(page.locator(".order.leading")).to_contain_text("Boats")
    console.shows("Answered advice in round 2: Expert").shows("Cluster 2: ")
    console.accessible().go("Analysis").shows("panels drawn at random")
    for name in ("ranking", "consensus", "map", "clusters"):
        chart = console.chart(name)
        chart.get_by_text("Show as a table").click()
        expect(chart.get_by_role("cell").first).to_be_visible()
    for summary in page.locator(".grounds summary").all():
        summary.click()
    expect(page.get_by_role("row", name="With equal weights")).to_contain_text("Boats")

    meeting.join("A latecomer")
    console.go("Meeting").joined(9).go("Analysis")
    assert len(fetched) == 1

    label = console.chart("ranking").locator(".annotation-text").first
    expect(label).to_have_css("fill", "rgb(20, 32, 43)")
    page.emulate_media(color_scheme="dark")
    expect(label).to_have_css("fill", "rgb(233, 238, 243)")

    meeting.call("POST", "/options/rename", {"name": "Boats", "to": "<a href=x>Rafts</a>"})
    expect(label).to_have_text("1. <a href=x>Rafts</a>")
    expect(page.get_by_role("row", name="With equal weights")).to_contain_text("Rafts")
    expect(page.locator("main a[*|href=x]")).to_have_count(0)

    meeting.call("POST", "/options/rename", {"name": "Medics", "to": "مسعفون"})
    expect(page.locator(".stage .headline bdi").last).to_have_text("مسعفون")

    console.press("Compare the methods").shows("Compared on the answers up to round 2")
    for name in ("sse", "clusterings"):
        console.chart(name)
    console.accessible()
    assert page.errors == []


def test_a_flag_comes_with_its_evidence_and_reason_and_can_be_waived(
    new_page, site, meeting, experts
):
    holder = experts.pop(4)
    held = holder, {"hold": True, "reason": "Nobody should wade through that."}
    meeting.play([held, *((expert, {"follow": 1}) for expert in experts)])
    console = Console(new_page(PHONE)).visit(site, meeting.id).shows("1 flag")
    console.shows("Flagged: Expert 5.").shows("Nobody covered for them.").go("Reasons")
    flag = console.page.get_by_role("region", name="Flags")
    for words in ("Expert 5", "Kept their answer", "Nobody covered", "Nobody should wade"):
        expect(flag).to_contain_text(words)
    flag.get_by_text("Evidence").click()
    expect(flag.get_by_role("row", name="Medics against Scouts")).to_contain_text("much better")

    console.accessible().press("Waive: Expert 5").fill(reason="The danger is real.").accessible()
    console.submit("Waive the penalty")
    expect(flag).to_contain_text("Waived")
    assert meeting.state()["pending"]["waived"] == [holder.id]


def test_who_covered_for_whom_is_in_view_under_the_papers_rules(new_page, site):
    meeting = site.moderator().create(settings={"preset": "paper", **STRICT})
    experts = divided_room(meeting)
    holder = experts.pop(4)
    for expert in experts:
        expert.call("PUT", "/trust", {holder.id: 0.9})
    meeting.play([(holder, {"hold": True}), *((expert, {"follow": 1.6}) for expert in experts)])
    console = Console(new_page()).visit(site, meeting.id)
    console.shows("covered for Expert 5.").shows("The order goes by score")


def test_a_reason_can_be_hidden_from_the_room_and_shown_again(new_page, site, meeting, experts):
    console = Console(new_page()).visit(site, meeting.id)
    console.page.get_by_role("link", name="Both sides’ reasons").click()
    sides = console.page.get_by_role("region", name="Both sides")
    expect(sides).to_contain_text("Reason 8")
    console.press("Hide: Expert 8")
    expect(sides).not_to_contain_text("Reason 8")
    assert "Reason 8" not in str(experts[0].state()["reasons"])

    listed = console.page.get_by_role("region", name="Who said what").get_by_role("listitem")
    console.page.get_by_label("Reasons to list").select_option("shown")
    expect(listed).to_have_count(7)
    console.page.get_by_label("Reasons to list").select_option("all")
    console.press("Show again: Expert 8")
    expect(sides).to_contain_text("Reason 8")


def test_a_round_that_changed_little_says_that_another_will_not_help(
    new_page, site, meeting, experts
):
    meeting.call("PATCH", "/settings", {"penalties": False})
    meeting.play((expert, {"hold": True}) for expert in experts)
    console = Console(new_page()).visit(site, meeting.id)
    expect(console.stage).to_contain_text("another is unlikely to help")


def test_a_safety_objection_is_announced_at_once_wherever_the_moderator_is(new_page, site, meeting):
    [expert] = meeting.seat(1)
    console = Console(new_page()).visit(site, meeting.id).go("Log")
    page = console.page
    expert.call("POST", "/objections", {"text": "A power line is down.", "option": "Boats"})
    expect(page.get_by_role("alert").filter(has_text="A power line is down")).to_be_attached()
    expect(page.get_by_role("region", name="Unread safety")).to_contain_text("about Boats")
    assert page.title().startswith("Safety objection")
    console.accessible()

    console.go("Change").press("Record the decision").fill(reason="Half typed")
    expert.call("POST", "/objections", {"text": "There is gas in the street."})
    expect(console.dialog.get_by_role("alert").filter(has_text="gas")).to_be_visible()
    expect(console.dialog).to_contain_text("2 safety objections have no response")
    expect(console.dialog.get_by_label("Reason")).to_be_focused()
    console.submit("Cancel")

    page.get_by_role("button", name="Delete the meeting").focus()
    expert.call("POST", "/objections", {"text": "The bridge is moving."})
    page.get_by_role("button", name="Read it").click()
    expect(page.get_by_text("The bridge is moving").first).to_be_in_viewport()

    for text in ("The bridge is moving", "There is gas", "A power line"):
        page.get_by_role("listitem").filter(has_text=text).get_by_text("Mark as read").first.click()
    expect(page.get_by_role("region", name="Unread safety")).to_be_hidden()
    console.go("Reasons").shows("A power line is down")


def test_an_imported_record_is_read_only_and_shows_all_that_happened(new_page, site):
    imported = site.moderator().call("POST", "/records", files={"file": GOLDEN.read_bytes()})
    console = Console(new_page()).visit(site, imported["id"])
    console.shows("imported from a record").shows("Result of round 4").shows("goes by score")
    console.shows(UPDATE).shows("1 expert has recorded dissent")
    expect(console.stage.get_by_role("button")).to_have_count(0)
    console.go("People").shows("16 seats").press("Expert 15")
    expect(console.dialog).to_contain_text("The shelter is still not ready.")
    console.submit("Close").go("Reasons").shows("No boat can pass").shows("Evidence")
    console.shows("The ground floors will be under water before dark.")
    console.go("Analysis").shows("panels drawn at random").shows("The order under other rules")
    console.go("Change").shows("0.6")
    console.go("Log").shows("opened round 1").shows("waived the penalty of Expert 15")
    assert console.page.errors == []
