"""`lsgdm resume`: after pg_restore, amend the database as `lsgdm restore` does a SQLite backup."""

import argparse

from lsgdm_site.commands.restore import say_what_is_revoked


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run it before any `serve` or `worker` starts on the restored database."
    before = parser.add_mutually_exclusive_group(required=True)
    before.add_argument(
        "--replaces",
        metavar="NAME",
        help="the database that was live, on the same server; what it revoked stays revoked",
    )
    before.add_argument("--lost", action="store_true", help="the database that was live is gone")


def run(args: argparse.Namespace) -> None:
    from lsgdm_site.operations.backups import resume_postgresql

    restored = resume_postgresql(args.replaces)
    print("The restored database is ready to serve.")
    say_what_is_revoked(restored)
