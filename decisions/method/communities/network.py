"""A network as a symmetric sparse matrix, and the sums over it that every step needs.

A loop of weight w stands as 2w on the diagonal, so that a row's sum is its node's strength.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from decisions.method.result import Floats, Ints


def adjacency(size: int, source: Ints, target: Ints, weight: Floats) -> csr_array:
    """Directions are ignored, and the weights of repeated edges add up."""
    one_way = csr_array((weight, (source, target)), shape=(size, size))
    network = one_way + one_way.T
    network.eliminate_zeros()
    return network


def rows_of(matrix: csr_array) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def without_loops(network: csr_array) -> csr_array:
    plain = network.copy()
    plain.data[rows_of(plain) == plain.indices] = 0
    plain.eliminate_zeros()
    return plain


def compact(labels: Ints) -> Ints:
    """The same groups, numbered from 0 without gaps."""
    return np.unique(labels, return_inverse=True)[1]


def components(size: int, left: Ints, right: Ints) -> Ints:
    """Which nodes the links from `left` to `right` connect."""
    links = csr_array((np.ones(len(left)), (left, right)), shape=(size, size))
    return connected_components(links, directed=False)[1].astype(np.intp)


def indicator(labels: Ints) -> csr_array:
    """(nodes, groups) 1 where the node is in the group."""
    size = len(labels)
    return csr_array((np.ones(size), labels, np.arange(size + 1)), shape=(size, labels.max() + 1))


def row_best(matrix: csr_array) -> tuple[Ints, Floats]:
    """Each row's largest stored value and its column, the lowest of equals; (-1, 0) if empty."""
    counts = np.diff(matrix.indptr)
    filled = counts > 0
    starts = matrix.indptr[:-1][filled]
    column, value = np.full(len(counts), -1), np.zeros(len(counts))
    value[filled] = np.maximum.reduceat(matrix.data, starts)
    at_best = np.where(matrix.data == np.repeat(value, counts), matrix.indices, matrix.shape[1])
    column[filled] = np.minimum.reduceat(at_best, starts)
    return column, value


def take_out(matrix: csr_array, columns: Ints) -> Floats:
    """Each row's value in its given column, which is set to zero in the matrix."""
    rows = rows_of(matrix)
    found = np.flatnonzero(matrix.indices == columns[rows])
    values = np.zeros(matrix.shape[0])
    values[rows[found]] = matrix.data[found]
    matrix.data[found] = 0
    return values


def modularity(network: csr_array, labels: Ints) -> float:
    total = network.data.sum()
    inside = np.repeat(labels, np.diff(network.indptr)) == labels[network.indices]
    shares = np.bincount(labels, network.sum(axis=1)) / total
    return float((network.data * inside).sum() / total - (shares**2).sum())


def _scramble(values: np.ndarray) -> NDArray[np.uint64]:
    """Hash whole numbers (the SplitMix64 finaliser). Sums of hashes are exact in any order."""
    mixed = values.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return mixed ^ (mixed >> np.uint64(31))


def structural_order(network: csr_array) -> Ints:
    """An order of the nodes that depends on the structure, not on their names.

    Each node's hash absorbs its neighbours' until no more nodes can be told apart.
    """
    weights = _scramble(np.rint(network.data * 2**30))
    colours, distinct = np.zeros(network.shape[0], dtype=np.uint64), 0
    for _ in range(20):
        running = np.zeros(network.nnz + 1, dtype=np.uint64)
        np.cumsum(_scramble(colours[network.indices] + weights), out=running[1:])
        colours = _scramble(colours) + np.diff(running[network.indptr])
        before, distinct = distinct, len(np.unique(colours))
        if distinct in (before, len(colours)):
            break
    return np.argsort(colours, kind="stable")


def reordered(network: csr_array, order: Ints) -> csr_array:
    moved = network[order][:, order]
    moved.sort_indices()
    return moved
