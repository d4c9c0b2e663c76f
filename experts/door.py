"""The calls by which an expert comes to a seat."""

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from decisions import access
from decisions.actions import seats, throttle
from decisions.api.base import Body, anyone, require_csrf
from decisions.api.description import GIVES_SEAT

router = Router(tags=["Experts"])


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
