"""A moderator and three phones, beside simulated experts, from the question to the report."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from decisions.simulation import drill
from lsgdm_site.rehearsal import rehearse
from tests.support.browser import PHONE
from tests.support.console import Console
from tests.support.pages import sign_in
from tests.support.phone import Phone

RANKINGS = {
    "Hydrologist": ("Boats", "Medics", "Scouts"),
    "Paramedic": ("Medics", "Scouts", "Boats"),
    "Drone pilot": ("Boats", "Scouts", "Medics"),
}


def watch_for_reloads(page):
    loads = []
    page.on("load", lambda page: loads.append(page.url))
    return loads


def test_a_meeting_runs_through_revision_and_focus_to_its_report(either_site, new_page):
    site, desk = either_site, new_page()
    sign_in(desk, site).goto(f"{site.url}/meetings/new")
    desk.get_by_label("Question", exact=True).fill(drill.TITLE)
    desk.get_by_label("Options", exact=True).fill("\n".join(drill.OPTIONS))
    desk.get_by_role("button", name="Create the meeting").click()
    console = Console(desk)
    expect(console.stage).to_be_visible()
    meeting_id = desk.url.split("/")[-1]

    phones = [Phone(new_page(PHONE)).join(site, console.code, name) for name in RANKINGS]
    pages = [desk, *(phone.page for phone in phones)]
    reloads = [watch_for_reloads(page) for page in pages]
    with ThreadPoolExecutor() as pool:
        simulated = rehearse(site.url, console.code, drill.cast(), pace=0)
        rehearsal = pool.submit(asyncio.run, simulated)
        try:
            console.joined(18).open_round(1)
            for phone, ranking in zip(phones, RANKINGS.values(), strict=True):
                phone.rank(*ranking).saved()
            assert "far apart" in console.answered(18, 18).close_round(1)
            console.chart("ranking")

            console.open_round(2)
            advised = [phone for phone in phones if phone.as_client(site).state()["advice"]]
            assert advised
            for phone in phones:
                (phone.accept() if phone in advised else phone.keep()).saved()
            assert "split" in console.answered(18, 18).close_round(2)

            console.open_round(3)
            for phone in phones:
                phone.at("focus").shows("Why some prefer Medics").prefer("Boats", "Medics")
                phone.send("A medic can ride in each boat.").saved()
            assert "agrees on Boats" in console.answered(18, 18).close_round(3)
            assert reloads == [[]] * 4

            console.decide("It reaches the most people before dark.")
            rehearsal.result(30)
        except BaseException:
            # Without a meeting, the simulated experts go home.
            site.moderator().call("DELETE", f"/meetings/{meeting_id}")
            raise
    expect(desk.get_by_role("main")).to_contain_text("It reaches the most people before dark.")
    expect(desk.get_by_role("heading", name="The log")).to_be_visible()
    for phone in phones:
        phone.at("over").shows("It reaches the most people before dark.")
    assert reloads[1:] == [[]] * 3
    assert [page.errors for page in pages] == [[]] * 4
