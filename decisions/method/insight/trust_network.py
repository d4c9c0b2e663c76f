"""Trust between clusters. Who trusts whom is confidential, so no figure rests on under three."""

from collections import Counter

import numpy as np

from decisions.contracts.choose.insight import TrustBridge, TrustLink, TrustNetwork
from decisions.method.insight.camps import SMALLEST_CAMP
from decisions.method.insight.likeness import levelled
from decisions.method.opinions import distance
from decisions.method.result import Ints, RoundResult
from decisions.method.trust import Trust


def trust_network(result: RoundResult, trust: Trust) -> TrustNetwork:
    """Links and bridges name nodes by position. Small clusters share a node, if they fill it."""
    labels = result.clustering.labels
    sizes = np.bincount(labels)
    small = sizes < SMALLEST_CAMP
    nodes = [[k] for k in np.flatnonzero(~small).tolist()]
    if sizes[small].sum() >= SMALLEST_CAMP:
        nodes.append(np.flatnonzero(small).tolist())
    node_of = np.full(len(sizes), -1)
    for at, clusters in enumerate(nodes):
        node_of[clusters] = at
    return {
        "statements": len(trust.value),
        "nodes": [{"clusters": each, "size": int(sizes[each].sum())} for each in nodes],
        "links": _links(trust, node_of[labels], len(nodes)),
        "bridges": _bridges(result, trust, node_of),
    }


def _links(trust: Trust, node: Ints, count: int) -> list[TrustLink]:
    """The mean stated trust from one node in another, or in itself.

    A link is left out unless at least three experts gave its statements and three received them.
    """
    placed = (node[trust.source] >= 0) & (node[trust.target] >= 0)
    source, target = trust.source[placed], trust.target[placed]
    cell = node[source] * count + node[target]
    statements, totals = np.bincount(cell), np.bincount(cell, trust.value[placed])
    givers, receivers = (
        np.bincount(np.unique(cell * trust.size + ends) // trust.size) for ends in (source, target)
    )
    return [
        {
            "from": at // count,
            "to": at % count,
            "statements": int(statements[at]),
            "trust": float(totals[at] / statements[at]),
        }
        for at in np.flatnonzero(np.minimum(givers, receivers) >= SMALLEST_CAMP).tolist()
    ]


def _bridges(result: RoundResult, trust: Trust, node_of: Ints) -> list[TrustBridge]:
    """A bridge joins their cluster to the one they share most trust with, or else the nearest."""
    labels = result.clustering.labels
    shared = np.zeros((len(labels), len(node_of)))
    for own, other in ((trust.source, trust.target), (trust.target, trust.source)):
        np.add.at(shared, (own, labels[other]), trust.value * (trust.value >= 0.5))
    joined: Counter[tuple[int, int]] = Counter()
    for h in np.flatnonzero(result.clustering.bridges):
        apart = distance(result.opinions[h], result.consensus.cluster_opinions)
        own_last = np.arange(len(node_of)) == labels[h]
        other = np.lexsort((levelled(apart), -levelled(shared[h]), own_last))[0]
        low, high = sorted(node_of[[labels[h], other]].tolist())
        if 0 <= low < high:
            joined[low, high] += 1
    return [{"between": list(ends), "experts": count} for ends, count in sorted(joined.items())]
