"""What each kind of question adds to reports: a folder of its name, whose `PART` is a `Part`."""

from pkgutil import resolve_name

from decisions.reports.facts import Facts
from decisions.reports.kinds.part import Part


def part_of(facts: Facts) -> Part:
    # `Facts` has looked the kind up, so a record cannot choose what else is imported.
    kind = facts.record["question"]["kind"]
    part: type[Part] = resolve_name(f"{__name__}.{kind}:PART")
    return part(facts)
