"""Backing up and restoring the embedded database while it serves."""

import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from decisions.tokens import digest
from tests.support.claims import claim, confirm_all
from tests.support.clients import Caller, InMeeting, Moderator
from tests.support.pages import PASSWORD, signed_in, visitor
from tests.support.services import program
from tests.support.site import Site

BOATS, SCOUTS = (
    {"ranking": ["Boats", "Medics", "Scouts"]},
    {"ranking": ["Scouts", "Medics", "Boats"]},
)


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("backups")) as site:
        site.serve()
        yield site
        assert "Traceback" not in site.output()


def test_a_restore_takes_connected_clients_back_and_the_meeting_goes_on(own_site, tmp_path):
    backup = tmp_path / "backup.sqlite3"
    meeting = own_site.moderator().create()
    experts = meeting.seat(3)
    meeting.play([(expert, {**BOATS, "reason": "Fastest."}) for expert in experts])
    meeting.open(seconds=600)
    own_site.run("backup", backup)
    assert backup.stat().st_mode & 0o777 == 0o600
    assert list(tmp_path.iterdir()) == [backup]

    latecomer = meeting.join("Expert 4")
    for expert in experts:
        expert.answer(SCOUTS)
    before = meeting.close()
    assert before["result"]["leader"] == "Scouts"
    with meeting.socket() as console, experts[0].socket() as phone, latecomer.socket() as late:
        kept = own_site.run("restore", backup).stdout.split()[-1]
        for socket in (console, phone):
            state = socket.state(lambda state: state["round"]["status"] == "open")
            assert state["revision"] > before["revision"]
            assert (state["result"]["leader"], state["round"]["deadline"]) == ("Boats", None)
        assert state["answer"] is None
        with pytest.raises(ConnectionClosed):
            late.next(lambda message: False)

    # The new result of round 2 must not be mistaken for the one that this process remembers.
    for expert in experts:
        expert.answer({"ranking": ["Medics", "Boats", "Scouts"]})
    assert meeting.close()["result"]["leader"] == "Medics"
    record = meeting.record()
    assert [past["leader"] for past in record["analysis"]["rounds"]] == ["Boats", "Medics"]
    assert "backup_restored" in [entry["event"] for entry in record["log"]]

    own_site.run("restore", kept)
    assert meeting.state()["result"]["leader"] == "Scouts"


def test_a_backup_brings_a_lost_data_folder_back_with_revisions_still_growing(own_site, tmp_path):
    meeting = own_site.moderator().create()
    own_site.run("backup", tmp_path / "backup")
    meeting.seat(2)
    seen = meeting.state()["revision"]
    own_site.webs[0].stop(signal.SIGTERM)
    shutil.rmtree(own_site.data)
    own_site.run("restore", tmp_path / "backup")
    own_site.webs[0].start()
    assert meeting.state()["revision"] > seen


def test_a_file_that_cannot_be_restored_changes_nothing(own_site, tmp_path):
    meeting = own_site.moderator().create()
    newer, cut, text = (tmp_path / name for name in ("newer", "cut", "notes.txt"))
    own_site.run("backup", newer)
    cut.write_bytes(newer.read_bytes()[:-5000])
    text.write_text("Not a database.")
    with closing(sqlite3.connect(newer)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'decisions', '9999', '2030')")
    revision = meeting.state()["revision"]

    for command, file, cause in [
        ("restore", newer, "newer Consensus Room"),
        ("restore", cut, str(cut)),
        ("restore", text, "cannot be read as a backup"),
        ("backup", text, "is not a backup"),
        ("backup", own_site.data / "meetings.sqlite3", "is not a backup"),
        ("backup", tmp_path / "missing" / "backup", "No such file or directory"),
    ]:
        refused = own_site.run(command, file, check=False)
        assert (refused.returncode, refused.stderr.count("\n")) == (2, 1), refused.stderr
        assert cause in refused.stderr
    assert text.read_text() == "Not a database."
    assert meeting.state()["revision"] == revision


def test_a_backup_replaces_only_one_that_it_loses_nothing_of(own_site, tmp_path):
    older, good = tmp_path / "older", tmp_path / "good"
    own_site.moderator().create()
    own_site.run("backup", older)
    shutil.copy(older, good)
    own_site.moderator().create()
    own_site.run("backup", good)
    content = good.read_bytes()
    other = Site(tmp_path / "other")

    def refusal(file=good):
        refused = other.run("backup", file, check=False)
        assert (refused.returncode, good.read_bytes()) == (2, content), refused.stdout
        return refused.stderr

    other.run("migrate")
    assert "is empty" in refusal()
    other.token("owner")
    assert "a backup of another database" in refusal()
    assert "No later state" in other.run("restore", older).stdout
    assert "holds meetings that" in refusal()
    assert "is not a backup" in refusal(own_site.data / "meetings.sqlite3")
    assert "is not a backup" in refusal(other.data / "meetings.sqlite3-wal")


def works(caller):
    return caller.request("GET", "/state").is_success


def joins(meeting, code):
    return Caller(meeting.url).request("POST", "/join", {"code": code, "name": code}).is_success


def signs_in(site, password):
    form = {"name": "owner", "password": password}
    return visitor(site.url).post("/sign-in", data=form).is_redirect


