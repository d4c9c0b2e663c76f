"""Past its capacity the server serves by rank, turns the rest away, and forgets the gone."""

import asyncio
import gc
import json
import signal
import threading
import weakref
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest


class Request:
    """One request to the handler itself, with no network in between."""

    def __init__(self, handler, method, path, body=None, **headers):
        fields = {"host": "localhost", **{k.replace("_", "-"): v for k, v in headers.items()}}
        scope = {"type": "http", "method": method, "path": path, "query_string": b""}
        scope["headers"] = [(name.encode(), value.encode()) for name, value in fields.items()]
        self.incoming, self.sent = asyncio.Queue(), []
        self.incoming.put_nowait({"type": "http.request", "body": json.dumps(body).encode()})
        self.task = asyncio.create_task(handler(scope, self.incoming.get, self.send))

    async def send(self, message):
        self.sent.append(message)

    async def reply(self):
        await self.task
        headers = {name.decode(): value.decode() for name, value in self.sent[0]["headers"]}
        return self.sent[0]["status"], headers, self.sent[1]["body"].decode()


async def all_that_can_has_run():
    for _ in range(10):
        await asyncio.sleep(0)


def run(coroutine):
    """In a thread, since the browser's tests leave a loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


@pytest.fixture
def handler(django_inside):
    """With no place free, as when it has more to do than it can."""
    from decisions.live.turns import Gate
    from lsgdm_site.serving.http import PooledHandler

    handler = PooledHandler()
    handler.passes = Gate(0)
    return handler


def one_of_each(handler, meeting, expert):
    """The last to come is the first to be served."""
    seat, api = {"authorization": f"Bearer {expert.token}"}, f"/api{meeting.prefix}"
    answer, objection = {"ranking": ["Boats"]}, {"text": "The weir."}
    return [
        Request(handler, "GET", f"/j/{meeting.code}", accept_language="es"),
        Request(handler, "POST", "/api/join", {"code": meeting.code, "name": "Latecomer"}),
        Request(handler, "GET", f"{api}/state", **seat),
        Request(handler, "PUT", f"{api}/rounds/1/answer", answer, **seat),
        Request(handler, "POST", f"{api}/objections", objection, **seat),
        Request(handler, "GET", f"{api}/log", authorization=f"Bearer {meeting.token}"),
    ]


def test_the_moderator_goes_first_then_safety_answers_seats_and_newcomers(handler, meeting):
    from decisions.access import Credentials, moderator_of

    expert, served, leave = meeting.join(), [], handler.passes.leave
    meeting.open()
    assert moderator_of(Credentials(meeting.token, {}))

    async def play():
        requests = one_of_each(handler, meeting, expert)
        await all_that_can_has_run()
        for request in reversed(requests):
            # The one place stays with each request, for as long as that needs it.
            handler.passes.leave = lambda: None
            leave()
            await all_that_can_has_run()
            waiting = sum(map(len, handler.passes._queues[1::2]))
            while not request.task.done():
                assert sum(map(len, handler.passes._queues[1::2])) == waiting
                if any(handler.passes._queues[::2]):
                    leave()
                await asyncio.wait([request.task], timeout=0.01)
            served.append((waiting, (await request.reply())[0]))

    run(asyncio.wait_for(play(), 60))
    assert served == [(waiting, 200) for waiting in (5, 4, 3, 2, 1, 0)]


def test_a_close_does_not_overtake_an_answer_that_is_waiting(handler, meeting):
    from decisions.access import Credentials, moderator_of

    first, second = meeting.seat(2)
    meeting.open()
    first.rank("Boats")
    assert moderator_of(Credentials(meeting.token, {}))
    path = f"/api{meeting.prefix}/rounds/1"

    async def play():
        seat, chair = ({"authorization": f"Bearer {who.token}"} for who in (second, meeting))
        answer = Request(handler, "PUT", f"{path}/answer", {"ranking": ["Boats"]}, **seat)
        await all_that_can_has_run()
        close = Request(handler, "POST", f"{path}/close", **chair)
        # Places for the moderator alone.
        handler.passes.kept = 1
        handler.passes.leave()
        await asyncio.wait([close.task], timeout=0.5)
        handler.passes.leave()
        return [(await request.reply())[0] for request in (answer, close)]

    assert run(play()) == [200, 200]


def test_nor_those_whose_connections_have_not_been_taken_in(site, meeting):
    people = [{"name": f"Simulated expert {number}"} for number in range(600)]
    tickets, address = meeting.call("POST", "/seats", {"people": people}), urlsplit(site.url)
    meeting.open()
    path, body = f"/api{meeting.prefix}/rounds/1", '{"ranking": ["Boats"]}'

    def send(token, method, to, connection=None):
        connection = connection or HTTPConnection(address.hostname, address.port, timeout=60)
        connection.request(method, to, body, {"Authorization": f"Bearer {token}"})
        return connection

    chair = send(meeting.token, "GET", f"/api{meeting.prefix}/state")
    chair.getresponse().read()
    # Meanwhile the system holds them all.
    site.webs[0].process.send_signal(signal.SIGSTOP)
    try:
        sent = [send(ticket["token"], "PUT", f"{path}/answer") for ticket in tickets]
        sent.append(send(meeting.token, "POST", f"{path}/close", chair))
    finally:
        site.webs[0].process.send_signal(signal.SIGCONT)
    statuses = Counter(connection.getresponse().status for connection in sent)
    for connection in sent:
        connection.close()
    assert statuses == {200: len(sent)}


def test_nor_does_a_timer_where_the_answer_came_in_time(meeting, django_inside):
    from django.db import transaction
    from django.utils import timezone

    from decisions.actions import timers
    from decisions.live import unsaved
    from decisions.models import Round

    experts = meeting.seat(2)
    meeting.open()
    for expert in experts:
        expert.rank("Boats")
    rounds = Round.objects.filter(meeting=meeting.id)

    def swept():
        timers.close_due_rounds(unsaved.any_before)
        return rounds.get().status

    def play():
        # Uncommitted, so that the server's own sweep sees nothing.
        with transaction.atomic():
            with unsaved.answer(meeting.id):
                rounds.update(deadline=(now := timezone.now()), watched_at=now)
                held = swept()
            with unsaved.answer(meeting.id):
                outcome = held, swept()
            transaction.set_rollback(True)
        return outcome

    assert run(asyncio.to_thread(play)) == ("open", "computing")


@pytest.mark.parametrize("limit", ["time", "length"])
def test_whoever_is_turned_away_is_told_when_to_return(handler, meeting, monkeypatch, limit):
    from decisions.live import turns

    if limit == "time":
        monkeypatch.setattr(turns, "PATIENCE", dict.fromkeys(turns.Rank, 0))
    else:
        monkeypatch.setattr(turns, "LONGEST_QUEUE", 0)

    async def play(expert):
        return [await request.reply() for request in one_of_each(handler, meeting, expert)]

    (status, headers, page), *calls = run(play(meeting.join()))
    assert (status, headers["Refresh"]) == (503, headers["Retry-After"])
    assert ('lang="es"' in page, "/static/" in page) == (True, False)
    for status, headers, body in calls:
        assert (status, json.loads(body)["busy"], int(headers["Retry-After"]) > 0) == (
            503,
            True,
            True,
        )
    assert meeting.state()["counts"]["seats"] == 1
    assert not any(handler.passes._queues)


def test_of_those_who_have_gone_only_answers_and_objections_are_seen_to(handler, meeting):
    expert = meeting.join()
    meeting.open()

    async def play():
        requests = one_of_each(handler, meeting, expert)
        await all_that_can_has_run()
        for request in requests:
            request.incoming.put_nowait({"type": "http.disconnect"})
        await all_that_can_has_run()
        handler.passes.leave()
        await asyncio.gather(*(request.task for request in requests))
        return [bool(request.sent) for request in requests]

    assert run(play()) == [False, False, False, True, True, False]
    state = meeting.state()
    assert (state["counts"]["seats"], state["answered"], len(state["objections"])) == (1, 1, 1)
    assert handler.passes.free == 1


def test_a_crowd_never_takes_the_last_threads_and_a_place_is_never_lost(django_inside):
    from decisions.live.turns import Gate, Rank

    async def play():
        gate = Gate(2, kept=1)
        first, second, third = (asyncio.create_task(gate.enter(Rank.ANSWER)) for _ in range(3))
        await all_that_can_has_run()
        assert (first.done(), second.done()) == (True, False)
        await gate.enter(Rank.SAFETY)
        gate.leave()
        gate.leave()
        # It has been given the place, and goes before it can take it.
        second.cancel()
        await third
        assert gate.free == 1

    run(asyncio.wait_for(play(), 10))


def test_no_request_is_left_for_the_garbage_collector(handler, meeting):
    from decisions.live.turns import Gate

    expert, made, request_class = meeting.join(), weakref.WeakSet(), handler.request_class
    meeting.open()
    handler.passes = Gate(10)
    handler.request_class = lambda *given: made.add(one := request_class(*given)) or one

    async def play():
        return [(await each.reply())[0] for each in one_of_each(handler, meeting, expert)]

    # Compiling a template, the first time, does leave cycles.
    run(play())
    made.clear()
    gc.disable()
    try:
        assert (run(play()), list(made)) == ([200] * 6, [])
    finally:
        gc.enable()


def test_a_batch_is_bounded_and_leaves_out_what_was_withdrawn(django_inside):
    from decisions.live.threads import READERS, Batcher
    from decisions.live.turns import Busy

    done, lock = [], threading.Lock()

    def work(key, items):
        with lock:
            done.append((key, items))
        return items

    async def play():
        batcher = Batcher(READERS, work, gather=0, most=3)
        kept, withdrawn, last, refused = (batcher.submit(number, "a") for number in range(4))
        withdrawn.cancel()
        assert isinstance(refused.exception(), Busy)
        assert await asyncio.gather(kept, last, batcher.submit(9, "b")) == [0, 2, 9]

    run(play())
    assert sorted(done) == [("a", [0, 2]), ("b", [9])]


def test_every_lane_names_a_route(django_inside):
    from lsgdm_site.serving import lanes
    from tests.support.routes import all_routes

    paths = (route.path.replace("{number}", "1") for route in all_routes())
    assert lanes.LANES.keys() <= {r.view_name for r in map(lanes.route_of, paths) if r}
