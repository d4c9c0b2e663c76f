from dataclasses import replace
from itertools import combinations_with_replacement, permutations

import pytest

from decisions.method.settings import Settings
from decisions.simulation import drill
from decisions.simulation.experts import Expert
from decisions.simulation.meetings import play_meeting


def play(orders=(), behaviour="follower"):
    cast = drill.cast()
    visitors = tuple(
        Expert(f"Visitor {at}", cast.options, {"ranking": list(order)}, behaviour)
        for at, order in enumerate(orders)
    )
    cast = replace(cast, experts=cast.experts + visitors)
    return play_meeting(cast, Settings().changed(drill.SETTINGS)).results


def test_the_drill_shows_a_revision_with_every_flag_and_cover_then_a_focus_round_then_agreement():
    results = play()
    assert [result.outcome.verdict for result in results] == ["open", "split", "agreed"]
    conduct = results[1].conduct
    flags = {e.behaviour: conduct.flags[at] for at, e in enumerate(drill.cast().experts)}
    assert (flags["holder"][0], flags["drifter"][1], flags["sinker"][2]) == (True, True, True)
    assert conduct.flags.any(axis=1).sum() == 3
    assert conduct.altruism.max() > 0


@pytest.mark.parametrize("behaviour", ["follower", "holder", "absentee"])
def test_three_visitors_cannot_derail_the_drill(behaviour):
    for orders in combinations_with_replacement(permutations(drill.OPTIONS), 3):
        results = play(orders, behaviour)
        assert [result.outcome.verdict for result in results[-3:]] == ["open", "split", "agreed"]
        assert results[-1].outcome.leader == 0
