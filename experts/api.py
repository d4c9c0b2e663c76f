"""The calls that an expert makes from a seat."""

from typing import Annotated, Any

import ninja
import orjson
from ninja import Router
from pydantic import Field

from decisions import access
from decisions.actions import answers, remarks, throttle
from decisions.api.base import ONE, SEAT, JsonObject, Request
from decisions.api.description import TAKES_ANSWER, TAKES_TRUST
from decisions.api.meetings import Text
from decisions.live.hub import hub
from decisions.state import roster

router = Router(tags=["Experts"], auth=SEAT)
Trust = ninja.Body[dict[str, Annotated[float, Field(strict=True)]]]


class Objecting(Text):
    option: str | None = None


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
