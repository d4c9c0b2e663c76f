"""A hall scans the code: pages, files, joining, the socket, trust and an answer, with no pause."""

import asyncio
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import orjson
import uvloop

from benchmarks import baselines, crowd
from benchmarks.hall import first_answers
from benchmarks.rows import Row
from benchmarks.setups import SETUPS, running
from benchmarks.tape import Tape, record
from benchmarks.visitor import Failed, Visitor, keep_calling, made_up_names, percentile
from lsgdm_site.startup import prepare_for_a_large_room
from tests.support.browser import PHONE, chromium, open_page
from tests.support.clients import Meeting

# Seconds after the last scan, at which a server is given up on.
PATIENCE, PEERS_PATIENCE = 120, 15
POOR_SIGNAL = {"latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
BARE_REQUESTS = 30_000


class Hall(NamedTuple):
    experts: int
    seconds: float
    seed: int


@dataclass
class Arrivals:
    seated: list[float] = field(default_factory=list)
    """Seconds from each scan to its first state."""
    saved: list[float] = field(default_factory=list)
    """From each answer to its acknowledgement."""
    console: list[float] = field(default_factory=list)
    turned_away: Counter[str] = field(default_factory=Counter)
    last_seated: float = 0
    milliseconds: float = 0
    """Of the server's CPU, for each who got as far as a saved answer."""

    def __str__(self) -> str:
        return f"{len(self.seated)} seated, the last after {self.last_seated:.1f} s"


async def _arrive(
    url: str,
    tape: Tape,
    hall: Hall,
    processor_seconds: Callable[[], float],
    meeting: Meeting | None = None,
) -> Arrivals:
    """A peer has no `meeting`, and may fail some of its visitors."""
    chance, found = random.Random(hall.seed), Arrivals()
    visitors = [Visitor(url, tape, name) for name in made_up_names(hall.experts, chance)]
    _, answers = first_answers(hall.experts, 8, hall.seed)
    message, tolerated = orjson.loads(tape.sent[-1]), () if meeting else (Failed, OSError)
    if meeting:
        console = crowd.Phone(f"ws{url[4:]}/ws/meetings/{meeting.id}", meeting.headers)
        await console.connect()
        calling = asyncio.create_task(keep_calling(meeting, found.console, every=2))
    used, start = processor_seconds(), time.perf_counter()

    async def visit(visitor: Visitor, answer: Any) -> None:
        scanned = start + chance.uniform(0, hall.seconds)
        await asyncio.sleep(scanned - time.perf_counter())
        with suppress(*tolerated):
            await visitor.replay("seat")
            found.seated.append(time.perf_counter() - scanned)
            found.last_seated = time.perf_counter() - start
            await visitor.replay("trust")
            for tick in tape.sent[:-1]:
                await visitor.say(tick.encode())
            await visitor.replay("answer")
            found.saved.append(await visitor.say(orjson.dumps({**message, "answer": answer})))
        visitor.hang_up()

    with suppress(TimeoutError):
        async with asyncio.timeout(hall.seconds + (PATIENCE if meeting else PEERS_PATIENCE)):
            await asyncio.gather(*map(visit, visitors, answers))
    found.milliseconds = 1000 * (processor_seconds() - used) / max(1, len(found.saved))
    if meeting:
        calling.cancel()
        crowd.drop_all([console])
    for visitor in visitors:
        found.turned_away += visitor.turned_away
        visitor.hang_up()
    crowd.drop_all([v.socket for v in visitors if v.socket and hasattr(v.socket, "transport")])
    return found


def _first_task(meeting: Meeting) -> float:
    """With an empty cache and no time spent typing, so the seat's script has no head start."""
    times = []
    with chromium() as browser:
        for number in range(3):
            page = open_page(browser, PHONE, service_workers="allow")
            network = page.context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", {"offline": False, **POOR_SIGNAL})
            start = time.perf_counter()
            page.goto(f"{meeting.url}/j/{meeting.code}", wait_until="commit")
            page.wait_for_function("() => document.querySelector('#join button:enabled')")
            page.get_by_label("Your name").fill(f"Visitor {number}")
            page.keyboard.press("Enter")
            page.wait_for_url("**/m/*", wait_until="commit")
            page.wait_for_function("() => document.querySelector('[data-screen=first]')")
            times.append(time.perf_counter() - start)
            page.context.close()
    return statistics.median(times)


def _bare_request(peer: baselines.Peer) -> float:
    """Milliseconds of CPU, when it is kept busy."""
    used = peer.processor_seconds()
    uvloop.run(crowd.call_all(peer.url, [crowd.Call("GET", "/", {})] * BARE_REQUESTS, 64))
    return 1000 * (peer.processor_seconds() - used) / BARE_REQUESTS


def _on(name: str, hall: Hall, *, alone: bool) -> Iterator[Row]:
    options, _ = first_answers(hall.experts, 8, hall.seed)
    crowded, peers = f"{hall.experts} in {hall.seconds:g} s, {name}", {}
    with running(name) as setup:
        meeting = setup.site.moderator().create(alternatives=options, drill=True)
        meeting.open()
        tape = record(meeting, options)
        work = f"Scan to first task at 400 ms and 400 kbit/s, {name}"
        yield Row(work, _first_task(meeting))
        before = meeting.state()["counts"]
        ours = uvloop.run(_arrive(meeting.url, tape, hall, setup.processor_seconds, meeting))
        after = meeting.state()["counts"]
        assert after["answered"] - before["answered"] >= len(ours.saved), "an answer was lost"
        assert after["seats"] - before["seats"] <= hall.experts, "someone has two seats"
        setup.site.__exit__()
        if not alone:
            with baselines.textbook_server(setup.peer_database, 0, tape) as peer:
                run = _arrive(peer.url, tape, hall, peer.processor_seconds)
                peers["textbook Channels"] = uvloop.run(run)
    with baselines.bare_server(tape) as peer:
        request = _bare_request(peer)
        if not alone:
            run = _arrive(peer.url, tape, hall, peer.processor_seconds)
            peers["bare uvicorn"] = uvloop.run(run)

    def p95(run: Arrivals) -> float:
        return percentile(run.seated, 0.95, hall.experts)

    seating, cost = f"Scan to seat, p95, {crowded}", f"CPU for one arrival, {crowded}"
    reads, writes = ours.turned_away["GET"], ours.turned_away.total() - ours.turned_away["GET"]
    note = f"{ours}; {reads} reads and {writes} writes were told to come back"
    yield Row(seating, p95(ours), note=note)
    note = (
        f"{ours.milliseconds:.1f} ms for {len(tape.steps)} requests; a bare one: {request:.3f} ms"
    )
    yield Row(cost, ours.milliseconds / request, unit="requests", note=note)
    for other, theirs in peers.items():
        yield Row(seating, p95(ours), other, p95(theirs), note=f"theirs: {theirs}")
        if theirs.saved:
            yield Row(cost, ours.milliseconds, other, theirs.milliseconds, unit="ms")
    yield Row(f"An answer meanwhile, p95, {crowded}", percentile(ours.saved, 0.95, hall.experts))
    yield Row(f"The console's slowest call meanwhile, {crowded}", max(ours.console))


def measure(
    seed: int,
    files: list[Path],
    experts: int = 1250,
    seconds: float = 15,
    setup: str | None = None,
    *,
    alone: bool = False,
) -> Iterator[Row]:
    prepare_for_a_large_room()
    for name in [setup] if setup else SETUPS:
        yield from _on(name, Hall(experts, seconds, seed), alone=alone)
