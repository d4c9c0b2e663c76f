"""A meeting's experts as a network, and its communities as clusters.

A tie of trust weighs the mean of the one or two stated values, and is dropped unless it is among
the strongest of either expert. An expert with no tie is tied to their m // 5 nearest neighbours in
opinion (2 at least, 6 at most), with weight (1 - d) / 2. Those of one opinion stay together.
"""

import numpy as np
from scipy.sparse import csr_array

from decisions.method.communities import three_way
from decisions.method.communities.detection import detect
from decisions.method.communities.gathering import gather
from decisions.method.communities.network import adjacency, compact, reordered, rows_of
from decisions.method.mutual import stated_mutual
from decisions.method.opinions import TOLERANCE
from decisions.method.order import canonical_order, same_opinion
from decisions.method.result import Bools, Floats, Ints
from decisions.method.trust import Trust

# Mutual trust from this level on is a tie.
TIE = 0.5
# Opinions are put on a grid of whole numbers, where sums are exact on any machine, in any order.
_GRID = 4096
# Where everyone rates everyone, an expert's strongest ties say as much, at a fraction of the work.
_MOST_TIES = 40
_MOST_NEIGHBOURS = 6
# In a larger panel, nearest neighbours are sought in an even sample of this size.
_CANDIDATES = 2000


def cluster_experts(
    opinions: Floats,
    source: Ints,
    target: Ints,
    value: Floats,
    method: str,
    seed: int,
    clusters: int | None = None,
) -> tuple[Ints, Bools]:
    """Each expert's cluster, from 0 and largest first, and whether they are a bridge.

    `opinions` is (m, q), and expert `source[i]` has stated trust `value[i]` in `target[i]`.
    With `clusters`, communities are merged down to that number; none is ever split to reach it.
    """
    m = len(opinions)
    trust = Trust.of(m, source, target, value)
    # Shuffled, so that ties settled by position favour no kind of opinion.
    order = canonical_order(opinions, trust)[np.random.default_rng(seed).permutation(m)]
    points = np.rint((opinions[order] - 0.5) * _GRID)
    ends, mutual, _ = stated_mutual(trust.reordered(order))
    tied = mutual >= TIE - TOLERANCE
    ties = _strongest(adjacency(m, ends[tied, 0], ends[tied, 1], mutual[tied]))
    trusting = np.diff(ties.indptr) > 0

    # Experts with the same opinion and no tie cannot be told apart, so they make one node.
    keys = np.where(trusting, -1 - np.arange(m), same_opinion(opinions[order]))
    seen: dict[int, int] = {}
    node = np.array([seen.setdefault(key, len(seen)) for key in keys.tolist()])
    first = np.unique(node, return_index=True)[1]
    network = reordered(ties, first) + _opinion_ties(
        points[first], np.bincount(node), np.flatnonzero(~trusting[first])
    )

    gathered = gather(points, detect(network, method, seed)[node], trusting, clusters)
    by_size = compact(np.argsort(np.argsort(-np.bincount(gathered), kind="stable"))[gathered])
    back = np.argsort(order)
    return by_size[back], three_way.bridges(network, by_size[first])[node][back]


def _strongest(ties: csr_array) -> csr_array:
    """The ties that are among the strongest of either end."""
    size, rows = ties.shape[0], rows_of(ties)
    # Of equal ties each expert keeps those that follow them in the order, so no hubs arise.
    ranked = np.lexsort(((ties.indices - rows) % size, -ties.data, rows))
    kept = ranked[np.arange(ties.nnz) - ties.indptr[rows] < _MOST_TIES]
    chosen = csr_array((ties.data[kept], (rows[kept], ties.indices[kept])), shape=ties.shape)
    return chosen.maximum(chosen.T)


def _opinion_ties(points: Floats, heads: Ints, loners: Ints) -> csr_array:
    """Tie each loner to their nearest neighbours in opinion, those who share their node first."""
    size, pairs = points.shape
    wanted = int(np.clip(heads.sum() // 5, 2, _MOST_NEIGHBOURS))
    twins = np.minimum(heads[loners] - 1, wanted)
    network = adjacency(size, loners, loners, TIE * heads[loners] * twins)
    candidates = np.arange(0, size, -(-size // _CANDIDATES))
    count = min(wanted, len(candidates) - 1)
    if not count:
        return network
    lengths = (points**2).sum(axis=1)
    # A squared distance in the high digits and the candidate in the low: no two keys are equal.
    scale = len(candidates)
    across = -2 * scale * points[candidates].T
    offsets = scale * lengths[candidates] + np.arange(scale)
    for start in range(0, len(loners), 500):
        rows, open_places = loners[start : start + 500], wanted - twins[start : start + 500]
        keys = points[rows] @ across + offsets
        keys[rows[:, None] == candidates] = np.inf
        nearest = np.sort(np.partition(keys, count - 1, axis=1)[:, :count], axis=1)
        squares, which = np.divmod(nearest + scale * lengths[rows, None], scale)
        neighbours = candidates[which.astype(np.intp)]
        taken_before = np.cumsum(heads[neighbours], axis=1) - heads[neighbours]
        places = np.clip(open_places[:, None] - taken_before, 0, heads[neighbours])
        similarity = 1 - np.sqrt(squares / pairs) / _GRID
        weights = TIE * similarity * places * heads[rows, None]
        ties = adjacency(size, np.repeat(rows, count), neighbours.ravel(), weights.ravel())
        network = network + ties
    return network
