"""One meeting in four languages at once."""

import re

from playwright.sync_api import expect

from decisions.words import _, speaking
from tests.reports.reading import pdf_text
from tests.support.browser import PHONE, assert_accessible
from tests.support.pages import sign_in
from tests.support.phone import Phone

BROWSERS = {"en": "en-US", "es": "es-419", "zh-hans": "zh-CN", "ar": "ar-EG"}
# Written out, so that a catalogue that fell back to English could not pass.
OBJECTION = {
    "en": "Safety objection",
    "es": "Objeción de seguridad",
    "zh-hans": "安全异议",
    "ar": "اعتراض بشأن السلامة",
}
LETTERS = {"en": " prefer ", "es": "prefieren", "zh-hans": "[一-鿿]", "ar": "[ء-ي]"}


def said(code, text):
    with speaking(code):
        return _(text)


def weighed(page):
    """The bytes of everything that the page's browser fetches."""
    sizes, network = [], page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    return sizes


def test_four_phones_meet_in_four_languages_and_each_has_its_report(site, new_page):
    meeting, phones = site.moderator().create(), {}
    typed = meeting.code.translate(str.maketrans("23456789", "٢٣٤٥٦٧٨٩"))
    meeting.open()
    for code, locale in BROWSERS.items():
        page = new_page(PHONE, locale=locale)
        sizes, phone = weighed(page), phones.setdefault(code, Phone(page))
        page.goto(site.url)
        page.locator("#code").fill(typed if code == "ar" else meeting.code)
        phone.press(said(code, "Continue"))
        page.get_by_label(said(code, "Your name")).fill(f"Reader of {code}")
        phone.press(said(code, "Join")).at("first").tap("Boats", "Medics", "Scouts")
        assert 20_000 < sum(sizes) < 100_000
        expect(page.locator("html")).to_have_attribute("dir", "rtl" if code == "ar" else "ltr")
        expect(page.locator("#object")).to_have_text(OBJECTION[code])
        phone.press(said(code, "Send my answer")).at("answered")

    meeting.close()
    for code, phone in phones.items():
        expect(phone.at("result").page.locator("#seat")).to_contain_text(re.compile(LETTERS[code]))
        expect(phone.heading).to_contain_text("Boats")
        assert_accessible(phone.page)
    assert len({phone.heading.inner_text() for phone in phones.values()}) == 4

    meeting.decide()
    for code, phone in phones.items():
        page, decision = phone.at("over").page, said(code, "Decision")
        page.goto(f"{site.url}/m/{meeting.id}/brief")
        expect(page.locator("html")).to_have_attribute("lang", re.compile(f"^{code[:2]}"))
        expect(page.locator("body")).to_contain_text(decision)
        assert decision in meeting.export("report.html", language=code).decode()
        assert re.search(LETTERS[code], pdf_text(meeting.export("report.pdf", language=code)))


def switch(page, code):
    page.locator("#language").select_option(code)
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_an_expert_switches_language_and_keeps_a_name_and_half_an_answer(site, new_page):
    meeting, phone = site.moderator().create(), Phone(new_page(PHONE))
    meeting.open()
    phone.page.goto(f"{site.url}/j/{meeting.code}")
    phone.page.get_by_label("Your name").fill("Hydrologist")
    switch(phone.page, "es")
    expect(phone.page.get_by_label(said("es", "Your name"))).to_have_value("Hydrologist")
    phone.press(said("es", "Join")).at("first").tap("Scouts")
    switch(phone.page, "en")
    phone.at("first").tap("Medics", "Boats").because("The bridge is down.")

    phone.page.context.set_offline(True)
    phone.page.locator("#language").select_option("ar")
    expect(phone.page.locator("#language")).to_have_value("en")
    phone.page.context.set_offline(False)
    phone.page.route("**/healthz", lambda route: route.fulfill(status=502), times=1)
    phone.page.locator("#language").select_option("ar")
    expect(phone.page.locator("#language")).to_have_value("en")
    switch(phone.page, "ar")
    phone.press(said("ar", "Send my answer")).at("answered")
    answer = phone.as_client(site).state()["answer"]
    assert (answer["ranking"], answer["reason"]) == (
        ["Scouts", "Medics", "Boats"],
        "The bridge is down.",
    )


def test_a_moderator_switches_language_and_keeps_a_new_meeting(site, new_page):
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/meetings/new")
    page.get_by_label("Question", exact=True).fill("Which two?")
    page.get_by_label("Options", exact=True).fill("Boats\nMedics\nScouts")
    page.get_by_label("How many to choose").clear()
    page.keyboard.insert_text("٢")
    page.get_by_text("Briefing, groups").click()
    page.get_by_label("Groups", exact=True).fill("Fire")
    switch(page, "zh-hans")
    page.get_by_role("button", name=said("zh-hans", "Create the meeting")).click()
    page.locator(".stage").wait_for()
    state = site.moderator().call("GET", f"/meetings/{page.url.split('/')[-1]}/state")
    assert (state["question"]["title"], state["alternatives"]) == (
        "Which two?",
        ["Boats", "Medics", "Scouts"],
    )
    assert state["settings"]["winners"] == 2
    page.goto(f"{site.url}/j/{state['code']}")
    expect(page.get_by_role("option", name="Fire")).to_be_attached()


def test_a_page_follows_the_choices_that_a_switch_of_language_kept(site, meeting, new_page):
    meeting.play([(meeting.join(), {"ranking": ["Boats"]})])
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/meetings/{meeting.id}/report")
    page.get_by_label("Their names").check()
    for code in "es", "ar":
        switch(page, code)
        expect(page.locator("#confidential")).to_be_visible()
        expect(page.locator("[name=written_in]")).to_have_value(code)
    expect(page.locator("#report body")).to_contain_text("بالأسماء")  # "By name".

    page.goto(f"{site.url}/meetings/{meeting.id}/import")
    page.locator("[value=roster]").check()
    switch(page, "en")
    expect(page.locator("[data-kind=roster]")).to_be_visible()
    page.get_by_label("Or paste cells").fill("Pilot")
    page.get_by_role("button", name="Read it").click()
    expect(page.locator("#language")).to_be_hidden()
    page.get_by_label("Or paste cells").fill("Piloto")
    switch(page, "es")
    expect(page.locator("#pasted")).to_have_value("Piloto")


def test_the_language_that_a_link_names_lasts_beyond_its_page(site, meeting, new_page):
    phone = Phone(new_page(PHONE))
    phone.page.goto(f"{site.url}/j/{meeting.code}?language=es-MX")
    phone.page.get_by_label(said("es", "Your name")).fill("Hidróloga")
    phone.press(said("es", "Join")).at("lobby").shows(OBJECTION["es"])
