"""The analysis of a question that rates each item. `method/rating/analysis.py` writes it."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from decisions.contracts.question import Settings

ItemVerdict = Literal["accepted", "rejected", "divided", "undecided"]


class ItemFindings(TypedDict):
    counts: list[int]
    """How many gave each point of the scale, from the lowest."""
    cannot_judge: int
    median: float | None
    verdict: ItemVerdict


class ItemFigures(ItemFindings):
    quartiles: tuple[float, float] | None
    high: float | None
    """The share at that end."""
    low: float | None
    quorate: bool
    ipr: NotRequired[float | None]
    """With `ipras`, under the rule `rand`."""
    ipras: NotRequired[float | None]


class ItemStability(TypedDict):
    compared: int
    """Those who rated it both before and in this round."""
    changed: int
    shift: float
    """The share of their ratings by which the distribution moved."""
    stable: bool
    """It moved by less than 0.15, and the verdict is the same."""


class RatedItem(ItemFigures):
    asked: bool
    answered: int
    """In this round. The other ratings stand from earlier ones."""
    stability: ItemStability | None
    withheld: NotRequired[bool]
    """Only one or two rated it in an anonymous question, so its figures are blank."""


class RatingVerdicts(TypedDict):
    verdict: Literal["agreed", "split", "open"]
    """`agreed` when every item is accepted or rejected, and `split` when any is divided."""
    verdicts: dict[ItemVerdict, int]


class RatingGroup(RatingVerdicts):
    size: int
    items: dict[str, ItemFigures]


class ItemFlow(TypedDict):
    new: list[str]
    again: list[str]
    """Unsettled before, and asked again."""
    reopened: list[str]
    dropped: list[str]


class RatingTurnout(TypedDict):
    experts: int
    """Those who hold a rating."""
    answered: int
    finished: int
    """Those who answered every item that was asked."""
    returned: int
    """Those who answered both in the round before and in this."""
    lost: int
    """Those who answered in the round before, but not in this."""


class RatedRound(RatingVerdicts):
    round: int
    played: int
    kind: str
    seats: int
    settings: Settings
    alternatives: list[str]
    items: dict[str, RatedItem]
    decide: Literal["agreed", "deadlock", "max_rounds"] | None
    flow: ItemFlow
    answered: list[str]
    counts: RatingTurnout
    clusters: list[list[str]]
    """The camps, largest first."""
    dividing: dict[str, list[int]]
    """For the items on which camps are opposed, each camp's side: 1 high, -1 low, 0 neither."""
    groups: dict[str, RatingGroup]
    noted: list[str]


class RateAnalysis(TypedDict):
    kind: Literal["rate"]
    method_version: int
    alternatives: list[str]
    experts: list[str]
    rounds: list[RatedRound]
    notes: list[str]
