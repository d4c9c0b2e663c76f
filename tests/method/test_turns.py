"""Experts who change sides, unasked, in a round with advice."""

from decisions.method.frozen import freeze, thaw
from tests.method.meetings import FOLLOW, HOLD, advised, by_scores, stated, then

SURE = [f"sure{h}" for h in range(5)]
MILD = [f"mild{h}" for h in range(5)]


def say(experts, value):
    return dict.fromkeys(experts, stated([value], "AB"))


def opening(**settings):
    """All prefer A, but too differently, so all are advised to a value that still favours A."""
    one = by_scores(say(SURE, 1) | say(MILD, 0.55), "AB", clusters=1, **settings)
    assert (one.outcome.verdict, one.outcome.backing) == ("open", 1)
    assert len(advised(one)) == 10
    return one


def test_a_room_is_not_agreed_when_half_have_just_turned_against_the_leader():
    two = then(opening(), say(SURE, 0.7) | say(MILD, 0.4))
    assert two.outcome.thresholds_hold
    assert (two.outcome.verdict, two.outcome.backing) == ("split", 0.5)
    assert two.outcome.next_round == "focus"
    assert two.notes[-1] == {"code": "turned", "count": 5}


def test_turns_that_leave_agreement_standing_do_not_enter_backing():
    two = then(opening(), say(SURE + MILD, 0.7) | say(MILD[:3], 0.4))
    assert two.turned.sum() == 3
    assert (two.outcome.verdict, two.outcome.backing, two.notes) == ("agreed", 1, ())


def test_a_turn_lasts_until_the_expert_leaves_that_side():
    two = then(opening(penalties=False), say(SURE, 1) | say(MILD, 0.1))
    assert (two.outcome.verdict, two.outcome.backing) == ("open", 1)
    two = thaw(freeze(two))
    stayed = then(two, say(SURE, 0.7) | say(MILD, 0.4))
    assert (stayed.outcome.verdict, stayed.outcome.backing) == ("split", 0.5)
    returned = then(two, say(SURE + MILD, 0.7))
    assert (returned.outcome.verdict, returned.outcome.backing) == ("agreed", 1)


def test_crossing_over_on_advice_is_no_turn():
    answers = say(SURE + MILD[:2], 0.55) | say(MILD[2:], 0)
    one = by_scores(answers, "AB", clusters=1, cluster_threshold=0.85, advice="halfway")
    by_hand = {expert: stated(one.advice.values[h], "AB") for h, expert in enumerate(one.experts)}
    for followed in (by_hand, dict.fromkeys(one.experts, FOLLOW)):
        two = then(one, followed)
        assert (two.opinions < 0.5).all()
        assert (two.outcome.verdict, two.outcome.backing) == ("agreed", 0.7)


def test_a_turn_is_carried_past_an_added_alternative():
    two = then(opening(penalties=False), say(SURE, 1) | say(MILD, 0.1))
    three = then(two, dict.fromkeys(MILD, HOLD), "CBA")
    assert three.turned.sum(axis=0).tolist() == [0, 0, 5]


def test_with_backing_off_turns_change_nothing():
    two = then(opening(preset="paper"), say(SURE, 0.7) | say(MILD, 0.4))
    assert (two.outcome.verdict, two.outcome.backing) == ("agreed", 1)