def test_a_restore_undoes_no_revocation(own_site, tmp_path):
    def as_holder(token):
        return InMeeting(own_site.url, token, meeting.id)

    def token_in(reply):
        return reply["link"].partition("#")[2]

    browser = signed_in(own_site)
    meeting = Moderator(own_site.url, own_site.run("token", "owner").stdout.strip()).create()
    deputy = as_holder(own_site.token("deputy"))
    meeting.call("POST", "/deputies", {"name": "deputy"})
    meeting.call("PUT", "/chair", {"name": "deputy"})
    removed, leaked, *others = experts = meeting.seat(5)
    answers = zip(experts, (BOATS, BOATS, BOATS, SCOUTS, SCOUTS), strict=True)
    meeting.play([(expert, {**answer, "reason": expert.id}) for expert, answer in answers])
    projector = as_holder(token_in(meeting.call("POST", "/screen-link")))
    lost_phone, second_phone = claim(meeting, "Expert 2"), claim(meeting, "Expert 3")
    confirm_all(meeting)
    doubles = [meeting.join("Crew 2"), meeting.join("Crew 2")]
    revoked = [as_holder(meeting.token), deputy, removed, leaked, lost_phone, projector]
    assert all(map(works, revoked))
    own_site.run("backup", tmp_path / "backup")

    [reason] = [r for r in meeting.call("GET", "/reasons")["reasons"] if r["seat"] == others[0].id]
    meeting.call("PUT", f"/reasons/{reason['id']}", {"hidden": True})
    meeting.call("DELETE", f"/seats/{removed.id}")
    meeting.call("POST", "/merge", {"seats": [double.id for double in doubles]})
    meeting.call("PUT", "/chair", {"name": "owner"})
    meeting.call("POST", "/deputies/remove", {"name": "deputy"})
    new_link = as_holder(token_in(meeting.call("POST", f"/seats/{leaked.id}/reissue")))
    new_projector = as_holder(token_in(meeting.call("POST", "/screen-link")))
    code = meeting.call("POST", "/code", {})["code"]
    meeting.call("PUT", "/door", {"locked": True})
    for token in browser.get("/api/tokens").json():
        browser.delete(f"/api/tokens/{token['id']}").raise_for_status()
    change = {"old": PASSWORD, "new": "another long passphrase"}
    browser.put("/api/password", json=change).raise_for_status()
    own_site.token.cache_clear()
    owner = as_holder(own_site.token("owner"))

    assert "stays revoked" in own_site.run("restore", tmp_path / "backup").stdout
    assert [works(caller) for caller in revoked] == [False] * len(revoked)
    assert all(map(works, [owner, new_link, new_projector, second_phone, *doubles, *others]))
    assert (joins(meeting, meeting.code), joins(meeting, code)) == (False, True)
    assert (signs_in(own_site, PASSWORD), signs_in(own_site, change["new"])) == (False, True)
    assert browser.get("/api/tokens").is_success
    shown = str(new_projector.state())
    assert (others[0].id in shown, others[1].id in shown) == (False, True)
    events = {entry["event"] for entry in owner.call("GET", "/record")["log"]}
    assert {"seat_removed", "code_changed", "door_locked", "deputy_removed"} <= events


def test_a_hidden_reason_stays_hidden_when_its_round_is_closed_again(own_site, tmp_path):
    meeting = own_site.moderator().create()
    meeting.open()
    for number, expert in enumerate(meeting.seat(3)):
        expert.answer({**BOATS, "reason": f"Reason {number}"})
    own_site.run("backup", tmp_path / "backup")
    meeting.close()
    reason = meeting.call("GET", "/reasons")["reasons"][0]
    meeting.call("PUT", f"/reasons/{reason['id']}", {"hidden": True})
    own_site.run("restore", tmp_path / "backup")
    meeting.close()
    reasons = meeting.call("GET", "/reasons")["reasons"]
    assert [each["text"] for each in reasons if each["hidden"]] == [reason["text"]]


def test_a_database_rebuilt_from_an_older_backup_revives_nothing_in_a_newer(own_site, tmp_path):
    meeting = own_site.moderator().create()
    leaked, other = meeting.seat(2)
    own_site.run("backup", tmp_path / "older")
    meeting.call("POST", f"/seats/{leaked.id}/reissue")
    meeting.call("POST", "/code", {})
    own_site.run("backup", tmp_path / "newer")
    rebuilt = Site(tmp_path / "rebuilt")
    for backup in ("older", "newer"):
        rebuilt.run("restore", tmp_path / backup)
    with closing(sqlite3.connect(rebuilt.data / "meetings.sqlite3")) as database:
        stored = "\n".join(database.iterdump())
    secrets = (digest(leaked.token), meeting.code, digest(other.token))
    assert [secret in stored for secret in secrets] == [False, False, True]


def test_a_restored_postgresql_database_is_amended_in_the_same_way(postgres, tmp_path):
    live, restored = postgres.new_database(), postgres.new_database()
    with Site(tmp_path, DATABASE_URL=live) as site:
        web = site.serve()
        meeting = site.moderator().create()
        removed, other = meeting.seat(2)
        meeting.open(seconds=600)
        dump = subprocess.check_output([program("pg_dump", *postgres.bin), "--format=custom", live])
        meeting.call("DELETE", f"/seats/{removed.id}")
        seen = meeting.state()["revision"]
        web.stop()

        site.environment["DATABASE_URL"] = restored
        assert "holds nothing" in site.run("resume", "--lost", check=False).stderr
        fill = [program("pg_restore", *postgres.bin), "--dbname", restored]
        subprocess.run(fill, input=dump, check=True)
        site.run("resume", "--replaces", live.rpartition("/")[2])
        web.start()
        assert (works(removed), works(other)) == (False, True)
        state = meeting.state()
        assert (state["revision"] > seen, state["round"]["deadline"]) == (True, None)
