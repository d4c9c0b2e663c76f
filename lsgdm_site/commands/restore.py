"""`lsgdm restore FILE`: put a backup in place of the embedded database, even while it serves."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="made by `lsgdm backup`")


def run(args: argparse.Namespace) -> None:
    from lsgdm_site.operations.backups import restore

    kept = restore(args.file)
    print(f"Restored {args.file}.")
    if kept:
        print(f"What it replaced is kept in {kept}")
