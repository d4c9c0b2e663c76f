"""A hall whose network blocks sockets: every phone polls, and all answer at once."""

import asyncio
import gzip
import random
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson
import uvloop

from benchmarks import baselines
from benchmarks.hall import SETTINGS, first_answers
from benchmarks.rows import Row
from benchmarks.setups import SETUPS, running
from benchmarks.tape import Tape, record
from benchmarks.visitor import Failed, Visitor, console_call, keep_calling, percentile
from lsgdm_site.startup import prepare_for_a_large_room
from tests.support.clients import Meeting

# As in shared/live.js: the pause after a poll that brought news, and after one that was not held.
AFTER_NEWS, POLL = 0.5, 2.5
# Seconds over which the phones first connect, and after which a server is given up on.
GATHERING, PATIENCE = 8, 30
_REVISION = re.compile(rb'"revision":(\d+)')


@dataclass
class Hall:
    tape: Tape
    phones: list[Visitor]
    seconds: float
    """Over which their answers are spread."""
    states: dict[Visitor, bytes] = field(default_factory=dict)

    async def poll(self, phone: Visitor) -> None:
        held = next(step for step in self.tape.steps if step.is_held)
        await asyncio.sleep(random.uniform(0, GATHERING))
        revision = -1
        while True:
            started, before = time.perf_counter(), revision
            with suppress(Failed, OSError):
                head, body = await phone.request(held, after=revision)
                self.states[phone] = state = gzip.decompress(body) if b"gzip" in head else body
                revision = int(found[1]) if (found := _REVISION.search(state)) else -1
            news = revision != before or time.perf_counter() - started > POLL
            await asyncio.sleep((AFTER_NEWS if news else POLL) * random.uniform(0.5, 1.5))

    async def until_all_hold(self, mark: bytes) -> None:
        waiting = self.phones
        async with asyncio.timeout(4 * PATIENCE):
            while waiting := [each for each in waiting if mark not in self.states.get(each, b"")]:
                await asyncio.sleep(0.1)

    async def answer(self, answers: Sequence[Any]) -> list[float]:
        """Seconds until each page says that it is saved."""
        began, times = time.perf_counter(), []
        steps = [step for step in self.tape.steps if step.stage == "answer" and not step.is_held]

        async def send(phone: Visitor, answer: Any) -> None:
            start = began + random.uniform(0, self.seconds)
            await asyncio.sleep(start - time.perf_counter())
            with suppress(Failed, OSError):
                for step in steps:
                    await phone.request(step, orjson.dumps(answer) if step.request.body else None)
                times.append(time.perf_counter() - start)

        with suppress(TimeoutError):
            async with asyncio.timeout(self.seconds + PATIENCE):
                await asyncio.gather(*map(send, self.phones, answers))
        return times


async def _sitting(hall: Hall, answers: Sequence[Any], meeting: Meeting | None) -> dict[str, Any]:
    """A peer has no meeting to moderate."""
    tasks = [asyncio.create_task(hall.poll(phone)) for phone in hall.phones]
    found: dict[str, Any] = {"console": []}
    await asyncio.sleep(GATHERING + POLL)
    if meeting:
        await hall.until_all_hold(b'"status":"open"')
        tasks.append(asyncio.create_task(keep_calling(meeting, found["console"], every=0.25)))
    found["confirmed"] = await hall.answer(answers)
    if meeting:
        start = time.perf_counter()
        found["console"].append(await console_call(meeting, "POST", "/rounds/1/close"))
        await hall.until_all_hold(b'"status":"closed"')
        found["result"] = time.perf_counter() - start
        tasks[-1].cancel()
        assert all(orjson.loads(state)["opinion"] for state in hall.states.values()), "one is lost"
    for task in tasks:
        task.cancel()
    for phone in hall.phones:
        phone.hang_up()
    return found


def _on(name: str, seed: int, experts: int, seconds: float, *, alone: bool) -> Iterator[Row]:
    options, answers = first_answers(experts, 8, seed)
    peers = {}
    with running(name) as setup:
        meeting = setup.site.moderator().create(alternatives=options, settings=SETTINGS, drill=True)
        meeting.open()
        tape = record(meeting, options, sockets=False)
        people = [{"name": f"Simulated expert {number + 1}"} for number in range(experts)]
        tickets = meeting.call("POST", "/seats", {"people": people})
        phones = [Visitor(meeting.url, tape, token=t["token"], seat=t["seat"]) for t in tickets]
        ours = uvloop.run(_sitting(Hall(tape, phones, seconds), answers, meeting))
        memory = setup.megabytes()
        setup.site.__exit__()
        if not alone:
            with baselines.textbook_server(setup.peer_database, experts, tape) as peer:
                phones = [Visitor(peer.url, tape, token=session) for session in peer.sessions]
                peers["textbook Channels"] = uvloop.run(
                    _sitting(Hall(tape, phones, seconds), answers, None)
                )
            with baselines.bare_server(tape) as peer:
                phones = [Visitor(peer.url, tape) for _ in answers]
                peers["bare uvicorn"] = uvloop.run(
                    _sitting(Hall(tape, phones, seconds), answers, None)
                )

    def slowest(run: dict[str, Any]) -> float:
        return percentile(run["confirmed"], 1, experts)

    crowded = f"{experts} polling, {name}"
    work = f"Answers within {seconds:g} s, the slowest confirmation, {crowded}"
    yield Row(work, slowest(ours), note=f"{len(ours['confirmed'])} confirmed")
    for other, theirs in peers.items():
        note = f"theirs: {len(theirs['confirmed'])} confirmed within {PATIENCE} s"
        yield Row(work, slowest(ours), other, slowest(theirs), note=note)
    calls = ours["console"]
    note = f"the median of {len(calls)} is {percentile(calls, 0.5):.2f} s"
    yield Row(f"The console's slowest call, {crowded}", max(calls), note=note)
    yield Row(f"Close to advice, {crowded}", ours["result"])
    yield Row(f"Memory, {crowded}", memory, unit="MB")


def measure(
    seed: int,
    files: list[Path],
    experts: int = 1250,
    seconds: float = 0,
    setup: str | None = None,
    *,
    alone: bool = False,
) -> Iterator[Row]:
    prepare_for_a_large_room()
    for name in [setup] if setup else SETUPS:
        yield from _on(name, seed, experts, seconds, alone=alone)
