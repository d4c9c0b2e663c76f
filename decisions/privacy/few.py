"""What is drawn from one or two answers gives them away, so only moderators see it."""

from typing import Any

SMALLEST_SHOWN = 3


def too_few(experts: int) -> bool:
    """Whether seats and the projector must not see a result, or a cluster, of so many."""
    return experts < SMALLEST_SHOWN


def decision_for_the_room(decision: dict[str, Any], experts: int) -> dict[str, Any]:
    """`experts` is how many the result counted that stood at the decision."""
    return decision | {"verdict": None, "recommended": None} if too_few(experts) else decision
