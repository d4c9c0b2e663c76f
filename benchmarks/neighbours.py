"""Fifty meetings of forty answer steadily while one of five thousand closes and computes."""

import asyncio
import itertools
import time
from pathlib import Path

import numpy as np
import uvloop

from benchmarks import crowd
from benchmarks.hall import Hall, is_saved, messages
from benchmarks.rows import Row
from benchmarks.setups import SETUPS, running
from lsgdm_site.startup import prepare_for_a_large_room

SMALL, SEATS, LARGE = 50, 40, 5000
# Between answers, over all the small meetings: each of their experts answers every 40 seconds.
GAP = 0.02
CLOSES = 3


async def _waits(halls: list[Hall], during: asyncio.Future[float]) -> list[float]:
    """Seconds to each acknowledgement. Answers go on a schedule, so a stall cannot hide itself."""
    sent = []
    start = time.perf_counter()
    for turn in itertools.count():
        await asyncio.sleep(start + turn * GAP - time.perf_counter())
        if during.done():
            break
        hall, seat = halls[turn % SMALL], turn // SMALL % SEATS
        message = messages([hall.answers[seat]], 1, id=str(time.time_ns()))
        sent.append(asyncio.ensure_future(crowd.send_all([hall.phones[seat]], message, is_saved)))
    return list(await asyncio.gather(*sent))


async def _rows(name: str, seed: int) -> list[Row]:
    with running(name) as setup:
        large = Hall(setup.site, LARGE, seed)
        small = [Hall(setup.site, SEATS, seed + number) for number in range(SMALL)]
        large.import_trust()
        for hall in (large, *small):
            await hall.connect()
        for hall in small:
            await hall.open()
        await large.settle()
        quiet = await _waits(small, asyncio.ensure_future(asyncio.sleep(5, 0.0)))
        busy = []
        for _ in range(CLOSES):
            await large.open()
            await large.answer(large.answers)
            await large.settle()
            busy += await _waits(small, asyncio.ensure_future(large.close()))
            large.check_nothing_lost()
            await large.settle()
            await large.start_over()
        for hall in (large, *small):
            hall.drop()
    return [
        Row(
            f"Small meetings' acknowledgement, p99, {when}, {name}",
            float(np.quantile(waits, 0.99)),
            note=f"median {np.median(waits):.3f} s over {len(waits)} answers",
        )
        for when, waits in (("large one idle", quiet), ("large one closing", busy))
    ]


def measure(seed: int, files: list[Path]) -> list[Row]:
    prepare_for_a_large_room()
    return [row for name in SETUPS for row in uvloop.run(_rows(name, seed))]
