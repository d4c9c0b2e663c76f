"""A meeting that rates each item, through the API."""

import json
import re
from datetime import UTC, datetime, timedelta, timezone

import pytest

from decisions.contracts.states import State
from decisions.reports.record import first_difference, read_record
from tests.api.test_contracts import faults
from tests.reports.reading import csv_tables
from tests.support.clients import InMeeting, Meeting, Refused
from tests.support.services import eventually

FORD, DEPOT, CURFEW = ITEMS = ["Close the ford", "Move the depot", "Set a curfew"]


def rate(expert, ratings, **comments):
    expert.answer({"ratings": ratings, **comments})


def asked(state):
    return [state["alternatives"][at] for at in state["round"]["asks"]]


def verdicts(state):
    return {name: item["verdict"] for name, item in state["result"]["items"].items()}


def refusal(call, *arguments, **options):
    with pytest.raises(Refused) as refused:
        call(*arguments, **options)
    return str(refused.value)


def first_round(site, **more):
    """The ford is accepted, the depot divides six experts, and the curfew leaves them cold."""
    meeting = site.moderator().create(alternatives=ITEMS, kind="rate", **more)
    experts = meeting.seat(6)
    meeting.open()
    for n, expert in enumerate(experts):
        said = {DEPOT: "It is dry there." if n < 3 else "The road is too narrow."}
        rate(expert, {FORD: 8, DEPOT: 9 if n < 3 else 1, CURFEW: 5}, comments=said)
    return meeting, experts


def test_a_list_saved_in_pieces_loses_nothing_and_counts_as_answered_only_when_whole(either_site):
    meeting = either_site.moderator().create(alternatives=ITEMS, kind="rate", scale=[1, 5])
    first, second = meeting.seat(2)
    meeting.open(close_when_complete=True)
    rate(first, dict.fromkeys(ITEMS, 5))
    with second.socket() as phone:
        assert phone.answer("a", 1, {"ratings": {FORD: 1}})["type"] == "saved"
        phone.answer("b", 1, {"ratings": {FORD: 4, DEPOT: None}, "comments": {FORD: "Soon."}})
        # A repeat of the first piece does not bring its rating back.
        assert phone.answer("a", 1, {"ratings": {FORD: 1}})["type"] == "saved"
    assert "from 1 to 5" in refusal(rate, second, {CURFEW: 6})
    assert "did you mean" in refusal(rate, second, {"Set curfew": 3})
    laptop = second.state()
    assert laptop["answer"] == {"ratings": {FORD: 4, DEPOT: None}, "comments": {FORD: "Soon."}}
    assert (laptop["step"], laptop["remaining"]) == ("rate", 1)
    counts = meeting.state()["counts"]
    assert (counts["answered"], counts["begun"], counts["missing"]) == (1, 1, 1)
    assert meeting.call("GET", "/quorum")["counted"] == 1

    meeting.call("POST", "/options", {"name": "Ration fuel"})
    rate(second, {CURFEW: 2})
    assert (meeting.state()["answered"], first.state()["remaining"]) == (0, 1)
    meeting.call("POST", "/options/withdraw", {"name": "Ration fuel"})
    items = meeting.closed()["result"]["items"]
    assert items[FORD]["counts"] == [0, 0, 0, 1, 1]
    assert (items[DEPOT]["cannot_judge"], items[CURFEW]["median"]) == (1, 3.5)
    assert "fixed" in refusal(meeting.call, "PATCH", "/settings", {"scale": [1, 9]})


def test_a_merge_keeps_the_pieces_from_both_seats_and_an_unfinished_list_counts(site):
    meeting = site.moderator().create(alternatives=ITEMS, kind="rate")
    phone, laptop = meeting.join("Hydrologist"), meeting.join("Hydrologist")
    meeting.open()
    rate(phone, {FORD: 2})
    rate(laptop, {DEPOT: 8})
    meeting.call("POST", "/merge", {"seats": [phone.id, laptop.id]})
    assert meeting.state()["answered"] == 0
    assert verdicts(meeting.close()) == {FORD: "rejected", DEPOT: "accepted", CURFEW: "undecided"}
    assert meeting.record()["meeting"]["rounds"][0]["absent"] == []


