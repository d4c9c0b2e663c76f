"""Would the leader be the same under other rules, with other experts, or if a few changed sides?"""

from bisect import bisect_left

import numpy as np

from decisions.contracts.choose.insight import FewestChanges, OtherRanking, Resampling
from decisions.method.insight.likeness import agreement, levelled, named, place_of
from decisions.method.opinions import TOLERANCE, as_matrix, pair_positions, scores, sign
from decisions.method.order import canonical_order
from decisions.method.result import Bools, Floats, Ints, RoundResult
from decisions.method.trust import index_trust, normalised
from decisions.method.verdict import opponents, rank, ranking

DRAWS = 1000
ACCEPT, REJECT = 0.95, 0.05
_DRAWS_AT_ONCE = 100


def drawing_order(result: RoundResult) -> Ints:
    """An order of the experts, for sampling, that owes nothing to their names or seats."""
    nobody, _ = index_trust((), result.experts)
    sides = 0.5 + sign(result.free - 0.5) / 2
    order = canonical_order(np.hstack([scores(result.opinions), scores(sides)]), nobody)
    keys = levelled(result.weights[order]), result.clustering.labels[order]
    return order[np.lexsort(keys)]


def other_rankings(result: RoundResult) -> dict[str, OtherRanking]:
    """The ranking with equal weights, with no penalties, and by how many pairs a majority wins."""
    backing, threshold = result.outcome.head_to_head, result.settings.backing_threshold
    rankings = {
        "equal_weights": ranking(scores(result.opinions.mean(axis=0)), backing, threshold),
        "no_penalties": ranking(
            scores(result.starting_weights @ result.opinions), backing, threshold
        ),
        "majority": tuple(rank(sign(backing - 0.5).sum(axis=1), list(range(len(backing))))),
    }
    ranks = np.array([place_of(places) for places in rankings.values()])
    found = agreement(place_of(result.outcome.ranking), ranks)
    return {
        rule: {"ranking": named(places, result), **likeness}
        for (rule, places), likeness in zip(rankings.items(), found, strict=True)
    }


def resampling(result: RoundResult, order: Ints) -> Resampling:
    """Each alternative's chance of leading in a panel of m experts drawn with replacement."""
    m, n = len(order), len(result.alternatives)
    rng = np.random.default_rng(result.settings.seed)
    own_scores, weights = scores(result.opinions)[order], result.weights[order]
    # Counts of heads stay whole numbers that single precision holds exactly.
    votes = sign(result.free[order] - 0.5).astype(np.float32)
    leads, equal = np.zeros(n), np.ones(m)
    for _ in range(DRAWS // _DRAWS_AT_ONCE):
        drawn = (rng.random((_DRAWS_AT_ONCE, m)) * m).astype(np.intp)
        counts = np.array([np.bincount(row, minlength=m) for row in drawn], np.float32)
        backings = as_matrix(0.5 + (counts @ votes).astype(float) / (2 * m))
        for times, backing in zip(counts, backings, strict=True):
            # A panel drawn wholly from experts with no weight counts its heads equally.
            score = normalised(times * (weights if times @ weights > 1e-12 else equal)) @ own_scores
            first = ranking(score, backing, result.settings.backing_threshold)[0]
            leads[list(first)] += 1 / len(first)
    chances = (leads / DRAWS).round(12)
    accepted = chances >= ACCEPT
    # Among many alternatives, a small chance may still be more than an even share.
    rejected = ~accepted & (accepted.any() | (chances < min(REJECT, 0.5 / n)))
    likeliest = np.lexsort((place_of(result.outcome.ranking), -chances)).tolist()

    def those(chosen: Bools) -> list[str]:
        return [result.alternatives[i] for i in likeliest if chosen[i]]

    return {
        "draws": DRAWS,
        "chances": {result.alternatives[i]: float(chances[i]) for i in likeliest},
        "accept": those(accepted),
        "defer": those(~accepted & ~rejected),
        "reject": those(rejected),
    }


def fewest_changes(result: RoundResult, order: Ints) -> FewestChanges | None:
    """How few experts could end the lead by exchanging the leader and one other in their answers.

    Those who do most for the lead go first. That is the true minimum where scores decide, and
    always a number that would be enough. None in a tie.
    """
    outcome = result.outcome
    if outcome.leader is None:
        return None
    shares = (result.weights[:, None] * scores(result.opinions))[order]
    votes = sign(result.free[order] - 0.5)
    fewest: FewestChanges | None = None
    most = len(order)
    for other in opponents(outcome.leader, outcome.scores, outcome.head_to_head):
        if found := _enough(result, shares, votes, (outcome.leader, other), most):
            count, first = found
            most = count - 1
            fewest = {
                "experts": count,
                "of": len(order),
                "towards": result.alternatives[other],
                "then_first": named([first], result)[0],
            }
    return fewest


def _enough(
    result: RoundResult, shares: Floats, votes: Floats, pair: tuple[int, int], most: int
) -> tuple[int, tuple[int, ...]] | None:
    """How many exchanges of `pair`, up to `most`, unseat its first, and who is first after them.

    `shares` (m, n) is each expert's part of each score, and `votes` (m, q) their side in each pair.
    """
    leader, other = pair
    m, n = shares.shape
    ends = [leader, other]
    gaps = shares[:, leader] - shares[:, other]
    positions = pair_positions(n)[ends]
    facing = np.sign(np.arange(n) - np.array(ends)[:, None])
    sides = votes[:, positions[0, other]] * facing[0, other]
    movers = np.lexsort((-sides, -levelled(gaps)))
    movers = movers[((gaps > TOLERANCE / m) | (sides > 0))[movers]][:most]

    rows = votes[movers[:, None, None], positions] * facing
    exchanged = rows[:, ::-1].copy()
    exchanged[:, :, ends] = exchanged[:, :, ends[::-1]]
    backing_moved = np.cumsum(exchanged - rows, axis=0) / (2 * m)
    score_moved = np.cumsum(gaps[movers])

    def first_after(last: int) -> tuple[int, ...]:
        score, backing = result.outcome.scores.copy(), result.outcome.head_to_head.copy()
        score[ends] += -score_moved[last], score_moved[last]
        backing[ends] += backing_moved[last]
        backing[:, ends] = 1 - backing[ends].T
        return ranking(score, backing, result.settings.backing_threshold)[0]

    last = bisect_left(range(len(movers)), True, key=lambda at: first_after(at) != (leader,))
    return (last + 1, first_after(last)) if last < len(movers) else None
