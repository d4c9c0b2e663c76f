from itertools import product

from decisions.method.analysis import summary_json
from decisions.method.panel import RoundInput
from decisions.method.rounds import play_round
from decisions.method.words import differing
from decisions.privacy import groups_to_show
from tests.method.meetings import camps, first


def test_each_group_is_judged_as_if_it_were_the_room():
    answers = camps(ABC=9, BAC=3)
    groups = {e: "Hydrology" if e[0] == "B" else "Fire" for e in answers if e != "ABC0"}
    found = summary_json(play_round(None, RoundInput(tuple("ABC"), answers, groups=groups)))
    assert {name: group["size"] for name, group in found["groups"].items()} == {
        "Fire": 8,
        "Hydrology": 3,
    }
    alone = summary_json(first(camps(BAC=3)))
    for field in "verdict", "leader", "leaders", "rival", "backing", "ranking", "duels":
        assert found["groups"]["Hydrology"][field] == alone[field]
    assert differing(found["groups"]) == ["Hydrology differs: 3 of 3 prefer B to A."]


def test_no_group_of_under_three_is_shown_or_left_over():
    assert groups_to_show([{"Fire": 9, "Police": 5, "Army": 2}]) == {"Fire"}
    assert groups_to_show([{"Fire": 9, "Police": 5, "Army": 2, "": 1}]) == {"Fire", "Police"}
    for sizes in product(range(5), repeat=6):
        rounds = [dict(zip(("a", "b", ""), sizes[at : at + 3], strict=True)) for at in (0, 3)]
        shown = groups_to_show(rounds)
        for counts in rounds:
            rest = sum(size for group, size in counts.items() if group not in shown)
            assert not {1, 2} & {counts[group] for group in shown}
            assert not shown or rest not in (1, 2)
