"""No answer is lost to a reload, a lost signal, a second window or a round that closes."""

import json
import re
import time

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.phone import Phone, seated

ANSWERS = "**/answer?id=*"
NO_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); }
});"""


def block_sockets(page):
    page.route_web_socket("**/ws/**", lambda socket: socket.close())


def go_offline(phone):
    phone.page.context.set_offline(True)
    phone.status(re.compile("^Offline"))


def go_online(phone):
    phone.page.context.set_offline(False)


def test_a_reload_brings_back_the_step_the_draft_and_the_answer(site, meeting, new_page):
    meeting.open()
    phone, _ = seated(new_page, site, meeting)
    phone.tap("Scouts", "Boats").page.get_by_label("Your reason").fill("The road is gone.")
    phone.page.reload()
    phone.at("first").status("Not sent yet").send().saved().page.reload()
    phone.saved().shows("The road is gone.").shows(re.compile(r"1\s+Scouts\s+2\s+Boats"))
    assert meeting.state()["answered"] == 1


def test_an_offline_answer_is_not_called_saved_and_outlives_its_page(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting)
    go_offline(phone)
    phone.rank("Boats").shows("Not saved yet").status("Offline: not saved").rank_again("Medics")
    context, address = phone.page.context, phone.page.url
    phone.page.close()
    context.set_offline(False)
    assert expert.state()["answer"] is None
    woken = Phone(context.new_page())
    woken.page.goto(address)
    woken.saved().status("Saved")
    assert expert.state()["answer"]["ranking"] == ["Medics"]


def test_two_windows_share_one_seat_and_one_unsent_answer(site, meeting, new_page):
    meeting.open()
    one, expert = seated(new_page, site, meeting)
    two = Phone(one.page.context.new_page()).sit(site, expert)
    one.rank("Boats").saved()
    two.saved()
    go_offline(one)
    one.rank_again("Medics")
    two.shows("Not saved yet").rank_again("Scouts")
    go_online(one)
    one.saved().shows(re.compile(r"1\s+Scouts"))
    two.saved()
    assert expert.state()["answer"]["ranking"] == ["Scouts"]


def test_without_sockets_it_polls_and_retries_a_lost_reply_under_its_id(site, meeting, new_page):
    phone, expert = seated(new_page, site, meeting, prepare=block_sockets)
    page, addresses = phone.page, []
    page.on("request", lambda request: request.method == "PUT" and addresses.append(request.url))
    page.route(ANSWERS, lambda route: (route.fetch(), route.abort()), times=1)
    meeting.open()
    phone.at("first").rank("Boats").saved()
    assert len(addresses) == 2
    assert len(set(addresses)) == 1
    assert expert.state()["answer"]["ranking"] == ["Boats"]
    meeting.close()
    phone.at("result")


def test_a_round_that_is_slow_to_compute_says_that_the_answer_counts(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting, prepare=block_sockets)
    expert.rank("Boats")
    # So small a round is computed before any phone could hear of it.
    phone.page.route(
        "**/state?*", lambda r: r.fulfill(json={**expert.state(), "step": "computing"})
    )
    phone.page.reload()
    phone.at("computing").shows("Your answer is counted")
    assert_accessible(phone.page)


def test_a_refused_objection_is_never_called_delivered(site, meeting, new_page):
    phone, _ = seated(new_page, site, meeting)
    meeting.call("PUT", "/archive", {"archived": True})
    phone.at("over").press("Safety objection").page.get_by_label("danger").fill("The weir.")
    phone.button("Send to the moderator").dblclick()
    expect(phone.shows("was not delivered").page.get_by_label("danger")).to_have_value("The weir.")
    phone.shows("archived").press("Close").shows("was not delivered")


def test_an_answer_held_up_on_the_way_never_replaces_a_newer_one(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting, prepare=block_sockets)
    held = []
    phone.page.route(ANSWERS, lambda route: (held.append(route.request), route.abort()), times=1)
    with phone.page.expect_event("requestfailed"):
        phone.rank("Boats")
    phone.rank_again("Medics").saved()
    [late] = held
    expert.call("PUT", late.url.partition(expert.prefix)[2], late.post_data_json)
    assert expert.state()["answer"]["ranking"] == ["Medics"]


def test_an_unsent_answer_gives_way_to_one_from_another_device(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting)
    go_offline(phone)
    phone.rank("Boats").shows("Not saved yet")
    expert.rank("Medics")
    go_online(phone)
    phone.shows("Your seat has another answer").shows("that waited on this device does not")
    phone.unfold("See the answer that waited").shows(re.compile(r"1\s+Boats"))
    assert expert.state()["answer"]["ranking"] == ["Medics"]
    phone.press("Use the one that waited").send().saved()
    assert expert.state()["answer"]["ranking"] == ["Boats"]


def test_an_answer_or_a_draft_that_misses_its_round_is_kept_for_the_next(site, meeting, new_page):
    meeting.open()
    (late, expert), (slow, _) = (seated(new_page, site, meeting) for _ in range(2))
    go_offline(late)
    late.rank("Scouts", reason="The road is gone.")
    slow.tap("Medics")
    meeting.join().rank("Boats")
    meeting.close()
    go_online(late)
    late.at("result").shows("Round 1 closed before this answer arrived, so it was not counted")
    slow.at("result").shows("Round 1 closed before you sent your answer")
    meeting.call("POST", "/options/rename", {"name": "Scouts", "to": "Drones"})
    meeting.open()
    late.press("Use it now").send().saved()
    slow.at("first").send().saved().shows(re.compile(r"1\s+Medics"))
    answer = expert.state()["answer"]
    assert (answer["ranking"], answer["reason"]) == (["Drones"], "The road is gone.")


def test_what_the_first_release_left_on_a_phone_is_sent_and_shown(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting)
    answer = {"ranking": ["Medics"], "among": ["Boats", "Medics", "Scouts"]}

    def upgrade(**slots):
        left = {f"lsgdm:{meeting.id}:{expert.id}:{k}": json.dumps(v) for k, v in slots.items()}
        phone.page.evaluate("(left) => void Object.assign(localStorage, left)", left)
        phone.page.reload()

    upgrade(draft={"mode": "ranking", "ranking": [["Scouts"]], "reason": "No road.", "round": 1})
    expect(phone.page.get_by_label("Your reason")).to_have_value("No road.")
    entry = {"id": "a" * 32, "round": 1, "answer": answer, "after": 0}
    upgrade(outbox={"queue": [entry], "missed": None}, draft=None)
    phone.saved()
    assert expert.state()["answer"] == answer
    missed = {"round": 1, "answer": {"ranking": ["Boats"]}, "why": "overtaken"}
    upgrade(outbox={"queue": [], "missed": missed})
    phone.press("Use the one that waited").send().saved()
    assert expert.state()["answer"]["ranking"] == ["Boats"]


def test_leaving_with_no_signal_says_so_and_keeps_the_seats_page(site, meeting, new_page):
    phone, _ = seated(new_page, site, meeting)
    leave = phone.page.get_by_role("link", name="Leave this seat")
    go_offline(phone)
    leave.click()
    phone.shows("You are still in your seat")
    assert_accessible(phone.page)
    phone.press("Close").at("lobby")
    go_online(phone)
    leave.click()
    phone.shows("Leave the seat of Hydrologist?")


def test_with_no_storage_it_warns_against_reloading_and_still_sends(site, meeting, new_page):
    meeting.open()
    phone, expert = seated(new_page, site, meeting, prepare=lambda p: p.add_init_script(NO_STORAGE))
    go_offline(phone)
    phone.rank("Boats").shows("do not close or reload this page")
    go_online(phone)
    phone.saved()
    assert expert.state()["answer"]["ranking"] == ["Boats"]


def test_an_objection_and_trust_say_they_have_not_arrived_until_they_do(site, meeting, new_page):
    colleague = meeting.join("Engineer")
    phone, expert = seated(new_page, site, meeting)
    tick = phone.press("Name colleagues I trust").page.get_by_role("checkbox")
    tick.wait_for()
    go_offline(phone)
    tick.check()
    phone.shows("is not saved yet").press("Done")
    phone.object("The weir is failing.").shows("has not been delivered").press("Close")
    phone.shows("Tell the moderator now")
    assert meeting.record()["meeting"]["objections"] == []
    go_online(phone)
    phone.shows("Delivered.")
    assert len(meeting.record()["meeting"]["objections"]) == 1
    expert.state(lambda state: state["trust"] == {colleague.id: 0.8})


def test_trust_that_is_changed_and_changed_back_on_the_way_is_saved(site, meeting, new_page):
    colleague = meeting.join("Engineer")
    phone, expert = seated(new_page, site, meeting, prepare=block_sockets)
    page, tries = phone.page, []
    tick = phone.press("Name colleagues I trust").page.get_by_role("checkbox")

    def sent(route):
        tries.append(route)
        if len(tries) == 1:
            # After a failure, the state is fetched before the next try.
            fetch = re.compile("/state[?]as=seat&language=en$")
            page.route(fetch, lambda route: (tick.uncheck(), route.continue_()), times=1)
            return route.abort()
        tick.check()
        return route.continue_()

    page.route("**/trust?*", sent)
    tick.check()
    expect(page.get_by_role("dialog")).to_contain_text("Saved.")
    assert expert.state()["trust"] == {colleague.id: 0.8}


def test_objections_queue_up_without_signal_and_a_repeat_arrives_again(site, meeting, new_page):
    phone, _ = seated(new_page, site, meeting)
    page, about = phone.page, phone.page.get_by_role("combobox", name="About")

    def arrived():
        return [(o["text"], o["option"]) for o in meeting.record()["meeting"]["objections"]]

    go_offline(phone)
    phone.press("Safety objection")
    about.select_option("Boats")
    phone.press("Close").press("Safety objection")
    expect(about).to_have_value("Boats")
    phone.press("Close").object("The weir is failing.").press("Close").object("A gas leak.")
    expect(page.locator(".waiting li")).to_have_count(2)
    assert_accessible(page)
    meeting.call("POST", "/options/rename", {"name": "Boats", "to": "Rafts"})
    meeting.call("POST", "/options/withdraw", {"name": "Rafts"})
    page.route("**/objections?*", lambda route: (route.fetch(), route.abort()), times=1)
    go_online(phone)
    phone.shows("Delivered.")
    assert arrived() == [("The weir is failing.", "Rafts"), ("A gas leak.", None)]

    for objection in meeting.state()["objections"]:
        meeting.call("POST", f"/objections/{objection['id']}/note")
    phone.press("Close").press("Safety objection").page.get_by_label("danger").fill("A gas leak.")
    phone.button("Send to the moderator").dblclick()
    phone.shows("Delivered.")
    assert [o["text"] for o in meeting.state()["objections"] if not o["noted"]] == ["A gas leak."]


def test_dissent_can_be_withdrawn_also_without_signal(site, meeting, new_page):
    phone, _ = seated(new_page, site, meeting)
    meeting.decide()
    phone.dissent("Too slow.")
    go_offline(phone)
    phone.press("Reword or withdraw my dissent").press("Withdraw my dissent")
    phone.shows("not withdrawn yet")
    go_online(phone)
    expect(phone.button("I disagree: record my dissent")).to_be_visible()
    assert meeting.record()["meeting"]["dissent"] == []
    assert meeting.state()["counts"]["dissenting"] == 0


def test_a_second_person_on_a_device_never_sends_what_the_first_left(site, meeting, new_page):
    meeting.open()
    phone, first = seated(new_page, site, meeting, prepare=block_sockets)
    page, second = phone.page, meeting.join("Engineer")
    page.route("**/api/**", lambda route: route.abort())
    phone.rank("Boats", reason="The road is gone.").object("The weir.").shows("not been delivered")
    Phone(page.context.new_page()).sit(site, second).at("first")
    page.unroute("**/api/**")
    page.evaluate("dispatchEvent(new Event('online'))")
    phone.shows("Seated as Engineer").at("first")
    expect(page.get_by_label("Your reason")).to_have_value("")
    assert (meeting.state()["answered"], meeting.state()["objections"]) == (0, [])
    phone.sit(site, first).saved()
    [objection] = meeting.state(lambda state: state["objections"])["objections"]
    assert objection["seat"] == first.id
    page.get_by_role("link", name="Not Hydrologist? Leave this seat").click()
    phone.shows("Leave the seat of Hydrologist?")


def test_the_countdown_is_the_servers_whatever_the_phones_clock_says(site, meeting, new_page):
    def wrong_clock(page):
        block_sockets(page)
        page.clock.set_system_time(time.time() + 7200)

    meeting.open(seconds=600)
    phone, _ = seated(new_page, site, meeting, prepare=wrong_clock)
    timer = phone.page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^(9:\d\d|10:0\d) left"))
    phone.page.clock.set_system_time(time.time() - 7200)
    meeting.call("POST", "/rounds/1/extend", {"seconds": 600})
    expect(timer).to_have_text(re.compile(r"^(19:\d\d|20:0\d) left"))


def test_the_task_shows_before_any_socket_or_poll_has_answered(site, meeting, new_page):
    def silence(page):
        page.route_web_socket("**/ws/**", lambda socket: None)
        page.route("**/state?*", lambda route: None)

    meeting.open()
    phone, _ = seated(new_page, site, meeting, prepare=silence)
    phone.at("first").status("Connecting…")


def test_a_newcomer_whose_scripts_are_cut_off_still_gets_in(site, meeting, new_page):
    page = new_page()
    page.route("**/join.js", lambda route: route.abort(), times=1)
    page.route("**/main.js", lambda route: route.abort())
    page.goto(f"{site.url}/j/{meeting.code}")
    assert page.locator(".late").is_hidden()
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    page.get_by_role("link", name="Reload the page").click()
    page.get_by_label("Your name").fill("Hydrologist")
    with page.expect_response("**/api/join"):
        phone = Phone(page).press("Join")
    page.wait_for_event("requestfailed")
    page.unroute("**/main.js")
    phone.at("lobby")
