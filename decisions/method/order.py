"""An order of the experts that owes nothing to their names or places, or to the alternatives'.

Clustering draws random starts and breaks ties by position, so it runs in this order.
"""

import numpy as np

from decisions.method.opinions import TOLERANCE
from decisions.method.result import Floats, Ints
from decisions.method.trust import Trust

# Far more than it takes to tell apart any experts who are not exactly symmetric.
_PASSES = 40
_GOLDEN = (1 + 5**0.5) / 2


def canonical_order(opinions: Floats, trust: Trust) -> Ints:
    """Positions of the experts, sorted by keys that use no labels.

    Experts start in classes by the moments of their deviation from the mean. Each pass splits a
    class by how its members' opinions and trust lie to the other classes. Members whom nothing
    splits are symmetric, so any one of them may be put first, and the splitting goes on from there.
    """
    m = len(opinions)
    leaning = opinions - 0.5
    deviation = leaning - leaning.mean(axis=0)
    classes = np.zeros(m, np.intp)
    for moment in (deviation**2, leaning * deviation, (deviation**2) ** 2):
        classes = _split(classes, moment.sum(axis=1))
    twins = same_opinion(opinions)
    linked = np.bincount(np.concatenate([trust.source, trust.target]), minlength=m) > 0
    # Experts with one opinion and no trust are interchangeable. All others need telling apart.
    identity = np.where(linked, m + np.arange(m), twins)
    for _ in range(_PASSES):
        order = np.argsort(classes, kind="stable")
        mixed = (np.diff(classes[order]) == 0) & (np.diff(identity[order]) != 0)
        if not mixed.any():
            break
        finer = _split(classes, _surroundings(classes, leaning, trust))
        if finer.max() == classes.max():
            finer = _split(classes, 1.0 * (identity != identity[order[mixed.argmax()]]))
        classes = finer
    return np.argsort(classes, kind="stable")


def same_opinion(opinions: Floats) -> Ints:
    """(m,) a number from 0 for each distinct opinion."""
    direction = 1 + _scatter(np.arange(1, opinions.shape[1] + 1))
    return _split(np.zeros(len(opinions), np.intp), opinions @ direction)


def _surroundings(classes: Ints, leaning: Floats, trust: Trust) -> Floats:
    """(m,) a digest of each expert's opinion and trust in relation to every class."""
    m = len(classes)
    marks = _scatter(classes + 1)
    digest = leaning @ (marks @ leaning) + np.abs(leaning) @ (marks**2 @ leaning**2)
    digest += np.bincount(trust.source, np.sin(1 + trust.value + 3 * marks[trust.target]), m)
    digest += np.bincount(trust.target, np.cos(2 * trust.value + 5 * marks[trust.source]), m)
    return digest


def _scatter(numbers: Ints) -> Floats:
    """Values in [0, 1) with no simple relation between them."""
    return np.sqrt(numbers + _GOLDEN) * 1000 % 1


def _split(classes: Ints, key: Floats) -> Ints:
    """Classes divided wherever their members' keys differ by more than rounding could explain."""
    order = np.lexsort((key, classes))
    gap = TOLERANCE * max(1.0, float(np.abs(key).max()) / 1000)
    steps = (np.diff(classes[order]) != 0) | (np.diff(key[order]) > gap)
    finer = np.zeros_like(classes)
    finer[order[1:]] = steps.cumsum()
    return finer
