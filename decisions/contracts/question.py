"""What any question has, whatever its kind. A kind's own declarations extend these."""

from datetime import datetime
from typing import Any, Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

RoundStatus = Literal["open", "computing", "closed"]
SuggestionStatus = Literal["waiting", "accepted", "merged", "declined", "lapsed"]
"""It has `lapsed` if it was still waiting when its question was decided or skipped."""
Settings = TypeAliasType("Settings", dict[str, Any])
"""By name. `method/settings.py` declares each, and OpenAPI describes them from there."""


class RoundAt(TypedDict):
    number: int
    status: RoundStatus


class AnyRound(RoundAt):
    ordinal: int
    """Counted from 1 in its question, as pages do."""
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


class Author(TypedDict):
    seat: str | None
    """Null in an anonymous question, where no time is given either."""
    name: str


class AnyFlag(TypedDict):
    flags: list[str]
    waived: bool
    waivable: bool


class Flagged(TypedDict):
    round: int
    seat: str
    name: str
    reason: str | None
    """The expert's own, in that round."""


class AnonymousFlag(Flagged, AnyFlag):
    """Its `seat` is a label for this flag alone, which serves to waive it."""


class Response(TypedDict):
    """A moderator's, to an objection."""

    text: str
    by: str
    at: str


class Action(TypedDict):
    what: str
    owner: str
    time: str
    """In the moderator's words, such as 14:30 or "before dusk"."""


class Orders(TypedDict):
    choice: str | list[str]
    reason: str
    by: str
    at: str
    actions: NotRequired[list[Action]]
    review: NotRequired[str]
    """When to look at it again."""


class Decided(Orders):
    """The decision, with the result that stood when it was recorded."""

    round: int | None
    verdict: str | None
    recommended: str | list[str] | None
    """A list where several options were put forward."""
    doubtful_seats: NotRequired[int]
