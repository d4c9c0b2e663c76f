import numpy as np
import pytest
from pytest import approx

from decisions.method.notes import worded
from decisions.method.opinions import (
    as_matrix,
    consistency,
    contradictions,
    distance,
    fit,
    incidence,
    scores,
)
from tests.method.meetings import by_scores, first, ranked, stated, then


@pytest.mark.parametrize(
    ("answer", "values"),
    [
        (ranked("BAC"), [0.25, 0.75, 1]),
        ({"ranking": ["A", ["B", "C"]]}, [0.875, 0.875, 0.5]),
        (ranked("C"), [0.5, 0.125, 0.125]),
        ({"scores": {"A": 8, "B": 3, "C": 5}, "scale": [0, 10]}, [0.75, 0.65, 0.4]),
        ({"scores": {"A": 2, "B": -2}, "scale": [-2, 2]}, [1, 0.75, 0.25]),
        ({"ratios": [["A", "B", 3], ["C", "A", 9], ["B", "C", 0.11]]}, [0.75, 0, 0]),
        ({"pairs": [["A", "B", 0.7], ["B", "C", 0.4]]}, [0.7, 0.6, 0.4]),
        ({"pairs": [["A", "B", 0.9], ["B", "C", 0.9]]}, [0.9, 1, 0.9]),
        ({"pairs": [["B", "A", 0.3]]}, [0.7, 0.6, 0.4]),
        (ranked("B") | {"among": ["A", "B"]}, [0, 0.25, 0.75]),
        (ranked("AB") | {"among": ["A", "B"], "new": [["C", "A", 0.4]]}, [1, 0.6, 0.1]),
    ],
)
def test_each_form_becomes_a_preference_relation(answer, values):
    assert by_scores({"e": answer}).opinions[0] == approx(values)


def test_filled_pairs_are_remembered():
    result = first({"e": {"pairs": [["A", "B", 0.7], ["C", "B", 0.4]]}})
    assert result.given[0].tolist() == [True, False, True]


def test_both_directions_are_averaged_with_a_note_if_they_disagree():
    result = first(
        {
            "torn": {"pairs": [["A", "B", 0.8], ["B", "A", 0.4]]},
            "sure": {"pairs": [["A", "B", 0.8], ["B", "A", 0.2]]},
        },
        "AB",
    )
    assert result.opinions[:, 0] == approx([0.7, 0.8])
    (note,) = map(worded, result.notes)
    assert "torn" in note and "sure" not in note


def test_later_pairs_change_only_themselves_and_later_scores_change_all():
    one = by_scores({"e": {"pairs": [["A", "B", 0.7], ["B", "C", 0.4]]}})
    assert then(one, {"e": {"ratios": [["B", "A", 3]]}}).opinions[0] == approx([0.25, 0.6, 0.4])
    again = then(one, {"e": {"scores": {"A": 1, "C": 0}, "scale": [0, 1]}})
    assert again.opinions[0] == approx([0.75, 1, 0.75])
    assert again.given[0].tolist() == [False, True, False]


def test_the_fit_is_the_minimum_norm_least_squares_solution():
    rng = np.random.default_rng(0)
    values = rng.random((60, 36))
    given = rng.random(values.shape) < np.linspace(0.03, 0.6, 60)[:, None]
    for row, known, found in zip(values, given, fit(values, given), strict=True):
        expected = np.linalg.lstsq(incidence(9)[known] / 2, row[known] - 0.5)[0]
        assert found == approx(expected, abs=1e-12)


def test_distance_scores_and_the_full_matrix():
    opinion = np.array([0.7, 0.6, 0.4])
    assert distance(opinion, np.array([0.4, 0.6, 0.8])) == approx(0.5 / np.sqrt(3))
    assert scores(opinion) == approx([0.65, 0.35, 0.5])
    assert as_matrix(opinion) == approx(np.array([[5, 7, 6], [3, 5, 4], [4, 6, 5]]) / 10)


def test_consistency_is_one_less_the_residual():
    values = np.array([[0.7, 0.6, 0.4], [0.8, 0.2, 0.8]])
    assert consistency(values, np.ones((2, 3), bool)) == approx([1, 0.7])


def test_only_an_answer_at_odds_with_itself_has_contradictions():
    for fine in (ranked("ABC"), stated([1, 1, 1]), {"hold": True}, {"pairs": [["A", "B", 1]]}):
        assert contradictions(fine, "ABC") == []
    assert len(contradictions(stated([0.6, 0.4, 0.6]), "ABC")) == 3
    slip = stated([0.6, 0.7, 0.1, 0.6, 0.7, 0.6], "ABCD")
    assert contradictions(slip, "ABCD")[0] == ("A", "D")
