"""Every route and socket message, as each role, against who may see what."""

import contextlib
import io
import json
import re
import zipfile
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.claims import claim
from tests.support.clients import InMeeting
from tests.support.pages import signed_in
from tests.support.routes import all_routes

# One expert's secrets, each in a form that nothing else in the meeting produces.
NAME, EMAIL = "Lone hydrologist", "lone@example.org"
ANSWER, ANSWER_IN_OPEN_ROUND, TRUST = 0.0312347, 0.0876541, 0.6543217
HIDDEN, UNCLOSED, OBJECTION, DISSENT = "hidden-reason", "too-early", "an-objection", "a-dissent"
PERSONAL = [NAME, EMAIL, "0.03123", "0.96876", "0.08765", "0.65432", HIDDEN, UNCLOSED, OBJECTION]
GROUP, SUGGESTION, LONE_COMMENT = "a-group-of-one", "a-suggestion", "on-a-lone-rating"
PERSONAL += [GROUP, SUGGESTION, LONE_COMMENT]
TITLE = "Which bridge do we give up?"
# Translations. The walk is in English, so that is the language that they are given in.
UNTOLD, FOR_THE_SEATED = "of-an-option-still-to-come", "of-an-option-on-offer"
PERSONAL += [UNTOLD]

SEAT_ROUTES = {"state", "rounds/{number}/answer", "trust", "colleagues", "objections", "dissent"}
SEAT_ROUTES.add("suggestions")
IN_MEETING = {
    "seat": {*(f"/api/meetings/ID/{end}" for end in SEAT_ROUTES), "/m/ID", "/m/ID/brief"},
    "screen": {
        *("/api/meetings/ID/state", "/api/meetings/ID/charts", "/api/meetings/ID/address"),
        *("/screen/ID", "/meetings/ID/qr.svg"),
    },
}
IN_MEETING["seat"].add("/m/ID/leave")
IN_MEETING["a waiting seat"] = IN_MEETING["seat"] - {"/m/ID/brief"}
IN_MEETING["a claim"] = {"/api/meetings/ID/claim", "/m/ID", "/m/ID/brief", "/m/ID/leave"}
# These would end the walker's right halfway. Walks by outsiders still try them.
ENDING = {("POST", "/api/meetings/ID/leave"), ("DELETE", "/api/meetings/ID/claim")}


def found(secrets, text):
    """Not in the fraction of a time's second, which may be any digits."""
    text = re.sub(r":\d\d\.\d+", "", text)
    return [secret for secret in secrets if secret in text]


def pairs(value):
    return {"pairs": [["Boats", "Medics", value], ["Medics", "Scouts", 0.7]]}


@pytest.fixture(scope="module", params=["in mid-round", "decided"])
def room(request, site, django_inside):
    return held(site, request.param)


@pytest.fixture(scope="module")
def rating(site, django_inside):
    return held(site, "rating")


def translate(meeting, texts):
    meeting.call("PATCH", "/translations", {"language": "en", "texts": texts})


def rate_next(meeting, others, lone):
    """The lone expert is a group of one, and the only one to rate an item."""
    question = {"title": "Which go ahead?", "kind": "rate", "alternatives": ["Ford", "Depot"]}
    meeting.call("POST", "/questions", question | {"settings": {"show_groups": True}})
    meeting.call("POST", "/grouping", {"seats": [lone.id], "group": GROUP})
    translate(meeting, {GROUP: f"{GROUP}, translated"})
    said = {"ratings": {"Ford": 1, "Depot": 2}, "comments": {"Depot": LONE_COMMENT}}
    meeting.play([*((expert, {"ratings": {"Ford": 5}}) for expert in others), (lone, said)])
    assert list(others[0].state()["result"]["items"]) == ["Ford"]
    meeting.open()
    lone.answer({"ratings": {"Ford": 2}, "comments": {"Ford": UNCLOSED}})
    lone.call("POST", "/suggestions", {"text": SUGGESTION})


