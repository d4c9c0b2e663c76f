"""How experts met their advice: the three behaviours, altruism and the penalty factor.

In the formulas o is the old opinion, s the advice, x the answer and z the nearest point to x along
the advice. T is the last round's opinion of the expert's cluster, and P that of the group.
Phones foresee the refusal flag in `static/js/expert/refusal.js`, which a test holds to this.
"""

from dataclasses import dataclass, replace

import numpy as np

from decisions.method.consensus import under
from decisions.method.opinions import TOLERANCE, alternatives_in, distance, scores, sign
from decisions.method.result import Bools, Conduct, Floats, Ints
from decisions.method.settings import Settings
from decisions.method.trust import Trust, blocks, completion

SLIGHT_SHORTFALL = 0.1
DRIFT_THRESHOLD = 0.05
DRIFT_FLOOR = 0.2
COVERING_TRUST = 0.5
PENALTY_STEP = 0.2
# The furthest from where they meant it that someone may set a value by hand.
SLIP = 0.15
# How far a phone's slightly, clearly and much better are from equal, and how far each word reaches.
LEANS = (0.1, 0.3, 0.5)
WORD_REACH = 0.1


@dataclass(frozen=True)
class Revision:
    """A revision round, with a row for each expert."""

    old: Floats
    """(m, q) o."""
    advice: Floats
    """(m, q) s; NaN where nothing was asked."""
    new: Floats
    """(m, q) x."""
    answered: Bools
    """(m,) had an opinion, and answered in this round."""
    labels: Ints
    """(m,) the last round's clusters."""
    cluster_opinions: Floats
    """(k, q) T."""
    collective: Floats
    """(q,) P."""
    leaders: tuple[int, ...]
    tapped: Bools | None = None
    """(m,) answered with a share of the advice, and so set no value by hand."""


def unjudged(m: int) -> Conduct:
    """The conduct of a round in which nobody is judged."""
    return Conduct(
        judged=np.zeros(m, bool),
        refusal=np.zeros(m),
        drift=np.zeros(m),
        sinking=np.zeros(m),
        flags=np.zeros((m, 3), bool),
        asked=np.zeros(m),
        shortfall=np.zeros(m),
        altruism=np.zeros(m),
        factor=np.ones(m),
        cover=np.empty((0, 3)),
    )


def judge(revision: Revision, trust: Trust, settings: Settings) -> Conduct:
    """Judge everyone who got advice and answered."""
    m = len(revision.old)
    judged = revision.answered & ~np.isnan(revision.advice).all(axis=1)
    o, x, advice = revision.old[judged], revision.new[judged], revision.advice[judged]
    own, group = revision.cluster_opinions[revision.labels[judged]], revision.collective
    unadvised = np.isnan(advice)
    s = np.where(unadvised, o, advice)
    step, moved = s - o, x - o

    asked = np.abs(step).sum(axis=1)
    shortfall, refusal = _refusal(step, moved)

    along = np.maximum((moved * step).sum(axis=1) / (step * step).sum(axis=1), 0)
    z = np.clip(o + along[:, None] * step, 0, 1)
    expected = distance(z, own)
    further = distance(x, own) - expected
    drift = np.minimum(further / np.maximum(expected, DRIFT_FLOOR), 1) * (further > TOLERANCE)
    left_group = distance(x, group) > distance(z, group) + DRIFT_THRESHOLD + TOLERANCE

    sinking = _sinking(o, s, z, x, revision.leaders)
    indices = np.column_stack([refusal, np.abs(drift), sinking])
    thresholds = np.array([settings.refusal_threshold, DRIFT_THRESHOLD, settings.sinking_threshold])
    strayed = (np.maximum(np.abs(x - own) - np.abs(o - own), 0) * unadvised).sum(axis=1)
    loss = shortfall + strayed
    # With no loss the advice was followed in whole or beyond, which is never flagged.
    flags = (indices > thresholds + TOLERANCE) & (loss > TOLERANCE)[:, None]
    flags[:, 1] &= left_group
    by_hand = np.ones(len(o), bool) if revision.tapped is None else ~revision.tapped[judged]
    if settings.by_heads:
        rows = by_hand & flags[:, 0]
        meant = _refusal(step[rows], _as_meant(o[rows], s[rows], x[rows]) - o[rows])[1]
        flags[rows, 0] = meant > settings.refusal_threshold + TOLERANCE
    if slip := slip_allowed(settings):
        slipped = _slipped(step, moved, x - z, along, settings.refusal_threshold, slip)
        flags[slipped & by_hand] &= [False, True, False]

    conduct = unjudged(m)
    conduct.judged[:] = judged
    conduct.refusal[judged], conduct.drift[judged], conduct.sinking[judged] = indices.T
    conduct.flags[judged] = flags
    conduct.asked[judged], conduct.shortfall[judged] = asked, shortfall
    cover = conduct.cover
    if settings.altruism and flags.any():
        losses = np.zeros(m)
        losses[judged] = loss * flags.any(axis=1)
        cover = share_surplus(surplus(revision), losses, revision.labels, trust)
        received = np.bincount(cover[:, 1].astype(np.intp), cover[:, 2], m)
        conduct.altruism[:] = np.minimum(received / np.maximum(losses, TOLERANCE), 1)
    if settings.penalties:
        conduct.factor[judged] = penalty(indices, thresholds, flags, conduct.altruism[judged])
    return replace(conduct, cover=cover)


