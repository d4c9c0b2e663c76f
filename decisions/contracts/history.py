"""What a moderator looks up: flags, reasons, the log and jobs."""

from typing_extensions import TypedDict

from decisions.contracts import kinds
from decisions.contracts.console import AnyJob


class Paged(TypedDict):
    total: int
    page: int
    pages: int


class FlagPage(Paged):
    flags: list[kinds.Flag]


class GivenReason(TypedDict):
    id: int
    round: int
    seat: str
    text: str
    hidden: bool
    side: str | None
    """The option that it is about."""
    stance: str | None
    """`for` or `against` that option."""


class ListedReason(GivenReason):
    name: str
    shown: bool
    """The room can read it now."""


class ReasonPage(Paged):
    reasons: list[ListedReason]


class LogLine(TypedDict):
    at: str
    who: str | None
    event: str
    detail: dict[str, object]
    text: str


class LogPage(Paged):
    entries: list[LogLine]


class JobProgress(AnyJob):
    progress: float
