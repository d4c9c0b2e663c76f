"""`lsgdm backup FILE`: copy the embedded database, even while it serves."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new file, or an earlier backup")


def run(args: argparse.Namespace) -> None:
    from lsgdm_site.operations.backups import back_up

    back_up(args.file)
    print(f"Backed up to {args.file}. It holds every name and opinion, so keep it private.")
