"""Changing the current question's options."""

from ninja import Router
from pydantic import Field

from decisions.actions import options
from decisions.api.base import MODERATOR, ONE, Body, Request, who

router = Router(tags=["Options"])


class Named(Body):
    name: str


class NewOption(Named):
    description: str = ""
    section: str = Field(default="", description="The heading that it stands under")


class Rename(Named):
    to: str
    description: str | None = None
    section: str | None = None
    keep_ratings: bool = Field(
        default=False,
        description="An item that has been asked is rated afresh, unless this only mends a slip",
    )


@router.post(ONE + "/options", auth=MODERATOR)
def add_option(request: Request, meeting_id: str, body: NewOption) -> None:
    options.add_option(meeting_id, who(request), body.name, body.description, body.section)


@router.post(ONE + "/options/rename", auth=MODERATOR)
def rename_option(request: Request, meeting_id: str, body: Rename) -> None:
    options.rename_option(meeting_id, who(request), **body.dict())


@router.post(ONE + "/options/reopen", auth=MODERATOR)
def reopen_option(request: Request, meeting_id: str, body: Named) -> None:
    """Ask about a settled item again: in the open round, or else in the next."""
    options.reopen_option(meeting_id, who(request), body.name)


@router.post(ONE + "/options/withdraw", auth=MODERATOR)
def withdraw_option(request: Request, meeting_id: str, body: Named) -> None:
    options.withdraw_option(meeting_id, who(request), body.name)
