"""Each fault opens a round and breaks something during it. It asserts that the blow landed.

Whatever it leaves dead is then started again, and the round must finish with nobody's help.
"""

import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

from redis import Redis

from tests.faults.installation import frozen
from tests.faults.meeting import EXPERTS, PACE, TIMER, holds
from tests.support.services import eventually


def _burst(room, chance, **how):
    """Open a round, and return while its answers are arriving."""
    room.open(**how)
    room.wait_for_answers(chance.randint(1, EXPERTS // 3))


def _outage(room, chance, problem):
    room.console_says(problem)
    time.sleep(chance.uniform(0, room.longest_outage))


def _outlast_the_timer(room, chance):
    """The answers that were on their way arrive meanwhile, or are lost with their connections."""
    balancer = room.installation.balancer
    chance.choice([balancer.release, balancer.cut])()
    time.sleep(TIMER + 1.5 + chance.uniform(0, room.longest_outage))
    assert len(room.acknowledged()) < EXPERTS, "everyone had answered already"


def _kill_webs(room, how=signal.SIGKILL):
    for web in room.site.webs:
        web.process.send_signal(how)
    for web in room.site.webs:
        web.process.wait(30)
    room.console_says("offline")


def web_killed_holding_answers(room, chance):
    """It has received them, and its commit has not gone through."""
    room.open(close_when_complete=True)
    with room.installation.commits_held_up():
        room.wait_until_all_are_sent()
        time.sleep(0.3)
        _kill_webs(room)


def web_killed_mid_burst(room, chance):
    """Some answers are committed, and their acknowledgements die with it."""
    _burst(room, chance, close_when_complete=True)
    chance.choice(room.site.webs).stop()


def web_stopped_mid_burst(room, chance):
    _burst(room, chance, close_when_complete=True)
    _kill_webs(room, chance.choice([signal.SIGTERM, signal.SIGINT]))
    assert [web.process.returncode for web in room.site.webs] == [0] * len(room.site.webs)


def web_down_past_deadline(room, chance):
    room.open_timed()
    _kill_webs(room, chance.choice([signal.SIGKILL, signal.SIGTERM]))
    _outlast_the_timer(room, chance)


def web_frozen_past_deadline(room, chance):
    """As when a laptop sleeps: nothing restarts, and the clock has jumped."""
    room.open_timed()
    with frozen(*(web.process.pid for web in room.site.webs)):
        _outlast_the_timer(room, chance)


def worker_killed_mid_task(room, chance):
    """Every worker, so that the console has something to say."""
    with room.installation.cue("hold"):
        room.open(close_when_complete=True)
        room.installation.holder().stop()
        for worker in room.site.workers:
            worker.stop()
    room.console_says("no worker" if room.site.workers else "offline")


def worker_frozen_mid_task(room, chance):
    """The other takes the job over. Then the first wakes, and finishes it too."""
    with room.installation.cue("hold"):
        room.open(close_when_complete=True)
        with frozen(room.installation.holder().process.pid):
            assert holds(room.finished, 20), "the other worker did not take the job over"


def task_delivered_twice(room, chance):
    with room.installation.cue("twice"):
        room.open(close_when_complete=True)
        eventually((room.installation.cues / "repeated").exists)


def computation_fails(room, chance):
    with room.installation.cue("fail"):
        room.open(close_when_complete=True)
        room.console_says("failed")
    job = room.consoles[0].state["job"]
    assert "ZeroDivisionError" in job["error"]
    room.call("POST", f"/jobs/{job['id']}/retry")


def files_crowd_the_workers(room, chance):
    """More are asked for than the workers have threads, and each takes as long as the round."""
    with room.installation.cue("slow-files"):
        jobs = [room.call("POST", "/exports", {"format": "rankings.toc"}) for _ in range(13)]
        room.open(close_when_complete=True)
        assert holds(room.finished, 15), "the round waited behind files"
    for job in jobs:
        room.meeting.output(job)


def redis_down(room, chance):
    """Answers are saved and the round closes without it."""
    _burst(room, chance)
    room.installation.redis.stop()
    room.wait_for_answers()
    room.close()
    _outage(room, chance, "broker")


def redis_refuses_writes(room, chance):
    """As when it is out of memory."""
    with Redis.from_url(room.installation.redis.url) as client:
        client.config_set("maxmemory", 1)
        try:
            room.open(close_when_complete=True)
            _outage(room, chance, "broker")
        finally:
            client.config_set("maxmemory", 0)


def redis_hangs(room, chance):
    """A send is kept from even timing out, so a close that waited for one would never return."""
    with frozen(room.installation.redis.process.pid):
        _outage(room, chance, "broker")
        with room.installation.cue("endless-send"):
            room.open()
            room.wait_for_answers()
            room.close()


def postgres_restarted(room, chance):
    _burst(room, chance, close_when_complete=True)
    room.installation.postgres.stop(chance.choice([signal.SIGQUIT, signal.SIGINT]))
    for path in ("/healthz", f"/j/{room.meeting.code}", f"/api{room.meeting.prefix}/state"):
        reply = room.meeting.http.get(room.site.url + path)
        assert (reply.status_code, "database" in reply.text) == (503, True), f"{path} is unclear"
    _outage(room, chance, "database")


def postgres_restarted_mid_task(room, chance):
    with room.installation.cue("hold"):
        room.open(close_when_complete=True)
        room.installation.holder()
        room.installation.postgres.stop()
    _outage(room, chance, "database")


def postgres_hangs(room, chance):
    pids = room.installation.database_processes()
    _burst(room, chance, close_when_complete=True)
    with frozen(*pids):
        _outage(room, chance, "database")


def postgres_down_past_deadline(room, chance):
    room.open_timed()
    room.installation.postgres.stop(chance.choice([signal.SIGQUIT, signal.SIGINT]))
    _outlast_the_timer(room, chance)


def postgres_hangs_past_deadline(room, chance):
    room.open_timed()
    with frozen(*room.installation.database_processes()):
        _outlast_the_timer(room, chance)


def disk_full(room, chance):
    _burst(room, chance, close_when_complete=True)
    with room.installation.disk_full():
        _outage(room, chance, "database")


def disk_full_mid_task(room, chance):
    with room.installation.cue("hold"):
        room.open(close_when_complete=True)
        room.installation.holder()
        with room.installation.disk_full():
            (room.installation.cues / "hold").unlink()
            _outage(room, chance, "database")
            assert not holds(room.finished, 0), "the result was written after all"


def disk_full_past_deadline(room, chance):
    room.open_timed()
    with room.installation.disk_full():
        _outlast_the_timer(room, chance)


def no_room_for_the_result(room, chance):
    """Small writes go through. However long this lasts, it must not use up the job's attempts."""
    with room.installation.cue("no-room"), room.installation.connect() as database:
        room.open(close_when_complete=True)
        _outage(room, chance, "database")
        refunded = "SELECT 1 FROM decisions_job WHERE problem IS NOT NULL AND attempts = 0"
        assert holds(lambda: database.execute(refunded).fetchall(), 10), "the attempt was counted"


def two_moderators_close_at_once(room, chance):
    deputy = room.site.token("deputy")
    room.meeting.request("POST", "/deputies", {"name": "deputy"})
    closers = [room.moderator_at(room.site.webs[0]), room.moderator_at(room.site.webs[-1], deputy)]
    room.open()
    room.wait_for_answers()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda by: by.call("POST", f"/rounds/{room.number}/close"), closers * 2))


