"""The comparisons of Jiang 2023, section 5.3, for any meeting."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from decisions.contracts.choose.diagnostics import AltruismEffect, JudgedClustering, LinkCounts
from decisions.method.advice import advise
from decisions.method.clustering import cluster
from decisions.method.consensus import holds, measure
from decisions.method.insight.likeness import levelled
from decisions.method.links import find_links
from decisions.method.mutual import stated_mutual
from decisions.method.opinions import TOLERANCE
from decisions.method.panel import Panel
from decisions.method.result import Floats, Ints, RoundResult
from decisions.method.rounds import play, play_round
from decisions.method.settings import Settings
from decisions.method.trust import Trust, blocks, completion, index_trust
from decisions.words import _, figure, percent

THRESHOLDS = np.arange(21) / 20
_EXPERTS_SHOWN = 50


def diagnostics_json(panel: Panel) -> dict[str, Any]:
    """Clusterings are compared on the round in which the clusters were last set."""
    results = play(panel)
    at = max(at for at, given in enumerate(panel.rounds) if given.recluster or not at)
    result = results[at]
    trust = index_trust(panel.rounds[at].trust, result.experts)[0]
    linked = replace(result.settings, clustering="ptc-kmeans")
    elbow = cluster(result.opinions, trust, replace(linked, clusters="auto"))[0]
    ptc = elbow if linked.clusters == "auto" else cluster(result.opinions, trust, linked)[0]
    k = int(ptc.labels.max()) + 1
    plain = cluster(result.opinions, trust, replace(linked, clustering="kmeans", clusters=k))[0]
    diagnostics = {
        "round": result.number,
        "sse": {
            "curve": elbow.sse_curve.tolist(),
            "elbow": int(elbow.labels.max()) + 1,
            "used": len(result.consensus.clusters),
        },
        "links": _links(trust, linked),
        "clusterings": {
            name: _judged(clustering.labels, result, trust, linked)
            for name, clustering in (("ptc-kmeans", ptc), ("kmeans", plain))
        },
        "altruism": list(_altruism(panel, results)),
    }
    return {"sentences": list(_sentences(diagnostics)), **diagnostics}


def _links(trust: Trust, settings: Settings) -> LinkCounts:
    """How many cannot-links and must-links each threshold would make."""
    cannot, must = np.zeros((2, len(THRESHOLDS)), np.intp)
    for may_part, may_join in _mutual_trust(trust, settings):
        cannot += np.searchsorted(np.sort(may_part), THRESHOLDS - TOLERANCE)
        must += len(may_join) - np.searchsorted(np.sort(may_join), THRESHOLDS + TOLERANCE, "right")
    return {
        "thresholds": THRESHOLDS.tolist(),
        "cannot": cannot.tolist(),
        "must": must.tolist(),
        "cannot_link": settings.cannot_link,
        "must_link": settings.must_link,
    }


def _mutual_trust(trust: Trust, settings: Settings) -> Iterator[tuple[Floats, Floats]]:
    """In blocks: that of the pairs open to a cannot-link, and of those open to a must-link."""
    if settings.links_from == "stated" or not len(trust.value):
        _, mutual, both_ways = stated_mutual(trust)
        yield mutual, mutual[both_ways]
        return
    everyone, trusted_by = np.arange(trust.size), trust.reversed()
    for rows in blocks(everyone, trust.size):
        twice = completion(trust, rows) + completion(trusted_by, rows)
        mutual = twice[rows[:, None] < everyone] / 2
        yield mutual, mutual


def _judged(
    labels: Ints, result: RoundResult, trust: Trust, settings: Settings
) -> JudgedClustering:
    """One clustering's trust inside clusters, its consensus, and the change it would ask for."""
    opinions, weights = result.opinions, result.weights
    consensus = measure(opinions, weights, labels)
    asked = np.zeros_like(opinions)
    if not holds(consensus, settings):
        advised = advise(opinions, weights, labels, settings).values
        asked = np.nan_to_num(np.abs(advised - opinions))
    return {
        "sizes": np.bincount(labels).tolist(),
        "trust": _trust_inside(labels, trust),
        "broken_links": find_links(trust, settings).broken(labels)[2],
        "cluster_consensus": float(consensus.cluster_weights @ consensus.clusters),
        "group_consensus": consensus.group,
        "change": float(asked.sum()),
        "pairs_advised": int(np.count_nonzero(asked)),
        "experts_advised": int(asked.any(axis=1).sum()),
    }


