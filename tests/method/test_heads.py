"""The rules where heads decide, which are the default."""

from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from decisions.method.analysis import summary_json
from decisions.method.answers import check_answer, renamed
from decisions.method.consensus import holds
from decisions.method.errors import InputError
from decisions.method.opinions import as_matrix, sign
from decisions.method.withdrawing import on_offer
from decisions.method.words import headline
from tests.method.meetings import (
    FOLLOW,
    HOLD,
    advised,
    camps,
    everyone,
    first,
    of,
    random_panel,
    ranked,
    rules,
    stated,
    then,
)

STRICT = {"cluster_threshold": 0.9, "group_threshold": 0.9}


def found(result, *fields):
    summary = summary_json(result)
    return tuple(summary[field] for field in fields)


def rooms(count=40, **settings):
    for seed in range(count):
        options = "ABCDEF"[: 2 + seed % 5]
        answers, trust = random_panel(seed, 3 + seed % 23, options)
        yield answers, options, trust, first(answers, options, trust, **settings)


def prefers(result, expert, a, b):
    matrix = as_matrix(of(result, expert, result.opinions))
    return matrix[result.alternatives.index(a), result.alternatives.index(b)]


def test_backing_decides_however_far_apart_the_room_is():
    result = first(camps(ABCD=7, DCBA=3), "ABCD", **STRICT)
    assert found(result, "verdict", "decide", "thresholds_hold") == ("agreed", "agreed", False)
    assert advised(result) == []


def test_without_backing_only_the_thresholds_decide():
    apart = first(camps(ABCD=7, DCBA=3), "ABCD", backing_threshold=0, **STRICT)
    assert found(apart, "verdict", "decide") == ("open", None)
    assert then(apart, everyone(apart, FOLLOW)).outcome.verdict == "agreed"


def test_the_order_among_the_chosen_splits_no_room():
    answers = camps(ABCDEF=6, ABFEDC=5, BACDEF=6, BAEFCD=5, CDEFAB=3)
    result = first(answers, "ABCDEF", winners=2)
    verdict, leaders, backing, recommended = found(
        result, "verdict", "leaders", "backing", "recommended"
    )
    assert (verdict, set(leaders), backing, recommended) == (
        "agreed",
        {*"AB"},
        approx(0.88),
        leaders,
    )
    assert first(answers, "ABCDEF").outcome.verdict != "agreed"


def test_only_pairs_across_the_line_are_disputed():
    result = first(camps(ABCD=4, BACD=3, ACBD=5), "ABCD", winners=2)
    assert found(result, "leaders", "focus", "backing") == (
        ["A", "B"],
        [["B", "C"]],
        approx(7 / 12),
    )


def test_a_backed_set_is_chosen_whatever_the_weights():
    answers = camps(ABC=4, BAC=3, CAB=3)
    trust = [(e, heavy, 1.0) for e in answers for heavy in camps(CAB=3) if e != heavy]
    settings = {"weight_limit": "none", "unknown_trust": 0}
    assert found(first(answers, trust=trust, winners=2, **settings), "leaders") == (["A", "B"],)
    # Short of the backing, weights order the options, and what is first is put forward.
    close = first(answers, trust=trust, backing_threshold=0.8, **settings)
    assert found(close, "leader", "recommended", "backing") == ("C", "C", approx(0.3))


def test_there_must_be_more_options_than_winners():
    with pytest.raises(InputError, match="3 cannot be chosen from only 3"):
        first(camps(ABC=3), winners=3)
    with pytest.raises(InputError, match="winners cannot be changed under version 1"):
        rules(method_version=1, winners=2)


def test_pairs_that_nobody_judged_back_nothing():
    answers = {f"e{h}": {"pairs": [["A", "C", 0.9]]} for h in range(7)} | camps(BAC=3)
    assert found(first(answers, method_version=1), "leader", "backing") == ("A", approx(0.7))
    result = first(answers)
    assert found(result, "leader", "backing", "decide") == ("B", approx(0.65), None)
    assert summary_json(result)["duels"][0] == {"pair": ["B", "A"], "heads": [3, 0], "undecided": 7}


def test_a_later_pair_places_what_it_connects():
    one = first({"e": {"pairs": [["A", "C", 0.9]]}} | camps(BAC=1))
    two = then(one, {"e": {"pairs": [["B", "A", 0.6]]}})
    assert (prefers(one, "e", "B", "C"), prefers(two, "e", "B", "C")) == (0.5, approx(1))


CHAIN = {
    "pairs": [[a, b, p] for (a, b), p in zip(pairwise("ABCDE"), (1, 1, 0.7, 0.7), strict=True)]
}


def test_a_withdrawn_option_leaves_what_was_implied_through_it():
    answer = on_offer(CHAIN, {label: label for label in "ACDE"}, rules())
    assert answer["pairs"] == CHAIN["pairs"][2:]
    in_the_round = first({"e": answer, "f": answer} | camps(CADE=1), "ACDE")
    between = then(first({"e": CHAIN, "f": CHAIN} | camps(CABDE=1), "ABCDE"), {}, "ACDE")
    # It also outlasts an added option, whose first pair has the rest fitted again.
    later = then(between, {"e": {"new": [["F", "E", 0.5]]}}, "ACDEF")
    for result in in_the_round, between, later:
        assert [prefers(result, "e", "A", other) for other in "CDE"] == [1, 1, 1]
    assert in_the_round.outcome.leader == between.outcome.leader == 0
    assert prefers(later, "e", "A", "F") > 0.5