def test_later_rounds_ask_what_is_unsettled_and_the_record_verifies_and_imports(site):
    meeting, experts = first_round(site, sections={DEPOT: "Stores", CURFEW: "Stores"})
    state = meeting.close()
    assert verdicts(state) == {FORD: "accepted", DEPOT: "divided", CURFEW: "undecided"}
    assert state["result"]["camps"] == [3, 3]

    meeting.call("POST", "/updates", {"text": "Lunch is at one."})
    meeting.call("POST", "/options/rename", {"name": CURFEW, "to": "Set a curfew at ten"})
    meeting.open()
    seat = experts[0].state()
    assert asked(seat) == [DEPOT, "Set a curfew at ten"]
    assert seat["round"]["sections"] == [{"title": "Stores", "start": 1}]
    assert seat["last"] == [8, 9, None]
    [side] = seat["reasons"]
    assert side["texts"] + side["against"]["texts"] == [
        "It is dry there.",
        "The road is too narrow.",
    ]
    screen = InMeeting(meeting.url, meeting.call("POST", "/screen-link")["token"], meeting.id)
    assert [faults(State, each.state()) for each in (meeting, screen, experts[0])] == [[]] * 3
    assert "does not ask" in refusal(rate, experts[0], {FORD: 1})
    for expert in experts[3:]:
        rate(expert, {FORD: 8, DEPOT: 1, CURFEW: 9, "Set a curfew at ten": 2})
    state = meeting.close()
    assert state["result"]["items"]["Set a curfew at ten"]["counts"] == [0, 3, 0, 0, 0, 0, 0, 0, 0]
    assert state["reworded"] == {"Set a curfew at ten": [CURFEW]}

    meeting.call("POST", "/options/reopen", {"name": FORD})
    meeting.open(items=[DEPOT])
    assert asked(experts[0].state()) == [DEPOT]
    for expert in experts[3:]:
        rate(expert, {DEPOT: 7})
    state = meeting.close()
    assert verdicts(state)[DEPOT] == "accepted"
    assert (state["next"]["action"], state["next_asks"]) == ("open", [0])
    meeting.open()
    rate(experts[0], {FORD: 9})
    assert meeting.close()["next"]["why"] == "agreed"
    assert "Every item is settled" in refusal(meeting.open)
    meeting.decide([FORD, DEPOT])

    for names in True, False:
        exported = meeting.export("record.json", names=names)
        assert first_difference(read_record(exported)) is None
    made = site.moderator().call("POST", "/records", files={"file": exported})
    copy = Meeting(meeting.url, meeting.token, made["id"], None)
    assert copy.state()["result"]["items"] == meeting.state()["result"]["items"]
    assert copy.state()["reworded"] == state["reworded"]
    edited = json.loads(exported)
    next(iter(edited["panel"]["rounds"][0].values()))["ratings"][FORD] = 7
    assert "items" in first_difference(read_record(json.dumps(edited).encode()))


def test_the_room_sees_no_item_and_no_group_that_would_give_a_rating_away(site):
    meeting = site.moderator().create(
        alternatives=ITEMS, kind="rate", settings={"show_groups": True}
    )
    experts = meeting.seat(10)
    groups = ["Fire"] * 4 + ["Police"] * 3 + ["Health"] * 2 + ["Water"]
    for expert, group in zip(experts, groups, strict=True):
        meeting.call("PATCH", f"/seats/{expert.id}", {"group": group})
    meeting.open()
    for n, expert in enumerate(experts):
        rate(expert, {FORD: 8, DEPOT: None if n < 2 else 2, CURFEW: 9 if n < 2 else None})
    console = meeting.close()
    assert list(console["few"]) == [CURFEW]
    assert [group["name"] for group in console["by_group"]] == ["Fire", "Health", "Police", "Water"]
    result = experts[0].state()["result"]
    assert list(result["items"]) == [FORD, DEPOT]
    assert {group["name"]: group["verdicts"] for group in result["groups"]} == {
        "Fire": ["accepted", None, None],
        "Police": ["accepted", "rejected", None],
    }
    exported = read_record(meeting.export("record.json"))
    assert first_difference(exported) is None
    assert set(exported["panel"]["groups"].values()) == {"Fire", "Police"}
    meeting.call("PATCH", "/settings", {"show_groups": False})
    assert experts[0].state()["result"]["groups"] == []


