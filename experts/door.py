"""The calls by which an expert comes to a seat, and leaves it."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from decisions import access
from decisions.actions import joining, throttle, typed
from decisions.api.base import ONE, SEAT, Body, Request, anyone, require_csrf
from decisions.contracts.meetings import AtMeeting, ClaimStatus, Entered, Joined
from decisions.live import batches
from decisions.state.namesakes import claim_status

router = Router(tags=["Experts"])
Key = Annotated[str, Field(min_length=20, max_length=200)]
# However large the hall, its waiting claims ask about this often in a second, all together.
POLLS_PER_SECOND = 200


class Joining(Body):
    code: str
    name: str
    key: Key | None = Field(
        None, description="A random secret of your own. With it, a retry gives the same seat"
    )
    group: str = Field("", description="One from the moderator's list, if the meeting has one")
    unless_taken: bool = Field(
        default=False, description="Where a seat has this name, give 409 with `name_taken`"
    )
    someone_else: bool = Field(
        default=False, description="The person has said that the seat with this name is not theirs"
    )
    simulated: bool = Field(default=False, description="Label this seat as simulated, everywhere")
    remember: bool = Field(default=False, description="For browsers: keep the token in a cookie")


class Claiming(Body):
    code: str
    name: str
    key: Key
    group: str = Field("", description="As for a join, which this is where no seat has the name")


class Entering(Body):
    token: str


def _newcomer(request: HttpRequest, body: Joining | Claiming) -> joining.Newcomer:
    wishes = body.dict(exclude={"code", "name", "remember"})
    return joining.Newcomer(typed.NAME(body.name), throttle.address(request), **wishes)


@router.post("/join", auth=anyone)
def join(request: HttpRequest, response: HttpResponse, body: Joining) -> Joined:
    if body.remember:
        require_csrf(request)
    meeting = batches.meeting_with_code(request, body.code)
    entry = batches.joins.ask(_newcomer(request, body), meeting.pk, meeting.code)
    if body.remember:
        access.remember(response, "seat", meeting.pk, entry.token)
    return {"meeting": meeting.pk, "seat": entry.seat_id, "token": entry.token}


@router.post("/claim", auth=anyone)
def claim(request: HttpRequest, response: HttpResponse, body: Claiming) -> AtMeeting:
    """For browsers: ask for the seat that has this name. The cookie opens it once confirmed."""
    require_csrf(request)
    meeting = batches.meeting_with_code(request, body.code)
    token = joining.claim(meeting.pk, meeting.code, _newcomer(request, body))
    access.remember(response, "seat", meeting.pk, token)
    return {"meeting": meeting.pk}


@router.get(ONE + "/claim", auth=anyone)
def read_claim(request: HttpRequest, meeting_id: str) -> ClaimStatus:
    """`waiting`, `refused` or `ended`, and the seconds until it is worth asking again.

    Once it is confirmed it is a seat, and this is a 404.
    """
    own = access.access_own_claim(request, meeting_id)
    pause = max(2, own.meeting.seats_made / POLLS_PER_SECOND)
    return {"status": claim_status(own), "pause": pause}


@router.delete(ONE + "/claim", auth=anyone)
def withdraw_claim(request: HttpRequest, response: HttpResponse, meeting_id: str) -> None:
    own = access.access_own_claim(request, meeting_id)
    require_csrf(request)
    joining.withdraw_claim(own)
    access.forget(response, meeting_id)


@router.post("/enter", auth=anyone)
def enter(request: HttpRequest, response: HttpResponse, body: Entering) -> Entered:
    """For browsers: turn the token of a personal or a projector's link into a cookie."""
    require_csrf(request)
    role, meeting_id = joining.enter(body.token)
    access.remember(response, role, meeting_id, body.token)
    return {"meeting": meeting_id, "role": role}


@router.post(ONE + "/leave", auth=SEAT)
def leave(request: Request, response: HttpResponse, meeting_id: str) -> None:
    """The caller's token stops working. Saved answers stay, and a seat with none stops counting."""
    viewer = request.auth
    joining.leave(meeting_id, viewer.seat_id, viewer.claim_digest or viewer.token_digest)
    access.forget(response, meeting_id)
