"""Backing up and restoring the embedded database while it serves."""

import shutil
import signal
import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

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
