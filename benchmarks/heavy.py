"""A meeting with a very large record: what its exports take, and what they take from others."""

import asyncio
import statistics
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import psutil
import uvloop

from benchmarks.hall import Hall
from benchmarks.rows import Row
from benchmarks.setups import Setup, running
from decisions.method.answers import renamed
from decisions.reports.exports import EXPORTS
from lsgdm_site.startup import prepare_for_a_large_room
from tests.support.clients import Meeting
from tests.support.pages import visitor
from tests.support.services import eventually

NEIGHBOURS = 200
PATIENCE = 900
# The meetings that are played and deleted after the first have at most this many rounds.
LATER_ROUNDS = 3


class WordyHall(Hall):
    def question(self, experts: int, options: int, seed: int) -> tuple[dict[str, Any], list[Any]]:
        """A record names two options in each advice, so names of a real length double its size."""
        question, answers = super().question(experts, options, seed)
        names = {name: f"{name}: a simulated course of action" for name in question["alternatives"]}
        worded = [renamed(answer, names) for answer in answers]
        return question | {"alternatives": list(names.values())}, worded


def _megabytes(setup: Setup) -> float:
    """A child may end as it is looked at."""
    return float(eventually(setup.resident_megabytes, ignoring=[psutil.Error]))


def _until_idle(setup: Setup) -> None:
    """Rounds closed faster than people answer, so the firmness of several may be under way."""
    before = -1.0
    while (now := setup.processor_seconds()) - before > 0.1:
        before = now
        time.sleep(1)


class Cost:
    """What the server's processes take while it is entered."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.done = setup, threading.Event()
        self.watcher = threading.Thread(target=self._watch)

    def __enter__(self) -> "Cost":
        self.before = self.peak = _megabytes(self.setup)
        self.seconds, self.worked = time.perf_counter(), self.setup.processor_seconds()
        self.watcher.start()
        return self

    def _watch(self) -> None:
        while not self.done.wait(0.1):
            self.peak = max(self.peak, _megabytes(self.setup))

    def __exit__(self, *error: object) -> None:
        self.done.set()
        self.watcher.join()
        self.seconds = time.perf_counter() - self.seconds
        self.worked = self.setup.processor_seconds() - self.worked

    def row(self, work: str) -> Row:
        note = f"{self.before:.0f} MB before; {self.seconds:.2f} s, {self.worked:.2f} s of CPU"
        return Row(f"{work}, the server's peak", self.peak, unit="MB", note=note)


async def _play(hall: Hall, rounds: int) -> None:
    await asyncio.to_thread(hall.import_trust)
    await hall.connect()
    for number in range(rounds):
        await hall.open()
        await hall.answer(hall.revised() if number else hall.answers)
        await hall.close()
    await hall.settle()
    hall.drop()


def _export(meeting: Meeting, name: str) -> bytes:
    path = f"/jobs/{meeting.call('POST', '/exports', {'format': name})['id']}"
    while meeting.call("GET", path)["status"] not in ("done", "failed"):
        time.sleep(0.3)
    return bytes(meeting.request("GET", f"{path}/output").raise_for_status().content)


def _every_export(url: str, token: str, meeting_id: str, record: Path) -> None:
    meeting = Meeting(url, token, meeting_id, None)
    with ThreadPoolExecutor(len(EXPORTS) + 1) as pool:
        by_seat = pool.submit(meeting.request, "GET", "/record", timeout=PATIENCE)
        files = dict(zip(EXPORTS, pool.map(partial(_export, meeting), EXPORTS), strict=True))
        by_seat.result().raise_for_status()
    record.write_bytes(files["record.json"])


def _apart(work: Callable[..., None], *arguments: Any) -> None:
    """A client that copies a large file would stall this process's sockets, and so the timing."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(work, *arguments).result()


async def _closes(hall: Hall, during: asyncio.Future[Any]) -> list[float]:
    times = []
    while not during.done():
        await hall.open()
        await hall.answer(hall.answers)
        await hall.settle()
        times.append(await hall.close())
        hall.check_nothing_lost()
        await hall.start_over()
        # A meeting takes only so many rounds.
        await asyncio.wait([during], timeout=len(times) / 20)
    return times


