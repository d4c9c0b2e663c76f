"""Taking groups out of a question's part of a record. Every kind keeps them in the same places."""

from collections.abc import Callable

from decisions.privacy.reader import Json


def in_terms(panel: Json, changed: Callable[[Json], Json]) -> Json:
    """A panel has the first round's terms at its top, and any later ones in `changes`."""
    changes = {"changes": list(map(changed, panel["changes"]))} if panel.get("changes") else {}
    return changed(panel) | changes


def with_groups(panel: Json, analysis: Json, kept: Callable[[str], bool]) -> tuple[Json, Json]:
    """The members of any other are in no group, and it has no results."""

    def terms(part: Json) -> Json:
        if not part.get("groups"):
            return part
        return part | {"groups": {seat: g for seat, g in part["groups"].items() if kept(g)}}

    def result(each: Json) -> Json:
        return each | {"groups": {g: own for g, own in each["groups"].items() if kept(g)}}

    return in_terms(panel, terms), analysis | {"rounds": list(map(result, analysis["rounds"]))}
