"""The sections of the full report that come from the analysis."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from decisions.charts import Chart
from decisions.charts.figure import MOST_BARS, Json, named, several
from decisions.charts.people import shown_clusters
from decisions.formats.text import counted
from decisions.method.opinions import TOLERANCE
from decisions.method.rounds import play_round
from decisions.reports.document import Block, Heading, Points, Table, Text, left_out
from decisions.reports.facts import OTHER_METHOD, Facts
from decisions.words import percent

MOST_ROWS = 25
CONDUCT = {
    "refusal": "stayed short of the advice",
    "drift": "moved away from the group",
    "sinking": "marked the leader down",
}
_OTHER_RULES = {
    "equal_weights": "Equal weights",
    "no_penalties": "No penalties",
    "majority": "Head-to-head majority",
}


def share(part: int, whole: int | None) -> str | None:
    return percent(part / whole) if whole else None


def result(facts: Facts) -> Iterator[Block]:
    if not (latest := facts.latest):
        return
    if latest is not facts.seen:
        unseen = (
            f"This section and the next three tell of round {latest['round']}, whose result came "
            "after the decision."
        )
        yield Text(unseen, "warning")
    yield Text(facts.headline(latest), "lead")
    ranking = facts.charts["ranking"]
    yield ranking
    if len(ranking.rows) > MOST_BARS:
        yield Table("The whole ranking", ranking.columns, ranking.rows)
    yield facts.charts["backing"]
    yield facts.charts["consensus"]
    rows = [[each["round"], each["verdict"], facts.headline(each)] for each in facts.rounds]
    yield Table("The verdict after each round", ["Round", "Verdict", "In words"], rows)


def clusters(facts: Facts) -> Iterator[Block]:
    if not (latest := facts.latest):
        return
    chart, insight = facts.charts["clusters"], facts.insight
    columns, rows = chart.columns, chart.rows[:MOST_ROWS]
    if insight:
        columns = [*columns, "Could live with"]
        rows = [
            [*row, several(insight["camps"][k]["could_live_with"])]
            for row, k in zip(rows, shown_clusters(latest, True), strict=False)
        ]
    yield Table("Clusters in the last round", columns, rows).without_blank_columns()
    yield from left_out(len(chart.rows) - len(rows), "smaller clusters", "Clusters")
    if broken := latest["counts"]["broken_links"]:
        yield Text(
            f"The clusters break {counted(broken, 'link')}, by parting experts who trust each "
            "other strongly or joining experts who do not. The record says which."
        )
    yield from _charts(facts, "map")
    if insight and (insight["trust_network"]["links"] or insight["trust_network"]["bridges"]):
        yield from _charts(facts, "trust")
    elif "trust" in facts.charts:
        yield from _in_words(facts.charts["trust"])
    weights = latest["weights"].values()
    equal = max(weights) - min(weights) < TOLERANCE
    yield from _in_words(facts.charts["weights"]) if equal else _charts(facts, "weights")


def firmness(facts: Facts) -> Iterator[Block]:
    if not (insight := facts.insight):
        return
    verdict, *grounds = map(facts.with_quotes, insight["sentences"])
    yield Text(verdict, "lead")
    yield Points(grounds)
    yield from _charts(facts, "chances")
    rows = [
        [title, several(other["ranking"][0]), other["leader_changes"], other["ws"]]
        for rule, title in _OTHER_RULES.items()
        for other in [insight["other_rankings"][rule]]
    ]
    yield Table("Under other rules", ["Rule", "First", "Leader changes", "Similarity"], rows)
    yield Text("Similarity is the WS coefficient; 1 means the very same ranking.", "aside")
    if divided := insight["dividing_pairs"]:
        rows = [
            [a, percent(for_a), b, percent(for_b)]
            for (a, b), (for_a, for_b) in ((each["pair"], each["shares"]) for each in divided)
        ]
        yield Table(
            "Pairs that divide the room", ["One side", "Share", "Other side", "Share"], rows
        )


def conduct(facts: Facts) -> Iterator[Block]:
    if not facts.latest:
        return
    if not any(each["conduct"] for each in facts.rounds):
        yield Text("No answer was judged against advice, so there were no penalties.")
        return
    yield Text(
        "An expert who was advised to move, and stayed short of the advice, moved away or marked "
        "the leader down, can lose weight in the ranking and in consensus. Colleagues who trust "
        "them can cover for them by going further than asked, which is called altruism. Backing "
        "counts every head the same, whatever the penalty."
    )
    yield Heading("Did they matter?")
    yield Points([*_penalties_mattered(facts), *_altruism_mattered(facts)])
    rows = [
        [
            each["round"],
            len(each["conduct"]),
            len(each["flags"]),
            sum(judged["altruism"] > 0 for judged in each["conduct"].values()),
            each["counts"]["penalised"],
        ]
        for each in facts.rounds
        if each["conduct"]
    ]
    yield Table("By round", ["Round", "Judged", "Flagged", "Covered", "Lost weight"], rows)
    flagged = [
        [
            facts.name_of(seat),
            each["round"],
            "; ".join(CONDUCT[flag] for flag in each["flags"][seat]),
            percent(each["conduct"][seat]["altruism"]),
            percent(each["conduct"][seat]["factor"]),
            percent(facts.latest["standing"][seat]) if seat in facts.latest["standing"] else None,
        ]
        for each in facts.rounds
        for seat in facts.in_seat_order(each["flags"])
    ]
    if 0 < len(flagged) <= MOST_ROWS:
        columns = [
            "Expert",
            "Round",
            "What happened",
            "Covered",
            "Factor",
            "Standing",
        ]
        yield Table("Each case", columns, flagged)
        yield Text(
            "The factor is the share of weight kept. Standing is as it was at the end.", "aside"
        )
    elif flagged:
        kinds = Counter(
            flag for each in facts.rounds for flags in each["flags"].values() for flag in flags
        )
        rows = [[text.capitalize(), kinds[flag]] for flag, text in CONDUCT.items()]
        yield Table("What was flagged", ["What happened", "Cases"], rows)
        yield Text(f"The workbook's sheet “Standing” has all {len(flagged):,} cases.", "aside")
    if waivers := facts.logged("penalty_waived"):
        yield Heading("Waivers")
        yield Points([facts.sentence(entry) for entry in waivers[:MOST_ROWS]])
        yield from left_out(len(waivers) - MOST_ROWS, "waivers", "Log")
        yield Text("A waiver takes effect in the next round that is computed.", "aside")


def _penalties_mattered(facts: Facts) -> Iterator[str]:
    if not any(each["counts"]["penalised"] for each in facts.rounds):
        yield "Nobody lost any weight."
        return
    effects = {
        "penalties_carried": "In round {} the thresholds held only because of its penalties.",
        "penalties_changed_leader": "In round {} its penalties changed the leader.",
    }
    found = [
        text.format(each["round"])
        for each in facts.rounds
        for key, text in effects.items()
        if each[key]
    ]
    yield from found or [
        "No round's penalties carried it over the thresholds or changed its leader."
    ]
    if facts.insight:
        spared: Json = facts.insight["other_rankings"]["no_penalties"]
        outcome = "the same"
        if spared["leader_changes"]:
            outcome = f"taken by {named(spared['ranking'][0])}"
        yield f"With every penalty undone, first place in the final ranking would be {outcome}."


def _altruism_mattered(facts: Facts) -> Iterator[str]:
    """Each round in which someone was covered is judged again, from the same past, without it."""
    covered = [at for at, each in enumerate(facts.rounds) if at and each["cover"]]
    if not covered:
        yield "Nobody was covered by a colleague, so altruism made no difference."
    elif not facts.results:
        yield f"What altruism changed cannot be worked out, because {OTHER_METHOD}."
        return
    for at in covered:
        given, kind = facts.panel.rounds[at], facts.results[at]
        harsh = play_round(
            facts.results[at - 1], replace(given, settings=replace(given.settings, altruism=False))
        )
        spared = int((kind.conduct.factor > harsh.conduct.factor + TOLERANCE).sum())
        changes = []
        if harsh.outcome.verdict != kind.outcome.verdict:
            changes.append(f"the verdict would have been “{harsh.outcome.verdict}”")
        if (first := harsh.outcome.ranking[0]) != kind.outcome.ranking[0]:
            changes.append(f"{named([harsh.alternatives[i] for i in first])} would have been first")
        whom = counted(spared, "expert") if spared else "nobody"
        without = " and ".join(changes) or "the verdict and the leader would be the same"
        yield (
            f"In round {kind.number} altruism eased the penalty of {whom}. Without it, {without}."
        )


def _in_words(chart: Chart) -> list[Block]:
    """For a chart that would show nothing."""
    return [Heading(chart.title), Text(chart.reading)]


def _charts(facts: Facts, *names: str) -> list[Chart]:
    return [facts.charts[name] for name in names if name in facts.charts]
