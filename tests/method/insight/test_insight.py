import json
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import binom

from decisions.method import analyse, compare
from decisions.method.insight import insight_json
from decisions.method.opinions import scores
from decisions.method.panel import Panel, RoundInput
from decisions.method.rounds import play

ABC, BAC, BCA, CBA = [1, 2, 3], [2, 1, 3], [3, 1, 2], [3, 2, 1]


def room(*blocks, **options):
    ranks = [ranking for count, ranking in blocks for _ in range(count)]
    return analyse(ranks=ranks, alternatives="ABCD"[: len(ranks[0])], **options)


def trust_matrix(size, statements):
    matrix = np.full((size, size), np.nan)
    for a, b, value in statements:
        matrix[a, b] = value
    return matrix


def test_a_clear_lead_is_firm_and_the_rest_are_rejected():
    insight = room((18, ABC), (2, BAC)).insight()
    assert insight["sentences"][0] == "The lead of A is firm."
    assert [insight["resampling"][way] for way in ("accept", "defer", "reject")] == [
        ["A"],
        [],
        ["B", "C"],
    ]


def test_a_firm_lead_in_a_divided_room_is_not_called_agreed():
    first = room((560, [1, 2]), (440, [2, 1])).insight()["sentences"][0]
    assert first == "The lead of A is firm, but the room has not agreed on it."


def test_two_experts_are_too_few_to_be_firm():
    assert "too small" in room((2, ABC)).insight()["sentences"][0]


def test_a_lead_on_score_against_the_majority_is_not_firm():
    insight = room((6, ABC), (5, BCA), verdict_from="scores").insight()
    assert insight["sentences"][0] == "The lead of B is not firm."
    majority = insight["other_rankings"]["majority"]
    assert (majority["ranking"], majority["leader_changes"]) == ([["A"], ["B"], ["C"]], True)
    assert majority["ws"] == pytest.approx(compare(BAC, ABC).ws)


def test_a_lead_that_rests_on_trust_goes_with_equal_weights():
    trust = trust_matrix(11, [(a, b, float(b < 5)) for a, b in permutations(range(11), 2)])
    analysis = room((5, [1, 2]), (6, [2, 1]), trust=trust)
    others = analysis.insight()["other_rankings"]
    assert analysis.leader == "A"
    assert others["equal_weights"]["ranking"][0] == ["B"]
    assert not others["no_penalties"]["leader_changes"]


def test_a_lead_that_rests_on_penalties_goes_without_them():
    [first] = room((6, [1, 2]), (5, [2, 1]), preset="paper").panel.rounds
    holds = {f"e{number}": {"hold": True} for number in range(1, 7)}
    insight = insight_json(play(Panel("", (first, replace(first, answers=holds)))))
    assert insight["stability"]["rounds"][0]["leader_changes"]
    assert "With no penalties, A would lead." in insight["sentences"]


def test_the_chance_of_leading_is_the_binomial_one():
    resampling = room((9, [1, 2]), (6, [2, 1])).insight()["resampling"]
    assert resampling["chances"]["A"] == pytest.approx(binom.sf(7, 15, 0.6), abs=0.04)
    assert sum(resampling["chances"].values()) == pytest.approx(1)
    assert resampling["defer"] == ["A", "B"]


@pytest.mark.parametrize("backing", [0, 2 / 3])
@pytest.mark.parametrize("seed", range(4))
def test_the_fewest_changes_agree_with_trying_every_set_of_experts(seed, backing):
    values = np.random.default_rng(seed).random((7, 3)) * 0.6 + [0.4, 0.1, 0]

    def leader(who=(), other=1):
        changed = values.copy()
        for row in who:
            changed[row, [0, other]] = changed[row, [other, 0]]
        return analyse(scores=changed, scale=(0, 1), backing_threshold=backing, clusters=1)

    least = next(
        size
        for size in range(8)
        if any(
            leader(who, other).leader != "A1"
            for who in combinations(range(7), size)
            for other in (1, 2)
        )
    )
    assert leader().insight()["fewest_changes"]["experts"] == least


def test_a_tie_has_no_leader_to_unseat():
    insight = room((4, [1, 2]), (4, [2, 1])).insight()
    assert insight["fewest_changes"] is None
    assert insight["sentences"][0] == "There is a tie, so no lead is firm."


def test_opposed_camps_show_their_pair_and_the_option_between_them():
    insight = room((7, [1, 2, 4, 3]), (5, [4, 2, 1, 3])).insight()
    assert insight["dividing_pairs"][0] == {"pair": ["A", "C"], "shares": [7 / 12, 5 / 12]}
    assert [camp["could_live_with"] for camp in insight["camps"]] == [["A", "B"], ["C", "B"]]
    assert insight["sentences"][-1] == "Every camp could live with B."


