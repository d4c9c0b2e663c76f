from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from decisions.method import limits
from decisions.method.analysis import round_json
from decisions.method.answers import renamed
from decisions.method.errors import InputError
from decisions.method.opinions import as_matrix
from decisions.method.panel import Panel, RoundInput
from decisions.method.rounds import play
from tests.method.meetings import (
    FOLLOW,
    HOLD,
    advised,
    by_scores,
    camps,
    clusters,
    everyone,
    first,
    of,
    random_panel,
    ranked,
    rules,
    stated,
    then,
)

ABSTAIN = {"abstain": True}


def penalised():
    """A second round in which BA0 held against advice, and fell to a standing of 0.2."""
    return then(by_scores(camps(AB=3, BA=1), "AB", clusters=1), {"BA0": HOLD})


def standing(result, expert="BA0"):
    return of(result, expert, result.standing)


def quorum(result):
    outcome = result.outcome
    return outcome.took_part, outcome.quorate, outcome.verdict, outcome.next_round


def test_a_panel_plays_every_round_and_keeps_the_meetings_numbers():
    opening = RoundInput(tuple("ABC"), camps(ABC=3, CBA=3))
    follow = replace(opening, answers=dict.fromkeys(opening.answers, FOLLOW), number=3)
    results = play(Panel("", (opening, follow, replace(follow, number=None))))
    assert [(r.number, r.played, r.kind) for r in results] == [
        (1, 1, "first"),
        (3, 2, "revision"),
        (4, 3, "focus"),
    ]
    assert results[2].opinions == approx(results[1].opinions)


@pytest.mark.parametrize(
    ("alternatives", "answers", "cause"),
    [
        ("AB", {}, "round 1: nobody has given an opinion"),
        ("AB", {"e": ABSTAIN, "f": HOLD}, "nobody has given an opinion"),
        ("A", {"e": ranked("A")}, "2 to 50 alternatives, not 1"),
        ("ABA", {"e": ranked("A")}, "the same name"),
        ("AB", {"e": ranked("Z")}, "'Z', which is not an alternative"),
        ("AB", camps(AB=limits.EXPERTS + 1), "the limit is 20000"),
    ],
)
def test_a_round_that_cannot_be_computed_says_why(alternatives, answers, cause):
    with pytest.raises(InputError, match=cause):
        play(Panel("", (RoundInput(tuple(alternatives), answers),)))


def test_one_expert_and_two_alternatives():
    result = first({"e": ranked("BA")}, "AB")
    assert (result.outcome.verdict, result.outcome.leader, result.weights[0]) == ("agreed", 1, 1)


@pytest.mark.parametrize(
    "answer",
    [
        HOLD,
        FOLLOW,
        ranked("C"),
        ranked("CA") | {"among": ["A", "C"]},
        {"pairs": [["A", "C", 1]]},
        {"scores": {"A": 1, "C": 0}, "scale": [0, 1]},
    ],
)
def test_an_answer_with_nothing_left_to_say_is_left_out_with_a_note(answer):
    cut = renamed(answer, {"A": "A", "B": "B"})
    two = then(first(camps(ABC=2)), {"late": cut, "ABC0": cut}, "AB")
    assert two.experts == ("ABC0", "ABC1")
    assert two.opinions[:, 0] == approx([0.75, 0.75])
    assert "late" in two.notes[0]["experts"]


def test_standing_has_a_floor_and_recovers_only_by_answering():
    two = penalised()
    assert standing(two) == 0.2
    again = then(
        then(two, {}, settings=rules(clusters=1, cluster_threshold=1, verdict_from="scores")),
        {"BA0": HOLD},
    )
    assert (of(again, "BA0", again.conduct.factor), standing(again)) == (0.2, 0.2)
    assert standing(then(two, {})) == standing(then(two, {"BA0": HOLD})) == 0.2
    assert standing(then(two, camps(BA=1), settings=rules(recovery=False))) == 0.2
    seen = []
    for _ in range(5):
        two = then(two, camps(BA=1))
        seen.append(standing(two))
    assert seen == [0.4, 0.6, 0.8, 1, 1]


def test_a_waiver_undoes_the_latest_penalty_however_long_ago():
    later = then(then(penalised(), {}), camps(BA=1))
    assert standing(then(later, {}, waived=("BA0", "AB0", "nobody"))) == 1


def test_two_penalties_take_two_waivers():
    strict = by_scores(camps(AB=3, BA=1), "AB", clusters=1, cluster_threshold=0.95)
    twice = then(then(strict, {"BA0": {"follow": 0.4}}), {"BA0": HOLD})
    once = then(twice, {}, waived=("BA0",))
    assert (standing(twice), standing(once)) == (0.2, 0.4)
    assert standing(then(once, {}, waived=("BA0",))) == 1


