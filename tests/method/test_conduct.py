from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from decisions.method.conduct import Revision, judge, penalty, surplus
from decisions.method.trust import index_trust
from tests.method.meetings import (
    HOLD,
    advised,
    by_scores,
    camps,
    everyone,
    first,
    of,
    random_panel,
    ranked,
    rules,
    then,
)

NONE = np.nan
NO_ADVICE = [NONE] * 3
TARGET = [0.8, 0.8, 0.5]
# Expert 0 holds against advice to go from 0.2 to 0.6, which is a loss of 0.4.
HOLDER = [0.2, 0.8, 0.5], [0.6, NONE, NONE], [0.2, 0.8, 0.5]


def revision(*experts, labels=None, leader=0, own=TARGET, group=TARGET, answered=None):
    """Each expert is (old, advice, answer), over the pairs AB, AC and BC."""
    old, advice, new = np.array(experts, float).transpose(1, 0, 2)
    return Revision(
        old,
        advice,
        new,
        np.array(answered or [True] * len(old)),
        np.array(labels or [0] * len(old)),
        np.array([own, own]),
        np.array(group),
        () if leader is None else (leader,),
    )


def judged(*experts, trust=(), settings=None, **context):
    statements, _ = index_trust(trust, range(len(experts)))
    return judge(revision(*experts, **context), statements, settings or rules())


def giver(amount):
    return [0.8 - amount, 0.8, 0.5], NO_ADVICE, TARGET


@pytest.mark.parametrize(
    ("answer", "refusal", "factor"),
    [
        (0.6, 0, 1),
        (0.5, 0, 1),  # a shortfall of 0.1 is overlooked
        (0.45, 0.375, 1),
        (0.4, 0.5, 1),  # at the threshold, not over it
        (0.35, 0.625, 0.4),
        (0.3, 0.75, 0.4),
        (0.25, 0.875, 0.2),
        (0.2, 1, 0.2),
        (0.1, 1, 0.2),
    ],
)
def test_refusal_is_the_share_of_the_advice_not_met(answer, refusal, factor):
    conduct = judged((*HOLDER[:2], [answer, 0.8, 0.5]))
    assert (conduct.refusal[0], conduct.factor[0]) == approx((refusal, factor))


def test_going_further_on_one_pair_does_not_make_up_for_another():
    conduct = judged(([0.2, 0.4, 0.5], [0.4, 0.7, NONE], [0.8, 0.4, 0.5]))
    assert (conduct.asked[0], conduct.shortfall[0], conduct.refusal[0]) == approx((0.5, 0.3, 0.6))


TWO_STEPS = [0.2, 0.6, 0.5], [0.4, 0.8, NONE]


@pytest.mark.parametrize(
    ("answer", "flagged"),
    [
        ([0.25, 0.72, 0.5], False),  # about 0.4 of the advice, unevenly
        ([0.28, 0.68, 0.5], True),  # exactly 0.4 of each step
        ([0.2, 0.77, 0.5], True),  # one pair left untouched
        ([0.21, 0.62, 0.5], True),  # a token move
        ([0.15, 0.62, 0.5], True),  # the opposite way
        ([0.25, 0.72, 0.35], True),  # a change to another pair that is no slip
    ],
)
def test_a_slip_of_the_hand_is_not_refusal_but_a_choice_is(answer, flagged):
    conduct = judged((*TWO_STEPS, answer))
    assert conduct.refusal[0] > 0.5
    assert (conduct.flags[0, 0], conduct.factor[0] < 1) == (flagged, flagged)


def test_no_slip_is_allowed_under_halfway_advice_or_for_a_tapped_share():
    slip = [0.2, 0.8, 0.5], [0.4, NONE, NONE], [0.26, 0.8, 0.5]
    assert not judged(slip).flags.any()
    assert judged(slip, settings=rules(preset="paper")).flags[0, 0]
    tapped = replace(revision(slip), tapped=np.array([True]))
    assert judge(tapped, index_trust((), range(1))[0], rules()).flags[0, 0]


def test_a_slip_that_tips_the_leader_under_two_close_rivals_is_not_sinking():
    slip = [0.51, 0.51, 0.2], [NONE, NONE, 0.5], [0.48, 0.48, 0.49]
    assert judged(slip).sinking[0] == approx(2 / 3)
    assert not judged(slip).flags.any()
    assert judged(slip, settings=rules(advice="halfway")).flags[0, 2]


def test_drift_is_the_distance_added_beyond_the_line_of_the_advice():
    conduct = judged((*HOLDER[:2], [0.6, 0.8, 0.9]))
    near, far = np.sqrt(0.04 / 3), np.sqrt(0.2 / 3)
    assert conduct.drift[0] == approx((far - near) / 0.2)
    assert conduct.flags[0].tolist() == [False, True, False]
    assert conduct.factor[0] == 0.2


def test_leaving_the_cluster_for_the_group_is_not_flagged():
    conduct = judged((*HOLDER[:2], [0.6, 0.8, 0.9]), group=[0.6, 0.8, 0.9])
    assert conduct.drift[0] > 0.5
    assert not conduct.flags.any()


def test_sinking_is_the_leaders_new_rank():
    sinker = [0.6, 0.6, 0.5], [NONE, NONE, 0.7], [0.1, 0.1, 0.7]
    conduct = judged(sinker)
    assert conduct.sinking[0] == approx(2 / 3)
    assert conduct.flags[0, 2]
    assert judged(sinker, leader=None).sinking[0] == 0


def test_second_place_of_three_is_not_over_the_sinking_threshold():
    conduct = judged(([0.6, 0.8, 0.5], [NONE, NONE, 0.7], [0.3, 0.8, 0.7]))
    assert conduct.sinking[0] == approx(1 / 3)
    assert not conduct.flags[0, 2]


