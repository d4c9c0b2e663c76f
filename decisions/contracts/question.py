"""What any question has, whatever its kind. A kind's own declarations extend these."""

from datetime import datetime
from typing import Any, Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

RoundStatus = Literal["open", "computing", "closed"]
Settings = TypeAliasType("Settings", dict[str, Any])
"""By name. `method/settings.py` declares each, and OpenAPI describes them from there."""


class RoundAt(TypedDict):
    number: int
    status: RoundStatus


class AnyRound(RoundAt):
    kind: str
    deadline: datetime | None
    lapsed: bool
    """Its time ran out, and it could not be closed."""
    close_when_complete: bool
    voided: str | None
    """Why it does not count."""
    added: list[str]
    """The options that went on offer after it opened."""


class AnySeat(TypedDict):
    step: str
    """The screen to show."""
    task: str
    """The step to which changing an answer goes back."""


class AnyFlag(TypedDict):
    waived: bool
    waivable: bool


class Flagged(TypedDict):
    round: int
    seat: str
    name: str
    reason: str | None
    """The expert's own, in that round."""


class Decided(TypedDict):
    """The decision, with the result that stood when it was recorded."""

    choice: str
    reason: str
    by: str
    at: str
    round: int | None
    verdict: str | None
    recommended: str | None
    doubtful_seats: NotRequired[int]