def test_an_excused_round_keeps_its_advice_and_judges_nobody():
    one = by_scores(camps(ABC=3, CBA=3))
    two = then(one, {"ABC0": FOLLOW, "CBA0": HOLD}, excused=True)
    assert two.opinions[0] == approx(np.fmin(one.opinions[0], one.advice.values[0]))
    assert (two.opinions[0] != one.opinions[0]).any()
    assert two.free == approx(one.free)
    assert not two.conduct.judged.any()


def test_a_fresh_look_has_no_advice_and_its_answers_are_free():
    one = first(camps(ABC=3, CBA=3))
    two = then(one, {"ABC0": FOLLOW, "CBA0": ranked("ABC")}, fresh_look=True)
    assert two.kind == "fresh"
    assert two.opinions[0] == approx(one.opinions[0])
    assert two.outcome.backing == approx(4 / 6)
    assert not two.conduct.judged.any() and not two.tested.left_out.any()


def test_abstaining_does_not_wash_away_a_penalty():
    away = then(penalised(), {"BA0": ABSTAIN})
    assert (away.experts, away.outcome.backing) == (("AB0", "AB1", "AB2"), 1)
    assert "BA0" not in then(away, {"BA0": HOLD}).experts
    assert standing(then(then(away, {}), camps(BA=1))) == 0.4


def test_abstaining_against_advice_is_not_penalised():
    away = then(first(camps(AB=3, BA=1), "AB", clusters=1), {"BA0": ABSTAIN})
    assert standing(then(away, camps(BA=1), settings=rules(recovery=False))) == 1


def test_a_cluster_emptied_by_leavers_is_dropped():
    one = first(camps(ABC=5, BCA=4, CAB=3))
    two = then(one, {"BCA0": FOLLOW, "BCA1": ABSTAIN}, removed=("BCA0", "BCA2", "BCA3"))
    assert two.clustering.labels.tolist() == [0] * 5 + [1] * 3
    assert two.weights == approx([1 / 8] * 8)


def test_a_wholly_new_room_is_clustered_afresh():
    two = then(first(camps(BAC=1)), camps(ABC=3, CBA=3), removed=("BAC0",))
    assert len(clusters(two)) == 2


def test_a_latecomer_takes_the_nearest_cluster_and_an_equal_share():
    one = first(camps(ABC=3, CBA=3), trust=[("ABC0", "CBA0", 1)])
    two = then(one, {"late": ranked("BCA")})
    assert of(two, "late", two.clustering.labels) == of(two, "CBA0", two.clustering.labels)
    assert two.starting_weights == approx([*one.starting_weights * 6 / 7, 1 / 7])
    assert not two.conduct.judged.any()


@pytest.mark.parametrize(
    "trust", [[("CBA1", "late", 0)], [("late", "ABC1", 1), ("ABC1", "late", 1)]]
)
def test_a_latecomer_keeps_their_links(trust):
    two = then(first(camps(ABC=3, CBA=3)), {"late": ranked("CBA")}, trust=trust)
    assert frozenset([*camps(ABC=3), "late"]) in clusters(two)


def test_clusters_and_weights_stay_until_the_moderator_asks():
    one = first(camps(ABC=3, CBA=3))
    changed = {"trust": [("ABC0", "ABC1", 0)], "settings": rules(clusters=1), "fresh_look": True}
    two = then(one, {"ABC2": ranked("CBA")}, **changed)
    assert (clusters(two), two.weights) == (clusters(one), approx(one.weights))
    assert round_json(two)["broken_links"] == [["ABC0", "ABC1", "cannot"]]
    assert two.notes == ({"code": "groundwork_waits", "setting": "clusters"},)
    three = then(two, {}, recluster=True, **changed)
    assert len(clusters(three)) == 1
    assert three.weights.argmin() == 1


def test_an_added_alternative_is_filled_but_equal_in_backing_until_judged():
    two = then(by_scores(camps(AB=3), "AB"), {}, "ABC")
    assert two.opinions[0] == approx([1, 0.75, 0.25])
    assert (two.given[0].tolist(), two.unseen[0].tolist()) == ([1, 0, 0], [0, 0, 1])
    assert (two.outcome.verdict, two.outcome.rival, two.outcome.backing) == ("split", 2, 0.5)

    answers = {"AB0": HOLD | {"new": [["A", "C", 0.6]]}, "AB1": {"pairs": [["A", "C", 0.6]]}}
    three = then(two, answers | {"AB2": ranked("AB") | {"among": ["A", "B"]}})
    assert three.opinions == approx(np.array([[1, 0.6, 0.1], [1, 0.6, 0.1], [1, 0.75, 0.25]]))
    assert three.unseen.any(axis=1).tolist() == [False, False, True]
    assert three.outcome.backing == approx(5 / 6)


