"""Advice: new values for some of each expert's pairs, by the `halfway` or `least-change` rule."""

from dataclasses import replace

import numpy as np

from decisions.method.consensus import holds, measure, member_shares, panel_of, under
from decisions.method.errors import InputError
from decisions.method.opinions import TOLERANCE, distance, same_side
from decisions.method.result import Advice, Bools, Consensus, Floats, Ints
from decisions.method.settings import Settings
from decisions.method.variants import LOADED

# Least-change aims this far over a threshold, since few people follow advice to the letter.
MARGIN = 0.015
# A change under this is not worth a person's attention, unless the thresholds need it.
TRIFLE = 0.1
_MARGIN_TAPER = 0.8
_LEANS = (0.0, 0.3, 0.6)
_BISECTIONS = 10
_PASSES = 30
_STALLED = 1e-4

# The least and the most that advice may make of each value.
Bounds = tuple[Floats, Floats]


def advise(
    opinions: Floats, weights: Floats, labels: Ints, settings: Settings, silent: Bools | None = None
) -> Advice:
    """Advice for a panel that misses a threshold, once any `silent` experts are left out."""
    rule = {"halfway": halfway, "least-change": least_change}.get(settings.advice, _variant)
    advised = opinions
    if silent is not None and silent.any() and holds(measure(opinions, weights, labels), settings):
        # Only those who answered are too far apart.
        advised = opinions.copy()
        advised[~silent] = rule(*panel_of(~silent, opinions, weights, labels), settings)
    advised = rule(advised, weights, labels, settings)
    asked = np.abs(advised - opinions) > TOLERANCE
    followed = measure(advised, weights, labels)
    return Advice(np.where(asked, advised.clip(0, 1), np.nan), followed.clusters, followed.group)


def _variant(opinions: Floats, weights: Floats, labels: Ints, settings: Settings) -> Floats:
    rule = LOADED[settings.advice]
    advised = np.asarray(rule(opinions.copy(), weights.copy(), labels.copy(), settings), float)
    if advised.shape != opinions.shape or not (np.abs(advised - 0.5) <= 0.5 + TOLERANCE).all():
        raise InputError(
            "%(name)s must return values from 0 to 1, in the shape %(shape)s of the opinions",
            name=settings.advice,
            shape=str(opinions.shape),
        )
    return advised


def no_advice(opinions: Floats, consensus: Consensus) -> Advice:
    return Advice(np.full(opinions.shape, np.nan), consensus.clusters, consensus.group)


def halfway(opinions: Floats, weights: Floats, labels: Ints, settings: Settings) -> Floats:
    """(m, q) the opinions with the outliers moved halfway to their cluster, or to the group."""
    now = measure(opinions, weights, labels)
    loose = under(now.clusters, settings.cluster_threshold)
    if loose.any():
        asked = loose[labels] & under(now.experts, settings.cluster_threshold)
        target = now.cluster_opinions[labels]
    else:
        far = under(1 - distance(now.cluster_opinions, now.collective), settings.group_threshold)
        asked = far[labels] & under(now.group, settings.group_threshold)
        target = now.collective
    return np.where(asked[:, None], (opinions + target) / 2, opinions)


def least_change(opinions: Floats, weights: Floats, labels: Ints, settings: Settings) -> Floats:
    """(m, q) opinions that meet every threshold, changed only in the answers furthest out.

    Where both a cluster and the group fail, one move can serve both, and how best to divide the
    work depends on the panel. So a few plans are made, and the one that asks least is kept.
    Where heads decide, every answer keeps its side, and a threshold may then be out of reach.
    """
    now = measure(opinions, weights, labels)
    both = under(now.group, settings.group_threshold) and not holds(
        now, replace(settings, group_threshold=0)
    )
    plans = [
        _plan(opinions, weights, labels, settings, lean) for lean in _LEANS[: None if both else 1]
    ]

    def cost(plan: Floats) -> tuple[bool, float]:
        falls_short = bool(both) and not holds(measure(plan, weights, labels), settings)
        # Rounded, so that the last digit of a sum cannot let the experts' order choose.
        return falls_short, round(float(np.abs(plan - opinions).sum()), 7)

    return min(plans, key=cost)


def margin(threshold: float) -> float:
    """How far over a threshold to aim. Near unanimity every step costs more, so it shrinks."""
    return min(MARGIN, _MARGIN_TAPER * (1 - threshold) ** 2)