def test_a_round_closes_at_a_moment_which_can_be_moved(meeting):
    [expert] = meeting.seat(1)
    friday = (datetime.now(UTC) + timedelta(days=40)).astimezone(timezone(timedelta(hours=8)))
    assert "timezone" in refusal(meeting.open, closes_at="2031-01-01T17:00")
    assert "has passed" in refusal(meeting.open, closes_at="2020-01-01T17:00Z")
    assert "not both" in refusal(meeting.open, closes_at=friday.isoformat(), seconds=5)
    meeting.open(closes_at=friday.isoformat())
    assert datetime.fromisoformat(expert.state()["round"]["deadline"]) == friday
    expert.rank("Boats", "Medics", "Scouts")
    soon = datetime.now(UTC) + timedelta(seconds=1.5)
    meeting.call("POST", "/rounds/1/extend", {"closes_at": soon.isoformat()})
    meeting.closed()
    log = meeting.call("GET", "/log")["entries"]
    assert [e["detail"]["cause"] for e in log if "cause" in e["detail"]] == ["deadline"]
    assert any(f"{friday.astimezone(UTC):%Y, %H:%M} UTC" in entry["text"] for entry in log)


def test_one_item_is_enough_and_rewording_it_in_mid_vote_starts_it_afresh(site):
    meeting = site.moderator().create("Go?", [FORD], kind="rate", settings={"preset": "go-no-go"})
    experts = meeting.seat(3)
    meeting.play((expert, {"ratings": {FORD: 1}}) for expert in experts)
    meeting.open(items=[FORD])
    rate(experts[0], {FORD: 0})
    meeting.call("POST", "/options/rename", {"name": FORD, "to": "Close the frod at dusk"})
    assert (meeting.state()["answered"], experts[0].state()["last"]) == (0, [None])
    assert "Answer again" in refusal(rate, experts[1], {FORD: 1})
    rate(experts[1], {"Close the frod at dusk": 1})
    mended = {
        "name": "Close the frod at dusk",
        "to": "Close the ford at dusk",
        "keep_ratings": True,
    }
    meeting.call("POST", "/options/rename", mended)
    [found] = meeting.close()["result"]["items"].items()
    assert found == (
        mended["to"],
        {"counts": [0, 1], "cannot_judge": 0, "median": 1, "verdict": "undecided"},
    )
    meeting.call("POST", "/rounds/2/void", {"reason": "Too few were in the room."})
    assert meeting.state()["next_asks"] == [0]


def sheet(meeting, name, **options):
    return [list(row.values()) for row in csv_tables(meeting.export("tables.zip", **options))[name]]


def set_aside(exported):
    return json.loads(exported)["meeting"]["rounds"][0]["set_aside"]


def test_what_was_said_of_an_item_reworded_or_dropped_in_mid_round_is_kept_but_not_counted(site):
    meeting, experts = first_round(site)
    rate(experts[0], {CURFEW: None}, comments={CURFEW: "Fools.", FORD: "Fools."})
    meeting.call("POST", "/options/rename", {"name": DEPOT, "to": "Move the depot uphill"})
    meeting.call("POST", "/options/withdraw", {"name": CURFEW})
    for expert in experts[:3]:
        rate(expert, {"Move the depot uphill": 2})
    items = meeting.close()["result"]["items"]
    assert {name: sum(each["counts"]) for name, each in items.items()} == {
        FORD: 6,
        "Move the depot uphill": 3,
    }
    [rude] = meeting.call("GET", "/reasons")["reasons"]
    meeting.call("PUT", f"/reasons/{rude['id']}", {"hidden": True})

    named, unnamed = (meeting.export("record.json", names=names) for names in (True, False))
    assert {
        "seat": experts[0].id,
        "answer": {"ratings": {DEPOT: 9, CURFEW: None}, "comments": {DEPOT: "It is dry there."}},
        "hidden": True,
    } in set_aside(named)
    assert [each["seat"] for each in set_aside(unnamed)] == [f"lot-{n}" for n in range(1, 7)]
    assert [first_difference(read_record(each)) for each in (named, unnamed)] == [None, None]
    made = site.moderator().call("POST", "/records", files={"file": named})
    copy = Meeting(meeting.url, meeting.token, made["id"], None)
    assert sorted(row[2:] for row in sheet(copy, "set-aside")) == [
        *[[DEPOT, "1", "The road is too narrow."]] * 3,
        *[[DEPOT, "9", "It is dry there."]] * 3,
        *[[CURFEW, "5", ""]] * 5,
        [CURFEW, "cannot judge", ""],
    ]
    report = " ".join(re.sub("<[^>]+>", " ", meeting.export("report.html").decode()).split())
    assert f"2. {DEPOT} 2b. Move the depot uphill 6 6 " in report
    assert f"Ratings set aside 3. {CURFEW} 6 " in report


