import json
from dataclasses import replace

import numpy as np
import pytest

from decisions.method import Settings, analyse
from decisions.method.insight import diagnostics_json
from decisions.method.links import find_links
from decisions.method.trust import index_trust
from decisions.simulation.casts import generate
from decisions.simulation.meetings import play_meeting

CAMPS = [[1, 2, 3]] * 4 + [[3, 2, 1]] * 4


@pytest.mark.parametrize("links_from", ["stated", "completed"])
def test_the_counts_of_links_are_those_that_each_threshold_would_make(links_from):
    rng = np.random.default_rng(0)
    trust = np.where(rng.random((8, 8)) < 0.6, rng.integers(0, 11, (8, 8)) / 10, np.nan)
    analysis = analyse(ranks=CAMPS, trust=trust, links_from=links_from)
    stated, _ = index_trust(analysis.panel.rounds[0].trust, analysis.latest.experts)
    found = analysis.diagnostics()["links"]
    for level, cannot, must in zip(
        found["thresholds"], found["cannot"], found["must"], strict=True
    ):
        links = find_links(
            stated, replace(analysis.latest.settings, cannot_link=level, must_link=level)
        )
        assert (cannot, must) == (np.unpackbits(links.cannot).sum() / 2, len(links.must))


def test_links_buy_trust_inside_clusters_at_a_price_in_consensus():
    trust = np.full((8, 8), 0.6)
    trust[0, 1] = trust[1, 0] = 0
    found = analyse(ranks=CAMPS, trust=trust, advice="halfway").diagnostics()
    ptc, plain = found["clusterings"]["ptc-kmeans"], found["clusterings"]["kmeans"]
    assert (ptc["broken_links"], plain["broken_links"]) == (0, 1)
    assert (ptc["trust"], plain["trust"]) == pytest.approx((0.6, 0.55))
    assert ptc["cluster_consensus"] < plain["cluster_consensus"] == pytest.approx(1)
    assert plain["experts_advised"] == 8


@pytest.mark.parametrize("clustering", ["ptc-kmeans", "kmeans", "db-twd", "lsi-twd"])
def test_any_clustering_gets_its_curve_even_with_no_trust(clustering):
    found = analyse(ranks=CAMPS, clustering=clustering).diagnostics()
    json.dumps(found, allow_nan=False)
    assert found["sse"]["curve"][:2] == pytest.approx([3, 0])
    assert (found["sse"]["elbow"], found["clusterings"]["kmeans"]["trust"]) == (2, None)


def test_one_expert_is_enough():
    assert analyse(ranks=[[1, 2]]).diagnostics()["sse"]["used"] == 1


@pytest.mark.parametrize(("altruism", "played"), [(True, "with"), (False, "without")])
def test_altruism_keeps_flagged_experts_nearer_their_starting_weight(altruism, played):
    cast = generate(60, 5, seed=2, shape="divided", mix={"altruist": 0.4, "holder": 0.2})
    meeting = play_meeting(cast, Settings(altruism=altruism, max_rounds=2))
    [found], result = diagnostics_json(meeting.panel)["altruism"], meeting.results[1]
    assert found["total"]["without"] < found["total"]["with"] < found["total"]["starting"]
    for expert, weights in found["experts"].items():
        assert weights[played] == result.weights[result.experts.index(expert)]
