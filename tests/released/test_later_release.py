"""A copy of today's source, changed as a later release might, opens all that came before it."""

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from decisions.method.settings import METHOD_VERSION
from tests.released.frozen import archive
from tests.released.test_released import Upgraded, assert_opens_whole, assert_same_figures
from tests.support.clients import Expert, Meeting, Moderator
from tests.support.site import ROOT, Site

NOTE, FIRMNESS = "The number of clusters was lowered", "The sharpest division is"
VERSION_FIELD = "    method_version: int = METHOD_VERSION\n"
SETTING = (
    '    patience: int = row(2, whole(0, 9), later("Patience"), later("How long to wait."), '
    f"earlier={{{METHOD_VERSION}: 0}})\n"
)
# The file in `decisions/method`, its text today, and its text then. No text means the file's end.
EDITS = [
    ("settings.py", f"METHOD_VERSION = {METHOD_VERSION}", f"METHOD_VERSION = {METHOD_VERSION + 1}"),
    ("settings.py", VERSION_FIELD, SETTING + VERSION_FIELD),
    ("result.py", None, "    margin: float = 0.25\n"),
    (
        "analysis.py",
        '"played": result.played,',
        '"played": result.played, "margin": result.margin,',
    ),
    ("notes.py", NOTE, "Clusters were cut"),
    ("insight/sentences.py", FIRMNESS, "The deepest rift is"),
]


@pytest.fixture(scope="module")
def later_release(tmp_path_factory):
    """Its command."""
    folder = tmp_path_factory.mktemp("later-release")
    for package in "decisions", "experts", "lsgdm_site":
        shutil.copytree(ROOT / package, folder / package)
    for served in "static", "templates":
        (folder / served).symlink_to(ROOT / served)
    for name, today, then in EDITS:
        file = folder / "decisions/method" / name
        text = file.read_text()
        assert today is None or today in text, name
        file.write_text(text.replace(today, then) if today else text + then)
    return [sys.executable, shutil.copy(ROOT / "manage.py", folder)]


def imported(moderator, file):
    made = moderator.call("POST", "/records", files={"file": ("record.json", file)})
    return Meeting(moderator.url, moderator.token, made["id"], None)


def assert_played_under(version, analysis):
    assert analysis["method_version"] == version
    for each in analysis["rounds"]:
        assert (each["settings"]["patience"], each["margin"]) == (0, 0.25)


def assert_takes_record(site, moderator, file, version):
    path = site.folder / "record.json"
    path.write_bytes(file)
    site.run("verify", path)
    assert_played_under(version, json.loads(site.run("analyse", path, "--json").stdout))
    meeting = imported(moderator, file)
    assert meeting.export("record.json", names=True) == file
    report = meeting.export("report.html").decode()
    assert "The deepest rift is" in report and FIRMNESS not in report
    return report


def the_first_release(site):
    files = archive("sqlite")
    site.data.mkdir()
    (site.data / "meetings.sqlite3").write_bytes(files["meetings.sqlite3"])
    site.serve()
    upgraded = Upgraded(site, files)
    assert_opens_whole(upgraded, "eventful")
    assert upgraded.meeting("imported")[0].export("brief.html")

    meeting, then = upgraded.meeting("open")
    upgraded.finish(meeting, then)
    assert_same_figures(meeting.record(), upgraded.record("finished/open"))
    assert_played_under(1, meeting.record()["analysis"])
    assert_takes_record(site, upgraded.chair, files["records/eventful.json"], 1)
    assert "Traceback" not in site.output()


def today(site, later_release):
    site.serve()
    moderator = site.moderator()
    meeting = moderator.create(settings={"clusters": 3})
    experts = meeting.seat(6)
    rankings = [["Boats", "Medics", "Scouts"], ["Scouts", "Medics", "Boats"]]
    meeting.play((expert, {"ranking": rankings[h % 3 == 0]}) for h, expert in enumerate(experts))
    file = meeting.export("record.json", names=True)
    assert NOTE.encode() in file and FIRMNESS.encode() in file
    copy = imported(moderator, file)
    number = meeting.open()
    site.webs.pop().stop()

    site.command = later_release
    site.serve()
    moderator = Moderator(site.url, moderator.token)
    meeting, copy = (Meeting(site.url, moderator.token, each.id, None) for each in (meeting, copy))
    assert copy.export("record.json", names=True) == file
    for each in meeting, copy:
        assert "Clusters were cut" in str(each.state()["notes"])
        assert_played_under(METHOD_VERSION, each.record()["analysis"])
    for expert in experts:
        Expert(site.url, meeting.id, expert.id, expert.token).answer({"hold": True}, number)
    meeting.close()
    meeting.decide()
    finished = imported(moderator, meeting.export("record.json")).record()["analysis"]
    assert len(finished["rounds"]) == 2
    assert_played_under(METHOD_VERSION, finished)
    assert "Clusters were cut" in assert_takes_record(site, moderator, file, METHOD_VERSION)

    def rules(meeting_id):
        settings = Meeting(site.url, moderator.token, meeting_id, None).state()["settings"]
        return settings["method_version"], settings["patience"]

    uploaded = moderator.call("POST", "/uploads/meeting", files={"file": ("record.json", file)})
    assert rules(uploaded["id"]) == (METHOD_VERSION, 0)
    assert rules(moderator.create().id) == (METHOD_VERSION + 1, 2)
    assert "Traceback" not in site.output()


def test_a_new_setting_a_new_field_and_new_words_break_nothing_stored(later_release, tmp_path):
    with (
        Site(tmp_path / "first", later_release) as first,
        Site(tmp_path / "today") as todays,
        ThreadPoolExecutor() as both,
    ):
        for done in (
            both.submit(the_first_release, first),
            both.submit(today, todays, later_release),
        ):
            done.result()
