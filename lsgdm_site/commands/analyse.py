"""`lsgdm analyse`: the whole method on a file, with no database or server."""

import argparse
import gc
import io
import sys
from pathlib import Path
from typing import Any

import orjson

from decisions.formats.read import Reading
from decisions.method import insight, variants
from decisions.method.analysis import analysis_json
from decisions.method.errors import InputError, place
from decisions.method.notes import worded
from decisions.method.rounds import play
from decisions.words import _
from decisions.words.catalogue import SOURCE, languages
from lsgdm_site.cli import one_line
from lsgdm_site.terminal.panel_options import add_panel_options, read_any_panel, setting_changes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", help="a panel file, a record, PrefLib, CSV or a workbook; - is standard input")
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
    add(
        "--language",
        choices=languages(),
        default=SOURCE,
        help="of the sentences, here and in the report",
    )
    add_panel_options(parser)


def run(args: argparse.Namespace) -> None:
    if args.language != SOURCE and isinstance(sys.stdout, io.TextIOWrapper):
        # Into a file, Windows would write its own code page, and "?" for every other letter.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # A large panel is millions of small lists in no cycle; looking for one takes half the time.
    gc.disable()
    try:
        _analyse(args)
    finally:
        gc.enable()


def _analyse(args: argparse.Namespace) -> None:
    reading = read_any_panel(args.file, args, setting_changes(args.set))
    with place(args.file):
        analysis, text = (_rating if reading.rated else _choosing)(reading, args)
    if args.report:
        _write_report(reading, {k: v for k, v in analysis.items() if k != "diagnostics"}, args)
    if args.json:
        options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE
        sys.stdout.buffer.write(orjson.dumps(analysis, option=options))
    else:
        print(text)
        if args.report:
            print("\n" + one_line(_("The report is in %(file)s.", file=args.report)))
    sys.stdout.flush()


def _choosing(reading: Reading, args: argparse.Namespace) -> tuple[dict[str, Any], str]:
    """The analysis and its account in words, each only if it is wanted."""
    panel = reading.panel
    results = play(panel)
    found = insight.insight_json(results, panel.rounds[-1].trust)
    analysis = analysis_json(results, panel.notes, found) if args.json or args.report else {}
    if args.diagnose:
        analysis["diagnostics"] = insight.diagnostics_json(panel)
    if args.json:
        return analysis, ""
    from lsgdm_site.terminal.analysis import describe

    notes = dict.fromkeys([*panel.notes, *(worded(n) for r in results for n in r.notes)])
    notes |= dict.fromkeys(variants.in_use(results[-1].settings.as_json()))
    compared = analysis["diagnostics"]["sentences"] if args.diagnose else []
    return analysis, describe(reading, results, list(notes), found["sentences"], compared)


def _rating(reading: Reading, args: argparse.Namespace) -> tuple[dict[str, Any], str]:
    from decisions.method.rating.analysis import analyse
    from lsgdm_site.terminal.ratings import describe

    assert reading.rated
    if args.diagnose:
        raise InputError("--diagnose is for a panel that chooses among options")
    analysis = analyse(reading.rated)
    return analysis, describe(reading, analysis)


def _write_report(reading: Reading, analysis: dict[str, Any], args: argparse.Namespace) -> None:
    from decisions.reports.from_panel import write_panel_report

    path = Path(args.report)
    if any(name and Path(name).resolve() == path.resolve() for name in (args.file, args.trust)):
        raise InputError(
            "%(path)s: the report would overwrite the file that it is made from", path=path
        )
    panel = reading.rated or reading.panel
    write_panel_report(panel, path, names=args.names, analysis=analysis, diagnose=args.diagnose)
