"""Files of rosters, options, opinions and trust. An upload applies whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Generic, NotRequired, TypeVar, cast

from ninja import File, Form, Router, UploadedFile
from pydantic import Field
from typing_extensions import TypedDict

from decisions.actions import throttle, uploads
from decisions.actions.uploads import Effects, Upload
from decisions.api.base import (
    ANY_MODERATOR,
    MODERATOR,
    ONE,
    Body,
    Request,
    meeting_of,
    who,
)
from decisions.api.replies import Download
from decisions.api.seats import issued
from decisions.contracts import kinds
from decisions.contracts.roster import PersonalLink
from decisions.contracts.uploads import ListedOption, ListRead, OpinionsRead, TrustRead
from decisions.errors import NotFound
from decisions.formats.asking import Draft
from decisions.formats.choices import ROLES, Candidate, ChoiceNeeded, Choices, Scale, Unsettled
from decisions.formats.json_text import read_json
from decisions.formats.lists import read_options, read_roster
from decisions.formats.read import Reading, read_file
from decisions.formats.templates import TEMPLATES, template_csv
from decisions.formats.trust import read_trust
from decisions.method.errors import InputError, place
from decisions.method.panel import RoundInput
from decisions.models import Seat
from decisions.reports.outcome import outcome_of
from decisions.state.roster import seat_names
from decisions.words import _, later_plural, ngettext, shown

router = Router(tags=["Uploads"], auth=MODERATOR)
UPLOADS = ONE + "/uploads"
SAMPLE = 5
Read = TypeVar("Read")


class Uploaded(TypedDict, Generic[Read]):
    """A preview has only `read`, `effects` and, for `Seen-Revision`, the `revision` that it saw."""

    read: Read
    effects: Effects
    revision: NotRequired[int]
    id: NotRequired[str]
    code: NotRequired[str]
    links: NotRequired[list[PersonalLink]]


class Applying(Body):
    preview: bool = Field(False, description="Say what would happen, and change nothing")


class Listed(Applying):
    encoding: str = Field("", description="Such as cp1250, where names come out garbled")


class Inviting(Listed):
    sheet: str = ""
    rows: str = Field("", description="Those that are read, as in 2-41")
    roles: str = Field("", description=f"As in 1=name,2-4=answer. There are {', '.join(ROLES)}")
    name_column: str = Field("", description="From 1, or none")
    group_column: str = Field("", description="From 1, or none")
    mail: bool = Field(False, description="Email new seats their links, where mail is set up")


class Judging(Inviting):
    blank: list[str] = Field([], description="A cell that means no answer; may be repeated")
    keep: list[str] = Field([], description="A cell that is an answer, though it looks like none")
    repeats: str = Field("", description="Of several rows under one name: last, first or all")


class Answers(Judging):
    values: str = Field("", description="ranks, scores, ratings, preferences or ratios")
    words: str = Field("", description="The numbers for worded answers, as in Bad=1,Good=2")
    count_column: str = Field("", description="The column that counts each row's ballots, or none")
    scale: str = Field("", description="The worst end, then the best, as in 0,10")
    columns: str = Field("", description="One question of a survey, as in 10-15")
    round: int | None = Field(None, ge=1, description="Of a file that has several")


class Opinions(Answers):
    options: str = Field(
        "{}",
        description="A JSON object from an option of the file to one of the meeting, to a new "
        "name that is added, or to null to leave it out",
    )


class Start(Answers):
    title: str = Field("", description="By default the file's question, or else its name")
    time_zone: str = "UTC"
    drill: bool = False


class Trust(Judging):
    trust_words: str = Field("", description="The numbers for worded trust, as in Low=0,High=1")
    trust_scale: str = Field("", description="No trust, then full trust, as in 1,4")
    trust_column: str = ""
    trust_sheet: str = ""
    invite: bool | None = Field(
        None, description="Seat those who have no seat. By default only if none has one"
    )


def _reply(request: Request, upload: Upload, how: Applying, read: Read) -> Uploaded[Read]:
    reply: Uploaded[Read] = {"read": read, "effects": upload.effects}
    if how.preview:
        return {**reply, "revision": upload.change.revision - 1}
    meeting = upload.change.meeting
    links = issued(request, upload.tickets, by_mail=isinstance(how, Inviting) and how.mail)
    return {**reply, "id": meeting.pk, "code": meeting.code, "links": links}


def _round(number: int, answers: int) -> Candidate:
    label = ngettext(
        "Round %(number)s: %(count)s answer",
        "Round %(number)s: %(count)s answers",
        answers,
        number=number,
    )
    return Candidate(label, {"round": str(number)})


def _read_opinions(
    request: Request, file: UploadedFile, how: Answers, scale: Scale | None = None
) -> tuple[Reading, int]:
    """With the position of the round to take. A question that rates each item has a `scale`."""
    choices = Choices.from_text(how.dict())
    if scale:
        choices = replace(choices, values=choices.values or "ratings", expected=scale)
    reading = read_file(_content(request, file, how), _name(file), choices, outcome_of)
    rounds = reading.panel.rounds
    if (how.round is None and len(rounds) > 1) or (how.round or 1) > len(rounds):
        candidates = [_round(n, len(given.answers)) for n, given in enumerate(rounds, 1)]
        which = later_plural(
            "it has %(count)s round: which one?", "it has %(count)s rounds: which one?", len(rounds)
        )
        raise ChoiceNeeded(which, "round", candidates).at(_name(file))
    return reading, (how.round or 1) - 1


def _understood(reading: Reading, given: RoundInput) -> OpinionsRead:
    return {
        "title": reading.panel.title,
        "shape": reading.shape,
        "values": reading.values,
        "scale": reading.scale,
        "questions": [
            {"label": c.label, "choices": c.choices, "outcome": ""} for c in reading.questions
        ],
        "table": reading.draft.shown(),
        "row": reading.rows.get(next(iter(given.answers), "")),
        "options": given.alternatives,
        "notes": reading.panel.notes,
        "count": len(given.answers),
        "sample": [
            (name, cast(kinds.Answer, answer))
            for name, answer in islice(given.answers.items(), SAMPLE)
        ],
    }


@contextmanager
def _showing(draft: Draft) -> Iterator[None]:
    """What the meeting refuses may be put right by reading the table otherwise."""
    try:
        yield
    except InputError as error:
        raise Unsettled(error, draft.shown()) from None


def _content(request: Request, file: UploadedFile, how: Applying) -> bytes:
    """Ninja passes over a field that it does not know, and a misspelt `preview` would import."""
    known = type(how).model_fields
    if stray := [*request.GET, *(name for name in request.POST if name not in known)]:
        raise InputError(
            "%(field)s was not read: send %(known)s as form fields",
            field=shown(stray[0]),
            known=", ".join(known),
        )
    return bytes(file.read())


def _name(file: UploadedFile) -> str:
    return file.name or ""


def _said(text: str) -> dict[str, str | None]:
    with place("options"):
        said = read_json(text.encode(errors="replace"))
        if not isinstance(said, dict) or not all(isinstance(v, str | None) for v in said.values()):
            raise InputError("must be an object whose values are names or null")
    return said


@router.post("/uploads/options", auth=ANY_MODERATOR)
def list_options(request: Request, file: File[UploadedFile]) -> list[ListedOption]:
    """The names and descriptions in a list of options. It changes nothing."""
    listed = read_options(file.read(), _name(file))
    return [{"name": option.name, "description": option.description} for option in listed]


@router.post("/uploads/meeting", auth=ANY_MODERATOR)
def start_meeting(
    request: Request, file: File[UploadedFile], how: Form[Start]
) -> Uploaded[OpinionsRead]:
    """A new meeting with the file's options and experts, and their answers in round 1."""
    reading, number = _read_opinions(request, file, how)
    given = reading.panel.rounds[number]
    with (
        _showing(reading.draft),
        uploads.starting(
            who(request),
            _name(file),
            reading,
            number,
            preview=how.preview,
            title=how.title or reading.panel.title or _("Survey"),
            drill=how.drill,
            time_zone=how.time_zone,
            address=throttle.address(request),
        ) as upload,
    ):
        uploads.import_opinions(upload, reading, given, {})
    return _reply(request, upload, how, _understood(reading, given))


