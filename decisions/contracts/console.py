"""A moderator's state."""

from datetime import datetime
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from decisions.contracts import kinds
from decisions.contracts.question import Author, Response, Settings
from decisions.contracts.room import Front, RoomCounts


class SeatCounts(RoomCounts):
    invited: int
    """Those who have used no link, and have no answer."""
    entered: int
    """Those who have used no link, and whose answer a moderator brought in."""
    begun: int
    """Those who have saved part of a list of items, and do not yet count as `answered`."""
    waiting: int
    online: int
    dissenting: int
    claims: int
    doubles: int


class NextStep(TypedDict):
    """The one thing that the console should offer now."""

    action: Literal["invite", "gather", "open", "close", "wait", "retry", "decide", "report"]
    round: NotRequired[int]
    kind: NotRequired[str]
    why: NotRequired[str]
    doubt: NotRequired[Literal["unsettled", "gone"]]
    more_may_come: NotRequired[bool]
    job: NotRequired[str]


class AtNextClose(TypedDict):
    recluster: bool
    waived: list[str]


class AnyJob(TypedDict):
    id: str
    status: str
    """`queued`, `running`, `done` or `failed`."""
    error: str


class AwaitedJob(AnyJob):
    unattended: bool
    """No worker has taken it up."""


class RaisedObjection(Author):
    id: int
    question: int
    round: int | None
    option: str | None
    text: str
    at: datetime | None
    noted: bool
    response: Response | None


class Overtaken(TypedDict):
    """A round that had no result yet at the decision, and the result that stood."""

    round: int
    seen: kinds.Result | None


class Firmness(TypedDict):
    firmness: list[str] | None
    """Null until a worker has worked it out."""
    stalled: bool
    """Another round is unlikely to help."""


class AnyModeratorState(Front, Firmness):
    role: Literal["moderator"]
    imported: bool
    settings: Settings
    withdrawn: list[str]
    owner: str
    chair: str
    moderators: list[str]
    counts: SeatCounts
    next: NextStep
    pending: AtNextClose
    job: AwaitedJob | None
    """While a round is computing, which may be the last of an earlier question."""
    objections: list[RaisedObjection]
    unanswered_objections: int
    """Those to the current question. The console asks before it is decided over them."""
    waiting_suggestions: int
    overtaken: Overtaken | None
    firmness_job: AwaitedJob | None
