"""Each case in which the method as published goes wrong, beside what the default does."""

import numpy as np
from pytest import approx

from decisions.method.links import find_links
from decisions.method.trust import blocks, completion, index_trust
from tests.method.meetings import FOLLOW, advised, camps, everyone, first, rules, then


def scored(values, alternatives="ABCD"):
    scores = np.clip(values, 0, 10).tolist()
    return {"scores": dict(zip(alternatives, scores, strict=True)), "scale": [0, 10]}


def around(rng, name, size, centre, noise=0.5):
    return {f"{name}{h}": scored(rng.normal(centre, noise)) for h in range(size)}


def test_two_equal_camps_are_not_agreed():
    for seed in range(10):
        rng = np.random.default_rng(seed)
        answers = around(rng, "a", 10, [8, 4, 3, 2]) | around(rng, "b", 10, [4, 8, 3, 2])
        assert first(answers, "ABCD", preset="paper").outcome.verdict == "agreed"
        assert first(answers, "ABCD").outcome.verdict == "split"


def test_fifty_experts_scoring_at_random_are_not_agreed():
    for seed in range(10):
        rng = np.random.default_rng(seed)
        answers = {f"e{h}": scored(rng.uniform(0, 10, 4)) for h in range(50)}
        assert first(answers, "ABCD", preset="paper").outcome.verdict == "agreed"
        assert first(answers, "ABCD").outcome.verdict != "agreed"


def test_three_camps_that_each_agree_inside_get_advice():
    one = first(camps(ABC=5, BCA=5, CAB=5))
    assert one.consensus.clusters == approx([1, 1, 1])
    assert (one.outcome.verdict, len(advised(one))) == ("open", 15)
    assert then(one, everyone(one, FOLLOW)).outcome.thresholds_hold


def test_a_fifth_voting_at_the_extremes_does_not_lead():
    for seed in range(10):
        rng = np.random.default_rng(seed)
        answers = around(rng, "e", 32, [7, 5.5, 4, 3], 0.3) | around(rng, "x", 8, [0, 10, 0, 0], 0)
        assert first(answers, "ABCD", preset="paper").outcome.leader == 1
        assert first(answers, "ABCD").outcome.leader == 0


def test_strangers_in_a_large_panel_are_not_kept_apart():
    rng = np.random.default_rng(0)
    named = [(h, other, rng.uniform(0.3, 1)) for h in range(1000) for other in rng.choice(1000, 8)]
    trust, _ = index_trust(named, range(1000))
    low = sum((completion(trust, rows) < 0.15).sum() for rows in blocks(np.arange(1000), 1000))
    assert low > 0.6 * 1000**2
    assert np.bitwise_count(find_links(trust, rules(preset="paper")).cannot).sum() > 0.5 * 1000**2
    assert not find_links(trust, rules()).cannot.any()


def test_ten_who_trust_each_other_do_not_take_the_meeting():
    rng = np.random.default_rng(0)
    bloc = around(rng, "x", 10, [1, 9, 3, 3])
    answers = bloc | around(rng, "e", 30, [9, 3, 3, 3])
    trust = [(a, b, 1) for a in bloc for b in bloc]

    def ending(**settings):
        result = first(
            answers, "ABCD", trust, cluster_threshold=0.9, group_threshold=0.9, **settings
        )
        weight = result.weights[:10].sum()
        while result.outcome.verdict == "open":
            result = then(result, everyone(result, FOLLOW), trust=trust)
        return weight, result.outcome

    weight, outcome = ending(preset="paper")
    assert weight > 0.75
    assert (outcome.verdict, outcome.leader) == ("agreed", 1)
    weight, outcome = ending()
    assert weight < 0.3
    assert (outcome.leader, outcome.backing) == (0, 0.75)
