import numpy as np
import pytest
from pytest import approx

from benchmarks.optimum import excess, least_possible
from decisions.method.advice import MARGIN, TRIFLE, advise, margin
from decisions.method.consensus import holds, measure
from tests.method.meetings import (
    FOLLOW,
    advised,
    by_scores,
    camps,
    everyone,
    first,
    random_panel,
    rules,
    then,
)

NONE = np.nan


def advice(values, labels=None, weights=None, silent=None, **settings):
    opinions = np.array(values, float).reshape(len(values), -1)
    m = len(opinions)
    weights = np.full(m, 1 / m) if weights is None else np.array(weights)
    return advise(opinions, weights, np.array(labels or [0] * m), rules(**settings), silent)


def test_halfway_moves_the_outliers_of_a_loose_cluster_to_it():
    # The cluster's opinion is 0.7. Consensus is 0.8, 0.8, 0.8 and 0.4, so 0.7 on average.
    given = advice([0.9, 0.9, 0.9, 0.1], advice="halfway")
    assert given.values[:, 0] == approx([NONE, NONE, NONE, 0.4], nan_ok=True)
    assert given.clusters_if_followed == approx([1 - (3 * 0.125 + 0.375) / 4])


def test_halfway_moves_only_the_far_clusters_when_the_group_alone_fails():
    # The collective opinion is 0.5, and the group's consensus 1 - 0.8 / 3.
    given = advice([0.9, 0.5, 0.1], [0, 1, 2], advice="halfway")
    assert given.values[:, 0] == approx([0.7, NONE, 0.3], nan_ok=True)


def test_halfway_leaves_the_group_until_every_cluster_holds():
    given = advice([1, 1, 0.6, 0], [0, 0, 1, 1], advice="halfway")
    assert given.values[:, 0] == approx([NONE, NONE, 0.45, 0.15], nan_ok=True)


def test_least_change_asks_the_outlier_for_just_enough():
    # With the outlier a gap g away, the mean distance is 3g / 8.
    given = advice([0.9, 0.9, 0.9, 0.1])
    expected = 0.9 - (0.2 - MARGIN) * 8 / 3
    assert given.values[:, 0] == approx([NONE, NONE, NONE, expected], nan_ok=True, abs=0.01)


def test_least_change_touches_only_the_pair_in_dispute():
    given = advice([[1, 0.6, 0.5], [0, 0.5, 0.6]])
    assert np.isnan(given.values).tolist() == [[False, True, True]] * 2


def test_least_change_moves_a_cluster_through_its_outermost_members():
    given = advice([1, 0.75, 0.7, 0.3, 0.25, 0], [0, 0, 0, 1, 1, 1], group_threshold=0.75)
    assert np.isnan(given.values[:, 0]).tolist() == [False, True, True, True, True, False]


def test_equal_answers_get_equal_advice_whatever_their_weights():
    given = advice([1, 1, 0, 0], weights=[0.45, 0.05, 0.25, 0.25])
    assert given.values[0] == approx(given.values[1])
    assert given.values[0] < 1


def test_no_trifle_is_asked_where_the_thresholds_can_do_without():
    given = advice([0.5, 0.84, 0.16, 1, 0])
    change = np.abs(given.values[:, 0] - [0.5, 0.84, 0.16, 1, 0])
    assert np.nanmin(change) >= TRIFLE


@pytest.mark.parametrize("threshold", [0.8, 0.9, 0.97, 0.99, 1])
def test_least_change_followed_in_full_meets_the_thresholds(threshold):
    asked = 0
    for seed in range(25):
        answers, trust = random_panel(seed, 2 + seed, "ABCDEF"[: 2 + seed % 5])
        settings = {"cluster_threshold": threshold, "group_threshold": threshold}
        one = by_scores(answers, "ABCDEF"[: 2 + seed % 5], trust, **settings)
        two = then(one, everyone(one, FOLLOW), trust=trust)
        asked += bool(advised(one))
        assert not ((one.advice.values < 0) | (one.advice.values > 1)).any()
        assert holds(two.consensus, two.settings)
        assert two.consensus.group == approx(one.advice.group_if_followed)
        assert two.consensus.clusters == approx(one.advice.clusters_if_followed)
    assert asked >= 5


def test_least_change_asks_less_than_halfway_does_over_a_meeting():
    totals = {"least-change": 0.0, "halfway": 0.0}
    for seed in range(10):
        answers, _ = random_panel(seed, 20)
        for rule in totals:
            result = first(answers, "ABCD", advice=rule, cluster_threshold=0.85)
            while result.outcome.verdict == "open":
                totals[rule] += np.nansum(np.abs(result.advice.values - result.opinions))
                result = then(result, everyone(result, FOLLOW))
    assert 0 < totals["least-change"] < 0.8 * totals["halfway"]


def test_the_margin_shrinks_towards_unanimity():
    assert [margin(at) for at in (0.8, 0.85, 0.9, 1)] == approx([0.015, 0.015, 0.008, 0])


def test_least_change_is_near_the_exact_optimum_where_clusters_and_group_both_fail():
    ratios = []
    for seed in range(8):
        answers, _ = random_panel(seed, 12)
        result = by_scores(answers, "ABCD", cluster_threshold=0.9, group_threshold=0.9)
        assert result.consensus.group < 0.9 > result.consensus.clusters.min()
        ratios.append(excess(result)[0])
    assert min(ratios) > 1 - 1e-4
    assert np.mean(ratios) < 1.1


def test_the_exact_optimum_matches_a_hand_worked_case():
    # Two experts 0.8 apart on the one pair must close to 0.4.
    answers = {"e1": {"pairs": [["A", "B", 0.9]]}, "e2": {"pairs": [["A", "B", 0.1]]}}
    assert least_possible(first(answers, "AB"), [0.8], 0.8) == approx(0.4, abs=1e-4)


def test_advice_goes_out_when_only_those_who_answered_are_too_far_apart():
    opinions = np.array([[0.2], [0.8], [0.5], [0.5]])
    silent = np.array([False, False, True, True])
    given = advice(opinions, silent=silent)
    assert np.isnan(given.values[:, 0]).tolist() == silent.tolist()
    assert holds(measure(given.values[:2], np.full(2, 0.5), np.zeros(2, int)), rules())


def test_nobody_is_advised_once_the_thresholds_hold():
    assert advised(first(camps(ABC=3, BAC=3))) == []
