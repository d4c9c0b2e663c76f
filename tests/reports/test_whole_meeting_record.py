"""A record holds every question of its meeting."""

import hashlib
import json
import random
from types import SimpleNamespace

import pytest

from decisions.method.errors import InputError
from decisions.reports.exports import EXPORTS
from decisions.reports.facts import Minutes
from decisions.reports.record import first_difference, questions_in, read_record, record_bytes, seal
from tests.reports.test_record import holder, paths, verify
from tests.support.clients import Meeting

ACTION = {"what": "Launch", "owner": "Coastguard", "time": "14:30"}
UNFIT, IDEA = "Rude words.", "go at midday"


@pytest.fixture(scope="module")
def held(site):
    """Three questions, taken out of order, of which one is skipped."""
    further = [{"title": "Who leads?"}, {"title": "When?", "alternatives": ["Now", "At dawn"]}]
    meeting = site.moderator().create(questions=further)
    meeting.call("PUT", "/groups", {"groups": ["Fire", "Police"]})
    groups = ["Fire"] * 3 + ["Police"] * 3 + ["Hydrology"] * 4
    experts = meeting.seat(len(groups))
    for expert, group in zip(experts, groups, strict=True):
        meeting.call("POST", "/grouping", {"seats": [expert.id], "group": group})
    meeting.call("PUT", "/agenda", {"order": [3, 2]})
    meeting.call("PUT", "/questions/2/skipped", {"skipped": True})
    meeting.play((expert, {"ranking": ["Boats"], "reason": UNFIT}) for expert in experts)
    meeting.call(
        "PUT", f"/reasons/{meeting.call('GET', '/reasons')['reasons'][0]['id']}", {"hidden": True}
    )
    experts[0].call("POST", "/objections", {"text": "Mind the weir."})
    [raised] = meeting.state()["objections"]
    meeting.call("PUT", f"/objections/{raised['id']}/response", {"text": "It is boomed off."})
    orders = {"choice": ["Boats", "Medics"], "reason": "Both.", "actions": [ACTION]}
    meeting.call("POST", "/decision", orders | {"review": "At dusk"})
    experts[1].call("PUT", "/dissent", {"text": "Too slow.", "question": 1})

    meeting.call("PUT", "/questions/3/suggesting", {"suggesting": True})
    experts[2].call("POST", "/suggestions", {"text": IDEA})
    [alike] = meeting.call("GET", "/questions/3/suggestions")["alike"]
    meeting.call(
        "POST", "/suggestions/accept", {"ids": [alike["suggestions"][0]["id"]], "name": "Noon"}
    )
    meeting.open()
    experts[3].rank("Now", reason=UNFIT)
    meeting.call("POST", "/rounds/2/void", {"reason": "Misread."})
    # Only two of one group answer here, so it must be hidden in the first question too.
    meeting.play((expert, {"ranking": ["Noon", "Now"]}) for expert in experts[1:])
    meeting.call("PATCH", "/settings", {"quorum": 0.25})
    meeting.decide("Noon")
    meeting.call("PATCH", "/translations", {"language": "es", "texts": {"Now": "Ya", "Noon": "12"}})
    before = meeting.export("record.json")
    meeting.call("POST", "/addenda", {"text": "Everyone was reached.", "question": 3})
    for language, texts in ("es", {"Now": "Ahora", "Noon": ""}), ("ar", {"Now": "الآن"}):
        meeting.call("PATCH", "/translations", {"language": language, "texts": texts})
    files = {names: meeting.export("record.json", names=names) for names in (True, False)}
    return SimpleNamespace(meeting=meeting, experts=experts, before=before, files=files)


def test_any_question_stands_at_the_top_and_none_twice(held):
    for number, title, rounds in (1, "Which plan goes first?", [1]), (3, "When?", [3]):
        record = held.meeting.record(question=number)
        assert (record["meeting"]["title"], record["panel"]["title"]) == (title, title)
        assert [each["round"] for each in record["analysis"]["rounds"]] == rounds
        others = {each["question"]["number"] for each in record["other_questions"]}
        assert others == {1, 2, 3} - {number}
        assert first_difference(read_record(json.dumps(record).encode())) is None
    assert held.meeting.record(question=2)["panel"] is None
    assert held.meeting.request("GET", "/record?question=4").status_code == 404


