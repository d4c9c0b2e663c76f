"""The floor is Safari 15.4, Chrome 93 and Firefox 98: above it all works, and below it nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, open_page
from tests.support.phone import Phone
from tests.support.site import ROOT

# tsconfig.json holds typed code to ES2022. These are what it lets through, or cannot see.
LATER = {
    "js": r"""\.(toSorted|toReversed|toSpliced|findLast\w*|groupBy|withResolvers|fromAsync|union
        |intersection|difference|isSubsetOf|isWellFormed|requestSubmit|checkVisibility|showPicker
        |\w+Popover|canParse|throwIfAborted|supportedValuesOf|randomUUID|startViewTransition)\(
        |\.(keys|values|entries)\(\)\.(map|filter|find|some|every|toArray)\(|AbortSignal\.
        |Intl\.(Segmenter|DurationFormat)|structuredClone\(|requestIdleCallback\(
        |\(\?<[=!]|\bstatic\ \{|/v[;,.)]|:has\(""",
    "css": r""":dir\(|@media[^{]*[<>]|@layer|@scope|light-dark\(|oklch\(|subgrid|&
        |[{;]\s*(translate|rotate):""",
}


@pytest.mark.parametrize("kind", LATER)
def test_nothing_depends_on_what_came_later(kind):
    files = list((ROOT / "static").rglob(f"*.{kind}"))
    found = [
        (file.name, later[0])
        for file in files
        for later in re.finditer(LATER[kind], file.read_text("utf-8"), re.VERBOSE)
    ]
    assert files and found == []


def restyle(page, known, unknown):
    """As a browser reads the stylesheet that does not know something in it."""

    def reply(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace(known, unknown))

    page.route("**/*.css", reply)


def lacks_a_method(page):
    page.add_init_script("delete Array.prototype.at")


def cannot_read_the_script(page):
    restyle(page, "accent-color", "unknown-color")
    page.route("**/*.js", lambda route: route.fulfill(content_type="text/javascript", body="#"))


@pytest.mark.parametrize("age", [lacks_a_method, cannot_read_the_script])
def test_an_old_browser_is_told_on_every_way_in_and_takes_no_seat(browser, site, meeting, age):
    [invited] = meeting.call("POST", "/seats", {"people": [{"name": "Invited"}]})
    page = open_page(browser, PHONE)
    # A claim that waits, as one made by an earlier release would.
    claimed = site.moderator().create()
    claimed.join("Namesake")
    page.goto(f"{site.url}/j/{claimed.code}")
    page.get_by_label("Your name").fill("Namesake")
    Phone(page).press("Join").press("Yes, that is me").shows("Waiting for the moderator")
    page.goto("about:blank")
    age(page)
    posted = []
    page.on("request", lambda request: "/api/" in request.url and posted.append(request.url))
    ways = ["/", f"/?code={meeting.code}", f"/j/{meeting.code}", f"/m/{claimed.id}", "/sign-in"]
    for way in [*ways, f"/enter#{invited['link'].partition('#')[2]}"]:
        page.goto(site.url + way)
        expect(page.get_by_role("heading")).to_have_text(["This browser is too old"])
        expect(page.get_by_role("button")).to_have_count(0)
    assert posted == [] and meeting.state()["counts"]["joined"] == 0
    page.context.close()


def test_the_oldest_browsers_answer_without_the_styles_that_they_lack(site, meeting, new_page):
    page = new_page(PHONE)
    restyle(page, ":has(", ":unknown(")
    meeting.open()
    Phone(page).join(site, meeting.code, "Hydrologist").rank("Medics", "Boats", "Scouts").saved()
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    assert_accessible(page)
