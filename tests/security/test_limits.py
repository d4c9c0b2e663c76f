"""The stated sizes work through a server whose memory and time are capped. More is refused."""

import io
import itertools
import json
import random
import zipfile

import pytest

from tests.support.clients import OPTIONS
from tests.support.intruders import closing_code
from tests.support.site import LSGDM, Site

MB = 2**20
# Two gigabytes of data, and two minutes of processor time for everything in this file.
CAPPED = ["sh", "-c", 'ulimit -d 2097152; ulimit -t 120; exec "$@"', "sh", *LSGDM]
FORTY = [f"Plan {number}, as the county would run it" for number in range(40)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("capped"), command=CAPPED) as capped:
        capped.serve()
        yield capped
        assert capped.webs[0].process.poll() is None
        assert "Traceback" not in capped.output()


def refusal(response):
    return response.status_code, response.json()["detail"]


def test_forty_options_with_every_pair_go_by_socket(site):
    meeting = site.moderator().create(alternatives=FORTY)
    meeting.open()
    pairs = [[a, b, 0.8] for a, b in itertools.combinations(FORTY, 2)]
    matrix = pairs + [[b, a, 0.2] for a, b, _ in pairs]
    for expert in meeting.seat(3):
        with expert.socket() as socket:
            assert socket.answer("all", 1, {"pairs": matrix})["type"] == "saved"
    expert.answer({"pairs": matrix})
    assert meeting.close()["result"]["ranking"] == [[name] for name in FORTY]


def test_a_meeting_plays_fifty_rounds_and_opens_no_more_than_a_hundred(meeting):
    first, second = meeting.seat(2)
    with first.socket() as socket:
        for number in range(1, 51):
            meeting.open()
            socket.answer(str(number), number, {"ranking": OPTIONS[:: (-1) ** number]})
            second.answer({"ranking": OPTIONS}, number)
            meeting.call("POST", f"/rounds/{number}/close")
            socket.state(lambda state, n=number: state["withheld"] == {"round": n})
    for _ in range(50):
        meeting.call("POST", f"/rounds/{meeting.open()}/void", {"reason": "Misread."})
    assert refusal(meeting.request("POST", "/rounds")) == (
        409,
        "A meeting takes at most 100 rounds.",
    )
    assert len(meeting.record()["analysis"]["rounds"]) == 50


def test_a_20_mb_upload_seats_10000_experts_and_is_computed(site):
    chance, options = random.Random(1), [f"Plan {number}" for number in range(10)]
    lines = [",".join(["expert", *options, "comment"])]
    for number in range(10_000):
        ranks = map(str, chance.sample(range(1, 11), 10))
        lines.append(",".join([f"Expert {number}", *ranks, f"note {number} " + "so " * 700]))
    data = "\n".join(lines).encode()
    assert len(data) > 20 * MB
    moderator = site.moderator()
    made = moderator.call("POST", "/uploads/meeting", files={"file": ("survey.csv", data)})
    meeting = type(moderator.create())(site.url, moderator.token, made["id"], made["code"])
    assert meeting.close()["result"]["experts"] == 10_000


def test_a_meeting_takes_20000_seats_and_no_more(meeting):
    people = [{"name": f"Expert {n}", "email": f"expert{n}@example.org"} for n in range(20_000)]
    assert len(meeting.call("POST", "/seats", {"people": people})) == 20_000
    one_more = meeting.request("POST", "/seats", {"people": people[:1]})
    assert refusal(one_more) == (409, "A meeting takes at most 20,000 seats.")


def workbook_bomb():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
        with archive.open("xl/worksheets/sheet1.xml", "w") as sheet:
            for _ in range(257):
                sheet.write(b" " * MB)
    return packed.getvalue()


FILES = {
    "large.csv": (lambda: b"x" * 65 * MB, 413, "limit of 64 MB"),
    "bomb.xlsx": (workbook_bomb, 422, "256 MB"),
    "deep.json": (lambda: b"[" * 10 * MB, 422, "nested more than 32 levels"),
}


@pytest.mark.parametrize("name", FILES)
def test_an_upload_past_a_limit_is_refused(site, name):
    content, status, cause = FILES[name]
    response = site.moderator().request(
        "POST", "/uploads/meeting", files={"file": (name, content())}
    )
    assert (response.status_code, cause in response.text) == (status, True), response.text


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"alternatives": [str(n) for n in range(51)]}, 422, "at most 50 options"),
        ({"alternatives": [0] * 1_000_000}, 422, "alternatives"),
        ({"alternatives": ["A", "B" * 201]}, 422, "the limit is 200"),
        ({"title": "x" * 501}, 422, "the limit is 500"),
        ({"briefing": "x" * 10_001}, 422, "the limit is 10000"),
        ({"briefing": "x" * 4 * MB}, 413, "limit of 4 MB"),
        (dict.fromkeys(map(str, range(100_000))), 400, "the limit is 1,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_meeting_past_a_limit_is_refused(site, change, status, cause):
    body = {"title": "Flood", "alternatives": OPTIONS, **change}
    response = site.moderator().request("POST", "/meetings", body)
    assert (response.status_code, cause in response.text) == (status, True), response.text


def test_a_message_past_a_limit_is_refused(meeting):
    expert = meeting.join()
    meeting.open()
    with expert.socket() as socket:
        long = {"ranking": OPTIONS, "reason": "x" * 2001}
        assert "the limit is 2000" in socket.answer("a", 1, long)["detail"]
        assert "at most 200" in socket.answer("a" * 201, 1, {"ranking": OPTIONS})["detail"]
        assert "32 levels" in socket.send("[" * (MB - 1))["detail"]
        socket.connection.send(json.dumps("x" * MB))
        assert closing_code(socket) == 1009
