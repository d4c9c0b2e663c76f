"""A large meeting's record is made in a child process and stored, and says just the same."""

import gc
import hashlib
import random
import re
import weakref

import httpx
import numpy as np
import pytest

from decisions import kept
from decisions.method import lazy, limits
from decisions.reports.exports import EXPORTS
from decisions.reports.record import first_difference, record_bytes, unnamed
from tests.reports.reading import csv_tables
from tests.support.clients import OPTIONS, Meeting, Refused
from tests.support.services import eventually

TIGHT = {"backing_threshold": 1, "cluster_threshold": 0.95, "group_threshold": 0.95}
LARGE = 10**7


def set_size(site, meeting, size):
    site.sql("UPDATE decisions_meeting SET record_bytes = ? WHERE id = ?", size, meeting.id)


@pytest.fixture(scope="module")
def held(site):
    """Advice, groups of which one is too small, a merged seat, a withheld panel and ratings."""
    further = [
        {"title": "Who leads?", "alternatives": OPTIONS, "anonymous": True},
        {"title": "What starts now?", "alternatives": ["Sirens", "Power"], "kind": "rate"},
    ]
    meeting = site.moderator().create(settings=TIGHT, questions=further)
    experts, chance = [*meeting.seat(9), meeting.join("Expert 1")], random.Random(1)
    for group, some in ("Police", experts[:4]), ("Fire", experts[4:7]), ("Council", experts[7:8]):
        meeting.call("POST", "/grouping", {"seats": [each.id for each in some], "group": group})

    def ranked(who):
        return [(each, {"ranking": chance.sample(OPTIONS, 3), "reason": "Quick."}) for each in who]

    meeting.play(ranked(experts))
    meeting.play((expert, {"follow": 0.5}) for expert in experts)
    kept_seat = meeting.call("POST", "/merge", {"seats": [experts[0].id, experts[-1].id]})
    experts = [
        *experts[1:-1],
        *(e for e in (experts[0], experts[-1]) if e.id in kept_seat.values()),
    ]
    meeting.decide()
    meeting.play(ranked(experts))
    meeting.decide("Medics")
    meeting.play(
        (each, {"ratings": {"Sirens": chance.randint(1, 9), "Power": 8}}) for each in experts
    )
    meeting.decide("Power")
    eventually(lambda: not site.sql("SELECT 1 FROM decisions_job WHERE meeting_id = ?", meeting.id))
    return meeting, experts


def test_every_export_is_the_same_from_the_stored_bulk_which_outlasts_a_dissent(
    site, held, django_inside, monkeypatch
):
    from decisions import models
    from decisions.actions import chunks, exports

    meeting, experts = held
    monkeypatch.setattr(chunks, "BYTES", 4000)

    def files(size, names):
        found = models.Meeting.current(meeting.id)
        found.record_bytes = size
        whole, outline = (exports.record_for(found, names=names, outline=o) for o in (False, True))
        return (
            EXPORTS["brief.html"].build(outline),
            EXPORTS["report.html"].build(whole),
            csv_tables(EXPORTS["tables.zip"].build(whole)),
            record_bytes(whole),
        )

    for names in False, True:
        assert files(LARGE, names) == (small := files(0, names))
    assert b'"panel":null' in small[-1]
    assert b'"doubles"' in small[-1]

    experts[0].call("PUT", "/dissent", {"text": "Too slow.", "question": 1})
    small = files(0, False)
    assert b"Too slow." in small[0]
    with monkeypatch.context() as patch:
        patch.delattr(exports.Frame, "whole")
        assert files(LARGE, False) == small
    models.Chunk.objects.filter(meeting=meeting.id).delete()


def test_a_child_makes_the_same_files_and_imports_a_record_past_the_limit_on_other_files(
    site, held
):
    meeting, experts = held

    def brief():
        cookies = {f"seat_{meeting.id}": experts[0].token}
        return httpx.get(f"{site.url}/m/{meeting.id}/brief", cookies=cookies, trust_env=False)

    experts[0].call("PUT", "/dissent", {"text": "Too late.", "question": 1})
    small = brief().text, meeting.export("record.json"), meeting.record()
    set_size(site, meeting, LARGE)
    site.sql("UPDATE decisions_meeting SET room_revision = revision + 1, revision = revision + 1"
        " WHERE id = ?", meeting.id)  # fmt: skip
    assert brief().status_code == 202
    eventually(lambda: brief().status_code == 200, 60)
    assert (brief().text, meeting.export("record.json"), meeting.record()) == small

    plain = site.moderator().create()
    plain.play((expert, {"ranking": OPTIONS}) for expert in plain.seat(3))
    file = plain.export("record.json", names=True) + b" " * limits.FILE_BYTES
    made = site.moderator().call("POST", "/records", files={"file": file})
    imported = Meeting(site.url, meeting.token, made["id"], "")
    assert imported.state()["result"]["leader"] == "Boats"
    assert imported.export("record.json", names=True) == file
    meetings = site.sql("SELECT count(*) FROM decisions_meeting")
    edited = file[:LARGE].replace(b"Which plan", b"What plan")
    with pytest.raises(Refused, match=r"422.*edited after it was exported"):
        site.moderator().call("POST", "/records", files={"file": edited})
    lawless = re.sub(rb'"quorum": ?[\d.]+', b'"quorum":7', file[:LARGE])
    with pytest.raises(Refused, match=r'422.*"setting":"quorum"'):
        site.moderator().call("POST", "/records", files={"file": lawless})
    assert site.sql("SELECT count(*) FROM decisions_meeting") == meetings


