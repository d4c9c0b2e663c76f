import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from pytest import approx

from decisions.simulation import drill
from decisions.simulation.casts import SUGGESTIONS, generate
from decisions.simulation.meetings import play_meeting
from lsgdm_site.cli import run_command
from lsgdm_site.rehearsal import Rehearsal, rehearse
from tests.support.clients import OPTIONS
from tests.support.services import eventually, free_port
from tests.support.site import Site


@contextmanager
def running(job, *arguments):
    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(job, *arguments)
        yield
        done.result()


@contextmanager
def rehearsing(meeting, cast, pace=0):
    log = Rehearsal()
    playing = rehearse(meeting.url, meeting.code, cast, pace=pace, time_limit=60, log=log)
    with running(asyncio.run, playing):
        eventually(lambda: log.connected == len(cast.experts))
        yield log


def play(meeting, answers):
    meeting.open()
    meeting.state(lambda state: state["answered"] == answers)
    return meeting.close()["result"]


def test_the_live_drill_goes_as_it_does_without_a_server(site):
    follow_up = {"title": drill.FOLLOW_UP, "kind": "rate", "settings": drill.FOLLOW_UP_SETTINGS}
    meeting = site.moderator().create(
        alternatives=list(drill.OPTIONS),
        questions=[{**follow_up, "alternatives": list(drill.MEASURES)}],
    )
    meeting.call("PUT", "/groups", {"groups": drill.GROUPS})
    expected = play_meeting(drill.cast()).results
    with rehearsing(meeting, drill.cast()) as log:
        verdicts = [play(meeting, 15)["verdict"] for _ in expected]
        state = meeting.state()
        meeting.decide()
        rated = play(meeting, 15)
        meeting.decide(list(drill.MEASURES)[:2])
    assert verdicts == ["open", "agreed"]
    assert [each["option"] for each in state["objections"]] == ["Boats"]
    assert state["result"]["groups"].keys() == set(drill.GROUPS)
    assert any(side["against"]["texts"] for side in state["reasons"])
    assert [rated["items"][item]["verdict"] for item in drill.MEASURES] == [
        "accepted",
        "accepted",
        "rejected",
    ]
    assert (log.decided, len(log.acknowledged), log.refused) == (True, 45, [])
    assert log.trust_refused == log.remarks_refused == []
    weights = meeting.record(question=1)["analysis"]["rounds"][-1]["weights"]
    live = [weights[log.seats[name]] for name in expected[-1].experts]
    assert live == approx(expected[-1].weights)


def test_a_rehearsal_follows_an_agenda_of_every_sort_of_question_to_its_end(site, capsys):
    criteria = [{"name": "Lives", "weight": 2}, {"name": "Cost"}]
    questions = [
        {
            "title": "Two?",
            "alternatives": list("WXYZ"),
            "criteria": criteria,
            "settings": {"winners": 2},
        },
        {"title": "Items?", "alternatives": list("PQRSTU"), "kind": "rate", "suggesting": False},
        {"title": "Skipped?", "alternatives": OPTIONS},
    ]
    meeting = site.moderator().create(alternatives=[], questions=questions)
    meeting.call("PUT", "/questions/4/skipped", {"skipped": True})
    meeting.call("PUT", "/groups", {"groups": ["Fire & <rescue>", "Health"]})
    options = ["--url", site.url, "--experts", "8", "--mix", "holder=0.2", "--pace", "0"]
    with running(run_command, "rehearse", [meeting.code, *options, "--time-limit", "60"]):
        meeting.state(lambda state: state["waiting_suggestions"] == len(SUGGESTIONS))
        alike = meeting.call("GET", "/questions/1/suggestions")["alike"]
        *early, late = (each["suggestions"][0] for each in alike)
        meeting.call("POST", "/suggestions/accept", {"ids": [each["id"] for each in early]})
        play(meeting, 8)
        meeting.call("POST", "/suggestions/accept", {"ids": [late["id"]]})
        play(meeting, 8)
        meeting.decide(late["text"])
        assert play(meeting, 8)["criteria"]
        play(meeting, 8)
        meeting.decide(["W", "X"])
        first = play(meeting, 8)["items"]
        assert play(meeting, 8)["items"] != first
        meeting.decide("P")
    out = capsys.readouterr().out
    assert out.endswith("8 in round 2 of question 3.\nThe meeting is decided.\n")
    assert meeting.call("GET", "/groups")["sizes"] == {"Fire & <rescue>": 4, "Health": 4}
    again = meeting.record(question=1)["panel"]["rounds"][1].values()
    assert [answer["new"][0][0] for answer in again] == [late["text"]] * 8


