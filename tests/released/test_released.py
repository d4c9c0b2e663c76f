"""What release 0.1.0 stored still opens. Facts are compared: wording may change and fields come."""

import hashlib
import json
import sqlite3
from contextlib import closing

import psycopg
import pytest

from decisions.reports.exports import EXPORTS
from tests.released.frozen import FOLDER, archive
from tests.support.clients import Expert, InMeeting, Meeting, Moderator
from tests.support.pages import visitor
from tests.support.site import Site

CHECKSUMS = {
    "docs.tar.xz": "3cc54a744fa9d7185d64e46eae17f184f5aaf7d172dd50676b028fdcfa5d0775",
    "postgresql.tar.xz": "ba10660749fc9c6e6be575f778469136bf7f121c0c826cc36dc1f9d93b5d52d2",
    "sqlite.tar.xz": "d82527025f0f257fa20b492a51c31c0ead7de5cb354356599fe0903bd6c9ab1a",
}
CHAIR, DEPUTY = "simulated chair", "simulated deputy"
ENDED = ["eventful", "paper", "archived", "cut-short"]
RUNNING = ["open", "timed", "computing", "unopened"]

# The fields that hold facts, in each kind of reply.
ROOM = "meeting alternatives descriptions updates decision"
RESULT = "round verdict leader rival backing ranking scores took_part seats consensus"
CONSOLE = "code locked settings withdrawn owner chair moderators answered pending"
OBJECTION = "seat round option text at noted"
SEAT = "seat answer entered trust dissent opinion advice standing group cluster"
ROSTER = "id name pseudonym email simulated status answer entered dissent opinion"
FLAG = "round seat flags refusal drift sinking altruism factor standing waived reason evidence"
REASON = "round seat text hidden"
ENTRY = "at who event detail"


def only(fields, reply):
    if isinstance(reply, list):
        return [only(fields, item) for item in reply]
    return reply and {field: reply[field] for field in fields.split()}


def assert_kept(now, then, place):
    """All that `then` holds is in `now`, whose objects may have more fields."""
    if isinstance(then, dict) and then:
        assert isinstance(now, dict) and then.keys() <= now.keys(), place
        for field, value in then.items():
            assert_kept(now[field], value, f"{place}.{field}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for at, value in enumerate(then):
            assert_kept(now[at], value, f"{place}[{at}]")
    else:
        assert now == (pytest.approx(then, abs=2e-6) if isinstance(then, float) else then), place


def assert_same_figures(record, released):
    assert_kept(record["panel"], released["panel"], "panel")
    if released["analysis"]:
        rounds = released["analysis"]["rounds"]
        figures = [{field: past[field] for field in past if field != "notes"} for past in rounds]
        assert_kept(record["analysis"]["rounds"], figures, "analysis.rounds")


def whole_list(meeting, path, field, **params):
    pages = range(1, meeting.call("GET", path, params=params)["pages"] + 1)
    replies = [meeting.call("GET", path, params={**params, "page": page}) for page in pages]
    return [item for reply in replies for item in reply[field]]


class Upgraded:
    """Today's server on the release's database."""

    def __init__(self, site, files):
        self.site, self.files = site, files
        self.replies = json.loads(files["replies.json"])
        self.chair = Moderator(site.url, self.replies["moderators"][CHAIR])

    def meeting(self, name, moderator=CHAIR):
        """The meeting today, and what the release said of it."""
        then, token = self.replies["meetings"][name], self.replies["moderators"][moderator]
        return Meeting(self.site.url, token, then["id"], then["code"]), then

    def seat(self, then, seat):
        return Expert(self.site.url, then["id"], seat, then["seat_tokens"][seat])

    def record(self, path):
        return json.loads(self.files[f"{path}.json"])

    def finish(self, meeting, then):
        for further in then["further_rounds"]:
            if further["number"] > (meeting.state()["round"] or {"number": 0})["number"]:
                meeting.open()
            for seat, answer in further["answers"].items():
                self.seat(then, seat).answer(answer, further["number"])
            meeting.close()
        meeting.decide()

    def imported(self, record):
        """The server recomputes a record before it takes it."""
        made = self.chair.call("POST", "/records", files={"file": ("record.json", record)})
        return Meeting(self.site.url, self.chair.token, made["id"], None)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, tmp_path_factory):
    files = archive(request.param)
    with Site(tmp_path_factory.mktemp(request.param)) as site:
        if request.param == "sqlite":
            site.data.mkdir()
            (site.data / "meetings.sqlite3").write_bytes(files["meetings.sqlite3"])
        else:
            url = request.getfixturevalue("postgres").new_database()
            with psycopg.connect(url) as database:
                database.execute(files["dump.sql"])
            site.environment["DATABASE_URL"] = url
        site.serve()
        yield Upgraded(site, files)
        assert "Traceback" not in site.output()