def test_the_bulk_is_made_while_the_decision_is_due_and_serves_the_brief_after_it(site):
    meeting = site.moderator().create(settings=TIGHT)
    experts = meeting.seat(4)
    set_size(site, meeting, LARGE)

    def chunks():
        eventually(
            lambda: not site.sql("SELECT 1 FROM decisions_job WHERE meeting_id = ?", meeting.id),
            60,
        )
        return site.sql("SELECT id FROM decisions_chunk WHERE meeting_id = ?", meeting.id)

    meeting.play(zip(experts, [{"ranking": OPTIONS}, {"ranking": OPTIONS[::-1]}] * 2, strict=True))
    assert not chunks()
    meeting.play((expert, {"ranking": OPTIONS}) for expert in experts)
    assert meeting.state()["result"]["decide"]
    assert (before := chunks())
    meeting.decide()
    assert chunks() == before
    cookies = {f"seat_{meeting.id}": experts[0].token}
    brief = httpx.get(f"{site.url}/m/{meeting.id}/brief", cookies=cookies, trust_env=False)
    assert hashlib.sha256(meeting.export("record.json")).hexdigest() in brief.text


def test_a_round_leaves_none_of_its_result_for_the_collector(meeting, django_inside):
    from decisions import models
    from decisions.actions import results
    from decisions.state.room import Room

    meeting.play((expert, {"ranking": OPTIONS}) for expert in meeting.seat(3))
    meeting.state(lambda state: state["firmness"])
    rounds = models.Round.objects.filter(meeting=meeting.id)
    models.Result.objects.filter(question__meeting=meeting.id).delete()
    rounds.update(status=models.Round.Status.COMPUTING)
    job = models.Job(meeting_id=meeting.id, arguments={"round": rounds.get().pk})
    gc.collect()
    gc.disable()
    try:
        results.compute_round(job, print)
        room = weakref.ref(Room(models.Meeting.current(meeting.id)))
        assert room() is None
        left = [each for each in gc.get_objects() if type(each) is models.Result]
        assert not [each for each in left if "frozen" in vars(each)]
    finally:
        gc.enable()


def test_no_round_opens_or_grows_so_as_to_outgrow_an_import_but_the_meeting_can_end(site):
    meeting = site.moderator().create(alternatives=[*OPTIONS, *"ABCDEFGH"], settings=TIGHT)
    experts, chance = meeting.seat(30), random.Random(1)
    options = meeting.state()["alternatives"]
    meeting.play((expert, {"ranking": chance.sample(options, 11)}) for expert in experts)
    [(estimate,)] = site.sql("SELECT record_bytes FROM decisions_meeting WHERE id = ?", meeting.id)
    assert 0.7 < estimate / len(meeting.export("record.json")) < 1.3

    set_size(site, meeting, limits.PLANNED_RECORD_BYTES - 60_000)
    with pytest.raises(Refused, match=r"409.*limit of 768 MB"):
        meeting.open()
    for name in "ABCDEFGH":
        meeting.call("POST", "/options/withdraw", {"name": name})
    meeting.open()
    with pytest.raises(Refused, match=r"409.*limit of 768 MB"):
        meeting.call("POST", "/options", {"name": "救" * 200})
    with pytest.raises(Refused, match=r"409.*this round takes at most") as crowded:
        meeting.seat(100)
    most = int(re.search(r"at most (\d+) seats", str(crowded.value))[1])
    assert meeting.state()["counts"]["seats"] == most > 30
    with pytest.raises(Refused, match=r"409.*this round takes at most"):
        meeting.call("POST", "/seats", {"people": [{"name": "Pilot"}]})
    experts[0].rank("Boats")
    set_size(site, meeting, limits.RECORD_BYTES)
    assert meeting.close()["result"]["round"] == 2
    meeting.join("Pilot")
    meeting.decide()


def test_longer_names_count_towards_the_size_of_the_record(site):
    def rename(name, to):
        meeting.call("POST", "/options/rename", {"name": name, "to": to})

    meeting = site.moderator().create(alternatives=[*"ABCDEFGH"], settings=TIGHT)
    chance = random.Random(1)
    meeting.play((each, {"ranking": chance.sample("ABCDEFGH", 8)}) for each in meeting.seat(30))
    for name in "ABCDEF":
        rename(name, name + "救" * 199)
    [(estimate,)] = site.sql("SELECT record_bytes FROM decisions_meeting WHERE id = ?", meeting.id)
    assert estimate > len(meeting.export("record.json"))

    set_size(site, meeting, limits.PLANNED_RECORD_BYTES - 60_000)
    with pytest.raises(Refused, match=r"409.*So long a name.*limit of 768 MB"):
        rename("G", "救" * 200)
    rename("G", "J")
    assert meeting.state()["alternatives"][-2:] == ["J", "H"]


def test_results_that_wait_on_disk_give_the_same_record(record, monkeypatch):
    in_memory = record_bytes(unnamed(record))
    monkeypatch.setattr(lazy, "IN_MEMORY", 0)
    assert isinstance(lazy.spooled([np.ones(3)]), lazy.Lazy)
    assert record_bytes(keyed := unnamed(record)) == in_memory
    assert first_difference(keyed) is None


def test_a_process_keeps_only_so_many_bytes_and_nothing_of_a_deleted_meeting(
    meeting, django_inside, monkeypatch
):
    from decisions.actions.deleting import tidy_memory

    kept.forget(kept.meetings())
    for key in "abc":
        kept.put(meeting.id, key, key, kept.BYTES // 2)
    kept.put(meeting.id, "d", "d", 1, passing=True)
    assert [kept.get(meeting.id, key) for key in "bacd"] == ["b", "a", "c", None]
    monkeypatch.setattr(kept, "IN_USE_SECONDS", 0)
    tidy_memory()
    assert [kept.get(meeting.id, key) for key in "abc"] == ["a", None, "c"]
    meeting.call("DELETE", "")
    tidy_memory()
    assert not kept.meetings()