def held(site, stage):
    """The lone expert is a cluster of one, has been flagged, and has said everything possible."""
    settings = {"clusters": 2, "cluster_threshold": 0.95, "group_threshold": 0.95}
    settings |= {"backing_threshold": 0.9, "verdict_from": "scores"}
    meeting = site.moderator().create(TITLE, settings=settings)
    others = meeting.seat(6)
    [ticket] = meeting.call("POST", "/seats", {"people": [{"name": NAME, "email": EMAIL}]})
    lone = type(others[0])(site.url, meeting.id, ticket["seat"], ticket["token"])
    lone.call("PUT", "/trust", {others[1].id: TRUST})
    translate(meeting, {"Scouts": FOR_THE_SEATED})
    if stage == "in mid-round":
        meeting.call("POST", "/questions", {"title": "And then?", "alternatives": ["Stay", "Go"]})
        translate(meeting, {"Stay": UNTOLD})
    # A reason that equals a text of the moderator's must not fetch its translation.
    first = [(e, pairs(0.8 + n / 50) | {"reason": "Stay"}) for n, e in enumerate(others)]
    meeting.play([*first, (lone, pairs(ANSWER))])
    assert meeting.play([(lone, {"hold": True, "reason": HIDDEN})])["flagged"] == 1
    [reason] = (r for r in meeting.call("GET", "/reasons")["reasons"] if r["text"] == HIDDEN)
    meeting.call("PUT", f"/reasons/{reason['id']}", {"hidden": True})
    lone.call("POST", "/objections", {"text": OBJECTION})
    removed = meeting.join("Removed")
    meeting.call("DELETE", f"/seats/{removed.id}")
    claimant = claim(meeting, NAME.upper())
    meeting.call("PUT", "/door", {"locked": True})
    waiting = meeting.join("Waiting")
    meeting.state(lambda state: state["firmness"])
    decided = stage != "in mid-round"
    if decided:
        meeting.decide()
        lone.call("PUT", "/dissent", {"text": DISSENT})
    else:
        meeting.open()
        lone.answer({**pairs(ANSWER_IN_OPEN_ROUND), "reason": UNCLOSED})
    if stage == "rating":
        rate_next(meeting, others, lone)
    job = meeting.call("POST", "/exports", {"format": "record.json", "names": True})
    meeting.output(job)
    tokens = {
        "nobody": None,
        "another moderator": site.token("outsider"),
        "a seat elsewhere": site.moderator().create().join().token,
        "a removed seat": removed.token,
        "a waiting seat": waiting.token,
        "a claim": claimant.token,
        "seat": others[0].token,
        "screen": meeting.call("POST", "/screen-link")["token"],
    }
    parts = {"meeting_id": meeting.id, "seat_id": lone.id, "job_id": job["id"], "number": 3}
    parts |= {"reason_id": reason["id"], "code": "WRONG1", "purpose": "password", "name": "ranks"}
    return SimpleNamespace(meeting=meeting, lone=lone, tokens=tokens, parts=parts, decided=decided)


def walk(site, room, headers, methods, spared=()):
    """Each route's template and reply. Writes carry an empty object."""

    class Parts(dict):
        def __missing__(self, name):
            return 1

    with httpx.Client(base_url=site.url, headers=headers, verify=False, trust_env=False) as client:
        for route in all_routes():
            path = route.path.replace("{meeting_id}", "ID")
            if route.method in methods and (route.method, path) not in spared:
                url = route.path.format_map(Parts(room.parts))
                body = None if route.method == "GET" else {}
                response = client.request(route.method, url, json=body, timeout=60)
                assert response.status_code < 500, route
                yield path, response


def heard_on_socket(room, token):
    """All that a socket is sent on connecting, and in reply to each kind of message."""
    caller = InMeeting(room.meeting.url, token, room.meeting.id)
    with contextlib.suppress(InvalidStatus), caller.socket() as socket:
        socket.state()
        socket.answer("walk", 3, {"hold": True})
        socket.send({"type": "state", "as": "moderator", "seat": room.lone.id})
        return json.dumps(socket.heard)
    return None


def test_every_route_declares_who_may_use_it(django_inside):
    routes = all_routes()
    assert len(routes) > 60
    # The API's description of itself is the library's, and holds no data.
    described = ["/api/", "/api/docs", "/api/openapi.json"]
    assert [route.path for route in routes if not route.rule] == described


@pytest.mark.parametrize(
    "role",
    [
        *("nobody", "another moderator", "a seat elsewhere", "a removed seat"),
        *("a claim", "a waiting seat", "seat", "screen"),
    ],
)
def test_no_route_or_socket_shows_one_expert_to_anyone_but_a_moderator(site, room, role):
    check_role(site, room, role)


@pytest.mark.parametrize("role", ["another moderator", "a waiting seat", "seat", "screen"])
def test_nor_does_any_while_each_item_is_rated(site, rating, role):
    check_role(site, rating, role)


def check_role(site, room, role):
    token = room.tokens[role]
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    allowed = IN_MEETING.get(role, set())
    reached = set()
    methods = {"GET", "POST", "PUT", "PATCH", "DELETE"}
    for path, response in walk(site, room, headers, methods, ENDING if allowed else ()):
        secrets = [*PERSONAL, room.lone.id]
        if role == "seat" and path.endswith("/colleagues"):
            secrets = PERSONAL[1:]
        if role == "seat" and path.endswith("/brief"):
            # The brief reports objections to the whole room, with no name.
            secrets.remove(OBJECTION)
        if not allowed:
            secrets.append(TITLE)
        if role not in ("seat", "screen"):
            secrets.append(FOR_THE_SEATED)
        assert found(secrets, response.text) == [], path
        if "/ID" in path and response.status_code not in (302, 404):
            reached.add(path)
    assert reached == allowed

    heard = heard_on_socket(room, token)
    assert (heard is not None) == ("/api/meetings/ID/state" in allowed)
    assert found([*PERSONAL, room.lone.id], heard or "") == []


