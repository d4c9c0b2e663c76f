"""Would the leader be the same under other rules, with other experts, or if a few changed sides?"""

from bisect import bisect_left
from itertools import repeat

import numpy as np

from decisions.contracts.choose.insight import FewestChanges, OtherRanking, Resampling
from decisions.method import ordering
from decisions.method.insight.likeness import levelled, named, other_ranking, place_of
from decisions.method.opinions import TOLERANCE, as_matrix, pair_positions, scores, sign
from decisions.method.order import canonical_order
from decisions.method.ordering import Pair, Place, Tally, line, rank
from decisions.method.result import Bools, Floats, Ints, RoundResult
from decisions.method.trust import index_trust
from decisions.method.verdict import closest, leaders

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
    m, wins = len(result.experts), sign(result.outcome.head_to_head - 0.5).sum(axis=1)

    def weighed(weights: Floats) -> OtherRanking:
        tally = Tally.of(weights @ result.opinions, result.free, weights)
        return other_ranking(result, ordering.order(tally, result.settings))

    return {
        "equal_weights": weighed(np.full(m, 1 / m)),
        "no_penalties": weighed(result.starting_weights),
        "majority": other_ranking(result, rank(wins, range(len(wins)))),
    }


def _first(tally: Tally, result: RoundResult) -> tuple[Place, Place]:
    return line(ordering.order(tally, result.settings), result.settings.winners)


def resampling(result: RoundResult, order: Ints) -> Resampling:
    """Each alternative's chance of leading in a panel of m experts drawn with replacement.

    Experts keep their weights, and a tie is shared.
    """
    m, n = len(order), len(result.alternatives)
    rng = np.random.default_rng(result.settings.seed)
    own_scores, weights = scores(result.opinions)[order], result.weights[order]
    sides = sign(result.free[order] - 0.5)
    # Counts of heads stay whole numbers that single precision holds exactly.
    votes = sides.astype(np.float32)
    leads, winners, unjudged = np.zeros(n), result.settings.winners, ordering.blank(sides)
    for _ in range(DRAWS // _DRAWS_AT_ONCE):
        drawn = (rng.random((_DRAWS_AT_ONCE, m)) * m).astype(np.intp)
        counts = np.array([np.bincount(row, minlength=m) for row in drawn], np.float32)
        backings = as_matrix(0.5 + (counts @ votes).astype(float) / (2 * m))
        # A panel drawn wholly from experts with no weight counts its heads equally.
        shares = counts * np.where(counts @ weights > 1e-12, weights[:, None], 1).T
        shares /= shares.sum(axis=1, keepdims=True)
        supports = as_matrix(0.5 + shares @ sides / 2) if result.settings.by_heads else backings
        for tally in map(Tally, shares @ own_scores, backings, supports, repeat(unjudged)):
            above, tied = _first(tally, result)
            leads[list(above)] += 1
            leads[list(tied)] += (winners - len(above)) / max(1, len(tied))
    chances = (leads / DRAWS).round(12)
    accepted = chances >= ACCEPT
    # Among many alternatives, a small chance may still be more than an even share.
    rejected = ~accepted & ((accepted.sum() >= winners) | (chances < min(REJECT, 0.5 / n)))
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
    """How few experts could end the lead by exchanging a leader and one other in their answers.

    Those who do most for the lead go first. That is the true minimum where scores decide, and
    always a number that would be enough. None in a tie.
    """
    outcome = result.outcome
    if outcome.backing is None:
        return None
    weights = result.weights[order]
    shares = weights[:, None] * scores(result.opinions)[order]
    votes = sign(result.free[order] - 0.5)
    fewest: FewestChanges | None = None
    most, blank = len(order), ordering.blank(votes)
    for leader, other in closest(outcome, result.settings):
        if found := _enough(result, shares, votes, weights, blank, (leader, other), most):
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
    result: RoundResult,
    shares: Floats,
    votes: Floats,
    weights: Floats,
    blank: Bools,
    pair: Pair,
    most: int,
) -> tuple[int, Place] | None:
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
    support_moved = np.cumsum((exchanged - rows) * weights[movers, None, None], axis=0) / 2
    score_moved, outcome = np.cumsum(gaps[movers]), result.outcome
    support = outcome.head_to_head if outcome.support is None else outcome.support
    unjudged = blank & ~np.isin(np.arange(n), ends)

    def moved(matrix: Floats, by: Floats) -> Floats:
        matrix = matrix.copy()
        matrix[ends] += by
        matrix[:, ends] = 1 - matrix[ends].T
        return matrix

    def first_after(last: int) -> Place:
        score = outcome.scores.copy()
        score[ends] += -score_moved[last], score_moved[last]
        backing = moved(outcome.head_to_head, backing_moved[last])
        tally = Tally(score, backing, moved(support, support_moved[last]), unjudged)
        above, tied = _first(tally, result)
        return above + tied

    now = set(leaders(outcome, result.settings))
    last = bisect_left(range(len(movers)), True, key=lambda at: set(first_after(at)) != now)
    return (last + 1, first_after(last)) if last < len(movers) else None