def test_each_expert_and_cluster_is_set_against_the_groups_ranking():
    similarity = room((9, ABC), (3, CBA)).insight()["similarity"]
    assert [similarity["experts"][name] for name in ("e1", "e12")] == [1, compare(ABC, CBA).ws]
    assert [each["leader_changes"] for each in similarity["clusters"]] == [False, True]


def test_another_round_is_unlikely_to_help_only_once_its_kind_has_changed_little():
    ranks = [ABC] * 6 + [BAC] * 5
    assert not analyse(ranks=ranks).insight()["stability"]["unlikely_to_help"]
    stuck = analyse(ranks=ranks, later=[ranks]).insight()
    assert "another round is unlikely to help" in stuck["sentences"][1]
    moving = analyse(ranks=ranks, later=[[ABC] * 7 + [BAC] * 4]).insight()["stability"]
    assert not moving["unlikely_to_help"]
    assert moving["rounds"][0]["backing_change"] == pytest.approx(1 / 11)


def test_the_map_keeps_distances_and_uses_the_same_axes_in_every_round():
    ranks = list(permutations(ABC))
    analysis = analyse(ranks=ranks, later=[[ABC, *ranks[1:5], ABC]])
    drawn = analysis.insight()["map"]
    before, after = (dict(zip(drawn["experts"], r["points"], strict=True)) for r in drawn["rounds"])
    assert after["e6"] == before["e1"] != before["e6"]
    placed = [before[expert] for expert in analysis.latest.experts]
    assert pdist(placed) == pytest.approx(pdist(scores(analysis.rounds[0].opinions)), abs=1e-3)


def test_the_maps_axes_do_not_depend_on_the_signs_and_turns_that_lapack_picks(monkeypatch):
    analysis = analyse(ranks=list(permutations(ABC)))
    expected, eigh = analysis.insight()["map"]["rounds"], np.linalg.eigh

    def backwards(matrix):
        values, vectors = eigh(matrix[::-1, ::-1])
        return values, -vectors[::-1]

    monkeypatch.setattr(np.linalg, "eigh", backwards)
    assert analysis.insight()["map"]["rounds"] == expected


def test_reordering_experts_and_alternatives_changes_no_finding():
    rng = np.random.default_rng(3)
    values, names = rng.random((400, 4)), np.array(list("ABCD"))
    rows, columns = rng.permutation(400), [2, 0, 3, 1]
    one = analyse(scores=values, scale=(0, 1), alternatives=names).insight()
    other = analyse(
        scores=values[rows][:, columns], scale=(0, 1), alternatives=names[columns]
    ).insight()
    for part in ("sentences", "resampling", "fewest_changes", "camps"):
        assert one[part] == other[part]
    assert one["map"]["rounds"] == other["map"]["rounds"]
    assert len(one["map"]["experts"]) < 310


def test_experts_and_alternatives_may_come_and_go():
    rounds = [
        RoundInput(("A", "B"), {"x": {"ranking": ["A", "B"]}}),
        RoundInput(("A", "B", "C"), {"y": {"ranking": ["C", "A", "B"]}}),
        RoundInput(("C", "D"), {"z": {"ranking": ["D", "C"]}}, removed=("x", "y")),
    ]
    insight = insight_json(play(Panel("", tuple(rounds))))
    json.dumps(insight, allow_nan=False)
    assert [step["ws"] for step in insight["stability"]["rounds"]] == [1, None]
    assert insight["map"]["rounds"][0]["points"] == [None]


def test_no_trust_figure_rests_on_fewer_than_three_people():
    stated = [(a, b, 0.8) for a, b in permutations(range(4), 2)]
    stated += [(0, b, 0.3) for b in range(4, 8)] + [(8, b, 0.6) for b in range(8)]
    blocks = (4, ABC), (4, CBA), (1, BAC)
    network = room(*blocks, trust=trust_matrix(9, stated), clusters=3).insight()["trust_network"]
    assert [node["size"] for node in network["nodes"]] == [4, 4]
    [link] = network["links"]
    assert (link["from"], link["statements"], link["trust"]) == (link["to"], 12, pytest.approx(0.8))


def test_small_clusters_are_pooled():
    network = room((5, ABC), (2, CBA), (2, BAC), clusters=3).insight()["trust_network"]
    assert network["nodes"] == [{"clusters": [0], "size": 5}, {"clusters": [1, 2], "size": 4}]


@pytest.mark.parametrize("clustering", ["db-twd", "lsi-twd"])
def test_a_bridge_is_shown_by_the_camps_that_it_joins(clustering):
    stated = [(a, b, 0.8) for a, b in permutations(range(10), 2) if a // 5 == b // 5]
    trust = trust_matrix(11, [*stated, (10, 0, 0.7), (10, 5, 0.7)])
    insight = room((5, ABC), (6, CBA), trust=trust, clustering=clustering).insight()
    assert insight["trust_network"]["bridges"] == [{"between": [0, 1], "experts": 1}]
