"""This process's sockets, behind one subscription to the channel layer."""

import asyncio
import gc
import logging
import random
import time
from collections import defaultdict
from collections.abc import Collection

import orjson
from channels.layers import get_channel_layer
from django.db import Error as DatabaseError

from decisions import heap
from decisions.access import Viewer
from decisions.actions import presence
from decisions.actions.answers import Submission
from decisions.actions.broker import courier
from decisions.actions.nudge import GROUP
from decisions.contracts.socket import HeartbeatMessage
from decisions.errors import NotFound
from decisions.live import batches, unsaved
from decisions.live.feed import Feed, Socket
from decisions.live.poll import Poll
from decisions.live.threads import READERS, WRITERS, in_thread
from decisions.models import Meeting
from decisions.words.catalogue import stated_language

HEARTBEAT = 15.0
# The layer forgets a group's members after a day, and Redis forgets them when it restarts badly.
RESUBSCRIBE = 3600
# A poll waits less long than a proxy would, and than its seat stays online without asking.
POLL_SECONDS = 20.0
POLLS_PER_SEAT = 20

logger = logging.getLogger(__name__)


def _revisions(meeting_ids: Collection[str]) -> dict[str, int]:
    return dict(Meeting.objects.filter(pk__in=meeting_ids).values_list("pk", "revision"))


