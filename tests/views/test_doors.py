import re

import pytest

from tests.support.clients import Caller
from tests.support.pages import PASSWORD, signed_in, visitor

PAGES = ["/meetings/{}/import", "/meetings/{}/report", "/meetings/{}/qr.svg", "/screen/{}"]


def sign_in_with(client, name, password, then=""):
    return client.post("/sign-in", params={"next": then}, data={"name": name, "password": password})


@pytest.mark.parametrize("page", [*PAGES, "/meetings/new?copy={}"])
def test_a_meetings_page_looks_the_same_to_outsiders_whether_or_not_it_exists(site, meeting, page):
    real, missing = page.format(meeting.id), page.format("a" * 12)
    assert signed_in(site).get(real).status_code == 200
    for path in real, missing:
        assert signed_in(site, "outsider").get(path).status_code == 404
        assert visitor(site.url).get(path).next_request.url.params["next"] == path


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org/", "account"])
def test_signing_in_leads_only_to_this_site(site, elsewhere):
    reply = signed_in(site).get("/sign-in", params={"next": elsewhere})
    assert reply.headers["Location"] == "/meetings"


def test_guessing_a_password_is_throttled(site):
    signed_in(site, "guessed")
    client = visitor(site.url)
    for _ in range(8):
        assert "do not match" in sign_in_with(client, "guessed", "wrong").text
    reply = sign_in_with(client, "guessed", PASSWORD)
    assert reply.status_code == 429
    assert "Try again in five minutes" in reply.text


def account_of(site, name):
    """Whose account page a sign-in under that name leads to."""
    client = visitor(site.url)
    assert sign_in_with(client, name, PASSWORD).is_redirect
    return re.search("Signed in as <bdi>(.*?)<", client.get("/account").text)[1]


def test_names_ignore_case_in_every_script(site):
    name = "Straßen Ärztin Δίας İl"
    signed_in(site, name)
    assert account_of(site, "STRASSEN äRZTIN ΔΊΑΣ il") == name
    token = site.moderator().call("POST", "/moderators/invitations")["link"].partition("#")[2]
    welcome = {"token": token, "name": name.upper(), "password": PASSWORD}
    assert "already a moderator" in visitor(site.url).post("/api/welcome", json=welcome).text


def test_two_stored_names_that_differ_only_in_case_both_sign_in(site, django_inside):
    from django.contrib.auth.hashers import make_password
    from django.contrib.auth.models import User

    password = make_password(PASSWORD)
    User.objects.bulk_create(User(username=n, password=password) for n in ("Équipe", "équipe"))
    for typed, meant in ("Équipe", "Équipe"), ("équipe", "équipe"), ("éQUIPE", "équipe"):
        assert account_of(site, typed) == meant


def test_a_token_cannot_become_a_password(site):
    reply = site.moderator("script").request("PUT", "/password", {"new": PASSWORD})
    assert reply.status_code == 403


def test_only_whoever_set_the_server_up_resets_passwords(site):
    signed_in(site)
    outsider = signed_in(site, "outsider")
    assert "Reset a password" not in outsider.get("/account").text
    reply = outsider.post("/api/moderators/password-links", json={"name": "owner"})
    assert reply.status_code == 403


def test_a_link_is_not_spent_without_the_pages_csrf_token(site):
    token = site.moderator().call("POST", "/moderators/invitations")["link"].partition("#")[2]
    welcome = {"token": token, "name": "forged", "password": PASSWORD}
    assert Caller(site.url).request("POST", "/welcome", welcome).status_code == 403
    assert Caller(site.url).call("POST", "/welcome/check", {"token": token})["name"] is None


def test_neither_a_get_nor_another_site_signs_anybody_out(site):
    for origin in "http://room.invalid", "null", "":
        assert signed_in(site).post("/sign-out", headers={"Origin": origin}).status_code == 403
    assert signed_in(site).get("/sign-out").status_code == 405
    assert signed_in(site).get("/account").status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "status", "detail"),
    [
        ("GET", "/nothing", 404, "/api/docs"),
        ("POST", "/meetings/x/nothing", 404, "/api/docs"),
        ("DELETE", "/meetings", 405, "takes GET, POST, not DELETE"),
    ],
)
def test_the_api_explains_an_unknown_call_in_json(site, method, path, status, detail):
    reply = site.moderator().request(method, path)
    assert reply.status_code == status
    assert detail in reply.json()["detail"]


def test_a_stale_form_is_told_to_reload(site):
    stale = Caller(site.url).http.post(f"{site.url}/sign-in", data={"name": "owner"})
    assert stale.status_code == 403
    assert "reload the page" in stale.text
