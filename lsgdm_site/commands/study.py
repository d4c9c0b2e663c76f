"""`lsgdm study`: play many simulated meetings, to compare methods and thresholds."""

import argparse
import os
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TypeVar

import orjson

from decisions.formats.read import choosing
from decisions.method import limits, variants
from decisions.method.errors import InputError, place
from decisions.method.settings import Settings
from decisions.simulation import study
from decisions.simulation.inquiries import INQUIRIES
from decisions.simulation.methods import METHODS
from lsgdm_site.cli import one_line
from lsgdm_site.terminal import columns, study_report
from lsgdm_site.terminal.cast_options import add_cast_options, number, read_mix
from lsgdm_site.terminal.panel_options import add_panel_options, read_panel_file, setting_changes

Item = TypeVar("Item")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="real panels; without any, rooms are generated")
    add(
        "--ask",
        type=_several(_one_of(INQUIRIES)),
        metavar="QUESTION,...",
        help=f"of {', '.join(INQUIRIES)} (default: thresholds for a file, or else all the others)",
    )
    add(
        "--meetings",
        type=number(int, 1, 100_000),
        default=30,
        metavar="N",
        help="for each case and method (default: %(default)s)",
    )
    add(
        "--thresholds",
        type=_several(number(float, 0, 1)),
        default=(),
        metavar="0.8,0.9",
        help="those to try, for the questions thresholds, rounds, change and conduct",
    )
    add("--methods", type=_several(_one_of(METHODS)), metavar="METHOD,...", help=", ".join(METHODS))
    add(
        "--experts",
        type=_counts(3, limits.EXPERTS),
        default=(),
        metavar="N,N-N,...",
        help="the sizes of rooms (default: all of a file, or 15 to 1000 generated)",
    )
    add(
        "--options",
        type=_counts(2, limits.ALTERNATIVES),
        default=study.OPTION_COUNTS,
        metavar="N,N-N,...",
        help="how many options generated rooms have (default: 3 to 12)",
    )
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="change a default setting")
    add("--out", type=Path, metavar="FOLDER", help="write study.html, with charts, and study.json")
    add("--json", action="store_true", help="print every figure as one JSON object")
    add(
        "--jobs",
        type=number(int, 1, 256),
        default=min(os.cpu_count() or 1, 8),
        metavar="N",
        help="processes (default: one per core, up to 8)",
    )
    add_cast_options(parser)
    add_panel_options(parser)


def run(args: argparse.Namespace) -> None:
    inquiries = _inquiries(args)
    if args.out:
        if (args.out / "study.json").resolve() in (Path(name).resolve() for name in args.files):
            raise InputError(f"{args.out}: study.json would overwrite a file that is being studied")
        # Before the work, so that a mistyped folder does not cost the whole study.
        _write(args.out, {})
    findings = _play(inquiries, args)
    figures = study_report.study_json(inquiries, findings, args.meetings, args.seed)
    data = orjson.dumps(figures, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    panels = ", ".join(Path(name).name for name in args.files) or "generated panels"
    subtitle = (
        f"{args.meetings:,} meetings for each case and method, on {panels}; seed {args.seed}."
    )
    subtitle = " ".join([subtitle, *variants.in_use(inquiries[0].cases[0].settings.as_json())])
    if args.json:
        print(data.decode(), end="")
    else:
        _print(inquiries, findings, subtitle)
    if args.out:
        from decisions.reports.page import to_html

        page = to_html(study_report.document(inquiries, findings, subtitle, data))
        _write(args.out, {"study.json": data, "study.html": page})
    if not args.json:
        where = f"The charts are in {args.out / 'study.html'}." if args.out else ""
        print(one_line(where) or "For charts, add --out FOLDER.")


def _inquiries(args: argparse.Namespace) -> list[study.Inquiry]:
    if args.trust and len(args.files) != 1:
        raise InputError("--trust goes with exactly one FILE, whose experts it names")
    panels = tuple(choosing(read_panel_file(name, args)).panel for name in args.files)
    settings = panels[0].rounds[0].settings if len(panels) == 1 else Settings()
    changes = setting_changes(args.set)
    with place("--set"):
        settings = settings.changed(changes)
    room = study.Case(
        label="",
        settings=settings,
        mix=read_mix(args.mix),
        panels=panels,
        sizes=args.experts,
        option_counts=args.options,
    )
    usual = ["thresholds"] if panels else [name for name in INQUIRIES if name != "thresholds"]
    inquiries = [INQUIRIES[name](room, args.thresholds) for name in args.ask or usual]
    if not args.methods:
        return inquiries
    return [
        replace(each, cases=tuple(replace(case, methods=args.methods) for case in each.cases))
        for each in inquiries
    ]


def _play(inquiries: Sequence[study.Inquiry], args: argparse.Namespace) -> study_report.Findings:
    from rich.console import Console
    from rich.progress import Progress

    total = args.meetings * sum(len(inquiry.cases) for inquiry in inquiries)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Playing meetings", total=total)
        return study.run_study(
            inquiries,
            meetings=args.meetings,
            seed=args.seed,
            jobs=min(args.jobs, total),
            progress=lambda: bar.advance(task),
        )


def _print(
    inquiries: Sequence[study.Inquiry], findings: study_report.Findings, subtitle: str
) -> None:
    print(columns.paragraph(f"{subtitle} {study_report.CAVEAT}"))
    for inquiry in inquiries:
        print(f"\n{inquiry.title}\n{'=' * len(inquiry.title)}")
        for table in study_report.tables(inquiry, findings[inquiry.name]):
            first, *others = table.columns
            headings = [first, *(f">{name}" for name in others)]
            print(f"\n{table.title}\n{columns.table(headings, table.rows)}")
    print()


def _write(folder: Path, files: dict[str, bytes]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (folder / name).write_bytes(data)
    except OSError as error:
        raise InputError(f"{error.filename or folder}: {error.strerror}") from None


def _several(read: Callable[[str], Item]) -> Callable[[str], tuple[Item, ...]]:
    return lambda text: tuple(dict.fromkeys(read(part.strip()) for part in text.split(",")))


def _counts(low: int, high: int) -> Callable[[str], tuple[int, ...]]:
    """Whole numbers, and ranges such as 15-40."""

    def read(text: str) -> range:
        ends = [number(int, low, high)(end) for end in text.split("-", 1)]
        return range(min(ends), max(ends) + 1)

    return lambda text: tuple(chain.from_iterable(_several(read)(text)))


def _one_of(names: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in names:
            raise argparse.ArgumentTypeError(f"must be among {', '.join(names)}, not {text!r:.60}")
        return text

    return read