def test_an_edit_to_any_question_is_found(held):
    record = json.loads(held.files[False])
    first = record["other_questions"][0]
    answers = first["panel"]["rounds"][0]
    answers[min(answers)] = {"ranking": ["Scouts"]}
    assert first_difference(read_record(record_bytes(seal(record)))).startswith("question 1: ")
    record["other_questions"].append(first)
    with pytest.raises(InputError, match="two questions have the same number"):
        read_record(record_bytes(record))


def test_reports_take_each_question_alone_under_the_whole_records_fingerprint(held):
    first, second, skipped = questions = questions_in(read_record(held.files[True]))
    assert [one["question"]["number"] for one in questions] == [1, 3, 2]
    assert (skipped["question"]["skipped"], first["meeting"]["addenda"]) == (True, [])
    opened = Minutes(second).questions[0].logged("round_opened")
    assert [entry["detail"]["round"] for entry in opened] == [2, 3]
    fingerprint = hashlib.sha256(held.files[True]).hexdigest()
    assert Minutes(first).fingerprint == fingerprint
    for one in second, skipped:
        page = EXPORTS["report.html"].build(one).decode()
        assert fingerprint in page
        assert UNFIT not in page


def test_an_addendum_alters_nothing_and_verify_gives_the_earlier_fingerprint(held, tmp_path):
    (tmp_path / "record.json").write_bytes(held.files[False])
    done = verify(tmp_path / "record.json")
    assert "2 rounds recomputed" in done.stdout
    for file in held.before, held.files[False]:
        assert hashlib.sha256(file).hexdigest() in done.stdout


def test_without_names_it_points_at_nobody_and_at_no_small_group(held):
    file = held.files[False].decode()
    assert [secret for secret in (IDEA, *(e.id for e in held.experts)) if secret in file] == []
    first, second, _ = questions_in(read_record(held.files[False]))
    assert set(second["panel"]["rounds"][0]) < set(first["panel"]["rounds"][0])
    assert "seat" not in second["meeting"]["suggestions"][0]
    assert Minutes(second).questions[0].logged("suggestion_made")[0]["detail"]["seat"] is None
    told = [first["meeting"]["seats"], *([q["panel"], q["analysis"]] for q in (first, second))]
    # With only Fire hidden, its two answers in the second question could be had by subtraction.
    assert [group for group in ("Fire", "Police") if group in json.dumps(told)] == []
    assert all(one["analysis"]["rounds"][0]["groups"]["Hydrology"] for one in (first, second))
    assert sum("group" in seat for seat in first["meeting"]["seats"]) == 4
    assert first_difference(read_record(held.files[False])) is None
    assert "Fire" in json.dumps(json.loads(held.files[True])["meeting"]["seats"])


@pytest.mark.parametrize("names", [True, False])
def test_it_imports_whole(site, held, names):
    made = site.moderator().call("POST", "/records", files={"file": held.files[names]})
    own, imported = held.meeting, Meeting(site.url, held.meeting.token, made["id"], "")
    assert imported.state()["agenda"] == own.state()["agenda"]
    assert imported.state()["objections"][0]["response"] == own.state()["objections"][0]["response"]
    assert imported.export("record.json", names=names) == held.files[names]
    for path in "/template", "/addenda":
        assert imported.call("GET", path) == own.call("GET", path)
    for number in 1, 3:
        again = imported.request("GET", "/record", params={"question": number}).content
        assert first_difference(record := read_record(again)) is None
        assert record["meeting"]["decision"] == own.record(question=number)["meeting"]["decision"]
    assert imported.call("GET", "/questions/3/suggestions?show=all")["total"] == names
    for path, body in ("/addenda", {"text": "More."}), ("/questions", {"title": "More?"}):
        assert imported.request("POST", path, body).status_code == 409


def test_whatever_is_put_in_a_question_it_is_refused_or_imported(site, held):
    chance, whole, moderator = random.Random(3), json.loads(held.files[True]), site.moderator()
    places = [path for path in paths(whole) if not {"analysis", "panel", "log", "seats"} & {*path}]
    taken = 0
    for path in chance.sample([path for path in places if "settings" not in path[:-1]], 60):
        record = json.loads(held.files[True])
        holder(record, path)[path[-1]] = chance.choice([None, True, 0, 3, "\0", [], ["A"], {}])
        reply = moderator.request("POST", "/records", files={"file": record_bytes(seal(record))})
        assert reply.status_code in (200, 422), path
        if reply.is_success:
            imported = Meeting(site.url, moderator.token, reply.json()["id"], "")
            assert imported.state()["agenda"] and imported.record()
            taken += 1
    assert taken > 3
