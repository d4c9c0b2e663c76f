"""A meeting's names, in memory. Each newcomer searches them all, which no index would spare."""

import threading
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

import orjson

from decisions import kept, texts
from decisions.contracts.roster import Colleague, Colleagues
from decisions.errors import DoorLocked, Refusal
from decisions.models import Seat
from decisions.names import Forms, tag

COLLEAGUES = 30
_BYTES_PER_SEAT = 1000


class Entry(NamedTuple):
    sort_name: str
    number: int
    id: str
    name: str
    name_words: str


class Directory:
    """Seats are only ever added, and only a merge changes a name."""

    def __init__(self, meeting_id: str):
        self.seats, self.lock = Seat.objects.filter(meeting=meeting_id), threading.Lock()
        self.merged: dict[str, str] = {}
        self._forget()

    def _forget(self) -> None:
        self.in_order: list[Entry] = []
        self.by_id: dict[str, Entry] = {}
        self.uses: Counter[str] = Counter()
        self.forms = Forms()
        self._last: Entry | None = None

    def catch_up(self, merged: dict[str, str] | None) -> None:
        if merged not in (None, self.merged):
            self.merged = merged
            self._forget()
        since = self.seats.filter(number__gte=self._last.number if self._last else 0)
        new = [Entry._make(row) for row in since.order_by("number").values_list(*Entry._fields)]
        # A database that has been put back may have given that number to someone else.
        if self._last and (not new or new.pop(0) != self._last):
            self._forget()
            return self.catch_up(merged)
        for entry in new:
            insort(self.in_order, entry)
            self.by_id[entry.id] = self._last = entry
            self.uses[entry.sort_name] += entry.id not in self.merged
            self.forms.add(entry.name_words)
        return None

    def matching(self, search: str) -> Iterable[Entry]:
        found = self.in_order
        for word in texts.folded(search).split()[:5]:
            found = [entry for entry in found if word in entry[0]]
        return found

    def listed(self, entries: Iterable[Entry]) -> list[Colleague]:
        return [
            {"id": e.id, "name": e.name, "tag": tag(e.id) if self.uses[e.sort_name] > 1 else None}
            for e in entries
        ]


@contextmanager
def directory(meeting_id: str, merged: dict[str, str] | None = None) -> Iterator[Directory]:
    """Up to date. Never open it after making seats that are not committed yet.

    Whoever will read more than `forms` says which seats are `merged` now, and into which.
    """
    names = kept.get(meeting_id, "directory") or Directory(meeting_id)
    with names.lock:
        names.catch_up(merged)
        kept.put(meeting_id, "directory", names, _BYTES_PER_SEAT * (1 + len(names.by_id)))
        yield names


class Search(NamedTuple):
    seat_id: str
    text: str


def colleagues(meeting_id: str, searches: Sequence[Search]) -> list[Colleagues | Refusal]:
    """Names alone: those that fit, and those whom the searcher has already rated."""
    seats = Seat.objects.filter(meeting=meeting_id).exclude(status__in=Seat.ENTITLED)
    outside = dict(seats.values_list("pk", "merged_into"))
    searchers = Seat.objects.filter(pk__among={search.seat_id for search in searches})
    stated = defaultdict(lambda: "{}", searchers.values_list("pk", "trust"))

    def reply(names: Directory, search: Search) -> Colleagues:
        def others(entries: Iterable[Entry]) -> Iterator[Entry]:
            return (e for e in entries if e.id not in outside and e.id != search.seat_id)

        found = list(islice(others(names.matching(search.text)), COLLEAGUES + 1))
        rated = sorted(filter(None, map(names.by_id.get, orjson.loads(stated[search.seat_id]))))
        return {
            "found": names.listed(found[:COLLEAGUES]),
            "more": len(found) > COLLEAGUES,
            "rated": names.listed(others(rated)),
        }

    with directory(meeting_id, {pk: into for pk, into in outside.items() if into}) as names:
        return [DoorLocked() if s.seat_id in outside else reply(names, s) for s in searches]
