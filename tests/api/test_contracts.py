"""What the server sends is what `decisions/contracts/` declares: no field more, and none less."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from functools import cache

import httpx
import pytest
from pydantic import TypeAdapter, ValidationError

from decisions.contracts.refusal import Done, Refused
from decisions.contracts.socket import FromServer
from decisions.method.settings import PRESETS, RULES
from tests.support.claims import browser_call, claim
from tests.support.clients import Caller, InMeeting, Meeting
from tests.support.pages import PASSWORD, signed_in
from tests.support.routes import all_routes
from tests.support.site import ROOT, Site

JSON = "application/json"
RANKS = "name,Boats,Medics,Scouts\nCrew 1,1,2,3\nCrew 2,2,1,3\n"
adapter = cache(TypeAdapter)


def faults(declared, value):
    """Of a union, only those of the member that comes closest."""
    try:
        adapter(declared).validate_json(json.dumps(value), strict=True, extra="forbid")
    except ValidationError as error:
        found = [(fault["loc"], fault["msg"]) for fault in error.errors()]
        return closest(found)
    return []


def closest(found, depth=0):
    branches = defaultdict(list)
    for place, problem in found:
        branches[place[depth] if depth < len(place) else None].append((place, problem))
    narrowed = [closest(b, depth + 1) if step is not None else b for step, b in branches.items()]
    if all(isinstance(step, str) and step[0].isupper() for step in branches):
        return min(narrowed, key=len)
    return [fault for branch in narrowed for fault in branch]


@pytest.fixture
def routes(django_inside):
    return [route for route in all_routes() if route.operation]


@pytest.fixture
def own_site(tmp_path):
    """Whose first moderator, the only one who may reset a password, is known."""
    with Site(tmp_path, EMAIL_URL=f"filemail:///{tmp_path / 'mail'}") as site:
        site.serve()
        yield site
        assert "Traceback" not in site.output()


@pytest.fixture
def responses(monkeypatch):
    """Every response that any of the tests' clients gets."""
    send, got = httpx.Client.send, []

    def kept(*arguments, **options):
        got.append(response := send(*arguments, **options))
        return response

    monkeypatch.setattr(httpx.Client, "send", kept)
    return got


def upload(caller, kind, text, name="file.csv", **fields):
    return caller.request("POST", f"/uploads/{kind}", files={"file": (name, text)}, data=fields)


def use_accounts(site):
    signed_in(site)
    moderator = site.moderator()
    token = moderator.call("POST", "/moderators/invitations")["link"].partition("#")[2]
    moderator.call("POST", "/welcome/check", {"token": token})
    browser_call(site.url, "/welcome", {"token": token, "name": "deputy", "password": PASSWORD})
    moderator.call("POST", "/moderators/password-links", {"name": "deputy"})
    moderator.call("POST", "/tokens")


def use_uploads(moderator):
    upload(moderator, "items", "Roads:\nClose the ford", "items.txt")
    moderator.call("POST", "/questions/check", {"title": "", "kind": "rate"})
    upload(moderator, "options", "Boats\nMedics", "options.txt")
    upload(moderator, "meeting", (ROOT / "docs/examples/survey.csv").read_text(), preview=True)
    made = upload(moderator, "meeting", RANKS).json()
    meeting = Meeting(moderator.url, moderator.token, made["id"], made["code"])
    upload(meeting, "opinions", RANKS, preview=True)
    assert upload(meeting, "opinions", RANKS.replace("Boats", "Rafts")).json()["unmatched"]
    flood = (ROOT / "docs/examples/flood.json").read_text()
    assert upload(meeting, "opinions", flood, "flood.json").json()["candidates"]
    upload(meeting, "trust", "from,to,trust\nCrew 1,Crew 2,0.9")
    upload(meeting, "roster", "name,email\nCrew 3,crew@example.org")
    upload(meeting, "options", "Boats\nDrones", "options.txt")
    assert meeting.close()["withheld"]
    meeting.call("POST", "/questions", {"title": "And then?"})


