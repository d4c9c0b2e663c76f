"""What `serve` tells its operator, and the drill that `--demo` opens."""

import asyncio
import sys
import webbrowser
from collections.abc import Awaitable, Callable

from django.conf import settings
from django.db import connections

from decisions.actions import accounts, meetings, questions
from decisions.addresses import EVERY_INTERFACE, host_for_phones

DRILL_MODERATOR = "drill"


def greet(host: str, port: int, *, demo: bool) -> Callable[[], Awaitable[object]] | None:
    """Print where to go. For a drill, return what seats its simulated experts."""
    everywhere = host in EVERY_INTERFACE
    name = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    local = f"http://{name}:{port}"
    url = settings.PUBLIC_URL or local
    lines = [f"Consensus Room is at {url}"]
    if everywhere and not settings.PUBLIC_URL:
        lines.append(
            f"Phones on this network: http://{ip}:{port}"
            if (ip := host_for_phones(name)) != name
            else "This machine is on no network yet. Once it is, the console shows phones the way."
        )
    elif name in ("127.0.0.1", "localhost") and not settings.PUBLIC_URL:
        lines.append("Only this machine can reach it. To let phones join, add --host 0.0.0.0")
    if not accounts.has_administrator():
        path = accounts.set_up_link()
        lines.append(f"Create the first moderator (this link works once): {url}{path}")
    companion = None
    if demo:
        path, companion = _open_drill(local, url)
        lines.append(f"Moderate the drill (this link works once): {url}{path}")
    connections.close_all()
    print("\n".join(lines), flush=True)
    return companion


def _open_drill(local: str, url: str) -> tuple[str, Callable[[], Awaitable[object]]]:
    from decisions.simulation import drill
    from lsgdm_site.rehearsal import rehearse

    moderator = accounts.moderator_named(DRILL_MODERATOR)
    meeting = meetings.create_meeting(
        moderator,
        questions.draft(drill.TITLE, list(drill.OPTIONS.items())),
        questions.draft(
            drill.FOLLOW_UP,
            list(drill.MEASURES.items()),
            drill.FOLLOW_UP_SETTINGS,
            kind="rate",
            suggesting=False,
        ),
        groups=drill.GROUPS,
        briefing=drill.BRIEFING,
        drill=True,
    )
    path = accounts.sign_in_link(moderator, f"/meetings/{meeting.pk}")

    async def companion() -> object:
        if sys.stdout.isatty():
            await asyncio.to_thread(webbrowser.open, url + path)
        return await rehearse(local, meeting.code, drill.cast(), pace=4)

    return path, companion
