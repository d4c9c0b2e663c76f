"""Cannot-links between blocks of experts, and the assignments that keep them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from decisions.method.links import Links
from decisions.method.opinions import TOLERANCE
from decisions.method.result import Bools, Floats, Ints

# Up to this many blocks a full table is quicker than loading a sparse one.
_SMALL = 400
_SEARCH_STEPS = 300
_EXCHANGES = 64
_LONGEST_CHAIN = 16


@dataclass(frozen=True)
class Conflicts:
    blocks: Ints
    """(c,) the blocks that have a cannot-link, wave by wave. The rest is by position here."""
    waves: list[tuple[slice, Any]]
    """Blocks with no link among them, which can move at once, and their columns of `counts`."""
    counts: Any
    """(c, c) the links between two blocks, as small whole numbers or a sparse matrix."""

    def pressure(self, labels: Ints, k: int) -> Floats:
        """(runs, k, c) the links that each block would break in each cluster; labels (c, runs)."""
        members = (labels.T[:, None, :] == np.arange(k)[:, None]).reshape(-1, len(labels))
        step = max(1, 2**20 // len(labels)) if isinstance(self.counts, np.ndarray) else len(labels)
        pressure = np.empty(members.shape)
        inside = members.T.astype(np.float32)
        for start in range(0, len(labels), step):
            pressure[:, start : start + step] = (self.counts[start : start + step] @ inside).T
        return pressure.reshape(-1, k, len(labels))

    def assign(self, labels: Ints, costs: Floats, pressure: Floats) -> None:
        """Move each block to the cheapest cluster of those where it breaks the fewest links.

        `labels` (c, runs) and `pressure` change in place. `costs` (c, runs, k) lie under 1, so
        that a link outweighs any distance.
        """
        runs, k, c = pressure.shape
        flat = pressure.reshape(runs * k, c)
        restless = ((costs + pressure.transpose(2, 0, 1)).argmin(axis=2) != labels).any(axis=1)
        for wave, counts in self.waves:
            if not restless[wave].any():
                continue
            best = (costs[wave] + pressure[:, :, wave].transpose(2, 0, 1)).argmin(axis=2)
            block, run = np.nonzero(best != labels[wave])
            change = np.zeros((runs * k, len(best)))
            change[run * k + labels[wave][block, run], block] = -1
            change[run * k + best[block, run], block] = 1
            rows = np.flatnonzero(change.any(axis=1))
            flat[rows] += (counts @ change[rows].T).T
            labels[wave] = best


def find_conflicts(links: Links, block: Ints) -> Conflicts | None:
    """The cannot-links among the blocks of `join_blocks`; None if there are none."""
    degrees = np.bitwise_count(links.cannot).sum(axis=1, dtype=np.intp)
    load = np.bincount(block, degrees)
    linked = np.flatnonzero(load)
    if not len(linked):
        return None
    # The most constrained go first, which also makes for few waves.
    linked = linked[np.argsort(-load[linked], kind="stable")]
    c = len(linked)
    position = np.zeros(len(load), np.intp)
    position[linked] = np.arange(c)
    position = position[block]
    counts: Any
    if c <= _SMALL or load.sum() > c * c / 20:
        largest = int(np.sort(np.bincount(block))[-2:].prod())
        counts = np.zeros((c, c), np.min_scalar_type(largest))
        for a, b in links.cannot_pairs():
            np.add.at(counts.ravel(), position[a] * c + position[b], counts.dtype.type(1))
    else:
        from scipy.sparse import csr_array

        a, b = map(np.concatenate, zip(*links.cannot_pairs(), strict=True))
        counts = csr_array((np.ones(len(a)), (position[a], position[b])), shape=(c, c))
    waves = list(_waves(counts))
    order = np.concatenate(waves)
    counts = counts[np.ix_(order, order)]
    ends = np.cumsum([len(wave) for wave in waves]).tolist()
    spans = map(slice, [0, *ends], ends)
    return Conflicts(linked[order], [(span, counts[span].T) for span in spans], counts)


def _row(counts: Any, block: int) -> tuple[Ints, Ints]:
    """The blocks in conflict with this one, and the number of links to each."""
    if isinstance(counts, np.ndarray):
        others = np.flatnonzero(counts[block] != 0)
        return others, counts[block, others]
    span = slice(counts.indptr[block], counts.indptr[block + 1])
    return counts.indices[span], counts.data[span]


def _waves(counts: Any) -> Iterator[list[int]]:
    waiting = np.ones(counts.shape[0], bool)
    while waiting.any():
        wave, free = [], waiting.copy()
        while free[block := int(free.argmax())]:
            wave.append(block)
            free[block] = free[_row(counts, block)[0]] = False
        waiting[wave] = False
        yield wave


def exchanged(conflicts: Conflicts, labels: Ints, costs: Floats) -> Ints:
    """`labels` (c,) at a lower total of `costs` (c, k), with the same number of links broken.

    A block may be shut out of its nearest cluster by others that care less about being there.
    It trades clusters with them, and they with whoever is then in their way, if the sum gains.
    """
    labels = labels.copy()
    wish = costs[np.arange(len(labels)), labels] - costs.min(axis=1)
    keenest = np.argsort(-wish.round(9), kind="stable")[:_EXCHANGES]
    for block in keenest[wish[keenest] > TOLERANCE].tolist():
        here = labels[block]
        for there in np.argsort(costs[block], kind="stable"):
            if there == here:
                break
            chain = _group(conflicts, block, (labels == here) | (labels == there), _LONGEST_CHAIN)
            traded = here + there - labels[chain]
            gain = (costs[chain, labels[chain]] - costs[chain, traded]).sum()
            if len(chain) <= _LONGEST_CHAIN and gain > TOLERANCE:
                labels[chain] = traded
                break
    return labels


def untangled(conflicts: Conflicts, labels: Ints, costs: Floats) -> Ints:
    """`labels` (c,) with fewer links broken, where a bounded search finds a way. `costs`: (c, k).

    Moving one block at a time can stick where a whole chain of them has to change sides.
    """
    labels = labels.copy()
    k = costs.shape[1]
    broken = conflicts.pressure(labels[:, None], k)[0, labels, np.arange(len(labels))]
    waiting = broken > 0
    while waiting.any():
        group = _group(conflicts, int(waiting.argmax()), np.ones_like(waiting), len(labels))
        waiting[group] = False
        better = _search(conflicts, group, costs[group], broken[group].sum() / 2)
        if better is not None:
            labels[group] = better
    return labels


def _group(conflicts: Conflicts, block: int, among: Bools, most: int) -> Ints:
    """The blocks `among` that cannot-links chain to this one. It gives up once past `most`."""
    unmet = among.copy()
    unmet[block] = False
    group = [block]
    for member in group:
        if len(group) > most:
            break
        others = _row(conflicts.counts, member)[0]
        group += others[unmet[others]].tolist()
        unmet[others] = False
    return np.sort(group)


def _search(conflicts: Conflicts, group: Ints, costs: Floats, bound: float) -> Ints | None:
    """Branch and bound for labels that break fewer than `bound` links, hardest block first."""
    size, k = costs.shape
    counts = (
        conflicts.counts if size == len(conflicts.blocks) else conflicts.counts[group][:, group]
    )
    pressure = np.zeros((size, k))
    # The clusters that are closed to a block, with its number of links to settle ties.
    urgency = np.asarray(counts.sum(axis=1), float)
    urgency /= urgency.max() + 1
    labels = np.full(size, -1)
    best = None

    def place(block: int, cluster: int, step: int) -> None:
        others, links = _row(counts, block)
        before = pressure[others, cluster]
        pressure[others, cluster] = after = before + float(step) * links
        urgency[others] += np.sign(after) - np.sign(before)
        urgency[block] -= step * (k + 2)
        labels[block] = cluster if step > 0 else -1

    def branch(broken: float, used: frozenset[int]) -> tuple[int, list[int], float, frozenset[int]]:
        block = int(urgency.argmax())
        choices = np.argsort(pressure[block] + costs[block], kind="stable").tolist()
        # Clusters that the group has not used yet are all alike to its links.
        spare = next((cluster for cluster in choices if cluster not in used), None)
        return block, [c for c in reversed(choices) if c in used or c == spare], broken, used

    stack = [branch(0, frozenset())]
    for _ in range(size + _SEARCH_STEPS):
        while stack:
            block, choices, broken, used = stack[-1]
            if labels[block] >= 0:
                place(block, labels[block], -1)
            if choices and broken + pressure[block, choices[-1]] < bound:
                break
            stack.pop()
        else:
            break
        cluster = choices.pop()
        broken += pressure[block, cluster]
        place(block, cluster, 1)
        if len(stack) < size:
            stack.append(branch(broken, used | {cluster}))
        else:
            best, bound = labels.copy(), broken
            if not bound:
                break
    return best
