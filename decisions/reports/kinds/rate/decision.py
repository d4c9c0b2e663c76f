"""What the brief says of rated items. It gives no verdict on one that too few rated."""

from collections.abc import Iterator, Sequence

from decisions.charts.figure import Json, paragraph, quoted
from decisions.kinds.rate.view import given_away
from decisions.reports.facts import Facts
from decisions.reports.kinds.part import Departure
from decisions.reports.kinds.rate.items import Items
from decisions.words import _, later, listed, ngettext, number

ITEMS_SHOWN = 6
VERDICT_LABELS = {
    "accepted": later("Accepted"),
    "rejected": later("Rejected"),
    "divided": later("Divided"),
    "undecided": later("Undecided"),
}


def _told(result: Json) -> dict[str, Json]:
    items = ((name, result["items"][name]) for name in result["alternatives"])
    return {n: item for n, item in items if not given_away(item, result["counts"]["experts"])}


def _some(items: Sequence[str]) -> str:
    return listed(map(quoted, items), most=ITEMS_SHOWN // 2)


def by_verdict(result: Json) -> Iterator[tuple[str, str]]:
    told = _told(result)
    for verdict, label in VERDICT_LABELS.items():
        named = [name for name, item in told.items() if item["verdict"] == verdict]
        if heads := [_heads(name, told[name], result["settings"]) for name in named]:
            yield str(label), listed(heads, most=ITEMS_SHOWN)


def _heads(name: str, item: Json, settings: Json) -> str:
    counts, lowest = item["counts"], settings["scale"][0]
    return _(
        "%(item)s (%(high)s for, %(low)s against, of %(all)s)",
        item=quoted(name),
        high=number(sum(counts[settings["high"] - lowest :])),
        low=number(sum(counts[: settings["low"] - lowest + 1])),
        all=number(sum(counts)),
    )


def differing(facts: Facts, result: Json) -> Iterator[str]:
    apart: dict[tuple[str, str], list[str]] = {}
    for name, item in _told(result).items():
        for group, own in facts.part(Items).groups(result, name).items():
            if own["verdict"] != item["verdict"]:
                apart.setdefault((group, own["verdict"]), []).append(name)
    for (group, verdict), names in sorted(apart.items()):
        values = {"group": quoted(group), "items": _some(names)}
        if verdict == "accepted":
            yield _("%(group)s differs: alone, it would accept %(items)s.", **values)
        elif verdict == "rejected":
            yield _("%(group)s differs: alone, it would reject %(items)s.", **values)


def departure(facts: Facts, result: Json) -> Departure:
    chosen, told = facts.chosen, _told(result)
    accepted = [name for name, item in told.items() if item["verdict"] == "accepted"]
    untold = result["items"].keys() - told.keys()
    if facts.part(Items).options.keys().isdisjoint(chosen):
        if accepted or untold:
            return Departure(_("The decision is in the moderator's own words, and names no item."))
        return Departure(_("No item was accepted, and the decision names none."), departs=False)
    added = [name for name in chosen if name not in accepted and name not in untold]
    left = [name for name in accepted if name not in chosen]
    sentences = [_("The decision departs from the ratings.")] if added or left else []
    if added:
        sentences.append(
            _("It adopts %(items)s, which the room did not accept.", items=_some(added))
        )
    if left:
        sentences.append(_("It leaves out %(items)s, which the room accepted.", items=_some(left)))
    if few := [name for name in chosen if name in untold]:
        sentences.append(
            _("The decision adopts %(items)s, which fewer than three rated.", items=_some(few))
        )
    if sentences:
        return Departure(paragraph(*sentences))
    return Departure(_("The decision adopts the items that were accepted."), departs=False)


def without_quorum(result: Json) -> str | None:
    if not (short := sum(not item["quorate"] for item in result["items"].values())):
        return None
    return ngettext(
        "The decision rests on no quorum for %(count)s item.",
        "The decision rests on no quorum for %(count)s items.",
        short,
    )
