"""Meetings as a whole: creating, reading and changing them."""

from typing import Any

from ninja import File, Router, UploadedFile
from pydantic import Field

from decisions.access import access_meeting
from decisions.actions import deleting, meetings, questions, records, seats, throttle
from decisions.actions.intent import AlreadyDone
from decisions.addresses import join_link, personal_link
from decisions.api.base import (
    ANY_MODERATOR,
    IN_ROOM,
    MODERATOR,
    ONE,
    Body,
    JsonObject,
    Request,
    who,
)
from decisions.api.description import takes
from decisions.api.questions import NewQuestion, Texts
from decisions.api.replies import Encoded
from decisions.contracts.meetings import ChangedCode, ListedMeeting, Made, MadeMeeting, ScreenLink
from decisions.contracts.question import Settings
from decisions.contracts.states import State
from decisions.errors import NotFound
from decisions.formats.record_schema import QUESTIONS
from decisions.live import batches, bridge
from decisions.live.hub import hub
from decisions.method.errors import InputError, place
from decisions.models import Meeting, Question
from decisions.state.caller import group_state
from decisions.state.drafts import template
from decisions.state.listing import meetings_of
from decisions.words import language, later

router = Router(tags=["Meetings"])


class NewMeeting(NewQuestion):
    """Its first question's fields stand among its own."""

    title: str | None = Field(default=None, description="Needed, unless there is a `template`")  # type: ignore[assignment]
    questions: list[NewQuestion] | None = Field(
        default=None,
        max_length=QUESTIONS - 1,
        fail_fast=True,
        description="The rest of the agenda",
    )
    template: str | None = Field(
        default=None,
        description="A past meeting, whose agenda and groups stand where none is given",
    )
    briefing: str = ""
    groups: Texts | None = Field(default=None, description="For newcomers to pick theirs from")
    drill: bool = False
    time_zone: str = Field(default="UTC", description="The zone in which reports give times")
    roster_of: str | None = Field(
        default=None, description="A past meeting whose experts to invite"
    )

    def agenda(self, past: Meeting | None) -> list[Question]:
        planned: list[Any] = template(past) if past else [{}]
        first, *rest = planned
        given = self.model_dump(include=set(NewQuestion.model_fields), exclude_unset=True)
        if given.get("kind", first.get("kind")) != first.get("kind"):
            first["settings"], first["suggesting"] = {}, None
        first |= {name: value for name, value in given.items() if value is not None}
        if "title" not in first:
            raise InputError("title: give the question, or a `template`.")
        drafts = [NewQuestion(**first).draft()]
        further = (
            [NewQuestion(**each) for each in rest] if self.questions is None else self.questions
        )
        for position, each in enumerate(further, 2):
            with place(later("question %(number)s", number=position)):
                drafts.append(each.draft())
        return drafts


class Edit(Body):
    title: str | None = None
    briefing: str | None = None
    drill: bool | None = None


class Text(Body):
    text: str


class NewUpdate(Text):
    translations: dict[str, str] = Field(default={}, description="Its text, by language")


class Name(Body):
    name: str


class Door(Body):
    locked: bool


class NewCode(Body):
    remove_minutes: int = Field(
        default=0,
        ge=0,
        le=30 * 24 * 60,
        description="Also remove all who came with a code this recently",
    )


class Archive(Body):
    archived: bool


@router.post("/meetings", auth=ANY_MODERATOR)
def create_meeting(request: Request, body: NewMeeting) -> MadeMeeting:
    model, roster_of = (
        Meeting.current(access_meeting(request, past, "moderator").meeting_id) if past else None
        for past in (body.template, body.roster_of)
    )
    try:
        meeting = meetings.create_meeting(
            who(request),
            *body.agenda(model),
            briefing=body.briefing,
            groups=model.groups if model and body.groups is None else body.groups or (),
            drill=body.drill,
            time_zone=body.time_zone,
            address=throttle.address(request),
            roster_of=roster_of,
            template=model,
        )
    except AlreadyDone as done:
        meeting = Meeting.current(done.meeting_id)
    return {"id": meeting.pk, "code": meeting.code, "link": join_link(request, meeting.code)}


@router.get("/meetings", auth=ANY_MODERATOR)
def list_meetings(request: Request, archived: bool = False) -> list[ListedMeeting]:
    return meetings_of(who(request), archived=archived)


