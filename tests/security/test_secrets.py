"""Tokens are long, stored hashed, revocable, and kept out of logs, referrers and scripts."""

import re
from types import SimpleNamespace

import pytest

from tests.support.clients import Caller, Expert, InMeeting, Moderator
from tests.support.intruders import closing_code, invited, sign_in
from tests.support.mail import mailbox
from tests.support.pages import PASSWORD, visitor
from tests.support.site import Site

REASON = "a private reason"


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    """A server that nobody has set up, which logs all that it can."""
    with mailbox() as box:
        settings = {"LSGDM_LOG_LEVEL": "DEBUG", "EMAIL_URL": box.url}
        with Site(tmp_path_factory.mktemp("fresh"), **settings) as site:
            site.serve()
            yield SimpleNamespace(site=site, box=box)


def test_no_secret_reaches_the_database_or_the_log(fresh):
    site = fresh.site
    name, browser = invited(site)
    sign_in(visitor(site.url), name, "a mistyped passphrase")
    meeting = site.moderator().create()
    expert = meeting.join(key="a secret key of the phone")
    [ticket] = meeting.call("POST", "/seats", {"people": [{"name": "Invited"}]})
    browser.post("/api/enter", json={"token": ticket["token"]}).raise_for_status()
    meeting.open()
    with expert.socket() as socket:
        assert socket.answer("a", 1, {"ranking": ["Boats"], "reason": REASON})["type"] == "saved"
    meeting.close()
    invitation = site.moderator().call("POST", "/moderators/invitations")["link"]
    tokens = [
        *(meeting.token, expert.token, ticket["token"], invitation.partition("#")[2]),
        *(meeting.call("POST", "/screen-link")["token"], browser.cookies["sessionid"]),
    ]
    assert min(map(len, tokens)) >= 32
    secrets = [*tokens, PASSWORD, "a mistyped passphrase", "a secret key of the phone"]
    files = list((site.folder / "data").glob("meetings.sqlite3*"))
    stored = b"".join(file.read_bytes() for file in files)
    assert REASON.encode() in stored
    assert [secret for secret in secrets if secret.encode() in stored] == []
    assert "A wrong password was given" in site.output()
    assert [secret for secret in [*secrets, REASON] if secret in site.output()] == []
    assert all(file.stat().st_mode & 0o077 == 0 for file in files)


def test_an_invitation_never_makes_an_administrator(fresh):
    """Or any holder of a token could invite themselves, and then reset everyone's password."""
    site = fresh.site
    name, browser = invited(site)
    assert browser.post("/api/moderators/password-links", json={"name": "owner"}).status_code == 403

    token = re.search(r"/welcome/set-up#(\w+)", site.output())[1]
    operator, welcome = visitor(site.url), {"token": token, "name": "first", "password": PASSWORD}
    operator.post("/api/welcome", json=welcome).raise_for_status()
    assert operator.post("/api/moderators/password-links", json={"name": name}).is_success
    assert operator.post("/api/welcome", json=welcome).status_code == 404


def test_typed_text_adds_no_header_and_no_recipient_to_a_mail(fresh):
    meeting = fresh.site.moderator().create("Flood\r\nBcc: title@example.org\u2028X-Evil: 1")
    emails = [
        "a@example.org\r\nBcc: b@example.org",
        "c@example.org, d@example.org",
        "e@example.org",
    ]
    people = [{"name": "Expert\nBcc: name@example.org", "email": email} for email in emails]
    tickets = meeting.call("POST", "/seats", {"people": people, "mail": True})
    assert [ticket["mailed"] for ticket in tickets] == [False, False, True]
    fresh.box.to("e@example.org", 1)
    [message] = fresh.box.messages
    assert (message["To"], message["Bcc"], message["X-Evil"]) == ("e@example.org", None, None)


def test_a_link_carries_its_token_in_the_fragment_and_only_our_own_host(site, meeting):
    [ticket] = meeting.call("POST", "/seats", {"people": [{"name": "Invited"}]})
    assert ticket["link"] == f"{site.url}/enter#{ticket['token']}"
    forwarded = meeting.call("POST", "/screen-link", headers={"X-Forwarded-Host": "room.invalid"})
    assert forwarded["link"] == f"{site.url}/enter#{forwarded['token']}"
    forged = meeting.request("POST", "/screen-link", headers={"Host": "room.invalid"})
    assert forged.status_code == 400
    in_query = {"token": meeting.token, "access_token": meeting.token}
    nobody = InMeeting(site.url, None, meeting.id)
    assert nobody.request("GET", "/state", params=in_query).status_code == 404


def test_a_revoked_token_stops_working_and_its_socket_closes(site):
    _, browser = invited(site)
    script = Moderator(site.url, browser.post("/api/tokens").json()["token"])
    meeting = script.create()
    [listed] = script.call("GET", "/tokens")
    site.moderator().call("DELETE", f"/tokens/{listed['id']}")
    with meeting.socket() as socket:
        socket.state()
        browser.delete(f"/api/tokens/{listed['id']}").raise_for_status()
        meeting.join()
        assert closing_code(socket) == 4403
    assert script.request("GET", "/meetings").status_code == 401


