"""A meeting's agenda, its decisions, and the addenda that follow them."""

from typing import Annotated, Any

from ninja import Router
from pydantic import Field

from decisions.actions import deciding, questions
from decisions.api import suggestions
from decisions.api.base import MODERATOR, ONE, Body, Request, meeting_of, who
from decisions.contracts.meetings import (
    AddedQuestion,
    ListedAddendum,
    ListedQuestion,
    QuestionDraft,
)
from decisions.contracts.question import Action
from decisions.formats.record_schema import QUESTIONS
from decisions.models import Question
from decisions.state import drafts

router = Router(tags=["Questions"], auth=MODERATOR)
router.add_router("", suggestions.router)

Number = Annotated[int, Field(ge=1, le=10**9, strict=True)]
Texts = Annotated[list[str], Field(fail_fast=True)]


class NewQuestion(Body):
    title: str
    alternatives: Texts = Field(default=[], description="None, to gather them from the room")
    descriptions: dict[str, str] = Field(default={}, description="By alternative")
    sections: dict[str, str] = Field(default={}, description="Headings, by alternative")
    settings: dict[str, object] | None = Field(default=None, description="As in `Settings`")
    kind: str = Field(default="choose", description="`choose` or `rate`")
    scale: list[Any] | None = Field(default=None, description="The lowest and highest rating")
    labels: list[Any] | None = Field(default=None, description="A text for each point of it")
    criteria: list[Any] | None = Field(default=None, description="Each a `name` and a `weight`")
    suggesting: bool | None = Field(
        default=None,
        description="Seats may suggest options. By default, if there are none or it is `rate`",
    )
    anonymous: bool = Field(
        default=False, description="Moderators see who has answered, and never who said what"
    )

    def draft(self) -> Question:
        beside = self.model_dump(include={"scale", "labels", "criteria"}, exclude_none=True)
        listed = [
            (name, self.descriptions.get(name, ""), self.sections.get(name, ""))
            for name in self.alternatives
        ]
        settings = (self.settings or {}) | beside
        return questions.draft(
            self.title, listed, settings, self.kind, self.suggesting, self.anonymous
        )


class Order(Body):
    order: list[Number] = Field(
        max_length=QUESTIONS,
        description="Numbers of questions, which share out the places that they have now",
    )


class Skipping(Body):
    skipped: bool


class NewAction(Body):
    what: str
    owner: str
    time: str = Field(description="In your own words, such as 14:30")


class Deciding(Body):
    reason: str
    choice: str | Texts = Field(
        description="An option's name, a list of them, or another course in your own words"
    )
    actions: list[NewAction] = Field(default=[], fail_fast=True)
    review: str = Field(default="", description="When to look at it again")
    question: Number | None = Field(default=None, description="Refuse unless this one is current")


class NewAddendum(Body):
    text: str
    question: Number | None = Field(default=None, description="By default, the whole meeting")


@router.post(ONE + "/questions")
def add_question(request: Request, meeting_id: str, body: NewQuestion) -> AddedQuestion:
    """At the end of the agenda. It works after a decision too."""
    return {"number": questions.add_question(meeting_id, who(request), body.draft())}


@router.get(ONE + "/questions")
def list_questions(request: Request, meeting_id: str) -> list[ListedQuestion]:
    """In the agenda's order."""
    return drafts.questions_of(meeting_of(request))


@router.get(ONE + "/template")
def read_template(request: Request, meeting_id: str) -> list[QuestionDraft]:
    """The questions that a meeting made from this one would have."""
    return drafts.template(meeting_of(request))


@router.put(ONE + "/questions/{int:number}")
def rewrite_question(request: Request, meeting_id: str, number: int, body: NewQuestion) -> None:
    """Replace one that has not begun."""
    questions.rewrite_question(meeting_id, who(request), number, body.draft())


@router.put(ONE + "/questions/{int:number}/skipped")
def skip_question(request: Request, meeting_id: str, number: int, body: Skipping) -> None:
    """Skip one that has not begun, or bring it back."""
    questions.set_skipped(meeting_id, who(request), number, skipped=body.skipped)


@router.put(ONE + "/agenda")
def reorder_questions(request: Request, meeting_id: str, body: Order) -> None:
    """Move those that have not begun. Each keeps its number."""
    questions.reorder(meeting_id, who(request), body.order)


@router.post(ONE + "/decision")
def record_decision(request: Request, meeting_id: str, body: Deciding) -> None:
    """Move on to the next question, or end the meeting. The record keeps the verdict that stood."""
    actions = [Action(what=each.what, owner=each.owner, time=each.time) for each in body.actions]
    deciding.record_decision(
        meeting_id, who(request), body.choice, body.reason, actions, body.review, body.question
    )


@router.post(ONE + "/addenda")
def add_addendum(request: Request, meeting_id: str, body: NewAddendum) -> None:
    """Outcomes and lessons, dated now. Nothing that was recorded is altered."""
    deciding.add_addendum(meeting_id, who(request), body.text, body.question)


@router.get(ONE + "/addenda")
def list_addenda(request: Request, meeting_id: str) -> list[ListedAddendum]:
    return drafts.addenda(meeting_of(request))
