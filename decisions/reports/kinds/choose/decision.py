"""A choice, set against the ranking and against the answers that opposed it."""

from collections.abc import Sequence

import numpy as np

from decisions.charts.figure import Json, named, paragraph, quoted
from decisions.charts.result import places
from decisions.method.opinions import TOLERANCE, pair_positions
from decisions.reports.facts import Facts
from decisions.reports.kinds.choose.replayed import replayed
from decisions.reports.kinds.part import Opposition
from decisions.words import _, later, listed, ngettext

_VERDICTS = {
    "agreed": later("The room had reached agreement."),
    "split": later("The room was split."),
    "open": later("The room had not reached consensus."),
}


def departure(seen: Json, choice: str, options: Sequence[Json]) -> str:
    sentences = [str(_VERDICTS[seen["verdict"]]), _against_the_ranking(seen, choice)]
    # Options are fixed once the decision is recorded, so whatever is gone went before it.
    withdrawn = {option["name"] for option in options if option["withdrawn"]}
    ahead = dict.fromkeys(filter(None, [*seen["ranking"][0], seen["recommended"]]))
    if gone := [quoted(name) for name in ahead if name in withdrawn]:
        sentences.append(
            ngettext(
                "%(options)s had been withdrawn before the decision.",
                "%(options)s had been withdrawn before the decision.",
                len(gone),
                options=listed(gone),
            )
        )
    return paragraph(*sentences)


def _against_the_ranking(seen: Json, choice: str) -> str:
    first, recommended = seen["ranking"][0], seen["recommended"]
    place = {name: place for place, name in places(seen["ranking"])}.get(choice)
    if place is None:
        return _("The decision departs from the ranking: it is none of the options ranked.")
    if first == [choice] and recommended in (None, choice):
        return _("The decision follows the ranking.")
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
        place=place,
    )


def opposition(facts: Facts) -> Opposition | None:
    """The free answers that put some option above what was chosen, or is put forward."""
    if not facts.latest:
        return None
    choice = facts.latest["recommended"]
    if facts.decision and facts.decision["choice"] in facts.latest["alternatives"]:
        choice = facts.decision["choice"]
    if not choice:
        return None
    opposed = set()
    for result in replayed(facts).results:
        if choice in result.alternatives:
            at = result.alternatives.index(choice)
            pairs = pair_positions(len(result.alternatives))[at]
            # A pair's value favours whichever of the two is listed first.
            beaten = (result.free[:, pairs[:at]] > 0.5 + TOLERANCE).any(axis=1)
            beaten |= (result.free[:, pairs[at + 1 :]] < 0.5 - TOLERANCE).any(axis=1)
            opposed |= {(result.number, result.experts[h]) for h in np.flatnonzero(beaten)}
    heading = _(
        "Reasons from experts who ranked another option above %(option)s", option=quoted(choice)
    )
    return Opposition(heading, opposed)
