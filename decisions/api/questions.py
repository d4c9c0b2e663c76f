"""A meeting's questions, and their decisions."""

from ninja import Router
from pydantic import Field

from decisions.actions import deciding
from decisions.api.base import MODERATOR, ONE, Body, Request, who

router = Router(tags=["Questions"])


class Deciding(Body):
    reason: str
    choice: str = Field(description="An option's name, or another course in your own words")


@router.post(ONE + "/decision", auth=MODERATOR)
def record_decision(request: Request, meeting_id: str, body: Deciding) -> None:
    """End the meeting. The record keeps the verdict that stood at this moment."""
    deciding.record_decision(meeting_id, who(request), body.choice, body.reason)
