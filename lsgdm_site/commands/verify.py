"""`lsgdm verify`: recompute a meeting from its record, with no database or server."""

import argparse
import hashlib
from pathlib import Path

from decisions.formats.record_questions import apart
from decisions.method.errors import InputError
from decisions.reports.record import before_addenda, first_difference, read_record
from decisions.words import _, ngettext
from lsgdm_site.cli import one_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", type=Path, metavar="RECORD.json", help="an exported record")


def run(args: argparse.Namespace) -> int:
    try:
        data = args.record.read_bytes()
        record = read_record(data)
        difference = first_difference(record)
    except OSError as error:
        raise InputError(f"{args.record}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{args.record}: {error}") from None
    if difference:
        print(one_line(f"{args.record} does not verify: {difference}"))
        return 1
    rounds = sum(len(one["analysis"]["rounds"]) for one in apart(record) if one["analysis"])
    verifies = ngettext(
        "%(file)s verifies: %(count)s round recomputed, all agrees.",
        "%(file)s verifies: %(count)s rounds recomputed, all agrees.",
        rounds,
        file=args.record,
    )
    print(one_line(verifies))
    print(f"SHA-256 {hashlib.sha256(data).hexdigest()}")
    for at, earlier in before_addenda(record):
        digest = hashlib.sha256(earlier).hexdigest()
        print(_("Before the addendum of %(time)s it was %(digest)s", time=at, digest=digest))
    print("Compare it with the SHA-256 printed in the report.")
    return 0
