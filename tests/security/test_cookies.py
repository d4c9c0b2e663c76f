"""A cookie works only from our own pages, and only until its owner ends it."""

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.clients import OPTIONS, InMeeting
from tests.support.intruders import closing_code, invited, sign_in
from tests.support.pages import PASSWORD, signed_in, visitor
from tests.support.routes import all_routes


def cookies_of(browser):
    return {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}


def cookie_socket(site, meeting_id, browser, origin):
    caller = InMeeting(site.url, None, meeting_id)
    return caller.socket(additional_headers=cookies_of(browser), origin=origin)


def own_meeting(browser):
    return browser.post("/api/meetings", json={"title": "Ours", "alternatives": OPTIONS}).json()


@pytest.mark.parametrize("role", ["moderator", "seat"])
def test_a_cookie_opens_a_socket_only_from_our_own_origin(site, meeting, role):
    browser = signed_in(site) if role == "moderator" else visitor(site.url)
    if role == "seat":
        browser.post("/api/join", json={"code": meeting.code, "name": "Expert", "remember": True})
    with cookie_socket(site, meeting.id, browser, site.url) as socket:
        assert socket.state()["role"] == role
    near_misses = "http://127.0.0.1:1", f"{site.url}.invalid", site.url.replace("http", "https")
    for origin in None, "", "null", "http://room.invalid", *near_misses:
        with pytest.raises(InvalidStatus, match="403"):
            cookie_socket(site, meeting.id, browser, origin)


def test_no_route_takes_a_cookie_without_the_pages_csrf_token(site, meeting, django_inside):
    expert, browser = meeting.join(), signed_in(site)
    cookie = f"{cookies_of(browser)['Cookie']}; seat_{meeting.id}={expert.token}"
    parts = dict.fromkeys(("number", "job_id", "reason_id", "objection_id", "token_id"), 1)
    parts |= {"meeting_id": meeting.id, "seat_id": expert.id}
    guarded = [r for r in all_routes() if r.method != "GET" and hasattr(r.rule, "admit")]
    assert len(guarded) > 40
    from_elsewhere = {"X-CSRFToken": browser.cookies["csrftoken"], "Origin": "http://room.invalid"}
    for more in {}, from_elsewhere:
        headers = {"Cookie": cookie, **more}
        with httpx.Client(
            base_url=site.url, headers=headers, verify=False, trust_env=False
        ) as page:
            for method, path, *_ in guarded:
                response = page.request(method, path.format(**parts), json={})
                assert (response.status_code, "CSRF" in response.text) == (403, True), path


def test_another_site_cannot_put_its_own_seat_in_a_browser(site, meeting):
    nobody = InMeeting(site.url, None, "").http
    joining = {"code": meeting.code, "name": "Planted", "remember": True}
    for path, body in ("join", joining), ("enter", {"token": meeting.join().token}):
        assert nobody.post(f"{site.url}/api/{path}", json=body).status_code == 403


def test_signing_out_ends_the_cookie_and_its_sockets(either_site):
    site = either_site
    name, browser = invited(site)
    made, copy, before = own_meeting(browser), cookies_of(browser), browser.cookies["sessionid"]
    with cookie_socket(site, made["id"], browser, site.url) as socket:
        socket.state()
        browser.post("/sign-out")
        browser.post("/api/join", json={"code": made["code"], "name": "After"})
        assert closing_code(socket) == 4403
        assert not any(
            heard.get("state", {}).get("counts", {}).get("seats") for heard in socket.heard
        )
    assert visitor(site.url).get("/api/meetings", headers=copy).status_code == 401

    browser.cookies.set("sessionid", before, domain="127.0.0.1")
    assert sign_in(browser, name) == 302
    assert browser.cookies["sessionid"] != before


def test_a_new_password_signs_other_browsers_out_with_their_sockets(site):
    name, here = invited(site)
    there, made = visitor(site.url), own_meeting(here)
    assert sign_in(there, name) == 302
    with cookie_socket(site, made["id"], there, site.url) as socket:
        socket.state()
        for old, new, status in [
            ("not the old one", "another long passphrase", 422),
            (PASSWORD, "password1234", 422),
            (PASSWORD, "another long passphrase", 200),
        ]:
            assert here.put("/api/password", json={"old": old, "new": new}).status_code == status
        here.post(f"/api/meetings/{made['id']}/updates", json={"text": "News"}).raise_for_status()
        assert closing_code(socket) == 4403
    assert there.get("/api/meetings").status_code == 401


@pytest.mark.parametrize("page", ["/\\room.invalid", "/\t/room.invalid", "///room.invalid"])
def test_signing_in_is_not_led_elsewhere_by_what_a_browser_would_mend(site, page):
    assert signed_in(site).get("/sign-in", params={"next": page}).headers["Location"] == "/meetings"
