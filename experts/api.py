"""The expert's calls."""

from typing import Annotated, Any

import ninja
import orjson
from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from decisions import access
from decisions.actions import answers, remarks, seats, throttle
from decisions.api.base import ONE, SEAT, Body, JsonObject, Request, anyone, require_csrf
from decisions.api.description import GIVES_SEAT, TAKES_ANSWER, TAKES_TRUST
from decisions.api.meetings import Text
from decisions.live.hub import hub
from decisions.state import roster

router = Router(tags=["Experts"], auth=SEAT)
Trust = ninja.Body[dict[str, Annotated[float, Field(strict=True)]]]


class Joining(Body):
    code: str
    name: str
    key: str | None = Field(
        None,
        min_length=20,
        max_length=200,
        description="A random secret of your own. With it, a retry gives the same seat",
    )
    simulated: bool = Field(default=False, description="Label this seat as simulated, everywhere")
    remember: bool = Field(default=False, description="For browsers: keep the token in a cookie")


class Entering(Body):
    token: str


class Objecting(Text):
    option: str | None = None


@router.post("/join", auth=anyone, openapi_extra=GIVES_SEAT)
def join(request: HttpRequest, response: HttpResponse, body: Joining) -> dict[str, str]:
    if body.remember:
        require_csrf(request)
    ticket = seats.join(
        body.code, body.name, throttle.address(request), key=body.key, simulated=body.simulated
    )
    if body.remember:
        access.remember(response, "seat", ticket.seat.meeting_id, ticket.token)
    return {"meeting": ticket.seat.meeting_id, "seat": ticket.seat.pk, "token": ticket.token}


@router.post("/enter", auth=anyone)
def enter(request: HttpRequest, response: HttpResponse, body: Entering) -> dict[str, str]:
    """For browsers: turn the token of a personal or a projector's link into a cookie."""
    require_csrf(request)
    role, meeting_id = seats.enter(body.token)
    access.remember(response, role, meeting_id, body.token)
    return {"meeting": meeting_id, "role": role}


@router.put(ONE + "/rounds/{int:number}/answer", openapi_extra=TAKES_ANSWER)
def answer(
    request: Request, meeting_id: str, number: int, body: JsonObject, id: str | None = None
) -> None:
    """200 once it is stored. The latest counts, and a repeat of an `id` changes nothing."""
    throttle.spend(request.auth.seat_id)
    message = None if id is None else answers.check_message_id(id)
    hub.save_from_thread(
        meeting_id, answers.Submission(request.auth.seat_id, number, body, message)
    )


@router.put(ONE + "/trust", openapi_extra=TAKES_TRUST)
def state_trust(request: Request, meeting_id: str, body: Trust) -> None:
    """Seats and values from 0 to 1. It replaces what this seat said before."""
    throttle.spend(request.auth.seat_id)
    answers.state_trust(meeting_id, request.auth.seat_id, body)


@router.get(ONE + "/colleagues")
def list_colleagues(request: Request, meeting_id: str, search: str = "") -> dict[str, Any]:
    """Names to state trust in."""
    throttle.spend(f"searches of {request.auth.seat_id}")
    seat = access.access_admitted_seat(meeting_id, request.auth.seat_id)
    return roster.colleagues(meeting_id, seat.pk, search, list(orjson.loads(seat.trust)))


@router.post(ONE + "/objections")
def raise_objection(request: Request, meeting_id: str, body: Objecting) -> None:
    """A safety concern. Moderators see it at once, by name, whatever the seat's weight."""
    throttle.spend(request.auth.seat_id)
    remarks.raise_objection(meeting_id, request.auth.seat_id, body.text, body.option)


@router.put(ONE + "/dissent")
def record_dissent(request: Request, meeting_id: str, body: Text) -> None:
    throttle.spend(request.auth.seat_id)
    remarks.record_dissent(meeting_id, request.auth.seat_id, body.text)