@pytest.mark.parametrize("how", ["change", "reset"])
def test_a_new_password_ends_every_other_way_in(site, how):
    def password_link():
        return site.run("password", name).stdout.strip().partition("#")[2]

    def works(token):
        return Caller(site.url).request("POST", "/welcome/check", {"token": token}).is_success

    name, browser = invited(site)
    script = Moderator(site.url, browser.post("/api/tokens").json()["token"])
    invitation = script.call("POST", "/moderators/invitations")["link"].partition("#")[2]
    older, newer, new = password_link(), password_link(), "another long passphrase"
    assert (works(older), works(newer), works(invitation)) == (False, True, True)
    meeting, bystander = script.create(), site.moderator()
    with meeting.socket() as socket:
        socket.state()
        if how == "change":
            browser.put("/api/password", json={"old": PASSWORD, "new": new}).raise_for_status()
        else:
            welcome = {"token": newer, "password": new}
            visitor(site.url).post("/api/welcome", json=welcome).raise_for_status()
        meeting.join()
        assert closing_code(socket) == 4403
    assert script.request("GET", "/meetings").status_code == 401
    assert (works(newer), works(invitation)) == (False, False)
    assert browser.get("/api/meetings").is_success == (how == "change")
    assert bystander.request("GET", "/meetings").is_success


def test_a_reset_ends_sign_in_links_and_requests_that_were_already_let_in(site, django_inside):
    from decisions.actions import accounts
    from decisions.errors import Forbidden, NotFound

    let_in = accounts.find_moderator(invited(site)[0])
    link = accounts.sign_in_link(let_in, "/meetings").partition("#")[2]
    reset = accounts.password_link(let_in).partition("#")[2]
    accounts.use_link(reset, password="another long passphrase")
    with pytest.raises(NotFound):
        accounts.use_link(link)
    for keep_a_way_in in accounts.create_api_token, accounts.invitation_link:
        with pytest.raises(Forbidden, match="has just been changed"):
            keep_a_way_in(let_in)


def test_a_new_projector_link_ends_the_last(site, meeting):
    screen = InMeeting(site.url, meeting.call("POST", "/screen-link")["token"], meeting.id)
    with screen.socket() as socket:
        socket.state()
        meeting.call("POST", "/screen-link")
        assert closing_code(socket) == 4403
    assert screen.request("GET", "/state").status_code == 404


def test_joining_again_with_the_same_key_does_not_revive_a_revoked_token(site, meeting):
    key = "the key that this phone keeps"
    stolen = meeting.join(key=key)
    meeting.call("DELETE", f"/seats/{stolen.id}")
    again = meeting.join(key=key)
    assert again.id == meeting.join(key=key).id != stolen.id
    assert stolen.request("GET", "/state").status_code == 404
    # A removed seat's stored digest is its id, which colleagues know.
    assert Expert(site.url, meeting.id, "", stolen.id).request("GET", "/state").status_code == 404
    assert visitor(site.url).post("/api/enter", json={"token": stolen.id}).status_code == 404


def test_every_page_forbids_inline_script_framing_caching_and_referrers(site, meeting):
    browser = visitor(site.url)
    for path in "/", "/sign-in", f"/j/{meeting.code}", "/api/docs", "/api/meetings", "/nothing":
        response = browser.get(path)
        policy = response.headers["Content-Security-Policy"]
        rules = dict(rule.strip().split(" ", 1) for rule in policy.split(";"))
        assert rules.get("script-src", rules["default-src"]) == "'self'"
        assert rules["frame-ancestors"] == rules["base-uri"] == rules["object-src"] == "'none'"
        assert response.headers["Referrer-Policy"] == "same-origin"
        assert response.headers["Cache-Control"] == "no-store"
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert not {"server", "access-control-allow-origin"} & set(response.headers)
    style = re.search(r'/static/[^"]+\.css', browser.get("/").text)[0]
    assert browser.get(style).headers["X-Content-Type-Options"] == "nosniff"
    climbing = style.replace("/css/", "/%2e%2e/%2e%2e/").rpartition("/")[0] + "/secret-key"
    assert browser.get(climbing).status_code == 404


def test_no_script_can_read_a_cookie(site, meeting):
    _, browser = invited(site)
    browser.post("/api/join", json={"code": meeting.code, "name": "Expert", "remember": True})
    cookies = list(browser.cookies.jar)
    assert len(cookies) == 4
    for cookie in cookies:
        assert cookie.has_nonstandard_attr("HttpOnly")
        assert cookie.get_nonstandard_attr("SameSite") == "Lax"
    assert (
        not Caller(site.url).request("POST", "/join", {"code": meeting.code, "name": "A"}).cookies
    )
