"""`lsgdm paper`: the tables and figures of Jiang 2023 for any panel, as CSV and SVG."""

import argparse
from pathlib import Path

from decisions.charts.svg import to_svg
from decisions.formats.read import choosing
from decisions.method import variants
from decisions.method.errors import InputError, place
from decisions.method.library import Analysis
from decisions.reports import paper
from decisions.reports.sheets import to_csv
from lsgdm_site.cli import one_line
from lsgdm_site.terminal.panel_options import add_panel_options, read_any_panel, setting_changes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", help="any file that `analyse` reads")
    add("--out", type=Path, required=True, metavar="FOLDER", help="where to write them")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="as in preset=paper")
    add_panel_options(parser)


def run(args: argparse.Namespace) -> None:
    panel = choosing(read_any_panel(args.file, args, setting_changes(args.set))).panel
    with place(args.file):
        analysis = Analysis.of(panel)
    diagnostics = analysis.diagnostics()
    figures = paper.figures(analysis, diagnostics)
    files = {f"{table.title}.csv": to_csv(table) for table in paper.tables(analysis, diagnostics)}
    files |= {f"{name}.svg": to_svg(chart).encode() for name, chart in figures.items()}
    blank = [name for name in paper.FIGURES.values() if name not in figures]
    try:
        args.out.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (args.out / name).write_bytes(data)
        # Or an earlier panel's figure would pass for this one's.
        for name in blank:
            (args.out / f"{name}.svg").unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    lines = [analysis.headline, *variants.in_use(analysis.latest.settings.as_json()), *panel.notes]
    lines += [str(args.out / name) for name in files]
    lines += [f"This panel has nothing to show in {name}." for name in blank]
    print("\n".join(map(one_line, lines)))
