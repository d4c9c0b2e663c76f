"""The shape of a record, against which a file from outside is checked before anything reads it.

The panel has its own reader. Fields that are not named here are allowed, and never shown.
"""

from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, TypeAdapter
from typing_extensions import TypedDict


def _time(text: str) -> str:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or not 1970 <= moment.year < 9999:
        raise ValueError("expected a time with its offset, such as 2030-01-31T09:00:00Z")
    return text


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("expected a time zone, such as Europe/London") from None
    return name


Time = Annotated[str, AfterValidator(_time)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Setting = bool | int | float | str | None


class Detail(TypedDict, total=False):
    seat: str | None
    round: Count | None
    kind: str
    cause: str
    count: Count
    seconds: Annotated[float, Field(ge=-1e9, le=1e9)] | None
    options: list[str]
    changes: dict[str, Annotated[list[Setting], Field(min_length=2, max_length=2)]]


class Entry(TypedDict):
    at: Time
    who: str | None
    event: str
    detail: Detail


class Option(TypedDict):
    name: str
    description: str
    former_names: list[str]
    withdrawn: bool


class Seat(TypedDict):
    id: str
    name: NotRequired[str]
    pseudonym: str
    simulated: bool
    status: Literal["invited", "waiting", "seated", "removed"]
    joined_at: Time | None


class Round(TypedDict):
    number: Count
    kind: str
    opened_at: Time | None
    closed_at: Time | None
    voided: str | None
    seats: Count | None
    answered: Count
    absent: list[str]
    entered: list[str]
    hidden: list[str]
    answers: NotRequired[dict[str, dict[str, Any]]]


class Update(TypedDict):
    at: Time
    text: str


class Dissent(Update):
    seat: str


class Objection(Dissent):
    round: Count | None
    option: str | None


class Decision(TypedDict):
    choice: str
    reason: str
    by: str
    at: Time
    round: Count | None
    verdict: str | None
    recommended: str | None


class Meeting(TypedDict):
    id: str | int
    title: str
    briefing: str
    drill: bool
    time_zone: Annotated[str, AfterValidator(_zone)]
    created_at: Time | None
    owner: str
    deputies: list[str]
    settings: dict[str, Setting]
    options: list[Option]
    seats: list[Seat]
    rounds: list[Round]
    updates: list[Update]
    objections: list[Objection]
    dissent: list[Dissent]
    decision: Decision | None


class RecordFile(TypedDict):
    method_version: Count
    digest: NotRequired[str]
    panel: dict[str, Any] | None
    analysis: dict[str, Any] | None
    log: list[Entry]
    meeting: Meeting


RECORD = TypeAdapter(RecordFile)
