"""The experts' opinions on a plane: the two principal axes of their scores over all rounds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from decisions.contracts.choose.insight import MapAxis, MapRound, OpinionMap
from decisions.method.attendance import carry
from decisions.method.insight.likeness import levelled
from decisions.method.opinions import TOLERANCE, scores
from decisions.method.result import Floats, Ints, RoundResult

MOST_POINTS = 300


class _Scored(NamedTuple):
    """All that the map needs of a round, which is a small part of a large one."""

    number: int
    experts: Sequence[str]
    points: Floats
    group: Floats

    @classmethod
    def of(cls, result: RoundResult, latest: RoundResult) -> "_Scored":
        both = result.opinions, result.consensus.collective
        return cls(result.number, result.experts, *(_scores(o, result, latest) for o in both))


def opinion_map(results: Sequence[RoundResult], order: Ints) -> OpinionMap:
    """Every round on the same axes. `order` lists the latest round's experts cluster by cluster.

    Experts are coloured by their latest cluster throughout, and a large panel is sampled evenly.
    """
    latest = results[-1]
    labels, n = latest.clustering.labels, len(latest.alternatives)
    scored = [_Scored.of(result, latest) for result in results]
    points = [each.points for each in scored]
    count = sum(map(len, points))
    middle = sum(each.sum(axis=0) for each in points) / count
    spread = sum(((each - middle).T @ (each - middle) for each in points), np.zeros((n, n))) / count
    axes = _principal_axes(spread, [i for place in latest.outcome.ranking for i in place])

    even = np.arange(MOST_POINTS) * len(order) // MOST_POINTS
    shown = order[np.union1d(even, np.unique(labels[order], return_index=True)[1])]
    rounds: list[MapRound] = []
    for result, each in zip(scored, points, strict=True):
        row = {label: h for h, label in enumerate(result.experts)}
        rows = np.array([row.get(label, -1) for label in latest.experts])
        placed = (each[rows] - middle) @ axes.T
        members = [placed[(labels == k) & (rows >= 0)] for k in range(labels.max() + 1)]
        rounds.append(
            {
                "round": result.number,
                "points": [
                    point if there else None
                    for point, there in zip(_plotted(placed[shown]), rows[shown] >= 0, strict=True)
                ],
                "centres": [_plotted(some.mean(axis=0)) if len(some) else None for some in members],
                "group": _plotted((result.group - middle) @ axes.T),
            }
        )
    return {
        "axes": [_described(axis, spread, latest) for axis in axes],
        "experts": [latest.experts[h] for h in shown],
        "clusters": labels[shown].tolist(),
        "of": len(order),
        "rounds": rounds,
    }


def _scores(opinions: Floats, result: RoundResult, latest: RoundResult) -> Floats:
    """On the latest alternatives. One that was not yet on offer counts as equal to the rest."""
    return scores(np.nan_to_num(carry(opinions, result.alternatives, latest.alternatives), nan=0.5))


def _principal_axes(spread: Floats, best_first: list[int]) -> Floats:
    """(2, n). An eigenvector's sign, and its direction among equal eigenvalues, vary by machine.

    So each axis is the shadow, in the leading eigenspace, of the best alternative that casts one.
    """
    axes = []
    for _ in range(2):
        values, vectors = np.linalg.eigh(spread)
        leading = vectors[:, values >= values[-1] * (1 - 1e-5) - TOLERANCE]
        shadows = (leading @ leading.T)[best_first]
        lengths = np.linalg.norm(shadows, axis=1)
        chosen = np.argmax(lengths > 1e-3)
        axes.append(shadows[chosen] / lengths[chosen])
        # Below zero, so that this axis is not taken again even where nothing else varies.
        spread = spread - (values[-1] + 1) * np.outer(axes[-1], axes[-1])
    return np.array(axes)


def _described(axis: Floats, spread: Floats, latest: RoundResult) -> MapAxis:
    """The alternatives favoured at each end, and the axis's share of all differences."""
    variance = float(axis @ spread @ axis)
    if variance < TOLERANCE:
        return {"low": None, "high": None, "share": 0.0}
    loadings = levelled(axis / 1000)
    return {
        "low": latest.alternatives[loadings.argmin()],
        "high": latest.alternatives[loadings.argmax()],
        "share": min(variance / float(spread.trace()), 1.0),
    }


def _plotted(values: Floats) -> list[Any]:
    """To four places, with round figures kept off the edge between two."""
    return (np.round(values + 4.321e-9, 4) + 0.0).tolist()
