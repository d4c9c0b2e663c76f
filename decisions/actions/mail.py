"""Invitations by email."""

import logging
from collections.abc import Sequence
from smtplib import SMTPException

from django.conf import settings
from django.core import mail

from decisions.models import Meeting, Seat
from decisions.words import _

logger = logging.getLogger(__name__)


def send_invitations(meeting: Meeting, links: Sequence[tuple[Seat, str]]) -> set[str]:
    """Gives the seats whose mail the server took.

    It is sent while the moderator waits, since a job would have to store the links.
    """
    sent: set[str] = set()
    addressed = [(seat, link) for seat, link in links if seat.email]
    if not settings.MAIL_CONFIGURED or not addressed:
        return sent
    subject = _("Drill: %(title)s") if meeting.drill else _("Your view is needed: %(title)s")
    body = _(
        "You have a seat in this meeting:\n\n%(title)s\n\nOpen this link to take it. It is "
        "yours alone, so do not pass it on. You need no account.\n\n%(link)s\n"
    )
    try:
        with mail.get_connection() as connection:
            for seat, link in addressed:
                words = {"title": meeting.title, "link": link}
                message = mail.EmailMessage(subject % words, body % words, to=[seat.email])
                try:
                    connection.send_messages([message])
                except (SMTPException, ValueError) as error:
                    logger.warning("An invitation was refused: %s", type(error).__name__)
                else:
                    sent.add(seat.pk)
    except OSError as error:
        logger.warning("The mail server cannot be reached: %s", error)
    return sent
