import numpy as np
import pytest
from pymcdm.methods import WSM
from pytest import approx

from decisions.method.analysis import summary_json
from decisions.method.criteria import for_the_room
from decisions.method.errors import InputError
from decisions.method.insight import insight_json
from tests.method.meetings import first, rules, then

CRITERIA = [{"name": "Lives", "weight": 3}, {"name": "Cost", "weight": 1}]


def rates(lives, cost):
    rows = {"Lives": lives, "Cost": cost}
    rated = {name: dict(zip("ABC", row, strict=True)) for name, row in rows.items()}
    return {"criteria": rated, "scale": [1, 5]}


def room(*answers, **settings):
    return first({f"e{h}": a for h, a in enumerate(answers)}, criteria=CRITERIA, **settings)


def test_an_options_weighted_mean_over_what_was_rated_is_its_score():
    rated = room(rates((5, 3, None), (1, None, 2)))
    scored = first({"e": {"scores": {"A": 4, "B": 3, "C": 2}, "scale": [1, 5]}})
    assert rated.opinions == approx(scored.opinions)


def test_the_table_and_the_criterion_in_dispute_are_as_worked_by_hand():
    answers = (
        rates((5, 3, 1), (1, 5, 3)),
        rates((5, 3, 1), (5, 1, 3)),
        rates((4, 3, 1), (3, 3, None)),
    )
    result = room(*answers)
    table = summary_json(result)["criteria"]
    assert table["means"] == {
        "Lives": approx({"A": 14 / 3, "B": 3, "C": 1}),
        "Cost": {"A": 3, "B": 3, "C": 3},
    }
    assert table["totals"] == approx({"A": 4.25, "B": 3, "C": 1.5})
    assert [row["spread"] for row in table["rows"]] == approx([1 / 9, 1])
    assert table["most_divided"] == "Cost"
    assert for_the_room(result, 3)["rows"][1]["medians"] == {"A": 3, "B": 3, "C": None}


def test_the_smallest_change_of_weights_is_as_worked_by_hand():
    # A scores 1 + 4w and B 5 - 2w, so they are level where Lives has two thirds of the weight.
    insight = insight_json([room(*[rates((5, 3, 1), (1, 5, 1))] * 3)])
    found = insight["sensitivity"]
    assert found["tipping_points"][0] == {
        "criterion": "Lives",
        "share": 0.75,
        "at": approx(2 / 3, abs=1e-5),
        "then_first": ["B"],
    }
    assert found["equal_weights"]["ranking"] == [["B"], ["A"], ["C"]]
    assert found["equal_weights"]["ws"] == approx(1 - 1 / 4 - 1 / 4)
    assert not found["alone"]["Lives"]["leader_changes"]
    assert "If the weight of Lives went from 75% past 67%, B would lead." in insight["sentences"]


def test_a_side_taken_since_stands_under_any_weights():
    one = room(*[rates((5, 3, 1), (1, 5, 1))] * 3)
    two = then(one, {e: {"pairs": [["A", "B", 0.4]]} for e in one.experts})
    assert summary_json(two)["criteria"] == summary_json(one)["criteria"]
    assert insight_json([one, two])["sensitivity"]["tipping_points"] == []


@pytest.mark.parametrize("seed", range(12))
def test_totals_and_tipping_points_match_an_independent_library(seed):
    rng = np.random.default_rng(seed)
    options, count = "ABCDEF"[: 3 + seed % 4], 2 + seed % 7
    matrix, weights = rng.uniform(1, 5, (len(options), count)), rng.uniform(1, 4, count)
    criteria = [{"name": f"c{c}", "weight": weight} for c, weight in enumerate(weights)]
    rated = {f"c{c}": dict(zip(options, matrix[:, c], strict=True)) for c in range(count)}
    answer = {"criteria": rated, "scale": [1, 5]}
    result = first({"e": answer, "f": answer}, options, criteria=criteria)

    def totals(c=0, share=None):
        share = weights[c] / weights.sum() if share is None else share
        shares = weights * (1 - share) / (weights.sum() - weights[c])
        shares[c] = share
        return WSM(lambda values, cost=False: values)(
            matrix, shares, np.ones(count), validation=False
        )

    assert list(summary_json(result)["criteria"]["totals"].values()) == approx(totals())
    points = {p["criterion"]: p for p in insight_json([result])["sensitivity"]["tipping_points"]}
    for c in range(count):
        now, shares = weights[c] / weights.sum(), np.linspace(0, 1, 501)
        others = [s for s in shares if totals(c, s).argmax() != result.outcome.leader]
        assert (f"c{c}" in points) == bool(others)
        if others:
            nearest, point = min(others, key=lambda s: abs(s - now)), points[f"c{c}"]
            assert abs(point["at"] - now) == approx(abs(nearest - now), abs=0.0021)


@pytest.mark.parametrize(
    "criteria",
    ["Cost", [{"name": "Cost", "weight": 0}], ["Cost", "cost"], list("abcdefghi"), [{"weight": 1}]],
)
def test_bad_criteria_are_refused_by_name(criteria):
    with pytest.raises(InputError, match="setting criteria must be a list of up to 8"):
        rules(criteria=criteria)


def test_an_unknown_criterion_is_named():
    with pytest.raises(InputError, match=r"no criterion .Time.; there are .Lives. and .Cost."):
        room({"criteria": {"Time": {"A": 1, "B": 2}}, "scale": [1, 5]})
