"""A moderator's own texts in further languages."""

import html
import json
import re

import httpx
import pytest

from decisions.reports.record import different_figure, first_difference, read_record
from decisions.reports.translated import for_reader
from decisions.words import speaking
from tests.support.clients import InMeeting, Meeting

TITLE = "Which plan goes first?"
SPANISH = {TITLE: "¿Qué plan va primero?", "Boats": "Barcos", "Medics": "Médicos"}
IN_SPANISH = {"Accept-Language": "es"}


def translate(meeting, texts, language="es", **options):
    return meeting.request(
        "PATCH", "/translations", {"language": language, "texts": texts}, **options
    )


def in_spanish(caller, path="/state"):
    return caller.call("GET", path, headers=IN_SPANISH)


def refusal(response, status=422):
    assert response.status_code == status, response.text
    return response.json()["detail"]


def test_each_reader_gets_their_own_language_and_names_stay_the_originals(meeting):
    experts = meeting.seat(3)
    with experts[0].socket(additional_headers=experts[0].headers | IN_SPANISH) as socket:
        assert socket.state()["translations"] == {}
        assert translate(meeting, SPANISH).is_success
        assert socket.state()["translations"] == SPANISH
        body = {"text": "The ford is shut.", "translations": {"es": "El vado está cerrado."}}
        meeting.call("POST", "/updates", body)
        first_heard = socket.state(lambda state: state["updates"])
        assert first_heard["translations"]["The ford is shut."] == "El vado está cerrado."
    meeting.play((e, {"ranking": ["Boats", "Medics"], "reason": "Medics"}) for e in experts)
    meeting.state(lambda state: state["firmness"])

    for caller in experts[0], meeting:
        state = in_spanish(caller)
        assert state["alternatives"] == ["Boats", "Medics", "Scouts"]
        assert state["result"]["leader"] == "Boats"
        assert re.findall("Barcos|Boats", state["result"]["headline"]) == ["Barcos"] * 2
        assert "Medics" in state["reasons"][0]["texts"]
        assert (caller.state()["translations"], state["languages"]) == ({}, ["es"])
        assert "Barcos" not in json.dumps(caller.state())
    assert "Barcos" in in_spanish(meeting)["firmness"][0]
    assert "Barcos" in in_spanish(meeting, "/insight")["sentences"][0]
    charts = json.dumps(in_spanish(meeting, "/charts"))
    assert ("Barcos" in charts, "Boats" in charts) == (True, False)
    assert "Barcos" not in json.dumps(meeting.call("GET", "/charts"))

    translate(meeting, {"Boats": "Las lanchas del parque de bomberos del norte", "Medics": ""})
    assert in_spanish(experts[0])["short_labels"][:2] == ["Las lanchas del parque de…", "Medics"]
    assert "lanchas" in json.dumps(in_spanish(meeting, "/charts"))
    meeting.call("POST", "/options/rename", {"name": "Boats", "to": "Rafts"})
    assert "lanchas" not in in_spanish(experts[0])["result"]["headline"]
    assert list(meeting.record()["meeting"]["translations"]["es"]) == ["The ford is shut.", TITLE]
    logged = [e["detail"] for e in meeting.record()["log"] if e["event"] == "texts_translated"]
    assert logged[0] == {"language": "es", "count": 3, "translations": SPANISH}
    assert "“Boats” reads “Barcos”" in json.dumps(meeting.call("GET", "/log"), ensure_ascii=False)


def test_what_could_mislead_is_refused_and_nothing_is_stored(site):
    criteria = [{"name": "Cost"}, {"name": "Speed"}]
    meeting = site.moderator().create(groups=["Fire", "Police"], criteria=criteria)
    seat = meeting.join()
    for alike in (
        {"Boats": "Equipo", "Medics": " equipo "},
        {"Boats": "Medics"},
        {"Cost": "Speed"},
        {"Fire": "Police"},
    ):
        assert "could tell them apart" in refusal(translate(meeting, alike))
    assert "201 characters; the limit is 200" in refusal(translate(meeting, {"Boats": "x" * 201}))
    assert "limit is 100" in refusal(translate(meeting, {"Fire": "x" * 101}))
    assert "no text 'Rafts'" in refusal(translate(meeting, SPANISH | {"Rafts": "Balsas"}), 409)
    assert "language must be" in refusal(translate(meeting, SPANISH, "tlh"))
    too_long = {"text": "News", "translations": {"es": "x" * 2001}}
    assert "limit is 2000" in refusal(meeting.request("POST", "/updates", too_long))
    assert (meeting.state()["languages"], meeting.state()["updates"]) == ([], [])

    seen = {"headers": {"Seen-Revision": str(meeting.state()["revision"])}}
    assert translate(meeting, {"Boats": " Bar\u202ecos\n", "Fire": "Bomberos"}, **seen).is_success
    assert translate(meeting, {"Medics": "Médicos"}, **seen).is_success
    assert translate(meeting, {"Boats": "Lanchas"}, **seen).json()["stale"]
    assert in_spanish(seat)["translations"] == {"Boats": "Barcos", "Medics": "Médicos"}
    for path, body in (
        ("/options", {"name": "barcos"}),
        ("/options/rename", {"name": "Scouts", "to": "Barcos"}),
        ("/questions", {"title": "Next?", "alternatives": ["Boats", "Barcos"]}),
        ("/grouping", {"seats": [seat.id], "group": "Bomberos"}),
    ):
        assert "could tell them apart" in refusal(meeting.request("POST", path, body))


