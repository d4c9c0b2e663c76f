from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from decisions.method.answers import check_answer
from decisions.simulation.experts import BEHAVIOURS, Expert
from decisions.simulation.sight import RatingSight, Sight

OPTIONS = ("A", "B", "C")


def matrix(ab, ac, bc):
    return [[0.5, ab, ac], [1 - ab, 0.5, bc], [1 - ac, 1 - bc, 0.5]]


REVISION = Sight(
    number=2,
    kind="revision",
    alternatives=OPTIONS,
    opinion=matrix(0.2, 0.6, 0.9),
    group=matrix(0.7, 0.8, 0.6),
    cluster=matrix(0.6, 0.8, 0.7),
    leader="A",
    advice=[["A", "B", 0.4]],
)
FOCUS = replace(REVISION, number=3, kind="focus", advice=(), focus=[["B", "A"]])
LATER = replace(REVISION, by_heads=True, focus=[["C", "A"]], advice=[["A", "B", 0.45]])


def expert(behaviour="follower", **traits):
    traits = {"share": 0.5, "noise": 0, "openness": 0.5} | traits
    return Expert("Simulated expert 1", OPTIONS, {"ranking": ["B", "A", "C"]}, behaviour, **traits)


def values(answer):
    return {a + b: value for a, b, value in answer["pairs"]}


def test_a_follower_takes_their_share_of_the_advice_whichever_way_round_it_is_put():
    assert values(expert().answer(REVISION)) == approx({"AB": 0.3})
    turned = replace(REVISION, advice=[["B", "A", 0.6]])
    assert values(expert().answer(turned)) == approx({"AB": 0.3})


def test_a_follower_with_no_advice_keeps_their_answer():
    assert expert().answer(replace(REVISION, advice=())) == {"hold": True}


def test_a_holder_holds_and_says_why():
    holder = expert("holder", reasons={"revision": "The bridge is down."})
    assert holder.answer(REVISION) == {"hold": True, "reason": "The bridge is down."}


def test_a_drifter_moves_away_from_the_group_on_every_pair():
    moved = values(expert("drifter").answer(REVISION))
    assert (moved["AB"] < 0.2, moved["AC"] < 0.6, moved["BC"] > 0.9) == (True, True, True)


def test_a_sinker_puts_the_leader_under_every_other():
    moved = values(expert("sinker").answer(replace(REVISION, leader="B")))
    assert moved["AB"] >= 0.8
    assert moved["BC"] <= 0.2


def test_an_altruist_goes_beyond_the_advice_towards_their_cluster():
    assert values(expert("altruist").answer(REVISION)) == approx({"AB": 0.5, "AC": 0.7, "BC": 0.8})


@pytest.mark.parametrize("behaviour", ["absentee", "bloc-silent"])
def test_the_silent_give_only_a_first_answer(behaviour):
    assert expert(behaviour).answer(Sight(1, "first", OPTIONS)) == {"ranking": ["B", "A", "C"]}
    assert expert(behaviour).answer(REVISION) is None


def test_in_a_focus_round_an_open_mind_is_swayed_and_a_stubborn_one_is_not():
    advised = replace(FOCUS, opinion=matrix(0.4, 0.6, 0.9))
    # From 0.2, halfway to the advised 0.4, then halfway to the group's 0.7.
    for behaviour, view in (("follower", 0.5), ("bloc-holds", 0.2)):
        one = expert(behaviour)
        one.answer(REVISION)
        assert values(one.answer(advised)) == approx({"AB": view})


def test_where_heads_decide_they_take_the_tap_that_comes_nearest_to_what_they_mean():
    sight = replace(LATER, opinion=matrix(0, 0.6, 0.9))
    assert expert(share=0.95, openness=0).answer(sight) == {"follow": 1}
    assert expert(share=0.5, openness=0).answer(sight) == {"pairs": [["A", "B", 0.2]]}
    assert expert("holder").answer(sight) == {"hold": True}
    assert expert("bloc-hides", share=1).answer(sight) == {"follow": 1}


def test_going_further_crosses_no_side_and_leaves_the_dispute_alone():
    answer = expert("altruist", openness=0).answer(LATER)
    assert (answer["follow"], values(answer)) == (1, approx({"AB": 0.475, "BC": 0.8}))


def test_the_median_can_sway_someone_to_the_other_side_and_a_slip_of_the_hand_cannot():
    for median, sides in (0.41, {0.6, 0.8, 1}), (0.3, {0, 0.2, 0.4}):
        sight = replace(
            LATER, advice=(), opinion=matrix(0.2, 0.72, 0.9), group=matrix(0, median, 0)
        )
        said = (expert(noise=0.3, openness=0.6, seed=s).answer(sight) for s in range(50))
        assert {values(answer)["AC"] for answer in said} == sides


@pytest.mark.parametrize("behaviour", ["follower", "drifter", "sinker", "altruist"])
def test_a_pair_that_they_never_judged_is_answered_only_if_it_is_disputed(behaviour):
    opinion = [[0.5, 0.2, None], [0.8, 0.5, None], [None, None, 0.5]]
    said = values(expert(behaviour).answer(replace(LATER, opinion=opinion)))
    assert said.keys() - {"AB"} == (set() if behaviour == "sinker" else {"AC"})


def test_in_a_later_round_of_rating_an_open_mind_moves_towards_the_median():
    sight = RatingSight(2, "PQ", "P", (1, 9), {"P": 3, "Q": 9}, {"P": 7, "Q": 8})
    said = [expert(behaviour).answer(sight) for behaviour in ("follower", "holder", "absentee")]
    assert said == [{"ratings": {"P": 5}}, {"ratings": {"P": 3}}, None]


def test_a_reason_follows_its_option_through_a_rename_and_is_not_given_on_another_question():
    one = expert(reasons={"first": "Too slow."}, about={"first": {"against": "C"}})
    assert one.answer(Sight(1, "first", ("A", "B", "X")))["about"] == {"against": "X"}
    assert one.answer(Sight(1, "first", ("X", "Y", "Z"))).keys() == {"ranking"}


def test_a_first_answer_survives_a_renamed_or_withdrawn_option():
    assert expert().answer(Sight(1, "first", ("A", "X", "C"))) == {"ranking": ["X", "A", "C"]}
    assert expert().answer(Sight(1, "first", ("A", "B"))) == {"ranking": ["B", "A"]}


@pytest.mark.parametrize("behaviour", [name for name, acts in BEHAVIOURS.items() if acts])
def test_every_answer_is_valid_and_repeatable_even_with_an_option_just_added(behaviour):
    def grown(known):
        return [[*row, None] for row in known] + [[None] * 4]

    added = replace(
        REVISION,
        alternatives=(*OPTIONS, "D"),
        opinion=grown(REVISION.opinion),
        group=grown(REVISION.group),
        cluster=None,
    )
    sights = REVISION, FOCUS, added, replace(added, kind="fresh", advice=(), unjudged=["D"])
    for sight in (*sights, LATER, *(replace(each, by_heads=True) for each in sights)):
        answer = expert(behaviour, noise=0.5).answer(sight)
        assert check_answer(answer, sight.alternatives, first=False) == answer
        assert answer == expert(behaviour, noise=0.5).answer(sight)


def test_noise_has_the_stated_size():
    seen = [values(expert(noise=0.05, seed=s).answer(REVISION))["AB"] for s in range(400)]
    assert (np.mean(seen), np.std(seen)) == approx((0.3, 0.05), abs=0.007)