def assert_opens_whole(upgraded, name):
    meeting, then = upgraded.meeting(name)
    console = meeting.state()
    assert console["revision"] >= then["console"]["revision"]
    assert_kept(console, only(f"{ROOM} {CONSOLE}", then["console"]), "console")
    assert_kept(console["objections"], only(OBJECTION, then["console"]["objections"]), "objections")
    assert_kept(console["round"], only("number status kind", then["console"]["round"]), "round")
    screen = InMeeting(meeting.url, then["screen_token"], meeting.id).state()
    assert_kept(screen, only(ROOM, then["screen"]), "screen")
    for state in (console, screen):
        assert_kept(state["result"], only(RESULT, then["console"]["result"]), "result")
    for seat, state in then["seats"].items():
        if state:
            assert_kept(upgraded.seat(then, seat).state(), only(f"{ROOM} {SEAT}", state), seat)
        else:
            assert upgraded.seat(then, seat).request("GET", "/state").is_client_error
    for kept, fields, now in [
        ("roster", ROSTER, whole_list(meeting, "/seats", "seats")),
        ("removed", ROSTER, whole_list(meeting, "/seats", "seats", show="removed")),
        ("flags", FLAG, whole_list(meeting, "/flags", "flags")),
        ("reasons", REASON, whole_list(meeting, "/reasons", "reasons")),
    ]:
        assert_kept(now, only(fields, then[kept]), kept)
    record, released = meeting.record(names=True), upgraded.record(f"records/{name}-named")
    assert_same_figures(record, released)
    assert_kept(record["meeting"], released["meeting"], "meeting")


def assert_log_goes_on(meeting, then):
    oldest = whole_list(meeting, "/log", "entries")[-len(then["log"]) :]
    assert_kept(oldest, only(ENTRY, then["log"]), "log")


def test_the_frozen_files_have_not_been_made_again():
    found = {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in FOLDER.iterdir()}
    assert found == CHECKSUMS


def test_moderators_get_in_and_find_their_meetings(upgraded):
    for shelf, archived in (("listed", False), ("archived", True)):
        listed = upgraded.chair.call("GET", "/meetings", params={"archived": archived})
        now = {meeting["id"]: meeting for meeting in listed}
        for then in upgraded.replies[shelf]:
            assert_kept(now[then["id"]], only("title created_at drill imported", then), shelf)
    assert upgraded.meeting("eventful", DEPUTY)[0].request("GET", "/state").status_code == 200
    assert upgraded.meeting("paper", DEPUTY)[0].request("GET", "/state").status_code == 404

    browser = visitor(upgraded.site.url)
    browser.post("/sign-in", data={"name": CHAIR, "password": upgraded.replies["password"]})
    for then in upgraded.replies["meetings"].values():
        for page in ("", "/report"):
            assert browser.get(f"/meetings/{then['id']}{page}").status_code == 200


