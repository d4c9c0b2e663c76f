"""An answer. `method/rating/answers.py` checks it, for calls, sockets and files alike."""

from typing_extensions import TypedDict


class RateAnswer(TypedDict, total=False):
    """It changes only the items that it names, so a long list can be sent in pieces."""

    ratings: dict[str, int | None]
    """By item, a point of the scale. Null is "cannot judge"."""
    comments: dict[str, str]
    """By item. An empty one takes back this round's."""
