"""The sections of the full report on the result, the clusters and how firm it all is."""

from collections.abc import Iterator

from decisions.charts import Chart
from decisions.charts.figure import MOST_BARS, Json, quoted, several
from decisions.charts.people import shown_clusters
from decisions.method import words
from decisions.method.insight.sentences import on_criteria, sentences
from decisions.method.opinions import TOLERANCE
from decisions.reports.document import Block, Points, Table, Text, as_sentence, left_out
from decisions.reports.facts import Facts
from decisions.reports.kinds.choose.criteria import compared
from decisions.reports.kinds.choose.replayed import replayed
from decisions.words import _, later, later_plural, ngettext, percent

MOST_ROWS = 25
_OTHER_RULES = {
    "equal_weights": later("Experts weighted equally"),
    "no_penalties": later("No penalties"),
    "majority": later("Head-to-head majority"),
}


def result(facts: Facts) -> Iterator[Block]:
    if not (latest := facts.latest):
        return
    if latest is not facts.seen:
        unseen = _(
            "The findings that follow are of round %(round)s, whose result came after the "
            "decision.",
            round=latest["round"],
        )
        yield Text(unseen, "warning")
    yield Text(_headline(latest), "lead")
    ahead = [] if facts.decision else [words.what_next(latest, quoted)]
    if grounds := [*words.explanation(latest, quoted), *ahead]:
        yield Points(grounds)
    ranking = replayed(facts).charts["ranking"]
    yield ranking
    if len(ranking.rows) > MOST_BARS:
        yield Table(_("The whole ranking"), ranking.columns, ranking.rows)
    if earlier := [[each["round"], _headline(each)] for each in facts.rounds[:-1]]:
        yield Table(_("Earlier rounds"), [_("Round"), _("Result")], earlier)
        yield from _charts(facts, "consensus")


def clusters(facts: Facts) -> Iterator[Block]:
    if not (latest := facts.latest):
        return
    insight = facts.insight
    if chart := replayed(facts).charts.get("clusters"):
        yield from _clusters(chart, latest, insight)
    else:
        yield Text(_("The experts form a single cluster."))
    if facts.withheld:
        yield Text(_("What a cluster of fewer than three prefers is kept anonymous."), "aside")
        return
    if broken := latest["counts"]["broken_links"]:
        yield Text(
            ngettext(
                "The clusters break %(count)s link, by parting experts who trust each other "
                "strongly or joining experts who do not. The record says which.",
                "The clusters break %(count)s links, by parting experts who trust each other "
                "strongly or joining experts who do not. The record says which.",
                broken,
            )
        )
    yield from _charts(facts, "map")
    if insight and (insight["trust_network"]["links"] or insight["trust_network"]["bridges"]):
        yield from _charts(facts, "trust")
    weights = latest["weights"].values()
    if max(weights) - min(weights) < TOLERANCE:
        yield Text(_("Every expert has the same weight."))
    else:
        yield from _charts(facts, "weights")


def _clusters(chart: Chart, latest: Json, insight: Json | None) -> Iterator[Block]:
    columns, rows = chart.columns, chart.rows[:MOST_ROWS]
    if insight:
        columns = [*columns, _("Could live with")]
        rows = [
            [*row, several(insight["camps"][k]["could_live_with"]) or None]
            for row, k in zip(rows, shown_clusters(latest), strict=False)
        ]
    yield Table(_("Clusters in the last round"), columns, rows).without_blank_columns()
    yield from left_out(
        later_plural(
            "The workbook's sheet “%(sheet)s” has %(count)s more smaller cluster.",
            "The workbook's sheet “%(sheet)s” has %(count)s more smaller clusters.",
            len(chart.rows) - len(rows),
            sheet="Clusters",
        )
    )


def firmness(facts: Facts) -> Iterator[Block]:
    if not (facts.latest and (insight := facts.insight)):
        return
    verdict, *grounds = sentences(insight, facts.latest, quoted)
    yield Text(verdict, "lead")
    with_the_criteria = on_criteria(insight, facts.latest, quoted)
    yield Points([ground for ground in grounds if ground not in with_the_criteria])
    yield from _charts(facts, "chances")
    others = [(str(title), insight["other_rankings"][rule]) for rule, title in _OTHER_RULES.items()]
    yield compared(_("Under other rules"), _("Rule"), others, facts.latest["settings"]["winners"])
    yield Text(_("Similarity is the WS coefficient; 1 means the very same ranking."), "aside")
    if divided := insight["dividing_pairs"]:
        rows = [
            [a, percent(for_a), b, percent(for_b)]
            for (a, b), (for_a, for_b) in ((each["pair"], each["shares"]) for each in divided)
        ]
        yield Table(
            _("Pairs that divide the room"),
            [_("One side"), _("Share"), _("Other side"), _("Share")],
            rows,
        )


def _headline(result: Json) -> str:
    return as_sentence(words.headline(result, quoted))


def _charts(facts: Facts, *names: str) -> list[Chart]:
    return [replayed(facts).charts[name] for name in names if name in replayed(facts).charts]
