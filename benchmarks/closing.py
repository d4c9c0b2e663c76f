"""Closing a round that rates 100 items, or is read in four languages, beside a plain one."""

import asyncio
import statistics
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import uvloop

from benchmarks import crowd
from benchmarks.hall import Hall, is_saved, messages
from benchmarks.rows import Row
from benchmarks.setups import running
from decisions.words import catalogue
from lsgdm_site.startup import prepare_for_a_large_room
from tests.support.site import Site

EXPERTS, ITEMS, REPEATS = 5000, 100, 5
# So many phones save every rating by itself.
TAPPING = 200


class RatingHall(Hall):
    def question(self, experts: int, options: int, seed: int) -> tuple[dict[str, Any], list[Any]]:
        """Simulated experts in two camps, which are opposed on about a third of the items."""
        chance = np.random.default_rng(seed)
        leaning = np.tile(chance.uniform(1, 9, options), (2, 1))
        leaning[1, ::3] = 10 - leaning[1, ::3]
        drawn = chance.normal(leaning[chance.integers(2, size=experts)], 1.2)
        names = [f"Statement {number + 1} of the guideline" for number in range(options)]
        rows = drawn.round().clip(1, 9).astype(int).tolist()
        answers = [{"ratings": dict(zip(names, row, strict=True))} for row in rows]
        return {"kind": "rate", "alternatives": names}, answers

    def check_nothing_lost(self) -> None:
        for phone, answer in zip(self.phones, self.answers, strict=True):
            last = orjson.loads(phone.found)["state"]["last"]
            assert last == list(answer["ratings"].values()), "a rating was lost"

    async def tap(self) -> float:
        """Every phone saves its list a rating at a time, each once the last is acknowledged."""
        seconds = 0.0
        for name in self.answers[0]["ratings"]:
            pieces = [{"ratings": {name: answer["ratings"][name]}} for answer in self.answers]
            sent = messages(pieces, self.number, name)
            seconds += await crowd.send_all(self.phones, sent, is_saved)
        return seconds


async def _closing(make: Callable[[Site], Hall]) -> tuple[float, float]:
    """Medians: until every phone holds the result, and the server's processor time meanwhile."""
    with running("embedded") as setup:
        hall, times = make(setup.site), []
        await hall.connect()
        for _ in range(REPEATS):
            await hall.open()
            await hall.answer(hall.answers)
            await hall.settle()
            before = setup.processor_seconds()
            times.append((await hall.close(), setup.processor_seconds() - before))
            hall.check_nothing_lost()
            await hall.settle()
            await hall.start_over()
        hall.drop()
    waited, worked = zip(*times, strict=True)
    return statistics.median(waited), statistics.median(worked)


async def _tapping(seed: int) -> Row:
    with running("embedded") as setup:
        hall = RatingHall(setup.site, TAPPING, seed, ITEMS)
        await hall.connect()
        await hall.open()
        seconds = await hall.tap()
        await asyncio.sleep(0.5)
        await hall.close()
        hall.check_nothing_lost()
        hall.drop()
    return Row(f"{TAPPING} phones each save {ITEMS} ratings, one at a time", seconds)


async def _rows(seed: int) -> list[Row]:
    def choosing(site: Site) -> Hall:
        hall = Hall(site, EXPERTS, seed)
        hall.import_trust()
        return hall

    def in_four_languages(site: Site) -> Hall:
        hall, codes = choosing(site), catalogue.languages()
        names = hall.meeting.state()["alternatives"]
        for code in codes[1:]:
            texts = {name: f"{name} ({code})" for name in names}
            hall.meeting.call("PATCH", "/translations", {"language": code, "texts": texts})
        hall.phones = [
            crowd.Phone(f"{hall.address}?language={code}", headers)
            for code, headers in zip(cycle(codes), hall.headers)
        ]
        return hall

    theirs = await _closing(choosing)
    mixed = await _closing(in_four_languages)
    ours = await _closing(lambda site: RatingHall(site, EXPERTS, seed, ITEMS))
    work, peer = f"Close {EXPERTS} x {ITEMS} ratings", f"choosing, {EXPERTS} x 8"
    return [
        Row(work, ours[0], peer, theirs[0]),
        Row(f"{work}, the server's processor time", ours[1], peer, theirs[1]),
        Row(f"Close {EXPERTS} in four languages", mixed[0], "in one", theirs[0]),
        await _tapping(seed),
    ]


def measure(seed: int, files: list[Path]) -> list[Row]:
    prepare_for_a_large_room()
    return uvloop.run(_rows(seed))
