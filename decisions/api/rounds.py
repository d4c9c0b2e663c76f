"""Running rounds."""

from typing import Annotated

from ninja import Router
from pydantic import AwareDatetime, Field

from decisions.actions import rounds, timers
from decisions.api.base import MODERATOR, ONE, Body, Request, meeting_of, who
from decisions.contracts.meetings import OpenedRound, Quorum
from decisions.method.errors import InputError
from decisions.method.rating.settings import ITEMS
from decisions.state.quorum import quorum

router = Router(tags=["Rounds"])
Seconds = Annotated[int, Field(ge=1, le=30 * 24 * 3600)]


class Opening(Body):
    seconds: Seconds | None = Field(default=None, description="Close it after this long")
    closes_at: AwareDatetime | None = Field(
        default=None, description="Or close it at this moment, such as 2030-01-31T17:00:00+01:00"
    )
    items: list[str] | None = Field(
        default=None,
        min_length=1,
        max_length=ITEMS,
        description="Where each item is rated: ask about only these, settled or not",
    )
    close_when_complete: bool = Field(
        default=False,
        description="Close it once all who are asked have answered, and nobody is still arriving",
    )
    fresh_look: bool = Field(
        default=False, description="Ask the whole question again, and judge nobody"
    )


class Extension(Body):
    seconds: Seconds | None = Field(default=None, description="Add this to the time left")
    closes_at: AwareDatetime | None = Field(
        default=None, description="Or close it at this moment, whether later or sooner"
    )


class Why(Body):
    reason: str


@router.post(ONE + "/rounds", auth=MODERATOR)
def open_round(request: Request, meeting_id: str, body: Opening | None = None) -> OpenedRound:
    body = body or Opening()
    if body.seconds and body.closes_at:
        raise InputError("Give seconds or closes_at, not both.")
    return {"number": rounds.open_round(meeting_id, who(request), **body.dict())}


@router.get(ONE + "/quorum", auth=MODERATOR)
def read_quorum(request: Request, meeting_id: str) -> Quorum:
    """How many count towards the quorum of the open round, and how many it needs."""
    return quorum(meeting_of(request).question)


@router.post(ONE + "/rounds/{int:number}/close", auth=MODERATOR)
def close_round(request: Request, meeting_id: str, number: int) -> None:
    """Safe to repeat. The round is `computing` until a worker has its result."""
    rounds.close_round(meeting_id, who(request), number)


@router.post(ONE + "/rounds/{int:number}/extend", auth=MODERATOR)
def extend_round(request: Request, meeting_id: str, number: int, body: Extension) -> None:
    if body.seconds and not body.closes_at:
        timers.extend_round(meeting_id, who(request), number, body.seconds)
    elif body.closes_at and not body.seconds:
        timers.move_closing(meeting_id, who(request), number, body.closes_at)
    else:
        raise InputError("Give either seconds or closes_at.")


@router.post(ONE + "/rounds/{int:number}/void", auth=MODERATOR)
def void_round(request: Request, meeting_id: str, number: int, body: Why) -> None:
    """Go back to before the latest round. The record keeps it."""
    rounds.void_round(meeting_id, who(request), number, body.reason)