@pytest.mark.parametrize("name", ENDED)
def test_a_meeting_that_has_ended_opens_whole(upgraded, name):
    assert_opens_whole(upgraded, name)
    meeting, then = upgraded.meeting(name)
    assert_log_goes_on(meeting, then)
    assert meeting.call("GET", "/charts")
    assert then["console"]["decision"]["reason"] in meeting.export("report.html").decode()
    upgraded.imported(meeting.export("record.json"))


def test_an_imported_meeting_opens_whole(upgraded):
    meeting, then = upgraded.meeting("imported")
    file = upgraded.files["records/eventful-named.json"]
    assert meeting.export("record.json", names=True) == file
    assert meeting.record(names=True) == json.loads(file)
    assert hashlib.sha256(file).hexdigest().encode() in meeting.export("report.html", names=True)
    assert_same_figures(meeting.record(), json.loads(file))
    upgraded.imported(meeting.export("record.json"))
    result = only("round verdict leader backing scores", then["console"]["result"])
    assert_kept(meeting.state()["result"], result, "result")
    assert_log_goes_on(meeting, then)


@pytest.mark.parametrize("name", RUNNING)
def test_a_running_meeting_ends_with_the_figures_that_the_release_gives(upgraded, name):
    meeting, then = upgraded.meeting(name)
    # The other two move on by themselves as soon as the server starts.
    if name in ("open", "unopened"):
        assert_opens_whole(upgraded, name)
    if name == "open":
        seat = next(seat for seat, state in then["seats"].items() if state["answer"])
        repeat = {"params": {"id": "round-3"}, "body": {"abstain": True}}
        upgraded.seat(then, seat).call("PUT", "/rounds/3/answer", **repeat)
    upgraded.finish(meeting, then)
    assert_same_figures(meeting.record(), upgraded.record(f"finished/{name}"))
    assert_log_goes_on(meeting, then)
    upgraded.imported(meeting.export("record.json"))


@pytest.mark.parametrize(("name", "names"), [("eventful", True), ("imported", False)])
def test_every_export_builds(upgraded, name, names):
    meeting, _ = upgraded.meeting(name)
    made = {format: meeting.export(format, names=names) for format in EXPORTS}
    assert all(made.values())
    assert (b"Simulated hydrologist" in made["report.html"]) == names
    assert b"The shelter is still not ready." in made["report.html"]


def test_every_record_verifies_and_imports(upgraded, tmp_path):
    for path, record in upgraded.files.items():
        if path.startswith("records/"):
            assert_same_figures(upgraded.imported(record).record(names=True), json.loads(record))
    (tmp_path / "record.json").write_bytes(upgraded.files["records/eventful.json"])
    upgraded.site.run("verify", tmp_path / "record.json")


def test_the_database_can_be_restored_as_a_backup(tmp_path):
    files = archive("sqlite")
    (tmp_path / "backup").write_bytes(files["meetings.sqlite3"])
    with Site(tmp_path / "site") as site:
        site.run("restore", tmp_path / "backup")
        site.serve()
        assert_opens_whole(Upgraded(site, files), "eventful")


@pytest.mark.parametrize("readable", [True, False])
def test_an_upgrade_that_was_cut_short_is_finished_and_no_one_record_stops_it(tmp_path, readable):
    files = archive("sqlite")
    with Site(tmp_path) as site:
        site.data.mkdir()
        (database := site.data / "meetings.sqlite3").write_bytes(files["meetings.sqlite3"])
        site.run("migrate")
        with closing(sqlite3.connect(database)) as base:
            if not readable:
                with base:
                    base.execute("UPDATE decisions_importedrecord SET data = x'7b7d'")
            site.serve()
            assert base.execute("SELECT min(format) > 1 FROM decisions_result").fetchone() == (1,)
        meeting, _ = Upgraded(site, files).meeting("imported")
        assert (meeting.state()["counts"]["seats"] > 0) == readable
        assert meeting.request("GET", "/record").status_code == (200 if readable else 409)
