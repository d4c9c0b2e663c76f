"""`lsgdm backup FILE`: copy the embedded database, even while it serves."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new file, or an earlier backup")


def run(args: argparse.Namespace) -> None:
    from decisions.formats.text import counted
    from lsgdm_site.operations.backups import back_up

    meetings = counted(back_up(args.file), "meeting")
    print(f"Backed up {meetings} to {args.file}. It holds every name and opinion: keep it private.")
