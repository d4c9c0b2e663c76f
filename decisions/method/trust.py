"""Stated trust, its completion along paths, and the starting weights that follow from it.

Completed trust is worked out for a few experts at a time, and never held for the whole panel.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from decisions.method.panel import Statement
from decisions.method.result import Floats, Ints
from decisions.method.settings import Settings

NO_PATH = 0.01
_HOPS = 3
# Small enough for a block's scratch to stay in the processor's cache.
_BLOCK_CELLS = 2**17
_BLOCK_PATHS = 2**19


@dataclass(frozen=True)
class Trust:
    """Statements among `size` experts, by position, sorted by source and then target."""

    size: int
    source: Ints
    target: Ints
    value: Floats

    @classmethod
    def of(cls, size: int, source: Ints, target: Ints, value: Floats) -> "Trust":
        """From statements in any order. Self-trust is ignored, and of repeats the last stands."""
        kept = np.flatnonzero(source != target)[::-1]
        _, first = np.unique(source[kept] * size + target[kept], return_index=True)
        kept = kept[first]
        return cls(size, source[kept], target[kept], value[kept])

    def reversed(self) -> "Trust":
        """Who is trusted by whom. Its completion is the transpose of this one's."""
        return Trust.of(self.size, self.target, self.source, self.value)

    def reordered(self, order: Ints) -> "Trust":
        """The same statements, with expert `order[i]` at position i."""
        position = np.argsort(order)
        return Trust.of(self.size, position[self.source], position[self.target], self.value)

    @cached_property
    def starts(self) -> Ints:
        """(size + 1,) where each expert's statements begin."""
        return np.searchsorted(self.source, np.arange(self.size + 1))

    def made_by(self, experts: Ints) -> tuple[Ints, Ints]:
        """How many statements each of `experts` made, and where they all stand, in turn."""
        begin = self.starts[experts]
        counts = self.starts[experts + 1] - begin
        return counts, np.repeat(begin - counts.cumsum() + counts, counts) + np.arange(counts.sum())


def index_trust(statements: Sequence[Statement], experts: Sequence[str]) -> tuple[Trust, int]:
    """Trust by position in `experts`, and the number of statements that name someone else."""
    position = {label: h for h, label in enumerate(experts)}.get
    source = np.array([position(statement[0], -1) for statement in statements], np.intp)
    target = np.array([position(statement[1], -1) for statement in statements], np.intp)
    value = np.array([statement[2] for statement in statements], float)
    known = (source >= 0) & (target >= 0)
    return Trust.of(len(experts), source[known], target[known], value[known]), int((~known).sum())


def blocks(experts: Ints, size: int) -> Iterator[Ints]:
    """`experts` in runs short enough to hold a row of `size` values for each."""
    step = max(1, _BLOCK_CELLS // size)
    return (experts[start : start + step] for start in range(0, len(experts), step))


def inferred(trust: Trust, sources: Ints, floor: float = 0) -> tuple[Ints, Floats]:
    """What one block of `sources` trust at second or third hand.

    Returns cells of a (len(sources), m) matrix, flattened, and their values. The Einstein product
    of trusts a is the plain product of their a / (2 - a), so paths are multiplied in that form.
    A value under `floor` may be understated or left out, which spares most of the last step.
    """
    m = trust.size
    strength = trust.value / (2 - trust.value)
    best = np.zeros(len(sources) * m)
    seen = np.zeros(len(best), bool)
    cells = np.arange(len(sources)) * m + sources
    seen[cells] = True
    products = np.ones(len(sources))
    hops = []
    for hop in range(1, _HOPS + 1):
        if hop == _HOPS and floor:
            strong = products >= floor / (2 - floor)
            cells, products = cells[strong], products[strong]
        nearer = seen.copy()
        ends = cells % m
        paths = (trust.starts[ends + 1] - trust.starts[ends]).sum() * (not nearer.all())
        parts = -(-paths // _BLOCK_PATHS)
        for part in (slice(i, None, parts) for i in range(parts)):
            counts, steps = trust.made_by(ends[part])
            reached = np.repeat(cells[part] - ends[part], counts) + trust.target[steps]
            np.maximum.at(best, reached, np.repeat(products[part], counts) * strength[steps])
            seen[reached] = True
        cells = np.flatnonzero(seen > nearer)
        products = best[cells]
        hops.append((cells, products))
    cells, products = map(np.concatenate, zip(*hops[1:], strict=True))
    return cells, 2 * products / (1 + products)


def completion(trust: Trust, sources: Ints) -> Floats:
    """(len(sources), m) their completed trust in everyone; 0 in themselves.

    For a large panel, pass each of `blocks(...)` in turn.
    """
    rows = np.full((len(sources), trust.size), NO_PATH)
    cells, values = inferred(trust, sources)
    rows.ravel()[cells] = values
    counts, stated = trust.made_by(sources)
    rows[np.repeat(np.arange(len(sources)), counts), trust.target[stated]] = trust.value[stated]
    rows[np.arange(len(sources)), sources] = 0
    return rows


def centrality(trust: Trust, unknown: float) -> Floats:
    """(m,) c_h, the others' mean trust in each expert; the unstated counts at least `unknown`."""
    m = trust.size
    stranger = max(NO_PATH, unknown)
    surplus = np.zeros(m) + np.bincount(trust.target, trust.value - stranger, m)
    for sources in blocks(np.flatnonzero(np.diff(trust.starts)), m):
        cells, values = inferred(trust, sources, unknown if unknown >= NO_PATH else 0)
        surplus += np.bincount(cells % m, np.maximum(values, unknown) - stranger, m)
    return np.maximum(stranger + surplus / max(m - 1, 1), 0)


def starting_weights(trust: Trust, settings: Settings) -> Floats:
    """(m,) in proportion to c_h / mean(c), within the weight limit. They sum to 1."""
    # Rounding keeps the noise of a sum that should be zero from becoming a weight.
    shares = normalised(centrality(trust, settings.unknown_trust).round(15)) * trust.size
    if settings.weight_limit is not None:
        shares = np.clip(shares, 1 / settings.weight_limit, settings.weight_limit)
    return normalised(shares)


def normalised(weights: Floats) -> Floats:
    """Weights that sum to 1; equal ones, where nobody has any."""
    total = weights.sum()
    return weights / total if total > 1e-12 else np.full(len(weights), 1 / len(weights))