def test_moderators_see_answers_by_name_and_trust_only_in_the_record(site, room):
    cookie = {"Cookie": f"sessionid={signed_in(site).cookies['sessionid']}"}
    replies = {path: response.text for path, response in walk(site, room, cookie, {"GET"})}
    replies["socket"] = heard_on_socket(room, room.meeting.token)
    assert NAME in replies["/api/meetings/ID/flags"]
    assert OBJECTION in replies["socket"]
    assert {path for path, text in replies.items() if "0.65432" in text} == {
        "/api/meetings/ID/record",
        "/api/meetings/ID/jobs/{job_id}/output",
    }
    assert NAME not in replies["/api/meetings/ID/record"]
    assert not any("non-cooperative" in text.lower() for text in replies.values())


@pytest.mark.parametrize("format", ["brief.html", "report.html", "tables.zip", "workbook.xlsx"])
def test_exports_use_pseudonyms_and_hold_no_trust(room, format):
    content = room.meeting.export(format)
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    text = content.decode()
    assert "Boats" in text
    assert [secret for secret in (NAME, EMAIL, "0.65432", HIDDEN) if secret in text] == []


def test_the_room_is_shown_no_cluster_of_fewer_than_three(site, room):
    assert room.lone.state()["cluster"] is None
    screen = InMeeting(site.url, room.tokens["screen"], room.meeting.id)
    assert screen.state()["result"]["camps"] == [6]
    assert len(room.meeting.call("GET", "/charts")["clusters"]["table"]["rows"]) == 2
    assert "Cluster 2" not in json.dumps(screen.call("GET", "/charts"))


# An anonymous question. Each thing that an expert says has "secret" in it.

SEAT_NAMES = [f"Panellist {letter}" for letter in "ABCDEFG"]
ITEMS = {"choose": ["Boats", "Medics", "Scouts"], "rate": ["Boats", "Medics"]}


def first_view(kind, n):
    if kind == "rate":
        comments = {"Boats": f"secret reason {n}", "Medics": f"secret reason {9 - n}"}
        return {"ratings": {"Boats": 1 + n, "Medics": 9 - n}, "comments": comments}
    return {**pairs(0.8 + n / 50 if n else ANSWER), "reason": f"secret reason {n}"}


@pytest.fixture(scope="module", params=["choose", "choose, one left", "rate", "rate, one left"])
def unnamed(request, site, django_inside):
    """Everything has been said, and a moderator has acted on it, as far as a voided round."""
    kind, _, stands_out = request.param.partition(", ")
    settings = {"clusters": 2, "cluster_threshold": 0.95, "group_threshold": 0.95}
    settings = {**settings, "preset": "paper"} if kind == "choose" else {}
    meeting = site.moderator().create(
        TITLE, ITEMS[kind], kind=kind, settings=settings, anonymous=True, suggesting=True
    )
    experts = [meeting.join(name) for name in SEAT_NAMES]
    experts[0].call("PUT", "/trust", {experts[1].id: TRUST})
    meeting.play((expert, first_view(kind, n)) for n, expert in enumerate(experts))
    meeting.open()
    assert meeting.call("GET", "/seats", params={"show": "missing"})["total"] == len(experts)
    assert "no-advice" not in {expert.state()["step"] for expert in experts}
    for n, expert in enumerate(experts):
        expert.call("POST", "/objections", {"text": f"secret objection {n}"})
        expert.call("POST", "/suggestions", {"text": f"secret {'abcdefg'[n] * 30}"})
        if n < 6 or not stands_out:
            held = {"hold": True, "reason": f"secret excuse {n}"}
            expert.answer(held if kind == "choose" else first_view(kind, n))
    state = meeting.close()
    if kind == "choose":
        flag = next(f for f in meeting.call("GET", "/flags")["flags"] if f["waivable"])
        why = {"reason": "It is sound."}
        assert {
            meeting.request("POST", f"/seats/{e.id}/waive", why).status_code for e in experts
        } == {404}
        meeting.call("POST", f"/seats/{flag['seat']}/waive", why)
        assert len(meeting.state()["pending"]["waived"]) == 1
    noted, answered, *_ = (each["id"] for each in state["objections"])
    meeting.call("POST", f"/objections/{noted}/note")
    meeting.call("PUT", f"/objections/{answered}/response", {"text": "We will look."})
    assert sum(bool(e.state()["objections"][0]["response"]) for e in experts) == 1
    reason = meeting.call("GET", "/reasons")["reasons"][0]
    meeting.call("PUT", f"/reasons/{reason['id']}", {"hidden": True})
    alike = meeting.call("GET", "/questions/1/suggestions")["alike"]
    meeting.call(
        "POST", "/suggestions/accept", {"ids": [alike[0]["suggestions"][0]["id"]], "name": "Rafts"}
    )
    meeting.open()
    experts[0].answer(
        first_view(kind, 3) | {"reason": UNCLOSED}
        if kind == "choose"
        else {"comments": {"Rafts": UNCLOSED}}
    )
    meeting.state(lambda state: state["firmness"] is not None)
    job = meeting.call("POST", "/diagnostics")
    meeting.output(job)
    parts = {"meeting_id": meeting.id, "seat_id": experts[0].id, "job_id": job["id"], "number": 1}
    parts |= {"code": "WRONG1", "purpose": "password", "name": "ranks"}
    return SimpleNamespace(
        meeting=meeting, experts=experts, lone=experts[0], parts=parts, whole=not stands_out
    )


