"""What each release stored still opens. Facts are compared: wording may change and fields come."""

import hashlib
import json
import sqlite3
from contextlib import closing
from itertools import product

import psycopg
import pytest

from decisions.reports.exports import EXPORTS
from tests.released.frozen import (
    CHAIR,
    CHECKSUMS,
    DATABASES,
    DEPUTY,
    RELEASES,
    archive,
    checksums,
    imported_file,
    lists,
    whole_list,
)
from tests.support.clients import Expert, InMeeting, Meeting, Moderator
from tests.support.mail import mailbox, token_in
from tests.support.pages import visitor
from tests.support.site import Site

# The fields that hold facts, in each kind of reply. An earlier release lacks some.
ROOM = (
    "meeting question agenda anonymous suggesting alternatives descriptions renamed languages "
    "updates decision doubtful_seats withheld"
)
ROUND = "number status kind lapsed voided added focus judging winners criteria scale asks sections"
RESULT = (
    "round kind verdict leader rival backing recommended ranking scores took_part seats quorate "
    "next_round decide experts consensus consensus_if_followed camps leaders duels criteria items"
)
CONSOLE = (
    "code locked settings withdrawn owner chair moderators answered pending flagged "
    "waiting_suggestions reworded by_group"
)
OBJECTION = "seat round option text at noted response"
SEAT = (
    "seat answer entered trust dissent opinion advice standing group cluster unjudged "
    "dissents suggestions ratings remaining last"
)
ROSTER = "id name pseudonym email group simulated status merged answer entered dissent opinion"
FLAG = "round seat flags refusal drift sinking altruism factor standing waived reason evidence"
LISTS = {"roster": ROSTER, "removed": ROSTER, "flags": FLAG, "reasons": "round seat text hidden"}
ENTRY = "at who event detail"


def only(fields, reply):
    if isinstance(reply, list):
        return [only(fields, item) for item in reply]
    return reply and {field: reply[field] for field in fields.split() if field in reply}


def unworded(part):
    if isinstance(part, dict):
        return {field: unworded(part[field]) for field in part.keys() - {"notes", "sentences"}}
    return list(map(unworded, part)) if isinstance(part, list) else part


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
        assert_kept(record["analysis"], unworded(released["analysis"]), "analysis")
    others = (each.get("other_questions", ()) for each in (record, released))
    for now, then in zip(*others, strict=True):
        assert_same_figures(now, then)


def stage(then):
    if then["console"]["imported"]:
        return "imported"
    return "ended" if then["console"]["decision"] else "running"


class Upgraded:
    """Today's server on the release's database."""

    def __init__(self, site, files, box=None):
        self.site, self.files, self.box = site, files, box
        self.replies = json.loads(files["replies.json"])
        self.chair = Moderator(site.url, self.replies["moderators"][CHAIR])

    def meeting(self, name, moderator=CHAIR):
        """The meeting today, and what the release said of it."""
        then, token = self.replies["meetings"][name], self.replies["moderators"][moderator]
        return Meeting(self.site.url, token, then["id"], then["code"]), then

    def meetings(self, *stages):
        """The name of each that was left at one of these stages, and `meeting` of it."""
        names = [name for name, then in self.replies["meetings"].items() if stage(then) in stages]
        assert names
        return [(name, *self.meeting(name)) for name in names]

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


@pytest.fixture(scope="module", params=list(product(DATABASES, RELEASES)), ids="-".join)
def upgraded(request, tmp_path_factory):
    files = archive(*request.param)
    with mailbox() as box, Site(tmp_path_factory.mktemp("released"), EMAIL_URL=box.url) as site:
        if "meetings.sqlite3" in files:
            site.data.mkdir()
            (site.data / "meetings.sqlite3").write_bytes(files["meetings.sqlite3"])
        else:
            url = request.getfixturevalue("postgres").new_database()
            with psycopg.connect(url) as database:
                database.execute(files["dump.sql"])
            site.environment["DATABASE_URL"] = url
        site.serve()
        yield Upgraded(site, files, box)
        assert "Traceback" not in site.output()


def assert_same_room(now, then, fields, place):
    assert_kept(now, only(f"{ROOM} {fields}", then), place)
    for part, facts in (("round", ROUND), ("result", RESULT)):
        assert_kept(now[part], only(facts, then[part]), f"{place}.{part}")


def assert_same_lists(meeting, then):
    for name, now in lists(meeting).items():
        assert_kept(now, only(LISTS[name], then[name]), name)
    for path, reply in then.get("beside_rounds", {}).items():
        assert_kept(meeting.call("GET", path), reply, path)


