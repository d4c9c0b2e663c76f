"""A dam is at risk: 25 people from five agencies go from no options to one page of orders."""

from playwright.sync_api import expect

from tests.reports.reading import pdf_text
from tests.support.browser import PHONE
from tests.support.clients import Meeting
from tests.support.console import Console
from tests.support.pages import press, sign_in
from tests.support.phone import Phone

FUND, ROUTE = "Which two actions do we fund?", "Which way do people leave?"
MEASURES, SIRENS = "Which of these go ahead tonight?", "Sound the sirens"
VOTES = {SIRENS: 1, "Cut the power": 0}
AGENCIES = ["Fire", "Police", "Health", "Council", "Hydrology"]
WEIGHTS = {"Lives": 4, "Time": 2, "Cost": 1, "Feasibility": 2}
EVACUATE, DRAWDOWN, PUMPS = "Evacuate the valley", "Draw down the reservoir", "Bring in pumps"
# Ratings on the four criteria.
USUAL = {
    EVACUATE: (5, 4, 3, 4),
    DRAWDOWN: (4, 4, 4, 4),
    PUMPS: (3, 3, 2, 4),
    "Sandbag the crest": (2, 3, 4, 3),
    "Grout the seep": (3, 1, 1, 2),
    "Watch and wait": (1, 2, 5, 4),
}
HYDROLOGISTS = USUAL | {DRAWDOWN: (1, 2, 4, 2), PUMPS: (4, 4, 2, 4)}
OBJECTION = "Drawdown will flood the only evacuation road."
RESPONSE = "The gates stay shut until Police report the road clear."
ORDERS = [
    ("Clear the valley, care home first", "Police commander", "15:30"),
    ("Open both gates by a third", "Dam engineer", "16:00"),
]


def create(desk, site):
    sign_in(desk, site).goto(f"{site.url}/meetings/new")
    desk.get_by_label("Question", exact=True).fill(FUND)
    desk.get_by_label("How many to choose").fill("2")
    desk.get_by_text("Rules, criteria and anonymity").click()
    for name, weight in WEIGHTS.items():
        press(desk, "Add a criterion")
        desk.get_by_label("Criterion", exact=True).last.fill(name)
        desk.get_by_label("Weight", exact=True).last.fill(str(weight))
    press(desk, "Add another question")
    second = desk.locator("#agenda section").last
    second.get_by_label("Question", exact=True).fill(ROUTE)
    second.get_by_label("Options", exact=True).fill("North road\nRidge track\nRailway")
    desk.get_by_text("Briefing, groups").click()
    desk.get_by_label("Groups", exact=True).fill("\n".join(AGENCIES))
    press(desk, "Create the meeting")
    console = Console(desk).shows("Bring the experts in")
    return console, Meeting(site.url, site.token("owner"), desk.url.split("/")[-1], console.code)


def join(page, site, code, agency):
    page.goto(f"{site.url}/j/{code}")
    page.get_by_label("Your name").fill(f"{agency} lead")
    page.get_by_label("Your group").select_option(agency)
    return Phone(page).press("Join").at("lobby")


def ratings(agency):
    view = HYDROLOGISTS if agency == "Hydrology" else USUAL
    return {name: {option: view[option][at] for option in view} for at, name in enumerate(WEIGHTS)}


def gather(console, phones, others):
    texts = EVACUATE, "evacuate the valley now", "Blow the spillway"
    for phone, text in zip(phones, texts, strict=True):
        phone.suggest(text).shows(f"{text} is with the moderator").press("Close")
    for expert, text in zip(others, list(USUAL)[1:], strict=False):
        expert.call("POST", "/suggestions", {"text": text})
    console.shows("8 suggestions are waiting").go("Suggestions")
    expect(phones[0].page.locator("body")).not_to_contain_text("Blow the spillway")
    accepted = [f"Accept: {name}" for name in list(USUAL)[1:]]
    for step in f"Accept as one: {EVACUATE}", "Decline: Blow the spillway", *accepted:
        expect(console.press(step).view.get_by_role("button", name=step)).to_have_count(0)
    console.shows("None is waiting").press("Stop taking suggestions")
    phones[1].shows(f"was merged into {EVACUATE}")
    phones[2].shows("was declined")


def rate(phone, agency):
    for at, (criterion, given) in enumerate(ratings(agency).items()):
        if at:
            phone.press(f"Next: {criterion}")
        phone.rate(**given)
    phone.send().saved()


