"""Rating each item, against cases worked by hand."""

import json
import random

import numpy as np
import pytest

from decisions.formats.rating_file import rating_panel_from_json, rating_panel_to_json
from decisions.method.errors import InputError
from decisions.method.rating.analysis import analyse
from decisions.method.rating.settings import PRESETS, RatingSettings


def rounds_of(*rounds, alternatives=None, **more):
    """Each round is by expert, then by item."""
    items = alternatives or list(dict.fromkeys(i for r in rounds for a in r.values() for i in a))
    answers = [{expert: {"ratings": a} for expert, a in each.items()} for each in rounds]
    panel = {"kind": "rate", "alternatives": items, "rounds": answers, **more}
    return analyse(rating_panel_from_json(json.dumps(panel).encode()))["rounds"]


def item(ratings, scale=(1, 9), **settings):
    answers = {f"e{n}": {"A": rating} for n, rating in enumerate(ratings)}
    return rounds_of(answers, scale=scale, settings=settings)[0]["items"]["A"]


@pytest.mark.parametrize(
    ("high", "middle", "low", "verdict"),
    [
        (14, 4, 2, "accepted"),  # Exactly 70%, with 10% against.
        (13, 5, 2, "undecided"),
        (14, 3, 3, "undecided"),  # Exactly 15% against is not fewer.
        (2, 4, 14, "rejected"),
        (3, 3, 14, "undecided"),
        (3, 3, 3, "divided"),  # Exactly a third at each end.
        (4, 3, 3, "undecided"),
        (19, 1, 20, "divided"),
        (0, 40, 0, "undecided"),
    ],
)
def test_the_share_rule_at_its_boundaries(high, middle, low, verdict):
    assert (
        item([7] * high + [6, 4] * (middle // 2) + [5] * (middle % 2) + [3] * low)["verdict"]
        == verdict
    )


@pytest.mark.parametrize(
    ("scale", "low", "high"),
    [([1, 9], 3, 7), ([1, 5], 2, 4), ([1, 3], 1, 3), ([0, 1], 0, 1), ([-2, 2], -1, 1)],
)
def test_the_ends_are_the_thirds_of_the_scale(scale, low, high):
    settings = RatingSettings().changed({"scale": scale})
    assert (settings.low, settings.high) == (low, high)
    assert [item([end] * 3, scale)["verdict"] for end in (low, high)] == ["rejected", "accepted"]


def test_on_two_points_nobody_against_is_tested_and_a_tie_carries_nothing():
    assert item([1] * 7 + [0] * 3, [0, 1])["verdict"] == "accepted"
    assert item([1] * 6 + [0] * 3, [0, 1])["verdict"] == "divided"
    assert item([1, 1, 0, 0], [0, 1], share=0.5)["verdict"] == "divided"


def test_cannot_judge_is_left_out_of_shares_unless_counted_and_never_makes_a_quorum():
    ratings = [8] * 6 + [None] * 4
    assert item(ratings)["verdict"] == "accepted"
    counted = item(ratings, cannot_judge="counted")
    assert (counted["verdict"], counted["high"], counted["cannot_judge"]) == ("undecided", 0.6, 4)
    assert item([8] * 5 + [None] * 5)["verdict"] == "accepted"
    assert item([8] * 4 + [None] * 6)["verdict"] == "undecided"
    assert item([None, None], quorum=0)["median"] is None


def test_the_published_ipras_example():
    """BMJ Open 2012;2:e001431, table 1: percentiles of 7 and 8 give 6.1."""
    found = item([6, 7, 7, 7, 7, 8, 8, 8, 9], rule="rand")
    assert (found["ipr"], found["ipras"], found["verdict"]) == (1, 6.1, "accepted")


@pytest.mark.parametrize(
    ("ratings", "verdict"),
    [
        ([6, 6, 7, 7], "accepted"),
        ([6, 6, 6, 7], "undecided"),
        ([3, 3, 4, 4], "undecided"),
        ([3, 3, 3, 4], "rejected"),
        ([1, 1, 1, 1, 8, 8, 9, 9, 9], "divided"),  # Although the median is 8.
        # Of six, the percentiles are halfway between the 2nd and 3rd, and the 4th and 5th.
        ([3, 4, 4, 7, 7, 9], "undecided"),  # IPR 3, IPRAS 3.1.
        ([3, 3, 4, 6, 7, 9], "divided"),  # IPR 3, IPRAS 2.35.
        # Of ten, 2.7 and 6.3 places along: 3.7 and 7.3, so IPR 3.6 and IPRAS 3.1.
        ([1, 1, 3, 4, 5, 6, 7, 8, 9, 9], "divided"),
    ],
)
def test_the_rand_rule_at_its_boundaries(ratings, verdict):
    assert item(ratings, rule="rand")["verdict"] == verdict


def test_medians_quartiles_and_spreads_are_numpys():
    chance = random.Random(1)
    for size in (*range(1, 25), 101):
        ratings = chance.choices(range(1, 10), k=size)
        found = item(ratings, rule="rand")
        first, low, median, high, third = np.percentile(ratings, [25, 30, 50, 70, 75])
        ours = [*found["quartiles"], found["median"], found["ipr"]]
        assert ours == pytest.approx([first, third, median, high - low])


def test_a_later_answer_changes_only_what_it_names_and_latecomers_unsettle_nothing():
    first = {f"e{n}": {"A": 8, "B": 9 if n < 2 else 1} for n in range(4)}
    second = {"e0": {"B": 9}, "e2": {"B": 8}, "e3": {"B": 8}}
    second |= {f"late{n}": {"B": 7} for n in range(6)}
    one, two = rounds_of(first, second)
    assert (one["verdict"], two["verdict"], two["decide"]) == ("split", "agreed", "agreed")
    assert two["items"]["A"]["counts"] == one["items"]["A"]["counts"]
    assert two["items"]["B"]["counts"] == [0, 0, 0, 0, 0, 0, 6, 2, 2]
    moved = {"compared": 3, "changed": 2, "shift": pytest.approx(2 / 3), "stable": False}
    assert two["items"]["B"]["stability"] == moved
    assert two["flow"] == {"new": [], "again": ["B"], "reopened": [], "dropped": []}
    assert (two["counts"]["returned"], two["counts"]["lost"]) == (3, 1)


def test_the_room_is_stuck_only_if_enough_came_back_to_say_the_same():
    split = {f"e{n}": {"A": 9 if n % 2 else 1} for n in range(6)}
    assert rounds_of(split, split)[1]["decide"] == "deadlock"
    assert rounds_of(split, {"e0": {"A": 1}})[1]["decide"] is None


def test_a_vote_on_one_item_leaves_the_others_as_stuck_as_they_were():
    split = {f"e{n}": dict.fromkeys("AB", 9 if n % 2 else 1) for n in range(6)}
    votes = ({expert: {item: to} for expert in split} for item, to in (("A", 9), ("B", 5)))
    changes = [{}, {}, {"asked": ["A"]}, {}]
    played = rounds_of(split, split, *votes, changes=changes, settings={"max_rounds": 9})
    assert [each["decide"] for each in played] == [None, "deadlock", "deadlock", None]


def test_votes_on_single_items_take_up_one_round_of_the_limit_between_them():
    def decides(first, *votes):
        rounds = [{"e1": first}, *({"e1": vote} for vote in votes)]
        changes = [{}, *({"asked": list(vote)} for vote in votes)]
        return [each["decide"] for each in rounds_of(*rounds, changes=changes)]

    votes = {"A": 4}, {"A": 6}, {"B": 4}, {"B": 6}, {"A": 4}
    assert decides({"A": 5, "B": 5, "C": 9}, *votes) == [None] * 5 + ["max_rounds"]
    assert decides({"A": 9, "B": 9}, {"A": 8}, {"A": 5}) == ["agreed", "agreed", None]


def test_camps_are_those_who_take_opposite_sides_whatever_their_order_and_groups_stand_alone():
    chance = random.Random(2)
    near = {f"e{n:02}": {item: chance.randint(7, 9) for item in "ABCD"} for n in range(30)}
    assert len(rounds_of(near)[0]["clusters"]) == 1
    fire = dict.fromkeys(list(near)[::3], "Fire")
    split = {e: a | {"B": 10 - a["B"]} if e in fire else a for e, a in near.items()}
    [result] = rounds_of(split, groups=fire)
    assert (result["clusters"][1], result["dividing"]) == (list(fire), {"B": [1, -1]})
    assert result["items"]["B"]["verdict"] == "divided"
    assert result["groups"]["Fire"]["items"]["B"]["verdict"] == "rejected"
    [backwards] = rounds_of({e[::-1]: a for e, a in split.items()})
    assert backwards["clusters"][1] == sorted(e[::-1] for e in fire)


def test_a_panel_is_written_as_it_was_read():
    panel = {
        "kind": "rate",
        "alternatives": ["A", "B"],
        "settings": {"preset": "agreement"},
        "rounds": [
            {"e1": {"ratings": {"A": 5}, "comments": {"A": "Yes."}}},
            {"e2": {"ratings": {"C": None}}},
        ],
        "changes": [
            {},
            {
                "alternatives": ["A", "C"],
                "asked": ["C"],
                "settings": {"share": "2/3"},
                "groups": {"e2": "Fire"},
            },
        ],
    }
    read = rating_panel_from_json(panel)
    assert rating_panel_from_json(json.dumps(rating_panel_to_json(read)).encode()) == read
    assert analyse(read)["rounds"][1]["flow"]["dropped"] == ["B"]
    assert all(RatingSettings().changed({"preset": name}).labels for name in PRESETS)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"scale": [0, 11]}, "2 to 11 points"),
        ({"scale": [1, 5], "settings": {"rule": "rand"}}, "only on a scale from 1 to 9"),
        ({"labels": ["No", "Yes"]}, "each of 9 points, not 2"),
        ({"settings": {"high": 3}}, "must be under high"),
        ({"changes": [{"settings": {"scale": [1, 7]}}]}, "same in every round"),
        ({"alternatives": list(map(str, range(301)))}, "301 items, over the limit of 300"),
        ({"rounds": [{"e1": {"ratings": {"A": 7.5}}}]}, "round 1, expert 'e1'.*whole number"),
        ({"rounds": [{"e1": {"ratings": {"A": True}}}]}, "whole number"),
        ({"rounds": [{"e1": {"ranking": ["A"]}}]}, "no field 'ranking'"),
        ({"rounds": [{"e1": None}]}, "nobody"),
    ],
)
def test_a_bad_panel_is_refused_with_its_cause(fields, cause):
    panel = {"kind": "rate", "alternatives": ["A"], "rounds": [{"e1": {"ratings": {"A": 5}}}]}
    with pytest.raises(InputError, match=cause):
        rating_panel_from_json(panel | fields)
