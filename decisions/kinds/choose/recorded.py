"""A record's panel and analysis: reading them back, and giving their experts other labels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from decisions.formats.panel_file import panel_from_json
from decisions.kinds.choose import figures
from decisions.kinds.figures import differences
from decisions.kinds.parts import Json
from decisions.kinds.places import Places
from decisions.method.analysis import analysis_json, round_json
from decisions.method.answers import PAIR_LISTS
from decisions.method.lazy import spooled
from decisions.method.panel import Panel
from decisions.method.result import RoundResult
from decisions.method.rounds import each_round
from decisions.privacy import groups_to_show
from decisions.privacy.groups import in_terms, with_groups
from decisions.privacy.reader import Label, Lot

_BY_EXPERT = (
    *("weights", "starting_weights", "standing", "consistency"),
    *("advice", "conduct", "flags"),
)
_LISTS = "answered", "left_out", "bridges"
_LINKS = "broken_links", "cover"
IN_PANEL = Places(
    {"title", "alternatives", "name", "groups", "ranking", "among", "about", *PAIR_LISTS},
    {"scores": "", "criteria": "scores"},
)
IN_ANALYSIS = Places(
    {
        *("alternatives", "leaders", "leader", "rival", "pair", "recommended", "ranking", "focus"),
        *("advice", "name", "most_divided", "criterion", "accept", "defer", "reject", "towards"),
        *("then_first", "favourite", "could_live_with", "low", "high"),
    },
    dict.fromkeys(("scores", "groups", "rated", "medians", "totals", "chances", "alone"), "")
    | {"means": "scores"},
)


def panel_of(panel: Json, analysis: Json) -> Panel:
    """With its experts in the order of the analysis.

    That order is the order of keys in the panel, which JSON does not promise to keep.
    """
    read = panel_from_json(panel)
    rounds = list(read.rounds)
    for at, (given, stated) in enumerate(zip(rounds, analysis["rounds"], strict=False)):
        first = {seat: given.answers[seat] for seat in stated["answered"] if seat in given.answers}
        rounds[at] = replace(given, answers={**first, **given.answers})
    return replace(read, rounds=tuple(rounds))


def analysis_of(
    panel: Panel, results: Sequence[RoundResult], notes: Sequence[str], with_insight: bool = True
) -> Json:
    insight = None
    if with_insight:
        from decisions.method.insight import insight_json

        insight = insight_json(results, panel.rounds[-1].trust)
    return analysis_json(results, notes, insight)


def relabelled_panel(panel: Json, label: Label) -> Json:
    def terms(part: Json) -> Json:
        trust = {"trust": _links(part["trust"], label)} if part.get("trust") else {}
        groups = {"groups": _keys(part["groups"], label)} if part.get("groups") else {}
        return part | trust | groups | _lists(part, ("waived", "removed"), label)

    return in_terms(panel, terms) | {"rounds": [_keys(each, label) for each in panel["rounds"]]}


def relabelled_analysis(analysis: Json, label: Label) -> Json:
    """Without its `notes`, which are sentences that quote the old labels."""

    def result(each: Json) -> Json:
        consensus = each["consensus"]
        return {
            **each,
            **{name: _keys(each[name], label) for name in _BY_EXPERT},
            **_lists(each, _LISTS, label),
            **{name: _links(each[name], label) for name in _LINKS},
            "clusters": [list(map(label, members)) for members in each["clusters"]],
            "noted": [note | _lists(note, ("experts",), label) for note in each["noted"]],
            "notes": [],
            "consensus": consensus | {"experts": _keys(consensus["experts"], label)},
        }

    changed = {"rounds": list(map(result, analysis["rounds"])), "notes": []}
    relabelled = analysis | changed | _lists(analysis, ("experts",), label)
    if insight := analysis.get("insight"):
        plane, similarity = insight["map"], insight["similarity"]
        relabelled["insight"] = insight | {
            "map": plane | _lists(plane, ("experts",), label),
            "similarity": similarity | {"experts": _keys(similarity["experts"], label)},
        }
    return relabelled


def by_lot(panel: Json, analysis: Json, lots: Iterator[Lot]) -> tuple[Lot, Json, Json]:
    """Between experts who mirror each other exactly, the method goes by their order.

    So lots are drawn until one gives the results that the room saw.
    """
    panel, analysis = with_groups(panel, analysis, shown_groups(analysis["rounds"]).__contains__)

    def keyed(lot: Lot) -> tuple[Json, Json]:
        label = lot.__getitem__
        return _panel_in_order(relabelled_panel(panel, label)), relabelled_analysis(analysis, label)

    first = next(lots)
    first_panel, stated = keyed(first)
    if replayed := _replayed(first_panel, _in_order(stated)):
        return first, first_panel, replayed
    # No lot helps where this machine computes the meeting differently.
    if not (in_own_order := _replayed(first_panel, stated)):
        return first, first_panel, _in_order(stated)
    for lot in lots:
        other_panel, other = keyed(lot)
        if replayed := _replayed(other_panel, _in_order(other)):
            return lot, other_panel, replayed
    return first, first_panel, in_own_order


def shown_groups(rounds: Sequence[Json], original: Callable[[str], str] = str) -> set[str]:
    """Those of an analysis whose results give no opinion away."""
    counts = []
    for each in rounds:
        if sizes := {name: group["size"] for name, group in each["groups"].items()}:
            counts.append(sizes | {"": each["counts"]["experts"] - sum(sizes.values())})
    return groups_to_show(counts, original)


def _keys(by_expert: Json, label: Label) -> Json:
    return {label(expert): value for expert, value in by_expert.items()}


def _lists(part: Json, names: tuple[str, ...], label: Label) -> Json:
    return {name: list(map(label, part[name])) for name in names if part.get(name)}


def _links(links: list[list[Any]], label: Label) -> list[list[Any]]:
    return [[label(a), label(b), value] for a, b, value in links]


def _sorted(part: Json, *names: str) -> Json:
    return part | {name: sorted(part[name]) for name in names if part.get(name)}


def _panel_in_order(panel: Json) -> Json:
    ordered = _sorted(panel, "trust")
    ordered["rounds"] = [dict(sorted(answers.items())) for answers in panel["rounds"]]
    if panel.get("changes"):
        ordered["changes"] = [_sorted(c, "trust", "waived", "removed") for c in panel["changes"]]
    return ordered


def _round_in_order(each: Json) -> Json:
    clusters = list(map(sorted, each["clusters"]))
    links = [[min(a, b), max(a, b), kind] for a, b, kind in each["broken_links"]]
    return _sorted(each | {"clusters": clusters, "broken_links": links}, *_LISTS, *_LINKS)


def _in_order(analysis: Json) -> Json:
    rounds = list(map(_round_in_order, analysis["rounds"]))
    ordered = _sorted(analysis, "experts") | {"rounds": rounds}
    if insight := analysis.get("insight"):
        plane = insight["map"]
        order = sorted(range(len(plane["experts"])), key=plane["experts"].__getitem__)
        plane = plane | {name: [plane[name][h] for h in order] for name in ("experts", "clusters")}
        plane["rounds"] = [r | {"points": [r["points"][h] for h in order]} for r in plane["rounds"]]
        ordered["insight"] = insight | {"map": plane}
    return ordered


def _replayed(panel: Json, stated: Json) -> Json | None:
    """The replay, with the stated figures to their last digit. None where it gives others.

    Whatever else an analysis holds is the replay's, and so knows only the new labels.
    """
    from decisions.method.insight import insight_json

    # These follow from the rest, but in the order of the experts.
    of_round = {name: f for name, f in figures.ROUND.items() if name not in _LINKS}
    of_insight = {name: f for name, f in figures.INSIGHT.items() if name != "map"}
    kept = {name.removesuffix("?") for name in of_round} - {*_LISTS, "clusters"}
    read, rounds = panel_of(panel, stated), {}
    if len(read.rounds) != len(stated["rounds"]):
        return None

    def agreeing() -> Iterator[RoundResult]:
        """Round by round, so that a large meeting's advice is never held twice."""
        for own, result in zip(stated["rounds"], each_round(read), strict=True):
            again = dict(round_json(result))
            if next(differences(_round_in_order(own), _round_in_order(again), of_round), None):
                return
            rounds[result.played] = again | {name: own[name] for name in kept & own.keys()}
            yield result

    results, insight = spooled(agreeing()), None
    if len(results) < len(read.rounds):
        return None
    if "insight" in stated:
        own, insight = stated["insight"], insight_json(results, read.rounds[-1].trust)
        if next(differences(own, insight, of_insight), None):
            return None
        insight.update({name: own[name] for name in of_insight.keys() & own.keys()})
    return analysis_json(results, (), insight, lambda result: cast(Any, rounds[result.played]))
