"""What rating adds to the states and the roster."""

from typing import Literal

from typing_extensions import TypedDict

from decisions.contracts.question import AnyRound, AnySeat
from decisions.contracts.rate.analysis import ItemFindings, ItemVerdict
from decisions.contracts.rate.answer import RateAnswer


class GroupRatings(TypedDict):
    """Each list follows the state's `alternatives`, with null where there is nothing to show."""

    name: str
    size: int
    counts: list[list[int] | None]
    verdicts: list[ItemVerdict | None]


class RateResult(TypedDict):
    round: int
    verdict: str
    headline: str
    explanation: list[str]
    experts: int
    items: dict[str, ItemFindings]
    """Without those that only one or two rated."""
    camps: list[int]
    """The sizes of those that are large enough to show."""
    groups: list[GroupRatings]
    """Empty unless the setting `show_groups` is on."""


class ItemHeading(TypedDict):
    title: str
    start: int
    """The position in `alternatives` of the first item under it."""


class RatingForm(TypedDict):
    scale: tuple[int, int]
    labels: list[str] | None
    high: int
    low: int
    rule: list[str]
    """In sentences."""
    sections: list[ItemHeading]


class RateAsking(RatingForm):
    asks: list[int]
    """Positions in `alternatives`."""
    reworded: dict[str, list[str]]
    """By item, its earlier wordings, the latest first."""


class RateRound(AnyRound, RateAsking):
    pass


class RateSeat(AnySeat):
    answer: RateAnswer | None
    """All that it has said in this round."""
    remaining: int
    """How many of the items that are asked it has yet to answer."""
    last: list[int | Literal["cannot_judge"] | None] | None
    """Its ratings in the latest result, following `alternatives`."""


class RateConsole(TypedDict):
    form: RatingForm
    next_asks: list[int]
    """What a round would ask if it opened now, as positions in `alternatives`."""
    few: dict[str, ItemFindings]
    """The items that `result` leaves out."""
    by_group: list[GroupRatings]
    """Every group, however small."""
    reworded: dict[str, list[str]]
    """By item, its earlier wordings, the latest first."""


class RateStanding(TypedDict):
    cluster: int
    """From 1."""
    rated: int
