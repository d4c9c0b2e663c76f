"""Who is in which cluster: at first, and as experts come and go."""

import numpy as np

from decisions.contracts.choose.analysis import Note
from decisions.method.errors import InputError
from decisions.method.kmeans import ptc_kmeans
from decisions.method.links import Links, find_links, numbered
from decisions.method.opinions import TOLERANCE, alternatives_in, incidence
from decisions.method.order import canonical_order
from decisions.method.result import Bools, Clustering, Floats, Ints
from decisions.method.settings import Settings
from decisions.method.trust import Trust
from decisions.method.variants import LOADED


def cluster(opinions: Floats, trust: Trust, settings: Settings) -> tuple[Clustering, list[Note]]:
    """Cluster the panel afresh, largest cluster first. Also returns notes for the reader."""
    order = canonical_order(opinions, trust)
    opinions, trust = opinions[order], trust.reordered(order)
    links = find_links(trust, settings)
    k = None if settings.clusters == "auto" else int(settings.clusters)
    notes: list[Note] = []
    if variant := LOADED.get(settings.clustering):
        labels = np.asarray(variant(opinions.copy(), trust, settings))
        bridges, curve = np.zeros(len(order), bool), np.empty(0)
        if labels.shape != order.shape:
            raise InputError(
                "%(name)s must return one label for each of the %(count)s experts",
                name=settings.clustering,
                count=len(order),
            )
    elif settings.clustering in ("db-twd", "lsi-twd"):
        from decisions.method.communities import cluster_experts

        labels, bridges = cluster_experts(
            opinions, trust.source, trust.target, trust.value, settings.clustering, settings.seed, k
        )
        curve = np.empty(0)
        if k is not None and (made := labels.max() + 1) < k:
            notes.append({"code": "few_communities", "wanted": k, "count": int(made)})
    else:
        found = ptc_kmeans(_coordinates(opinions), k, links, settings.seed)
        labels, bridges, curve = found.labels, np.zeros(len(order), bool), found.sse_curve
        if (made := labels.max() + 1) < found.wanted:
            notes.append({"code": "few_opinions", "wanted": int(found.wanted), "count": int(made)})
    labels = numbered(labels)
    labels = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
    return _restored(order, labels, bridges, curve, links), notes


def keep_clusters(
    before: Clustering, was: Ints, opinions: Floats, trust: Trust, settings: Settings
) -> Clustering:
    """The same clusters for today's experts and trust.

    `was` (m,) is each expert's position in `before`, or -1 for a latecomer, who takes the nearest
    allowed cluster. A cluster that has lost all its members is dropped.
    """
    order = canonical_order(opinions, trust)
    was, opinions = was[order], opinions[order]
    links = find_links(trust.reordered(order), settings)
    stayed = was >= 0
    labels = np.full(len(was), -1)
    labels[stayed] = np.unique(before.labels[was[stayed]], return_inverse=True)[1]
    if not stayed.all():
        _seat_latecomers(labels, opinions, links)
    return _restored(order, labels, before.bridges[was] & stayed, before.sse_curve, links)


def _seat_latecomers(labels: Ints, opinions: Floats, links: Links) -> None:
    k = labels.max() + 1
    centres = np.array([opinions[labels == c].mean(axis=0) for c in range(k)])
    late = np.flatnonzero(labels < 0)
    costs = (centres**2).sum(axis=1) - 2 * opinions[late] @ centres.T + TOLERANCE * np.arange(k)
    friends: dict[int, list[int]] = {}
    for a, b in links.must[(labels[links.must] < 0).any(axis=1)].tolist():
        friends.setdefault(a, []).append(b)
        friends.setdefault(b, []).append(a)
    linked = links.cannot[late].any(axis=1) | np.isin(late, list(friends))
    labels[late[~linked]] = costs[~linked].argmin(axis=1)

    def seated(experts: Ints | list[int]) -> Ints:
        return np.bincount(labels[experts] + 1, minlength=k + 1)[1:]

    # Those tied to someone already seated go first, so that their own partners can follow them.
    waiting = dict(zip(late[linked].tolist(), costs[linked], strict=True))
    queue = [h for h in waiting if seated(friends.get(h, [])).any()]
    for h in [*queue, *waiting]:
        chain = [h]
        for member in chain:
            if member in waiting:
                foes, kept = seated(links.foes(member)), seated(friends.get(member, []))
                labels[member] = np.lexsort((waiting.pop(member), -kept, foes))[0]
                chain += friends.get(member, [])


def _coordinates(opinions: Floats) -> Floats:
    """Points as far apart as the opinions are: n numbers each, not q, where all are consistent."""
    n = alternatives_in(opinions)
    basis = incidence(n) / np.sqrt(n)
    reduced = (opinions - 0.5) @ basis
    exact = n > 3 and np.abs(reduced @ basis.T + 0.5 - opinions).max() < 1e-12
    return reduced if exact else opinions


def _restored(order: Ints, labels: Ints, bridges: Bools, curve: Floats, links: Links) -> Clustering:
    """A clustering made in canonical `order`, by the experts' own positions."""
    position = np.argsort(order)
    must, cannot, count = links.broken(labels)
    return Clustering(
        labels=labels[position],
        broken_must=np.sort(order[must], axis=1),
        broken_cannot=np.sort(order[cannot], axis=1),
        bridges=bridges[position],
        sse_curve=curve,
        broken_count=count,
    )
