"""An answer that was given before an alternative was withdrawn."""

from collections.abc import Mapping, Sequence

import numpy as np

from decisions.method.answers import PAIR_LISTS, renamed, tiers
from decisions.method.opinions import filled, first_choices, linked, pairs, read_answers
from decisions.method.panel import Answer
from decisions.method.settings import Settings


def on_offer(answer: Answer, offered: Mapping[str, str], settings: Settings) -> Answer:
    """`answer` under the labels of `offered`, with what its pairs implied through any others.

    Who said that A beats B and B beats C has said something of A and C, and it outlives B.
    """
    named = {label for field in PAIR_LISTS for pair in answer.get(field, ()) for label in pair[:2]}
    if settings.by_heads and (gone := sorted(named - offered.keys())):
        labels = [*offered, *gone]
        whole = renamed(answer, {label: label for label in labels})
        answer = {**answer, "implied": _unsaid(whole, labels, settings)}
    if "reason" in answer and "about" not in answer and _first_is_gone(answer, offered, settings):
        # It was for that option, and must not pass to the one that is now first.
        answer = {**answer, "about": {}}
    return renamed(answer, offered)


def _first_is_gone(answer: Answer, offered: Mapping[str, str], settings: Settings) -> bool:
    named = {
        *(label for place in tiers(answer.get("ranking", ())) for label in place),
        *answer.get("scores", ()),
        *(label for scores in answer.get("criteria", {}).values() for label in scores),
        *(label for field in PAIR_LISTS for pair in answer.get(field, ()) for label in pair[:2]),
    }
    if named <= offered.keys():
        return False
    labels = [*offered, *sorted(named - offered.keys())]
    whole = {field: given for field, given in answer.items() if field != "among"}
    values = read_answers([whole], labels, settings.criteria).stated()
    given = ~np.isnan(values)
    [first] = first_choices(np.nan_to_num(filled(values, given, linked(given) & ~given), nan=0.5))
    # Where two were level, the reason was for neither.
    return not 0 <= first < len(offered)


def _unsaid(answer: Answer, labels: Sequence[str], settings: Settings) -> list[list[str | float]]:
    read = read_answers([answer], labels, settings.criteria)
    stated = read.stated()
    values = np.where(np.isnan(stated), read.implied, stated)
    given = ~np.isnan(values)
    unsaid = linked(given) & np.isnan(stated)
    [values], (first, second) = filled(values, given, unsaid & ~given), pairs(len(labels))
    return [
        [labels[first[p]], labels[second[p]], round(float(values[p]), 12)]
        for p in np.flatnonzero(unsaid)
    ]
