"""The mail queue and reminders, against a real SMTP server that misbehaves."""

import itertools
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from decisions.texts import printable
from decisions.words import _, speaking
from tests.support.claims import browser_call
from tests.support.clients import Expert
from tests.support.clock import let_pass
from tests.support.mail import HANG, TAKE_AND_HANG, link_in, mailbox, token_in
from tests.support.services import eventually
from tests.support.site import Site

PER_MINUTE, DAY = 3000, 24 * 3600
BOATS = {"ranking": ["Boats", "Medics", "Scouts"]}
_numbers = itertools.count()


@pytest.fixture(scope="module", params=["embedded", "scaled"])
def post(request, tmp_path_factory):
    """A site with a mail server, as `post.box`."""
    scaled = request.param == "scaled"
    settings = {"LSGDM_MAIL_PER_MINUTE": str(PER_MINUTE), "LSGDM_MAIL_TIMEOUT": "2"}
    if scaled:
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        # Another site's workers listen on database 0.
        settings["REDIS_URL"] = request.getfixturevalue("redis_server").url[:-1] + "5"
    folder = tmp_path_factory.mktemp("mail")
    with mailbox() as box, Site(folder, EMAIL_URL=box.url, **settings) as site:
        site.box = box
        site.start(1, 2 * scaled)
        yield site
        assert "Traceback" not in site.output()
        assert "example.org" not in site.output()


embedded_only = pytest.mark.parametrize("post", ["embedded"], indirect=True)


def addresses(count):
    return [f"crew{next(_numbers)}@example.org" for _ in range(count)]


def invite(meeting, emails, mail=True):
    people = [{"name": f"Crew {n}", "email": email} for n, email in enumerate(emails)]
    return meeting.call("POST", "/seats", {"people": people, "mail": mail})


def holder(meeting, token):
    return Expert(meeting.url, meeting.id, None, token)


def works(meeting, token):
    return holder(meeting, token).request("GET", "/state").is_success


def mail(meeting, wanted=lambda state: not state["queued"]):
    return eventually(lambda: wanted(state := meeting.call("GET", "/mail")) and state, 60)


def status(meeting, ticket):
    return meeting.call("GET", f"/seats/{ticket['seat']}")["mail"]


def test_everyone_gets_one_despite_a_connection_limit_421_451_a_hang_and_a_restart(post):
    box, meeting, emails = post.box, post.moderator().create(), addresses(60)
    box.per_connection = 20
    box.script["RCPT", emails[1]] = ["451 Greylisted"]
    box.script["DATA", emails[2]] = ["451 Try later"]
    box.script["DATA", emails[3]] = ["421 Shutting down"]
    box.script["DATA", emails[30]] = [HANG]
    box.script["DATA", emails[55]] = [TAKE_AND_HANG]
    tickets = invite(meeting, emails)
    assert all(ticket["mailed"] for ticket in tickets)
    assert not box.to(emails[-1])
    assert "451 Greylisted" in eventually(lambda: status(meeting, tickets[1])["problem"])

    eventually(lambda: box.offered[emails[30]])
    assert meeting.play([(holder(meeting, tickets[0]["token"]), BOATS)])["round"]["number"] == 1

    box.to(emails[55], 1)
    for process in post.processes:
        process.stop()
    for process in post.processes:
        process.launch()
    post.webs[0].wait_until_ready()
    assert mail(meeting)["sent"] == 60
    assert Counter(len(box.to(email)) for email in emails) == {1: 59, 2: 1}
    assert all(works(meeting, token_in(m)) for email in emails for m in box.to(email))
    assert all(box.offered[email][1] - box.offered[email][0] >= 4 for email in emails[1:4])
    offered = sorted(at for email in emails for at in box.offered[email])
    assert min(b - a for a, b in itertools.pairwise(offered)) >= 60 / PER_MINUTE


