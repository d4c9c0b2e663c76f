"""A real SMTP server on loopback."""

import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.services import free_port


class Mailbox:
    """It takes mail for anyone but `nobody@`."""

    def __init__(self):
        self.port, self.messages = free_port(), []
        self.passwords = []
        self.url = f"smtp://127.0.0.1:{self.port}"

    def sign_in(self, server, session, envelope, mechanism, credentials):
        self.passwords.append(credentials.password.decode())
        return AuthResult(success=True)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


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
    yield box
    server.stop()
