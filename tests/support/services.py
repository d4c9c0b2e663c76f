"""Real Redis and PostgreSQL servers on loopback, for tests to start, stop and restart."""

import contextlib
import glob
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=30, ignoring=()):
    """The first true value of `check()`."""
    deadline = time.monotonic() + seconds
    while True:
        with contextlib.suppress(*ignoring):
            if value := check():
                return value
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.03)


def program(name, *folders):
    path = os.pathsep.join([*folders, os.environ["PATH"]])
    found = shutil.which(name, path=path)
    assert found, f"the tests need {name}; README.md says how to install it"
    return found


class Service:
    process = None

    @property
    def alive(self):
        return self.process is not None and self.process.poll() is None

    def stop(self, how=signal.SIGKILL):
        if self.alive:
            self.process.send_signal(how)
            self.process.wait(30)


class Redis(Service):
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self, *more):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", "", *more]
        self.process = subprocess.Popen(
            [program("redis-server"), *options], stdout=subprocess.DEVNULL
        )
        with redis.Redis.from_url(self.url) as client:
            eventually(client.ping, ignoring=[redis.ConnectionError])
        return self


class Postgres(Service):
    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="lsgdm-postgres-"))
        self.databases = 0
        # PostgreSQL refuses to run as root.
        self.owner = {"user": "nobody", "cwd": "/"} if os.geteuid() == 0 else {}
        if self.owner:
            shutil.chown(self.folder, "nobody")
        self.bin = sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)
        options = ["-D", self.folder, "-U", "lsgdm", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(
            [program("initdb", *self.bin), *options], check=True, capture_output=True, **self.owner
        )

    def url(self, database="postgres"):
        return f"postgres://lsgdm@127.0.0.1:{self.port}/{database}"

    def start(self):
        options = ["-D", self.folder, "-p", str(self.port), "-h", "127.0.0.1", "-k", ""]
        self.process = subprocess.Popen(
            [program("postgres", *self.bin), *options], stderr=subprocess.DEVNULL, **self.owner
        )
        eventually(lambda: psycopg.connect(self.url()), ignoring=[psycopg.OperationalError]).close()
        return self

    def stop(self, how=signal.SIGQUIT):
        """SIGQUIT is PostgreSQL's crash: it recovers from its log on the next start."""
        super().stop(how)

    def new_database(self):
        self.databases += 1
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE meetings{self.databases}")
        return self.url(f"meetings{self.databases}")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)
