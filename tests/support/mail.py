"""A real SMTP server on loopback."""

import asyncio
import re
import ssl
import time
from collections import defaultdict
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.services import eventually, free_port

# In a script: say nothing, before or after taking the message.
HANG, TAKE_AND_HANG = "hang", "take and hang"


class Mailbox:
    """It takes mail for anyone but `nobody@`.

    `script[COMMAND, address]` lists the replies to give first, with None for any address.
    """

    def __init__(self):
        self.port, self.messages = free_port(), []
        self.passwords = []
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.script, self.offered = defaultdict(list), defaultdict(list)
        self.per_connection = None

    def to(self, address, count=None):
        """With a `count`, once there are that many."""
        if count:
            eventually(lambda: len(self.to(address)) >= count, 60)
        return [message for message in self.messages if message["To"] == address]

    def _scripted(self, command, address=None):
        replies = self.script[command, address] or self.script[command, None]
        return replies.pop(0) if replies else None

    def sign_in(self, server, session, envelope, mechanism, credentials):
        self.passwords.append(credentials.password.decode())
        return AuthResult(success=True)

    async def handle_MAIL(self, server, session, envelope, address, options):
        session.begun = getattr(session, "begun", 0) + 1
        if self.per_connection and session.begun > self.per_connection:
            return "421 Too many messages on this connection"
        envelope.mail_from = address
        return self._scripted("MAIL") or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.offered[address].append(time.monotonic())
        if address.startswith("nobody@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return self._scripted("RCPT", address) or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        reply = self._scripted("DATA", *envelope.rcpt_tos)
        if reply in (None, TAKE_AND_HANG):
            self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        if reply in (HANG, TAKE_AND_HANG):
            await asyncio.Event().wait()
        return reply or "250 OK"


def link_in(message):
    return re.search(r"http\S+/enter#\w+", message.get_body(["plain"]).get_content())[0]


def token_in(message):
    return link_in(message).partition("#")[2]


@contextmanager
def mailbox(tls=None, certificate=()):
    """`tls` is "at once" or "starttls". It accepts a password with or without."""
    box = Mailbox()
    options = {"authenticator": box.sign_in, "auth_require_tls": False}
    if tls:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(*certificate)
        options["ssl_context" if tls == "at once" else "tls_context"] = context
    server = Controller(box, hostname="127.0.0.1", port=box.port, ready_timeout=30, **options)
    server.start()
    try:
        yield box
    finally:
        server.stop()