@embedded_only
def test_a_refusal_is_stated_and_a_retry_mails_only_those_and_cancels_nothing(post):
    box, meeting, (good, mended, later) = post.box, post.moderator().create(), addresses(3)
    tickets = invite(meeting, [good, "nobody@example.org", "not an address", ""])
    assert [ticket["mailed"] for ticket in tickets] == [True, True, False, False]
    assert (mail(meeting)["sent"], len(box.offered["nobody@example.org"])) == (1, 1)
    failed = meeting.call("GET", "/seats", params={"show": "mail_failed"})["seats"]
    assert [seat["mail"]["problem"] for seat in failed] == [
        "The mail server refused it: 550 No such mailbox",
        "This is not an email address.",
    ]
    meeting.call("PATCH", f"/seats/{tickets[1]['seat']}", {"email": mended})
    assert meeting.call("POST", "/mail/retry") == {"queued": 2}
    assert mail(meeting)["failed"] == 1
    assert all(works(meeting, token_in(*box.to(email))) for email in (good, mended))

    box.script["RCPT", later] = ["452 Mailbox full"]
    box.script["DATA", later] = [HANG]
    [ticket] = invite(meeting, [later])
    mail(meeting, lambda state: "452" in state["delay"])
    let_pass(post, meeting, hours=25)
    mail(meeting)
    assert status(meeting, ticket)["problem"] == (
        "It could not be sent for a day. The mail server did not answer within 2 s."
    )


@embedded_only
def test_a_server_that_refuses_the_sender_is_asked_once_and_not_for_each_person(post):
    meeting, emails = post.moderator().create(), addresses(5)
    post.box.script["MAIL", None] = ["530 Authentication required"]
    invite(meeting, emails)
    assert mail(meeting)["failed"] == 5
    meeting.call("POST", "/mail/retry")
    assert mail(meeting)["sent"] == 5


def test_each_is_written_to_in_their_own_language_or_else_in_the_senders(post):
    title = "洪水过后，郑州市下城区的哪一项救援方案应当最先执行？" * 2
    box, meeting, emails = post.box, post.moderator().create(title=title), addresses(5)
    meeting.http.headers["Accept-Language"] = "es"
    people = [{"name": "Crew 0", "email": emails[0], "language": "ar"}]
    assert meeting.request("POST", "/seats", {"people": [people[0] | {"language": "xx"}]}).is_error
    meeting.call("POST", "/seats", {"people": people, "mail": True})
    listed = zip(emails[1:], ("中文", "en_US", "Welsh", "ar-EG"), strict=True)
    roster = "email,language\n" + "".join(f"{email},{spoken}\n" for email, spoken in listed)
    sent = meeting.call("POST", "/uploads/roster", files={"file": roster}, data={"mail": True})
    assert "Welsh" in str(sent["read"]["notes"])

    letters = [box.to(email, 1)[0] for email in emails]
    for letter, code in zip(letters, ("ar", "zh-hans", "en", "es", "ar"), strict=True):
        with speaking(code):
            subject = printable(_("Your view is needed: %(title)s", title=title))
        assert (letter["Content-Language"], letter["Subject"].strip()) == (code, subject)
        assert f"\n{link_in(letter)}\n" in letter.get_body(["plain"]).get_content().replace(
            "\r", ""
        )
    assert len({letter["Subject"] for letter in letters}) == 4
    page = letters[0].get_body(["html"]).get_content()
    assert 'dir="rtl"' in page
    assert f'<a dir="ltr" href="{link_in(letters[0])}">' in page

    # One comes by socket and one by HTTP, each in another language than they were invited in.
    first, second = (holder(meeting, token_in(letter)) for letter in letters[:2])
    first.headers["Accept-Language"], second.http.headers["Accept-Language"] = "zh-CN", "en"
    # Scripts come in both ways too, and state no language.
    third, fourth = (holder(meeting, token_in(letter)) for letter in letters[3:])
    meeting.open()
    with first.socket(), third.socket():
        second.state()
        fourth.state()
        eventually(lambda: meeting.state()["counts"]["online"] == 4)
    meeting.call("POST", "/reminders")
    assert [box.to(email, 2)[1]["Content-Language"] for email in emails] == [
        *("zh-hans", "en", "en", "es", "ar")
    ]