@router.post("/records", auth=ANY_MODERATOR)
def import_record(request: Request, file: File[UploadedFile]) -> Made:
    """Recompute a record and, if it agrees, keep it as a read-only meeting."""
    return {"id": records.import_record(who(request), file.read()).pk}


@router.get(ONE + "/state", auth=IN_ROOM)
def read_state(request: Request, meeting_id: str, after: int | None = None) -> Encoded[State]:
    """The caller's state. A browser with several roles picks one with `?as=`.

    A seat that gives its `revision` as `after` may be kept up to 20 s, until it has a newer one.
    """
    viewer = request.auth
    if viewer.role != "seat":
        bridge.use_thread()
        return Encoded(group_state(meeting_id, viewer.role))
    hub.polled(viewer)
    if after is not None and bridge.on_loop():
        if news := bridge.wait(hub.news(viewer, after)):
            return Encoded(news)
        # Its link may have been revoked meanwhile.
        batches.admitted(request, meeting_id, "seat")
    if state := batches.states.ask(viewer.seat_id, meeting_id):
        return Encoded(state.json(language()))
    raise NotFound


@router.patch(ONE, auth=MODERATOR)
def edit_meeting(request: Request, meeting_id: str, body: Edit) -> None:
    meetings.edit_meeting(meeting_id, who(request), body.title, body.briefing, body.drill)


@router.delete(ONE, auth=MODERATOR)
def delete_meeting(request: Request, meeting_id: str) -> None:
    """With all its answers and its log, for good. Only its creator may."""
    deleting.delete_meeting(meeting_id, who(request))


@router.put(ONE + "/archive", auth=MODERATOR)
def archive_meeting(request: Request, meeting_id: str, body: Archive) -> None:
    meetings.set_archived(meeting_id, who(request), archived=body.archived)


@router.patch(
    ONE + "/settings",
    auth=MODERATOR,
    openapi_extra=takes(Settings, {"Two clusters": {"clusters": 2}}),
)
def change_settings(request: Request, meeting_id: str, body: JsonObject) -> None:
    """Names and new values. They hold from the next close."""
    questions.change_settings(meeting_id, who(request), body)


@router.post(ONE + "/updates", auth=MODERATOR)
def post_update(request: Request, meeting_id: str, body: NewUpdate) -> None:
    """New facts. The next round is a fresh look, in which nobody is judged."""
    meetings.post_update(meeting_id, who(request), body.text, body.translations)


@router.post(ONE + "/recluster", auth=MODERATOR)
def recluster(request: Request, meeting_id: str) -> None:
    """Set clusters and starting weights afresh at the next close."""
    questions.ask_to_recluster(meeting_id, who(request))


@router.put(ONE + "/door", auth=MODERATOR)
def set_door(request: Request, meeting_id: str, body: Door) -> None:
    """While it is locked, those who come with the code wait to be admitted."""
    seats.set_door(meeting_id, who(request), locked=body.locked)


@router.post(ONE + "/code", auth=MODERATOR)
def change_code(request: Request, meeting_id: str, body: NewCode | None = None) -> ChangedCode:
    """For a code that has leaked. The old one stops working; seats and personal links stay."""
    minutes = (body or NewCode()).remove_minutes
    code, removed = seats.change_code(meeting_id, who(request), throttle.address(request), minutes)
    return {"code": code, "link": join_link(request, code), "removed": removed}


@router.post(ONE + "/deputies", auth=MODERATOR)
def add_deputy(request: Request, meeting_id: str, body: Name) -> None:
    meetings.add_deputy(meeting_id, who(request), body.name)


@router.post(ONE + "/deputies/remove", auth=MODERATOR)
def remove_deputy(request: Request, meeting_id: str, body: Name) -> None:
    meetings.remove_deputy(meeting_id, who(request), body.name)


@router.put(ONE + "/chair", auth=MODERATOR)
def hand_over_chair(request: Request, meeting_id: str, body: Name) -> None:
    meetings.hand_over_chair(meeting_id, who(request), body.name)


@router.post(ONE + "/screen-link", auth=MODERATOR)
def new_screen_link(request: Request, meeting_id: str) -> ScreenLink:
    """A link for the projector's computer, which shows only the group. It replaces the last."""
    token = meetings.new_screen_token(meeting_id, who(request))
    return {"token": token, "link": personal_link(request, token)}
