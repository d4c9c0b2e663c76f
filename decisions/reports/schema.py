"""The shape of a record, against which a file from outside is checked before anything reads it.

The panel has its own reader, and the analysis is checked by computing it again. Fields that are
not named here are allowed.
"""

from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from decisions.method.settings import Settings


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


def _rules(settings: dict[str, Any]) -> dict[str, Any]:
    Settings().changed(settings)
    return settings


def _distinct(key: str) -> AfterValidator:
    def check(items: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if len({item[key] for item in items}) < len(items):
            raise ValueError(f"two have the same {key}")
        return items

    return AfterValidator(check)


Time = Annotated[str, AfterValidator(_time)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Setting = bool | int | float | str | None


class Detail(TypedDict, total=False):
    seat: str | None
    into: str | None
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
    # Why a seat stands as removed, where no moderator turned its expert out.
    merged_into: NotRequired[str]
    left: NotRequired[bool]


class Answer(TypedDict, total=False):
    reason: str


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
    answers: NotRequired[dict[str, Answer]]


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
    id: str
    title: str
    briefing: str
    drill: bool
    time_zone: Annotated[str, AfterValidator(_zone)]
    created_at: Time | None
    owner: str
    deputies: list[str]
    settings: Annotated[dict[str, Setting], AfterValidator(_rules)]
    options: list[Option]
    seats: Annotated[list[Seat], _distinct("id")]
    rounds: Annotated[list[Round], _distinct("number")]
    updates: list[Update]
    objections: list[Objection]
    dissent: list[Dissent]
    decision: Decision | None


class Played(TypedDict):
    round: Count
    answered: list[str]


class Analysis(TypedDict):
    notes: list[str]
    rounds: list[Played]


# No text that the product takes is nearly so long, and a spreadsheet's cell holds little more.
@with_config(str_max_length=30_000)
class RecordFile(TypedDict):
    method_version: Count
    digest: NotRequired[str]
    keyed_by_lot: NotRequired[bool]
    panel: dict[str, Any] | None
    analysis: Analysis | None
    log: list[Entry]
    meeting: Meeting


RECORD = TypeAdapter(RecordFile)
