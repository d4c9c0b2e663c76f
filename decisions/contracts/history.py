"""What a moderator looks up: flags, reasons, the log and jobs."""

from datetime import datetime

from typing_extensions import TypedDict

from decisions.contracts import kinds
from decisions.contracts.console import AnyJob
from decisions.contracts.question import Author, SuggestionStatus


class Paged(TypedDict):
    total: int
    page: int
    pages: int


class FlagPage(Paged):
    flags: list[kinds.Flag]


class GivenReason(TypedDict):
    id: int
    round: int
    seat: str | None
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


class ListedSuggestion(Author):
    id: int
    text: str
    at: datetime | None
    status: SuggestionStatus
    option: str | None
    """What it became, or was merged into."""


class AlikeSuggestions(TypedDict):
    """Likely duplicates of each other."""

    option: str | None
    """An option on offer that they resemble."""
    suggestions: list[ListedSuggestion]


class SuggestionPage(Paged):
    """It counts sets, and the largest come first."""

    alike: list[AlikeSuggestions]


class LogLine(TypedDict):
    at: str
    who: str | None
    event: str
    detail: dict[str, object]
    question: int | None
    """Where there are several, the number of the one that it is about."""
    text: str


class LogPage(Paged):
    entries: list[LogLine]


class JobProgress(AnyJob):
    progress: float