@router.post(UPLOADS + "/opinions")
def upload_opinions(
    request: Request, meeting_id: str, file: File[UploadedFile], how: Form[Opinions]
) -> Uploaded[OpinionsRead]:
    """Into the open round, marked as entered. A 422 with `choice` asks how to read the file."""
    question = meeting_of(request).question
    scale = question.stored_settings["scale"] if question.kind_name == "rate" else None
    reading, number = _read_opinions(request, file, how, scale and tuple(scale))
    given, said = reading.panel.rounds[number], _said(how.options)
    with (
        _showing(reading.draft),
        uploads.uploading(meeting_id, who(request), _name(file), preview=how.preview) as upload,
    ):
        uploads.import_opinions(upload, reading, given, said)
    return _reply(request, upload, how, _understood(reading, given))


@router.post(UPLOADS + "/trust")
def upload_trust(
    request: Request, meeting_id: str, file: File[UploadedFile], how: Form[Trust]
) -> Uploaded[TrustRead]:
    """Who trusts whom, as a list or a matrix."""
    choices = Choices.from_text(how.dict())
    trust = read_trust(_content(request, file, how), _name(file), choices)
    with (
        _showing(trust.draft),
        uploads.uploading(meeting_id, who(request), _name(file), preview=how.preview) as upload,
    ):
        uploads.import_trust(upload, trust.statements, invite=how.invite)
    read = TrustRead(
        shape=trust.shape,
        table=trust.draft.shown(),
        scale=trust.scale,
        notes=trust.notes,
        count=len(trust.statements),
        sample=trust.statements[:SAMPLE],
    )
    return _reply(request, upload, how, read)


