"""PTC-Kmeans: k-means that keeps must-links and cannot-links, and the elbow that chooses k.

All starts, and all k of an elbow, advance together as the "runs" of one array. Ties go to the
lower position, by a margin far above rounding, so that equal input gives equal clusters.

Past `_SAMPLE` distinct blocks the starts are raced. Each takes a few steps on a sample. For the SSE
curve, the best start of each k takes a few more on everyone. For the chosen k, all starts go on
with everyone, still ignoring cannot-links, and the one with the lowest SSE runs to the end under
all links. The winner is then `_mended`, which the curve does not reflect. No cluster is left empty.
"""

from dataclasses import dataclass, replace

import numpy as np

from decisions.method.conflicts import Conflicts, exchanged, find_conflicts, untangled
from decisions.method.links import Links, join_blocks, numbered
from decisions.method.opinions import TOLERANCE
from decisions.method.order import same_opinion
from decisions.method.result import Floats, Ints
from decisions.method.trust import normalised

STARTS = 10
# Up to this many blocks, three times the starts cost next to nothing.
_FEW = 64
_MAX_STEPS = 500
# Past this many blocks, starts are drawn on a sample, and only the most promising is finished.
_SAMPLE = 500
_SAMPLE_STEPS = 5
_CURVE_STEPS = 4
_SHORT_STEPS = 2
_LONG_STEPS = 20
_CANDIDATES = 3
_MENDINGS = 2
_UNUSED = 1e30


@dataclass(frozen=True)
class Partition:
    labels: Ints
    """(m,)"""
    sse: float
    sse_curve: Floats
    """For k = 1 to K + 1; empty unless the elbow chose k."""
    wanted: int
    """The k asked for, which is more than `labels` has where the panel is too alike."""


@dataclass(frozen=True)
class _Blocks:
    """Must-linked experts, as single points."""

    points: Floats
    """(b, d + 1) the members' mean, then a 1, so that one product gives every distance."""
    sizes: Floats
    total: float
    """The experts' sum of squares."""
    conflicts: Conflicts | None

    def sample(self, seed: int) -> "_Blocks":
        if len(self.sizes) <= _SAMPLE:
            return self
        # Large and outlying blocks are favoured, so that a small, distant camp is not missed. Each
        # block that is drawn stands for those like it that were passed over.
        spread = self.sizes * (self.points[:, :-1] ** 2).sum(axis=1)
        chance = np.minimum(1, (normalised(self.sizes) + normalised(spread)) * _SAMPLE / 2)
        kept = np.random.default_rng([seed, 1]).random(len(chance)) < chance
        return _Blocks(self.points[kept], (self.sizes / chance)[kept], self.total, None)


@dataclass(frozen=True)
class _Runs:
    ks: Ints
    """(runs,)"""
    centres: Floats
    """(runs, largest k, d); a run ignores those past its own k."""
    labels: Ints
    """(b, runs)"""
    sse: Floats
    broken: Floats

    def best(self) -> "_Runs":
        """For each k in turn, the run that breaks the fewest links, then has the lowest SSE."""
        nudged = self.sse + TOLERANCE * np.arange(len(self.sse))
        order = np.lexsort((nudged, self.broken, self.ks))
        return self.only(order[np.diff(self.ks[order], prepend=0) > 0])

    def only(self, runs: Ints) -> "_Runs":
        centres = self.centres[runs, : self.ks[runs].max()]
        return _Runs(
            self.ks[runs], centres, self.labels[:, runs], self.sse[runs], self.broken[runs]
        )


def elbow(sse_curve: Floats) -> int:
    """Of k from 1 to K, the one furthest below the chord from 1 to K + 1; the lowest in a tie."""
    below = (np.linspace(sse_curve[0], sse_curve[-1], len(sse_curve)) - sse_curve)[:-1]
    return int(np.argmax(below >= below.max() - TOLERANCE)) + 1


