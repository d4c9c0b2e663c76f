"""Would the winners be the same if the criteria were weighed otherwise?

A side that an expert has changed since rating the criteria stays as they changed it.
"""

from collections.abc import Iterator

import numpy as np

from decisions.contracts.choose.criteria import TippingPoint
from decisions.contracts.choose.insight import Sensitivity
from decisions.method.criteria import shares
from decisions.method.insight.likeness import other_ranking
from decisions.method.opinions import from_utilities, sign, weighted
from decisions.method.ordering import Place, Tally, line, order
from decisions.method.result import Floats, RoundResult

# A share is tried in steps, and the first step that changes the winners is then halved.
_STEPS, _FEWEST_STEPS, _HALVINGS = 50, 5, 14
_VALUES_TRIED = 2 * 10**8


class _Reweighing:
    """The round again, with each rating weighed anew. A pair that was since turned stays so."""

    def __init__(self, result: RoundResult):
        self.result, self.shares = result, shares(result)
        self.rated = from_utilities(weighted(result.ratings, self.shares))
        self.stands = ~np.isnan(self.rated) & (sign(self.rated - 0.5) == sign(result.free - 0.5))
        self.winners = set(self.first(self.shares))

    def order(self, weights: Floats) -> Iterator[Place]:
        result = self.result
        values = from_utilities(weighted(result.ratings, weights))
        values = np.nan_to_num(values, nan=0.5, copy=False)
        moved = result.weights @ np.where(self.stands, values - self.rated, 0)
        free = np.where(self.stands, values, result.free)
        tally = Tally.of(result.consensus.collective + moved, free, result.weights)
        return order(tally, result.settings)

    def first(self, weights: Floats) -> Place:
        above, tied = line(self.order(weights), self.result.settings.winners)
        return above + tied

    def first_at(self, c: int, share: float) -> Place:
        weights = self.shares * (1 - share) / (1 - self.shares[c])
        weights[c] = share
        return self.first(weights)

    def tipping_point(self, c: int, end: float) -> TippingPoint | None:
        """The nearest share of criterion `c`, on the way to `end`, that has other winners."""
        affordable = _VALUES_TRIED // (self.rated.size * len(self.shares))
        steps = round(np.clip(affordable, _FEWEST_STEPS, _STEPS) * abs(end - self.shares[c]))
        same = now = self.shares.item(c)
        for other in np.linspace(now, end, steps + 2)[1:].tolist():
            if set(self.first_at(c, other)) != self.winners:
                break
            same = other
        else:
            return None
        for _ in range(_HALVINGS):
            middle = (same + other) / 2
            unchanged = set(self.first_at(c, middle)) == self.winners
            same, other = (middle, other) if unchanged else (same, middle)
        # At the point itself there is a tie, so this looks just past it.
        past = self.first_at(c, np.clip(other + np.sign(end - now) * 1e-4, 0, 1))
        return {
            "criterion": self.result.settings.criteria[c]["name"],
            "share": now,
            "at": other,
            "then_first": [
                self.result.alternatives[i]
                for i in (past if set(past) != self.winners else self.first_at(c, other))
            ],
        }


def sensitivity(result: RoundResult) -> Sensitivity:
    again, names = _Reweighing(result), [each["name"] for each in result.settings.criteria]

    def distance(point: TippingPoint) -> float:
        return round(abs(point["at"] - point["share"]), 4)

    points = []
    for c in range(len(names)):
        if found := [point for end in (0, 1) if (point := again.tipping_point(c, end))]:
            points.append(min(found, key=distance))
    return {
        "tipping_points": sorted(points, key=distance),
        "equal_weights": other_ranking(result, again.order(np.ones(len(names)))),
        "alone": {
            name: other_ranking(result, again.order(weights))
            for name, weights in zip(names, np.eye(len(names)), strict=True)
        },
    }
