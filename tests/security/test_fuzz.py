"""Generated calls and socket messages find no server error.

The seeds are fixed. For a long run: FUZZ_EXAMPLES=200 FUZZ_SEED=2 pytest --timeout 0 THIS_FILE
"""

import json
import os
import random
from collections import Counter

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.support.clients import OPTIONS, Caller
from tests.support.intruders import closing_code
from tests.support.services import eventually
from tests.support.site import ROOT

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 4))
SEED = int(os.environ.get("FUZZ_SEED", 1))
CSRF = {"Cookie": f"csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
FILES = [(file.name, file.read_bytes()) for file in sorted(ROOT.glob("docs/examples/*.*"))]
ANSWERS = [
    {"ranking": ["Boats", ["Medics", "Scouts"]], "among": OPTIONS, "reason": "The road is shut."},
    {"pairs": [["Boats", "Medics", 0.7], ["Medics", "Scouts", 0.4], ["Scouts", "Boats", 0.9]]},
    {"scores": {"Boats": 8, "Medics": 3, "Scouts": 5}, "scale": [0, 10]},
    {"ratios": [["Boats", "Medics", 3]], "new": [["Scouts", "Boats", 0.2]]},
    *({"follow": 0.75}, {"hold": True, "reason": "No."}, {"abstain": True}),
]
ODD = [
    *(None, True, False, 0, 1, -1, 2, 0.5, -0.0, 5e-324, 1e15, 1e308, 2**31, 2**63, 10**400),
    *("", " ", "\0", "\u202e", "ﷺ" * 90, "%s {0} <b>", "x" * 3000, [], {}, [[]], [None], {"": {}}),
    *OPTIONS,
]


class Room:
    """A meeting in its second round, with one of everything that a route can name.

    The `others` are an imported meeting, and one in which nothing has happened.
    """

    def __init__(self, site):
        moderator = site.moderator("fuzzed")
        self.meeting = meeting = moderator.create()
        self.experts = meeting.seat(4)
        self.experts[0].call("POST", "/objections", {"text": "Mind the weir."})
        meeting.play(zip(self.experts, ANSWERS[:4], strict=True))
        job = meeting.call("POST", "/exports", {"format": "record.json"})
        imported = moderator.call("POST", "/records", files={"file": meeting.output(job).content})
        self.others = [imported["id"], moderator.create().id]
        meeting.open()
        moderator.call("POST", "/tokens")
        self.ids = {
            # Never the token that these calls are made with.
            "token_id": moderator.call("GET", "/tokens")[-1]["id"],
            "meeting_id": meeting.id,
            "seat_id": self.experts[0].id,
            "job_id": job["id"],
            "reason_id": meeting.call("GET", "/reasons")["reasons"][0]["id"],
            "objection_id": meeting.state()["objections"][0]["id"],
            "number": 2,
            "name": "ranks",
        }
        self.fields = {
            "code": meeting.code,
            "token": self.experts[1].token,
            "format": "tables.zip",
            **dict.fromkeys(("name", "option", "choice"), "Scouts"),
            "alternatives": OPTIONS,
            "time_zone": "UTC",
            "roster_of": meeting.id,
        }

    def spoilt(self):
        """Whether further calls would be refused for what the earlier ones did."""
        state = self.meeting.request("GET", "/state").json()
        self.fields["code"] = state.get("code")
        return not (
            state.get("round", {}).get("status") == "open"
            and set(OPTIONS) <= set(state["alternatives"])
            and state["counts"]["joined"] >= len(self.experts)
            and self.experts[0].request("GET", "/state").is_success
        )


def mutated(value, chance):
    """`value` with one part replaced, dropped or repeated."""
    if not value or not isinstance(value, dict | list) or chance.random() < 0.15:
        return chance.choice(ODD)
    copy = value.copy()
    place = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    roll = chance.random()
    if roll < 0.1:
        del copy[place]
    elif roll < 0.2 and isinstance(copy, list):
        copy.append(copy[place])
    else:
        copy[place] = mutated(copy[place], chance)
    return copy


def plausible(generated, room, chance):
    """Real ids and names, so that a call gets past the 404s and the first checks."""
    parts = {"query": generated.query, "media_type": generated.media_type, "body": generated.body}
    case = generated.operation.Case(path_parameters=dict(generated.path_parameters), **parts)
    for name in case.path_parameters:
        if name in room.ids and (name in ("meeting_id", "token_id") or chance.random() < 0.8):
            case.path_parameters[name] = room.ids[name]
    if "meeting_id" in case.path_parameters and chance.random() < 0.2:
        case.path_parameters["meeting_id"] = chance.choice(room.others)
    if case.path.endswith("/answer") and chance.random() < 0.7:
        case.body = chance.choice([ANSWERS[0], mutated(chance.choice(ANSWERS), chance)])
    elif isinstance(case.body, dict):
        real = {name: room.fields[name] for name in case.body if name in room.fields}
        case.body = case.body | {name: v for name, v in real.items() if chance.random() < 0.7}
        if "file" in case.body and chance.random() < 0.8:
            case.body["file"] = chance.choice(FILES)[1]
        elif case.media_type == "application/json" and chance.random() < 0.3:
            case.body = mutated(case.body, chance)
    return case


@pytest.fixture(scope="module")
def generated(site):
    """For each operation, calls that fit the spec and calls that do not."""
    spec = schemathesis.openapi.from_dict(Caller(site.url).call("GET", "/openapi.json"))

    def calls(operation):
        made = []

        @seed(SEED)
        @settings(
            max_examples=EXAMPLES,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
        def collect(case):
            made.append(case)

        collect()
        return operation, made

    return [calls(found.ok()) for found in spec.get_all_operations()]


def test_generated_calls_get_only_the_replies_that_the_spec_describes(either_site, generated):
    site, chance, statuses = either_site, random.Random(SEED), Counter()
    room = Room(site)
    with requests.Session() as session:
        session.trust_env = False
        for operation, cases in generated:
            for case in cases:
                caller = (
                    chance.choice(room.experts) if "Experts" in operation.tags else room.meeting
                )
                call = plausible(case, room, chance)
                response = call.call(site.url, session, caller.headers | CSRF)
                call.validate_response(response, checks=CHECKS)
                statuses[response.status_code] += 1
            if operation.method != "get" and room.spoilt():
                room = Room(site)
    print(len(generated), "operations:", dict(statuses))
    assert len(generated) > 60
    assert all(
        operation.definition.raw["responses"]["200"]["content"] for operation, _ in generated
    )
    assert statuses[200] > statuses.total() / 4
    assert "Traceback" not in site.output()


def test_a_job_that_comes_too_early_says_why_and_writes_no_traceback(site, meeting):
    path = f"/jobs/{meeting.call('POST', '/diagnostics')['id']}"
    assert eventually(lambda: meeting.call("GET", path)["error"]) == "No round has a result yet."
    assert "Traceback" not in site.output()


def test_the_specs_examples_of_an_answer_are_taken(meeting):
    paths = Caller(meeting.url).call("GET", "/openapi.json")["paths"]
    body = paths["/api/meetings/{meeting_id}/rounds/{number}/answer"]["put"]["requestBody"]
    expert = meeting.join()
    meeting.play([(expert, ANSWERS[0])])
    examples = body["content"]["application/json"]["examples"].values()
    assert len(examples) == 6
    meeting.play((expert, example["value"]) for example in examples)


def test_mutated_messages_are_saved_or_refused_and_their_round_computes(either_site):
    chance, kinds = random.Random(SEED), Counter()
    meeting = either_site.moderator().create()
    experts = meeting.seat(max(3, EXAMPLES // 2))
    for number in 1, 2, 3:
        meeting.open()
        for expert in experts:
            with expert.socket() as socket:
                for count in range(50):
                    message = {"type": "answer", "id": f"{number} {count}", "round": number}
                    message["answer"] = chance.choice(ANSWERS)
                    if count % 2:
                        message["answer"] = mutated(message["answer"], chance)
                    data = json.dumps(mutated(message, chance) if count % 4 == 0 else message)
                    if count % 10 == 0:
                        cut = chance.randrange(len(data))
                        data = data[:cut].encode() + chance.randbytes(2) + data[cut + 1 :].encode()
                    reply = socket.send(data)
                    kinds[reply.get("status", 200)] += 1
        meeting.close()
        # Where one of the three abstained last, the room is not shown the result.
        states = [expert.state() for expert in experts]
        assert all((state["result"] or state["withheld"])["round"] == number for state in states)
    print(dict(kinds))
    assert max(kinds) < 500
    assert min(kinds[200], kinds[422]) > kinds.total() / 5
    record = either_site.folder / "fuzzed.json"
    record.write_bytes(meeting.export("record.json"))
    either_site.run("verify", str(record))
    assert "Traceback" not in either_site.output()


@pytest.mark.parametrize(
    ("frame", "code"),
    [(b"\x81\x81\0\0\0\0\xff", 1007), (b"\x83\x80\0\0\0\0", 1002), (b"\x81\x01x", 1002)],
    ids=["text that is not UTF-8", "an unknown kind", "unmasked"],
)
def test_a_broken_frame_closes_its_socket_and_writes_no_traceback(site, meeting, frame, code):
    with meeting.join().socket() as socket:
        socket.state()
        socket.connection.socket.sendall(frame)
        assert closing_code(socket) == code
    assert "Traceback" not in site.output()
