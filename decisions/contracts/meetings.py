"""The replies to running a meeting, and to coming into one."""

from datetime import datetime

from typing_extensions import TypedDict

from decisions.contracts.question import RoundAt


class Made(TypedDict):
    id: str


class Code(TypedDict):
    code: str
    link: str


class MadeMeeting(Made, Code):
    pass


class ChangedCode(Code):
    removed: int


class ListedMeeting(TypedDict):
    id: str
    title: str
    code: str
    created_at: datetime
    drill: bool
    imported: bool
    seats: int
    round: RoundAt | None
    decision: str | None


class ScreenLink(TypedDict):
    token: str
    link: str


class AddressChoice(TypedDict):
    ip: str
    adapter: str
    kind: str
    current: bool


class AddressState(TypedDict):
    url: str
    unreachable: bool
    """From anywhere but the server's own machine."""
    follows_network: bool
    choices: list[AddressChoice]


class OpenedRound(TypedDict):
    number: int


class Quorum(TypedDict):
    open: bool
    closable: bool
    """Someone would hold an opinion at the close."""
    seats: int
    needed: int
    counted: int
    answered: int
    abstained: int


class AtMeeting(TypedDict):
    meeting: str


class Joined(AtMeeting):
    seat: str
    token: str


class Entered(AtMeeting):
    role: str


class ClaimStatus(TypedDict):
    status: str
    pause: float