def ptc_kmeans(
    points: Floats,
    k: int | None,
    links: Links | None = None,
    seed: int = 0,
    starts: int | None = None,
) -> Partition:
    """Cluster the rows of `points` (m, d) into k clusters, or with None into the elbow's number."""
    m = len(points)
    links = links or Links.of(m)
    block, twins = join_blocks(links), same_opinion(points)
    most = int(min(block.max(), twins.max())) + 1
    ks = np.minimum([k] if k else np.arange(1, max(1, min(8, m // 3)) + 2), most)
    # Unlinked experts of one opinion always end up together, so they are worked out only once.
    alone = (np.bincount(block)[block] == 1) & ~links.cannot.any(axis=1)
    merged = numbered(np.where(alone, m + twins, block))
    if merged.max() + 1 >= ks.max():
        block = merged
    blocks = _gather(points, block, find_conflicts(links, block))
    large = len(blocks.sizes) > _SAMPLE
    starts = starts or (STARTS if len(blocks.sizes) > _FEW else 3 * STARTS)
    curve = np.empty(0)
    if k is None:
        runs = _started(blocks, np.unique(ks), seed, starts).best()
        if large:
            runs = _settle(blocks, runs.ks, runs.centres, steps=_CURVE_STEPS)
        curve = runs.sse[ks - 1]
        k = elbow(curve)
        runs = runs.only(np.array([min(k, most) - 1]))
    if large or not len(curve):
        runs = _started(blocks, np.array([min(k, most)]), seed, starts)
    if large:
        # Cannot-links will move the centres anyway, so a longer trial would not pick better.
        steps = _SHORT_STEPS if blocks.conflicts else _LONG_STEPS
        runs = _settle(replace(blocks, conflicts=None), runs.ks, runs.centres, steps=steps).best()
        runs = _settle(blocks, runs.ks, runs.centres, runs.labels)
    runs = runs.best()
    if blocks.conflicts and runs.ks[0] > 1:
        runs = _mended(blocks, blocks.conflicts, runs)
    return Partition(runs.labels[block, 0], float(runs.sse[0]), curve, k)


def _gather(points: Floats, block: Ints, conflicts: Conflicts | None) -> _Blocks:
    centred = points - points.mean(axis=0)
    sizes = np.bincount(block)
    means = np.ones((len(sizes), points.shape[1] + 1))
    sums = np.add.reduceat(centred[np.argsort(block, kind="stable")], sizes.cumsum() - sizes)
    means[:, :-1] = sums / sizes[:, None]
    return _Blocks(means, sizes.astype(float), float(np.vdot(centred, centred)), conflicts)


def _started(blocks: _Blocks, ks: Ints, seed: int, starts: int) -> _Runs:
    """A run from each start for each k: finished for a small panel, and begun for a large one."""
    sample = blocks.sample(seed)
    if len(sample.sizes) < ks.max():
        sample = replace(blocks, conflicts=None)
    centres = np.tile(_seeds(sample, int(ks.max()), seed, starts), (len(ks), 1, 1))
    steps = _MAX_STEPS if sample is blocks else _SAMPLE_STEPS
    return _settle(sample, np.repeat(ks, starts), centres, steps=steps)


def _seeds(blocks: _Blocks, k: int, seed: int, starts: int) -> Floats:
    """(starts, k, d) greedy k-means++. The first centres are the same whatever k is."""
    points = blocks.points[:, :-1]
    norms = np.einsum("bd,bd->b", points, points)
    draws = np.random.default_rng(seed).random((k, starts, _CANDIDATES, 1))
    draws[0] = draws[0, :, :1]
    each = np.arange(starts)
    nearest = np.full((starts, len(points)), 4 * norms.max() + 1)
    chosen = np.empty((starts, k), np.intp)
    for step in range(k):
        # The floor spreads the draw evenly, not by rounding, once every point is a centre.
        odds = (np.maximum(nearest, TOLERANCE) * blocks.sizes).cumsum(axis=1)[:, None]
        tried = (odds[..., :-1] < draws[step] * odds[..., -1:]).sum(axis=2)
        apart = norms[tried][..., None] + norms - 2 * points[tried] @ points.T
        apart = np.minimum(apart, nearest[:, None])
        best = (apart @ blocks.sizes + TOLERANCE * np.arange(_CANDIDATES)).argmin(axis=1)
        chosen[:, step], nearest = tried[each, best], apart[each, best]
    return points[chosen]


def _costs(points: Floats, ks: Ints, centres: Floats) -> Floats:
    """(b, runs, k) squared distances to the centres, less the point's own square."""
    runs, k, d = centres.shape
    planes = np.empty((runs, k, d + 1))
    planes[..., :d] = -2 * centres
    offsets = np.einsum("rkd,rkd->rk", centres, centres) + TOLERANCE * np.arange(k)
    planes[..., d] = np.where(np.arange(k) < ks[:, None], offsets, _UNUSED)
    return (points @ planes.reshape(runs * k, d + 1).T).reshape(-1, runs, k)


def _scale(blocks: _Blocks) -> float:
    """More than any two costs of one block can differ by."""
    return 4 * float(np.einsum("bd,bd->b", blocks.points, blocks.points).max())


def _settle(
    blocks: _Blocks, ks: Ints, centres: Floats, labels: Ints | None = None, steps: int = _MAX_STEPS
) -> _Runs:
    """Assign and update until nothing moves, from these centres and, if given, these labels."""
    k = centres.shape[1]
    conflicts, scale = blocks.conflicts, _scale(blocks)
    masses = blocks.points * blocks.sizes[:, None]
    centres = centres.copy()
    labels = _costs(blocks.points, ks, centres).argmin(axis=2) if labels is None else labels.copy()
    sums = _sums(masses, labels, k)
    if conflicts:
        pressure = conflicts.pressure(labels[conflicts.blocks], k)
    live = np.arange(len(ks))
    for step in range(steps + 1):
        sizes = sums[live, :, -1]
        for run in live[(sizes > 0.5).sum(axis=1) < ks[live]]:
            _fill_empty(blocks, labels[:, run], ks[run])
            sums[run] = _sums(masses, labels[:, [run]], k)[0]
            if conflicts:
                pressure[run] = conflicts.pressure(labels[conflicts.blocks, run, None], k)[0]
        centres[live] = sums[live, :, :-1] / np.maximum(sums[live, :, -1:], 0.5)
        if step == steps:
            break
        costs = _costs(blocks.points, ks[live], centres[live])
        before, after = labels[:, live], costs.argmin(axis=2)
        if conflicts:
            held, pressed = before[conflicts.blocks], pressure[live]
            conflicts.assign(held, costs[conflicts.blocks] / scale, pressed)
            after[conflicts.blocks], pressure[live] = held, pressed
        changed = after != before
        movers = np.flatnonzero(changed.any(axis=1))
        sums[live] += _sums(masses[movers], after[movers], k, before[movers])
        labels[:, live] = after
        live = live[changed.any(axis=0)]
        if not len(live):
            break
    explained = np.einsum("rkd,rkd->r", sums[..., :-1], centres)
    broken = np.zeros(len(ks))
    if conflicts:
        own = labels[conflicts.blocks].T[:, None]
        broken = np.take_along_axis(pressure, own, axis=1).sum(axis=(1, 2)) / 2
    return _Runs(ks, centres, labels, np.maximum(blocks.total - explained, 0), broken)


def _sums(masses: Floats, labels: Ints, k: int, leaving: Ints | None = None) -> Floats:
    """(runs, k, d + 1) the mass in each cluster; given `leaving`, the change in it."""
    b, runs = labels.shape
    members = np.zeros(b * runs * k)
    cells = np.arange(0, len(members), k)
    members[cells + labels.ravel()] = 1
    if leaving is not None:
        members[cells + leaving.ravel()] -= 1
    return (members.reshape(b, runs * k).T @ masses).reshape(runs, k, -1)


def _fill_empty(blocks: _Blocks, labels: Ints, k: int) -> None:
    """Give each empty cluster the block that lies furthest out in a cluster that can spare it."""
    for empty in np.setdiff1d(np.arange(k), labels):
        sums = _sums(blocks.points * blocks.sizes[:, None], labels[:, None], k)[0, labels]
        out = ((blocks.points - sums / sums[:, -1:]) ** 2).sum(axis=1)
        out[np.bincount(labels)[labels] < 2] = -1
        labels[np.argmax(out >= out.max() - TOLERANCE)] = empty


def _mended(blocks: _Blocks, conflicts: Conflicts, run: _Runs) -> _Runs:
    """One run improved by moving several linked blocks at once, which `_settle` cannot do."""
    linked = conflicts.blocks
    for attempt in range(_MENDINGS):
        costs = _costs(blocks.points[linked], run.ks, run.centres)[:, 0]
        held = run.labels[linked, 0]
        if not attempt and run.broken[0]:
            held = untangled(conflicts, held, costs / _scale(blocks))
        labels = run.labels.copy()
        labels[linked, 0] = exchanged(conflicts, held, costs * blocks.sizes[linked, None])
        if (labels == run.labels).all():
            break
        run = _settle(blocks, run.ks, run.centres, labels)
    return run