def _plan(
    opinions: Floats, weights: Floats, labels: Ints, settings: Settings, lean: float
) -> Floats:
    """Draw the clusters together and tighten each, in turn, until the thresholds hold.

    With no `lean` the clusters are drawn together first. Their outermost members make that move,
    which also tightens them. With one, each is first tightened about a point that share of the
    way to the group's opinion, which also draws them together.
    """
    shares = member_shares(weights, labels)
    members = [np.flatnonzero(labels == k) for k in range(len(shares))]
    advised = opinions.copy()
    any_value = np.broadcast_to(-np.inf, opinions.shape), np.broadcast_to(np.inf, opinions.shape)
    low, high = same_side(opinions) if settings.by_heads else any_value
    reach = (shares @ low, shares @ high) if settings.by_heads else (low[0], high[0])
    now = measure(advised, weights, labels)
    for turn in range(_PASSES):
        if holds(now, settings):
            return _without_trifles(opinions, advised, weights, labels, settings)
        start = now
        if under(now.group, settings.group_threshold) and (turn or not lean):
            targets = _drawn_in(
                now.cluster_opinions, now.cluster_weights, reach, settings.group_threshold
            )
            for rows, share, target in zip(members, shares, targets, strict=True):
                bounds = low[rows], high[rows]
                advised[rows] = _shifted(advised[rows], share[rows], bounds, target)
            now = measure(advised, weights, labels)
        for k in np.flatnonzero(under(now.clusters, settings.cluster_threshold)):
            rows, threshold = members[k], settings.cluster_threshold
            bounds = low[rows], high[rows]
            advised[rows] = _drawn_in(
                advised[rows], shares[k, rows], bounds, threshold, lean, now.collective
            )
        now = measure(advised, weights, labels)
        moved = max(abs(now.group - start.group), np.abs(now.clusters - start.clusters).max())
        if settings.by_heads and turn and moved < _STALLED:
            break
    if not settings.by_heads:
        # One opinion for all meets any threshold, so the promise holds even if no pass settles.
        return np.tile(now.collective, (len(opinions), 1))
    if holds(now, settings):
        return _without_trifles(opinions, advised, weights, labels, settings)
    return np.where(np.abs(advised - opinions) < TRIFLE / 2 - TOLERANCE, opinions, advised)


def _drawn_in(
    opinions: Floats,
    shares: Floats,
    bounds: Bounds,
    threshold: float,
    lean: float = 0,
    towards: Floats | float = 0,
) -> Floats:
    """Opinions clipped to within t of their centre, for the largest t that reaches the aim."""

    def about(mean: Floats) -> Floats:
        return mean + lean * (towards - mean)

    def within(t: float, mean: Floats) -> Floats:
        near = np.minimum(np.maximum(opinions, about(mean) - t), about(mean) + t)
        return near.clip(*bounds, out=near)

    spread = 1 - threshold - margin(threshold)
    mean = shares @ opinions
    best = within(0, mean)
    low, high = 0.0, float(np.abs(opinions - about(mean)).max())
    for _ in range(_BISECTIONS if spread > TOLERANCE else 0):
        t = (low + high) / 2
        clipped = within(t, shares @ within(t, mean))
        # As t shrinks so must what is overlooked, or a strict threshold could not be reached.
        clipped = np.where(
            np.abs(clipped - opinions) < min(TRIFLE, t) - TOLERANCE, opinions, clipped
        )
        mean = shares @ clipped
        if shares @ distance(clipped, mean) <= spread + TOLERANCE:
            low, best = t, clipped
        else:
            high = t
    return best


def _shifted(opinions: Floats, shares: Floats, bounds: Bounds, target: Floats) -> Floats:
    """Opinions whose mean is `target`: on each pair, the furthest behind come up to one level."""
    move = target - shares @ opinions
    moving = np.flatnonzero(np.abs(move) > TOLERANCE)
    way = np.sign(move[moving])
    values, needed, level = opinions[:, moving] * way, move[moving] * way, target[moving] * way
    limit = np.where(way > 0, bounds[1][:, moving], -bounds[0][:, moving])
    level = _level(values, shares, needed, level)
    # Those whom their bound stops short of the level leave the rest of the move to the others.
    stopped = np.zeros(values.shape, bool)
    while (more := (limit < level) & ~stopped).any():
        stopped |= more
        rest = needed - shares @ np.where(stopped, limit - values, 0)
        level = _level(np.where(stopped, np.inf, values), shares, rest, way.clip(0))
    shifted = opinions.copy()
    shifted[:, moving] = np.where(stopped, limit, np.maximum(values, level)) * way
    return shifted


def _level(values: Floats, shares: Floats, needed: Floats, level: Floats) -> Floats:
    """The level, under the one given, to which raising the lowest values gains what is needed."""
    # Newton's method on a convex, piecewise linear gain: it reaches the exact level in a few steps.
    while True:
        excess, slope = shares @ np.maximum(level - values, 0) - needed, shares @ (values < level)
        excess[slope == 0] = 0
        if excess.max(initial=0) <= 1e-13:
            return level
        level = level - excess.clip(0) / np.where(slope > 0, slope, 1)


def _without_trifles(
    opinions: Floats, advised: Floats, weights: Floats, labels: Ints, settings: Settings
) -> Floats:
    change = np.abs(advised - opinions)
    for trifle in (TRIFLE, TRIFLE / 2, TRIFLE / 5):
        small = (change > 0) & (change < trifle - TOLERANCE)
        if not small.any():
            break
        trimmed = np.where(small, opinions, advised)
        if holds(measure(trimmed, weights, labels), settings):
            return trimmed
    return advised
