"""A choice, set against the ranking."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from decisions.charts.figure import Json, named, paragraph, quoted
from decisions.charts.result import places
from decisions.method.ordering import line
from decisions.reports.kinds.part import Departure
from decisions.words import _, later, listed, ngettext

_VERDICTS = {
    "agreed": later("The room had reached agreement."),
    "split": later("The room was split."),
    "open": later("The room had not reached agreement."),
}


def put_forward(result: Json) -> list[str]:
    recommended = result["recommended"]
    return [recommended] if isinstance(recommended, str) else recommended or []


def in_the_lead(ranking: Iterable[Iterable[Any]], winners: int) -> list[Any]:
    """The first `winners`, with any that are tied for the last of those places."""
    above, tied = line(map(tuple, ranking), winners)
    return [*above, *tied]


def departure(seen: Json, chosen: Sequence[str], options: Sequence[Json]) -> Departure:
    above, tied = line(map(tuple, seen["ranking"]), seen["settings"]["winners"])
    room = str(_VERDICTS[seen["verdict"]])
    if set(chosen) == set(above) == set(put_forward(seen)):
        return Departure(_("The decision follows the ranking."), room, departs=False)
    if not set(chosen).intersection(seen["alternatives"]):
        sentences = [_("The decision departs from the ranking: it is none of the options ranked.")]
    elif len(chosen) == seen["settings"]["winners"] == 1:
        sentences = [_of_one(seen, chosen[0])]
    else:
        sentences = list(_of_several(chosen, above, tied, seen["settings"]["winners"]))
    # Options are fixed once the decision is recorded, so whatever is gone went before it.
    withdrawn = {option["name"] for option in options if option["withdrawn"]}
    if gone := [n for n in dict.fromkeys([*above, *tied, *put_forward(seen)]) if n in withdrawn]:
        sentences.append(
            ngettext(
                "%(options)s had been withdrawn before the decision.",
                "%(options)s had been withdrawn before the decision.",
                len(gone),
                options=_all(gone),
            )
        )
    return Departure(paragraph(*sentences), room)


def _of_one(seen: Json, choice: str) -> str:
    first, recommended = seen["ranking"][0], seen["recommended"]
    if first == [choice]:
        return _(
            "The decision follows the ranking, although a majority preferred %(option)s.",
            option=quoted(recommended),
        )
    if choice in first:
        return _("The decision breaks a tie between %(first)s.", first=named(first))
    if choice == recommended:
        return _(
            "The decision follows the majority, although %(first)s led on score.",
            first=named(first),
        )
    return _(
        "The decision departs from the ranking, which put %(first)s first and this option in "
        "place %(place)s.",
        first=named(first),
        place=next(place for place, name in places(seen["ranking"]) if name == choice),
    )


def _of_several(
    chosen: Sequence[str], above: Sequence[str], tied: Sequence[str], winners: int
) -> Iterator[str]:
    added = [name for name in chosen if name not in (*above, *tied)]
    left = [name for name in above if name not in chosen]
    if added or left:
        yield _("The decision departs from the ranking.")
    if added:
        yield _("It takes %(options)s, which the room did not put forward.", options=_all(added))
    if left:
        yield _("It leaves out %(options)s, which the room put forward.", options=_all(left))
    if 0 < len(set(chosen).intersection(tied)) < len(tied):
        yield _("The decision breaks a tie between %(first)s.", first=named(tied))
    if tied and len(chosen) != winners:
        yield ngettext(
            "The decision takes %(some)s, where the room was asked for %(count)s option.",
            "The decision takes %(some)s, where the room was asked for %(count)s options.",
            winners,
            some=len(chosen),
        )


def _all(options: Collection[str]) -> str:
    return listed(map(quoted, options))