def test_judging_an_added_alternative_under_advice_is_free_and_not_drift():
    one = by_scores(camps(AB=3, BA=1), "AB", clusters=1)
    two = then(one, {"BA0": FOLLOW | {"new": [["C", "B", 1]]}}, "ABC")
    assert of(two, "BA0", two.free) == approx([0, 0, 0])
    assert two.conduct.judged[3] and not two.conduct.flags.any()


def test_withdrawing_and_reordering_alternatives_keeps_the_other_pairs():
    one = first({"e": stated([0.1, 0.2, 0.3, 0.4, 0.6, 0.7], "ABCD")}, "ABCD")
    assert then(one, {}, "DAC").opinions[0] == approx([0.7, 0.3, 0.2])
    assert then(one, {}, "AZ").opinions[0] == approx([0.5])


def test_advice_about_a_withdrawn_alternative_lapses():
    one = first({"e": stated([0.5, 1, 1]), "f": stated([0.5, 0, 0])})
    assert advised(one) == ["e", "f"]
    assert not then(one, everyone(one, HOLD), "AB").conduct.judged.any()


def test_without_a_quorum_agreement_waits_for_more_answers():
    one = first(camps(ABC=2), seats=10)
    assert quorum(one) == (2, False, "open", "extra")
    assert (advised(one), one.outcome.decide) == ([], None)
    two = then(one, {"x": ranked("ABC"), "y": ranked("ABC"), "z": ABSTAIN, "ABC0": HOLD})
    assert quorum(two) == (4, False, "open", "extra")
    assert quorum(then(two, {"z": ranked("ABC")})) == (5, True, "agreed", "extra")


def test_thresholds_that_held_for_too_few_are_tested_again():
    assert then(first(camps(ABC=2), seats=10), camps(CBA=3)).outcome.next_round == "revision"


def test_a_thinly_attended_focus_round_cannot_be_made_good_by_an_empty_one():
    two = then(first(camps(ABC=7, BAC=5), seats=12), {"BAC0": ranked("ABC")})
    assert quorum(two) == quorum(then(two, {})) == (1, False, "open", "extra")
    assert quorum(then(two, dict.fromkeys(camps(ABC=5), HOLD)))[:3] == (6, True, "agreed")


def test_those_who_were_asked_nothing_count_towards_the_quorum():
    two = then(by_scores(camps(AB=3, BA=1), "AB", seats=4, clusters=1), {})
    assert quorum(two) == (3, True, "agreed", "extra")
    assert quorum(then(two, {}))[:2] == (4, True)
    assert quorum(then(two, {}, fresh_look=True))[:2] == (0, False)


def rankings(seed, m, alternatives):
    """Many equal opinions and equal distances, where ties could let order in."""
    rng = np.random.default_rng(seed)
    return {f"e{h}": ranked(rng.permutation(list(alternatives)).tolist()) for h in range(m)}


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize(("seed", "m"), [*((seed, 8 + 3 * seed) for seed in range(12)), (14, 700)])
def test_names_and_order_change_nothing(seed, m, preset):
    answers, trust = random_panel(seed, m, statements=seed % 3)
    if seed % 2:
        answers = rankings(seed, m, "ABCD")
    rng = np.random.default_rng(seed)
    # Experts with one opinion answer alike, so that it does not matter if they swap.
    later = {e: [HOLD, {"follow": 1.5}, FOLLOW][len(str(a)) % 3] for e, a in answers.items()}
    settings = {"preset": preset, "cluster_threshold": 0.9}
    one = first(answers, "ABCD", trust, **settings)

    order, columns = rng.permutation(m), [2, 0, 3, 1]
    names = dict(zip("CADB", "wxyz", strict=True))
    shuffled = {f"{e}!": renamed(answers[e], names) for e in (one.experts[h] for h in order)}
    mixed = [(f"{a}!", f"{b}!", value) for a, b, value in reversed(trust)]
    other = first(shuffled, "wxyz", mixed, **settings)
    replayed = then(other, {f"{e}!": answer for e, answer in later.items()}, trust=mixed)

    for a, b in ((one, other), (then(one, later, trust=trust), replayed)):
        assert a.weights.sum() == approx(1)
        assert b.weights == approx(a.weights[order])
        assert (b.clustering.labels == a.clustering.labels[order]).all()
        assert b.consensus.experts == approx(a.consensus.experts[order])
        assert b.outcome.scores == approx(a.outcome.scores[columns])
        assert b.outcome.verdict == a.outcome.verdict
        advice = as_matrix(a.advice.values[order])[:, columns][:, :, columns]
        np.testing.assert_allclose(as_matrix(b.advice.values), advice, atol=1e-9)
