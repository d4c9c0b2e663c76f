"""What a moderator does with the options that seats suggest."""

from typing import Annotated, Literal

from ninja import Router
from pydantic import Field

from decisions.actions import suggestions
from decisions.api.base import MODERATOR, ONE, Body, Page, Request, meeting_of, who
from decisions.contracts.history import SuggestionPage
from decisions.state.suggestions import side_by_side

router = Router(tags=["Suggestions"], auth=MODERATOR)


class Suggesting(Body):
    suggesting: bool


class Picked(Body):
    ids: list[Annotated[int, Field(ge=1, lt=2**63, strict=True)]] = Field(
        min_length=1, max_length=suggestions.PER_QUESTION, fail_fast=True
    )


class Accepting(Picked):
    name: str | None = Field(default=None, description="Make them one option, in these words")
    description: str = ""


class Merging(Picked):
    into: str = Field(description="An option on offer")


@router.put(ONE + "/questions/{int:number}/suggesting")
def set_suggesting(request: Request, meeting_id: str, number: int, body: Suggesting) -> None:
    suggestions.set_suggesting(meeting_id, who(request), number, on=body.suggesting)


@router.get(ONE + "/questions/{int:number}/suggestions")
def list_suggestions(
    request: Request,
    meeting_id: str,
    number: int,
    show: Literal["waiting", "all"] = "waiting",
    page: Page = 1,
) -> SuggestionPage:
    """By name unless anonymous, with likely duplicates side by side."""
    question = meeting_of(request).numbered(number)
    return side_by_side(question, page, only_waiting=show == "waiting")


@router.post(ONE + "/suggestions/accept")
def accept_suggestions(request: Request, meeting_id: str, body: Accepting) -> None:
    """Each becomes an option as it is worded, unless a `name` is given."""
    suggestions.accept(meeting_id, who(request), body.ids, body.name, body.description)


@router.post(ONE + "/suggestions/merge")
def merge_suggestions(request: Request, meeting_id: str, body: Merging) -> None:
    suggestions.merge(meeting_id, who(request), body.ids, body.into)


@router.post(ONE + "/suggestions/decline")
def decline_suggestions(request: Request, meeting_id: str, body: Picked) -> None:
    suggestions.decline(meeting_id, who(request), body.ids)
