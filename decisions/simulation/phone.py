"""The answers that a phone offers in a later round, where heads decide."""

from collections.abc import Callable

from decisions.method.conduct import LEANS
from decisions.method.panel import Answer
from decisions.simulation.sight import Pairs, Sight

# How much of the advice going further takes, where there is no cluster to go towards.
BEYOND = 1.25
_NEGLIGIBLE = 0.005
# States carry six decimal places.
_SAME = 1e-6


def side(value: float) -> int:
    return (value > 0.5 + _SAME) - (value < 0.5 - _SAME)


def tapped(meant: float, slip: float = 0.0) -> float:
    """The nearest strength. The hand may slip to another, but not to the other option."""
    way = side(meant)
    lean = way * (meant + slip - 0.5)
    return round(0.5 + way * min(LEANS, key=lambda each: abs(each - lean)), 1)


def further(sight: Sight, own: Pairs) -> tuple[Answer, Pairs]:
    """The advice, and then halfway on to the cluster, but not on the dispute or across a side."""
    advice, cluster = sight.advised(), sight.pairs(sight.cluster)
    disputed = {sight.in_order(a, b) for a, b in sight.focus}
    moved = {}
    for pair, value in (own | advice).items():
        if pair in cluster and pair not in disputed:
            target = cluster[pair] if side(cluster[pair]) == side(value) else 0.5
            step = (target - value) / 2
            if abs(step) > _NEGLIGIBLE and step * (value - own[pair]) >= 0:
                moved[pair] = value + step
    return {"follow": 1.0 if cluster else BEYOND} if advice else {}, moved


def nearest_offer(
    sight: Sight, own: Pairs, meant: Pairs, slip: Callable[[], float]
) -> tuple[Answer, Pairs]:
    """Keep, Accept or Change, whichever comes nearest to what is meant, and any pairs set."""
    advice = sight.advised()
    wanted = own | meant

    def miss(offer: Pairs) -> float:
        return sum(abs(offer.get(pair, own[pair]) - wanted[pair]) for pair in {**meant, **offer})

    by_hand = {pair: value for pair, value in meant.items() if abs(value - own[pair]) > _SAME}
    keep, accept = miss({}), miss(advice)
    if miss({pair: tapped(value) for pair, value in by_hand.items()}) < min(keep, accept) - _SAME:
        return {}, {pair: tapped(value, slip()) for pair, value in by_hand.items()}
    return {"follow": 1.0} if accept < keep else {"hold": True}, {}
