"""Mail to experts: what became of it, and reminders."""

from typing import Annotated

from ninja import Router
from pydantic import Field

from decisions.actions import mail, reminders
from decisions.addresses import site_url
from decisions.api.base import MODERATOR, ONE, Body, Request, meeting_of, who
from decisions.contracts.mail import MailState, Queued
from decisions.state.mail import mail_state
from decisions.words import language

router = Router(tags=["Mail"], auth=MODERATOR)


class ReminderSchedule(Body):
    on_opening: bool
    hours_before: list[Annotated[int, Field(ge=1, le=24 * 90, strict=True)]] = Field(
        max_length=10, fail_fast=True, description="When to remind, before the closing time"
    )


def sender(request: Request) -> mail.Sender:
    return mail.Sender(site_url(request), language())


@router.get(ONE + "/mail")
def read_mail(request: Request, meeting_id: str) -> MailState:
    """Each person's own is in the roster."""
    return mail_state(meeting_of(request))


@router.post(ONE + "/mail/retry")
def retry_mail(request: Request, meeting_id: str) -> Queued:
    """Try again whatever failed. It cancels no link."""
    return {"queued": mail.retry(meeting_id, who(request), sender(request))}


@router.post(ONE + "/reminders")
def remind(request: Request, meeting_id: str) -> Queued:
    """Mail those whom the open round waits for. Each gets a further link, which cancels none."""
    return {"queued": reminders.remind(meeting_id, who(request), sender(request))}


@router.put(ONE + "/reminders")
def schedule_reminders(request: Request, meeting_id: str, body: ReminderSchedule) -> None:
    """What is mailed by itself, in every long round of the meeting."""
    reminders.schedule(
        meeting_id, who(request), sender(request), body.hours_before, on_opening=body.on_opening
    )
