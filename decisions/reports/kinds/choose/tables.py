"""The tables that only choosing has. Scripts read them, so they are the same in every language."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from decisions.charts.result import places
from decisions.formats.preflib import write_preflib
from decisions.method import words
from decisions.method.analysis import BEHAVIOURS
from decisions.method.errors import InputError
from decisions.method.opinions import linked, scores
from decisions.method.ordering import rank
from decisions.reports.document import Rows, Table
from decisions.reports.facts import Facts
from decisions.reports.kinds.choose import groups
from decisions.reports.kinds.choose.conduct import CONDUCT
from decisions.reports.kinds.choose.decision import in_the_lead
from decisions.reports.kinds.choose.replayed import replayed


def results(facts: Facts) -> list[Table]:
    layouts: dict[str, tuple[Sequence[str], Callable[[Facts], Rows]]] = {
        "Ranking": (("round", "place", "option", "score"), _ranking),
        "Pairs": (("round", "a", "b", "preference", "backing"), _pairs),
        "Clusters": (("round", "cluster", "experts", "weight", "consensus"), _clusters),
    }
    judged = "verdict", "backing", "place", "option", "differs"
    rated = "round", "criterion", "weight", "spread", "option", "rated", "mean", "median"
    weighed = "weights", "criterion", "share", "at", "in the lead", "ws"
    if any(groups.shown(facts, each) for each in facts.rounds):
        layouts["Groups"] = ("round", "group", "experts", *judged), _groups
    if any(each["criteria"] for each in facts.rounds):
        layouts["Criteria"] = (*rated, "option's total"), _criteria
    if "sensitivity" in (facts.insight or {}):
        layouts["Sensitivity"] = weighed, _sensitivity
    return [Table(title, columns, list(rows(facts))) for title, (columns, rows) in layouts.items()]


def standing(facts: Facts) -> Table:
    placed = "expert", "round", "answered", "cluster", "weight", "standing", "consensus"
    judged = "shortfall index", "drift index", "demotion index", "altruism index", "factor"
    return Table("Standing", (*placed, *judged, "what happened"), list(_standing(facts)))


def opinions(facts: Facts) -> Table:
    options = facts.latest["alternatives"] if facts.latest else []
    pairs = [f"{a} vs {b}" for a, b in itertools.combinations(options, 2)]
    return Table("Opinions", ("expert", *pairs), list(_opinions(facts)))


def rankings(facts: Facts) -> bytes:
    """Each expert's latest opinion as a ranking, in PrefLib's format."""
    if facts.withheld:
        raise InputError("The rankings are left out of this record, to keep them anonymous.")
    if not replayed(facts).results:
        raise InputError(
            "The rankings cannot be worked out, because this release computes the meeting "
            "differently from the one that ran it."
        )
    result = replayed(facts).results[-1]
    names, everything = result.alternatives, list(range(len(result.alternatives)))
    orders = (
        [[names[i] for i in place] for place in rank(own, everything)]
        for own in scores(result.opinions)
    )
    name, text = write_preflib(facts.meeting["title"], names, orders)
    # The writer says soc where nobody has a tie, but this file is always called a toc.
    text = text.replace(name, "rankings.toc", 1).replace("\n# DATA TYPE: soc", "\n# DATA TYPE: toc")
    return text.encode()


def _ranking(facts: Facts) -> Rows:
    for each in facts.rounds:
        for place, name in places(each["ranking"]):
            yield [each["round"], place, name, each["scores"][name]]


def _pairs(facts: Facts) -> Rows:
    for each in facts.rounds:
        for (i, a), (j, b) in itertools.combinations(enumerate(each["alternatives"]), 2):
            yield [each["round"], a, b, each["collective"][i][j], each["head_to_head"][i][j]]


def _clusters(facts: Facts) -> Rows:
    for each in facts.rounds:
        figures = each["cluster_sizes"], each["cluster_weights"], each["consensus"]["clusters"]
        for number, row in enumerate(zip(*figures, strict=True), 1):
            yield [each["round"], number, *row]


def _groups(facts: Facts) -> Rows:
    for each in facts.rounds:
        for name, group in groups.shown(facts, each).items():
            judged = each["round"], name, group["size"], group["verdict"], group["backing"]
            differs = group["differs"] and words.head_count(group["differs"])
            yield from ([*judged, *placed, differs] for placed in places(group["ranking"]))


def _criteria(facts: Facts) -> Rows:
    for each in facts.rounds:
        table = each["criteria"]
        for row in table["rows"] if table else ():
            columns = row["rated"], table["means"][row["name"]], row["medians"], table["totals"]
            for _place, option in places(each["ranking"]):
                figures = (column[option] for column in columns)
                yield [each["round"], row["name"], row["weight"], row["spread"], option, *figures]


def _sensitivity(facts: Facts) -> Rows:
    assert facts.insight
    found, winners = facts.insight["sensitivity"], facts.rounds[-1]["settings"]["winners"]
    for each in found["tipping_points"]:
        lead = "\n".join(each["then_first"])
        yield ["tipping point", each["criterion"], each["share"], each["at"], lead, None]
    for name, other in {None: found["equal_weights"], **found["alone"]}.items():
        lead = "\n".join(in_the_lead(other["ranking"], winners))
        yield ["alone" if name else "equal", name, None, None, lead, other["ws"]]


def _standing(facts: Facts) -> Rows:
    for each in facts.rounds:
        answered = set(each["answered"])
        cluster = {seat: k for k, members in enumerate(each["clusters"], 1) for seat in members}
        for seat in facts.in_seat_order(each["weights"]):
            judged = each["conduct"].get(seat, {})
            yield [
                facts.name_of(seat),
                each["round"],
                seat in answered,
                cluster[seat],
                each["weights"][seat],
                each["standing"][seat],
                each["consensus"]["experts"][seat],
                *map(judged.get, (*BEHAVIOURS, "altruism", "factor")),
                "; ".join(CONDUCT[flag][0].text for flag in each["flags"].get(seat, ())) or None,
            ]


def _opinions(facts: Facts) -> Rows:
    for result in replayed(facts).results[-1:]:
        # Where heads decide, nobody has an opinion on a pair that their answers do not connect.
        known = linked(result.given) | (not result.settings.by_heads)
        values = np.where(known, result.opinions.astype(object), np.array(None))
        opinions = dict(zip(result.experts, values.tolist(), strict=True))
        yield from (
            [facts.name_of(seat), *opinions[seat]] for seat in facts.in_seat_order(opinions)
        )
