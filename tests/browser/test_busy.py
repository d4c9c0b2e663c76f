"""A phone spares a busy server, and gets in by itself."""

from tests.support.browser import PHONE, assert_accessible
from tests.support.phone import Phone, seated


def test_a_newcomer_who_is_turned_away_twice_gets_one_seat_with_no_further_tap(
    site, meeting, new_page, django_inside, monkeypatch
):
    from decisions.live.turns import Rank
    from lsgdm_site.serving import lanes

    monkeypatch.setattr(lanes, "SHORTEST_PAUSE", 1)

    def turn_away(path, times):
        reply = lanes.turned_away({"path": path, "headers": [], "query_string": b""}, Rank.JOINING)
        busy = {"status": reply.status_code, "headers": dict(reply.headers), "body": reply.content}
        page.route(site.url + path, lambda route: route.fulfill(**busy), times=times)

    page = new_page(PHONE)
    turn_away(f"/j/{meeting.code}", 1)
    turn_away("/api/join", 1)
    phone = Phone(page)
    page.goto(f"{site.url}/j/{meeting.code}")
    phone.shows("Many people are arriving at once")
    page.get_by_label("Your name").fill("Hydrologist")
    phone.press("Join").shows("it lets you in by itself").at("lobby").shows("Seated as Hydrologist")
    assert meeting.state()["counts"]["seats"] == 1
    page.set_content(
        lanes.turned_away({"path": "/", "headers": [], "query_string": b""}, Rank.SEATED).text
    )
    assert_accessible(page)


def test_a_tick_of_trust_needs_no_request_and_a_mute_socket_loses_no_answer(
    site, meeting, new_page
):
    def swallow_answers(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: '"answer"' in message or server.send(message))

    def prepare(page):
        page.route_web_socket("**/ws/**", swallow_answers)

    colleagues = meeting.seat(2)
    meeting.open()
    phone, expert = seated(new_page, site, meeting, prepare=prepare)
    phone.press("Colleagues I trust").page.get_by_role("checkbox").first.wait_for()
    methods = []
    phone.page.on("request", lambda request: methods.append(request.method))
    for name in "Expert 1", "Expert 2":
        phone.page.get_by_role("checkbox", name=name).check()
        phone.shows("Saved.")
    assert methods == []
    assert expert.state()["trust"] == {colleague.id: 0.8 for colleague in colleagues}
    phone.press("Done").rank("Boats").saved()
    assert expert.state()["answer"]["ranking"] == ["Boats"]
