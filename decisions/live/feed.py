"""One meeting's sockets in this process, and keeping each of them up to date."""

import asyncio
import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Protocol

import orjson
from django.db import Error as DatabaseError
from django.utils import timezone

from decisions.access import Claim, Viewer, admit_all
from decisions.errors import NotFound
from decisions.live import batches
from decisions.live.threads import READERS, in_thread, rush
from decisions.models import Meeting, Round, SeatClaim
from decisions.state.caller import GROUP_STATES
from decisions.state.seat import SeatState, seat_states
from decisions.words import speaking

# A round that computes within this many seconds costs its seats one push, not two.
QUICK_COMPUTE = 1.0
# How long states may give way to acknowledgements during a burst of answers.
GIVE_WAY = 0.5
# Consoles are redrawn at most this often while only counts change.
CONSOLE_PAUSE, RUSH_CONSOLE_PAUSE = 0.2, 1.0
# While changes keep coming, this many seconds gather them into one read.
BREATH, RUSH_BREATH = 0.03, 0.3
SENT_AT_ONCE = 250

logger = logging.getLogger(__name__)


class Socket(Protocol):
    claim: Claim
    viewer: Viewer
    language: str
    stated_language: str
    revision: int
    beat_due: float

    def show(self, state: bytes) -> None: ...
    def push(self, kind: str, text: str) -> None: ...
    def revoke(self) -> None: ...


@dataclass
class Update:
    revision: int
    seats_revision: int
    asked: set[str]
    """The seats that were read. One with no state has been removed."""
    seats: Iterator[SeatState]
    claims: set[str]
    """The digests of their confirmed claims."""
    watchers: dict[Socket, bytes | None] = field(default_factory=dict)
    """Each console's and projector's state; None where its right has gone."""