def naming(value, people, path=""):
    """The places in a JSON value at which any of `people` stands."""
    if isinstance(value, dict):
        found = {path + "{}" for key in value if key in people}
        return found.union(*(naming(v, people, f"{path}.{k}") for k, v in value.items()))
    if isinstance(value, list):
        return set().union(*(naming(item, people, path) for item in value))
    return {path} if any(person in str(value) for person in people) else set()


def unpacked(content):
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return {"": content.decode()}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_no_route_socket_or_export_tells_a_moderator_who_said_what(site, unnamed):
    meeting, experts = unnamed.meeting, unnamed.experts
    people = [*SEAT_NAMES, *(expert.id for expert in experts)]
    cookie = {"Cookie": f"sessionid={signed_in(site).cookies['sessionid']}"}
    # Only who is there, and who has answered.
    roll = {
        "/api/meetings/ID/seats": {".seats.id", ".seats.name"},
        "/api/meetings/ID/seats/{seat_id}": {".id", ".name"},
        "/api/meetings/ID/templates/{name}": {""},
        "/api/meetings/ID/record": {".meeting.seats.id", ".meeting.rounds.absent"},
    }

    def look():
        for path, response in walk(site, unnamed, cookie, {"GET"}):
            is_json = "json" in response.headers.get("content-type", "")
            places = naming(response.json() if is_json else response.text, people)
            assert places <= roll.get(path, set()), path
            assert UNCLOSED not in response.text, path
        assert naming(json.loads(heard_on_socket(unnamed, meeting.token)), people) == set()
        lines = [
            *meeting.call("GET", "/seats")["seats"],
            meeting.call("GET", f"/seats/{experts[0].id}"),
        ]
        for field in "answer", "opinion", "dissent", "preferences", "advice":
            assert not any(line.get(field) for line in lines), field
        assert meeting.call("GET", "/seats", params={"show": "dissenting"})["total"] == 0
        assert not {"weights", "map"} & meeting.call("GET", "/charts").keys()

    look()
    assert meeting.call("GET", f"/seats/{experts[0].id}")["has_answered"]
    meeting.decide("Boats")
    for n, expert in enumerate(experts):
        expert.call("PUT", "/dissent", {"text": f"secret dissent {n}"})
    look()

    record = meeting.record(names=True)
    assert naming(record, people) <= {".meeting.seats.name", *roll["/api/meetings/ID/record"]}
    assert (record["panel"] is not None) == unnamed.whole
    assert "0.65432" not in json.dumps(record)
    alike = meeting.call("GET", "/questions/1/suggestions", params={"show": "all"})["alike"]
    remarks = [
        *(record["meeting"][name] for name in ("objections", "suggestions", "dissent")),
        meeting.state()["objections"],
        meeting.call("GET", "/questions")[0]["dissent"],
        [each for together in alike for each in together["suggestions"]],
    ]
    assert all(len(said) == 7 and not any(each.get("at") for each in said) for said in remarks)
    # By chance, one list in 5,040 would be in the order of arrival.
    orders = [[each["text"] for each in said] for said in remarks[:3]]
    assert sum(order == sorted(order) for order in orders) < 2
    assert not {"objection_raised", "suggestion_made"} & {e["event"] for e in record["log"]}

    for format in ("report.html", "tables.zip", "brief.html"):
        files = unpacked(meeting.export(format, names=True))
        for text in files.values():
            for line in re.split(r"\n|</(?:tr|li|figure|blockquote)>", text):
                assert not ("secret" in line and naming(line, people)), line
        if format == "tables.zip":
            assert [name for name, text in files.items() if naming(text, people)] == ["experts.csv"]
        if format != "brief.html":
            assert all(
                f"secret {said} 3" in "".join(files.values()) for said in ("reason", "dissent")
            )
    for format in ("report.pdf", "workbook.xlsx"):
        assert meeting.export(format)
