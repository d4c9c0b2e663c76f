"""Overlapping granules, and their merging layer by layer.

A layer is a sparse (nodes, granules) matrix of ones. `network` has no loops here.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, eye_array

from decisions.method.communities.network import compact, components, indicator, row_best, rows_of
from decisions.method.result import Ints

# The most pairs of granules that one layer compares, and of edges that are held at once.
_PAIRS = 4_000_000
_WEDGES = 500_000


def neighbourhoods(network: csr_array) -> csr_array:
    """DB-TWD's granules: each node with all its neighbours."""
    return _ones(network + eye_array(network.shape[0], format="csr"))


def local_groups(network: csr_array) -> csr_array:
    """LSI-TWD's granules: each node with each connected group of its neighbours.

    A lone neighbour is no group, unless the node has no other.
    """
    size, centre, neighbour = network.shape[0], rows_of(network), network.indices
    group = _neighbour_groups(network)
    in_group = np.bincount(group)[group] > 1
    has_group = np.bincount(centre, in_group, size) > 0
    kept = in_group | ~has_group[centre]
    granule = compact(group[kept])
    nodes = np.concatenate([centre[kept], neighbour[kept]])
    return _ones(csr_array((np.ones(len(nodes)), (nodes, np.tile(granule, 2)))))


def layers(granules: csr_array, pace: float) -> Iterator[csr_array]:
    """Merge the pairs with the highest Jaccard coefficient until no granules overlap.

    In each layer the share `pace` of the granules, and at least one, joins its closest partner.
    """
    while True:
        yield granules
        partner, jaccard = _closest(granules)
        overlapping = np.count_nonzero(jaccard)
        if not overlapping:
            return
        count = max(1, int(pace * overlapping), np.count_nonzero(jaccard == 1))
        merging = np.argsort(-jaccard, kind="stable")[:count]
        merged = components(len(partner), merging, partner[merging])
        granules = _ones(granules @ indicator(merged))


def _closest(granules: csr_array) -> tuple[Ints, np.ndarray]:
    """Each granule's partner by Jaccard coefficient, and that coefficient (0 with no overlap)."""
    members = granules.T.tocsr()
    sizes = np.diff(members.indptr).astype(float)
    counted = _without_hubs(granules)
    overlaps = members @ counted
    take = np.diff(overlaps.indptr)
    overlaps.data /= np.repeat(sizes, take) + sizes[overlaps.indices] - overlaps.data
    overlaps.data[rows_of(overlaps) == overlaps.indices] = 0
    return row_best(overlaps)


def _without_hubs(granules: csr_array) -> csr_array:
    """A node in d granules makes d^2 pairs overlap. Past `_PAIRS`, hubs count in only a few."""
    counts = np.diff(granules.indptr).astype(np.intp)
    most = counts.max()
    while most > 2 and counts @ np.minimum(counts, most) > _PAIRS:
        most = most * 3 // 4
    if most == counts.max():
        return granules
    rows = rows_of(granules)
    kept = np.arange(granules.nnz) - granules.indptr[rows] < most
    return csr_array((granules.data[kept], (rows[kept], granules.indices[kept])), granules.shape)


def _neighbour_groups(network: csr_array) -> Ints:
    """For each stored edge (v, u), a label shared by the neighbours of v that u can reach."""
    size, edges = network.shape[0], network.nnz
    centre, neighbour = rows_of(network), network.indices.astype(np.intp)
    position = csr_array((np.arange(1, edges + 1), network.indices, network.indptr), (size, size))
    back = position.T.tocsr().data - 1
    # Looking only towards nodes of higher degree finds each triangle once, and spares the hubs.
    height = np.diff(network.indptr).astype(np.intp) * size + np.arange(size)
    upward = np.flatnonzero(height[centre] < height[neighbour])
    later = np.searchsorted(centre[upward], centre[upward], "right") - np.arange(len(upward)) - 1
    cuts = np.flatnonzero(np.diff(np.cumsum(later) // _WEDGES)) + 1
    group = np.arange(edges)
    for part in np.split(np.arange(len(upward)), cuts):
        counts = later[part]
        first = np.repeat(part, counts)
        if not len(first):
            continue
        second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(counts) - counts, counts)
        vu, vw = upward[first], upward[second]
        uw = position[neighbour[vu], neighbour[vw]] - 1
        closed = uw >= 0
        vu, vw, uw = vu[closed], vw[closed], uw[closed]
        left = group[np.concatenate([vu, back[vu], back[vw]])]
        right = group[np.concatenate([vw, uw, back[uw]])]
        apart = left != right
        if apart.any():
            group = components(edges, left[apart], right[apart])[group]
    return group


def _ones(matrix: csr_array) -> csr_array:
    matrix.data[:] = 1
    return matrix
