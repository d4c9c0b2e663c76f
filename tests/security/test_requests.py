"""Requests that are huge, slow or malformed cost the server little, and are told why."""

import contextlib
import threading

import pytest
import uvicorn

from tests.support.clients import Caller
from tests.support.intruders import raw, reply_on
from tests.support.services import eventually, free_port

MB = 2**20
MULTIPART = "multipart/form-data; boundary=x"


def head(path, **headers):
    lines = [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    return "\r\n".join([f"POST {path} HTTP/1.1", "Host: localhost", *lines, "", ""])


@pytest.mark.parametrize("sender", ["nobody", "a seat"])
def test_only_a_moderators_upload_is_read(site, meeting, sender):
    token = meeting.join().token if sender == "a seat" else "none"
    headers = {"Authorization": f"Bearer {token}", "Content_Type": MULTIPART}
    # The reply comes though none of the body has been sent.
    with raw(site.url, head("/api/records", Content_Length=2 * MB, **headers)) as connection:
        status, text = reply_on(connection)
    assert (status, "Only a moderator" in text) == (413, True)


@pytest.mark.parametrize("keep", ["keep-alive", "close"])
@pytest.mark.parametrize("declared", [True, False])
def test_a_sender_who_reads_only_afterwards_still_gets_the_413(site, keep, declared):
    framing = {"Content_Length": 30 * MB} if declared else {"Transfer_Encoding": "chunked"}
    chunk = b" " * MB if declared else b"100000\r\n" + b" " * MB + b"\r\n"
    with raw(site.url, head("/api/join", Connection=keep, **framing)) as connection:
        connection.sendall(chunk * 30 + (b"" if declared else b"0\r\n\r\n"))
        assert reply_on(connection) == (
            413,
            '{"detail": "The request is larger than the limit of 1 MB."}',
        )
        assert connection.recv(1) == b""


@pytest.mark.parametrize("start", ["GET /", "GET / HTTP/1.1\r\nX-Endless: "])
def test_an_endless_head_is_cut_off(site, start):
    with raw(site.url, start + "x" * 66_000) as connection:
        assert reply_on(connection) == (400, "A request's headers take at most 64 KB.")


@pytest.mark.parametrize(
    "kind",
    [
        *("text/plain; charset=rot13", "text/plain; charset=hex", "text/plain; a*=nothing''%41"),
        *("application/x-www-form-urlencoded; charset=utf-16", "multipart/form-data", MULTIPART),
    ],
)
def test_an_odd_content_type_is_no_fault_of_the_servers(site, kind):
    for path in "/api/uploads/options?as=%ff", "/sign-in?next=%ff":
        headers = {
            **site.moderator().headers,
            "Content-Type": kind,
            "Cookie": "csrftoken=" + "a" * 32,
        }
        response = Caller(site.url).http.post(site.url + path, headers=headers, content=b"a=\xff")
        assert 400 <= response.status_code < 500
    assert "Traceback" not in site.output()


def test_a_forged_host_or_an_overfull_form_writes_no_traceback(site):
    moderator = site.moderator()
    assert (
        moderator.request("GET", "/meetings", headers={"Host": "room.invalid"}).status_code == 400
    )
    form = {str(number): "" for number in range(1001)}
    assert moderator.request("POST", "/records", data=form).status_code == 400
    assert "Traceback" not in site.output()


@pytest.fixture
def impatient(django_inside, monkeypatch):
    """The same server in this process, so that its waits can be cut short."""
    from lsgdm_site.serving import connections, http

    monkeypatch.setattr(connections, "HEAD_SECONDS", 0.3)
    monkeypatch.setattr(http, "BODY_SECONDS", 0.3)
    options = {"port": free_port(), "lifespan": "off", "log_config": None, "ws": "none"}
    config = uvicorn.Config(http.PooledHandler(), http=connections.Connection, **options)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run)
    thread.start()
    eventually(lambda: server.started)
    yield f"http://127.0.0.1:{config.port}"
    server.should_exit = True
    thread.join()


def test_a_request_that_never_ends_is_dropped(impatient):
    with raw(impatient, "") as silent, raw(impatient, "GET / HTTP/1.1\r\nX-Slow: ") as dripping:
        dripping.settimeout(0.05)

        def dropped():
            with contextlib.suppress(TimeoutError):
                try:
                    return dripping.send(b"x") and dripping.recv(1) == b""
                except ConnectionError:
                    return True

        eventually(dropped)
        assert silent.recv(1) == b""
    with raw(impatient, head("/api/join", Content_Length=100) + "{") as unfinished:
        assert reply_on(unfinished)[0] == 408
        assert unfinished.recv(1) == b""
