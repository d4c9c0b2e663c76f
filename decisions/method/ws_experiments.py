"""The size and distribution experiments of Salabun and Urbaniak 2020 (figures 1 to 5, table 5)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

import numpy as np
from scipy.optimize import linear_sum_assignment

from decisions.method.result import Floats
from decisions.method.similarity import (
    MEDIUM_TO_HIGH,
    Similarity,
    compare,
    compare_many,
    ws_weights,
)

SWAP_SIZES = range(5, 51)
TABLE_SIZES = (*range(3, 11), 20, 50, 100, 1000)
_WS_BINS = 25


@dataclass(frozen=True)
class Spread:
    """WS over all N! rankings of `size` items."""

    size: int
    mean: float
    deviation: float
    least: float


@dataclass(frozen=True)
class Distributions:
    """The share of all N! rankings that has each value. WS is in bins, named by their middles."""

    size: int
    shares: dict[str, dict[float, float]]
    share_high: float
    """With a WS over 0.808."""


def swapped(size: int, place: int) -> Similarity:
    """A ranking against itself with the best item and the one at `place` exchanged."""
    reference = np.arange(1, size + 1)
    other = reference.copy()
    other[[0, place - 1]] = place, 1
    return compare(reference, other)


def spread(size: int) -> Spread:
    """Exact at any size, where the paper samples beyond ten items.

    WS is 1 less a sum of one loss from each row and column of a matrix. Over all permutations such
    a sum has Hoeffding's mean and variance, and its largest value is an assignment problem.
    """
    ranks = np.arange(1.0, size + 1)
    loss = ws_weights(ranks)[:, None] * np.abs(ranks[:, None] - ranks)
    centred = loss - loss.mean(axis=0) - loss.mean(axis=1, keepdims=True) + loss.mean()
    return Spread(
        size=size,
        mean=float(1 - loss.sum() / size),
        deviation=float(np.sqrt((centred**2).sum() / (size - 1))),
        least=float(1 - loss[linear_sum_assignment(loss, maximize=True)].sum()),
    )


def distributions(size: int) -> Distributions:
    counts: dict[str, Counter[float]] = {name: Counter() for name in ("kendall", "spearman", "ws")}
    total = high = 0
    for rankings in _every_ranking(size):
        found = compare_many(np.arange(size), rankings)
        total += len(found)
        high += int((found.ws > MEDIUM_TO_HIGH[1]).sum())
        bins = np.minimum(np.floor(found.ws * _WS_BINS + 1e-9), _WS_BINS - 1)
        columns = (found.kendall, found.spearman, (bins + 0.5) / _WS_BINS)
        for counter, column in zip(counts.values(), columns, strict=True):
            values, times = np.unique(column.round(9), return_counts=True)
            counter.update(dict(zip(values.tolist(), times.tolist(), strict=True)))
    shares = {
        name: {value: counter[value] / total for value in sorted(counter)}
        for name, counter in counts.items()
    }
    return Distributions(size, shares, high / total)


def _every_ranking(size: int) -> Iterator[Floats]:
    """In blocks that share all but their last seven ranks."""
    ranks = range(1, size + 1)
    tails = np.array(list(permutations(range(min(size, 7)))))
    for head in permutations(ranks, size - tails.shape[1]):
        rest = np.array([rank for rank in ranks if rank not in head], dtype=float)
        yield np.hstack([np.tile(head, (len(tails), 1)), rest[tails]])
