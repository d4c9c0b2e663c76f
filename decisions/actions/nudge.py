"""Telling every web process that a meeting changed.

A nudge carries nothing but the meeting's id. Hubs read the change from the database, and also
look there by themselves, so a lost nudge costs a moment and nothing else.
"""

import asyncio
import logging
import threading

from channels.layers import get_channel_layer

GROUP = "meetings"

logger = logging.getLogger(__name__)
_loop: asyncio.AbstractEventLoop | None = None
_starting = threading.Lock()
_unsent: set[str] = set()


def publish_on(loop: asyncio.AbstractEventLoop) -> None:
    """The in-memory layer is not thread-safe, so a web process publishes on its hub's loop."""
    global _loop
    _loop = loop


def nudge(meeting_id: str) -> None:
    """Return at once, whatever state Redis is in."""
    global _loop
    with _starting:
        if _loop is None or _loop.is_closed():
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="nudges", daemon=True).start()
        if meeting_id in _unsent:
            return
        _unsent.add(meeting_id)
    asyncio.run_coroutine_threadsafe(_publish(meeting_id), _loop)


async def _publish(meeting_id: str) -> None:
    _unsent.discard(meeting_id)
    try:
        async with asyncio.timeout(2):
            await get_channel_layer().group_send(GROUP, {"type": "changed", "meeting": meeting_id})
    except Exception as error:
        logger.debug("A nudge was not sent: %r", error)
