"""From a network's communities to as many clusters as a meeting can use.

Modularity cuts a large camp into dozens of pieces, and sparse trust leaves many islands. So the
communities closest in opinion merge (Ward's criterion): always down to the most clusters that
PTC-Kmeans would consider, and on to the elbow of the SSE curve for those not founded on trust:
where half or fewer belong to a circle of trust of three or more.
"""

import numpy as np

from decisions.method.communities.network import compact, indicator
from decisions.method.result import Bools, Floats, Ints

# Beyond this many, the smallest communities first join the nearest of the rest.
_MOST_PIECES = 200


def gather(points: Floats, labels: Ints, trusting: Bools, clusters: int | None) -> Ints:
    """`points` (m, q) are the opinions, and `trusting` marks those who have a tie of trust."""
    # An island of one or two is an accident of who named whom, not a community of trust.
    founded = trusting & (np.bincount(labels, trusting)[labels] >= 3)
    labels = _absorb_smallest(points, labels)
    most = clusters or max(1, min(8, len(points) // 3))
    sizes, centres = _centres(points, labels)
    tied = np.bincount(labels, founded)
    costs = np.array([_merging_costs(sizes, centres, at) for at in range(len(sizes))])
    slope = None
    for count in range(len(sizes), 1, -1):
        if slope is None and count <= most + 1:
            # The elbow is where one more merge would climb faster than the curve's chord.
            slope = (sizes * ((centres - points.mean(axis=0)) ** 2).sum(axis=1)).sum() / most
        allowed = costs
        if count <= most:
            loose = 2 * tied <= sizes
            allowed = np.where(loose | loose[:, None], costs, np.inf)
            if clusters or allowed.min() > np.round(slope or 0, 3):
                break
        kept, gone = divmod(int(allowed.argmin()), len(sizes))
        centres[kept] = np.average(centres[[kept, gone]], axis=0, weights=sizes[[kept, gone]])
        for totals in (sizes, tied):
            totals[kept], totals[gone] = totals[kept] + totals[gone], 0
        labels[labels == gone] = kept
        costs[kept] = costs[:, kept] = _merging_costs(sizes, centres, kept)
        costs[gone] = costs[:, gone] = np.inf
    return compact(labels)


def _centres(points: Floats, labels: Ints) -> tuple[Floats, Floats]:
    sizes = np.bincount(labels).astype(float)
    return sizes, indicator(labels).T @ points / sizes[:, None]


def _merging_costs(sizes: Floats, centres: Floats, at: int) -> Floats:
    """How much the SSE would rise if community `at` merged with each other one."""
    costs = sizes * sizes[at] / (sizes + sizes[at]) * ((centres - centres[at]) ** 2).sum(axis=1)
    costs[sizes == 0] = costs[at] = np.inf
    return costs.round(3)


def _absorb_smallest(points: Floats, labels: Ints) -> Ints:
    sizes, centres = _centres(points, labels)
    if len(sizes) <= _MOST_PIECES:
        return labels.copy()
    centres = np.rint(centres)
    hosts = centres[np.argsort(-sizes, kind="stable")[:_MOST_PIECES]]
    return compact(((hosts**2).sum(axis=1) - 2 * centres @ hosts.T).argmin(axis=1)[labels])
