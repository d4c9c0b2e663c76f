"""Every page, call, import, export and command, for small and large meetings of four rounds."""

import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import uvloop

from benchmarks.closing import RatingHall
from benchmarks.hall import SETTINGS, Hall
from benchmarks.rows import Row
from benchmarks.setups import running
from decisions.reports.exports import EXPORTS
from lsgdm_site.startup import prepare_for_a_large_room
from tests.support.browser import chromium, open_page
from tests.support.console import Console
from tests.support.pages import signed_in, visitor
from tests.support.site import Site

# Experts and options.
SIZES = (15, 8), (500, 8), (5000, 8), (500, 30)
ROUNDS, QUESTIONS, CRITERIA, ITEMS = 4, 10, 4, 100
Figures = Iterator[tuple[str, float]]


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


async def _play(hall: Hall) -> dict[str, float]:
    hall.import_trust()
    await hall.connect()
    closes = []
    for number in range(ROUNDS):
        await hall.open()
        await hall.answer(hall.revised() if number else hall.answers)
        await hall.settle()
        closes.append(await hall.close())
        await hall.settle()
    hall.drop()
    return {"Close a first round": closes[0], "Close a later round": max(closes[1:])}


def _pages_and_calls(site: Site, hall: Hall) -> Figures:
    """The first request of each, since later ones may be cached."""
    desk, phone, ticket = signed_in(site), visitor(site.url), hall.tickets[0]
    id = hall.meeting.id
    phone.post("/api/enter", json={"token": ticket["token"]}).raise_for_status()
    moderator = ["/meetings", "/meetings/new", "/meetings/ID", "/meetings/ID/import"]
    moderator += ["/meetings/ID/report", "/meetings/ID/qr.svg", "/screen/ID", "/api/meetings"]
    calls = "state seats seats?search=expert+7 charts insight flags reasons log record"
    moderator += [f"/api/meetings/ID/{call}" for call in calls.split()]
    seat = ["/m/ID", "/m/ID/brief", "/api/meetings/ID/state", "/api/meetings/ID/colleagues"]
    for role, client, paths in ("Moderator", desk, moderator), ("Seat", phone, seat):
        for path in paths:
            start = time.perf_counter()
            client.get(path.replace("ID", id)).raise_for_status()
            yield f"{role}: GET {path}", time.perf_counter() - start


def _imports(site: Site, hall: Hall, record: bytes) -> Figures:
    moderator, chance = site.moderator(), random.Random(len(hall.tickets))
    options, names = hall.meeting.state()["alternatives"], [t["name"] for t in hall.tickets]
    ranks = [str(rank + 1) for rank in range(len(options))]
    tables = {
        "opinions": [
            ["expert", *options],
            *([n, *chance.sample(ranks, len(ranks))] for n in names),
        ],
        "trust": [
            ["from", "to", "trust"],
            *([a, b, "0.8"] for a in names for b in chance.sample(names, 8) if a != b),
        ],
    }
    meeting = moderator.create(alternatives=options)
    for kind, table in tables.items():
        text = "\n".join(",".join(row) for row in table).encode()
        upload = partial(meeting.call, "POST", f"/uploads/{kind}", files={"file": ("a.csv", text)})
        yield f"Preview {kind}", _seconds(partial(upload, data={"preview": "true"}))
        yield f"Import {kind}", _seconds(partial(upload, data={"preview": "false"}))
    assert meeting.state()["answered"] == len(names)
    yield (
        "Import a record",
        _seconds(lambda: moderator.call("POST", "/records", files={"file": record})),
    )


class CriteriaHall(Hall):
    def question(self, experts: int, options: int, seed: int) -> tuple[dict[str, Any], list[Any]]:
        chance, names = random.Random(seed), [f"Option {n + 1}" for n in range(options)]
        criteria = [f"Criterion {n + 1}" for n in range(CRITERIA)]

        def answer() -> dict[str, Any]:
            rated = {each: {name: chance.randint(1, 5) for name in names} for each in criteria}
            return {"criteria": rated, "scale": [1, 5]}

        question = {"alternatives": names, "settings": SETTINGS | {"criteria": criteria}}
        return question, [answer() for _ in range(experts)]


async def _one_round(hall: Hall) -> dict[str, float]:
    await hall.connect()
    times = {"open a round": await hall.open(), "all answer": await hall.answer(hall.answers)}
    await hall.settle()
    times["close"] = await hall.close()
    await hall.settle()
    hall.drop()
    return times


def _results(hall: Hall) -> Figures:
    for path in "/state", "/seats", "/charts", "/record":
        yield f"GET {path}", _seconds(partial(hall.meeting.call, "GET", path))
    for name in "brief.html", "report.pdf", "workbook.xlsx":
        yield f"export {name}", _seconds(partial(hall.meeting.export, name))


