"""The report's section on the criteria. Their totals are no second ranking."""

from collections.abc import Iterator

from decisions.charts.figure import Json, quoted, several
from decisions.charts.result import places
from decisions.method.insight.sentences import on_criteria
from decisions.reports.document import Block, Points, Table, Text
from decisions.reports.facts import Facts
from decisions.reports.kinds.choose.decision import in_the_lead
from decisions.words import _, figure, percent


def criteria(facts: Facts) -> Iterator[Block]:
    if not (facts.latest and (table := facts.latest["criteria"])):
        return
    latest, rated = facts.latest, table["rows"]
    if said := on_criteria(facts.insight or {}, latest, quoted):
        yield Points(said)
    names = [each["name"] for each in rated]
    columns = [*(table["means"][name] for name in names), table["totals"]]
    low, high = table["scale"]
    yield Table(
        _("Mean ratings, from %(low)s to %(high)s, where high is good", low=low, high=high),
        [_("Option"), *names, _("Weighted")],
        [
            [option, *(_figure(column[option]) for column in columns)]
            for _place, option in places(latest["ranking"])
        ],
    )
    yield Table(
        _("The criteria"),
        [_("Criterion"), _("Weight"), _("Disagreement")],
        [[each["name"], percent(each["share"]), _figure(each["spread"])] for each in rated],
    )
    yield Text(
        _(
            "The options stand in the order of the result, which comes from each expert's own "
            "preferences and not from these means. Disagreement is how far ratings lie from their "
            "option's median, on average, in points of the scale."
        ),
        "aside",
    )
    if found := (facts.insight or {}).get("sensitivity"):
        yield from _sensitivity(found, latest["settings"]["winners"])


def _sensitivity(found: Json, winners: int) -> Iterator[Block]:
    if points := found["tipping_points"]:
        yield Table(
            _("Changes of weight that would change the lead, the smallest first"),
            [_("Criterion"), _("Weight now"), _("Changed to"), _("Then in the lead")],
            [
                [
                    each["criterion"],
                    percent(round(each["share"], 4), round(each["at"], 4)),
                    percent(round(each["at"], 4), round(each["share"], 4)),
                    several(each["then_first"]),
                ]
                for each in points
            ],
        )
    others = [
        (_("Equal weights"), found["equal_weights"]),
        *((_("%(criterion)s alone", criterion=name), own) for name, own in found["alone"].items()),
    ]
    yield compared(_("Under other weights"), _("Weights"), others, winners)


def compared(title: str, column: str, others: list[tuple[str, Json]], winners: int) -> Table:
    """Other rankings, each against the result's."""
    rows = [
        [
            name,
            several(in_the_lead(other["ranking"], winners)),
            other["leader_changes"],
            other["ws"],
        ]
        for name, other in others
    ]
    return Table(title, [column, _("In the lead"), _("Lead changes"), _("Similarity (WS)")], rows)


def _figure(value: float | None) -> str | None:
    return None if value is None else figure(value)
