"""`python -m benchmarks [PART...] [OPTION...]` prints a Markdown table."""

import argparse
import math
import os
import platform
import secrets
from importlib import import_module
from inspect import signature
from pathlib import Path

from benchmarks.rows import Row

PARTS = (
    *("arrival", "polling"),
    *("live", "closing", "neighbours", "wide", "heavy"),
    *("clustering", "similarity", "communities", "files", "optimum"),
)


def _figure(value: float | None, unit: str) -> str:
    return "" if value is None else f"{float(f'{value:.3g}'):g} {unit}".strip()


def _ratio(row: Row) -> str:
    if not row.theirs or not row.ours or math.isinf(row.theirs):
        return ""
    if row.unit != "s":
        return f"{row.ours / row.theirs:.3f} of it"
    if row.theirs > row.ours:
        return f"{row.theirs / row.ours:.1f}x faster"
    return f"{row.ours / row.theirs:.1f}x as long"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: fresh")
    parser.add_argument("--files", nargs="*", type=Path, default=[], help="panels and edge lists")
    parser.add_argument(
        "--size",
        nargs=3,
        type=int,
        metavar=("EXPERTS", "OPTIONS", "ROUNDS"),
        help="for heavy (default: 2000 50 16), and for wide, which always plays four rounds",
    )
    parser.add_argument(
        "--setup", choices=("embedded", "scaled"), help="for heavy, arrival and polling"
    )
    parser.add_argument("--experts", type=int, help="for arrival and polling (default: 1250)")
    parser.add_argument("--seconds", type=float, help="to arrive in (15), or answer in (0)")
    parser.add_argument("--alone", action="store_true", help="leave out those two parts' peers")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}; there are {', '.join(PARTS)}")
    # As the product runs, and so that each peer gets one core too.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    print(f"Seed {args.seed}; {os.cpu_count()} cores; Python {platform.python_version()}\n")
    print("| Work | Ours | Peer | Theirs | Ratio | Note |\n" + "|---" * 6 + "|")
    for part in args.parts or PARTS:
        measure = import_module(f"benchmarks.{part}").measure
        taken = signature(measure).parameters.keys() & {
            "size",
            "setup",
            "experts",
            "seconds",
            "alone",
        }
        options = {name: value for name in taken if (value := getattr(args, name))}
        for row in measure(args.seed, args.files, **options):
            ours, theirs = _figure(row.ours, row.unit), _figure(row.theirs, row.unit)
            cells = row.work, ours, row.peer, theirs, _ratio(row), row.note
            print(f"| {' | '.join(cells)} |", flush=True)


main()
