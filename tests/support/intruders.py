"""Accounts, addresses and raw connections for the tests of the guards."""

import itertools
import socket
from contextlib import contextmanager
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.pages import PASSWORD, visitor

_serial = itertools.count(1)


def new_address():
    """Every address in 127.0.0.0/8 is this machine, and the server tells them apart."""
    return f"127.0.7.{next(_serial)}"


def invited(site, address=None):
    """A new moderator's name, and the browser in which they took up their invitation."""
    link = site.moderator().call("POST", "/moderators/invitations")["link"]
    name, browser = f"invited {next(_serial)}", visitor(site.url, address)
    welcome = {"token": link.partition("#")[2], "name": name, "password": PASSWORD}
    browser.post("/api/welcome", json=welcome).raise_for_status()
    return name, browser


def sign_in(browser, name, password=PASSWORD):
    return browser.post("/sign-in", data={"name": name, "password": password}).status_code


def closing_code(open_socket):
    with pytest.raises(ConnectionClosed) as closed:
        open_socket.next(lambda message: False)
    return closed.value.rcvd.code


@contextmanager
def raw(url, head):
    """A connection to a test's own server, on which `head` has been sent."""
    with socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30) as connection:
        connection.sendall(head.encode("latin-1"))
        yield connection


def reply_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response.status, response.read().decode()