def _refusal(step: Floats, moved: Floats) -> tuple[Floats, Floats]:
    """(m,) how much of the advice was not met, and its share of all, unless that is slight."""
    shortfall = np.maximum(np.abs(step) - moved * np.sign(step), 0).sum(axis=1)
    share = np.minimum(shortfall / np.abs(step).sum(axis=1), 1)
    return shortfall, np.where(shortfall > SLIGHT_SHORTFALL + TOLERANCE, share, 0)


def _as_meant(o: Floats, s: Floats, x: Floats) -> Floats:
    """x, with each word that was chosen on the way to the advice read as near to it as it reaches.

    Advice is finer than a phone's words, so their rounding alone could make a refusal.
    """
    in_words = np.isin(np.abs(x - 0.5).round(9), LEANS)
    on_the_way = ((x - o) * (s - x) > 0) & (np.abs(x - o) > TOLERANCE)
    return x + (in_words & on_the_way) * (s - x).clip(-WORD_REACH, WORD_REACH)


def slip_allowed(settings: Settings) -> float:
    return SLIP if settings.advice == "least-change" else 0.0


def _slipped(
    step: Floats, moved: Floats, astray: Floats, along: Floats, threshold: float, slip: float
) -> Bools:
    """Who set out along the advice, and ended within a slip of the hand of going far enough.

    Least-change asks for steps little larger than a slip, so without this allowance the indices
    would flag one willing expert in ten. `astray` is x - z, and `along` is f.

    The indices are unchanged, and only an answer that sets values is excused. It must change every
    advised pair, have f over 0, lie less than `slip` from z on every pair, and have
    (1 - threshold - f) |s - o| under half of `slip`. It must not be exactly z, unless only one pair
    was advised and x is less than 0.2 from s.
    """
    advised, widest = step != 0, np.abs(astray).max(axis=1)
    lacking = (1 - threshold - along) * np.linalg.norm(step, axis=1)
    near = (along > TOLERANCE) & under(widest, slip) & under(lacking, slip / 2)
    # These are choices: to leave a pair untouched, and to take an exact share of the advice,
    # unless that was on one pair alone and fell little short.
    skipped = (advised & (np.abs(moved) <= TOLERANCE)).any(axis=1)
    little = under(np.abs(step - moved).max(axis=1), 2 * SLIGHT_SHORTFALL)
    measured = (widest <= TOLERANCE) & ((advised.sum(axis=1) > 1) | ~little)
    return near & ~skipped & ~measured


def _sinking(o: Floats, s: Floats, z: Floats, x: Floats, leaders: tuple[int, ...]) -> Floats:
    n = alternatives_in(x)

    def ranks(opinions: Floats) -> Floats:
        score = scores(opinions)
        return (n + 1 + sign(score[:, None, :] - score[:, list(leaders), None]).sum(axis=2)) / 2

    now = ranks(x)
    sunk = now > np.maximum.reduce([ranks(o), ranks(s), ranks(z)]).clip(len(leaders))
    return np.where(sunk, (now - 1) / n, 0).max(axis=1, initial=0)


def surplus(revision: Revision) -> Floats:
    """(m,) movement beyond the advice towards the cluster's opinion, counted no further than it."""
    base = np.where(np.isnan(revision.advice), revision.old, revision.advice)
    room = revision.cluster_opinions[revision.labels] - base
    gained = np.minimum(np.maximum((revision.new - base) * np.sign(room), 0), np.abs(room))
    # Where the advice leads away from the cluster, stopping short of it is no gift.
    total = (gained * (room * (base - revision.old) >= 0)).sum(axis=1)
    return np.where(revision.answered & (total > TOLERANCE), total, 0)


def share_surplus(surpluses: Floats, losses: Floats, labels: Ints, trust: Trust) -> Floats:
    """(c, 3) rows of giver, receiver and amount. `losses` is 0 for anyone who is not flagged."""
    if not surpluses.any() or not len(trust.value):
        return np.empty((0, 3))
    trusted_by = trust.reversed()
    found = []
    for flagged in blocks(np.flatnonzero(losses), trust.size):
        rows = completion(trusted_by, flagged)
        row, giver = np.divmod(np.flatnonzero(rows >= COVERING_TRUST - TOLERANCE), trust.size)
        found.append((giver, flagged[row], rows[row, giver]))
    giver, receiver, value = map(np.concatenate, zip(*found, strict=True))
    kept = (surpluses[giver] > 0) & (labels[giver] == labels[receiver])
    giver, receiver, claim = giver[kept], receiver[kept], value[kept] * losses[receiver[kept]]
    amount = surpluses[giver] * claim / np.bincount(giver, claim)[giver]
    return np.column_stack([giver, receiver, amount])


def penalty(indices: Floats, thresholds: Floats, flags: Bools, altruism: Floats) -> Floats:
    """(m,) the factor for (m, 3) indices: a step down for each lack of cover, and one if severe."""
    uncovered = under(altruism, 1).astype(int) + under(altruism, 0.5) + (altruism <= TOLERANCE)
    severe = (flags & (indices > (1 + thresholds) / 2 + TOLERANCE)).any(axis=1)
    steps = (uncovered + severe) * (flags.any(axis=1) & (uncovered > 0))
    return (1 - PENALTY_STEP * steps).round(9)
