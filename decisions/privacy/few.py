"""What is drawn from one or two answers gives them away, so only moderators see it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

SMALLEST_SHOWN = 3


def too_few(experts: int) -> bool:
    """Whether seats and the projector must not see a result, or a cluster, of so many."""
    return experts < SMALLEST_SHOWN


def groups_to_show(
    counts: Sequence[Mapping[str, int]], original: Callable[[str], str] = str
) -> set[str]:
    """The groups whose results may leave the console, from how many of each every result counts.

    Those with no group are under "". Whoever is in no shown group can be worked out by
    subtraction, so they too must be nobody, or enough. A group is shown in all the results or in
    none, since an answer that stands from one round to the next would give the rest away.
    A tie goes by the `original` names, or readers of two languages could pool what they were shown.
    """
    sizes = sum(map(Counter, counts), Counter[str]())
    shown = sorted(
        (g for g in sizes if g and not any(0 < each.get(g, 0) < SMALLEST_SHOWN for each in counts)),
        key=lambda group: (-sizes[group], original(group)),
    )
    while shown and any(
        0 < sum(size for group, size in each.items() if group not in shown) < SMALLEST_SHOWN
        for each in counts
    ):
        shown.pop()
    return set(shown)


def decision_for_the_room(decision: dict[str, Any], experts: int) -> dict[str, Any]:
    """`experts` is how many the result counted that stood at the decision."""
    return decision | {"verdict": None, "recommended": None} if too_few(experts) else decision
