"""Handing mail to the mail server, and what each way of failing means."""

import smtplib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core import mail

from decisions import texts
from decisions.reports.letters import Written
from decisions.words import Message, later

_CLOSING = 421
_REPLY_LENGTH = 300


@dataclass
class NotSent(Exception):
    cause: Message
    final: bool = False
    """Trying again would not help."""
    general: bool = True
    """Any other message would have fared the same."""
    may_have_gone: bool = False


def _replied(code: int, reply: bytes | str, *, general: bool) -> NotSent:
    words = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    said = texts.printable(" ".join(f"{code} {words}".split()))[:_REPLY_LENGTH]
    if 500 <= code < 600:
        cause = later("The mail server refused it: %(reply)s", reply=said)
        return NotSent(cause, final=True, general=general)
    cause = later("The mail server asked us to wait: %(reply)s", reply=said)
    return NotSent(cause, general=general or code == _CLOSING)


def _not_sent(error: Exception, *, connected: bool) -> NotSent:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, reply)] = error.recipients.values()
        return _replied(code, reply, general=False)
    if isinstance(error, smtplib.SMTPResponseException):
        general = not isinstance(error, smtplib.SMTPDataError)
        return _replied(error.smtp_code, error.smtp_error, general=general)
    if not isinstance(error, OSError):
        cause = later("It could not be written as a mail: %(error)s", error=str(error))
        return NotSent(cause, final=True, general=False)
    if isinstance(error.__context__ or error, TimeoutError):
        seconds = settings.EMAIL_TIMEOUT
        cause = later("The mail server did not answer within %(seconds)s s.", seconds=seconds)
    else:
        cause = later("The connection to the mail server failed: %(error)s", error=str(error))
    return NotSent(cause, may_have_gone=connected)


class Line:
    """A connection that is opened when it is needed, and again after a failure."""

    def __init__(self) -> None:
        self._backend: Any = mail.get_connection()
        self._used = False

    def send(self, address: str, letter: Written) -> None:
        # The first header keeps out-of-office replies away.
        headers = {"Auto-Submitted": "auto-generated", "Content-Language": letter.language}
        message = mail.EmailMultiAlternatives(
            letter.subject, letter.text, to=[address], headers=headers
        )
        if letter.html:
            message.attach_alternative(letter.html, "text/html")
        connected = False
        try:
            self._backend.open()
            connected = True
            self._backend.send_messages([message])
        except Exception as error:
            used = self._used
            self.close()
            # That is how a server says that it takes no more on one connection.
            if used and isinstance(error, smtplib.SMTPSenderRefused):
                return self.send(address, letter)
            raise _not_sent(error, connected=connected) from None
        self._used = True
        return None

    def close(self) -> None:
        self._used = False
        with suppress(OSError):
            self._backend.close()
