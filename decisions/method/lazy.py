"""Sequences of results that are not all in memory. One round of a large meeting takes 60 MB."""

import pickle
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

T = TypeVar("T")

IN_MEMORY = 64 * 2**20


class Lazy(Sequence[T]):
    """`make` of each of `keys`, when it is asked for. Only indexing keeps any: the last three."""

    def __init__(self, make: Callable[[Any], T], keys: Sequence[Any]) -> None:
        self._make, self._keys, self._positions = make, keys, range(len(keys))
        self._item = lru_cache(maxsize=3)(lambda at: make(keys[at]))

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, at: Any) -> Any:
        found = self._positions[at]
        return Lazy(self._item, found) if isinstance(found, range) else self._item(found)

    def __iter__(self) -> Iterator[T]:
        return map(self._make, self._keys)


def weight(value: object) -> int:
    """About how many bytes it holds, without copying its arrays."""
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(value, 5, buffer_callback=arrays.append)
    return 2 * len(rest) + sum(memoryview(each).nbytes for each in arrays)


def spooled(items: Iterable[T]) -> Sequence[T]:
    """A list, or where that would take more than `IN_MEMORY`, a temporary file without a name."""
    items, held, size = iter(items), [], 0
    for item in items:
        held.append(item)
        if (size := size + weight(item)) > IN_MEMORY:
            del item
            return _on_disk(chain((held.pop(0) for _ in range(len(held))), items))
    return held


def _on_disk(items: Iterable[T]) -> Sequence[T]:
    file, offsets = tempfile.TemporaryFile(), []  # noqa: SIM115

    def read(offset: int) -> Any:
        file.seek(offset)
        return pickle.load(file)

    weakref.finalize(read, file.close)
    for item in items:
        offsets.append(file.tell())
        pickle.dump(item, file, 5)
    return Lazy(read, offsets)
