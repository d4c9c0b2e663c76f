"""Mail about an open round: when a moderator asks, and by itself where the round is long."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone

from decisions.actions import mail
from decisions.actions.change import Change, changing
from decisions.errors import Conflict
from decisions.models import Round
from decisions.models.mail import Mail, Mailing
from decisions.state.mail import LONG, mailing_of, next_reminder, open_round, to_remind

# No scheduled reminder follows other mail about the round sooner than this.
QUIET = timedelta(hours=2)


def _newly_long(mailing: Mailing, current: Round) -> bool:
    """By the time left, not since it opened: an outage lengthens a live round by its own length."""
    left = current.deadline - timezone.now() if current.deadline else timedelta()
    return current.number != mailing.long_round and left >= LONG


def _mail_the_missing(change: Change, mailing: Mailing, current: Round, purpose: str) -> int:
    if _newly_long(mailing, current):
        mailing.long_round = current.number
    mailing.quiet_until = timezone.now() + QUIET
    mailing.save()
    if purpose == Mail.Purpose.OPENING and not mailing.on_opening:
        return 0
    return len(mail.queue(change, to_remind(change.meeting), purpose, current.number))


def remind(meeting_id: str, who: User, sender: mail.Sender) -> int:
    mail.require_mail()
    with changing(meeting_id, who) as change:
        if (current := open_round(change.meeting)) is None:
            raise Conflict("No round is open, so there is nothing to remind anyone of.")
        mailing = mail.note_sender(change, sender)
        if count := _mail_the_missing(change, mailing, current, Mail.Purpose.REMINDER):
            change.log("reminder_asked", round=current.number, count=count)
        return count


def schedule(
    meeting_id: str, who: User, sender: mail.Sender, hours: Collection[int], *, on_opening: bool
) -> None:
    mail.require_mail()
    with changing(meeting_id, who) as change:
        mail.note_sender(
            change,
            sender,
            on_opening=on_opening,
            hours_before=sorted(set(hours), reverse=True),
            # A time that has passed already sends nothing.
            quiet_until=max(mailing_of(meeting_id).quiet_until, timezone.now()),
        )
        change.log("reminders_scheduled")


def _due(mailing: Mailing, current: Round) -> str | None:
    if _newly_long(mailing, current):
        return Mail.Purpose.OPENING
    moment = next_reminder(mailing, current)
    if moment and current.deadline and moment <= timezone.now() < current.deadline:
        return Mail.Purpose.REMINDER
    return None


def queue_due() -> None:
    """For the sweep. Reminders that were missed while the server was down go as one."""
    if not settings.MAIL_CONFIGURED:
        return
    timed = Round.objects.filter(status=Round.Status.OPEN, deadline__isnull=False).defer("terms")
    rounds = {current.meeting_id: current for current in timed}
    mailings = Mailing.objects.in_bulk(rounds)
    for meeting_id, found in rounds.items():
        if not _due(mailings.get(meeting_id) or Mailing(), found):
            continue
        with changing(meeting_id, over=True) as change:
            # Another process may have seen to it since it was found.
            mailing, current = mailing_of(meeting_id), open_round(change.meeting)
            if not (current and (purpose := _due(mailing, current))):
                change.discard()
            elif count := _mail_the_missing(change, mailing, current, purpose):
                event = "opening_mailed" if purpose == Mail.Purpose.OPENING else "reminder_due"
                change.log(event, round=current.number, count=count)
