"""Go on re-deciding and merging while modularity rises.

One pass re-decides the boundary nodes, splits each community into tight parts, and then treats the
parts as nodes and does the same again, so that whole parts can change sides or merge. Moving parts
is the idea of the Leiden algorithm (Traag, Waltman and van Eck 2019).

A node of strength s gains, up to a constant, w - s S / T by joining a community of strength S into
which it has edge weight w; T is the strength of the whole network.
"""

from collections import deque

import numpy as np
from scipy.sparse import csr_array

from decisions.method.communities.network import (
    compact,
    components,
    indicator,
    modularity,
    row_best,
    rows_of,
    take_out,
    without_loops,
)
from decisions.method.result import Floats, Ints

_NOISE = 1e-12
# A pass that adds less than this share of the modularity has stalled.
_STALL = 1e-3
# The most nodes or cores that annealing takes on.
_FEW = 300


def refine(network: csr_array, labels: Ints, rng: np.random.Generator) -> Ints:
    """Repeat passes until they stall, and then try other groupings of the cores."""
    plain, strength = without_loops(network), network.sum(axis=1)
    before, quality = -1.0, modularity(network, labels)
    while quality - before > _STALL * abs(quality) + _NOISE:
        labels = _one_pass(plain, strength, labels, rng)
        before, quality = quality, modularity(network, labels)
    regrouped = _redecide(plain, strength, _regroup(plain, strength, labels, rng), rng)
    if modularity(network, regrouped) > quality + _NOISE:
        labels = regrouped
    # Splitting a community that has come apart can only raise modularity.
    inside = _inside(plain, _redecide(plain, strength, labels, rng))
    return components(len(labels), rows_of(inside), inside.indices.astype(np.intp))


def _one_pass(network: csr_array, strength: Floats, labels: Ints, rng: np.random.Generator) -> Ints:
    node_of = np.arange(len(labels))
    while True:
        labels = _redecide(network, strength, labels, rng)
        parts = _tight_parts(network, strength, labels, rng)
        if parts.max() + 1 == len(parts):
            return labels[node_of]
        network, strength, labels = _collapsed(network, strength, labels, parts)
        node_of = parts[node_of]


def _collapsed(
    network: csr_array, strength: Floats, labels: Ints, parts: Ints
) -> tuple[csr_array, Floats, Ints]:
    """The network, strengths and labels with each part as one node."""
    members = indicator(parts)
    coarse = np.empty(members.shape[1], dtype=np.intp)
    coarse[parts] = labels
    return (
        without_loops(members.T.tocsr() @ network @ members),
        np.bincount(parts, strength).astype(float),
        coarse,
    )


def _regroup(network: csr_array, strength: Floats, labels: Ints, rng: np.random.Generator) -> Ints:
    """Modularity joins small groups in a large network, and greed seldom picks the best partners.

    The cores are what each community falls into when its edges count for less.
    """
    if len(labels) <= _FEW:
        return _anneal(network, strength, labels, rng)
    cores = _one_pass(network * 0.25, strength, labels, rng)
    # Light edges also drive single nodes out of large cores, and those would glue cores together.
    cores = _redecide(network, strength, cores, rng)
    if cores.max() >= _FEW:
        return labels
    return _anneal(*_collapsed(network, strength, labels, cores), rng)[cores]


def _redecide(network: csr_array, strength: Floats, labels: Ints, rng: np.random.Generator) -> Ints:
    """Move nodes one at a time to where they gain most, until none gains."""
    waiting = rng.permutation(_restless(network, strength, labels)).tolist()
    if not waiting:
        return labels
    starts, neighbours, weights = network.indptr.tolist(), network.indices, network.data
    label, strengths, total = labels.tolist(), strength.tolist(), float(strength.sum())
    held = np.bincount(labels, strength).tolist()
    queue, queued = deque(waiting), set(waiting)
    while queue:
        node = queue.popleft()
        queued.remove(node)
        edges = slice(starts[node], starts[node + 1])
        around = neighbours[edges].tolist()
        into: dict[int, float] = {}
        for other, weight in zip(around, weights[edges].tolist(), strict=True):
            community = label[other]
            into[community] = into.get(community, 0.0) + weight
        home, own = label[node], strengths[node]
        share = own / total
        held[home] -= own
        best, most = home, into.get(home, 0.0) - share * held[home] + _NOISE
        for community, weight in into.items():
            if weight > most and (gain := weight - share * held[community]) > most:
                best, most = community, gain
        if most < 0:
            best = len(held)
            held.append(0.0)
        held[best] += own
        if best != home:
            label[node] = best
            woken = [other for other in around if label[other] != best and other not in queued]
            queue.extend(woken)
            queued.update(woken)
    return compact(np.array(label))


def _anneal(network: csr_array, strength: Floats, labels: Ints, rng: np.random.Generator) -> Ints:
    """Let nodes move at a loss, less and less, to reach exchanges that no single gain leads to."""
    size = len(labels)
    pull = network.toarray() - np.outer(strength, strength) / strength.sum()
    np.fill_diagonal(pull, 0)
    # A few empty communities leave room for splits.
    into = np.zeros((labels.max() + 5, size))
    np.add.at(into, labels, pull)
    label = labels.tolist()
    for heat in np.geomspace(0.3, 0.02, 40) * pull.max(axis=1).mean():
        for node, luck in enumerate(rng.gumbel(0, heat, into.T.shape)):
            target = (into[:, node] + luck).argmax()
            if target != label[node]:
                into[label[node]] -= pull[node]
                into[target] += pull[node]
                label[node] = target
    return _one_pass(network, strength, compact(np.array(label)), rng)


def _restless(network: csr_array, strength: Floats, labels: Ints) -> Ints:
    """The nodes that would gain by moving, to another community or to one of their own."""
    share, held = strength / strength.sum(), np.bincount(labels, strength)
    gains = network @ indicator(labels)
    staying = take_out(gains, labels) - share * (held[labels] - strength)
    gains.data -= share[rows_of(gains)] * held[gains.indices]
    return np.flatnonzero(np.maximum(row_best(gains)[1], 0) > staying + _NOISE)


def _tight_parts(
    network: csr_array, strength: Floats, labels: Ints, rng: np.random.Generator
) -> Ints:
    """Each node that is still alone joins the part of its own community where it gains most."""
    inside = _inside(network, labels)
    starts, neighbours, weights = inside.indptr.tolist(), inside.indices, inside.data
    held, total = strength.tolist(), float(strength.sum())
    part, alone = list(range(len(held))), [True] * len(held)
    for node in rng.permutation(len(held)).tolist():
        if not alone[node]:
            continue
        edges = slice(starts[node], starts[node + 1])
        into: dict[int, float] = {}
        for other, weight in zip(neighbours[edges].tolist(), weights[edges].tolist(), strict=True):
            candidate = part[other]
            into[candidate] = into.get(candidate, 0.0) + weight
        share, best, most = held[node] / total, node, 0.0
        for candidate, weight in into.items():
            if weight > most and (gain := weight - share * held[candidate]) > most:
                best, most = candidate, gain
        if best != node:
            part[node], alone[best] = best, False
            held[best] += held[node]
    return compact(np.array(part))


def _inside(network: csr_array, labels: Ints) -> csr_array:
    """The edges within communities."""
    inside = network.copy()
    inside.data *= np.repeat(labels, np.diff(inside.indptr)) == labels[inside.indices]
    inside.eliminate_zeros()
    return inside