@router.post(UPLOADS + "/roster")
def upload_roster(
    request: Request, meeting_id: str, file: File[UploadedFile], how: Form[Inviting]
) -> Uploaded[ListRead]:
    """A seat and a personal link for each who has none. The links are given only this once."""
    roster = read_roster(_content(request, file, how), _name(file), Choices.from_text(how.dict()))
    with (
        _showing(roster.draft),
        uploads.uploading(meeting_id, who(request), _name(file), preview=how.preview) as upload,
    ):
        uploads.import_roster(upload, roster)
    sample = [(person.name, person.email) for person in roster.people[:SAMPLE]]
    read = ListRead(
        notes=roster.notes, count=len(roster.people), sample=sample, table=roster.draft.shown()
    )
    return _reply(request, upload, how, read)


@router.post(UPLOADS + "/options")
def upload_options(
    request: Request, meeting_id: str, file: File[UploadedFile], how: Form[Listed]
) -> Uploaded[ListRead]:
    """Add those that the meeting lacks. None is withdrawn."""
    encoding = Choices.from_text(how.dict()).encoding
    listed = read_options(_content(request, file, how), _name(file), encoding)
    with uploads.uploading(meeting_id, who(request), _name(file), preview=how.preview) as upload:
        uploads.import_options(upload, listed)
    sample = [(option.name, option.description) for option in listed]
    return _reply(
        request, upload, how, ListRead(notes=(), table=None, count=len(listed), sample=sample)
    )


def _template(name: str, options: list[str], experts: list[str]) -> Download:
    if name not in TEMPLATES:
        raise NotFound(
            "There is no such template. There are %(names)s.", names=", ".join(TEMPLATES)
        )
    return Download(template_csv(name, options, experts), "text/csv; charset=utf-8", f"{name}.csv")


@router.get("/templates/{name}", auth=ANY_MODERATOR)
def blank_template(request: Request, name: str) -> Download:
    """A CSV file to fill in: ranks, scores, pairs, long, trust, trust-matrix, roster or options."""
    return _template(name, [], [])


@router.get(ONE + "/templates/{name}")
def meeting_template(request: Request, meeting_id: str, name: str) -> Download:
    """The same, with this meeting's options and experts."""
    meeting, names = meeting_of(request), seat_names(meeting_id)
    seats = meeting.seats.filter(status__in=Seat.ENTITLED).order_by("number")
    experts = [names[seat_id] for seat_id in seats.values_list("pk", flat=True)]
    return _template(name, [option.name for option in meeting.question.options.offered], experts)
