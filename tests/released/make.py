"""Freeze what a release stores: `python -m tests.released.make VERSION CHECKOUT`."""

import argparse
import io
import json
import re
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from tests.released import frozen
from tests.released.frozen import CHAIR, DEPUTY
from tests.released.meetings import MEETINGS
from tests.support.clients import InMeeting, Meeting
from tests.support.mail import mailbox
from tests.support.pages import PASSWORD, signed_in
from tests.support.services import Postgres, Redis, program
from tests.support.site import Site

# Pending work must be overdue wherever the tests run, whatever the two clocks say.
IN_THE_PAST = """
import datetime, sys
from django.utils import timezone
timezone.now = lambda: datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=1000)
sys.path[0] = sys.argv.pop(1)
from lsgdm_site.cli import main
sys.exit(main())
"""


def docs(checkout):
    files = {}
    for page in [checkout / "README.md", *sorted(checkout.glob("docs/*.md"))]:
        if blocks := re.findall(rb"(?ms)^```(?:python|console)\n.*?^```\n", page.read_bytes()):
            files[page.name] = b"\n".join(blocks)
    samples = sorted(checkout.glob("docs/examples/*"))
    return files | {f"examples/{sample.name}": sample.read_bytes() for sample in samples}


def state_of(meeting, token):
    reply = InMeeting(meeting.url, token, meeting.id).request("GET", "/state")
    return None if reply.is_client_error else reply.raise_for_status().json()


def told_to_moderator(meeting):
    return {
        "id": meeting.id,
        "code": meeting.code,
        "console": meeting.state(),
        "log": frozen.whole_list(meeting, "/log", "entries"),
        "beside_rounds": frozen.beside_rounds(meeting),
        **frozen.lists(meeting),
    }


def told_to_all(meeting):
    return told_to_moderator(meeting) | {
        "screen_token": meeting.screen_token,
        "screen": state_of(meeting, meeting.screen_token),
        "seat_tokens": meeting.tokens,
        "seats": {seat: state_of(meeting, token) for seat, token in meeting.tokens.items()},
        "namesakes": meeting.call("GET", "/namesakes"),
        "repeats": meeting.repeats,
        "jobs": meeting.jobs,
    }


def record(meeting, **params):
    return meeting.request("GET", "/record", params=params).raise_for_status().content


def finish(meeting):
    """End the round that it is in, play one more, and decide. Gives the answers."""
    further = []
    for _ in range(2):
        if further or not meeting.state()["round"]:
            meeting.open()
        current = meeting.state()["round"]
        answers = meeting.answers() if current["status"] == "open" else {}
        further.append({"number": current["number"], "answers": answers})
        meeting.close()
    meeting.decide()
    return further


def sqlite_file(site):
    with closing(sqlite3.connect(site.data / "meetings.sqlite3")) as base:
        base.execute("VACUUM INTO ?", [str(copy := site.folder / "copy")])
    return {"meetings.sqlite3": copy.read_bytes()}


def postgresql_dump(site):
    options = ["--inserts", "--no-owner", site.environment["DATABASE_URL"]]
    dump = subprocess.check_output([program("pg_dump"), *options])
    # These lines are for psql, and the tests load it without.
    return {"dump.sql": re.sub(rb"(?m)^\\(un)?restrict .*\n", b"", dump)}


def stored(site, copy_database):
    """The files of one database's archive."""
    site.serve()
    worker = site.work()
    signed_in(site, CHAIR)
    chair = site.moderator(CHAIR)
    tokens = {name: site.token(name) for name in (CHAIR, DEPUTY)}
    held = {name: hold(chair) for name, hold in MEETINGS.items()}
    chair.create("Simulated: deleted").call("DELETE", "")
    for meeting in held.values():
        meeting.state(lambda state: not state["firmness_job"])

    files, imported = {}, {}
    for name, meeting in held.items():
        files[f"records/{name}-named.json"] = record(meeting, names=True)
    files["records/eventful.json"] = held["eventful"].export("record.json")
    for name in "imported", "imported-sitting", *(f"imported-{past}" for past in frozen.RELEASES):
        upload = {"file": ("record.json", frozen.imported_file(name, files))}
        made = chair.call("POST", "/records", files=upload)
        imported[name] = Meeting(site.url, chair.token, made["id"], None)
        imported[name].state(lambda state: not state["firmness_job"])

    worker.stop()
    held["computing"].call("POST", "/rounds/2/close")
    held["delphi"].call("POST", "/reminders")
    held["paper"].jobs.append(held["paper"].call("POST", "/exports", {"format": "brief.html"}))
    meetings = {name: told_to_all(meeting) for name, meeting in held.items()}
    replies = {
        "moderators": tokens,
        "password": PASSWORD,
        "listed": chair.call("GET", "/meetings"),
        "archived": chair.call("GET", "/meetings", params={"archived": True}),
        "meetings": meetings | {name: told_to_moderator(each) for name, each in imported.items()},
    }
    files |= copy_database(site)

    worker.start()
    for name, meeting in held.items():
        if not meetings[name]["console"]["decision"]:
            meetings[name]["further_rounds"] = finish(meeting)
            files[f"finished/{name}.json"] = record(meeting)
    assert "Traceback" not in site.output(), site.output()
    return files | {"replies.json": json.dumps(replies).encode()}


def pack(path, files):
    with tarfile.open(path, "x:xz", preset=9) as packed:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            packed.addfile(member, io.BytesIO(content))


def make(version, checkout):
    command = [sys.executable, "-c", IN_THE_PAST, str(checkout)]
    archives = {"docs": docs(checkout)}
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.callback((postgres := Postgres()).remove)
        mail = {"EMAIL_URL": stack.enter_context(mailbox()).url, "LSGDM_MAIL_PER_MINUTE": "3000"}
        for name, copy_database, parts in [
            ("sqlite", sqlite_file, {}),
            ("postgresql", postgresql_dump, {"DATABASE_URL": postgres.start().new_database()}),
        ]:
            # With Redis the worker is a process of its own, which can be stopped to leave work.
            stack.callback((redis := Redis().start()).stop)
            parts |= mail | {"REDIS_URL": redis.url, "PYTHONDONTWRITEBYTECODE": "1"}
            with Site(scratch / name, command, **parts) as site:
                archives[name] = stored(site, copy_database)
    (frozen.FOLDER / version).mkdir()
    for name, files in archives.items():
        pack(frozen.FOLDER / version / f"{name}.tar.xz", files)
    with frozen.CHECKSUMS.open("a") as pinned:
        pinned.writelines(frozen.checksums(version))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    parser.add_argument("checkout", type=Path, help="the release's source, unchanged")
    asked = parser.parse_args()
    if asked.version in frozen.RELEASES:
        parser.error(f"{asked.version} is frozen already, and is never made again")
    ask = [sys.executable, "-B", asked.checkout / "manage.py", "--version"]
    if asked.version not in subprocess.run(ask, capture_output=True, text=True).stdout.split():
        parser.error(f"{asked.checkout} is not a checkout of {asked.version}")
    make(asked.version, asked.checkout.resolve())
