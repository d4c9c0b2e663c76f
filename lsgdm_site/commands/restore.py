"""`lsgdm restore FILE`: put a backup in place of the embedded database, even while it serves."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from decisions.actions.restoring import Restored


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="made by `lsgdm backup`")


def run(args: argparse.Namespace) -> None:
    from lsgdm_site.operations.backups import restore

    restored, kept = restore(args.file)
    print(f"Restored {args.file}.")
    say_what_is_revoked(restored)
    if kept:
        print(f"What it replaced is kept in {kept}")


def say_what_is_revoked(restored: "Restored") -> None:
    if restored.revocations_kept:
        print("What was revoked since the backup stays revoked.")
    else:
        print(
            "No later state of this database could be read, so passwords, tokens, seats and codes "
            "are as they were at the backup. Revoke again whatever was revoked since."
        )
    if restored.still_deleted:
        print(f"Meetings that were deleted since, and stay deleted: {restored.still_deleted}.")
