"""The options with which a command reads a file of opinions, and its trust."""

import argparse
import re
import shlex
from dataclasses import replace

from decisions.formats.choices import VALUES, ChoiceNeeded, Choices
from decisions.formats.read import Reading, read_file
from decisions.formats.text import read_bytes
from decisions.formats.trust import with_trust
from decisions.method.errors import InputError
from decisions.words import listed, shown

_MOST_CANDIDATES = 12


def add_panel_options(parser: argparse.ArgumentParser) -> None:
    # Or argparse would take the value in `--scale -3,3` for an option.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    parser.add_argument(
        "--trust", metavar="FILE", help="from,to,trust, or a matrix whose rows give trust"
    )
    add = parser.add_argument_group("where a table does not say").add_argument
    add("--values", metavar="|".join(VALUES), help="what its numbers are")
    add("--scale", metavar="LO,HI", help="the worst number, then the best: 5,1 if 1 is best")
    add("--columns", metavar="10-15", help="the columns of one question, from 1")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--trust-scale", metavar="LO,HI", help="the numbers for no trust and for full trust")
    add("--trust-column", metavar="NAME", help="the heading or number of the column of trust")
    add("--trust-sheet", metavar="NAME", help="the sheet that holds the trust")


def read_panel_file(path: str, args: argparse.Namespace) -> Reading:
    choices = Choices.from_text(vars(args))
    if not args.trust and (choices.trust_scale or choices.trust_column or choices.trust_sheet):
        raise InputError("--trust-scale, --trust-column and --trust-sheet need --trust FILE")
    try:
        reading = read_file(read_bytes(path), path, choices)
        if not args.trust:
            return reading
        return replace(
            reading, panel=with_trust(reading, read_bytes(args.trust), args.trust, choices)
        )
    except ChoiceNeeded as needed:
        raise _with_options(needed) from None


def setting_changes(assignments: list[str]) -> dict[str, str]:
    changes = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(
                "--set takes NAME=VALUE, as in clusters=3, not %(value)s", value=shown(assignment)
            )
        changes[name.strip().replace("-", "_")] = value
    return changes


def _with_options(needed: ChoiceNeeded) -> InputError:
    """The question, with the options that would answer it."""
    ways = [
        " ".join(
            f"--{name.replace('_', '-')} {shlex.quote(text)}" for name, text in c.choices.items()
        )
        + f" ({c.label})"
        for c in needed.candidates
    ]
    if not ways:
        return needed
    return InputError(
        "%(question)s Add %(ways)s",
        question=needed.message,
        ways=listed(ways, "or", _MOST_CANDIDATES),
    )
