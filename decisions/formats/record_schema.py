"""The shape of a record in today's format. A file is checked against it before anything reads it.

Its top level is one question. The rest stand in `other_questions`, each in the same fields.

The panel and the analysis belong to the question's kind, which reads the one and computes the other
again. Fields that are not named here are allowed. Where a record words a fact for people and their
scripts, the fact stands beside the words, and code reads only that.
"""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from decisions.contracts.question import Action, SuggestionStatus
from decisions.words import _

Json = dict[str, Any]
# No text that the product takes is nearly so long, and a spreadsheet's cell holds little more.
_LONGEST = 30_000
QUESTIONS = 30
"""The most that a meeting takes."""


def pseudonym(alias: int, simulated: bool) -> str:
    if simulated:
        return _("Simulated expert %(number)s", number=alias)
    return _("Expert %(number)s", number=alias)


def _time(text: str) -> str:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or not 1970 <= moment.year < 9999:
        raise ValueError(_("expected a time with its offset, such as 2030-01-31T09:00:00Z"))
    return text


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(_("expected a time zone, such as Europe/London")) from None
    return name


def _distinct(key: str) -> AfterValidator:
    def check(items: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if len({item[key] for item in items}) < len(items):
            raise ValueError(_("two have the same %(field)s", field=key))
        return items

    return AfterValidator(check)


def _checked_as(shape: type) -> AfterValidator:
    """For a part that belongs to a kind, which must give it at least this shape."""
    adapter: TypeAdapter[Any] = TypeAdapter(shape)

    def check(part: Json) -> Json:
        adapter.validate_python(part, strict=True)
        return part

    return AfterValidator(check)


Time = Annotated[str, AfterValidator(_time)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Plain = bool | int | float | str | None
Setting = Plain | list[Plain | dict[str, Plain]]


class Detail(TypedDict, total=False):
    seat: str | None
    into: str | None
    round: Count | None
    kind: str
    cause: str
    count: Count
    seconds: Annotated[float, Field(ge=-1e9, le=1e9)] | None
    options: list[str]
    closes_at: Time
    language: str
    translations: dict[str, str]
    changes: dict[str, Annotated[list[Setting], Field(min_length=2, max_length=2)]]


class Entry(TypedDict):
    at: Time
    who: str | None
    event: str
    detail: Detail
    question: NotRequired[Count]
    """Where there are several, the number of the one that it is about."""
    position: NotRequired[Count]
    """That question's, on the agenda."""
    ordinal: NotRequired[Count]
    """The detail's `round`, counted from 1 in that question."""


class Option(TypedDict):
    name: str
    description: str
    former_names: list[str]
    withdrawn: bool
    section: NotRequired[str]
    replaces: NotRequired[str]
    """The name of its earlier wording."""


class Seat(TypedDict):
    id: str
    name: NotRequired[str]
    alias: Count
    pseudonym: str
    """The words for `alias`."""
    simulated: bool
    group: NotRequired[str]
    status: Literal["invited", "waiting", "seated", "removed"]
    joined_at: Time | None
    # Why a seat stands as removed, where no moderator turned its expert out.
    merged_into: NotRequired[str]
    merged: NotRequired[bool]
    """In place of `merged_into`, in an export without names."""
    left: NotRequired[bool]


@with_config(str_max_length=_LONGEST)
class Answer(TypedDict, total=False):
    reason: str
    ratings: dict[str, int | None]
    comments: dict[str, str]


class SetAside(TypedDict):
    seat: str | None
    """Null in an anonymous question."""
    answer: Annotated[Json, _checked_as(Answer)]
    hidden: NotRequired[bool]
    """A reason that a moderator hid has been taken out."""


class Reason(TypedDict):
    text: str | None
    """Null if a moderator hid it."""
    option: str | None
    stance: str | None


class Round(TypedDict):
    number: Count
    kind: str
    opened_at: Time | None
    closed_at: Time | None
    voided: str | None
    overtaken: NotRequired[bool]
    """The decision voided it, and `voided` says so in words."""
    seats: Count | None
    answered: Count
    absent: list[str]
    entered: list[str]
    entered_count: NotRequired[Count]
    """In place of `entered`, in an export without names."""
    hidden: list[str]
    hidden_words: NotRequired[list[str]]
    """Where some of those seats gave other reasons too, the gist of each that was hidden."""
    doubles: NotRequired[list[str]]
    """Seats, merged since, by which its result counted someone a second time."""
    answers: NotRequired[dict[str, Annotated[Json, _checked_as(Answer)]]]
    """Of a voided round, unless it was anonymous."""
    set_aside: NotRequired[list[SetAside]]
    """What was said of options that were withdrawn or reworded while it was open."""
    reasons: NotRequired[list[Reason]]
    """Where the record leaves out the answers that held them."""


class Update(TypedDict):
    at: Time
    text: str


class Dissent(TypedDict):
    """In an anonymous question, `at` and `seat` are null."""

    at: Time | None
    seat: str | None
    text: str


class Signed(Update):
    by: str


class Objection(Dissent):
    round: Count | None
    option: str | None
    response: NotRequired[Signed]


class Addendum(Signed):
    question: Count | None
    """Unless it is about the whole meeting."""


class Suggestion(TypedDict):
    """An export without names has no `seat` and no `text`."""

    at: Time | None
    seat: NotRequired[str | None]
    text: NotRequired[str]
    status: SuggestionStatus
    option: str | None


class Decision(TypedDict):
    choice: str | Annotated[list[str], Field(min_length=1)]
    reason: str
    by: str
    at: Time
    round: Count | None
    verdict: str | None
    recommended: str | list[str] | None
    actions: NotRequired[list[Action]]
    review: NotRequired[str]
    doubtful_seats: NotRequired[Count]


class Proceedings(TypedDict):
    """What `meeting` says of one question."""

    title: str
    settings: dict[str, Setting]
    options: list[Option]
    rounds: Annotated[list[Round], _distinct("number")]
    suggestions: NotRequired[list[Suggestion]]
    objections: list[Objection]
    dissent: list[Dissent]
    decision: Decision | None


class Sitting(TypedDict):
    """What `meeting` says of all its questions."""

    id: str
    briefing: str
    drill: bool
    time_zone: Annotated[str, AfterValidator(_zone)]
    created_at: Time | None
    owner: str
    deputies: list[str]
    groups: NotRequired[list[str]]
    """Those from which newcomers picked."""
    seats: Annotated[list[Seat], _distinct("id"), _distinct("alias")]
    entered_seats: NotRequired[Count]
    """In an export without names: of the seated, how many never came but were answered for."""
    updates: list[Update]
    addenda: NotRequired[list[Addendum]]
    translations: NotRequired[dict[str, dict[str, str]]]
    """Of the moderator's texts, by language and then by original. The log has earlier ones."""


class Meeting(Sitting, Proceedings):
    pass


class RecordedQuestion(TypedDict):
    number: Count
    kind: str
    position: NotRequired[Count]
    """On the agenda."""
    skipped: NotRequired[bool]
    suggesting: NotRequired[bool]
    anonymous: NotRequired[bool]
    """Its panel and analysis have labels of their own, which are no seat's."""


class Played(TypedDict):
    round: Count
    kind: str
    answered: list[str]


class Analysis(TypedDict):
    rounds: list[Played]


class Computed(TypedDict):
    question: RecordedQuestion
    method_version: Count
    panel: Json | None
    """Its `rounds` hold the answers by seat. Null beside an analysis, where it would unmask one."""
    analysis: Annotated[Json, _checked_as(Analysis)] | None


class OtherQuestion(Computed):
    meeting: Proceedings


@with_config(str_max_length=_LONGEST)
class RecordFile(Computed):
    format: str
    version: Count
    digest: NotRequired[str]
    keyed_by_lot: NotRequired[bool]
    log: list[Entry]
    meeting: Meeting
    other_questions: NotRequired[Annotated[list[OtherQuestion], Field(max_length=QUESTIONS - 1)]]


class Record(RecordFile):
    came_as: NotRequired[Callable[[], Iterable[bytes]]]
    """Gives the file that it was read from, in whichever format. It is exported as that again."""


RECORD = TypeAdapter(RecordFile)
