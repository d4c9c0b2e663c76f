from dataclasses import replace
from itertools import combinations_with_replacement, permutations

import pytest

from decisions.simulation import drill
from decisions.simulation.experts import Expert
from decisions.simulation.meetings import play_meeting


@pytest.mark.parametrize(
    ("visitors", "behaviour"), [(0, ""), (1, "follower"), (3, "follower"), (3, "holder")]
)
def test_the_drill_shows_each_behaviour_and_cover_then_agreement_whatever_visitors_say(
    visitors, behaviour
):
    cast = drill.cast()
    part = {expert.behaviour: at for at, expert in enumerate(cast.experts)}
    for orders in combinations_with_replacement(permutations(drill.OPTIONS), visitors):
        guests = tuple(
            Expert(f"Visitor {at}", cast.options, {"ranking": list(order)}, behaviour)
            for at, order in enumerate(orders)
        )
        first, second = play_meeting(replace(cast, experts=cast.experts + guests)).results
        assert (first.outcome.verdict, second.outcome.verdict) == ("open", "agreed")
        assert second.outcome.leader == 0
        flags = second.conduct.flags[: len(cast.experts)]
        assert flags[[part["holder"], part["drifter"], part["sinker"]], [0, 1, 2]].all()
        assert flags.any(axis=1).sum() == 3
        assert second.conduct.altruism[part["holder"]] > (0.5 if visitors else 0.999)
