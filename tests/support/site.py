"""The product as an operator runs it: `lsgdm serve` and `lsgdm worker` as real processes."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path

import httpx

from decisions.method.limits import TRUST_STATEMENTS
from tests.support.clients import Moderator
from tests.support.services import Service, eventually, free_port

ROOT = Path(__file__).resolve().parents[2]
LSGDM = [sys.executable, str(ROOT / "manage.py")]
NOT_INHERITED = ("LSGDM_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PYTHONDONTWRITEBYTECODE")


class Process(Service):
    def __init__(self, site, *arguments):
        self.site, self.arguments = site, arguments

    def launch(self):
        with self.site.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.site.command, *self.arguments],
                env=self.site.environment,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        return self

    def wait_until_ready(self):
        """A worker has no address of its own to ask."""

    def start(self):
        self.launch().wait_until_ready()
        return self


class Web(Process):
    def __init__(self, site, *options):
        self.port = free_port()
        super().__init__(site, "serve", "--port", str(self.port), *options)
        self.url = f"http://127.0.0.1:{self.port}"

    def wait_until_ready(self, check="healthz"):
        with httpx.Client(verify=False, trust_env=False) as client:

            def ready():
                assert self.alive, self.site.output()
                return client.get(f"{self.url}/{check}").is_success

            eventually(ready, 90, ignoring=[httpx.TransportError])


class Site:
    """One installation. `environment` adds to its settings, such as DATABASE_URL and REDIS_URL."""

    def __init__(self, folder, command=LSGDM, **environment):
        self.folder, self.command = Path(folder), command
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log, self.data = self.folder / "output.log", self.folder / "data"
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)
        }
        self.environment = {**inherited, "LSGDM_DATA_DIR": str(self.data), **environment}
        self.webs, self.workers = [], []
        self.token = cache(lambda name: self.run("token", name).stdout.strip())

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.stop()

    @property
    def url(self):
        return self.webs[0].url

    @property
    def processes(self):
        return self.webs + self.workers

    def start(self, webs, workers):
        """All at the same moment, as after a power cut."""
        self.webs += [Web(self).launch() for _ in range(webs)]
        for _ in range(workers):
            self.work()
        for web in self.webs:
            web.wait_until_ready("readyz")

    def serve(self, *options):
        self.webs.append(Web(self, *options))
        return self.webs[-1].start()

    def work(self):
        self.workers.append(Process(self, "worker"))
        return self.workers[-1].start()

    def run(self, *arguments, check=True):
        done = subprocess.run(
            [*self.command, *arguments], env=self.environment, capture_output=True, text=True
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def output(self):
        """All that its processes have printed."""
        return self.log.read_text()

    def moderator(self, name="owner"):
        return Moderator(self.url, self.token(name))

    def overfill_trust(self, expert, over=True):
        """Past the limit for a round, which then fails. It would take 2000 seats by the API."""
        trust = json.dumps(dict.fromkeys(range(TRUST_STATEMENTS + 1 if over else 0), 1))
        self.sql("UPDATE decisions_seat SET trust = ? WHERE id = ?", trust, expert.id)

    def forget_guesses(self):
        """Other tests of a shared server may have used up the allowance of wrong codes."""
        self.sql("DELETE FROM decisions_failure")

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.data / "meetings.sqlite3", timeout=30)) as base, base:
            return base.execute(statement, values).fetchall()
