"""A record's panel and analysis: their figures, and giving their experts other labels."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from decisions.formats.rating_file import rating_panel_from_json
from decisions.kinds.parts import Figures, Json
from decisions.kinds.places import Places
from decisions.method.rating.rounds import play
from decisions.privacy import groups_to_show
from decisions.privacy.groups import in_terms, with_groups
from decisions.privacy.reader import Label, Lot

_ROUND = (
    "round played kind seats settings alternatives verdict verdicts items decide flow answered "
    "counts clusters dividing groups"
)
ANALYSIS: Figures = {
    **dict.fromkeys(("kind", "method_version", "alternatives", "experts")),
    "rounds": dict.fromkeys(_ROUND.split()),
}
IN_PANEL = Places(
    {"title", "alternatives", "asked", "labels", "groups"}, {"ratings": "", "comments": ""}
)
IN_ANALYSIS = Places(
    {"alternatives", "labels", "new", "again", "reopened", "dropped"},
    dict.fromkeys(("items", "dividing", "groups"), ""),
)


def relabelled_panel(panel: Json, label: Label) -> Json:
    def keys(by_expert: Json) -> Json:
        return dict(sorted((label(expert), value) for expert, value in by_expert.items()))

    def terms(part: Json) -> Json:
        groups = {"groups": keys(part["groups"])} if part.get("groups") else {}
        removed = {"removed": sorted(map(label, part["removed"]))} if part.get("removed") else {}
        return part | groups | removed

    return in_terms(panel, terms) | {"rounds": list(map(keys, panel["rounds"]))}


def relabelled_analysis(analysis: Json, label: Label) -> Json:
    """Without its `notes`, which are sentences that quote the old labels."""

    def result(each: Json) -> Json:
        clusters = [sorted(map(label, members)) for members in each["clusters"]]
        return each | {"answered": sorted(map(label, each["answered"])), "clusters": clusters}

    return analysis | {
        "experts": sorted(map(label, analysis["experts"])),
        "rounds": list(map(result, analysis["rounds"])),
        "notes": [],
    }


def by_lot(panel: Json, analysis: Json, lots: Iterator[Lot]) -> tuple[Lot, Json, Json]:
    """No figure depends on the experts' order, so the first lot will do."""
    lot, shown = next(lots), set()
    if any(part.get("groups") for part in (panel, *panel.get("changes", ()))):
        results = play(rating_panel_from_json(panel))
        shown = groups_to_show([Counter(result.groups) for result in results])
    panel, analysis = with_groups(panel, analysis, shown.__contains__)
    label = lot.__getitem__
    return lot, relabelled_panel(panel, label), relabelled_analysis(analysis, label)


def groups_by_item(
    rounds: Sequence[Json], original: Callable[[str], str] = str
) -> dict[str, set[str]]:
    """For each item of an analysis, the groups whose figures give no rating away."""

    def raters(result: Json, name: str) -> dict[str, int]:
        groups = result["groups"].items()
        counts = {g: sum(own["items"][name]["counts"]) for g, own in groups if name in own["items"]}
        return counts | {"": sum(result["items"][name]["counts"]) - sum(counts.values())}

    return {
        name: groups_to_show(
            [raters(each, name) for each in rounds if name in each["items"]], original
        )
        for name in {name for each in rounds for name in each["items"]}
    }
