"""Guessing is throttled, however it is spread, and whoever guesses locks nobody else out."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from tests.support.intruders import invited, new_address, sign_in
from tests.support.pages import visitor


def at_once(count, guess):
    with ThreadPoolExecutor(count) as pool:
        return Counter(pool.map(guess, range(count)))


def test_codes_guessed_at_once_on_the_page_and_the_api_share_one_allowance(either_site):
    meeting, guesser = either_site.moderator().create(), visitor(either_site.url, new_address())

    # With a seat to look up, a page starts again in a thread. That is no second guess.
    guesser.cookies.set(f"seat_{meeting.id}", "lost")

    def guess(number):
        if number % 2:
            return guesser.get(f"/j/WRONG{number}").status_code
        return guesser.post("/api/join", json={"code": f"WRONG{number}", "name": "A"}).status_code

    statuses = at_once(60, guess) + Counter(map(guess, range(10)))
    assert statuses == {404: 30, 429: 40}
    right, wrong = (guesser.get("/", params={"code": code}) for code in (meeting.code, "WRONG1"))
    assert right.status_code == wrong.status_code == 429

    # Personal links still work from there, and the code from anywhere else.
    assert guesser.post("/api/enter", json={"token": meeting.join().token}).is_success


def test_a_batch_of_codes_is_charged_as_it_is_judged(meeting, django_inside):
    from decisions.actions.joining import Typed, meetings_with_codes

    def statuses(*typed):
        return [getattr(told, "status", 200) for told in meetings_with_codes(typed)]

    guesser = new_address()
    right, wrong = Typed(meeting.code, guesser), [Typed(f"WRONG{n}", guesser) for n in range(31)]
    told = statuses(right, *wrong, right, Typed(meeting.code, new_address()))
    assert told == [200, *[404] * 30, 429, 429, 200]
    assert statuses(right) == [429]


def test_wrong_codes_do_not_shut_out_the_hall_in_which_the_projector_stands(site, meeting):
    hall = visitor(site.url, new_address())
    for number in range(30):
        hall.get(f"/j/WRONG{number}")
    assert hall.get(f"/j/{meeting.code}").status_code == 429
    hall.post("/api/enter", json={"token": meeting.call("POST", "/screen-link")["token"]})
    hall.get(f"/screen/{meeting.id}").raise_for_status()
    assert hall.post("/api/join", json={"code": meeting.code, "name": "Crew 1"}).is_success


def test_passwords_guessed_at_once_do_not_keep_the_moderator_out_of_their_own_browser(site):
    hall = new_address()
    name, own = invited(site, hall)
    own.post("/sign-out")
    _, guesser = invited(site, hall)
    guesser.post("/sign-out")

    def guess(number):
        return sign_in(guesser, name.upper() if number % 2 else name, f"wrong {number}")

    assert at_once(20, guess) + Counter(map(guess, range(8))) == {200: 8, 429: 20}
    assert sign_in(guesser, name) == 429
    assert sign_in(own, name) == 302
    assert sign_in(visitor(site.url, new_address()), name) == 302


def test_an_unknown_name_costs_the_same_hashing_as_a_wrong_password(
    site, django_inside, monkeypatch
):
    from django.contrib.auth import hashers

    from decisions.actions import accounts

    known, _ = invited(site)
    site.token("no password")
    hashed = []
    monkeypatch.setattr(hashers, "pbkdf2", lambda *given, **_: hashed.append(given[2]) or b"x")
    for name in known, "no password", "no such moderator":
        try:
            accounts.check_password(name, "wrong", new_address(), "")
        except ValueError as error:
            assert str(error) == "That name and password do not match."
    assert hashed == [hashers.PBKDF2PasswordHasher.iterations] * 3


def test_an_ipv6_network_is_one_address(django_inside):
    from decisions.actions.throttle import address

    def of(host):
        return address(SimpleNamespace(META={"REMOTE_ADDR": host}))

    assert of("2001:db8::1:2:3:4") == of("2001:db8::5:6:7:8") == of("2001:db8:0:0:9::")
    assert of("2001:db8::1") != of("2001:db8:0:1::1")
    assert of("::ffff:192.0.2.1") == of("192.0.2.1") != of("::ffff:192.0.2.2")