def _agenda(hall: Hall) -> Figures:
    """Two questions are answered and decided, and the rest wait."""
    meeting, options = hall.meeting, hall.meeting.state()["alternatives"]
    for number in range(2, QUESTIONS + 1):
        question = {"title": f"Question {number}", "alternatives": options, "settings": SETTINGS}
        seconds = _seconds(partial(meeting.call, "POST", "/questions", question))
    yield "add one", seconds
    order = {"order": list(range(QUESTIONS, 1, -1))}
    yield "reorder", _seconds(partial(meeting.call, "PUT", "/agenda", order))
    for _ in range(2):
        times = uvloop.run(_one_round(hall))
        seconds = _seconds(partial(meeting.decide, options[0]))
        hall.earlier_rounds = hall.number
    yield from times.items()
    yield "decide and move on", seconds
    yield "GET /questions", _seconds(partial(meeting.call, "GET", "/questions"))
    yield from _results(hall)


def _other_questions(site: Site, experts: int, options: int, seed: int) -> Figures:
    for feature, hall in (
        (f"{CRITERIA} criteria", CriteriaHall(site, experts, seed, options)),
        (f"Rating {ITEMS} items", RatingHall(site, experts, seed, ITEMS)),
    ):
        figures = (*uvloop.run(_one_round(hall)).items(), *_results(hall))
        yield from ((f"{feature}: {work}", seconds) for work, seconds in figures)
    for work, seconds in _agenda(Hall(site, experts, seed, options)):
        yield f"Agenda of {QUESTIONS}: {work}", seconds


def _commands(site: Site, record: bytes) -> Figures:
    path = site.folder / "record.json"
    path.write_bytes(record)
    commands: dict[str, list[Any]] = {
        "verify": ["verify", path],
        "analyse": ["analyse", path],
        "analyse --json": ["analyse", path, "--json"],
        "analyse --report": ["analyse", path, "--report", site.folder / "report.pdf"],
        "token": ["token", "owner"],
        "compare": ["compare", "1,2,3", "2,1,3"],
    }
    for name, arguments in commands.items():
        yield f"lsgdm {name}", _seconds(partial(site.run, *arguments))


def _console(site: Site, hall: Hall) -> Figures:
    with chromium() as browser:
        page = open_page(browser)
        console = Console(page)
        yield "Console shows the result", _seconds(lambda: console.visit(site, hall.meeting.id))
        drawn = _seconds(lambda: console.go("Analysis").chart("ranking"))
        yield "Console draws its first chart", drawn
        page.wait_for_timeout(2000)
        frames = page.evaluate(
            """async () => {
              location.hash = "people";
              const gaps = [];
              for (let last = performance.now(); gaps.length < 120; scrollBy(0, 20)) {
                await new Promise(requestAnimationFrame);
                gaps.push(-last + (last = performance.now()));
              }
              return gaps;
            }"""
        )
        yield (
            "Console's median frame, opening and scrolling the roster",
            statistics.median(frames) / 1000,
        )
        yield "Console's slowest frame", max(frames) / 1000


def _server_peak(site: Site) -> float:
    """Of the web process. The part `heavy` counts its children too."""
    status = Path(f"/proc/{site.webs[0].process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1000


def _figures(experts: int, options: int, seed: int) -> Figures:
    with running("embedded") as setup:
        site = setup.site
        hall = Hall(site, experts, seed, options)
        yield from uvloop.run(_play(hall)).items()
        hall.meeting.decide(hall.meeting.state()["alternatives"][0])
        yield from _pages_and_calls(site, hall)
        for name in EXPORTS:
            yield f"Export {name}", _seconds(partial(hall.meeting.export, name))
        job = partial(hall.meeting.call, "POST", "/diagnostics")
        yield "Compare methods", _seconds(lambda: hall.meeting.output(job()))
        record = hall.meeting.export("record.json")
        yield from _imports(site, hall, record)
        yield "Server's peak through all of this (MB)", _server_peak(site)
        yield from _commands(site, record)
        yield from _console(site, hall)
        yield from _other_questions(site, experts, options, seed)


def measure(seed: int, files: list[Path], size: Sequence[int] = ()) -> list[Row]:
    """One row for each piece of work at the largest size, with the other sizes in its note."""
    prepare_for_a_large_room()
    figures = {(m, n): dict(_figures(m, n, seed)) for m, n in ([size[:2]] if size else SIZES)}
    largest = figures.pop(shown := max(figures))
    return [
        Row(
            f"{work}, {shown[0]} x {shown[1]}",
            value,
            unit="MB" if work.endswith("(MB)") else "s",
            note="; ".join(f"{m} x {n}: {other[work]:.3g}" for (m, n), other in figures.items()),
        )
        for work, value in largest.items()
    ]
