"""`lsgdm record MEETING FILE`: a meeting's whole record, for an inquiry."""

import argparse
from pathlib import Path

from decisions.method.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("meeting", metavar="MEETING", help="its id, as in the console's address")
    parser.add_argument("file", type=Path, metavar="RECORD.json", help="a new file")


def run(args: argparse.Namespace) -> None:
    from lsgdm_site.startup import open_database

    open_database()

    from decisions.actions.records import release_record

    try:
        with release_record(args.meeting) as record, args.file.open("xb") as file:
            file.write(record)
    except OSError as error:
        raise InputError(f"{args.file}: {error.strerror}") from None
    print(
        f"Wrote {args.file}. With what moderators know, it may tell who said what in an anonymous "
        "question, so keep it from them."
    )
