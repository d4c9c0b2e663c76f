"""`lsgdm experiments`: redraw the WS paper's size and distribution experiments."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from decisions.charts.ws_experiments import experiment_charts, experiments_page
from decisions.method.errors import InputError
from decisions.method.ws_experiments import TABLE_SIZES, distributions, spread
from lsgdm_site.cli import one_line

COLUMNS = {
    "mean": "mean",
    "deviation": "sd",
    "typical_from": "mean-sd",
    "typical_to": "mean+sd",
    "least": "least",
    "share_high": ">0.808",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("ws-experiments.html"),
        metavar="FILE",
        help="the page to write (default: %(default)s)",
    )
    parser.add_argument(
        "--largest",
        type=int,
        choices=range(5, 11),
        default=10,
        metavar="N",
        help="go through every ranking of up to N items, from 5 to 10 (default: 10)",
    )
    parser.add_argument("--json", action="store_true", help="print the table as one JSON object")


def run(args: argparse.Namespace) -> None:
    if args.out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{args.out}: the page's name must end in .html")
    found = [distributions(size) for size in range(3, args.largest + 1)]
    high = {each.size: each.share_high for each in found}
    rows = [
        asdict(each)
        | {
            "typical_from": each.mean - each.deviation,
            "typical_to": each.mean + each.deviation,
            "share_high": high.get(each.size),
        }
        for each in map(spread, TABLE_SIZES)
    ]
    charts = experiment_charts([each for each in found if each.size >= 5])
    try:
        args.out.write_text(experiments_page(charts, table(rows)), encoding="utf-8")
    except OSError as error:
        raise InputError(f"{args.out}: {error.strerror}") from None
    if args.json:
        print(json.dumps({"table": rows, "page": str(args.out)}))
    else:
        print(f"WS over all rankings of N items\n\n{table(rows)}\n")
        print(one_line(f"The figures are in {args.out}"))


def table(rows: list[dict[str, Any]]) -> str:
    lines = ["   N" + "".join(f"{title:>11}" for title in COLUMNS.values())]
    for row in rows:
        cells = ("-" if row[field] is None else f"{row[field]:.4f}" for field in COLUMNS)
        lines.append(f"{row['size']:>4}" + "".join(f"{cell:>11}" for cell in cells))
    return "\n".join(lines)
