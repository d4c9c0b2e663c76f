"""Each group's own result. Without names, only of those that give nobody's answer away."""

from collections.abc import Iterator

from decisions.charts.figure import Json, quoted, several
from decisions.kinds.choose.recorded import shown_groups
from decisions.method import words
from decisions.reports.document import Block, Points, Table, Text
from decisions.reports.facts import Facts
from decisions.reports.kinds.choose.decision import in_the_lead
from decisions.reports.terms import verdict_name
from decisions.words import _


def shown(facts: Facts, result: Json) -> Json:
    groups = result["groups"]
    return {g: own for g, own in groups.items() if facts.named or g in facts.part(_to_show)}


def _to_show(facts: Facts) -> set[str]:
    return shown_groups(facts.rounds, facts.minutes.original_group)


def by_group(facts: Facts) -> Iterator[Block]:
    if not (facts.latest and (groups := shown(facts, facts.latest))):
        return
    if differing := words.differing(groups, quoted):
        yield Points(differing)
    rows = [
        [
            name,
            group["size"],
            verdict_name(group["verdict"]),
            several(in_the_lead(group["ranking"], facts.latest["settings"]["winners"])),
            words.head_count(group["duels"][0], quoted),
        ]
        for name, group in groups.items()
    ]
    columns = [_("Group"), _("Experts"), _("Verdict"), _("In the lead"), _("Closest contest")]
    yield Table(_("Each group alone, in the last round"), columns, rows)
    if not facts.named:
        yield Text(
            _(
                "A group is left out where it has fewer than three opinions, or where the "
                "opinions of so few could be worked out from it."
            ),
            "aside",
        )