class Feed:
    def __init__(self, meeting_id: str):
        self.meeting_id = meeting_id
        self.seats: dict[str, set[Socket]] = {}
        self.watchers: set[Socket] = set()
        # The revision that seats, and that consoles and projectors, have been brought up to.
        self.seats_revision = self.watchers_revision = -1
        self._newcomers: set[Socket] = set()
        self._watchers_due = 0.0
        self._room_revision = -1
        self._stale = self._has_claimants = False
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    def sockets(self) -> list[Socket]:
        return [*self.watchers, *(socket for group in self.seats.values() for socket in group)]

    @property
    def idle(self) -> bool:
        return not (self.seats or self.watchers)

    def add(self, socket: Socket) -> None:
        seat = socket.viewer.seat_id
        (self.seats.setdefault(seat, set()) if seat else self.watchers).add(socket)
        self._has_claimants |= bool(socket.viewer.claim_digest)
        self._newcomers.add(socket)
        self.refresh()

    def remove(self, socket: Socket) -> None:
        seat = socket.viewer.seat_id
        self._newcomers.discard(socket)
        self.watchers.discard(socket)
        self.seats.get(seat, set()).discard(socket)
        if not self.seats.get(seat):
            self.seats.pop(seat, None)

    def behind(self, revision: int) -> bool:
        return bool(self._newcomers) or min(self.seats_revision, self.watchers_revision) < revision

    def recheck_watchers(self) -> None:
        """Signing out and revoking a token change no meeting, so they must be looked for."""
        if self.watchers:
            self.watchers_revision = -1
            self.refresh()

    def refresh(self) -> None:
        self._stale = True
        if self._task is None:
            self._task = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._stale:
                writing = batches.answers.tasks.get((self.meeting_id,))
                if rush:
                    await asyncio.sleep(RUSH_BREATH)
                elif writing and not self._newcomers:
                    await asyncio.wait([writing], timeout=GIVE_WAY)
                self._stale = False
                await self._update()
                if self._stale and not self._newcomers:
                    await asyncio.sleep(BREATH)
        except NotFound:
            for socket in self.sockets():
                self._revoke(socket)
        except DatabaseError:
            pass  # The hub's watch reports it, and refreshes again once the database is back.
        except Exception:
            logger.exception("States of meeting %s could not be built", self.meeting_id)
        finally:
            self._task = None

    async def _update(self) -> None:
        newcomers = set(self._newcomers)
        update = await in_thread(
            READERS, self._read, set(self.seats), list(self.watchers), newcomers
        )
        for socket, state in update.watchers.items():
            if state is None:
                self._revoke(socket)
            else:
                socket.revision = update.revision
                socket.show(state)
        # States are built as they are sent, so the first phone does not wait for the last.
        while chunk := list(islice(update.seats, SENT_AT_ONCE)):
            for seat in chunk:
                update.asked.discard(seat.seat_id)
                self._deliver(seat, update.claims)
            await asyncio.sleep(0)
        for removed in update.asked:
            for socket in list(self.seats.get(removed, ())):
                self._revoke(socket)
        self._newcomers -= newcomers
        self.seats_revision = update.seats_revision
        if self.watchers_revision < update.revision and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(CONSOLE_PAUSE, self._resume)

    def _resume(self) -> None:
        self._timer = None
        self.refresh()

    def _deliver(self, seat: SeatState, claims: set[str]) -> None:
        for socket in list(self.seats.get(seat.seat_id, ())):
            viewer = socket.viewer
            claim_stands = not viewer.claim_digest or viewer.claim_digest in claims
            if viewer.token_digest == seat.token_digest and claim_stands:
                if socket.revision < seat.revision:
                    socket.revision = seat.revision
                    socket.show(seat.json(socket.language))
            # One that came in with a newer link while this was being read has its turn next.
            elif socket.revision >= 0 or not self._stale:
                self._revoke(socket)

    def _revoke(self, socket: Socket) -> None:
        self.remove(socket)
        socket.revoke()

    def _read(self, seats: set[str], watchers: list[Socket], newcomers: set[Socket]) -> Update:
        """In a thread, with copies of what the loop may change meanwhile."""
        meeting = Meeting.current(self.meeting_id)
        since, current = self.seats_revision, meeting.question.round
        asked = {socket.viewer.seat_id for socket in newcomers} - {""}
        reached = meeting.revision
        if (
            current
            and current.status == Round.Status.COMPUTING
            and current.closed_at
            and (timezone.now() - current.closed_at).total_seconds() < QUICK_COMPUTE
        ):
            reached = since
        elif meeting.room_revision > since:
            asked = seats
        elif meeting.revision > since and seats:
            changed = meeting.seats.filter(revision__gt=since).values_list("pk", flat=True)
            asked |= seats.intersection(changed)
        states = seat_states(meeting, frozenset(asked)) if asked else iter(())
        claims: set[str] = set()
        if asked and self._has_claimants:
            confirmed = SeatClaim.objects.filter(seat__among=asked)
            claims = set(confirmed.values_list("token_digest", flat=True))
        update = Update(meeting.revision, reached, asked, states, claims)
        urgent = meeting.room_revision != self._room_revision or not newcomers.isdisjoint(watchers)
        due = meeting.revision > self.watchers_revision and time.monotonic() >= self._watchers_due
        if urgent or due or not watchers:
            update.watchers = self._watcher_states(meeting, watchers)
            self.watchers_revision, self._room_revision = meeting.revision, meeting.room_revision
            self._watchers_due = time.monotonic() + (RUSH_CONSOLE_PAUSE if rush else CONSOLE_PAUSE)
        return update

    @staticmethod
    def _watcher_states(meeting: Meeting, watchers: list[Socket]) -> dict[Socket, bytes | None]:
        viewers = admit_all([socket.claim for socket in watchers])
        behind = {
            socket: viewer.role if viewer and viewer.role == socket.viewer.role else None
            for socket, viewer in zip(watchers, viewers, strict=True)
        }
        behind = {
            s: role for s, role in behind.items() if not role or s.revision < meeting.revision
        }

        @cache
        def state(role: str, language: str) -> bytes:
            with speaking(language):
                return orjson.dumps(GROUP_STATES[role](meeting))

        return {s: state(role, s.language) if role else None for s, role in behind.items()}
