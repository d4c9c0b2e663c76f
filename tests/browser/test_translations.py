"""A moderator translates their texts, and a phone and a projector follow."""

from playwright.sync_api import expect

from tests.browser.test_projector import assert_fits
from tests.support.browser import PHONE, assert_accessible
from tests.support.console import Console
from tests.support.phone import Phone

TITLE = "Which plan goes first?"
SPANISH = {TITLE: "¿Qué plan va primero?", "Boats": "Barcos", "Medics": "Médicos"}
SPANISH |= {"Scouts": "Exploradores", "The river is rising.": "El río está subiendo."}
ARABIC = {TITLE: "أي خطة تُنفَّذ أولًا؟", "Boats": "القوارب", "Medics": "المسعفون"}


def test_a_phone_and_the_projector_read_what_the_moderator_translated(site, new_page):
    meeting = site.moderator().create(briefing="The river is rising.")
    experts = meeting.seat(5)
    meeting.open()
    phone = Phone(new_page(PHONE, locale="es")).sit(site, experts[0])
    seat = phone.page.locator("#seat")
    phone.tap("Medics")
    hall = new_page()
    hall.goto(meeting.call("POST", "/screen-link")["link"])
    expect(hall.locator("#stage")).to_contain_text("Boats")
    expect(hall.get_by_label("Second language")).to_be_hidden()

    console = Console(new_page()).visit(site, meeting.id).go("Change").press("Translate")
    for code, texts in ("ar", ARABIC), ("es", SPANISH | {"Scouts": "barcos"}):
        console.dialog.get_by_label("Language", exact=True).select_option(code)
        for original, text in texts.items():
            console.dialog.get_by_role("textbox", name=original).fill(text)
    console.page.reload()
    console.dialog.get_by_role("button", name="Save", exact=True).click()
    expect(console.dialog).to_contain_text("nobody could tell them apart")
    console.accessible()
    console.dialog.get_by_role("textbox", name="Scouts").fill(SPANISH["Scouts"])
    console.submit("Save")

    def reads_only_spanish():
        assert [text for text in SPANISH if text in seat.text_content()] == []

    expect(phone.option("Médicos")).to_have_attribute("aria-pressed", "true")
    reads_only_spanish()
    phone.tap("Barcos", "Exploradores")
    seat.locator("#reason").fill("Boats")
    seat.locator("[data-key=send]").click()
    expect(seat.locator(".verdict.saved")).to_be_visible()
    expect(seat.locator(".typed").first).to_have_text("Boats")
    assert experts[0].state()["answer"]["ranking"] == ["Medics", "Boats", "Scouts"]
    experts[0].rank("Medics", "Boats", "Scouts")  # Without that reason, which is not Spanish.

    hall.get_by_label("Second language").select_option("ar")
    hall.wait_for_url("**?second=ar")
    arabic = "[lang=ar][dir=rtl]"
    expect(hall.locator(f"#title {arabic}")).to_have_text(ARABIC[TITLE])
    expect(hall.locator(f".options {arabic}")).to_have_text([ARABIC["Boats"], ARABIC["Medics"]])
    assert_fits(hall)
    for n, expert in enumerate(experts[1:]):
        expert.rank(*(["Boats", "Medics"] if n < 3 else ["Medics", "Boats"]), "Scouts")
    meeting.close()
    expect(hall.locator(".verdict .first .option-name")).to_have_text(["Boats", "Medics"])
    expect(hall.locator(f".verdict {arabic} .option-name")).to_have_count(2)
    expect(hall.locator(f".verdict {arabic}")).to_contain_text(ARABIC["Boats"])
    assert_fits(hall)
    assert_accessible(hall)
    expect(seat.locator("h1 .option-name")).to_have_text(["Barcos", "Médicos"])
    reads_only_spanish()
    meeting.open()
    expect(seat.locator(".pair").first).to_contain_text("Barcos")
    reads_only_spanish()

    console.press("Post an update").fill(What="The ford is shut.")
    console.dialog.get_by_role("textbox", name="Español").fill("El vado está cerrado.")
    console.submit("Post the update")
    expect(seat.locator(".update")).to_contain_text("El vado está cerrado.")
    meeting.decide()
    expect(hall.locator(f".choice {arabic}")).to_have_text(ARABIC["Boats"])
    expect(seat.locator("h1")).to_contain_text("Barcos")
    assert_fits(hall)
    reads_only_spanish()
    hall.get_by_label("Language", exact=True).select_option("es")
    expect(hall.locator(".choice :is(.first, .second)")).to_have_text(["Barcos", ARABIC["Boats"]])


def test_translations_outlive_a_list_that_did_not_load_and_a_lost_reply(site, meeting, new_page):
    console = Console(new_page()).visit(site, meeting.id).go("Change").press("Translate")
    page, unreached = console.page, "The server cannot be reached"
    for code, texts in ("es", SPANISH), ("ar", ARABIC):
        console.dialog.get_by_label("Language", exact=True).select_option(code)
        console.dialog.get_by_role("textbox", name="Boats").fill(texts["Boats"])
    page.route("**/translations", lambda route: route.abort(), times=1)
    page.reload()
    console.dialog.get_by_role("button", name="Save", exact=True).click()
    expect(console.dialog.locator(".problem")).to_contain_text(unreached)
    console.submit("Cancel").press("Translate")
    expect(console.dialog.locator("textarea[data-kept]")).to_have_count(2)

    page.route("**/translations", lambda route: (route.fetch(), route.abort()), times=1)
    console.press("Save")
    expect(console.dialog.locator(".problem")).to_contain_text(unreached)
    console.submit("Save")
    given = meeting.call("GET", "/translations")["translations"]
    assert given == {"es": {"Boats": SPANISH["Boats"]}, "ar": {"Boats": ARABIC["Boats"]}}