def test_first_answers_from_a_file_give_the_figures_of_analyse(site, meeting, tmp_path, capsys):
    cast, path = generate(12, OPTIONS, seed=5), tmp_path / "panel.json"
    trust = [[e.name, other, value] for e in cast.experts for other, value in e.trust.items()]
    rounds = [{expert.name: expert.first for expert in cast.experts}]
    path.write_text(json.dumps({"alternatives": OPTIONS, "trust": trust, "rounds": rounds}))
    options = ["--url", site.url, "--from", str(path), "--pace", "0", "--time-limit", "60"]
    with running(run_command, "rehearse", [meeting.code, *options]):
        play(meeting, 12)
        meeting.decide()
    assert capsys.readouterr().out.endswith("12 in round 1.\nThe meeting is decided.\n")
    run_command("analyse", [str(path), "--json"])
    [filed] = json.loads(capsys.readouterr().out)["rounds"]
    [live] = meeting.record()["analysis"]["rounds"]
    assert live["scores"] == approx(filed["scores"])
    assert live["consensus"]["group"] == approx(filed["consensus"]["group"])


def test_a_file_of_ratings_is_rehearsed_as_it_stands_and_only_on_a_question_of_rating(
    site, meeting, tmp_path, capsys
):
    ratings = [{"P": 9, "Q": None}, {"P": 7, "Q": 1}, {"P": 8, "Q": 2}]
    question, path = {"kind": "rate", "alternatives": ["P", "Q"]}, tmp_path / "panel.json"
    answers = {f"e{at}": {"ratings": each} for at, each in enumerate(ratings)}
    groups = dict.fromkeys(answers, "Health")
    path.write_text(json.dumps({**question, "rounds": [answers], "groups": groups}))
    options = ["--url", site.url, "--from", str(path), "--pace", "0", "--time-limit", "60"]
    rating = site.moderator().create(**question)
    rating.call("PUT", "/groups", {"groups": ["Fire", "Health"]})
    with running(run_command, "rehearse", [rating.code, *options]):
        play(rating, 3)
        rating.decide("P")
    stored = rating.record()["panel"]["rounds"][0].values()
    assert sorted((each["ratings"] for each in stored), key=str) == sorted(ratings, key=str)
    assert rating.call("GET", "/groups")["sizes"] == {"Fire": 0, "Health": 3}
    with pytest.raises(SystemExit, match="2"):
        run_command("rehearse", [meeting.code, *options])
    assert "is of kind choose, and the file's is not" in capsys.readouterr().err


def test_a_rehearsal_survives_a_killed_server_and_loses_no_acknowledged_answer(tmp_path):
    with Site(tmp_path) as own:
        web, meeting = own.serve(), own.moderator().create()
        with rehearsing(meeting, generate(30, OPTIONS), pace=1) as log:
            meeting.open()
            eventually(lambda: log.acknowledged)
            web.stop()
            web.start()
            eventually(lambda: len(log.acknowledged) == 30)
            meeting.close()
            meeting.decide()
        stored = meeting.record()["panel"]["rounds"][0]
        assert stored == {sent.seat: sent.answer for sent in log.acknowledged}


def test_removed_experts_leave(meeting):
    with rehearsing(meeting, generate(2, OPTIONS)) as log:
        for seat in log.seats.values():
            meeting.call("DELETE", f"/seats/{seat}")
    assert (log.removed, log.decided) == (2, False)


def test_it_leaves_at_the_time_limit(site, meeting, capsys):
    run_command("rehearse", [meeting.code, "--url", site.url, "--time-limit", "0.3"])
    assert "The time limit has passed" in capsys.readouterr().out


def test_a_locked_door_is_named_as_the_cause(site, meeting, capsys):
    meeting.call("PUT", "/door", {"locked": True})
    with pytest.raises(SystemExit, match="2"):
        run_command("rehearse", [meeting.code, "--url", site.url])
    assert "door is locked" in capsys.readouterr().err


def test_a_wrong_code_or_address_exits_2_and_says_which(site, capsys):
    site.forget_guesses()
    for url, cause in (
        (site.url, "No meeting has that code"),
        (f"127.0.0.1:{free_port()}", "no server answers at http://127.0.0.1:"),
        ("ftp://127.0.0.1", "is not a server's address"),
    ):
        with pytest.raises(SystemExit, match="2"):
            run_command("rehearse", ["WRONG1", "--url", url])
        assert cause in capsys.readouterr().err