def hold_eventful_meeting(moderator, look):
    """`look` is called at each step, with the meeting and one caller for each role."""
    settings = {"clusters": 2, "cluster_threshold": 0.95, "group_threshold": 0.95}
    meeting = moderator.create(settings=settings, briefing="The river is rising.")
    experts = meeting.seat(8)
    link = meeting.call("POST", "/screen-link")
    browser_call(meeting.url, "/enter", {"token": link["token"]})
    meeting.call("POST", "/seats", {"people": [{"name": "Crew 1", "email": "c@example.org"}]})
    [invited] = meeting.call("POST", "/invitations")
    meeting.call("POST", f"/seats/{invited['seat']}/reissue")
    claim(meeting, "Expert 1").call("GET", "/claim")
    double = meeting.join("Expert 2")
    taken = {"code": meeting.code, "name": "Expert 3", "unless_taken": True}
    assert Caller(meeting.url).request("POST", "/join", taken).json()["name_taken"]
    meeting.call("PUT", "/door", {"locked": True})
    screen = InMeeting(meeting.url, link["token"], meeting.id)
    callers = [meeting, screen, experts[0], experts[-1], meeting.join("Waiting")]
    for expert in experts:
        expert.call("PUT", "/trust", {other.id: 0.7 for other in experts if other is not expert})
    look(meeting, callers)

    meeting.open(seconds=600)
    meeting.call("POST", "/reminders")
    meeting.call("POST", "/mail/retry")
    loop = [["Boats", "Medics", 0.9], ["Medics", "Scouts", 0.9], ["Scouts", "Boats", 0.6]]
    experts[0].answer({"pairs": loop, "reason": "The road is shut."})
    experts[1].answer({"scores": {"Boats": 9, "Medics": 3, "Scouts": 1}, "scale": [0, 10]})
    experts[2].answer({"ratios": [["Boats", "Medics", 5], ["Medics", "Scouts", 2]]})
    experts[3].rank("Boats", ["Medics", "Scouts"])
    for expert in experts[4:]:
        expert.rank("Medics", "Scouts", "Boats", reason="The water is too fast.")
    experts[0].call("POST", "/objections", {"text": "Mind the weir.", "option": "Boats"})
    objection = meeting.state()["objections"][0]["id"]
    meeting.call("PUT", f"/objections/{objection}/response", {"text": "It is boomed off."})
    meeting.call("PUT", "/questions/1/suggesting", {"suggesting": True})
    experts[0].call("POST", "/suggestions", {"text": "Rafts"})
    look(meeting, callers)
    meeting.close()
    meeting.call("POST", "/merge", {"seats": [experts[1].id, double.id]})

    meeting.open()
    for n, expert in enumerate(experts):
        expert.answer({"follow": 1.5} if n % 2 else {"hold": True, "reason": "I am sure."})
    look(meeting, callers)
    assert meeting.close()["flagged"]
    meeting.state(lambda state: state["firmness"])
    look(meeting, callers)

    meeting.open()
    experts[0].answer({"abstain": True})
    meeting.call("POST", "/rounds/3/void", {"reason": "The question was misread."})
    meeting.call("POST", "/updates", {"text": "The bridge is closed."})
    meeting.call("POST", "/options", {"name": "Drones"})
    meeting.call("PATCH", "/translations", {"language": "en", "texts": {"Drones": "Small craft"}})
    meeting.call("POST", "/options/rename", {"name": "Scouts", "to": "Patrols"})
    assert meeting.request("PATCH", "/settings", {"quorum": 2}).json()["labelled"]
    meeting.call("POST", "/code")
    look(meeting, callers)

    meeting.open()
    experts[0].answer({"hold": True, "new": [["Drones", "Boats", 0.4]]})
    meeting.decide()
    experts[0].call("PUT", "/dissent", {"text": "It is too late."})
    meeting.call("POST", "/addenda", {"text": "Everyone was reached."})
    assert meeting.closed()["overtaken"]
    meeting.output(meeting.call("POST", "/diagnostics"))
    look(meeting, callers)
    imported = moderator.call("POST", "/records", files={"file": meeting.export("record.json")})
    copy = Meeting(meeting.url, meeting.token, imported["id"], None)
    look(copy, [copy])