def give_orders(console):
    console.dialog.get_by_text("Actions, and when to review").click()
    for number, order in enumerate(ORDERS, 1):
        if number > 1:
            console.press("Add another action")
        fields = console.dialog.get_by_role("group", name=f"Action {number}").get_by_role("textbox")
        for at, text in enumerate(order):
            fields.nth(at).fill(text)
    return console.fill(when="At 18:00")


def test_one_sitting_gathers_options_decides_three_questions_and_hands_over_one_page(
    either_site, new_page, tmp_path
):
    site, desk, wall = either_site, new_page(), new_page()
    console, meeting = create(desk, site)
    wall.goto(meeting.call("POST", "/screen-link")["link"])
    stage = wall.locator("#stage")
    leads = {
        agency: join(new_page(PHONE), site, meeting.code, agency)
        for agency in ("Fire", "Health", "Hydrology")
    }
    others = {
        meeting.join(f"{agency} {number}", group=agency): agency
        for agency in AGENCIES
        for number in range(1, 5 if agency in leads else 6)
    }
    phones, hydrologist = list(leads.values()), leads["Hydrology"]
    loads = []
    for page in wall, *(phone.page for phone in phones):
        page.wait_for_load_state()
        page.on("load", lambda page: loads.append(page.url))

    gather(console.joined(25), phones, others)
    expect(stage).to_contain_text(PUMPS)
    console.go("Meeting")
    console.open_round(1)
    for expert, agency in others.items():
        expert.answer({"criteria": ratings(agency), "scale": [1, 5]}, 1)
    for agency, phone in leads.items():
        rate(phone, agency)
    hydrologist.object(OBJECTION).shows("Delivered.").press("Close")
    expect(stage).to_contain_text("25 of 25 have answered")
    assert "The room agrees" in console.answered(25, 25).close_round(1)
    console.shows("Hydrology differs").shows("Most disputed")
    expect(stage).to_contain_text("Hydrology differs")

    desk.get_by_role("button", name="Respond").click()
    console.fill(your=RESPONSE).submit("Send the response")
    hydrologist.shows(RESPONSE)
    console.press("Record the decision").fill(reason="They save the most lives in the time left.")
    give_orders(console).submit("Record and move on").shows("Question 2 of 2")

    expect(wall.get_by_role("heading", level=1)).to_have_text(ROUTE)
    console.open_round(1)
    for expert in others:
        expert.rank("North road", "Railway", "Ridge track")
    for phone in phones:
        phone.at("first").rank("Ridge track", "North road", "Railway").saved()
    assert "North road" in console.answered(25, 25).close_round(1)
    console.decide("It takes buses.")

    desk.go_back()
    console.press("Add a question").dialog.get_by_label("Rate each one").check()
    console.fill(question=MEASURES, items="\n".join(VOTES)).dialog.get_by_label(
        "Go or no-go"
    ).check()
    console.submit("Add the question").shows("Question 3 of 3").open_round(1)
    expect(wall.get_by_role("heading", level=1)).to_have_text(MEASURES)
    for expert in others:
        expert.answer({"ratings": VOTES})
    for phone in phones:
        phone.at("rate").rate(VOTES)
    assert "1 accepted and 1 rejected" in console.answered(25, 25).close_round(1)
    console.press("Record the decision").dialog.get_by_role("checkbox", name=SIRENS).check()
    console.fill(reason="The care home needs the mains.").press("Record and end the meeting")

    for phone in phones:
        phone.at("over").shows("Police commander · 15:30").shows("Decision: North road")
    expect(stage).to_contain_text(SIRENS)
    assert loads == []
    assert [page.errors for page in (desk, wall, *(phone.page for phone in phones))] == [[]] * 5

    with desk.expect_download(timeout=60_000) as saving:
        desk.get_by_role("button", name="Brief").first.click()
    brief = pdf_text(saving.value.path().read_bytes())
    assert brief.count("\f") == 1
    brief = " ".join(brief.split())
    for words in FUND, ROUTE, MEASURES, OBJECTION, RESPONSE, "Hydrology differs", "At 18:00":
        assert words in brief
    for order in ORDERS:
        assert " ".join(order) in brief

    record = meeting.export("record.json")
    (tmp_path / "record.json").write_bytes(record)
    site.run("verify", tmp_path / "record.json")
    made = site.moderator().call("POST", "/records", files={"file": record})
    agenda = Meeting(site.url, meeting.token, made["id"], None).state()["agenda"]
    choices = [each["decision"]["choice"] for each in agenda]
    assert choices == [[EVACUATE, DRAWDOWN], "North road", SIRENS]
    assert meeting.call("GET", "/seats")["total"] == 25
