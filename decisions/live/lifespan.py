"""What a web process does by itself: listening for nudges, and the sweep."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import Error as DatabaseError

from decisions.actions import jobs, presence, rounds
from decisions.actions.nudge import publish_on
from decisions.errors import NotFound
from decisions.live.hub import hub
from decisions.live.threads import in_thread

TICK = 0.5

logger = logging.getLogger(__name__)
_SWEEPER = ThreadPoolExecutor(1, "sweep")


def sweep() -> None:
    """Deadlines and pending work live in the database, so any process can see to them."""
    rounds.close_due_rounds()
    jobs.sweep_jobs()
    presence.expire_presence()


async def _every_tick(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(TICK)
        try:
            await work()
        except DatabaseError as error:
            if "database" not in hub.problems:
                logger.warning("The database cannot be used: %s", error)
            hub.database_failed()
        except NotFound:
            continue  # A meeting was deleted under it.
        except Exception:
            logger.exception("Background work failed")


async def _report() -> None:
    hub.report()


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    publish_on(asyncio.get_running_loop())
    chores = (hub.catch_up, hub.write_presence, _report, lambda: in_thread(_SWEEPER, sweep))
    tasks = [asyncio.create_task(job) for job in (hub.listen(), *map(_every_tick, chores))]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    await send({"type": "lifespan.shutdown.complete"})
