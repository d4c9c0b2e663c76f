"""The expert's whole path and the console's main one, in WebKit and in Firefox."""

import pytest

from tests.support.clients import Meeting
from tests.support.engines import CONTROL, ENTER, Firefox, WebKit, window
from tests.support.pages import PASSWORD, signed_in
from tests.support.reception import KEPT, signal_to

FORD, DEPOT = ITEMS = ["Close the ford", "Move the depot"]
CAMPS = [["Boats", "Medics", "Scouts"]] * 5 + [["Medics", "Boats", "Scouts"]] * 3


@pytest.fixture(scope="module", params=[WebKit, Firefox])
def engine(request, tmp_path_factory):
    with window(request.param, tmp_path_factory.mktemp("engine")) as opened:
        yield opened


@pytest.fixture
def signal(site):
    with signal_to(site) as made:
        yield made


def test_an_expert_goes_from_the_code_to_the_decision(engine, signal, meeting):
    meeting.call("POST", "/questions", {"title": "And?", "alternatives": ITEMS, "kind": "rate"})
    meeting.call("PATCH", "/settings", {"clusters": 1})
    others = meeting.seat(len(CAMPS))
    phone = engine.resize(375, 740).go(signal.url)
    phone.fill("Meeting code", meeting.code.lower()).fits("code").press("Continue")
    phone.fill("Your name", "Hydrologist").fits("join").press("Join").shows("You are in")
    phone.press("Name colleagues I trust").press("Expert 2").shows("Saved.").fits("trust")
    phone.press("Done").shows("You have said whose judgement you trust.")

    meeting.open()
    phone.press("Scouts").press("Medics").press("Boats").fits("rank").press("Send my answer")
    phone.shows("Your answer is saved").reload().shows("Your answer is saved").fits("saved")
    for other, ranking in zip(others, CAMPS, strict=True):
        other.rank(*ranking, reason=f"{ranking[0]} are needed before dark.")
    meeting.close()
    phone.shows("Where you stand").fits("result")

    meeting.open()
    phone.shows("Advice for you").fits("advice").press("Accept").shows("Your answer is saved")
    phone.press("Change my answer").press("Change")
    phone.press("Boats").press("Scouts").press("Medics").fits("revision").press("Send my answer")
    phone.shows("Your answer is saved").until(KEPT, "ranking&quot;:[&quot;Boats")
    signal.fail()
    phone.reload().shows("it may have moved on").shows("Your answer is saved").fits("offline")
    phone.press("Safety objection").fill("What is the danger?", "The ford is out.")
    phone.press("Send to the moderator").shows("has not been delivered").fits("objection")
    signal.restore()
    phone.shows("Delivered.").press("Close")
    assert "The ford is out." in str(meeting.close()["objections"])
    meeting.decide()

    meeting.open()
    phone.press("", "label:has([value='7'])").shows("1 of 2 saved").fits("rating")
    phone.reload().shows("1 of 2 saved").press("", ".item + .item label:has([value='2'])")
    phone.shows("Your answer is saved")
    for other in others:
        other.answer({"ratings": {FORD: 8, DEPOT: 2}})
    phone.shows(meeting.close()["result"]["headline"]).fits("rated")


def test_a_moderator_goes_from_signing_in_to_the_report(engine, site):
    signed_in(site)
    desk = engine.resize(1280, 900).go(f"{site.url}/meetings/new")
    desk.fill("Name", "owner").fill("Password", PASSWORD + ENTER)
    desk.fill("Question", "Which first?").fill("Options", ENTER.join(CAMPS[0]))
    desk.shows("3 options").fits("new").press("Create the meeting").shows("Copy link")
    made = "() => [location.pathname.split('/').pop(), document.querySelector('.code').textContent]"
    meeting = Meeting(site.url, site.token("owner"), *desk.run(made))
    experts = meeting.seat(len(CAMPS))
    desk.shows("8 experts have joined").fits("lobby").press("Copy link").shows("Link copied")
    desk.press("Open round 1").shows("Round 1 is open")
    for expert, ranking in zip(experts, CAMPS, strict=True):
        expert.rank(*ranking)
    desk.shows("8 of 8 answered").fits("round").press("Close round 1").shows("Result of round 1")
    desk.fits("console-result").press("Analysis", "nav a")
    desk.until("() => document.querySelector('[data-chart] .main-svg')")
    desk.fits("analysis").press("People", "nav a").shows("Expert 8").fits("people")
    desk.press("Meeting", "nav a").press("Record the decision").fill("Reason", "See ")
    desk.keys(CONTROL + "v").fits("decision").press("Record and end the meeting")
    desk.shows("The report is ready.").fits("report")
    assert meeting.state()["decision"]["reason"] == f"See {site.url}/j/{meeting.code}"
    desk.go(f"{site.url}/screen/{meeting.id}").shows("Boats").fits("projector")
    assert desk.run("() => document.querySelector('.stage').style.cssText") == "--scale: 1;"
    assert desk.run("() => document.documentElement.scrollHeight <= innerHeight")
