"""Each request's rank, whether it runs on the loop, and what it is told if it is turned away."""

import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpResponse, parse_cookie
from django.template.loader import render_to_string
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils import translation

from decisions.access import Credentials, seems_moderator
from decisions.api.replies import refused
from decisions.languages import language_of
from decisions.live import unsaved
from decisions.live.turns import Busy, Rank
from decisions.words import _, language, speaking
from lsgdm_site.operations import metrics
from lsgdm_site.serving.middleware import POLICY


class Lane(NamedTuple):
    rank: Rank
    on_loop: bool = False
    """Its view reaches the database only through batches, or calls `use_thread` first."""
    outlives_sender: bool = False
    """It is done even if its sender has gone, who may never be back to send it again."""


# By the route's name. Any other is `SEATED`, in a thread.
LANES = {
    "healthz": Lane(Rank.SAFETY),
    "api:raise_objection": Lane(Rank.SAFETY, outlives_sender=True),
    "api:answer": Lane(Rank.ANSWER, on_loop=True, outlives_sender=True),
    "api:read_state": Lane(Rank.SEATED, on_loop=True),
    "api:state_trust": Lane(Rank.SEATED, on_loop=True),
    "api:list_colleagues": Lane(Rank.SEATED, on_loop=True),
    "seat": Lane(Rank.SEATED, on_loop=True),
    "api:join": Lane(Rank.JOINING, on_loop=True),
    "api:claim": Lane(Rank.JOINING),
    "api:enter": Lane(Rank.JOINING),
    "join": Lane(Rank.NEWCOMER, on_loop=True),
    "front": Lane(Rank.NEWCOMER, on_loop=True),
}
# However many are turned away, they come back about this often in a second, all together.
RETURNS_PER_SECOND = 200
SHORTEST_PAUSE, LONGEST_PAUSE = 2, 30
_LONGEST_PATH = 200


@lru_cache(1024)
def _resolved(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None


def route_of(path: str) -> ResolverMatch | None:
    """Remembered, since a whole room asks for the same few paths."""
    return _resolved(path) if len(path) <= _LONGEST_PATH else None


def _has_session(scope: Any) -> bool:
    """In any of its headers, and beside a bearer token too, since Django would find it there."""
    cookies = b";".join(value for name, value in scope["headers"] if name == b"cookie")
    return settings.SESSION_COOKIE_NAME in parse_cookie(cookies.decode("latin-1"))


def lane_of(scope: Any) -> Lane:
    route, credentials = route_of(scope["path"]), Credentials.of_scope(scope)
    lane = LANES.get(route.view_name if route else "", Lane(Rank.SEATED))
    if seems_moderator(credentials):
        return lane._replace(rank=Rank.MODERATOR, on_loop=False)
    # Any template or middleware may read a session from the database.
    if _has_session(scope):
        return lane._replace(on_loop=False)
    return lane


@asynccontextmanager
async def answers_before_a_close(scope: Any) -> AsyncIterator[None]:
    """Around a request's wait and its work. The moderator's rank would otherwise make them late."""
    route = route_of(scope["path"])
    name, meeting_id = (route.view_name, route.kwargs.get("meeting_id", "")) if route else ("", "")
    if name == "api:close_round":
        await unsaved.all_so_far(meeting_id)
    with unsaved.answer(meeting_id) if name == "api:answer" else nullcontext():
        yield


@cache
def _waiting_page(code: str) -> str:
    words = {
        "title": _("Many people are arriving at once"),
        "advice": _("Keep this page open. It lets you in by itself in a moment."),
    }
    with translation.override(code):
        return render_to_string("busy.html", words)


class Returns:
    """Gives each who is turned away a time to come back, so that they come in a steady stream."""

    def __init__(self) -> None:
        self._booked_until = 0.0

    def pause(self) -> int:
        now = time.monotonic()
        ahead = min(max(0, self._booked_until - now) + 1 / RETURNS_PER_SECOND, LONGEST_PAUSE)
        self._booked_until = now + ahead
        return round(random.uniform(SHORTEST_PAUSE, 2 * SHORTEST_PAUSE + ahead))


_returns = Returns()


def turned_away(scope: Any, rank: Rank) -> HttpResponse:
    """It must cost next to nothing, so it passes no middleware and its page needs no other file."""
    metrics.TURNED_AWAY.labels(rank.name.lower()).inc()
    pause = _returns.pause() if rank >= Rank.SEATED else SHORTEST_PAUSE
    response: HttpResponse
    with speaking(language_of(scope)):
        if scope["path"].startswith("/api/"):
            response = refused(Busy.status, str(Busy()), **Busy().extra())
        else:
            headers = {"Refresh": pause, "Content-Security-Policy": POLICY}
            response = HttpResponse(_waiting_page(language()), status=Busy.status, headers=headers)
    response["Retry-After"] = pause
    response["Cache-Control"] = "no-store"
    response["Content-Length"] = len(response.content)
    response["X-Content-Type-Options"] = "nosniff"
    return response
