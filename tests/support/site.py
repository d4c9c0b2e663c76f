"""The product as an operator runs it: `lsgdm serve` and `lsgdm worker` as real processes."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import httpx

from tests.support.clients import Moderator
from tests.support.services import Service, eventually, free_port

ROOT = Path(__file__).resolve().parents[2]
LSGDM = [sys.executable, str(ROOT / "manage.py")]
NOT_INHERITED = ("LSGDM_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PYTHONDONTWRITEBYTECODE")


class Process(Service):
    def __init__(self, site, *arguments):
        self.site, self.arguments = site, arguments

    def start(self):
        with self.site.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.site.command, *self.arguments],
                env=self.site.environment,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        return self


class Web(Process):
    def __init__(self, site, *options):
        port = free_port()
        super().__init__(site, "serve", "--port", str(port), *options)
        self.url = f"http://127.0.0.1:{port}"

    def start(self):
        super().start()
        with httpx.Client(verify=False, trust_env=False) as client:

            def ready():
                assert self.process.poll() is None, self.site.output()
                return client.get(f"{self.url}/healthz").is_success

            eventually(ready, 90, ignoring=[httpx.TransportError])
        return self


class Site:
    """One installation. `environment` adds to its settings, such as DATABASE_URL and REDIS_URL."""

    def __init__(self, folder, command=LSGDM, **environment):
        self.folder, self.command = Path(folder), command
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / "output.log"
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)
        }
        self.environment = {**inherited, "LSGDM_DATA_DIR": str(self.folder / "data"), **environment}
        self.webs, self.workers = [], []
        self.token = cache(lambda name: self.run("token", name).stdout.strip())

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.webs + self.workers:
            process.stop()

    @property
    def url(self):
        return self.webs[0].url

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
