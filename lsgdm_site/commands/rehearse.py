"""`lsgdm rehearse`: seat simulated experts in a meeting, through the real API and sockets."""

import argparse
import asyncio
import contextlib
import sys
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

from decisions.method import limits
from decisions.method.errors import InputError
from decisions.method.panel import Panel
from decisions.simulation import casts
from lsgdm_site.cli import one_line
from lsgdm_site.rehearsal import Rehearsal, rehearse
from lsgdm_site.terminal.cast_options import add_cast_options, number, read_mix
from lsgdm_site.terminal.panel_options import add_panel_options, read_any_panel

EXPERTS = 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("code", metavar="CODE", help="the meeting's code")
    add("--url", default="http://127.0.0.1:8000", help="the server (default: %(default)s)")
    add(
        "--experts",
        type=number(int, 1, limits.EXPERTS),
        metavar="N",
        help=f"how many to seat (default: {EXPERTS}, or everyone in the file)",
    )
    add(
        "--from", dest="file", metavar="FILE", help="first answers from any file that analyse reads"
    )
    add(
        "--pace",
        type=number(float, 0, 3600),
        default=3.0,
        metavar="SECONDS",
        help="each answers within this long of a round's opening (default: 3)",
    )
    add(
        "--time-limit",
        type=number(float, 0, 10**7),
        default=4 * 3600,
        metavar="SECONDS",
        help="leave after this long, even if the agenda has not ended (default: four hours)",
    )
    add("--shape", choices=casts.SHAPES, default="camps", help="of generated opinions")
    add_cast_options(parser)
    add_panel_options(parser)


def run(args: argparse.Namespace) -> int:
    mix = read_mix(args.mix) or casts.EVERYDAY
    reading = read_any_panel(args.file, args, {}) if args.file else None
    panel = reading.panel if reading else None
    if args.trust and panel is None:
        raise InputError("--trust needs --from FILE, whose experts it names")
    _allow_sockets(args.experts or (len(panel.rounds[0].answers) if panel else EXPERTS))

    def filed(panel: Panel, options: Sequence[str] | None = None) -> casts.Cast:
        return casts.from_panel(
            panel, seed=args.seed, mix=mix, options=options, experts=args.experts
        )

    first_group = filed(panel).experts[0].group if panel else ""

    def cast(kind: str, options: Sequence[str]) -> casts.Cast:
        if reading is None:
            # A room is generated around a choice. On anything else, each forms their own view.
            among = options if kind == "choose" and len(options) > 1 else 2
            size = args.experts or EXPERTS
            return casts.generate(size, among, seed=args.seed, shape=args.shape, mix=mix)
        if (kind == "rate") != bool(reading.rated):
            raise InputError(f"the meeting's question is of kind {kind}, and the file's is not")
        if options and set(options) != set(reading.panel.rounds[0].alternatives):
            print("The file's alternatives have other names, so they are matched by position.")
        return filed(reading.panel, options or None)

    async def watch() -> None:
        narrator = asyncio.create_task(_narrate(log))
        await rehearse(
            args.url,
            args.code,
            cast,
            pace=args.pace,
            time_limit=args.time_limit,
            log=log,
            first_group=first_group,
        )
        narrator.cancel()

    log = Rehearsal()
    asyncio.run(watch())
    print(_progress(log))
    refusals = Counter([*log.trust_refused, *log.remarks_refused, *(why for _, why in log.refused)])
    for detail, times in refusals.most_common(5):
        print(f"Refused {times:,} times: {one_line(detail)}")
    if log.decided:
        print("The meeting is decided.")
    elif log.seats and log.removed == len(log.seats):
        print("Every simulated expert has been removed from the meeting.")
    else:
        print("The time limit has passed, with the agenda unfinished.")
    return 0


def _progress(log: Rehearsal) -> str:
    saved = Counter(sent.round for sent in log.acknowledged)
    agenda = max(log.states.values(), key=itemgetter("revision"), default={"agenda": ()})["agenda"]
    rounds = ", ".join(
        f"{saved[number]:,} in round {ordinal}"
        + (f" of question {question['position']}" if len(agenda) > 1 else "")
        for question in agenda
        for ordinal, number in enumerate(question["rounds"], 1)
        if saved[number]
    )
    return f"Simulated experts seated: {len(log.seats):,}. Answers saved: {rounds or 'none yet'}."


async def _narrate(log: Rehearsal) -> None:
    said = ""
    while True:
        await asyncio.sleep(2)
        if log.seats and (line := _progress(log)) != said:
            print(said := line, flush=True)


def _allow_sockets(count: int) -> None:
    """Every expert holds a socket, and a process may often open only 256 or 1024 files."""
    if sys.platform == "win32":
        return
    import resource

    needed = count + 100
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < needed:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
            return
        raise InputError(f"{count:,} experts need {needed:,} open files; raise `ulimit -n`")