def _trust_inside(labels: Ints, trust: Trust) -> float | None:
    """The mean completed trust between members of one cluster."""
    sizes = np.bincount(labels)
    if not len(trust.value) or sizes.max() < 2:
        return None
    total = sum(
        completion(trust, rows)[labels[rows, None] == labels].sum()
        for rows in blocks(np.arange(trust.size), trust.size)
    )
    return float(total / (sizes @ (sizes - 1)))


def _altruism(panel: Panel, results: Sequence[RoundResult]) -> Iterator[AltruismEffect]:
    """Each round that flagged someone, judged again from the same past with altruism switched."""
    for previous, given, result in zip(results, panel.rounds[1:], results[1:], strict=False):
        flagged = np.flatnonzero(result.conduct.flags.any(axis=1))
        if not len(flagged):
            continue
        switched = replace(given.settings, altruism=not given.settings.altruism)
        other = play_round(previous, replace(given, settings=switched))
        kind, harsh = (result, other) if given.settings.altruism else (other, result)
        weights = {
            "starting": result.starting_weights,
            "with": kind.weights,
            "without": harsh.weights,
        }
        spared = kind.conduct.factor - harsh.conduct.factor
        shown = flagged[np.argsort(-levelled(spared[flagged]), kind="stable")][:_EXPERTS_SHOWN]
        yield {
            "round": result.number,
            "flagged": len(flagged),
            "spared": int((spared > TOLERANCE).sum()),
            "total": {name: float(values[flagged].sum()) for name, values in weights.items()},
            "experts": {
                result.experts[h]: {name: float(values[h]) for name, values in weights.items()}
                for h in shown
            },
        }


def _sentences(diagnostics: dict[str, Any]) -> Iterator[str]:
    sse = diagnostics["sse"]
    yield _(
        "Clusters: the SSE curve bends at %(elbow)s; the meeting has %(used)s.",
        elbow=sse["elbow"],
        used=sse["used"],
    )
    ptc, plain = diagnostics["clusterings"].values()
    if ptc["trust"] is None:
        yield _(
            "There is no trust inside clusters to compare between PTC-Kmeans and plain K-means."
        )
    else:
        yield _(
            "PTC-Kmeans against plain K-means: trust inside clusters %(trust)s against "
            "%(plain_trust)s, broken links %(broken)s against %(plain_broken)s, consensus inside "
            "clusters %(consensus)s against %(plain_consensus)s, and total change asked "
            "%(change)s against %(plain_change)s.",
            trust=figure(ptc["trust"]),
            plain_trust=figure(plain["trust"]),
            broken=ptc["broken_links"],
            plain_broken=plain["broken_links"],
            consensus=figure(ptc["cluster_consensus"]),
            plain_consensus=figure(plain["cluster_consensus"]),
            change=figure(ptc["change"]),
            plain_change=figure(plain["change"]),
        )
    for each in diagnostics["altruism"]:
        total = each["total"]
        yield _(
            "Round %(number)s: the flagged experts (%(count)s) started with %(starting)s of the "
            "weight. They hold %(kind)s with altruism and %(harsh)s without.",
            number=each["round"],
            count=each["flagged"],
            starting=percent(total["starting"], places=1),
            kind=percent(total["with"], places=1),
            harsh=percent(total["without"], places=1),
        )
    if not diagnostics["altruism"]:
        yield _("Nobody was flagged, so altruism made no difference to the weights.")