def test_a_long_round_mails_on_opening_and_reminds_the_missing_once_each_time(post):
    box, emails = post.box, addresses(3)
    meeting = post.moderator().create(time_zone="Asia/Kolkata")
    tickets = invite(meeting, emails, mail=False)
    prompt, removed, slow = emails
    meeting.open(seconds=10 * DAY)
    openings = [box.to(email, 1)[0] for email in emails]
    closes = datetime.fromisoformat(meeting.state()["round"]["deadline"])
    assert openings[0]["Subject"] == "A round is open: Which plan goes first?"
    there = closes.astimezone(ZoneInfo("Asia/Kolkata"))
    said = f"{there.day} {there:%B %Y, %H:%M} UTC+05:30 (Asia/Kolkata)"
    assert said in openings[0].get_content()
    holder(meeting, token_in(openings[0])).answer(BOATS)
    meeting.call("DELETE", f"/seats/{tickets[1]['seat']}")

    let_pass(post, meeting, days=7, minutes=1)
    assert box.to(slow, 2)[1]["Subject"] == "Reminder: Which plan goes first?"
    meeting.call("POST", "/rounds/1/extend", {"seconds": 600})
    let_pass(post, meeting, days=2, hours=1)
    box.to(slow, 3)
    assert mail(meeting)["next_reminder"] is None
    assert meeting.call("POST", "/reminders") == {"queued": 1}
    mail(meeting)
    assert [len(box.to(email)) for email in (prompt, removed, slow)] == [1, 1, 4]

    tokens = [tickets[2]["token"], *map(token_in, box.to(slow))]
    assert [works(meeting, token) for token in set(tokens)] == [True] * 5
    stored = b"".join(file.read_bytes() for file in post.data.glob("meetings.sqlite3*"))
    assert not any(token.encode() in stored for token in tokens)
    meeting.call("POST", f"/seats/{tickets[2]['seat']}/reissue", {"mail": True})
    assert works(meeting, token_in(box.to(slow, 5)[-1]))
    assert not any(works(meeting, token) for token in tokens)


@embedded_only
def test_no_mail_goes_for_a_live_round_against_the_schedule_or_once_it_is_not_due(post):
    box, emails = post.box, addresses(5)
    live, quiet, overtaken = (post.moderator().create() for _ in range(3))
    invite(live, emails[:1], mail=False)
    assert live.request("POST", "/reminders").status_code == 409
    live.open(seconds=3600)
    invite(quiet, emails[1:2], mail=False)
    quiet.call("PUT", "/reminders", {"on_opening": False, "hours_before": []})
    quiet.open(seconds=5 * DAY)

    answering, removed, last = invite(overtaken, emails[2:], mail=False)
    box.script["RCPT", None] = ["451 Later"] * 4
    overtaken.open(seconds=5 * DAY)
    eventually(lambda: (status(overtaken, last) or {}).get("problem"))
    holder(overtaken, answering["token"]).answer(BOATS)
    overtaken.call("DELETE", f"/seats/{removed['seat']}")
    let_pass(post, quiet, days=4, hours=1)
    let_pass(post, overtaken, minutes=1)
    eventually(lambda: len(box.offered[emails[-1]]) == 2)
    overtaken.close()
    let_pass(post, overtaken, minutes=1)
    mail(overtaken)
    assert [len(box.offered[email]) for email in emails] == [0, 0, 1, 1, 2]


@embedded_only
def test_a_seat_is_left_although_some_of_its_links_were_never_opened(post):
    meeting, [email] = post.moderator().create(), addresses(1)
    [ticket] = invite(meeting, [email])
    meeting.open()
    meeting.call("POST", "/reminders")
    token = token_in(post.box.to(email, 2)[0])
    browser_call(post.url, "/enter", {"token": token})
    assert meeting.state()["counts"]["joined"] == 1
    holder(meeting, token).answer(BOATS)
    holder(meeting, token).call("POST", "/leave")
    assert meeting.call("GET", f"/seats/{ticket['seat']}")["left"]


@embedded_only
def test_a_restore_keeps_a_link_mailed_since_and_an_address_put_right(post, tmp_path):
    meeting, (wrong, right) = post.moderator().create(), addresses(2)
    [ticket] = invite(meeting, [wrong])
    mail(meeting)
    post.run("backup", tmp_path / "backup")
    seat = f"/seats/{ticket['seat']}"
    meeting.call("PATCH", seat, {"email": right})
    meeting.call("POST", f"{seat}/reissue", {"mail": True})
    mail(meeting)
    post.run("restore", tmp_path / "backup")
    assert [works(meeting, token_in(*post.box.to(to))) for to in (wrong, right)] == [False, True]
    assert meeting.call("GET", seat)["email"] == right


def test_with_no_mail_server_nothing_is_said_to_be_queued(meeting):
    [ticket] = invite(meeting, addresses(1))
    assert (ticket["mailed"], status(meeting, ticket)) == (False, None)
    meeting.open()
    assert "EMAIL_URL" in meeting.request("POST", "/reminders").json()["detail"]
