"""The expert's routes, without a browser."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from tests.support.pages import signed_in


def get(site, path, expert=None):
    cookies = {f"seat_{expert.meeting_id}": expert.token} if expert else {}
    return httpx.get(site.url + path, cookies=cookies, timeout=60, verify=False, trust_env=False)


def decided(meeting, count=3):
    experts = [meeting.join(f"Hydrologist {number}") for number in range(count)]
    meeting.play((expert, {"ranking": ["Boats"]}) for expert in experts)
    meeting.decide()
    return experts


def test_the_front_page_leads_back_to_a_seat_or_to_a_moderators_meetings(site, meeting):
    assert f'href="/m/{meeting.id}"' in get(site, "/", meeting.join()).text
    assert 'href="/meetings"' not in get(site, "/").text
    assert 'href="/meetings"' in signed_in(site).get("/").text


def test_the_code_of_a_decided_meeting_says_that_it_has_ended(site, meeting):
    expert, *_ = decided(meeting)
    assert "That meeting has ended" in get(site, f"/j/{meeting.code}").text
    assert f'href="/m/{meeting.id}"' in get(site, f"/j/{meeting.code}", expert).text


def test_the_page_for_joining_follows_each_change(site, meeting):
    def page():
        return get(site, f"/j/{meeting.code}").text

    anonymous = {"title": "Go?", "alternatives": ["Yes", "No"], "anonymous": True}
    for change, shown in (
        (("PATCH", "", {"title": "Which road?"}), "Which road?"),
        (("PUT", "/groups", {"groups": ["Fire crews"]}), "Fire crews"),
        (("POST", "/questions", anonymous), "That is for the current question."),
    ):
        assert shown not in page()
        meeting.call(*change)
        assert shown in page()
    meeting.code = meeting.call("POST", "/code")["code"]
    assert f'data-code="{meeting.code}"' in page()


def test_each_seats_page_holds_its_own_state_as_text(site, meeting):
    experts = [meeting.join(f"</script><!-- {number}") for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        pages = pool.map(lambda expert: get(site, f"/m/{meeting.id}", expert).text, experts)
    for expert, page in zip(experts, pages, strict=True):
        [own] = re.findall(r'id="own">([^<]*)</script>', page)
        assert json.loads(own) == {"state": expert.state(), "doubles": []}


def test_the_brief_is_for_admitted_seats_once_there_is_a_decision(site, meeting):
    path, early = f"/m/{meeting.id}/brief", meeting.join()
    assert "There is no brief yet" in get(site, path, early).text
    meeting.call("PUT", "/door", {"locked": True})
    removed, waiting = meeting.seat(2)
    meeting.call("DELETE", f"/seats/{removed.id}")
    meeting.play([(early, {"ranking": ["Boats"]})])
    meeting.decide()
    assert "It reaches the most people." in get(site, path, early).text
    assert [get(site, path, who).status_code for who in (None, removed, waiting)] == [404] * 3


def test_a_whole_room_costs_one_build_and_a_dissenter_sees_their_own(
    meeting, django_inside, monkeypatch
):
    from decisions.models import Meeting, Seat
    from experts import briefs

    experts = decided(meeting)
    meeting.state(lambda state: state["firmness"])
    builds, to_html = [], briefs.to_html
    monkeypatch.setattr(briefs, "to_html", lambda of: builds.append(of) or to_html(of))

    def reader(expert):
        return Meeting.current(meeting.id), Seat.objects.get(pk=expert.id)

    readers = [reader(expert) for expert in experts] * 4
    with ThreadPoolExecutor(len(readers)) as pool:
        list(pool.map(lambda who: briefs.brief_of(*who), readers))
    page = briefs.brief_of(*reader(experts[0]))
    assert len(builds) == 1
    assert b"recorded dissent" not in page
    assert b"Hydrologist" not in page

    experts[0].call("PUT", "/dissent", {"text": "Too slow."})
    assert b"1 expert recorded dissent" in briefs.brief_of(*reader(experts[0]))


def test_nothing_that_a_phone_loads_needs_a_browser_newer_than_safari_15_4():
    static = Path(__file__).parents[2] / "static"
    files = [*static.glob("js/expert/*.js")]
    for file in files:
        imported = re.findall(r'from "(\..*?)"', file.read_text())
        files += {(file.parent / name).resolve() for name in imported}.difference(files)
    files += [static / f"css/{name}.css" for name in ("expert", "rating", "distribution")]
    newer = r"\.(?:toSorted|toReversed|toSpliced|groupBy|withResolvers)\(|\(\?<[=!]|color-mix"
    assert static / "js/shared/labels.js" in files
    assert [file.name for file in files if re.search(newer, file.read_text())] == []
