"""The live meeting through its real sockets, beside the textbook app and the floor."""

import statistics
from collections import defaultdict
from pathlib import Path

import uvloop

from benchmarks import baselines
from benchmarks.hall import Hall, first_answers, messages
from benchmarks.rows import Row
from benchmarks.setups import SETUPS, Setup, running
from lsgdm_site.startup import prepare_for_a_large_room

REPEATS = 3
# The size at which HTTP is timed too.
BY_HTTP = 1000
TEXTBOOK, FLOOR = "textbook Channels", "bare websockets round trip"


async def product(setup: Setup, experts: int, seed: int) -> dict[str, float]:
    """Medians over first rounds, which are the dearest since they cluster."""
    hall = Hall(setup.site, experts, seed)
    hall.import_trust()
    times = defaultdict(list)
    await hall.connect()
    for _ in range(REPEATS):
        await hall.open()
        await hall.settle()
        times["answers"].append(await hall.answer(hall.answers))
        await hall.settle()
        times["close"].append(await hall.close())
        hall.check_nothing_lost()
        await hall.settle()
        hall.drop()
        await hall.settle()
        times["connect"].append(await hall.connect())
        await hall.start_over()
    figures = {name: statistics.median(values) for name, values in times.items()}
    figures["memory"] = setup.megabytes()
    if experts == BY_HTTP:
        await hall.open()
        await hall.settle()
        figures["http"] = await hall.answer_by_http(experts)
        await hall.start_over()
        await hall.open()
        await hall.settle()
        figures["few by http"] = await hall.answer_by_http(16)
        figures["join"] = await hall.join_more(experts)
    hall.drop()
    return figures


async def _beside_peers(name: str, experts: int, seed: int) -> tuple[dict[str, float], list[Row]]:
    _, answers = first_answers(experts, 8, seed)
    floor = await baselines.floor(messages(answers, 1))
    with running(name) as setup:
        ours = await product(setup, experts, seed)
        setup.site.__exit__()
        theirs = await baselines.textbook(answers, setup.peer_database)
    answering, closing, connecting = (
        f"{work}, {experts}, {name}" for work in ("Answers at once", "Close to advice", "Reconnect")
    )
    trip = floor["round trip"]
    rows = [
        Row(answering, ours["answers"], f"{TEXTBOOK}, HTTP", theirs["answers"]),
        Row(answering, ours["answers"], FLOOR, trip),
        Row(closing, ours["close"], f"{TEXTBOOK}, delivery", theirs["delivery"]),
        Row(closing, ours["close"], FLOOR, trip),
        Row(connecting, ours["connect"], TEXTBOOK, theirs["connect"]),
        Row(connecting, ours["connect"], "bare websockets", floor["connect"]),
        Row(f"Memory, {experts}, {name}", ours["memory"], unit="MB"),
    ]
    if experts == BY_HTTP:
        peer = f"{TEXTBOOK}, HTTP", theirs["answers"]
        work = f"Answers by HTTP, {experts}, {name}"
        rows.append(Row(f"{work}, each on a new connection", ours["http"], *peer))
        rows.append(Row(f"{work}, 16 at a time as the textbook's", ours["few by http"], *peer))
        rows.append(Row(f"Joins, {experts}, {name}", ours["join"]))
    return ours, rows


async def _alone(name: str, experts: int, seed: int) -> dict[str, float]:
    with running(name) as setup:
        return await product(setup, experts, seed)


async def _rows(seed: int) -> list[Row]:
    rows = []
    for name in SETUPS:
        small = await _alone(name, 15, seed)
        rows.append(Row(f"Close to advice, 15, {name}", small["close"]))
        thousand, first = await _beside_peers(name, 1000, seed)
        rows += first + (await _beside_peers(name, 5000, seed))[1]
        large = await _alone(name, 10_000, seed)
        rows += [
            Row(
                f"Growth of {figure} from 1000 to 10,000, {name}",
                large[figure] / thousand[figure],
                unit="x",
                note=f"{large[figure]:.3g} at 10,000",
            )
            for figure in ("answers", "close", "connect", "memory")
        ]
    return rows


def measure(seed: int, files: list[Path]) -> list[Row]:
    prepare_for_a_large_room()
    return uvloop.run(_rows(seed))
