"""Asking for a seat by its name, as the join page does."""

import secrets

import httpx

from tests.support.clients import Expert

_CSRF = "a" * 32


def browser_call(url, path, body):
    headers = {"Cookie": f"csrftoken={_CSRF}", "X-CSRFToken": _CSRF}
    return httpx.post(f"{url}/api{path}", json=body, headers=headers, verify=False, trust_env=False)


def claim(meeting, name, key=None):
    """The browser that asked, with the token of its cookie."""
    body = {"code": meeting.code, "name": name, "key": key or secrets.token_hex(16)}
    reply = browser_call(meeting.url, "/claim", body).raise_for_status()
    return Expert(meeting.url, meeting.id, None, reply.cookies[f"seat_{meeting.id}"])


def confirm_all(meeting):
    claims = meeting.call("GET", "/namesakes")["claims"]
    meeting.call("POST", "/claims", {"claims": {c["id"]: c["seats"][0]["id"] for c in claims}})