def test_the_join_page_is_translated_and_a_template_brings_what_still_applies(site):
    moderator = site.moderator()
    past = moderator.create(groups=["Fire"])
    translate(past, SPANISH | {"Fire": "Bomberos"})
    made = moderator.call(
        "POST", "/meetings", {"template": past.id, "alternatives": ["Boats", "Drones"]}
    )
    listed = moderator.call("GET", f"/meetings/{made['id']}/translations")
    assert listed["translations"] == {
        "es": {TITLE: SPANISH[TITLE], "Boats": "Barcos", "Fire": "Bomberos"}
    }
    page = httpx.get(f"{site.url}/j/{made['code']}", headers=IN_SPANISH, trust_env=False).text
    assert (SPANISH[TITLE] in page, TITLE in page) == (True, False)
    assert re.search(r'<option value="Fire"[^>]*>Bomberos<', page)


@pytest.fixture(scope="module")
def held(site):
    """Every sort of text has "orig" in it, and is translated with "trad" in its place."""
    names = ["orig boats", "orig medics", "high"]
    criteria = [{"name": "orig cost"}, {"name": "orig speed"}]
    meeting = site.moderator().create(
        "orig title",
        names,
        descriptions={names[0]: "orig description"},
        criteria=criteria,
        briefing="orig briefing",
        groups=["orig fire", "orig police"],
    )
    rating = {"title": "orig next", "kind": "rate", "alternatives": ["orig ford", "orig depot"]}
    rating |= {"scale": [1, 2], "settings": {"labels": ["orig no", "orig yes"]}}
    meeting.call("POST", "/questions", rating | {"sections": {"orig ford": "orig roads"}})
    experts = [
        meeting.join(f"E{n}", group=f"orig {'fire' if n < 4 else 'police'}") for n in range(7)
    ]

    def view(n):
        scores = dict(zip(names, [5, 3, 1] if n < 4 else [1, 5, 2 + n % 2], strict=True))
        rated = {"orig cost": scores, "orig speed": scores | {"high": 1 + n % 5}}
        return {"criteria": rated, "scale": [1, 5], "reason": "Why", "about": {"for": names[0]}}

    meeting.play((expert, view(n)) for n, expert in enumerate(experts))
    meeting.call("POST", "/updates", {"text": "orig update"})
    meeting.play((expert, {"pairs": [[*names[:2], 0.8]]}) for expert in experts[:6])
    meeting.open()
    experts[0].rank(*names)
    meeting.call("POST", "/rounds/3/void", {"reason": "Too soon."})
    experts[0].call("POST", "/objections", {"text": "high", "option": names[1]})
    action = {"what": "orig what", "owner": "orig owner", "time": "orig time"}
    decision = {"choice": names[0], "reason": "orig reason", "review": "orig review"}
    meeting.call("POST", "/decision", decision | {"actions": [action]})
    said = {"ratings": {"orig ford": 2, "orig depot": 1}, "comments": {"orig ford": "Deep"}}
    meeting.play((expert, said) for expert in experts)
    meeting.decide("orig own words", "orig reason")
    texts = [each["text"] for each in meeting.call("GET", "/translations")["texts"]]
    given = {text: text.replace("orig", "trad") for text in texts} | {"high": "trad alto"}
    assert translate(meeting, given).is_success
    return meeting, experts


def test_reports_name_everything_in_the_readers_language_but_what_experts_typed(site, held):
    meeting, experts = held
    file = meeting.export("record.json")
    record = read_record(file)
    assert first_difference(record) is None
    with speaking("es"):
        told = for_reader(record)
    # Whichever name was missed, in the answers or the figures, the two would not agree.
    assert different_figure(told) is None
    assert "orig" not in json.dumps([told["panel"], told["other_questions"][0]["panel"]])
    assert told["other_questions"][0]["meeting"]["objections"][0]["text"] == "high"

    imported = site.moderator().call("POST", "/records", files={"file": file})
    copy = Meeting(site.url, meeting.token, imported["id"], None)
    assert in_spanish(copy)["translations"]["orig ford"] == "trad ford"
    assert "read-only" in refusal(translate(copy, {"orig ford": "Vado"}), 409)
    seat = InMeeting(site.url, experts[0].token, meeting.id)
    brief = seat.http.get(f"{site.url}/m/{meeting.id}/brief", headers=IN_SPANISH).text
    for page in brief, copy.export("report.html", language="es").decode():
        lines = re.split(r"</(?:tr|li|p)>", html.unescape(page))
        # Only the log's entry about the translations pairs them with their originals.
        assert len([line for line in lines if re.search(r"\borig ", line)]) == (page != brief)
        assert "trad own words" in page
    assert b"trad own words" not in meeting.export("brief.html")