def test_an_anonymous_question_sets_aside_no_seat_and_nothing_of_too_few(site, django_inside):
    from decisions.models import Meeting as Stored
    from decisions.state.record import record_for_an_inquiry

    meeting = site.moderator().create(alternatives=[*ITEMS, "Wait"], kind="rate", anonymous=True)
    experts = meeting.seat(3)
    meeting.open()
    rate(experts[0], {CURFEW: 1}, comments={CURFEW: "Never."})
    for n, expert in enumerate(experts, 1):
        rate(expert, {FORD: 8, DEPOT: n, "Wait": n + 3})
    for name in DEPOT, CURFEW, "Wait":
        meeting.call("POST", "/options/withdraw", {"name": name})
    meeting.close()
    kept = set_aside(meeting.export("record.json", names=True))
    pieces = [{DEPOT: 1}, {DEPOT: 2}, {DEPOT: 3}, {"Wait": 4}, {"Wait": 5}, {"Wait": 6}]
    assert sorted(kept, key=str) == [{"seat": None, "answer": {"ratings": r}} for r in pieces]
    assert {row[0] for row in sheet(meeting, "set-aside", names=True)} == {"Anonymous"}
    [held] = record_for_an_inquiry(Stored.current(meeting.id))["meeting"]["rounds"]
    assert "Never." in str(held["set_aside"])


def test_a_ranking_is_kept_as_given_when_an_option_in_it_is_withdrawn_in_mid_round(site):
    meeting = site.moderator().create(alternatives=ITEMS)
    early, late = meeting.seat(2)
    meeting.open()
    early.answer({"ranking": ITEMS, "reason": "It floods."})
    meeting.call("POST", "/options/withdraw", {"name": FORD})
    late.answer({"ranking": [CURFEW, DEPOT]})
    meeting.close()
    assert set_aside(meeting.export("record.json", names=True)) == [
        {"seat": early.id, "answer": {"ranking": ITEMS, "reason": "It floods."}}
    ]
    [row] = [row for row in sheet(meeting, "answers") if row[4].startswith("set aside")]
    assert json.loads(row[2]) == {"ranking": ITEMS}


def test_an_outage_moves_a_closing_moment_only_if_it_took_the_last_stretch(site, django_inside):
    from decisions.models import Round

    def given_after_an_hour_away(left):
        meeting, now = site.moderator().create(), datetime.now(UTC)
        meeting.open(closes_at=(now + left).isoformat())
        held = Round.objects.filter(meeting=meeting.id)
        held.update(watched_at=now - timedelta(hours=1))
        eventually(lambda: held.get().watched_at > now)
        return held.get().deadline - (now + left)

    assert not given_after_an_hour_away(timedelta(days=3))
    assert 50 <= given_after_an_hour_away(timedelta(minutes=10)) / timedelta(minutes=1) < 52


def test_a_rewording_can_be_undone(site):
    meeting = site.moderator().create(kind="rate", alternatives=["X"])
    experts = meeting.seat(3)
    meeting.play((expert, {"ratings": {"X": 5}}) for expert in experts)
    meeting.call("POST", "/options/rename", {"name": "X", "to": "X2"})
    meeting.call("POST", "/options/rename", {"name": "X2", "to": "X"})
    state = meeting.play((expert, {"ratings": {"X": 9}}) for expert in experts)
    assert (state["alternatives"], state["result"]["items"]["X"]["median"]) == (["X"], 9)
    assert b"X2" in meeting.export("report.html")
