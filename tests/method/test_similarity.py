"""Values are recomputed from Salabun and Urbaniak 2020 (tables 1 to 5), to four decimals."""

from itertools import permutations

import numpy as np
import pytest
from pymcdm import correlations
from scipy.stats import rankdata

from decisions.method.errors import InputError
from decisions.method.similarity import (
    compare,
    compare_many,
    mean_ranks,
    ws,
    ws_label,
    ws_memberships,
)
from decisions.method.ws_experiments import distributions, spread, swapped


@pytest.mark.parametrize(
    ("ranking", "expected"),
    [
        ([2, 1, 3, 4, 5], (0.7917, 0.9, 0.8, 0.8, 0.85, 0.85)),
        ([1, 3, 2, 4, 5], (0.8542, 0.9, 0.8, 0.8, 0.8833, 0.8833)),
        ([1, 2, 4, 3, 5], (0.9167, 0.9, 0.8, 0.8, 0.9167, 0.9167)),
        ([1, 2, 3, 5, 4], (0.9714, 0.9, 0.8, 0.8, 0.95, 0.95)),
        ([1.5, 1.5, 3, 4, 5], (0.8958, 0.975, 0.9, 1, 0.9625, 0.925)),
        ([1, 2.5, 2.5, 4, 5], (0.9271, 0.975, 0.9, 1, 0.9708, 0.9417)),
        ([1, 2, 3.5, 3.5, 5], (0.9583, 0.975, 0.9, 1, 0.9792, 0.9583)),
        ([1, 2, 3, 4.5, 4.5], (0.9857, 0.975, 0.9, 1, 0.9875, 0.975)),
        ([3, 2, 1, 4, 5], (0.625, 0.6, 0.4, 0.4, 0.4667, 0.4667)),
        ([4, 2, 3, 1, 5], (0.5625, 0.1, 0, 0, -0.05, -0.05)),
        ([5, 2, 3, 4, 1], (0.4688, -0.6, -0.4, -0.4, -0.6, -0.6)),
        ([2, 3, 4, 5, 1], (0.6771, 0, 0.2, 0.2, 0, 0.1667)),
        ([5, 1, 2, 3, 4], (0.3255, 0, 0.2, 0.2, 0, -0.1667)),
    ],
)
def test_the_papers_examples_reproduce(ranking, expected):
    s = compare([1, 2, 3, 4, 5], ranking)
    found = (s.ws, s.spearman, s.kendall, s.goodman_kruskal, s.weighted, s.blest)
    assert found == pytest.approx(expected, abs=6e-5)


@pytest.mark.parametrize("size", [3, 8, 25])
@pytest.mark.parametrize("ties", [False, True])
def test_a_batch_agrees_with_pymcdm(size, ties):
    rng = np.random.default_rng(size)
    values = rng.random((31, size))
    x, *ys = rankdata((values * 4).round() if ties else values, axis=1)
    ys = [y for y in ys if compare(x, y).goodman_kruskal is not None]
    found = compare_many(x, ys)
    for ours, theirs in [
        (found.ws, correlations.ws),
        (ws(x, ys), correlations.ws),
        (found.weighted, correlations.rw),
        (found.kendall, correlations.kendall_tau),
        (found.goodman_kruskal, correlations.goodman_kruskal_gamma),
    ]:
        assert ours.tolist() == pytest.approx([theirs(x, y) for y in ys])


def test_mean_ranks_agree_with_scipy():
    values = np.random.default_rng(0).integers(0, 4, (200, 6)).astype(float)
    assert (mean_ranks(values) == rankdata(values, axis=1)).all()


@pytest.mark.parametrize(
    "written", [[1, 1, 3, 0], [2, 2, 4, 1], [2, 2, 3, 1], np.array([5, 5, 9, 0], dtype=np.uint8)]
)
def test_ranks_from_zero_competition_ranks_and_unsigned_ones_are_normalised(written):
    assert compare([0, 1, 2, 3], written) == compare([1, 2, 3, 4], [2.5, 2.5, 4, 1])


def test_ws_is_asymmetric():
    assert compare([1, 2, 3, 4, 5], [2, 3, 4, 5, 1]).ws > compare([2, 3, 4, 5, 1], range(5)).ws


def test_a_swap_at_the_top_reads_high_so_the_leader_is_reported_apart():
    assert (swapped(6, 2).label, swapped(6, 2).same_leader) == ("high", False)
    assert compare([1, 2, 3], [1, 3, 2]).same_leader


def test_an_undefined_coefficient_is_none():
    assert compare([1, 2, 3], [1, 1, 1]).goodman_kruskal is None
    assert compare_many([1, 2], [[1, 1], [2, 1]]).goodman_kruskal.tolist() == [None, -1]


@pytest.mark.parametrize(
    ("value", "label"),
    [(0, "low"), (0.29, "low"), (0.3, "medium"), (0.748, "medium"), (0.749, "high"), (1, "high")],
)
def test_the_label_is_the_term_with_the_largest_membership(value, label):
    assert ws_label(value) == label
    assert sum(ws_memberships(value).values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, 2, 3], [1, 2], "differ in length"),
        ([1], [1], "at least 2"),
        ([], [], "at least 2"),
        ([1, 2], [1, None], "item 2"),
        ([1, float("inf")], [1, 2], "reference ranking: there is a missing"),
        ([1, 2], ["a", "b"], "only numbers"),
        ([1, 2], [[1, 2], [1]], "equal length"),
        ([[1, 2]], [1, 2], "one list"),
        ([1, 2], [[1, 2], [2, 1]], "compare_many"),
    ],
)
def test_a_bad_ranking_is_refused_with_its_cause(x, y, cause):
    with pytest.raises(InputError, match=cause):
        compare(x, y)


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        (3, (0.5208, 0.2619, 0.1875)),
        (10, (0.5208, 0.1688, 0.1144)),
        (100, (0.5048, 0.1671, 0.0104)),
    ],
)
def test_the_spread_of_ws_reproduces(size, expected):
    found = spread(size)
    assert (found.mean, found.deviation, found.least) == pytest.approx(expected, abs=6e-5)


def test_the_exact_spread_and_the_blocks_of_rankings_agree_with_plain_enumeration():
    values = ws(range(8), list(permutations(range(8))))
    exact, counted = spread(8), distributions(8)
    assert (exact.mean, exact.deviation) == pytest.approx((values.mean(), values.std()))
    assert counted.share_high == pytest.approx((values > 0.808).mean())
    assert counted.shares["kendall"][-1] == pytest.approx(1 / len(values))