def assert_queued_mail_goes(upgraded, then):
    for seat in then["roster"]:
        if seat["email"] == "pilot@example.org" and seat.get("mail"):
            [reminder] = upgraded.box.to(seat["email"], 1)
            holder = Expert(upgraded.site.url, then["id"], None, token_in(reminder))
            assert holder.state()["seat"]["id"] == seat["id"]


def assert_repeats_change_nothing(meeting, then):
    for repeat in then.get("repeats", ()):
        sender = InMeeting(meeting.url, repeat["token"], meeting.id)
        assert sender.request(**repeat["request"]).status_code == repeat["status"], repeat


def assert_opens_whole(upgraded, name):
    meeting, then = upgraded.meeting(name)
    assert_repeats_change_nothing(meeting, then)
    console = meeting.state()
    assert console["revision"] >= then["console"]["revision"]
    assert_same_room(console, then["console"], CONSOLE, "console")
    assert_kept(console["objections"], only(OBJECTION, then["console"]["objections"]), "objections")
    screen = InMeeting(meeting.url, then["screen_token"], meeting.id).state()
    assert_same_room(screen, then["screen"], "answered", "screen")
    for seat, state in then["seats"].items():
        if state:
            assert_same_room(upgraded.seat(then, seat).state(), state, SEAT, seat)
        else:
            assert upgraded.seat(then, seat).request("GET", "/state").is_client_error
    assert_same_lists(meeting, then)
    if "namesakes" in then:
        now = meeting.call("GET", "/namesakes")
        assert_kept(
            now["claims"], only("id name at contested", then["namesakes"]["claims"]), "claims"
        )
        assert_kept(now["doubles"], only(ROSTER, then["namesakes"]["doubles"]), "doubles")
    record, released = meeting.record(names=True), upgraded.record(f"records/{name}-named")
    assert_same_figures(record, released)
    assert_kept(record["meeting"], released["meeting"], "meeting")


def assert_log_goes_on(meeting, then):
    oldest = whole_list(meeting, "/log", "entries")[-len(then["log"]) :]
    assert_kept(oldest, only(ENTRY, then["log"]), "log")


def test_the_frozen_files_have_not_been_made_again():
    found = [line for release in RELEASES for line in checksums(release)]
    assert sorted(found) == sorted(CHECKSUMS.read_text().splitlines(keepends=True))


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


def test_meetings_that_have_ended_open_whole(upgraded):
    for name, meeting, then in upgraded.meetings("ended"):
        assert_opens_whole(upgraded, name)
        assert_log_goes_on(meeting, then)
        assert meeting.call("GET", "/charts") or meeting.state()["question"]["kind"] == "rate"
        reason = then["console"]["decision"]["reason"]
        assert reason in meeting.export("report.html").decode()
        for pending in then.get("jobs", ()):
            assert reason in meeting.output(pending).text
        upgraded.imported(meeting.export("record.json"))


def test_imported_meetings_open_whole(upgraded):
    for name, meeting, then in upgraded.meetings("imported"):
        file = imported_file(name, upgraded.files)
        assert meeting.export("record.json", names=True) == file
        assert meeting.record(names=True) == json.loads(file)
        report = meeting.export("report.html", names=True)
        assert hashlib.sha256(file).hexdigest().encode() in report
        assert_same_figures(meeting.record(), json.loads(file))
        upgraded.imported(meeting.export("record.json"))
        result = only("round verdict leader backing scores items", then["console"]["result"])
        assert_kept(meeting.state()["result"], result, "result")
        assert_log_goes_on(meeting, then)
        # The first release listed nothing of an imported meeting.
        if then["roster"]:
            assert_same_lists(meeting, then)


def test_running_meetings_end_with_the_figures_that_the_release_gives(upgraded):
    for name, meeting, then in upgraded.meetings("running"):
        # These two move on by themselves as soon as the server starts.
        if name not in ("timed", "computing"):
            assert_opens_whole(upgraded, name)
        if name == "open":
            seat = next(seat for seat, state in then["seats"].items() if state["answer"])
            repeat = {"params": {"id": "round-3"}, "body": {"abstain": True}}
            upgraded.seat(then, seat).call("PUT", "/rounds/3/answer", **repeat)
        assert_queued_mail_goes(upgraded, then)
        upgraded.finish(meeting, then)
        assert_same_figures(meeting.record(), finished := upgraded.record(f"finished/{name}"))
        hidden = {reason["text"] for reason in then["reasons"] if reason["hidden"]}
        for reason in whole_list(meeting, "/reasons", "reasons"):
            assert reason["hidden"] or reason["text"] not in hidden, reason
        assert_log_goes_on(meeting, then)
        # A record that keeps anonymous answers back cannot be recomputed.
        if finished["panel"]:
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


@pytest.mark.parametrize("release", RELEASES)
def test_the_database_can_be_restored_as_a_backup(tmp_path, release):
    files = archive("sqlite", release)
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
