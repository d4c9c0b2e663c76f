import re
from dataclasses import replace

import pytest

from decisions.method.analysis import summary_json
from decisions.method.words import explanation, headline, what_next
from decisions.words import figure, percent
from tests.method.meetings import (
    HOLD,
    by_scores,
    camps,
    everyone,
    first,
    random_panel,
    stated,
    then,
)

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
        (camps(ABC=7, BAC=5), {}, "The room is split: 7 of 12 prefer Boats to Medics"),
        (camps(ABC=9, BAC=3), {}, "The room agrees on Boats: 9 of 12 prefer Boats to Medics"),
        (camps(ABC=7, CBA=5), {}, "No agreement yet: 7 of 12 prefer Boats to Medics"),
        (camps(ABC=3, BAC=3), {}, "No leader: Boats and Medics are tied"),
        (camps(ACB=3, BAC=3), LOOSE, "The room is split: 3 of 6 prefer Boats to Medics"),
        (
            camps(ABC=3, ACB=3),
            {"winners": 2},
            "No agreement: Medics and Scouts are tied behind Boats",
        ),
        (
            camps(ABC=3, BAC=2, ACB=1),
            {"winners": 2},
            "The room agrees on Boats and Medics: 5 of 6 prefer Medics to Scouts",
        ),
        (
            camps(ABC=3),
            {"seats": 40},
            "Too few took part (3 of 40). So far 3 of 3 prefer Boats to Medics",
        ),
        (
            camps(ABC=7, BAC=5),
            {"preset": "paper"},
            "The rules for agreement are met: 7 of 12 prefer Boats to Medics",
        ),
        (
            camps(ABC=1) | {f"e{h}": {"pairs": [["B", "C", 0.9]]} for h in range(4)},
            LOOSE,
            "The room is split: 1 of 5 prefers Boats to Medics, and 4 are undecided",
        ),
    ],
)
def test_the_headline_says_in_heads_how_the_room_stands(answers, changes, expected):
    assert headline(summary(first(answers, **changes))) == expected


@pytest.mark.parametrize("changes", [{}, {"preset": "paper"}, {"method_version": 1}])
def test_random_answers_are_never_called_close(changes):
    for seed in range(20):
        result = summary(first(random_panel(seed, 30, "ABC")[0], **changes))
        assert "close" not in headline(result) + " ".join(explanation(result))
        assert not re.search(r"\d\.\d", headline(result))


@pytest.mark.parametrize("changes", [{}, LOOSE, {"seats": 40}, LOOSE | {"backing_threshold": 0}])
def test_a_majority_for_the_rival_is_said_whatever_the_verdict(changes):
    said = headline(summary(by_scores(OUTVOTED, "AB", **changes)))
    assert said.endswith("The order puts Medics first, but 3 of 5 prefer Boats to Medics")
    assert ("5 of 40" in said) == ("seats" in changes)


def test_by_scores_a_deadlock_puts_the_majoritys_choice_forward():
    one = by_scores(OUTVOTED, "AB", **LOOSE)
    assert what_next(summary(one)) == "Next: a round on the dispute, with both sides' reasons."
    assert what_next(summary(then(one, everyone(one, HOLD)))).endswith(
        "time to decide. Boats is put forward, as more prefer it."
    )


def test_a_tie_at_the_last_round_is_left_to_a_person():
    tied = summary(first(camps(ABC=3, BAC=3), max_rounds=1))
    assert what_next(tied) == "The limit of rounds (1) is reached, so it is time to decide."


def test_caveats_are_said_when_they_apply():
    one = by_scores(camps(AB=3, BA=1), "AB", clusters=1)
    assert "weights" not in told(one)
    assert "hold only because this round lowered" in told(then(one, {"BA0": HOLD}))
    assert "did not answer (1)" in told(then(one, {}))
    assert "not yet judged an added option (4)" in told(then(one, {}, "ABC"))
    assert "under the quorum of 50%" in told(first(camps(ABC=3), seats=40))


def test_firm_answers_on_the_dispute_do_not_reopen_the_thresholds():
    one = by_scores(camps(ABC=7, BAC=5))
    two = then(one, {e: stated([e[0] == "A", 1, 1]) for e in one.experts})
    assert headline(summary(two)) == "The room is still split: 7 of 12 prefer Boats to Medics"
    assert "met in an earlier round" in told(two)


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
    assert "Agreement needs 66.7% backing" in said


def test_names_are_set_off_and_stay_text():
    result = replace(first(camps(AB=2), "AB"), alternatives=("100%(rival)s", "<b>"))
    said = headline(summary_json(result), "“{}”".format)
    assert said == "The room agrees on “100%(rival)s”: 2 of 2 prefer “100%(rival)s” to “<b>”"