def test_one_later_round_asks_the_dispute_and_gives_advice():
    one = first(camps(ABCD=7, BADC=5), "ABCD", seats=12, **STRICT)
    assert found(one, "verdict", "next_round", "focus") == ("open", "revision", [["A", "B"]])
    turning = check_answer({"follow": 1, "pairs": [["A", "B", 0.6]]}, "ABCD", first=False)
    two = then(one, everyone(one, FOLLOW) | {"BADC0": turning})
    assert found(two, "verdict", "backing") == ("agreed", approx(8 / 12))
    assert not two.conduct.flags.any()
    assert found(then(one, everyone(one, HOLD)), "decide") == ("deadlock",)
    # Everyone is asked, so the silent make no quorum, and no deadlock.
    assert found(then(one, {"ABCD0": HOLD}), "quorate", "decide") == (False, None)


def test_no_answer_on_a_disputed_pair_is_flagged():
    checked = 0
    for _, options, trust, one in rooms(**STRICT):
        disputed = [[options[a], options[b]] for a, b in one.outcome.focus]
        for value in (0, 1) if advised(one) else ():
            answer = FOLLOW | {"pairs": [[*pair, value] for pair in disputed]}
            two = then(one, everyone(one, answer), trust=trust)
            assert not two.conduct.flags.any()
            checked += two.conduct.judged.any()
    assert checked > 20


def test_a_ranking_that_changes_side_on_the_dispute_is_not_flagged():
    one = first(camps(ACDB=7, BDCA=5), "ABCD", **STRICT)
    assert advised(one)
    two = then(one, {e: ranked("BDCA" if e[0] == "A" else "ACDB") for e in one.experts})
    assert not two.conduct.flags.any()


def test_a_side_that_halfway_asked_for_counts_only_once_it_is_given_freely():
    answers = {f"a{h}": stated([1], "AB") for h in range(6)}
    answers |= {f"b{h}": stated([0.4], "AB") for h in range(4)}
    one = first(answers, "AB", advice="halfway", clusters=1)
    two = then(one, everyone(one, FOLLOW))
    assert prefers(two, "b0", "A", "B") > 0.5
    assert two.outcome.backing == then(two, everyone(two, HOLD)).outcome.backing == approx(0.6)
    assert then(two, {"b0": stated([0.6], "AB")}).outcome.backing == approx(0.7)


@pytest.mark.parametrize("threshold", [0.8, 0.9, 0.94, 0.99, 1])
def test_advice_changes_no_side_and_followed_in_full_leaves_nothing_to_ask(threshold):
    asked = 0
    for _, _, trust, one in rooms(cluster_threshold=threshold, group_threshold=threshold):
        if not advised(one):
            continue
        asked += 1
        two = then(one, everyone(one, FOLLOW), trust=trust)
        further = then(one, everyone(one, {"follow": 2}), trust=trust)
        for later in two, further:
            assert (sign(later.opinions - 0.5) == sign(one.opinions - 0.5)).all()
        assert advised(two) == []
        # With every answer at 0.45 or 0.55, consensus is at least 0.95.
        assert threshold > 0.95 or holds(two.tested, two.settings)
    assert asked > 5


def test_with_equal_weights_a_majoritys_winner_is_first():
    seen = 0
    for answers, options, _, _ in rooms(80):
        outcome = first(answers, options).outcome
        for winner in np.flatnonzero((outcome.head_to_head > 0.5).sum(axis=1) == len(options) - 1):
            assert outcome.leader == outcome.recommended == winner
            seen += 1
    assert seen > 30


def test_exaggeration_alone_changes_no_leader_that_a_majority_prefers():
    rng, seen = np.random.default_rng(1), 0
    for answers, options, _, _ in rooms(80):
        honest = first(answers, options)
        if (honest.outcome.backing or 0) > 0.5:
            extreme = 0.5 + sign(honest.opinions - 0.5) / 2
            some = {e: stated(v, options) for e, v in zip(answers, extreme, strict=True)}
            some = {e: answer for e, answer in some.items() if rng.random() < 0.4}
            assert first(answers | some, options).outcome.leader == honest.outcome.leader
            seen += 1
    assert seen > 30


@pytest.mark.parametrize("winners", [1, 2])
def test_order_and_names_do_not_matter(winners):
    for answers, options, trust, _ in rooms(30):
        if winners >= len(options):
            continue
        names = dict(zip(options, "zyxwvu", strict=False))
        other = {f"#{e}": renamed(answers[e], names) for e in reversed(answers)}
        links = [(f"#{a}", f"#{b}", value) for a, b, value in reversed(trust)]
        one = summary_json(first(answers, options, trust, winners=winners))
        two = summary_json(first(other, sorted(names.values()), links, winners=winners))
        assert [{names[a] for a in place} for place in one["ranking"]] == [
            *map(set, two["ranking"])
        ]
        assert (one["verdict"], one["backing"]) == (two["verdict"], approx(two["backing"]))


def test_an_option_that_nobody_has_judged_is_not_put_forward_and_makes_no_deadlock():
    one = first(camps(ABCD=4, ACDB=4, ADBC=4), "ABCD", winners=2)
    two = then(one, everyone(one, HOLD), "ABCDE")
    ranking, decide = found(two, "ranking", "decide")
    assert (ranking[-1], decide) == (["E"], None)
    agreed = first(camps(ABC=5))
    said = headline(summary_json(then(agreed, {}, "ABCD")))
    assert said == "No agreement yet: nobody has preferred either of A and D to the other"
