"""`lsgdm analyse`: the whole method on a file, with no database or server."""

import argparse
import gc
import io
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from decisions.formats.read import Reading
from decisions.method import insight
from decisions.method.analysis import analysis_json
from decisions.method.errors import InputError, place
from decisions.method.notes import worded
from decisions.method.panel import Panel
from decisions.method.rounds import play
from lsgdm_site.terminal.panel_options import add_panel_options, read_panel_file, setting_changes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", help="a panel file, a record, PrefLib, CSV or Excel; - is standard input")
    add(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="change a setting, as in clusters=3 or preset=paper; may be repeated",
    )
    add("--json", action="store_true", help="print the whole analysis as one JSON object")
    add("--diagnose", action="store_true", help="also compare clusterings, and altruism on and off")
    add("--report", metavar="FILE", help="also write a report: .pdf, .html, .xlsx, .zip or .json")
    add("--names", action="store_true", help="name the experts in the report, not pseudonyms")
    add_panel_options(parser)


def run(args: argparse.Namespace) -> None:
    # A large panel is millions of small lists in no cycle; looking for one takes half the time.
    gc.disable()
    try:
        _analyse(args)
    finally:
        gc.enable()


def _analyse(args: argparse.Namespace) -> None:
    reading = _read(args)
    panel = reading.panel
    with place(args.file):
        results = play(panel)
    found = insight.insight_json(results, panel.rounds[-1].trust)
    diagnostics = insight.diagnostics_json(panel) if args.diagnose else None
    analysis = analysis_json(results, panel.notes, found) if args.json or args.report else {}
    if args.report:
        _write_report(panel, analysis, args)
    if args.json:
        if diagnostics is not None:
            analysis["diagnostics"] = diagnostics
        options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE
        sys.stdout.buffer.write(orjson.dumps(analysis, option=options))
    else:
        from lsgdm_site.terminal.analysis import describe

        notes = dict.fromkeys([*panel.notes, *(worded(n) for r in results for n in r.notes)])
        compared = diagnostics["sentences"] if diagnostics else []
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        print(describe(reading, results, list(notes), found["sentences"], compared))
        if args.report:
            print(f"\nThe report is in {args.report}.")
    sys.stdout.flush()


def _read(args: argparse.Namespace) -> Reading:
    changes = setting_changes(args.set)
    reading = read_panel_file(args.file, args)
    panel = reading.panel
    with place("--set"):
        rounds = [
            replace(given, settings=given.settings.changed(changes)) for given in panel.rounds
        ]
    return replace(reading, panel=replace(panel, rounds=tuple(rounds)))


def _write_report(panel: Panel, analysis: dict[str, Any], args: argparse.Namespace) -> None:
    from decisions.reports.from_panel import write_panel_report

    path = Path(args.report)
    if any(name and Path(name).resolve() == path.resolve() for name in (args.file, args.trust)):
        raise InputError(f"{path}: the report would overwrite the file that it is made from")
    write_panel_report(panel, path, names=args.names, analysis=analysis)
