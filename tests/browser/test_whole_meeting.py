"""The drill at the default rules, with three phones beside its simulated experts."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from decisions.simulation import drill
from lsgdm_site.rehearsal import rehearse
from tests.support.browser import PHONE
from tests.support.console import Console
from tests.support.phone import Phone

RANKINGS = {
    "Hydrologist": ("Boats", "Medics", "Scouts"),
    "Paramedic": ("Medics", "Scouts", "Boats"),
    "Drone pilot": ("Boats", "Scouts", "Medics"),
}


def test_one_later_round_gives_both_sides_and_advice_and_the_room_agrees(site, new_page):
    meeting = site.moderator().create(drill.TITLE, list(drill.OPTIONS))
    console = Console(new_page()).visit(site, meeting.id)
    phones = [Phone(new_page(PHONE)).join(site, meeting.code, name) for name in RANKINGS]
    pages, loads = [console.page, *(phone.page for phone in phones)], []
    for page in pages:
        page.wait_for_load_state()
        page.on("load", lambda page: loads.append(page.url))
    with ThreadPoolExecutor() as pool:
        simulated = rehearse(site.url, meeting.code, drill.cast(), pace=0)
        rehearsal = pool.submit(asyncio.run, simulated)
        try:
            console.joined(18).open_round(1)
            for phone, ranking in zip(phones, RANKINGS.values(), strict=True):
                phone.rank(*ranking).saved()
            assert "No agreement yet" in console.answered(18, 18).close_round(1)

            console.open_round(2)
            advised = [phone for phone in phones if phone.as_client(site).state()["advice"]]
            assert advised
            for phone in phones:
                phone.shows("For Boats").shows("For Medics")
                (phone.accept() if phone in advised else phone.keep()).saved()
            assert "agrees on Boats" in console.answered(18, 18).close_round(2)
            console.go("Analysis").chart("consensus")
            assert loads == []

            meeting.decide()
            rehearsal.result(30)
        except BaseException:
            # Without a meeting, the simulated experts go home.
            meeting.call("DELETE", "")
            raise
    expect(console.go("Meeting").stage).to_contain_text("It reaches the most people.")
    assert [page.errors for page in pages] == [[]] * 4
