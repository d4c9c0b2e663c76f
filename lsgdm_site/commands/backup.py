"""`lsgdm backup FILE`: copy the embedded database, even while it serves."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new file, or an earlier backup")


def run(args: argparse.Namespace) -> None:
    from decisions.words import ngettext
    from lsgdm_site.operations.backups import back_up

    meetings = ngettext("%(count)s meeting", "%(count)s meetings", back_up(args.file))
    print(f"Backed up {meetings} to {args.file}. It holds every name and opinion: keep it private.")
