"""Consensus at three levels: the expert, the cluster and the group."""

import numpy as np

from decisions.method.opinions import TOLERANCE, distance
from decisions.method.result import Bools, Consensus, Floats, Ints, Tested
from decisions.method.settings import Settings
from decisions.method.trust import normalised


def member_shares(weights: Floats, labels: Ints) -> Floats:
    """(k, m) each member's share of their cluster's weight; equal, in a cluster that has none."""
    members = labels == np.arange(labels.max() + 1)[:, None]
    shares = members * np.where(np.bincount(labels, weights)[labels] > 0, weights, 1)
    return shares / shares.sum(axis=1, keepdims=True)


def measure(opinions: Floats, weights: Floats, labels: Ints) -> Consensus:
    """The consensus of (m, q) opinions, with weights that sum to 1 and no cluster empty."""
    shares = member_shares(weights, labels)
    cluster_weights = np.bincount(labels, weights).astype(float)
    cluster_opinions = shares @ opinions
    collective = cluster_weights @ cluster_opinions
    experts = 1 - distance(opinions, cluster_opinions[labels])
    # The sums can pass 0 or 1 in their last digit.
    return Consensus(
        cluster_weights=cluster_weights,
        cluster_opinions=cluster_opinions.clip(0, 1),
        collective=collective.clip(0, 1),
        experts=experts,
        clusters=np.minimum(shares @ experts, 1),
        group=min(float(cluster_weights @ (1 - distance(cluster_opinions, collective))), 1.0),
    )


def under(value: Floats | float, threshold: float) -> Bools:
    """Whether a figure misses its threshold by more than the tolerance."""
    return np.asarray(value) < threshold - TOLERANCE


def holds(consensus: Consensus | Tested, settings: Settings) -> bool:
    """Whether every cluster and the group meet their thresholds."""
    return not (
        under(consensus.clusters, settings.cluster_threshold).any()
        or under(consensus.group, settings.group_threshold)
    )


def panel_of(
    counted: Bools, opinions: Floats, weights: Floats, labels: Ints
) -> tuple[Floats, Floats, Ints]:
    """The opinions, weights and labels of the counted experts, as if they were the whole panel."""
    renumbered = np.unique(labels[counted], return_inverse=True)[1]
    return opinions[counted], normalised(weights[counted]), renumbered


def tested(
    whole: Consensus, opinions: Floats, weights: Floats, labels: Ints, silent: Bools
) -> Tested:
    """The consensus that the thresholds are tested on: that of everyone but the `silent`."""
    if not silent.any() or silent.all():
        return Tested(np.zeros_like(silent), whole.clusters, whole.group)
    present = measure(*panel_of(~silent, opinions, weights, labels))
    clusters = np.full(len(whole.clusters), np.nan)
    clusters[np.unique(labels[~silent])] = present.clusters
    return Tested(silent, clusters, present.group)