async def _beside(setup: Setup, seed: int, work: Callable[[], Any]) -> tuple[Any, list[float]]:
    """What `work` gives, and the seconds that each close of a small meeting took meanwhile."""
    hall = Hall(setup.site, NEIGHBOURS, seed)
    await hall.connect()
    during = asyncio.ensure_future(asyncio.to_thread(work))
    times = await _closes(hall, during)
    hall.drop()
    return during.result(), times


def _close_row(beside: str, times: list[float], usual: list[float]) -> Row:
    return Row(
        f"A round of {NEIGHBOURS} closes beside {beside}, the slowest of {len(times)}",
        max(times),
        "its median alone",
        statistics.median(usual),
        note=f"median {statistics.median(times):.3f} s; the slowest alone {max(usual):.3f} s",
    )


def _briefs(setup: Setup, hall: Hall) -> Iterator[Row]:
    phone, path = visitor(setup.site.url), f"/m/{hall.meeting.id}/brief"
    phone.post("/api/enter", json={"token": hall.tickets[0]["token"]}).raise_for_status()
    with Cost(setup) as cost:
        hall.meeting.decide(hall.meeting.state()["alternatives"][0])
        while phone.get(path).raise_for_status().status_code == 202:
            time.sleep(0.2)
    yield cost.row("From the decision to a seat's first brief")
    dissent = f"/api/meetings/{hall.meeting.id}/dissent"
    phone.put(dissent, json={"text": "Simulated."}, headers=hall.headers[0]).raise_for_status()
    with Cost(setup) as cost:
        assert "1 expert recorded dissent" in phone.get(path).text
    yield cost.row("A seat's brief, made again after a dissent")
    with Cost(setup) as cost:
        _export(hall.meeting, "brief.html")
    yield cost.row("The moderator's brief")


def _rows(name: str, seed: int, experts: int, options: int, rounds: int) -> Iterator[Row]:
    with running(name) as setup:
        site, at_first = setup.site, setup.resident_megabytes()
        hall = WordyHall(site, experts, seed, options)
        uvloop.run(_play(hall, rounds))
        with Cost(setup) as cost:
            _until_idle(setup)
        yield cost.row("Making the record's bulk while the decision is due, and a second idle")
        yield from _briefs(setup, hall)

        with Cost(setup):
            _, usual = uvloop.run(_beside(setup, seed, partial(time.sleep, 6)))
        moderator, record = site.moderator(), site.folder / "record.json"
        exports = partial(_apart, _every_export, site.url, moderator.token, hall.meeting.id, record)
        with Cost(setup) as cost:
            _, times = uvloop.run(_beside(setup, seed, exports))
        yield cost.row("Every export and GET /record at once")
        yield _close_row("those", times, usual)

        with Cost(setup) as cost, record.open("rb") as file:
            upload = partial(
                moderator.call, "POST", "/records", files={"file": file}, timeout=PATIENCE
            )
            made, times = uvloop.run(_beside(setup, seed, upload))
        yield cost.row(
            f"Importing and verifying its record of {record.stat().st_size / 1e6:.0f} MB"
        )
        yield _close_row("that", times, usual)
        moderator.call("DELETE", f"/meetings/{made['id']}", timeout=PATIENCE)

        left = []
        for later in range(4):
            if later:
                hall = WordyHall(site, experts, seed + later, options)
                uvloop.run(_play(hall, min(rounds, LATER_ROUNDS)))
            hall.meeting.call("DELETE", "", timeout=PATIENCE)
            _until_idle(setup)
            left.append(_megabytes(setup))
        yield Row(
            "Memory after four meetings are played and deleted",
            left[-1],
            unit="MB",
            note=f"after each: {', '.join(f'{m:.0f}' for m in left)}; {at_first:.0f} at the start",
        )


def measure(
    seed: int, files: list[Path], size: Sequence[int] = (2000, 50, 16), setup: str = "embedded"
) -> Iterator[Row]:
    prepare_for_a_large_room()
    return _rows(setup, seed, *size)