def test_keeping_the_leader_last_is_not_sinking():
    assert judged(([0.1, 0.1, 0.5], [NONE, NONE, 0.7], [0, 0, 0.7])).sinking[0] == 0


def test_surplus_counts_beyond_the_advice_and_no_further_than_the_cluster():
    beyond = [0.2, 0.8, 0.5], [0.6, NONE, NONE], [1, 0.8, 0.5]
    unadvised = [0.5, 0.9, 0.5], NO_ADVICE, [0.6, 0.85, 0.1]
    stayed_against_advice = TARGET, [0.5, NONE, NONE], TARGET
    assert surplus(revision(beyond, unadvised, stayed_against_advice)) == approx([0.2, 0.15, 0])


@pytest.mark.parametrize(
    ("amount", "altruism", "factor"), [(0.5, 1, 1), (0.4, 1, 1), (0.2, 0.5, 0.6), (0.1, 0.25, 0.4)]
)
def test_a_trusting_colleagues_surplus_softens_the_penalty(amount, altruism, factor):
    conduct = judged(HOLDER, giver(amount), trust=[(1, 0, 0.5)])
    assert (conduct.altruism[0], conduct.factor[0]) == approx((altruism, factor))
    assert conduct.cover == approx(np.array([[1, 0, amount]]))
    assert (conduct.judged[1], conduct.altruism[1], conduct.factor[1]) == (False, 0, 1)


@pytest.mark.parametrize(
    "context",
    [
        {"trust": [(1, 0, 0.49)]},
        {"trust": [(0, 1, 1)]},
        {"trust": [(1, 0, 1)], "labels": [0, 1]},
        {"trust": [(1, 0, 1)], "answered": [True, False]},
        {"trust": [(1, 0, 1)], "settings": rules(altruism=False)},
    ],
)
def test_surplus_needs_a_trusting_giver_in_the_same_cluster(context):
    conduct = judged(HOLDER, giver(0.4), **context)
    assert (conduct.altruism[0], conduct.factor[0]) == (0, 0.2)


def test_surplus_is_shared_by_completed_trust_times_loss():
    # Expert 1 also strays by 0.2, for a loss of 0.6. The giver trusts them through expert 0.
    strayer = *HOLDER[:2], [0.2, 0.8, 0.7]
    conduct = judged(HOLDER, strayer, giver(0.3), trust=[(2, 0, 0.9), (0, 1, 0.8)])
    claims = np.array([0.9 * 0.4, 0.72 / 1.02 * 0.6])
    assert conduct.altruism[:2] == approx(0.3 * claims / claims.sum() / [0.4, 0.6])


@pytest.mark.parametrize(
    ("index", "factors"), [(0.6, [1, 0.8, 0.8, 0.6, 0.4]), (0.9, [1, 0.6, 0.6, 0.4, 0.2])]
)
def test_the_penalty_table(index, factors):
    indices, flags = np.tile([index, 0, 0], (5, 1)), np.tile([True, False, False], (5, 1))
    altruism = np.array([1, 0.99, 0.5, 0.01, 0])
    assert penalty(indices, np.array([0.5, 0.05, 1 / 3]), flags, altruism).tolist() == factors


def test_with_several_flags_the_smallest_factor_counts():
    indices = np.array([[0.6, 0.6, 0]] * 2)
    flags = np.array([[True, True, False], [True, False, False]])
    assert penalty(indices, np.array([0.5, 0.05, 1 / 3]), flags, np.zeros(2)).tolist() == [0.2, 0.4]


def test_without_penalties_a_flag_costs_nothing():
    conduct = judged(HOLDER, settings=rules(penalties=False))
    assert conduct.flags[0, 0]
    assert conduct.factor[0] == 1


@pytest.mark.parametrize("rule", ["least-change", "halfway"])
def test_a_follower_or_an_absentee_is_never_penalised(rule):
    holders_flagged = 0
    for seed in range(30):
        answers, trust = random_panel(seed)
        one = first(answers, "ABCD", trust, advice=rule, cluster_threshold=0.9)
        shares = np.random.default_rng(seed).choice([1, 1.3, 2], 8).tolist()
        followers = {e: {"follow": f} for e, f in zip(one.experts, shares, strict=False)}
        two = then(one, followers | {"e11": HOLD}, trust=trust)
        assert not two.conduct.flags[:11].any()
        assert not two.conduct.judged[8:11].any()
        assert (two.standing[:11] == 1).all()
        holders_flagged += two.conduct.flags[11, 0]
    assert holders_flagged


def test_a_ranking_in_the_order_of_the_advice_follows_it():
    one = first(camps(ABC=3, CBA=3))
    two = then(one, camps(ABC=3, CBA=3))
    assert len(advised(one)) == 6
    assert two.opinions == approx(then(one, everyone(one, {"follow": 1})).opinions)
    assert not two.conduct.flags.any()


def test_repeating_a_ranking_does_not_follow_advice_to_call_the_pair_equal():
    one = by_scores(camps(AB=1, BA=1), "AB", cluster_threshold=1)
    assert one.advice.values[:, 0] == approx([0.5, 0.5])
    two = then(one, {"AB0": ranked("AB"), "BA0": {"ranking": [["A", "B"]]}})
    assert two.conduct.refusal == approx([1, 0])


def test_a_ranking_in_another_order_is_judged_as_it_stands():
    one = by_scores(camps(ABC=3, CBA=3))
    two = then(one, {"ABC0": ranked("ACB")})
    assert of(two, "ABC0", two.opinions) == approx([1, 0.75, 0.25])
    assert of(two, "ABC0", two.conduct.shortfall) > 0
