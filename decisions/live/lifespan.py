"""What a web process does by itself: listening for nudges, and the sweep."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import Error as DatabaseError

from decisions.actions import chunks, deleting, jobs, outbox, presence, reminders, timers, upkeep
from decisions.actions.broker import courier
from decisions.actions.nudge import publish_on
from decisions.errors import NotFound
from decisions.live import unsaved
from decisions.live.hub import hub
from decisions.live.threads import in_thread

TICK = 0.5
# A database that takes longer than this over a trifle is as good as gone.
PATIENCE = 4.0

logger = logging.getLogger(__name__)
_SWEEPER = ThreadPoolExecutor(1, "sweep")
_WATCHER = ThreadPoolExecutor(1, "watch")


def sweep() -> None:
    """Deadlines and pending work live in the database, so any process can see to them."""
    timers.keep_time()
    timers.close_due_rounds(unsaved.any_before)
    jobs.sweep_jobs()
    chunks.sweep_chunks()
    deleting.tidy_memory()
    presence.expire_presence()
    reminders.queue_due()
    outbox.call_worker()


async def _every_tick(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(TICK)
        try:
            await work()
        except DatabaseError as error:
            hub.database_failed(error)
        except NotFound:
            continue  # A meeting was deleted under it.
        except Exception:
            logger.exception("Background work failed")


async def _watch_database() -> None:
    """Notice one that hangs, and go on reporting one that failed until it takes a write again."""
    failing = "database" in hub.problems
    probe = asyncio.ensure_future(in_thread(_WATCHER, upkeep.probe_database, failing))
    await asyncio.wait([probe], timeout=TICK if failing else PATIENCE)
    while not probe.done():
        hub.database_failed("it does not answer")
        await asyncio.wait([probe], timeout=TICK)
    probe.result()


async def _sweep() -> None:
    await in_thread(_SWEEPER, sweep)


async def _report() -> None:
    hub.report()


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    publish_on(asyncio.get_running_loop())
    courier.start()
    chores = hub.catch_up, hub.write_presence, hub.collect_garbage, _watch_database, _sweep, _report
    tasks = [asyncio.create_task(job) for job in (hub.listen(), *map(_every_tick, chores))]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    await send({"type": "lifespan.shutdown.complete"})
