"""Criteria, and how the options were rated on them."""

from typing_extensions import TypedDict


class Criterion(TypedDict):
    name: str
    weight: float


class RatedCriterion(Criterion):
    """Each figure is by option. It is null where nobody, or for the room too few, rated it."""

    share: float
    """Of all the weight."""
    rated: dict[str, int]
    medians: dict[str, float | None]
    spread: float | None
    """How far ratings lie from their option's median, on average, in points of the scale."""


class RoomCriteria(TypedDict):
    scale: list[int]
    rows: list[RatedCriterion]
    most_divided: str | None
    """The criterion with the widest spread, where one stands out."""


class CriteriaTable(RoomCriteria):
    means: dict[str, dict[str, float | None]]
    """By criterion, then option. Each expert counts the same."""
    totals: dict[str, float | None]
    """Each option's means, weighted by the criteria."""


class TippingPoint(TypedDict):
    """The share of one criterion at which the winners change, the others keeping in proportion."""

    criterion: str
    share: float
    at: float
    then_first: list[str]
