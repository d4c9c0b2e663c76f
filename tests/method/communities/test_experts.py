from itertools import permutations

import numpy as np
import pytest

from decisions.method.communities import METHODS, cluster_experts

pytestmark = pytest.mark.parametrize("method", METHODS)


def camps(size, count, noise=0.06, seed=0):
    rng = np.random.default_rng(seed)
    camp = np.arange(size) % count
    return (rng.random((count, 10))[camp] + rng.normal(0, noise, (size, 10))).clip(0, 1), camp


def cluster(opinions, method, trust=(), **options):
    source, target, value = np.array(trust, dtype=float).reshape(-1, 3).T
    return cluster_experts(
        opinions, source.astype(int), target.astype(int), value, method, 0, **options
    )


def partition(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels)}


def circle(members, value=0.9):
    return [(a, b, value) for a, b in permutations(members, 2)]


@pytest.mark.parametrize(
    ("size", "count", "noise"),
    [(1, 1, 0), (9, 1, 0), (6, 2, 0), (15, 3, 0.06), (60, 2, 0.06), (2500, 4, 0.06), (3000, 2, 0)],
)
def test_with_no_trust_the_camps_of_opinion_are_found(method, size, count, noise):
    opinions, camp = camps(size, count, noise)
    labels, bridges = cluster(opinions, method)
    assert partition(labels) == partition(camp)
    assert not bridges.any()


def test_circles_of_trust_stay_apart_though_they_agree_and_a_go_between_is_a_bridge(method):
    trust = [*circle(range(5)), *circle(range(5, 10)), (10, 0, 0.8), (10, 5, 0.8), (1, 6, 0.2)]
    labels, bridges = cluster(np.full((11, 3), 0.7), method, trust)
    assert partition(labels[:10]) == {frozenset(range(5)), frozenset(range(5, 10))}
    assert np.flatnonzero(bridges).tolist() == [10]


def test_an_expert_with_no_tie_joins_those_who_think_alike(method):
    opinions, camp = camps(14, 2)
    labels, _ = cluster(opinions, method, [*circle(range(0, 12, 2)), *circle(range(1, 12, 2))])
    assert partition(labels) == partition(camp)


def test_islands_of_trust_are_gathered_into_a_few_clusters(method):
    opinions, camp = camps(900, 3)
    trust = [(at, at + 3, 0.9) for at in range(900) if at % 6 < 3]
    assert partition(cluster(opinions, method, trust)[0]) == partition(camp)


def test_everyone_rating_everyone_still_shows_the_circles(method):
    trust = [(a, b, 0.9 if a % 2 == b % 2 else 0.55) for a, b in permutations(range(120), 2)]
    labels, _ = cluster(camps(120, 1)[0], method, trust)
    assert partition(labels) == partition(np.arange(120) % 2)


def test_communities_merge_down_to_the_number_asked_for(method):
    assert cluster(camps(40, 4)[0], method, clusters=2)[0].max() == 1


@pytest.mark.parametrize("statements", [0, 60])
def test_reordering_experts_or_alternatives_changes_nothing(method, statements):
    rng = np.random.default_rng(5)
    ranks = rng.permuted(np.tile(np.arange(6), (50, 1)), axis=1)
    pairs = rng.permutation(list(permutations(range(50), 2)))[:statements]
    trust = [(a, b, rng.choice([0.3, 0.7, 0.9])) for a, b in pairs]
    i, j = np.triu_indices(6, 1)
    labels, bridges = cluster(0.5 + (ranks[:, j] - ranks[:, i]) / 10, method, trust)

    order = rng.permutation(50)
    moved, back = ranks[order][:, rng.permutation(6)], np.argsort(order)
    trust = [(back[a], back[b], value) for a, b, value in reversed(trust)]
    again, bridges_again = cluster(0.5 + (moved[:, j] - moved[:, i]) / 10, method, trust)
    assert 1 < labels.max() < 8
    assert (again[back] == labels).all()
    assert (bridges_again[back] == bridges).all()
