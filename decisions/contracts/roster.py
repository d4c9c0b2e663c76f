"""Lists of people."""

from datetime import datetime

from typing_extensions import TypedDict

from decisions.contracts import kinds
from decisions.contracts.choose.view import ReadOut
from decisions.contracts.history import Paged
from decisions.contracts.mail import SeatMail


class Colleague(TypedDict):
    id: str
    name: str
    tag: str | None
    """A few letters that tell apart those who share a name."""


class Colleagues(TypedDict):
    found: list[Colleague]
    more: bool
    rated: list[Colleague]


class Whereabouts(TypedDict):
    status: str
    """`invited`, `waiting`, `seated` or `removed`."""
    online: bool
    has_answered: bool
    """In any round."""
    left: bool
    merged: bool


class KnownSeat(Colleague, Whereabouts):
    email: str


class Namesake(KnownSeat):
    someone_else: bool
    """Asked "Is this you?" on joining, its expert said no."""


class RosterLine(KnownSeat):
    group: str
    """Empty for none."""
    mail: SeatMail | None
    pseudonym: str
    simulated: bool
    answered: bool
    """In the latest round."""
    answer: kinds.Answer | None
    """Null in an anonymous question, as are `dissent` and `opinion`."""
    entered: bool
    dissent: str | None
    opinion: kinds.Standing | None


class RosterPage(Paged):
    seats: list[RosterLine]


class OneSeat(RosterLine, ReadOut):
    pass


class Groups(TypedDict):
    listed: list[str]
    """Those from which a newcomer picks."""
    sizes: dict[str, int]
    """The seats in each group, listed or not."""
    ungrouped: int


class WaitingClaim(TypedDict):
    id: str
    name: str
    at: datetime
    contested: bool
    seats: list[Namesake]


class ToSettle(TypedDict):
    claims: list[WaitingClaim]
    doubles: list[list[Namesake]]


class Merged(TypedDict):
    seat: str


class PersonalLink(TypedDict):
    seat: str
    name: str
    tag: str | None
    email: str
    group: str
    token: str
    link: str
    mailed: bool
    """A mail is queued, with a further link to the seat. The roster says what becomes of it."""
