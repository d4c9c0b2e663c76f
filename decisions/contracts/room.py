"""What is in everyone's state, and what a seat and the projector have beside it."""

from datetime import datetime
from typing import Literal

from typing_extensions import TypedDict

from decisions.contracts import kinds
from decisions.contracts.question import Decided, Orders, Response, SuggestionStatus


class AboutMeeting(TypedDict):
    id: str
    title: str
    briefing: str
    drill: bool
    archived: bool


class AboutQuestion(TypedDict):
    number: int
    title: str
    kind: str


class OnAgenda(AboutQuestion):
    position: int
    """From 1. Reordering changes it, and never the `number`."""
    status: Literal["waiting", "current", "decided", "skipped"]
    anonymous: bool
    begun: bool
    """It can no longer be rewritten, moved or skipped."""
    rounds: list[int]
    """Their numbers. Pages call the first of these round 1."""
    decision: Orders | None


class Sample(TypedDict):
    """A few of `count` reasons, with nothing that says whose they are."""

    count: int
    texts: list[str]


class Side(Sample):
    """The reasons for one option, and those against it."""

    option: str
    against: Sample


class PostedUpdate(TypedDict):
    at: datetime
    text: str
    pending: bool
    """Until a round that opened after it has a result."""


class Withheld(TypedDict):
    round: int


class RoomFacts(TypedDict):
    meeting: AboutMeeting
    question: AboutQuestion
    agenda: list[OnAgenda]
    anonymous: bool | None
    """Of this question, moderators see who has answered and never who said what."""
    suggesting: bool | None
    """Seats may suggest options for this question."""
    alternatives: list[str]
    """The options on offer."""
    descriptions: list[str]
    languages: list[str]
    """Those in which the moderator has given any text."""
    renamed: dict[str, str] | None
    """From former names to today's."""
    reasons: list[Side]
    updates: list[PostedUpdate]
    decision: Decided | None
    doubtful_seats: int | None
    """Seats in the latest result that are likely doubles, or have been merged or removed since."""
    withheld: Withheld | None
    """While the result rests on so few answers that only moderators are shown it."""


class RoomState(RoomFacts):
    round: kinds.Round | None
    """The latest."""
    result: kinds.Result | None
    """Of the latest round that counts."""
    translations: dict[str, str] | None
    """How the moderator's texts in this state read in the caller's language, by original."""
    short_labels: list[str] | None
    """For each option, a label in that language unlike the others. Null while all are short."""


class Revised(TypedDict):
    revision: int
    """It only grows. Keep the state with the highest."""


class AboutSeat(TypedDict):
    id: str
    name: str
    status: str


class OwnDissent(TypedDict):
    question: int
    text: str


class Sent(OwnDissent):
    id: str | None
    """The one that it was sent with."""
    option: str | None


class OwnObjection(Sent):
    response: Response | None


class OwnSuggestion(Sent):
    """Its `option` is what it became, or was merged into."""

    status: SuggestionStatus


class OwnRemarks(TypedDict):
    """Through the whole meeting, the earliest first."""

    dissents: list[OwnDissent]
    objections: list[OwnObjection]
    suggestions: list[OwnSuggestion]


class OwnSeat(Revised, OwnRemarks):
    seat: AboutSeat
    answer_revision: int
    entered: bool
    """A moderator entered its answer."""
    handed_over: datetime | None
    """When a moderator last gave someone a way into this seat, and so to its anonymous answers."""
    trust: dict[str, float]
    dissent: str | None
    """From the current question's decision."""


class AnySeatState(RoomState, OwnSeat):
    role: Literal["seat"]


class Front(RoomState, Revised):
    code: str
    locked: bool
    answered: int
    """How many seats have answered this round."""


class RoomCounts(TypedDict):
    seats: int
    joined: int
    answered: int
    not_asked: int
    """Those of whom the open round asks nothing."""
    missing: int
    """Those who are asked, and have not answered."""


class ScreenState(Front):
    """The projector's."""

    role: Literal["screen"]
    counts: RoomCounts
