from dataclasses import replace

import pytest

from decisions.method.analysis import summary_json
from decisions.method.words import explanation, headline
from decisions.words import figure, percent
from tests.method.meetings import HOLD, camps, everyone, first, stated, then

LOOSE = {"cluster_threshold": 0, "group_threshold": 0}
OUTVOTED = {f"mild{h}": stated([0.55], "AB") for h in range(3)} | camps(BA=2)


def summary(result):
    names = ("Boats", "Medics", "Scouts")[: len(result.alternatives)]
    return summary_json(replace(result, alternatives=names))


def told(result):
    return " ".join(explanation(summary(result)))


@pytest.mark.parametrize(
    ("answers", "changes", "expected"),
    [
        (camps(ABC=7, BAC=5), {}, "Opinions are close, but the room is split: 58% prefer Boats to"),
        (camps(ABC=9, BAC=3), {}, "The room agrees on Boats: 75% prefer it to Medics"),
        (camps(ABC=7, CBA=5), {}, "Opinions are still far apart: 58% prefer Boats to"),
        (camps(ABC=3, BAC=3), {}, "The room is split: Boats and Medics are tied"),
        (camps(ABC=3, CBA=3), {}, "Opinions are still far apart, and Boats, Medics and Scouts are"),
        (camps(ACB=3, BAC=3), LOOSE, "The room is evenly split between Boats and Medics"),
        (camps(ABC=3), {"seats": 40}, "Too few took part (3 of 40): so far Boats leads"),
        (camps(ABC=7, BAC=5), {"preset": "paper"}, "Opinions are close and Boats leads: 58%"),
    ],
)
def test_the_headline_says_how_the_room_stands(answers, changes, expected):
    assert headline(summary(first(answers, **changes))).startswith(expected)


@pytest.mark.parametrize("changes", [{}, LOOSE, {"seats": 40}, LOOSE | {"backing_threshold": 0}])
def test_a_majority_for_the_rival_is_said_first_whatever_the_verdict(changes):
    said = headline(summary(first(OUTVOTED, "AB", **changes)))
    assert said.startswith("A majority (60%) prefers Boats to Medics")
    assert ("5 of 40" in said) == ("seats" in changes)


def test_a_deadlock_puts_the_majoritys_choice_forward():
    one = first(OUTVOTED, "AB", **LOOSE)
    assert told(one).endswith("a focus round on Medics against Boats, with both sides' reasons.")
    assert told(then(one, everyone(one, HOLD))).endswith(
        "the dispute. Next: record a decision. Boats is put forward, as more prefer it."
    )


def test_a_tie_at_the_last_round_is_left_to_a_person():
    assert told(first(camps(ABC=3, BAC=3), max_rounds=1)).endswith(
        "limit of rounds (1). Next: record a decision between Boats and Medics, with a reason."
    )


def test_caveats_are_said_when_they_apply():
    one = first(camps(AB=3, BA=1), "AB", clusters=1)
    assert "weights" not in told(one)
    assert "hold only because this round lowered" in told(then(one, {"BA0": HOLD}))
    assert "did not answer (1)" in told(then(one, {}))
    assert "not yet judged an added option (4)" in told(then(one, {}, "ABC"))
    assert "under the quorum of 50%" in told(first(camps(ABC=3), seats=40))


def test_opinions_are_not_called_close_after_firm_focus_answers():
    one = first(camps(ABC=7, BAC=5))
    two = then(one, {e: stated([e[0] == "A", 1, 1]) for e in one.experts})
    assert headline(summary(two)) == "The room is still split: 58% prefer Boats to Medics"
    assert "close enough in an earlier round" in told(two)


@pytest.mark.parametrize(
    ("share", "shown"),
    [
        (7 / 12, "58%"),
        (2 / 3, "67%"),
        (0.666, "66.6%"),
        (0.66666, "66.666%"),
        (0.669, "66.9%"),
        (0.5, "50%"),
        (0.503, "50.3%"),
        (0.4996, "49.96%"),
        (0.998, "99.8%"),
        (1, "100%"),
        (0.001, "0.1%"),
    ],
)
def test_a_share_is_never_rounded_across_a_mark(share, shown):
    assert percent(share, 2 / 3) == shown


def test_consensus_is_never_rounded_up_to_its_threshold():
    assert [figure(v, 0.8) for v in (0.7996, 0.79, 0.8 - 1e-12)] == ["0.7996", "0.79", "0.80"]


def test_backing_just_short_is_shown_beside_a_threshold_as_exact():
    said = told(first(camps(ABC=333, BAC=167)))
    assert "66.6% backing against Medics; agreement needs 66.7%." in said


def test_names_are_set_off_and_stay_text():
    result = replace(first(camps(AB=2), "AB"), alternatives=("100%(rival)s", "<b>"))
    said = headline(summary_json(result), "“{}”".format)
    assert said == "The room agrees on “100%(rival)s”: 100% prefer it to “<b>”"
