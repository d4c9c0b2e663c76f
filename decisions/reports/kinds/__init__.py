"""What each kind of question adds to reports: a folder of its name, whose `PART` is a `Part`."""

from pkgutil import resolve_name

from decisions.kinds import KINDS
from decisions.method.errors import InputError
from decisions.reports.facts import Facts
from decisions.reports.kinds.part import Part
from decisions.words import shown


def part_of(facts: Facts) -> Part:
    # A record may come from anywhere, and must not choose what is imported.
    if (kind := facts.record["question"]["kind"]) not in KINDS:
        raise InputError("This release knows no question of the kind %(kind)s.", kind=shown(kind))
    part: type[Part] = resolve_name(f"{__name__}.{kind}:PART")
    return part(facts)
