"""Storing much without keeping the database from anyone else for long."""

import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import Any

from django.db import IntegrityError, connection
from django.db.models import Model
from django.utils import timezone

from decisions import tokens
from decisions.actions.change import writing
from decisions.errors import NotFound
from decisions.models import Chunk
from decisions.models.chunk import IN_CHUNKS

BYTES = 2 * 2**20
ROWS = 100


@contextmanager
def briefly() -> Iterator[None]:
    """One of many writes in a row. SQLite's one lock is then left to others for as long again."""
    with writing():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - began, 0.1))


def create_all(rows: Iterable[Model]) -> None:
    """Of one model."""
    rows = iter(rows)
    while batch := list(islice(rows, ROWS)):
        model: Any = type(batch[0])
        with briefly():
            model.objects.bulk_create(batch)


def put(meeting_id: str, name: str, data: bytes | bytearray, until: datetime | None) -> None:
    compressed = zlib.compress(data, 1)
    try:
        with briefly():
            Chunk.objects.create(
                meeting_id=meeting_id, name=name, until=until, compressed=compressed
            )
    except IntegrityError:
        raise NotFound from None


def chunked(meeting_id: str, pieces: Iterable[bytes], until: datetime | None = None) -> bytes:
    """Store them, and give what `each_chunk` finds them by."""
    name, count, rest = tokens.new_token(), 0, bytearray()
    for piece in pieces:
        for start in range(0, len(piece), BYTES):
            if len(rest) >= BYTES:
                put(meeting_id, name, rest[:BYTES], until)
                count, rest = count + 1, rest[BYTES:]
            rest += piece[start : start + BYTES]
    put(meeting_id, name, rest, until)
    return IN_CHUNKS + f"{name} {count + 1}".encode()


def for_a_column(meeting_id: str, value: bytes, until: datetime | None = None) -> bytes:
    """The value itself, where chunks would shorten no write."""
    if len(value) <= BYTES or connection.in_atomic_block:
        return value
    return chunked(meeting_id, [value], until)


def sweep_chunks() -> None:
    """A few at a time, since deleting overwrites them."""
    expired = Chunk.objects.filter(until__lte=timezone.now()).values_list("pk", flat=True)
    if some := list(expired[:2]):
        with writing():
            Chunk.objects.filter(pk__in=some).delete()
