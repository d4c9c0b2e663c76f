"""Sending the queue: one message at a time in the whole installation, and in no transaction.

So one rate holds however many workers there are, and a crash repeats only the message in flight.
"""

import logging
import time
from contextlib import closing, suppress
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from decisions import tokens
from decisions.actions.broker import courier
from decisions.actions.change import Change, changing, writing
from decisions.actions.jobs import LEASE, REQUEUE_AFTER
from decisions.actions.mail import FAILED, MALFORMED, QUEUED, is_address
from decisions.actions.smtp import Line, NotSent
from decisions.addresses import link_at
from decisions.errors import NotFound
from decisions.formats.languages import language_called
from decisions.models import Meeting, Seat
from decisions.models.mail import Mail, Outbox
from decisions.reports.letters import Letter, Written
from decisions.state.mail import mailing_of, open_round, to_remind
from decisions.words import Message, later, speaking

# Short, so that a process which is asked to stop can finish its turn first.
TURN = timedelta(seconds=5)
# Each pause doubles from the first figure to the second. The server's is the shorter, so that one
# message on which it always hangs does not keep the others back.
SERVER_PAUSE = (2, 60)
MESSAGE_PAUSE = (4, 900)
GIVE_UP_AFTER = timedelta(days=1)
_NO_SITE = later("The server did not know its own address for the link. Try again from here.")

logger = logging.getLogger(__name__)


def _due() -> QuerySet[Mail]:
    return Mail.objects.filter(status=QUEUED, due_at__lte=timezone.now()).order_by("place", "id")


def _gap() -> timedelta:
    return timedelta(minutes=1) / int(settings.MAIL_PER_MINUTE)


def _pause(first_and_longest: tuple[int, int], failures: int) -> timedelta:
    first, longest = first_and_longest
    return timedelta(seconds=min(first << (failures - 1), longest))


def call_worker() -> None:
    """For the sweep: enqueue a turn if there is mail to send and nobody is sending it."""
    if not (settings.MAIL_CONFIGURED and _due().exists()):
        return
    now = timezone.now()
    idle = Outbox.objects.filter(held_until__lte=now, ask_at__lte=now, send_at__lte=now + TURN / 2)
    if idle.exists() or not Outbox.objects.exists():
        with writing():
            asked = Outbox.objects.get_or_create(pk=1)[1] or idle.update(ask_at=now + REQUEUE_AFTER)
        if asked:
            courier.send("decisions.send_mail")


class Turn:
    """A worker's hold on the outbox. It lapses unless it is renewed."""

    def __init__(self) -> None:
        self._id = tokens.new_id()

    def take(self) -> bool:
        now = timezone.now()
        with writing():
            free = Outbox.objects.filter(held_until__lte=now)
            return bool(free.update(holder=self._id, held_until=now + LEASE))

    def _update(self, **fields: Any) -> bool:
        with writing():
            return bool(Outbox.objects.filter(holder=self._id).update(**fields))

    def renew(self, **fields: Any) -> bool:
        return self._update(held_until=timezone.now() + LEASE, **fields)

    def send(self) -> None:
        ends = timezone.now() + TURN
        with closing(Line()) as line:
            while mail := _due().first():
                outbox, now = Outbox.objects.get(), timezone.now()
                if max(outbox.send_at, now) > ends or not self.renew():
                    break
                if outbox.send_at > now:
                    time.sleep((outbox.send_at - now).total_seconds())
                    continue
                with suppress(NotFound):  # Its meeting was deleted.
                    self._attempt(mail, line, outbox.failures)
            self._update(holder="", held_until=timezone.now(), ask_at=timezone.now())

    def _attempt(self, mail: Mail, line: Line, failures: int) -> None:
        token = tokens.new_token()
        with changing(mail.meeting_id, over=True) as change:
            written = _write(change, mail, token)
        # The gap is set before as well as after, so that the rate holds across a crash.
        if written is None or not self.renew(send_at=timezone.now() + _gap()):
            return
        try:
            line.send(*written)
        except NotSent as failure:
            _not_sent(mail, token, failure)
            failures = failures + 1 if failure.general and not failure.final else 0
        else:
            _settle(mail, status=Mail.Status.SENT, at=timezone.now(), problem=None)
            failures = 0
        pause = max(_gap(), _pause(SERVER_PAUSE, failures)) if failures else _gap()
        self.renew(send_at=timezone.now() + pause, failures=failures)


def _still_wanted(meeting: Meeting, mail: Mail) -> Seat | None:
    seats = meeting.seats.exclude(status=Seat.Status.REMOVED).exclude(email="")
    if mail.round:
        current = open_round(meeting)
        seats = to_remind(meeting) if current and current.number == mail.round else seats.none()
    elif meeting.archived or (meeting.decided and mail.purpose == Mail.Purpose.INVITATION):
        return None
    return seats.filter(mail=mail).first()


def _write(change: Change, mail: Mail, token: str) -> tuple[str, Written] | None:
    """Its address and words. From now `token` opens the seat, beside its other links."""
    meeting, mailing = change.meeting, mailing_of(change.meeting.pk)
    row, site_url = meeting.mail.filter(pk=mail.pk), settings.PUBLIC_URL or mailing.site_url
    if (seat := _still_wanted(meeting, mail)) is None:
        row.delete()
        return None
    if not (site_url and is_address(seat.email)):
        row.update(**_failed(MALFORMED if site_url else _NO_SITE))
        return None
    meeting.claims.create(seat=seat, token_digest=tokens.digest(token), mailed=True, unopened=True)
    current = open_round(meeting)
    closes = current.deadline if current else None
    # A catalogue may have been taken away since the seat used it.
    with speaking(language_called(seat.language) or mailing.language):
        letter = Letter(
            mail.purpose,
            meeting.translated_title,
            meeting.drill,
            closes and closes.astimezone(ZoneInfo(meeting.time_zone)),
            link_at(site_url, token),
        )
        return seat.email, letter.written()


def _failed(cause: Message) -> dict[str, Any]:
    return {"status": FAILED, "at": timezone.now(), "problem": cause.as_json()}


def _settle(mail: Mail, **fields: Any) -> None:
    with changing(mail.meeting_id, over=True) as change:
        change.meeting.mail.filter(pk=mail.pk, status=QUEUED).update(**fields)


def _not_sent(mail: Mail, token: str, failure: NotSent) -> None:
    # Without the cause, in which a server may quote the address.
    logger.warning("A mail was %s", "refused" if failure.final else "delayed")
    now, attempts, cause = timezone.now(), mail.attempts + 1, failure.cause
    with changing(mail.meeting_id, over=True) as change:
        if not failure.may_have_gone:
            change.meeting.claims.filter(token_digest=tokens.digest(token)).delete()
        queued = change.meeting.mail.filter(status=QUEUED)
        row = queued.filter(pk=mail.pk)
        if failure.final:
            # A wrong password, tried for each of thousands, would get the account locked.
            (queued if failure.general else row).update(**_failed(cause))
        elif mail.attempts and now - mail.at > GIVE_UP_AFTER:
            row.update(**_failed(later("It could not be sent for a day. %(cause)s", cause=cause)))
        else:
            due_at = now + _pause(MESSAGE_PAUSE, attempts)
            row.update(attempts=attempts, due_at=due_at, problem=cause.as_json())
