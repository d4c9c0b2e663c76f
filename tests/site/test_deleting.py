"""What Delete leaves behind."""

import weakref

import pytest

from tests.support.clients import OPTIONS, Refused
from tests.support.site import Site

PRIVATE = (b"Harbour master", b"The bridge is down", b"Who is evacuated first?")


def test_a_deleted_meeting_is_in_no_file_of_the_data_folder_and_no_restore_revives_it(tmp_path):
    def traces():
        files = [file.read_bytes() for file in site.data.iterdir() if file.is_file()]
        return [word for word in PRIVATE if any(word in content for content in files)]

    with Site(tmp_path) as site:
        site.serve()
        gone, other = site.moderator().create("Who is evacuated first?"), site.moderator().create()
        answer = {"ranking": OPTIONS, "reason": "The bridge is down."}
        gone.play([(gone.join(f"Harbour master {n}"), answer) for n in range(3)])
        other.play([(expert, {"ranking": OPTIONS}) for expert in other.seat(3)])
        gone.export("record.json", names=True)
        backup = tmp_path / "backup"
        site.run("backup", backup)
        kept = site.run("restore", backup).stdout.split()[-1]
        assert traces() == list(PRIVATE)

        gone.call("DELETE", "")
        assert traces() == []

        site.run("restore", kept)
        assert other.state()["result"]["leader"] == "Boats"
        assert "stay deleted: 1" in site.run("restore", backup).stdout
        with pytest.raises(Refused, match="404"):
            gone.state()
        assert traces() == []
        assert "Backed up 1 meeting " in site.run("backup", backup).stdout


def test_the_names_of_a_deleted_meeting_leave_memory_too(meeting, django_inside):
    from decisions.actions import deleting
    from decisions.state.directory import directory

    meeting.join("Harbour master")
    with directory(meeting.id) as names:
        assert names.by_id
        held = weakref.ref(names)
    del names
    meeting.call("DELETE", "")
    deleting.tidy_memory()
    assert held() is None
