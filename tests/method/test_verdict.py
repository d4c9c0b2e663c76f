import numpy as np
from pytest import approx

from decisions.method.analysis import summary_json
from decisions.method.ordering import Tally
from tests.method.meetings import (
    FOLLOW,
    HOLD,
    by_scores,
    camps,
    everyone,
    first,
    ranked,
    rules,
    stated,
    then,
)

LOOSE = {"cluster_threshold": 0, "group_threshold": 0}


def said(result, *names):
    summary = summary_json(result)
    return tuple(summary[name] for name in names)


def prefers(a, b, p=0.9):
    return {"pairs": [[a, b, p]]}


def test_backing_counts_heads_and_equal_as_half():
    shares = Tally.of(np.ones(1), np.array([[1], [0.51], [0.5 + 1e-12], [0.1]]), np.ones(4)).backing
    assert shares.tolist() == [[0.5, 0.625], [0.375, 0.5]]


def test_exactly_two_thirds_is_agreed():
    result = first(camps(ABC=4, BAC=2))
    assert said(result, "verdict", "leader", "rival", "decide") == ("agreed", "A", "B", "agreed")
    assert result.outcome.backing == approx(2 / 3)


def test_close_opinions_without_backing_are_split():
    result = first(camps(ABC=7, BAC=5))
    assert said(result, "verdict", "next_round", "focus") == ("split", "focus", [["A", "B"]])
    assert result.outcome.decide is None


def test_the_backed_alternative_leads_whatever_its_score():
    answers = {"x": stated([0.55, 0.6, 0.6]), "y": stated([0.55, 0.6, 0.6]), "z": ranked("BCA")}
    result = by_scores(answers, **LOOSE)
    assert result.outcome.scores.argmax() == 1
    assert said(result, "ranking", "verdict") == ([["A"], ["B"], ["C"]], "agreed")
    assert said(by_scores(answers, backing_threshold=0.5, **LOOSE), "leader") == ("B",)


def test_the_majoritys_choice_is_put_forward_over_the_top_score():
    answers = {f"mild{h}": stated([0.55], "AB") for h in range(3)} | camps(BA=2)
    names = "leader", "rival", "backing", "recommended", "verdict"
    assert said(by_scores(answers, "AB", **LOOSE), *names) == ("B", "A", approx(0.4), "A", "split")
    off = by_scores(answers, "AB", backing_threshold=0, **LOOSE)
    assert said(off, "recommended", "verdict") == ("B", "agreed")


def test_a_tie_has_no_leader_backing_or_rival():
    for threshold in (2 / 3, 0):
        result = first(camps(ABC=3, BAC=3), backing_threshold=threshold)
        assert said(result, "leader", "rival", "backing", "recommended") == (None,) * 4
        assert said(result, "ranking", "focus") == ([["A", "B"], ["C"]], [["A", "B"]])
        assert result.outcome.verdict == "split"


def test_of_two_level_opponents_the_higher_score_is_the_rival():
    assert said(first(camps(ACB=3)), "rival", "backing") == ("C", 1)


def test_a_focus_round_asks_at_most_three_pairs_the_closest_first():
    answers = camps(ABCDE=11, BCDEA=7, BCDAE=1, CABDE=1) | {"keen": ranked("A")}
    answers |= {
        e: {"scores": {a: 10 if a == "A" else 0 for a in "ABCDE"}, "scale": [0, 10]}
        for e in camps(ABCDE=11)
    }
    result = first(answers, "ABCDE", backing_threshold=0.7, **LOOSE)
    assert said(result, "focus") == ([["A", "C"], ["A", "B"], ["A", "D"]],)


def test_advice_cannot_manufacture_backing():
    one = by_scores(camps(ABC=6, CBA=5), cluster_threshold=1, group_threshold=1)
    two = then(one, everyone(one, FOLLOW))
    assert (two.opinions > 0.5).all()
    assert said(two, "verdict", "backing") == ("split", approx(6 / 11))
    assert said(then(two, everyone(two, HOLD)), "backing") == (approx(6 / 11),)

    three = then(two, everyone(two, prefers("A", "C")))
    assert said(three, "rival", "backing") == ("B", approx(6 / 11))
    assert three.outcome.head_to_head[0, 2] == 1


def test_an_unadvised_experts_change_is_free_even_in_a_revision_round():
    answers = camps(AB=2, BA=2) | {"middle": stated([0.5], "AB")}
    one = by_scores(answers, "AB", clusters=1)
    two = then(one, {"middle": prefers("A", "B", 0.6), "BA0": prefers("A", "B", 0.6)})
    assert two.outcome.backing == approx(3 / 5)


def test_thresholds_that_have_held_go_on_holding():
    one = by_scores(camps(ABC=7, BAC=5))
    firm = {e: stated([1, 1, 0] if e[0] == "A" else [0, 0, 1]) for e in one.experts}
    two = then(one, firm)
    assert two.consensus.group < 0.8
    assert said(two, "verdict", "thresholds_hold") == ("split", True)
    assert then(two, {}, settings=rules(max_rounds=9)).outcome.verdict == "split"
    assert then(two, {}, fresh_look=True).outcome.verdict == "open"
    assert then(two, {}, settings=rules(group_threshold=0.75)).outcome.verdict == "open"


def test_the_same_dispute_after_a_focus_round_asks_for_the_decision():
    one = first(camps(ABC=7, BAC=5))
    assert said(then(one, everyone(one, HOLD)), "kind", "decide") == ("focus", "deadlock")
    swapped = then(one, {"ABC0": ranked("BAC"), "ABC1": ranked("BAC")})
    assert said(swapped, "leader", "decide") == ("B", "deadlock")
    moved_on = then(one, {e: ranked("CAB") for e in camps(BAC=5)})
    assert said(moved_on, "rival", "verdict", "decide") == ("C", "split", None)


def test_a_tie_that_survives_a_focus_round_asks_for_the_decision():
    one = first(camps(ABC=3, BAC=3))
    assert said(then(one, everyone(one, HOLD)), "decide", "recommended") == ("deadlock", None)


def test_the_decision_is_asked_for_from_the_last_round_on():
    result = by_scores(camps(ABC=3, CBA=3), max_rounds=2)
    asked = [result.outcome.decide]
    for _ in range(2):
        result = then(result, everyone(result, HOLD))
        asked.append(result.outcome.decide)
    assert asked == [None, "max_rounds", "max_rounds"]


def test_the_result_says_when_penalties_carried_the_round():
    one = by_scores(camps(AB=3, BA=1), "AB", clusters=1)
    two = then(one, {"BA0": HOLD})
    assert two.weights == approx(np.array([1, 1, 1, 0.2]) / 3.2)
    assert said(two, "verdict", "penalties_carried") == ("agreed", True)
    assert not two.outcome.penalties_changed_leader
    assert not then(one, {"BA0": FOLLOW}).outcome.penalties_carried


def test_the_result_says_when_penalties_changed_the_leader():
    answers = {f"mild{h}": stated([0.7], "AB") for h in range(3)} | camps(BA=2)
    two = then(by_scores(answers, "AB", clusters=1), dict.fromkeys(camps(BA=2), HOLD))
    assert said(two, "leader", "penalties_changed_leader") == ("A", True)
