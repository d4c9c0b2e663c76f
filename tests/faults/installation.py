"""A set-up of real processes, and the ways to break it."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import psycopg
import redis

from tests.faults.network import Background, Balancer
from tests.support.services import Postgres, Redis, eventually, program
from tests.support.site import Site

RIGGED = [sys.executable, str(Path(__file__).with_name("rigged.py"))]


class Installation(ExitStack):
    """Scaled, it has two web processes and two workers."""

    def __init__(self, folder, scaled):
        super().__init__()
        self.folder, self.scaled = Path(folder), scaled
        self.cues = self.folder / "cues"
        self.cues.mkdir(parents=True)

    def start(self):
        parts = {"FAULT_CUES": str(self.cues)}
        if self.scaled:
            self.postgres, self.redis = Postgres(), Redis()
            self.callback(self.postgres.remove)
            self.callback(self.redis.stop)
            parts["DATABASE_URL"] = self.postgres.start().new_database()
            parts["REDIS_URL"] = self.redis.start().url
        self.site = self.enter_context(Site(self.folder, RIGGED, **parts))
        self.site.start(webs=1 + self.scaled, workers=2 * self.scaled)
        self.background = self.enter_context(closing(Background()))
        ports = [web.port for web in self.site.webs]
        self.balancer = self.enter_context(closing(Balancer(self.background, ports)))
        return self

    def revive(self):
        """What a supervisor does: start whatever has died, and no more."""
        if self.scaled:
            for service in (self.postgres, self.redis):
                if not service.alive:
                    service.start()
        started = [part.launch() for part in self.site.processes if not part.alive]
        for part in started:
            part.wait_until_ready()
        if set(started) & set(self.site.workers):
            self.site.webs[0].wait_until_ready("readyz")

    @contextmanager
    def cue(self, name):
        (self.cues / name).touch()
        try:
            yield
        finally:
            for cue in (name, "holder", "repeated"):
                (self.cues / cue).unlink(missing_ok=True)

    def holder(self):
        """The process that has claimed the round's job, once one has."""
        pid = int(eventually((self.cues / "holder").read_text, ignoring=[FileNotFoundError]))
        return next(part for part in self.site.processes if part.process.pid == pid)

    def webs_are_subscribed(self):
        with redis.Redis.from_url(self.redis.url) as client:
            [(_, listeners)] = client.pubsub_numsub("lsgdm__group__meetings")
        return listeners == len(self.site.webs)

    def connect(self):
        if self.scaled:
            return closing(psycopg.connect(self.site.environment["DATABASE_URL"]))
        return closing(sqlite3.connect(self.site.data / "meetings.sqlite3", timeout=30))

    @contextmanager
    def commits_held_up(self):
        """Answers reach the server and wait there, as behind a slow disk."""
        with self.connect() as database:
            lock = "LOCK decisions_answer IN SHARE MODE" if self.scaled else "BEGIN IMMEDIATE"
            database.execute(lock)
            yield

    def database_processes(self):
        if not self.scaled:
            return [self.site.webs[0].process.pid]
        with self.connect() as database:
            children = database.execute("SELECT pid FROM pg_stat_activity").fetchall()
        return [self.postgres.process.pid, *(pid for (pid,) in children)]

    @contextmanager
    def disk_full(self):
        """No write to any file succeeds, for those processes alone. It needs no privilege."""
        pids = self.database_processes()
        owner = self.postgres.owner if self.scaled else {}

        def limit(size):
            for pid in pids:
                command = [program("prlimit"), f"--pid={pid}", f"--fsize={size}:"]
                subprocess.run(command, capture_output=True, **owner)

        limit(0)
        try:
            yield
        finally:
            if self.scaled:
                # PostgreSQL stops itself once it cannot write its log.
                self.postgres.stop()
            else:
                limit("unlimited")


@contextmanager
def frozen(*pids):
    def send(number):
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    send(signal.SIGSTOP)
    try:
        yield
    finally:
        send(signal.SIGCONT)
