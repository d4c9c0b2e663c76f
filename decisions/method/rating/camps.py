"""Camps: clusters of experts who rate alike, kept apart only where they take opposite sides."""

import numpy as np

from decisions.method.kmeans import ptc_kmeans
from decisions.method.opinions import TOLERANCE
from decisions.method.rating.settings import RatingSettings
from decisions.method.rating.verdicts import Ratings, count
from decisions.method.result import Bools, Ints

# The share of a camp that must be at one end of an item for the camp to take that side.
_SIDE = 2 / 3


def find_camps(ratings: Ratings, settings: RatingSettings) -> Ints:
    """(m,) each expert's camp, from 0 for the largest. It owes nothing to the experts' order."""
    if not len(ratings):
        return np.empty(0, np.intp)
    rows = np.ascontiguousarray(ratings).view(f"V{ratings.shape[1]}").ravel()
    order = np.argsort(rows, kind="stable")
    ratings = ratings[order]
    rated = ratings >= 0
    means = np.where(rated, ratings, 0).sum(axis=0) / np.maximum(rated.sum(axis=0), 1)
    points = np.where(rated, ratings, means) / (len(settings.points) - 1)
    labels = _by_size(ptc_kmeans(points, None).labels)
    # The elbow finds clusters in any scatter, also where all agree on every item.
    while alike := _alike(sides(ratings, labels, settings)):
        labels = _by_size(np.where(labels == alike[1], alike[0], labels))
    return labels[np.argsort(order)]


def sides(ratings: Ratings, camps: Ints, settings: RatingSettings) -> Ints:
    """(k, n) 1 where a camp rates an item high, -1 where low, and else 0."""
    lowest, taken = settings.scale[0], np.zeros((camps.max(initial=-1) + 1, ratings.shape[1]), int)
    for camp, side in enumerate(taken):
        counts, _ = count(ratings[camps == camp], len(settings.points))
        needed = np.maximum(_SIDE * counts.sum(axis=1) - TOLERANCE, 1)
        side += counts[:, settings.high - lowest :].sum(axis=1) >= needed
        side -= counts[:, : settings.low - lowest + 1].sum(axis=1) >= needed
    return taken


def dividing(taken: Ints) -> Bools:
    """(n,) the items on which two camps take opposite sides."""
    return np.asarray((taken > 0).any(axis=0) & (taken < 0).any(axis=0))


def _alike(taken: Ints) -> tuple[int, int] | None:
    pairs = ((a, b) for b in range(len(taken)) for a in range(b))
    return next((pair for pair in pairs if not dividing(taken[list(pair)]).any()), None)


def _by_size(labels: Ints) -> Ints:
    _, first, labels, sizes = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    return np.argsort(np.lexsort((first, -sizes)))[labels]
