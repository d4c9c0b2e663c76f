"""A laptop's whole use of the product without POSIX. It is a likeness of Windows, run on Linux."""

import asyncio
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from lsgdm_site.serving.windows import persistent
from tests.install.playing import play_by_socket
from tests.support.services import eventually
from tests.support.site import ROOT, Site

LIKE_WINDOWS = {
    "PYTHONPATH": str(Path(__file__).with_name("windows")),
    "PYTHONWARNDEFAULTENCODING": "1",
    "PYTHONIOENCODING": "cp1252",
    "PYTHONTZPATH": "",
}


def test_the_drill_a_meeting_its_papers_and_a_backup_need_nothing_of_posix(tmp_path):
    with Site(tmp_path / "救援 laptop", **LIKE_WINDOWS) as site:
        probe = [sys.executable, "-c", "import resource"]
        assert subprocess.run(probe, env=site.environment, capture_output=True).returncode
        web = site.serve("--demo")
        drill = site.moderator("drill")
        [listed] = drill.call("GET", "/meetings")
        state = f"/meetings/{listed['id']}/state"
        eventually(lambda: drill.call("GET", state)["counts"]["joined"] == 15, 60)

        meeting = site.moderator().create("先救谁？", time_zone="Asia/Shanghai")
        page = httpx.get(f"{site.url}/j/{meeting.code}?language=ar", trust_env=False).text
        for file in re.findall(r'"(/static/[^"]+)"', page):
            httpx.get(site.url + file, trust_env=False).raise_for_status()
        play_by_socket(meeting)
        assert meeting.export("report.pdf").startswith(b"%PDF")
        assert meeting.export("workbook.xlsx").startswith(b"PK")
        record, backup = site.folder / "record.json", str(site.folder / "backup.sqlite3")
        record.write_bytes(meeting.export("record.json"))
        site.run("verify", str(record))
        site.run("analyse", str(ROOT / "tests/formats/ranks.xls"))
        for command in ("backup", "backup", "restore"):
            site.run(command, backup)
        assert meeting.state()["decision"]["reason"]
        meeting.call("DELETE", "")

        web.stop(signal.SIGINT)
        assert web.process.returncode == 0 and "Traceback" not in site.output()


def test_no_date_is_written_with_a_flag_that_windows_lacks():
    files = [file for name in ("lsgdm_site", "decisions") for file in (ROOT / name).rglob("*.py")]
    flag = re.compile(r"(strftime\(|\{[\w.]+:)[^)}\n]*%[-_^kls]")
    assert files and [file for file in files if flag.search(file.read_text("utf-8"))] == []


def test_a_client_that_goes_away_while_being_accepted_does_not_close_the_listener():
    gone = OSError(22, "The specified network name is no longer available")
    gone.winerror = 64
    outcomes = [gone, ConnectionResetError(), "client", OSError(9, "The listener is closed")]

    async def accept(proactor, listener):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    async def serve():
        # The loop needs a future, to which it adds a callback.
        accepting = persistent(accept)(None, None)
        assert asyncio.isfuture(accepting) and await accepting == "client"
        with pytest.raises(OSError, match="closed"):
            await persistent(accept)(None, None)

    asyncio.run(serve())
