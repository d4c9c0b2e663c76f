"""The replies to running a meeting, and to coming into one."""

from datetime import datetime

from typing_extensions import TypedDict

from decisions.contracts.question import Author, RoundAt, Settings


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
    questions: int
    position: int
    """The current question's, on the agenda. The `title` is the first one's."""
    round: RoundAt | None
    ordinal: int
    """That round, counted from 1 in its question."""
    decision: str | None
    """The last, once the meeting is over."""


class AddedQuestion(TypedDict):
    number: int


class QuestionDraft(TypedDict):
    """As `POST M/questions` takes it."""

    title: str
    kind: str
    alternatives: list[str]
    descriptions: dict[str, str]
    sections: dict[str, str]
    settings: Settings
    suggesting: bool
    anonymous: bool


class NamedDissent(Author):
    text: str


class ListedQuestion(TypedDict):
    number: int
    draft: QuestionDraft
    dissent: list[NamedDissent]
    """The first 200. The record has them all."""


class ListedAddendum(TypedDict):
    question: int | None
    by: str
    at: datetime
    text: str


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
    """Someone would hold an opinion at the close. If anonymous, three have given one."""
    seats: int
    needed: int
    counted: int
    """In an anonymous question, all who have answered: nobody shows as having abstained."""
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
