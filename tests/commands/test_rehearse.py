import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from pytest import approx

from decisions.method.settings import Settings
from decisions.simulation import drill
from decisions.simulation.casts import generate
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
    meeting = site.moderator().create(alternatives=list(drill.OPTIONS), settings=drill.SETTINGS)
    expected = play_meeting(drill.cast(), Settings().changed(drill.SETTINGS)).results
    with rehearsing(meeting, drill.cast()) as log:
        verdicts = [play(meeting, 15)["verdict"] for _ in expected]
        meeting.decide()
    assert verdicts == ["open", "split", "agreed"]
    assert (log.decided, len(log.acknowledged), log.refused) == (True, 45, [])
    assert log.trust_refused == []
    weights = meeting.record()["analysis"]["rounds"][-1]["weights"]
    live = [weights[log.seats[name]] for name in expected[-1].experts]
    assert live == approx(expected[-1].weights)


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
    for url, cause in (
        (site.url, "No meeting has that code"),
        (f"127.0.0.1:{free_port()}", "no server answers at http://127.0.0.1:"),
        ("ftp://127.0.0.1", "is not a server's address"),
    ):
        with pytest.raises(SystemExit, match="2"):
            run_command("rehearse", ["WRONG1", "--url", url])
        assert cause in capsys.readouterr().err
