"""From overlapping granules to communities: accept, reject or defer, and then vote.

For granules A and B, a boundary node's belonging degrees are the shares of its edge weight into
A - B and B - A. The overlap cancels in their difference, so the gap is that between its shares
into A and into B; this form also serves a node that lies in more than two granules.
"""

import numpy as np
from scipy.sparse import csr_array

from decisions.method.communities.network import compact, indicator, row_best, rows_of, take_out
from decisions.method.result import Bools, Ints

# A gap over this decides. Values within 1e-9 are equal.
GAP = 0.1 + 1e-9
# Below this many products, setting a node apart costs more than it saves.
_HUB = 50_000


def divide(network: csr_array, granules: csr_array) -> Ints:
    """Each node's community in one layer."""
    belonging = _belonging(network, granules)
    labels, _ = row_best(belonging)
    # A node with no edge into any of its granules starts in the first of them.
    labels = np.where(labels < 0, granules.indices[granules.indptr[:-1]], labels)
    gap = take_out(belonging, labels) - row_best(belonging)[1]
    deferred = (np.diff(granules.indptr) > 1) & (gap <= GAP * network.sum(axis=1))
    return compact(_vote(network, labels, deferred))


def bridges(network: csr_array, labels: Ints) -> Bools:
    """The nodes that stay deferred between their community and another."""
    belonging = network @ indicator(labels)
    own = take_out(belonging, labels)
    _, other = row_best(belonging)
    return (other > 0) & (own - other <= GAP * network.sum(axis=1))


def _belonging(network: csr_array, granules: csr_array) -> csr_array:
    """Each node's edge weight into each granule that it lies in."""
    # In the product, a hub would hand each of its many granules to each of its many neighbours.
    is_hub = (
        np.diff(network.indptr).astype(np.intp) * np.diff(granules.indptr) > granules.nnz + _HUB
    )
    hubs, members = np.flatnonzero(is_hub), rows_of(granules)
    if not len(hubs):
        return (network @ granules).multiply(granules).tocsr()
    through_hubs = granules * 0.0
    for hub in hubs:
        weights, inside = network[[hub]].toarray()[0], granules[[hub]].toarray()[0]
        through_hubs.data += weights[members] * inside[granules.indices]
    return (network[:, ~is_hub] @ granules[~is_hub]).multiply(granules).tocsr() + through_hubs


def _vote(network: csr_array, labels: Ints, deferred: Bools) -> Ints:
    """Deferred nodes follow their decided neighbours; any out of reach keep their best granule."""
    waiting = np.flatnonzero(deferred)
    # Each wave reaches one step further; the limit keeps a long chain from taking one per node.
    for _ in range(10):
        ballots = indicator(labels)
        ballots.data[waiting] = 0
        choice, votes = row_best(network[waiting] @ ballots)
        reached = votes > 0
        labels[waiting[reached]] = choice[reached]
        waiting = waiting[~reached]
        if not (reached.any() and len(waiting)):
            break
    return labels
