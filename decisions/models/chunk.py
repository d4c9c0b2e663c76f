import io
import zlib
from collections.abc import Iterator

from django.db import models

from decisions.errors import NotFound

# No file or result begins so. The name of its chunks follows, and after a space their number.
IN_CHUNKS = b"\0"


class Chunk(models.Model):
    """Part of a value too long for one write, which on SQLite would hold up every meeting."""

    meeting = models.ForeignKey("Meeting", models.CASCADE, related_name="+")
    name = models.CharField(max_length=64, db_index=True)
    # When the sweep deletes it, unless it lasts as long as its meeting.
    until = models.DateTimeField(null=True, db_index=True)
    compressed = models.BinaryField()


def each_chunk(stored: bytes | memoryview) -> Iterator[bytes]:
    """The value of a column that holds either that value or where its chunks are."""
    if not (stored := bytes(stored)).startswith(IN_CHUNKS):
        yield stored
        return
    name, count = stored.removeprefix(IN_CHUNKS).decode().split()
    ids = list(Chunk.objects.filter(name=name).order_by("pk").values_list("pk", flat=True))
    if len(ids) != int(count):
        raise NotFound
    for pk in ids:
        found = Chunk.objects.filter(pk=pk, name=name).values_list("compressed", flat=True).first()
        if found is None:
            raise NotFound
        yield zlib.decompress(found)


def joined(stored: bytes | memoryview) -> bytes:
    if stored[:1] != IN_CHUNKS:
        return bytes(stored)
    # `join` would hold every chunk as well as the whole.
    whole = io.BytesIO()
    whole.writelines(each_chunk(stored))
    return whole.getvalue()
