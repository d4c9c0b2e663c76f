"""PTC-Kmeans beside COPKMeans and scikit-learn, and whole rounds of the method, by CPU time."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from active_semi_clustering.exceptions import ClusteringNotFoundException, EmptyClustersException
from active_semi_clustering.semi_supervised.pairwise_constraints import COPKMeans
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from benchmarks.rows import Row
from decisions.formats.read import read_file
from decisions.method.kmeans import STARTS, ptc_kmeans
from decisions.method.links import Links
from decisions.method.opinions import from_utilities
from decisions.method.panel import RoundInput
from decisions.method.result import Floats, Ints
from decisions.method.rounds import play_round
from decisions.method.settings import Settings

CLUSTERS = 5
OPTIONS = 8
STATEMENTS = 8
# COPKMeans assigns in random order and may never settle. It stops itself after 100 steps; the
# larger panel gives it fewer, to keep the benchmark short, which flatters its time.
PEER_STEPS = {1000: 100, 5000: 30}

T = TypeVar("T")


def measure(seed: int, files: list[Path]) -> list[Row]:
    rng = np.random.default_rng(seed)
    rows = []
    with threadpool_limits(1):
        for m in PEER_STEPS:
            utilities, camps = _panel(rng, m)
            noise = rng.normal(0, 0.05, (m, OPTIONS * (OPTIONS - 1) // 2))
            opinions = np.clip(from_utilities(utilities) + noise, 0, 1)
            rows += _with_links(opinions, *_links(rng, camps), seed)
            rows += _without_links(f"{m} simulated experts", opinions, seed)
        for path in files:
            if path.suffix in (".soc", ".soi", ".toc", ".toi"):
                given = read_file(path.read_bytes(), path.name).panel.rounds[0]
                opinions = play_round(None, given).opinions
                if len(np.unique(opinions, axis=0)) >= 100:
                    rows += _without_links(path.name, opinions, seed)
        for m in (15, 1000, 5000, 10_000):
            rows += _rounds(rng, m)
    return rows


def _timed(work: Callable[[], T], repeats: int = 3) -> tuple[float, T]:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def _panel(rng: np.random.Generator, m: int) -> tuple[Floats, Ints]:
    """Utilities of overlapping camps, and each expert's camp."""
    camps = rng.integers(CLUSTERS, size=m)
    return rng.normal(0, 0.25, (CLUSTERS, OPTIONS))[camps] + rng.normal(0, 0.2, (m, OPTIONS)), camps


def _links(rng: np.random.Generator, camps: Ints) -> tuple[Ints, Ints]:
    """Must-links inside camps and cannot-links across them, so that all of them can be kept."""
    m = len(camps)
    drawn = rng.integers(m, size=(2 * m, 2))
    drawn = drawn[drawn[:, 0] != drawn[:, 1]]
    together = camps[drawn[:, 0]] == camps[drawn[:, 1]]
    return drawn[together][: m // 10], drawn[~together][: m // 2]


def _sse(opinions: Floats, labels: Ints) -> float:
    return sum(
        float(opinions[labels == k].var(axis=0).sum() * (labels == k).sum()) for k in set(labels)
    )


def _with_links(opinions: Floats, must: Ints, cannot: Ints, seed: int) -> list[Row]:
    m = len(opinions)
    ours, found = _timed(lambda: ptc_kmeans(opinions, CLUSTERS, Links.of(m, must, cannot), seed))
    work = f"PTC-Kmeans with links, {m} simulated experts"
    # The peer draws from NumPy's global generator.
    np.random.seed(seed)  # noqa: NPY002
    peer = partial(
        COPKMeans(CLUSTERS, PEER_STEPS[m]).fit, opinions, ml=must.tolist(), cl=cannot.tolist()
    )
    try:
        theirs, fitted = _timed(peer, repeats=1)
    except (ClusteringNotFoundException, EmptyClustersException):
        return [Row(work, ours, "COPKMeans", note="COPKMeans found no clustering")]
    broken = [Links.of(m, must, cannot).broken(each)[2] for each in (found.labels, fitted.labels_)]
    return [
        Row(
            work,
            ours,
            "COPKMeans",
            theirs,
            note=f"{STARTS} starts against its one, of at most {PEER_STEPS[m]} steps",
        ),
        Row(
            f"{work}: SSE",
            _sse(opinions, found.labels),
            "COPKMeans",
            _sse(opinions, fitted.labels_),
            unit="SSE",
            note=f"links broken: {broken[0]} against its {broken[1]}",
        ),
    ]


def _without_links(name: str, opinions: Floats, seed: int) -> list[Row]:
    ours, found = _timed(lambda: ptc_kmeans(opinions, CLUSTERS, seed=seed, starts=STARTS))
    peer: Any = KMeans(CLUSTERS, n_init=STARTS, random_state=seed)
    theirs, fitted = _timed(lambda: peer.fit(opinions))
    work = f"PTC-Kmeans without links, {name}"
    errors = _sse(opinions, found.labels), _sse(opinions, fitted.labels_)
    return [
        Row(work, ours, "scikit-learn", theirs, note=f"{STARTS} starts each"),
        Row(f"{work}: SSE", errors[0], "scikit-learn", errors[1], unit="SSE"),
    ]


def _rounds(rng: np.random.Generator, m: int) -> list[Row]:
    """A first round with the elbow, and a revision round in which every fifth expert holds."""
    options = tuple(f"Option {i + 1}" for i in range(OPTIONS))
    experts = [f"Expert {h + 1}" for h in range(m)]
    orders = np.argsort(-_panel(rng, m)[0], axis=1).tolist()
    first = RoundInput(
        options,
        {
            e: {"ranking": [options[i] for i in order]}
            for e, order in zip(experts, orders, strict=True)
        },
        Settings(cluster_threshold=0.9, group_threshold=0.9),
        [
            (e, experts[other], rng.random())
            for e in experts
            for other in rng.integers(m, size=STATEMENTS)
        ],
    )
    second = replace(
        first,
        answers={e: {"follow": 1.2} if h % 5 else {"hold": True} for h, e in enumerate(experts)},
    )
    opening, result = _timed(lambda: play_round(None, first))
    revising, _ = _timed(lambda: play_round(result, second))
    note = f"{OPTIONS} options, {STATEMENTS} trust statements each"
    return [
        Row(f"Computing the first round, {m} simulated experts", opening, note=note),
        Row(f"Computing a revision round, {m} simulated experts", revising, note=note),
    ]
