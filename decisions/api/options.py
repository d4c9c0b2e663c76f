"""Changing the current question's options."""

from ninja import Router

from decisions.actions import options
from decisions.api.base import MODERATOR, ONE, Body, Request, who

router = Router(tags=["Options"])


class Named(Body):
    name: str


class NewOption(Named):
    description: str = ""


class Rename(Named):
    to: str
    description: str | None = None


@router.post(ONE + "/options", auth=MODERATOR)
def add_option(request: Request, meeting_id: str, body: NewOption) -> None:
    options.add_option(meeting_id, who(request), body.name, body.description)


@router.post(ONE + "/options/rename", auth=MODERATOR)
def rename_option(request: Request, meeting_id: str, body: Rename) -> None:
    options.rename_option(meeting_id, who(request), body.name, body.to, body.description)


@router.post(ONE + "/options/withdraw", auth=MODERATOR)
def withdraw_option(request: Request, meeting_id: str, body: Named) -> None:
    options.withdraw_option(meeting_id, who(request), body.name)
