"""The two set-ups, started for real, and the memory that they take."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

import psutil

from tests.support.services import Postgres, Redis
from tests.support.site import Site

SETUPS = ("embedded", "scaled")


@dataclass
class Setup:
    site: Site
    peer_database: str
    """An empty database of the same kind, for the textbook app."""
    services: list[Any] = field(default_factory=list)

    def _processes(self) -> list[psutil.Process]:
        """Redis and PostgreSQL too."""
        parts = [*self.site.webs, *self.site.workers, *self.services]
        roots = [psutil.Process(part.process.pid) for part in parts]
        return [each for root in roots for each in (root, *root.children(recursive=True))]

    def megabytes(self) -> float:
        """With shared pages counted once."""
        return float(sum(process.memory_full_info().pss for process in self._processes()) / 1e6)

    def resident_megabytes(self) -> float:
        """Quick enough to be sampled. Shared pages, such as PostgreSQL's buffers, count once."""
        own, shared = 0, defaultdict[str, int](int)
        for process in self._processes():
            memory, program = process.memory_info(), process.exe()
            own += memory.rss - memory.shared
            shared[program] = max(shared[program], memory.shared)
        return (own + sum(shared.values())) / 1e6

    def processor_seconds(self) -> float:
        """With that of children which have ended."""
        return float(sum(sum(process.cpu_times()[:4]) for process in self._processes()))


@contextmanager
def running(name: str) -> Iterator[Setup]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        if name == "embedded":
            setup = Setup(stack.enter_context(Site(folder)), f"sqlite:///{folder}/peer.sqlite3")
        else:
            postgres, redis = Postgres().start(), Redis().start()
            stack.callback(postgres.remove)
            stack.callback(redis.stop)
            site = Site(folder, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
            setup = Setup(stack.enter_context(site), postgres.new_database(), [postgres, redis])
            site.work()
        setup.site.serve()
        yield setup
