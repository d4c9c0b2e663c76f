"""The drill with its simulated experts, for pictures of any page."""

import asyncio
import threading
from contextlib import contextmanager

from decisions.simulation import drill
from lsgdm_site.rehearsal import rehearse


@contextmanager
def running_drill(site, pace):
    """Gives the meeting and how many are simulated. They leave once it has been decided."""
    meeting = site.moderator("chair").create(
        drill.TITLE,
        list(drill.OPTIONS),
        descriptions=drill.OPTIONS,
        briefing=drill.BRIEFING,
        drill=True,
    )
    cast = drill.cast()
    # In a thread, since Playwright holds this one's event loop.
    room = threading.Thread(
        target=asyncio.run, args=[rehearse(site.url, meeting.code, cast, pace=pace)], daemon=True
    )
    room.start()
    yield meeting, len(cast.experts)
    room.join()
