"""An imported record reads like the meeting that it came from."""

import json
import re

from decisions.reports.record import record_bytes, seal
from tests.released.frozen import archive
from tests.released.test_released import Upgraded
from tests.support.clients import OPTIONS, Meeting
from tests.support.console import STRICT, divided_room
from tests.support.pages import signed_in
from tests.support.site import Site

STATE = (
    "result settings alternatives descriptions withdrawn reasons flagged firmness decision answered"
)


def console(meeting):
    """All that it shows, but for ids."""

    def listed(items, *left_out):
        kept = ({k: v for k, v in i.items() if k not in ("id", "seat", *left_out)} for i in items)
        rounded = json.loads(json.dumps(list(kept)), parse_float=lambda n: round(float(n), 6))
        return sorted(rounded, key=str)

    state = meeting.state(lambda state: state["firmness"])
    return {
        "state": listed([{name: state[name] for name in STATE.split()}]),
        "counts": [state["counts"][name] for name in ("seats", "joined", "dissenting")],
        "objections": listed(state["objections"], "at"),
        "updates": [update["text"] for update in state["updates"]],
        "seats": listed(meeting.call("GET", "/seats")["seats"], "email", "online"),
        "flags": listed(meeting.call("GET", "/flags")["flags"], "covered_by", "waivable"),
        "reasons": listed(meeting.call("GET", "/reasons")["reasons"]),
    }


def log(meeting):
    return [entry["text"] for entry in meeting.call("GET", "/log")["entries"]]


def test_its_console_and_its_copy_are_those_of_the_meeting(site):
    about = {name: f"About {name}" for name in OPTIONS}
    meeting = site.moderator().create(descriptions=about, settings=STRICT, time_zone="Asia/Tokyo")
    experts = divided_room(meeting)
    experts[1].call("POST", "/objections", {"text": "The bridge is moving.", "option": "Boats"})
    meeting.play([(experts[4], {"hold": True, "reason": "I have seen the river."})])
    meeting.call("POST", "/updates", {"text": "The road is open."})
    meeting.call("PATCH", "/settings", {"quorum": 0.25})
    reason = meeting.call("GET", "/reasons")["reasons"][-1]
    meeting.call("PUT", f"/reasons/{reason['id']}", {"hidden": True})
    meeting.decide()
    experts[2].call("PUT", "/dissent", {"text": "Too slow."})
    own = console(meeting)
    assert all(own.values())

    def imported(**how):
        file = meeting.export("record.json", **how)
        made = site.moderator().call("POST", "/records", files={"file": file})
        return Meeting(site.url, meeting.token, made["id"], "")

    named, unnamed = imported(names=True), imported()
    assert console(named) == own
    assert log(named) == log(meeting)
    objector = meeting.call("GET", f"/seats/{experts[1].id}")["pseudonym"]
    assert f"{objector} raised an objection." in log(unnamed)
    assert unnamed.state()["objections"][0]["name"] == objector
    assert "lot-" not in json.dumps(unnamed.call("GET", "/charts"))
    reason = named.call("GET", "/reasons")["reasons"][0]
    assert named.request("PUT", f"/reasons/{reason['id']}", {"hidden": True}).status_code == 409

    def start_of_copy(source):
        page = signed_in(site).get("/meetings/new", params={"copy": source.id}).text
        return json.loads(re.search(r'id="start"[^>]*>(.*?)</script>', page)[1])

    start = start_of_copy(unnamed)
    assert start == start_of_copy(meeting)
    assert start["questions"][0]["descriptions"] == about
    assert start["time_zone"] == "Asia/Tokyo"


def test_so_does_one_that_the_first_release_imported(tmp_path):
    files = archive("sqlite")
    with Site(tmp_path) as site:
        site.data.mkdir()
        (site.data / "meetings.sqlite3").write_bytes(files["meetings.sqlite3"])
        site.serve()
        own, imported = (
            Upgraded(site, files).meeting(name)[0] for name in ("eventful", "imported")
        )
        assert console(imported) == console(own)
        assert log(imported) == log(own)


def test_it_is_read_from_facts_and_shows_nothing_that_was_not_computed_here(site, meeting):
    experts = meeting.seat(3)
    meeting.play((expert, {"ranking": OPTIONS}) for expert in experts)
    meeting.open()
    meeting.decide()
    record = json.loads(meeting.export("record.json"))
    voided = record["meeting"]["rounds"][1]
    said, voided["voided"] = voided["voided"], "Reworded"
    for seat in record["meeting"]["seats"]:
        seat["pseudonym"] = "Reworded 1"
    record["analysis"]["insight"]["sentences"] = ["Reworded"]
    record["analysis"]["rounds"][0]["noted"] = [{"code": "broken_links", "count": 987654}]
    made = site.moderator().call("POST", "/records", files={"file": record_bytes(seal(record))})
    imported = Meeting(site.url, meeting.token, made["id"], "")

    def pseudonyms(source):
        return sorted(seat["pseudonym"] for seat in source.call("GET", "/seats")["seats"])

    assert pseudonyms(imported) == pseudonyms(meeting)
    assert imported.state()["round"]["voided"] == said
    report = imported.export("report.html").decode()
    assert said in report
    assert not re.search("Reworded|987,?654", report + json.dumps(imported.state()))
