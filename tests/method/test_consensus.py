import numpy as np
from pytest import approx

from decisions.method.analysis import summary_json
from decisions.method.consensus import holds, measure
from tests.method.meetings import HOLD, advised, by_scores, camps, first, rules, stated, then

# Dong, Zhang and Herrera-Viedma 2016, Decision Support Systems 84, section 5, first round: the
# upper triangles, row by row. The eighth expert's last value was solved from the collective matrix.
DONG_WEIGHTS = [0.1252, 0.1256, 0.1263, 0.1248, 0.1244, 0.1245, 0.1233, 0.1259]
# fmt: off
DONG_OPINIONS = [
    [0.4, 0.6, 0.9, 0.7, 0.8, 0.7, 1.0, 0.8, 0.9, 0.8, 0.6, 0.7, 0.3, 0.4, 0.6],
    [0.7, 0.8, 0.6, 1.0, 0.9, 0.6, 0.4, 0.8, 0.7, 0.3, 0.7, 0.6, 0.9, 0.8, 0.4],
    [0.69, 0.12, 0.2, 0.36, 0.9, 0.06, 0.1, 0.2, 0.8, 0.64, 0.8, 0.98, 0.69, 0.97, 0.94],
    [0.1, 0.36, 0.69, 0.16, 0.26, 0.84, 0.95, 0.62, 0.76, 0.8, 0.25, 0.39, 0.08, 0.14, 0.66],
    [0.55, 0.45, 0.25, 0.7, 0.3, 0.7, 0.85, 0.4, 0.8, 0.65, 0.7, 0.6, 0.95, 0.6, 0.85],
    [0.7, 0.75, 0.95, 0.6, 0.85, 0.55, 0.8, 0.4, 0.65, 0.7, 0.6, 0.45, 0.85, 0.4, 0.75],
    [0.34, 0.25, 0.82, 0.75, 0.87, 0.25, 0.18, 0.82, 0.91, 0.94, 0.91, 1.0, 0.34, 0.75, 0.82],
    [0.13, 0.18, 0.34, 0.75, 0.09, 0.66, 0.82, 0.91, 0.25, 0.75, 0.87, 0.82, 0.75, 0.91, 0.97],
]
DONG_COLLECTIVE = [
    0.4515, 0.4385, 0.5927, 0.6273, 0.6212, 0.5448, 0.6373, 0.6185, 0.7206,
    0.6969, 0.6788, 0.6927, 0.6081, 0.622, 0.7488,
]
# fmt: on


def test_dongs_collective_matrix_reproduces_however_the_panel_is_clustered():
    for labels in ([0] * 8, [0, 0, 1, 1, 2, 2, 2, 1]):
        found = measure(np.array(DONG_OPINIONS), np.array(DONG_WEIGHTS), np.array(labels))
        assert found.collective == approx(DONG_COLLECTIVE, abs=2e-4)


def test_consensus_at_three_levels():
    opinions = np.array([[0.9], [0.5], [0.2]])
    found = measure(opinions, np.array([0.45, 0.15, 0.4]), np.array([0, 0, 1]))
    assert found.cluster_weights == approx([0.6, 0.4])
    assert found.cluster_opinions[:, 0] == approx([0.8, 0.2])
    assert found.collective == approx([0.56])
    assert found.experts == approx([0.9, 0.7, 1])
    assert found.clusters == approx([0.85, 1])
    assert found.group == approx(0.6 * 0.76 + 0.4 * 0.64)


def test_a_cluster_with_no_weight_still_has_an_opinion():
    found = measure(np.array([[1], [0.2], [0.4]]), np.array([1.0, 0, 0]), np.array([0, 1, 1]))
    assert found.cluster_opinions[:, 0] == approx([1, 0.3])
    assert (found.collective[0], found.group) == (1, 1)


def test_a_figure_on_its_threshold_meets_it():
    found = measure(np.array([[0.3], [0.7]]), np.full(2, 0.5), np.array([0, 1]))
    assert holds(found, rules(group_threshold=0.8 + 1e-10))
    assert not holds(found, rules(group_threshold=0.8 + 1e-8))


def test_silence_after_advice_cannot_block_but_still_counts_in_backing():
    one = by_scores(camps(AB=3, BA=1), "AB", clusters=1)
    assert advised(one) == ["BA0"]
    summary = summary_json(then(one, {"AB0": HOLD}))
    assert summary["consensus"]["clusters"] == approx([0.625])
    assert summary["tested"] == {"group": 1, "clusters": [1], "left_out": 1}
    assert (summary["verdict"], summary["backing"], summary["scores"]["A"]) == (
        "agreed",
        0.75,
        0.75,
    )


def test_a_cluster_that_is_all_silent_has_no_tested_figure():
    one = by_scores(camps(AB=3) | {"far": stated([0], "AB")}, "AB", clusters=2)
    assert summary_json(then(one, {"AB0": HOLD}))["tested"]["clusters"] == [1, None]


def test_a_room_that_is_all_silent_stays_open():
    one = first(camps(ABC=3, CBA=3))
    assert then(one, {}).outcome.verdict == "open"