def answers_race_the_close(room, chance):
    """Answers and the close wait for the same lock, and get it in no set order."""
    room.open()
    held = room.installation.commits_held_up() if chance.random() < 0.5 else nullcontext()
    with ThreadPoolExecutor() as pool:
        room.wait_for_answers(1)
        with held:
            pool.submit(room.close)
            time.sleep(chance.uniform(0, PACE / 2))


def client_stops_reading(room, chance):
    """Everyone else carries on, and it is not sent all that it missed once it reads again."""
    web, changes = room.site.webs[0], 40
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.connect(("127.0.0.1", web.port))
    with room.moderator_at(web).socket(sock=narrow, max_queue=1, ping_interval=None) as stalled:
        room.open()
        for _ in range(changes):
            room.call("POST", f"/rounds/{room.number}/extend", {"seconds": 600})
            revision = room.call("GET", "/state")["revision"]
            eventually(lambda at=revision: room.consoles[0].state["revision"] >= at)
        room.wait_for_answers()
        room.close()
        assert holds(room.finished, 15), "the room waited for a client that was not reading"
        stalled.state(lambda state: state["round"]["status"] == "closed" and state["firmness"])
        assert len(stalled.heard) < changes, "its buffers never filled, or the server kept it all"


def everyone_reconnects(room, chance):
    _burst(room, chance, close_when_complete=True)
    room.installation.balancer.cut()


EMBEDDED = [
    web_killed_holding_answers,
    web_killed_mid_burst,
    web_stopped_mid_burst,
    web_down_past_deadline,
    web_frozen_past_deadline,
    worker_killed_mid_task,
    task_delivered_twice,
    computation_fails,
    files_crowd_the_workers,
    disk_full,
    disk_full_mid_task,
    disk_full_past_deadline,
    no_room_for_the_result,
    two_moderators_close_at_once,
    answers_race_the_close,
    client_stops_reading,
    everyone_reconnects,
]
SCALED = [
    *EMBEDDED,
    worker_frozen_mid_task,
    redis_down,
    redis_hangs,
    redis_refuses_writes,
    postgres_restarted,
    postgres_restarted_mid_task,
    postgres_hangs,
    postgres_down_past_deadline,
    postgres_hangs_past_deadline,
]
FAULTS = {"embedded": EMBEDDED, "scaled": SCALED}