def test_every_route_declares_its_reply(routes):
    from decisions.api.description import replies

    assert len(routes) > 70
    for route in routes:
        for declared in replies(route.operation).values():
            assert not re.search(r"\b(Any|object|HttpResponse)\b", repr(declared)), route.path


def test_replies_and_messages_are_exactly_as_declared(own_site, routes, responses):
    from decisions.api.description import replies

    site, heard = own_site, []

    def look(meeting, callers):
        seat = meeting.call("GET", "/seats")["seats"][1]["id"]
        parts = defaultdict(lambda: 1, meeting_id=meeting.id, seat_id=seat, name="ranks")
        for caller in callers:
            for route in routes:
                if route.method == "GET":
                    caller.http.get(site.url + route.path.format_map(parts))
            with caller.socket() as socket:
                number = (socket.state()["round"] or {}).get("number", 1)
                socket.answer("again", number, caller.state().get("answer"))
            heard.extend(socket.heard)

    use_accounts(site)
    use_uploads(site.moderator())
    hold_eventful_meeting(site.moderator(), look)

    found, answered = set(), set()
    patterns = {route: re.compile(re.sub(r"\{\w+\}", "[^/]+", route.path)) for route in routes}
    for response in responses:
        method, path = response.request.method, response.request.url.path
        if not path.startswith("/api/"):
            continue
        [route] = [r for r in routes if r.method == method and patterns[r].fullmatch(path)]
        declared = replies(route.operation) if response.is_success else {JSON: Refused}
        if response.headers["Content-Type"].startswith(JSON):
            reply = response.json()
            # The record declares only those details of its log that a file must be checked for.
            for entry in reply.get("log", ()) if isinstance(reply, dict) else ():
                entry["detail"] = {}
            found.update((route.path, *fault) for fault in faults(declared[JSON], reply))
        else:
            assert "*/*" in declared, route.path
        if response.is_success:
            answered.add(route)
    found.update(("socket", *fault) for message in heard for fault in faults(FromServer, message))
    assert not found, "\n".join(map(str, sorted(found, key=str)[:40]))

    with_content = {route for route in routes if replies(route.operation) != {JSON: Done}}
    assert [route[:2] for route in with_content - answered] == []
    assert {message["type"] for message in heard} >= {"state", "saved", "error"}


def test_openapi_describes_each_setting_from_its_row_and_keeps_inherited_meanings(site):
    schemas = Caller(site.url).call("GET", "/openapi.json")["components"]["schemas"]
    described = schemas["ChooseSettings"]["properties"]
    assert described.keys() == {*PRESETS["default"].as_json(), "preset", "criteria", "scale"}
    assert all(str(rule.meaning) in described[name]["description"] for name, rule in RULES.items())
    assert "cannot_judge" in schemas["RateSettings"]["properties"]
    assert "only grows" in schemas["ChooseSeatState"]["properties"]["revision"]["description"]
    assert [name for name in schemas if "__" in name] == [], "two declarations share a name"


def test_the_declarations_do_not_slow_a_command_by_loading_pydantic():
    code = "import sys, decisions.contracts.socket; sys.exit('pydantic' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_analysing_a_plain_table_loads_no_record_and_no_pydantic(tmp_path):
    table = tmp_path / "ranks.csv"
    table.write_text("expert,A,B,C\ne1,1,2,3\ne2,2,1,3\ne3,3,1,2\n")
    command = [sys.executable, "-X", "importtime", "manage.py", "analyse", table]
    loaded = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stderr
    assert "decisions.formats.read" in loaded
    assert [name for name in ("record_schema", "pydantic") if name in loaded] == []
