"""The options with which a command reads a file of opinions, and its trust."""

import argparse
import os
import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from decisions.formats.choices import REPEATS, VALUES, Candidate, ChoiceNeeded, Choices, runs_text
from decisions.formats.read import Reading, choosing, read_file, read_json_panel
from decisions.formats.record_versions import FORMAT
from decisions.formats.text import check_size, read_bytes
from decisions.formats.trust import with_trust
from decisions.method import limits, variants
from decisions.method.errors import InputError, place
from decisions.reports.outcome import outcome_of
from decisions.words import _, joined, listed, shown
from lsgdm_site.cli import one_line

_MARK = f'"{FORMAT}"'.encode()


def add_panel_options(parser: argparse.ArgumentParser) -> None:
    # Or argparse would take the value in `--scale -3,3` for an option.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    parser.add_argument("--trust", metavar="FILE", help="a list, a matrix, a grid or nominations")
    add = parser.add_argument_group("what a table means").add_argument
    add("--values", metavar="|".join(VALUES), help="what its answers are")
    add("--scale", metavar="LO,HI", help="the worst number, then the best: 5,1 if 1 is best")
    add("--words", metavar="Bad=1,Good=2", help="the numbers for worded answers")
    add("--blank", action="append", metavar="TEXT", help="a cell that means no answer; repeatable")
    add("--keep", action="append", metavar="TEXT", help="an answer that looks like none")
    add("--columns", metavar="10-15", help="the columns of one question, from 1")
    add("--name-column", metavar="N", help="the column of names; none numbers the experts")
    add("--group-column", metavar="N", help="the column of groups")
    add("--count-column", metavar="N", help="the column that counts each row's ballots, or none")
    add("--roles", metavar="2=criterion", help="what other columns are: option, criterion, round")
    add("--rows", metavar="2-41", help="the rows that hold answers")
    add("--repeats", metavar="|".join(REPEATS), help="which rows count, of several under one name")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--encoding", metavar="NAME", help="such as cp1250, where names come out garbled")
    add("--trust-scale", metavar="LO,HI", help="the numbers for no trust and for full trust")
    add("--trust-words", metavar="Low=0,High=1", help="the numbers for worded trust")
    add("--trust-column", metavar="NAME", help="the heading or number of the column of trust")
    add("--trust-sheet", metavar="NAME", help="the sheet that holds the trust")


def read_panel_file(path: str, args: argparse.Namespace) -> Reading:
    return choosing(read_any_panel(path, args, {}))


def read_any_panel(path: str, args: argparse.Namespace, changes: Mapping[str, str]) -> Reading:
    """With its trust, and with `changes` to its settings."""
    choices = Choices.from_text(vars(args))
    if not args.trust and any(value for name, value in vars(args).items() if name[:6] == "trust_"):
        raise InputError("the options that begin --trust- need --trust FILE")
    trust = read_bytes(args.trust) if args.trust else None

    def completed(reading: Reading) -> Reading:
        if trust is not None:
            panel = with_trust(choosing(reading), trust, args.trust, choices)
            reading = replace(reading, panel=panel)
        return _with_settings(reading, changes)

    def outcome(reading: Reading) -> str:
        try:
            return outcome_of(completed(reading))
        except InputError:
            # A doubt about the trust is put once this one is settled.
            return outcome_of(reading)

    data = read_bytes(path, maybe_record=True)
    with asking():
        return completed(_large_record(data, path) or read_file(data, path, choices, outcome))


def _large_record(data: bytes, path: str) -> Reading | None:
    """One that is past the limits of other files is read as an import reads it."""
    if len(data) <= limits.FILE_BYTES or (len(data) <= limits.RECORD_BYTES and _MARK not in data):
        return None
    from decisions.reports.record import read_record

    with place(path):
        check_size(data, record=True)
        return read_json_panel(dict(read_record(data)))


def _with_settings(reading: Reading, changes: Mapping[str, str]) -> Reading:
    panel, rated = reading.panel, reading.rated
    with place("--set"):
        if rated:
            each = tuple(replace(r, settings=r.settings.changed(changes)) for r in rated.rounds)
            if each[0].settings.scale != rated.rounds[0].settings.scale:
                raise InputError("the scale belongs to the ratings, so it cannot be changed")
            return replace(reading, rated=replace(rated, rounds=each))
        rounds = tuple(replace(r, settings=r.settings.changed(changes)) for r in panel.rounds)
        return replace(reading, panel=replace(panel, rounds=rounds))


def setting_changes(assignments: list[str]) -> dict[str, str]:
    changes = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(
                "--set takes NAME=VALUE, as in clusters=3, not %(value)s", value=shown(assignment)
            )
        changes[name.strip().replace("-", "_")] = value
    # As `python -m` would, so that a variant may be a file in the current folder.
    sys.path.append(os.getcwd())
    try:
        with place("--set"):
            return variants.load(changes)
    finally:
        sys.path.pop()


@contextmanager
def asking() -> Iterator[None]:
    """A doubt ends the command with the options that would settle it.

    They have a line each at a terminal. A program gets one line, as for any other bad input.
    """
    try:
        yield
    except ChoiceNeeded as needed:
        said, ways = [str(needed)], list(map(_as_options, needed.candidates))
        columns = needed.table["columns"] if needed.table else ()
        if taken := [column for column in columns if column["role"] in ("answer", "place")]:
            numbers = runs_text(column["number"] for column in taken)
            names = listed([shown(column["label"]) for column in taken], most=12)
            said.append(
                _("It would take columns %(numbers)s: %(names)s.", numbers=numbers, names=names)
            )
        if ways and sys.stderr.isatty():
            lines = [*said, _("Add one of these:"), *(f"  {way}" for way in ways)]
            print(*map(one_line, lines), sep="\n", file=sys.stderr)
            raise SystemExit(2) from None
        if ways:
            said.append(_("Add %(ways)s", ways=listed(ways, "or", len(ways))))
        raise InputError("%(text)s", text=joined(said)) from None


def _as_options(candidate: Candidate) -> str:
    options = [
        f"--{name.replace('_', '-')}{'=' if re.match('-[^0-9]', text) else ' '}{shlex.quote(text)}"
        for name, texts in candidate.choices.items()
        for text in texts.splitlines()
    ]
    return f"{' '.join(options)} ({'; '.join(filter(None, (candidate.label, candidate.outcome)))})"