class Hub:
    def __init__(self) -> None:
        self.feeds: dict[str, Feed] = {}
        self._polls: set[Poll] = set()
        self._stopping = False
        # What is wrong, for the console: any of "database" and "broker".
        self.problems: list[str] = []
        # Seats that came or went since presence was last written, as (meeting, seat).
        self._moved: set[tuple[str, str]] = set()
        # Those that asked by HTTP since then, each with any language that it stated.
        self._polled: dict[tuple[str, str], str] = {}
        self._database_failed_at = float("-inf")
        self._renewed_at = time.monotonic()
        self._departed = 0

    def _feed(self, meeting_id: str) -> Feed:
        if meeting_id not in self.feeds:
            self.feeds[meeting_id] = Feed(meeting_id)
        return self.feeds[meeting_id]

    def join(self, socket: Socket) -> None:
        self._feed(socket.viewer.meeting_id).add(socket)
        self._note(socket.viewer)
        self._schedule_beat(socket)
        if self.problems:
            self._beat(socket)

    def leave(self, socket: Socket) -> None:
        if feed := self.feeds.get(socket.viewer.meeting_id):
            feed.remove(socket)
        self._departed += 1
        self._note(socket.viewer)

    def _note(self, viewer: Viewer) -> None:
        if viewer.seat_id:
            self._moved.add((viewer.meeting_id, viewer.seat_id))

    def polled(self, viewer: Viewer) -> None:
        """A seat with no socket is online for as long as it keeps asking. Any thread may call."""
        key = viewer.meeting_id, viewer.seat_id
        self._polled[key] = stated_language() or self._polled.get(key, "")

    async def news(self, viewer: Viewer, revision: int) -> bytes | None:
        """A seat's state, once it is past `revision`. None if that is slow, or it has no right."""
        feed = self._feed(viewer.meeting_id)
        if self._stopping or len(feed.seats.get(viewer.seat_id, ())) >= POLLS_PER_SEAT:
            return None
        poll = Poll(viewer, revision)
        seconds = POLL_SECONDS * random.uniform(0.7, 1)
        timer = asyncio.get_running_loop().call_later(seconds, poll.show, None)
        feed.add(poll)
        self._polls.add(poll)
        try:
            return await poll.state
        finally:
            timer.cancel()
            feed.remove(poll)
            self._polls.remove(poll)

    def end_polls(self) -> None:
        """The server is stopping, and would wait for them."""
        if not self._stopping:
            self._stopping = True
            for poll in self._polls:
                poll.show(None)

    async def save(self, meeting_id: str, answer: Submission) -> None:
        try:
            with unsaved.answer(meeting_id):
                await batches.answers.submit(answer, meeting_id)
        except DatabaseError as error:
            self.database_failed(error)
            raise

    def database_failed(self, cause: object) -> None:
        if time.monotonic() - self._database_failed_at > HEARTBEAT:
            # PostgreSQL's further lines may quote the row.
            logger.warning("The database cannot be used: %s", str(cause).partition("\n")[0])
        self._database_failed_at = time.monotonic()

    async def listen(self) -> None:
        """Pass each nudge to its meeting's feed."""
        layer = get_channel_layer()
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(GROUP, channel)
                async with asyncio.timeout(RESUBSCRIBE):
                    while True:
                        if feed := self.feeds.get((await layer.receive(channel))["meeting"]):
                            feed.refresh()
            except Exception as error:
                logger.info("Subscribing again, after %r", error)
            try:
                await layer.flush()
            except Exception as error:
                logger.info("The channel layer did not close cleanly: %r", error)
            await asyncio.sleep(1)

    async def catch_up(self) -> None:
        """Find in the database whatever a lost nudge would have said."""
        self.feeds = {key: feed for key, feed in self.feeds.items() if not feed.idle}
        feeds = dict(self.feeds)
        revisions = await in_thread(READERS, _revisions, list(feeds))
        for meeting_id, feed in feeds.items():
            if meeting_id not in revisions or feed.behind(revisions[meeting_id]):
                feed.refresh()

    async def collect_garbage(self) -> None:
        """A closed socket is a reference cycle, and full collections are set to be rare.

        Python goes by growth. While polls only replace each other it would put off looking at
        them, and then stall over all at once.
        """
        gc.collect(1)
        staying = sum(len(feed.seats) for feed in self.feeds.values())
        if self._departed > max(500, staying / 2):
            self._departed = 0
            gc.collect()
            heap.give_back()

    async def write_presence(self) -> None:
        moved, self._moved = self._moved, set()
        polled, self._polled = self._polled, {}
        changes: defaultdict[str, tuple[dict[str, str], list[str]]] = defaultdict(lambda: ({}, []))
        for meeting_id, seat in moved | set(polled):
            feed = self.feeds.get(meeting_id)
            came, went = changes[meeting_id]
            stated = [each.stated_language for each in feed.seats.get(seat, ())] if feed else []
            if (meeting_id, seat) in polled:
                stated.append(polled[meeting_id, seat])
            if stated:
                came[seat] = next(filter(None, stated), "")
            else:
                went.append(seat)
        for meeting_id, (came, went) in changes.items():
            try:
                await in_thread(WRITERS, presence.record_presence, meeting_id, came, went)
            except NotFound:
                continue

    def report(self) -> None:
        """Send a heartbeat when one is due, or at once when what is wrong has changed."""
        now = time.monotonic()
        faults = {
            "database": now - self._database_failed_at < 3,
            "broker": not courier.reachable,
        }
        problems = [part for part, failed in faults.items() if failed]
        changed, self.problems = problems != self.problems, problems
        for feed in self.feeds.values():
            for socket in feed.sockets():
                if socket.beat_due <= now or (changed and socket in feed.watchers):
                    self._beat(socket)
        if now - self._renewed_at >= HEARTBEAT:
            self._renewed_at = now
            for meeting_id, feed in self.feeds.items():
                self._moved.update((meeting_id, seat) for seat in feed.seats)
                feed.recheck_watchers()

    @staticmethod
    def _schedule_beat(socket: Socket) -> None:
        """At random, so that a hall which connected at once is not served at once for ever."""
        socket.beat_due = time.monotonic() + HEARTBEAT * random.uniform(0.6, 1)

    def _beat(self, socket: Socket) -> None:
        self._schedule_beat(socket)
        beat: HeartbeatMessage = {
            "type": "heartbeat",
            "revision": socket.revision,
            "now": time.time(),
            "problems": self.problems if socket.viewer.role == "moderator" else [],
        }
        socket.push("heartbeat", orjson.dumps(beat).decode())


hub = Hub()
