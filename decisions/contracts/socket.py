"""The messages of `/ws/meetings/ID`."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from decisions.contracts import kinds
from decisions.contracts.states import State


class StateMessage(TypedDict):
    """From the server, on connecting and whenever the caller's state changes."""

    type: Literal["state"]
    state: State


class HeartbeatMessage(TypedDict):
    """From the server, about every 15 seconds."""

    type: Literal["heartbeat"]
    revision: int
    now: float
    """The server's clock, in seconds since 1970."""
    problems: list[str]
    """For moderators: the parts that are failing."""


class AnswerMessage(TypedDict):
    """From a seat."""

    type: Literal["answer"]
    id: str
    """Unique. A repeat changes nothing."""
    round: int
    answer: kinds.Answer


class TrustMessage(TypedDict):
    """From a seat, in place of all that it said of its colleagues before."""

    type: Literal["trust"]
    id: str
    trust: dict[str, float]


class SavedMessage(TypedDict):
    """From the server: the answer or the trust is committed."""

    type: Literal["saved"]
    id: str


class ErrorMessage(TypedDict):
    """From the server: it was not stored. Send it again for a `status` of 429 or 503."""

    type: Literal["error"]
    id: str | int | None
    detail: str
    status: int
    moved_on_from: NotRequired[int]
    """The number of the question that it was for, which is no longer the current one."""


FromServer = StateMessage | HeartbeatMessage | SavedMessage | ErrorMessage
