"""The calls that an expert makes from a seat."""

from typing import Annotated

import ninja
from annotated_types import Interval, MaxLen
from ninja import Router
from pydantic import Field

from decisions.actions import answers, remarks, suggestions, throttle
from decisions.api.base import ONE, SEAT, JsonObject, Request
from decisions.api.description import TAKES_ANSWER, takes
from decisions.api.meetings import Text
from decisions.api.questions import Number
from decisions.contracts.roster import Colleagues
from decisions.errors import Forbidden
from decisions.live import batches
from decisions.state.directory import Search

router = Router(tags=["Experts"], auth=SEAT)
Trust = ninja.Body[dict[str, Annotated[float, Field(strict=True)]]]
Stated = Annotated[
    dict[str, Annotated[float, Interval(ge=0, le=1)]], MaxLen(answers.TRUSTED_COLLEAGUES)
]


class Remark(Text):
    question: Number | None = Field(None, description="Its number. By default, the current one")


class Resendable(Remark):
    id: str | None = Field(None, description="Unique text. A repeat of it changes nothing")


class Objecting(Resendable):
    option: str | None = None


def _writer(request: Request) -> str:
    """The caller's seat. A page names its own, since another window may have changed the cookie."""
    seat_id = request.auth.seat_id
    if request.GET.get("seat", seat_id) != seat_id:
        raise Forbidden("This browser now holds another seat. Reload the page.")
    throttle.spend(seat_id)
    return seat_id


def _message(id: str | None) -> str | None:
    return None if id is None else answers.check_message_id(id)


@router.put(ONE + "/rounds/{int:number}/answer", openapi_extra=TAKES_ANSWER)
def answer(
    request: Request, meeting_id: str, number: int, body: JsonObject, id: str | None = None
) -> None:
    """200 once it is stored. The latest counts, and a repeat of an `id` changes nothing."""
    submission = answers.Submission(_writer(request), number, body, _message(id))
    batches.answers.ask(submission, meeting_id)


@router.put(ONE + "/trust", openapi_extra=takes(Stated, {"One colleague": {"SEAT": 0.9}}))
def state_trust(request: Request, meeting_id: str, body: Trust) -> None:
    """Seats and values from 0 to 1. It replaces what this seat said before."""
    batches.trust.ask(answers.Statement(_writer(request), body), meeting_id)


@router.get(ONE + "/colleagues")
def list_colleagues(request: Request, meeting_id: str, search: str = "") -> Colleagues:
    """Names to state trust in."""
    throttle.spend(f"searches of {request.auth.seat_id}")
    return batches.colleagues.ask(Search(request.auth.seat_id, search), meeting_id)


@router.post(ONE + "/objections")
def raise_objection(request: Request, meeting_id: str, body: Objecting) -> None:
    """A safety concern. Moderators see it at once, whatever the seat's weight."""
    seat_id, message = _writer(request), _message(body.id)
    remarks.raise_objection(meeting_id, seat_id, body.text, body.option, message, body.question)


@router.post(ONE + "/suggestions")
def suggest_option(request: Request, meeting_id: str, body: Resendable) -> None:
    """Only moderators see it, until they accept it. The seat's state says what became of it."""
    suggestions.suggest(meeting_id, _writer(request), body.text, _message(body.id), body.question)


@router.put(ONE + "/dissent")
def record_dissent(request: Request, meeting_id: str, body: Remark) -> None:
    remarks.record_dissent(meeting_id, _writer(request), body.text, body.question)


@router.delete(ONE + "/dissent")
def withdraw_dissent(request: Request, meeting_id: str, question: int | None = None) -> None:
    """It leaves the record and the reports."""
    remarks.withdraw_dissent(meeting_id, _writer(request), question)
